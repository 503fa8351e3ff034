//! `manifest.toml`: enough to repeat a study, and the list of the files that it left.

use toml::{Table, Value};

use crate::study::CommandLine;

#[derive(Clone, Debug)]
pub struct Manifest {
    pub(super) command: &'static str,
    pub repeat: String,
    entries: Table,
}

impl Manifest {
    pub const FILE: &str = "manifest.toml";

    /// `repeat` is the command line that gives the same tables, in the folder of this manifest.
    pub fn new(command: &'static str, repeat: &CommandLine) -> Self {
        let empty = Self { command, repeat: repeat.to_string(), entries: Table::new() };
        empty
            .with("format", 1)
            .with("version", env!("CARGO_PKG_VERSION"))
            .with("command", command)
            .with("repeat", repeat.to_string())
    }

    /// That of a study of `count` trials, whose `repeat` line gets its `other_flags`.
    pub fn of_trials(
        command: &'static str,
        count: u64,
        seed: u64,
        other_flags: impl FnOnce(CommandLine) -> CommandLine,
    ) -> Self {
        Self::new(command, &other_flags(CommandLine::repeat(command).trials(count, seed))).with_trials(count, seed)
    }

    pub fn with_trials(self, count: u64, seed: u64) -> Self {
        self.with_count("seed", seed).with_count("count", count)
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.entries.insert(key.to_owned(), value.into());
        self
    }

    /// Seeds and counts stop at 2^53, so a TOML integer holds them.
    pub fn with_count(self, key: &str, count: u64) -> Self {
        self.with(key, count as i64)
    }

    pub(super) fn text(self, files: &[String]) -> String {
        let entries = self.with("files", files.to_vec()).entries;
        format!(
            "# Every setting in force in this study. `repeat`, run in this folder, gives the same tables.\n{entries}"
        )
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
