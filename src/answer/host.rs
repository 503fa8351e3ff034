//! What a front end lends to a study.

use std::io::Write;
use std::path::PathBuf;

use crate::commander::Interrupt;
use crate::report::Wanted;
use crate::source::{Context, Problem, Problems};
use crate::study::odds::OddsResult;
use crate::study::request::{Request, Subject};
use crate::study::run::RunResult;
use crate::study::sweep::Sweep;
use crate::study::{Figures, Loader};
use crate::trials::{Stop, Trials};

/// The defaults suit a front end that stores nothing.
pub trait Host {
    type Error: From<Problem> + From<Problems> + From<Stop>;

    fn context(&self) -> Context;

    /// The threads to fight on. `counted` names what their progress is counted in, such as "battles".
    fn trials(&self, counted: &'static str) -> Result<Trials, Stop>;

    /// Tells the user of something in the input that is legal, but may be a typo.
    fn note(&self, _text: &str) {}

    /// Which parts of the report the host will show or store.
    fn wanted(&self) -> Wanted {
        Wanted::ALL
    }

    /// Called once the input is known to be sound, and before any long work, so that a folder which cannot be written
    /// wastes none.
    fn begin(&mut self, _destination: &Destination<'_>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// A file that is too large to hold, and is written while the study runs. `None` if it is not wanted.
    fn create(&mut self, _name: &str) -> Result<Option<Box<dyn Write>>, Self::Error> {
        Ok(None)
    }

    /// The figures of every cell. A host may save them as they come, and take up those that it saved before.
    fn fight_sweep(&mut self, sweep: &Sweep<'_>, trials: Trials) -> Result<Vec<Figures>, Self::Error> {
        Ok(sweep.fight_whole(&trials)?)
    }

    /// What calls off its work.
    fn interrupt(&self) -> Interrupt {
        Interrupt::default()
    }

    /// Asked now and then during long work that needs no trials.
    fn stop_if_interrupted(&self) -> Result<(), Stop> {
        if self.interrupt().is_raised() { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// For a host that shows a run's figures apart from its report.
    fn on_run(&mut self, _result: &RunResult<'_>) {}

    /// The same for the exact odds.
    fn on_odds(&mut self, _result: &OddsResult<'_>) {}

    fn loader<'a>(&'a self, subject: &'a Subject) -> Loader<'a> {
        Loader::new(subject, self.context(), |text| self.note(text))
    }
}

/// Where a study's files belong: by default, in `output/<stem>/<name>`.
pub struct Destination<'a> {
    pub stem: &'a str,
    pub name: &'static str,
    /// The files that the study reads, which its results must not replace.
    pub inputs: Vec<PathBuf>,
    /// A file of the results whose name a user's own file may well have. The host can check that early.
    pub document: Option<&'static str>,
}

impl<'a> Destination<'a> {
    pub(super) fn of(request: &Request, stem: &'a str) -> Self {
        Self { stem, name: request.study.name(), inputs: request.subject.paths(), document: None }
    }
}

/// For a host whose errors are all problems.
impl From<Stop> for Problems {
    fn from(stop: Stop) -> Self {
        Problem::new(stop.to_string(), "ask again").into()
    }
}
