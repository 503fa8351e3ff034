//! The flags of every study that fights many battles of a scenario.

use super::failure::Failure;
use super::flags::{ScenarioFlags, TrialFlags};
use super::output::OutputFlags;
use super::terminal::Terminal;
use crate::study::request::{AskedIn, Request, Study};

#[derive(clap::Args)]
pub struct StudyFlags {
    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl StudyFlags {
    pub fn request(&self, study: Study) -> Request {
        let (seed, amount) = (self.trials.dice.seed(), self.trials.amount());
        Request { study, subject: self.scenario.subject(), seed, amount, asked_in: AskedIn::Terminal }
    }

    pub fn terminal(&self) -> Terminal<'_> {
        Terminal::new(&self.output, self.trials.threads)
    }

    pub fn ask(&self, study: Study) -> Result<(), Failure> {
        self.terminal().ask(&self.request(study))
    }
}
