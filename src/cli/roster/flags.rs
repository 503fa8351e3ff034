//! What the subcommands of `roster` share.

use std::path::PathBuf;

use super::notes;
use crate::cli::console::note;
use crate::cli::failure::Failure;
use crate::cli::flags::LayerFlags;
use crate::cli::output::FormatFlag;
use crate::cli::values::whole;
use crate::report::roster as report;
use crate::roster::{Book, HistoryEntry, TableDice};
use crate::source::{printable, whole_in};
use crate::trials::HIGHEST_SEED;

/// The roster, and what is laid over the rules that it remembers.
#[derive(clap::Args)]
pub struct BookFlags {
    /// The roster: a CSV file with the columns army, brigadier, rating and character
    #[arg(value_name = "ROSTER", index = 1, help_heading = None::<&str>)]
    pub path: PathBuf,
    #[command(flatten)]
    pub layers: LayerFlags,
}

impl BookFlags {
    pub fn read(&self) -> Result<Book, Failure> {
        let book = Book::read(&self.path, &self.layers.layers())?;
        notes::on_reading(&book).iter().for_each(|text| note(&printable(text)));
        Ok(book)
    }

    pub fn lock(&self) -> Result<Book, Failure> {
        Ok(Book::lock(&self.path, &self.layers.layers())?)
    }

    /// Writes `entry` and shows it.
    pub fn enter(&self, book: Book, mut entry: HistoryEntry, format: &FormatFlag) -> Result<(), Failure> {
        let rules = book.rules.clone();
        write(book, &mut entry)?;
        format.show(&report::entry(&entry, &self.path.display().to_string(), &rules))
    }
}

/// Dice are shown only after this has succeeded, so that every die that a player saw is in the history.
pub fn write(book: Book, entry: &mut HistoryEntry) -> Result<(), Failure> {
    let mut notes = notes::on_writing(&book, entry);
    let [_, history] = book.files();
    book.write(entry)?;
    notes.push(format!("Wrote entry {} to {}", entry.number, history.display()));
    notes.iter().for_each(|text| note(&printable(text)));
    note("");
    Ok(())
}

#[derive(clap::Args)]
#[command(next_help_heading = "Dice")]
pub struct TableSeedFlag {
    /// Dice that are not typed in come from this seed [default: fresh dice]
    #[arg(long, value_name = "S", value_parser = whole::<u64>(0..=HIGHEST_SEED), allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl TableSeedFlag {
    pub fn table_dice(&self, book: &Book) -> TableDice {
        TableDice::new(self.seed, book)
    }
}

/// Which faces a die has depends on the rules, so that is checked when it is used.
pub fn face(text: &str) -> Result<i32, String> {
    whole_in(text, i16::MIN.into()..=u16::MAX.into())
        .map(|face| face as i32)
        .ok_or_else(|| "type the face that the die shows, such as 4".to_owned())
}
