use super::failure::Failure;
use super::shard::ShardFlag;
use super::study::StudyFlags;
use crate::study::request::Study;

/// Who wins, how often, and how much went wrong on the way?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  idiots run ridge\n  idiots run ridge --set rules.tie=willful --precision 0.5%")]
pub struct Args {
    #[command(flatten)]
    study: StudyFlags,
    #[command(flatten)]
    shard: ShardFlag,
    /// Also write battles.csv, with a row for each battle
    #[arg(long, conflicts_with = "no_files")]
    each: bool,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        self.shard.ask(&self.study.request(Study::Run { each: self.each }), self.study.terminal())
    }
}
