use super::failure::Failure;
use super::flags::{ArmyFlag, VaryFlag};
use super::shard::ShardFlag;
use super::study::StudyFlags;
use crate::study::request::{MetricChoice, Study, SweepOptions};

/// How do the results move with these settings?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots sweep kolin --vary rules.modifier=-2..2\n  idiots sweep kolin --vary rules.modifier=-2..2 --vary rules.tie=obeys,willful --metric disobeyed"
)]
pub struct Args {
    #[command(flatten)]
    vary: VaryFlag,
    /// What the chart shows: a metric of `run`, or army.A.METRIC
    #[arg(long, value_name = "M", default_value = "score")]
    metric: String,
    #[command(flatten)]
    army: ArmyFlag,
    /// Go on with the unfinished sweep in the folder
    #[arg(long, conflicts_with = "no_files")]
    resume: bool,
    #[command(flatten)]
    study: StudyFlags,
    #[command(flatten)]
    shard: ShardFlag,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let shown = MetricChoice { metric: self.metric, army: self.army.army };
        let request = self.study.request(Study::Sweep(SweepOptions { vary: self.vary.vary, shown }));
        self.shard.ask(&request, self.study.terminal().resuming(self.resume))
    }
}
