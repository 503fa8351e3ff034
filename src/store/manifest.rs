//! `manifest.toml`: enough to repeat a study, and the list of the files that it left.

use toml::Table;

use crate::answer::{Answer, MANIFEST};
use crate::report::command;

#[derive(Clone, Debug)]
pub struct Manifest {
    pub command: &'static str,
    /// The command line that gives the same tables, in the folder of this manifest.
    pub repeat: String,
    pub settings: Table,
}

impl Manifest {
    pub const FILE: &str = MANIFEST;

    pub fn of(answer: &Answer) -> Self {
        Self {
            command: answer.repeat.study.name(),
            repeat: command::line(&answer.repeat),
            settings: answer.settings.clone(),
        }
    }

    pub(super) fn text(&self, files: &[String]) -> String {
        let mut table = self.head();
        table.insert("repeat".to_owned(), self.repeat.clone().into());
        table.extend(self.settings.clone());
        table.insert("files".to_owned(), files.to_vec().into());
        format!("# Every setting in force in this study. `repeat`, run in this folder, gives the same tables.\n{table}")
    }

    /// The text that stands in the folder while `files` are moved. It has no settings, and so vouches for no result.
    pub(super) fn notice(&self, files: Vec<String>) -> String {
        let mut table = self.head();
        table.insert("files".to_owned(), files.into());
        format!(
            "# This study was stopped while it replaced these files, so some may be missing. Run it again.\n{table}"
        )
    }

    fn head(&self) -> Table {
        let mut table = Table::new();
        table.insert("format".to_owned(), 1.into());
        table.insert("version".to_owned(), env!("CARGO_PKG_VERSION").into());
        table.insert("command".to_owned(), self.command.into());
        table
    }

    /// The command and the files of a manifest's text. `None` if this program did not write it.
    pub(super) fn contents(text: &str) -> Option<(String, Vec<String>)> {
        let table: Table = text.parse().ok()?;
        table.get("version")?;
        let files = table.get("files")?.as_array()?.iter().filter_map(|file| file.as_str().map(str::to_owned));
        // It becomes part of a file's name.
        let command =
            table.get("command")?.as_str().filter(|command| command.bytes().all(|byte| byte.is_ascii_lowercase()))?;
        Some((command.to_owned(), files.collect()))
    }
}
