//! `roster`, and what its subcommands share.

mod layer;
mod look;
mod men;
mod notes;
mod play;

pub use layer::RosterFlag;

use std::path::PathBuf;

use super::failure::Failure;
use super::flags::LayerFlags;
use super::output::{FormatFlag, note};
use super::values::whole;
use crate::report::roster as report;
use crate::roster::{Book, HistoryEntry, RosterError, TableDice};
use crate::source::{printable, whole_in};
use crate::trials::HIGHEST_SEED;

/// What became of the brigadiers at our real table?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  idiots roster new club.csv --from ridge
  idiots roster runner club.csv Otto --sent assault --die 4
  idiots roster battle club.csv --disobeyed Otto --routed Otto
  idiots roster history club.csv")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    New(men::New),
    Recruit(men::Recruit),
    Runner(play::Runner),
    Battle(play::Battle),
    Undo(play::Undo),
    Show(look::Show),
    History(look::History),
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        match self.command {
            Command::New(args) => args.execute(),
            Command::Recruit(args) => args.execute(),
            Command::Runner(args) => args.execute(),
            Command::Battle(args) => args.execute(),
            Command::Undo(args) => args.execute(),
            Command::Show(args) => args.execute(),
            Command::History(args) => args.execute(),
        }
    }
}

impl From<RosterError> for Failure {
    fn from(refusal: RosterError) -> Self {
        match refusal {
            RosterError::Input(problems) => Self::Input(problems),
            RosterError::Disk(problem) => Self::Other(problem),
        }
    }
}

/// The roster, and what is laid over the rules that it remembers.
#[derive(clap::Args)]
struct BookFlags {
    /// The roster: a CSV file with the columns army, brigadier, rating and character
    #[arg(value_name = "ROSTER", index = 1, help_heading = None::<&str>)]
    path: PathBuf,
    #[command(flatten)]
    layers: LayerFlags,
}

impl BookFlags {
    fn read(&self) -> Result<Book, Failure> {
        let book = Book::read(&self.path, &self.layers.layers())?;
        notes::on_reading(&book).iter().for_each(|text| note(&printable(text)));
        Ok(book)
    }

    fn lock(&self) -> Result<Book, Failure> {
        Ok(Book::lock(&self.path, &self.layers.layers())?)
    }

    /// Writes `entry` and shows it.
    fn enter(&self, book: Book, mut entry: HistoryEntry, format: &FormatFlag) -> Result<(), Failure> {
        let rules = book.rules.clone();
        write(book, &mut entry)?;
        format.show(&report::entry(&entry, &self.path.display().to_string(), &rules))
    }
}

/// No die is shown before this has succeeded.
fn write(book: Book, entry: &mut HistoryEntry) -> Result<(), Failure> {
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
struct CupFlag {
    /// Dice that are not typed in come from this seed [default: fresh dice]
    #[arg(long, value_name = "S", value_parser = whole::<u64>(0..=HIGHEST_SEED), allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl CupFlag {
    fn table_dice(&self, book: &Book) -> TableDice {
        TableDice::new(self.seed, book)
    }
}

/// Which faces a die has depends on the rules, so that is checked when it is used.
fn face(text: &str) -> Result<u16, String> {
    whole_in(text, 0..=u16::MAX.into())
        .map(|face| face as u16)
        .ok_or_else(|| "type the face that the die shows, such as 4".to_owned())
}
