//! The scenario on the workbench: a text, and the changes that the forms lay over it.

use serde::Deserialize;

use crate::scenario::BUILT_IN;
use crate::source::{MAX_FILE_BYTES, Problem, printable, tidy};
use crate::study::request::{Input, Subject};

const MOST_CHANGES: usize = 1000;

#[derive(Debug, Deserialize)]
pub struct EditedScenario {
    /// A label only: nothing is read or written under it.
    name: String,
    text: String,
    /// Each is `KEY=VALUE`.
    sets: Vec<String>,
}

impl EditedScenario {
    fn stem(&self) -> String {
        let stem: String =
            tidy(&printable(&self.name)).chars().filter(|letter| !"/\\".contains(*letter)).take(100).collect();
        if stem.trim_matches(['.', '-', ' ']).is_empty() {
            "scenario".to_owned()
        } else {
            stem.trim_start_matches('-').to_owned()
        }
    }

    /// What a command line calls it: a built-in name if the text is unchanged, and otherwise the file to download.
    pub fn file(&self) -> String {
        let built_in = BUILT_IN.iter().find(|file| file.text == self.text);
        built_in.map_or_else(|| format!("{}.toml", self.stem()), |file| file.name.to_owned())
    }

    pub fn subject(&self) -> Result<Subject, Problem> {
        if self.text.len() as u64 > MAX_FILE_BYTES || self.sets.len() > MOST_CHANGES {
            let cause = format!("this is over the limit of 1 MiB of text and {MOST_CHANGES} changes");
            return Err(Problem::new(cause, "check that it is the right file"));
        }
        let input = Input::Text { file: self.file(), stem: self.stem(), text: self.text.clone() };
        Ok(Subject { scenario: Some(input), sets: self.sets.clone(), ..Subject::default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Context;
    use crate::study::Loader;

    #[test]
    fn pasted_text_and_typed_changes_are_read_as_files_and_flags_are() {
        let read = |text: String, set: &str| {
            let edited = EditedScenario { name: "mine".to_owned(), text, sets: vec![set.to_owned()] };
            Loader::new(&edited.subject().unwrap(), Context::default(), |_| ()).scenario().unwrap().0.to_toml()
        };
        let clean = include_str!("../../scenarios/ridge.toml");
        let pasted = format!("\u{feff}{}", clean.replace(' ', "\u{a0}").replace('\n', "\r").replace("true", "True"));
        assert_eq!(read(pasted, "rules.modifier= –2.0"), read(clean.to_owned(), "rules.modifier=-2"));
    }
}
