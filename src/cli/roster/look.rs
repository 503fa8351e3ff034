//! The subcommands that change nothing.

use super::flags::BookFlags;
use crate::cli::failure::Failure;
use crate::cli::output::{FormatFlag, OutputFlags};
use crate::report::command;
use crate::report::roster::{history, show};
use crate::roster::Careers;
use crate::source::stem_of;
use crate::store::Manifest;

/// Show the men as they stand
#[derive(clap::Args)]
#[command(after_help = "Example:\n  idiots roster show club.csv")]
pub struct ShowArgs {
    #[command(flatten)]
    book: BookFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl ShowArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let book = self.book.read()?;
        self.format.show(&show(&book.roster, &book.rules))
    }
}

/// Show every entry and every die, and chart the ratings battle by battle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  idiots roster history club.csv")]
pub struct HistoryArgs {
    #[command(flatten)]
    book: BookFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl HistoryArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let book = self.book.read()?;
        let path = &self.book.path;
        Careers::check_size(&book)?;
        let stem = stem_of(path);
        let folder =
            self.output.open(&stem, "roster", &[book.files().to_vec(), self.book.layers.subject().paths()].concat())?;
        // The line is run in the manifest's folder, from which only the whole path leads to the roster.
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.clone());
        let repeat = command::roster_history(&whole, Manifest::FILE);
        let rulebook = toml::Table::from_iter([("rules".to_owned(), book.rules.store())]);
        let settings = toml::Table::from_iter([("rulebook".to_owned(), rulebook.into())]);
        self.output.deliver(&history(&book), folder, Manifest { command: "roster", repeat, settings })
    }
}
