use super::failure::Failure;
use super::flags::ArmyFlag;
use super::study::StudyFlags;
use crate::study::request::{MetricChoice, Study};

/// Which rulings and numbers matter at all?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots sensitivity kolin\n  idiots sensitivity ridge --army 2 --metric disobeyed -n 2000"
)]
pub struct Args {
    /// A metric of `run`, or army.A.METRIC
    #[arg(long, value_name = "M", default_value = "score")]
    metric: String,
    #[command(flatten)]
    army: ArmyFlag,
    #[command(flatten)]
    study: StudyFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        self.study.ask(Study::Sensitivity(MetricChoice { metric: self.metric, army: self.army.army }))
    }
}
