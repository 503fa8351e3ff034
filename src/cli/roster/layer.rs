//! `--roster`, which puts a roster's men into a study.

use std::path::PathBuf;

use crate::cli::output::note;
use crate::roster::{Roster, roll_call};
use crate::scenario::{EnclosedFiles, Layers, Scenario};
use crate::source::{Node, Problem, Problems};
use crate::study::CommandLine;

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct RosterFlag {
    /// Take the brigadiers' ratings and characters from this roster, by army and name
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
}

impl RosterFlag {
    /// `layers`, with the roster's men among them.
    pub fn onto(&self, layers: Layers) -> Result<Layers, Problems> {
        self.onto_enclosing(layers, &mut EnclosedFiles::default())
    }

    /// The same from the copy among the `enclosures`, if there is one. The men join them, without their owner's notes.
    pub fn onto_enclosing(&self, layers: Layers, enclosed: &mut EnclosedFiles) -> Result<Layers, Problems> {
        let Some(path) = &self.roster else { return Ok(layers) };
        let name = path.display().to_string();
        let roster = match enclosed.copy_of(&name).and_then(Node::text) {
            Some(text) => Roster::parse(text.as_bytes(), &name),
            None => Roster::read(path, &*layers.context.files),
        }?;
        enclosed.add(&name, roster.plain()?.into());
        Ok(Layers { men: roster.men, ..layers })
    }

    /// Once the `scenarios` are loaded with `layers`: notes who sits out, and refuses what looks like a slip.
    pub fn call_roll<'a>(
        &self,
        layers: &Layers,
        scenarios: impl IntoIterator<Item = &'a Scenario>,
    ) -> Result<(), Problems> {
        let Some(path) = &self.roster else { return Ok(()) };
        let scenarios: Vec<&Scenario> = scenarios.into_iter().collect();
        if scenarios.is_empty() {
            return Err(Problem::new("--roster does not apply to a file with no armies", "leave it out").into());
        }
        roll_call(&path.display().to_string(), &layers.men, &scenarios)?.iter().for_each(|text| note(text));
        Ok(())
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.roster.iter().cloned().collect()
    }

    pub fn echo(&self, line: CommandLine) -> CommandLine {
        self.roster.iter().fold(line, |line, path| line.flag("--roster", path.display()))
    }
}
