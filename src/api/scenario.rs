use std::fmt;
use std::path::PathBuf;

use super::Error;
use crate::report::command::flag;
use crate::rules::Side;
use crate::scenario::{self, Draft, Layers};
use crate::source::{Context, Disk, Problems, Source, stem_of};
use crate::starter::Starter;

/// Where a scenario comes from, and the settings to lay over it. Nothing is read or checked until [`load`](Self::load).
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    given: ScenarioSource,
    sets: Vec<String>,
}

#[derive(Clone, Debug)]
enum ScenarioSource {
    BuiltIn(String),
    File(PathBuf),
    Text(String),
}

impl Setup {
    fn of(given: ScenarioSource) -> Self {
        Self { given, sets: Vec::new() }
    }

    /// A scenario that `idiots list scenarios` names, such as `ridge`.
    pub fn built_in(name: impl Into<String>) -> Self {
        Self::of(ScenarioSource::BuiltIn(name.into()))
    }

    /// A scenario file. The paths in it start from its folder.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::of(ScenarioSource::File(path.into()))
    }

    /// The text of a scenario file. The paths in it start from the working folder, and those files are read.
    pub fn text(toml: impl Into<String>) -> Self {
        Self::of(ScenarioSource::Text(toml.into()))
    }

    /// Lays one `KEY=VALUE` over the scenario and the earlier settings, as `--set` does.
    pub fn set(mut self, setting: impl Into<String>) -> Self {
        self.sets.push(setting.into());
        self
    }

    /// Reads and checks the scenario.
    ///
    /// # Errors
    ///
    /// If it or a file that it names cannot be read, or anything in them or in the settings is not allowed.
    pub fn load(&self) -> Result<Scenario, Error> {
        let layers = Layers { sets: self.sets.clone(), context: Context::new(Disk, flag), ..Layers::default() };
        self.draft(&layers.context).and_then(|draft| draft.with(&layers).scenario()).map(Scenario).map_err(Error::input)
    }

    fn draft(&self, context: &Context) -> Result<Draft, Problems> {
        match &self.given {
            ScenarioSource::BuiltIn(name) => {
                Draft::open(Starter::Scenario.built_in_named(name)?.name.as_ref(), context)
            }
            ScenarioSource::File(path) => Draft::of(&Source::read(path, context)?, &stem_of(path)),
            ScenarioSource::Text(text) => Draft::of(&Source::pasted("the scenario's text", text, context)?, "unnamed"),
        }
    }
}

/// Two armies, their field and their rules, checked and ready to fight. [`Setup`] makes one.
#[derive(Clone)]
pub struct Scenario(pub(crate) scenario::Scenario);

impl Scenario {
    /// The name that it states, or else that of its file.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The name of one of its armies.
    pub fn army_name(&self, army: Army) -> &str {
        &self.0.armies[army.side()].name
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Scenario").field("name", &self.name()).finish_non_exhaustive()
    }
}

/// One of a scenario's two armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Army {
    /// The one that settings call `army.1`.
    First,
    /// The one that settings call `army.2`.
    Second,
}

impl Army {
    pub(super) fn side(self) -> Side {
        Side::BOTH[self as usize]
    }
}
