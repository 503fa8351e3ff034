//! The workbench as the host of a study. It reads no file, whatever path a question may name, and stores nothing.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::Value;

use super::gauges;
use crate::answer::Host;
use crate::commander::Interrupt;
use crate::report::command::flag;
use crate::source::{Context, NoFiles, Problems};
use crate::study::odds::OddsResult;
use crate::study::run::RunResult;
use crate::trials::{Stop, Trials};

pub struct WorkbenchHost {
    threads: Option<usize>,
    cancelled: Arc<AtomicBool>,
    /// The figures that the page shows beside the report, if the study has any.
    pub gauges: Option<Value>,
}

impl WorkbenchHost {
    pub fn new(threads: Option<usize>, cancelled: Arc<AtomicBool>) -> Self {
        Self { threads, cancelled, gauges: None }
    }
}

impl Host for WorkbenchHost {
    type Error = Problems;

    fn context(&self) -> Context {
        Context::new(NoFiles, flag)
    }

    fn trials(&self, _: &'static str) -> Result<Trials, Stop> {
        Trials::new(self.threads, self.interrupt(), Box::new(()))
    }

    fn interrupt(&self) -> Interrupt {
        Arc::clone(&self.cancelled).into()
    }

    fn on_run(&mut self, result: &RunResult<'_>) {
        self.gauges = Some(gauges::simulated(result));
    }

    fn on_odds(&mut self, result: &OddsResult<'_>) {
        self.gauges = Some(gauges::exact(result));
    }
}
