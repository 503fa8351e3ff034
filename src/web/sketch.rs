//! The scenario on the workbench: a text, and the changes that the forms lay over it.

use serde::Deserialize;

use crate::report::command::flag;
use crate::scenario::{BUILT_IN, Draft, Layers};
use crate::source::{Context, MAX_FILE_BYTES, NoFiles, Problem, Problems, Source, printable, tidy};
use crate::study::CommandLine;

const MOST_CHANGES: usize = 1000;

/// The workbench reads no file, whatever path a question may name.
pub fn context() -> Context {
    Context::new(NoFiles, flag)
}

#[derive(Debug, Deserialize)]
pub struct Sketch {
    /// A label only: nothing is read or written under it.
    name: String,
    text: String,
    /// Each is `KEY=VALUE`.
    pub sets: Vec<String>,
}

impl Sketch {
    fn stem(&self) -> String {
        let stem: String =
            tidy(&printable(&self.name)).chars().filter(|letter| !"/\\".contains(*letter)).take(100).collect();
        if stem.trim_matches(['.', '-', ' ']).is_empty() {
            "scenario".to_owned()
        } else {
            stem.trim_start_matches('-').to_owned()
        }
    }

    /// What a command line calls it: a built-in name while the text is that one's, and else the file to download.
    pub fn file(&self) -> String {
        let built_in = BUILT_IN.iter().find(|file| file.text == self.text);
        built_in.map_or_else(|| format!("{}.toml", self.stem()), |file| file.name.to_owned())
    }

    /// The text alone.
    pub fn draft(&self) -> Result<Draft, Problems> {
        if self.text.len() as u64 > MAX_FILE_BYTES || self.sets.len() > MOST_CHANGES {
            let cause = format!("this is over the limit of 1 MiB of text and {MOST_CHANGES} changes");
            return Err(Problem::new(cause, "check that it is the right file").into());
        }
        Draft::of(&Source::in_memory(&self.file(), &self.text, &context()), &self.stem())
    }

    pub fn layers(&self) -> Layers {
        Layers { sets: self.sets.clone(), context: context(), ..Layers::default() }
    }

    pub fn line(&self, command: &str) -> CommandLine {
        CommandLine::new(command).word(self.file()).flags("--set", &self.sets)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_text_and_typed_changes_are_read_as_files_and_flags_are() {
        let read = |text: String, set: &str| {
            let sketch = Sketch { name: "mine".to_owned(), text, sets: vec![set.to_owned()] };
            sketch.draft().unwrap().with(&sketch.layers()).scenario().unwrap().to_toml()
        };
        let clean = include_str!("../../scenarios/ridge.toml");
        let pasted = format!("\u{feff}{}", clean.replace(' ', "\u{a0}").replace('\n', "\r").replace("true", "True"));
        assert_eq!(read(pasted, "rules.modifier= –2.0"), read(clean.to_owned(), "rules.modifier=-2"));
    }
}
