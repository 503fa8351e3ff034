use super::failure::Failure;
use super::flags::ArmyFlag;
use super::study::StudyFlags;
use crate::study::request::Study;

/// What did friction cost, and whose fault was it?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  idiots blame kolin\n  idiots blame ridge --army Graustark")]
pub struct Args {
    #[command(flatten)]
    army: ArmyFlag,
    #[command(flatten)]
    study: StudyFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        self.study.ask(Study::Blame { army: self.army.army })
    }
}
