//! The scenario on the workbench: a text, and the changes that the forms lay over it.

use serde::Deserialize;

use crate::scenario::{BUILT_IN, Draft, Layers};
use crate::source::{MAX_FILE_BYTES, Problem, Problems, Source, printable, tidy};
use crate::study::Line;

const MOST_CHANGES: usize = 1000;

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
        Draft::of(&Source::built_in(&self.file(), &self.text), &self.stem())
    }

    pub fn layers(&self) -> Layers {
        Layers { sets: self.sets.clone(), ..Layers::default() }
    }

    pub fn line(&self, command: &str) -> Line {
        Line::new(command).word(self.file()).flags("--set", &self.sets)
    }
}
