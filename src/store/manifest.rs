//! `manifest.toml`: enough to repeat a study, and the list of the files that it left.

use toml::Table;

use super::earlier::EarlierStudy;
use crate::answer::{Answer, FINGERPRINT, MANIFEST};
use crate::report::command;

/// The key of the checksums by which a study's page and workbook are known.
const CHECKSUMS: &str = "checksums";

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

    pub(super) fn text(&self, files: &[String], checksums: &[u32]) -> String {
        let mut table = self.head();
        table.insert("repeat".to_owned(), self.repeat.clone().into());
        table.extend(self.settings.clone());
        table.insert("files".to_owned(), files.to_vec().into());
        table.insert(CHECKSUMS.to_owned(), checksums.to_vec().into());
        format!("# Every setting in force in this study. `repeat`, run in this folder, gives the same tables.\n{table}")
    }

    /// The text that stands in the folder while `files` are moved. It has no settings, and so vouches for no result.
    pub(super) fn notice(&self, files: Vec<String>, checksums: Vec<u32>) -> String {
        let mut table = self.head();
        table.insert("files".to_owned(), files.into());
        table.insert(CHECKSUMS.to_owned(), checksums.into());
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

    /// What the `text` of the manifest with this `name` tells. `None` if this program did not write it.
    pub(super) fn read(name: &str, text: &str) -> Option<EarlierStudy> {
        let table: Table = text.parse().ok()?;
        let files = table.get("files")?.as_array()?.iter().filter_map(|file| file.as_str().map(str::to_owned));
        // It becomes part of a file's name.
        let command =
            table.get("command")?.as_str().filter(|command| command.bytes().all(|byte| byte.is_ascii_lowercase()))?;
        Some(EarlierStudy {
            manifest: name.to_owned(),
            command: command.to_owned(),
            version: table.get("version")?.as_str()?.to_owned(),
            fingerprint: table.get(FINGERPRINT).and_then(|it| it.as_str()).map(str::to_owned),
            files: files.collect(),
            checksums: table.get(CHECKSUMS).and_then(|it| it.clone().try_into().ok()),
        })
    }
}
