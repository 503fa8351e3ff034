//! The workbench as the host of a study. It reads no file, whatever path a question may name, and stores nothing.

use serde_json::Value;

use super::gauges;
use crate::answer::Host;
use crate::commander::Interrupt;
use crate::report::command::flag;
use crate::source::{Context, NoFiles, Problems};
use crate::study::odds::OddsResult;
use crate::study::run::RunResult;
use crate::trials::{Stop, Trials};

pub struct WorkbenchHost<'a> {
    /// Each engine has its own kind of workers.
    trials: &'a dyn Fn() -> Result<Trials, Stop>,
    interrupt: Interrupt,
    pub context: Context,
    /// The figures that the page shows beside the report, if the study has any.
    pub gauges: Option<Value>,
}

impl<'a> WorkbenchHost<'a> {
    pub fn new(trials: &'a dyn Fn() -> Result<Trials, Stop>, interrupt: Interrupt) -> Self {
        Self { trials, interrupt, context: context(), gauges: None }
    }
}

pub fn context() -> Context {
    Context::new(NoFiles, flag)
}

impl Host for WorkbenchHost<'_> {
    type Error = Problems;

    fn context(&self) -> Context {
        self.context.clone()
    }

    fn trials(&self, _: &'static str) -> Result<Trials, Stop> {
        (self.trials)()
    }

    fn interrupt(&self) -> Interrupt {
        self.interrupt.clone()
    }

    fn on_run(&mut self, result: &RunResult<'_>) {
        self.gauges = Some(gauges::simulated(result));
    }

    fn on_odds(&mut self, result: &OddsResult<'_>) {
        self.gauges = Some(gauges::exact(result));
    }
}
