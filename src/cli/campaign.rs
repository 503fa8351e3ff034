use super::failure::Failure;
use super::shard::ShardFlag;
use super::study::StudyFlags;
use super::values::whole;
use crate::campaign::LONGEST;
use crate::study::request::Study;
use crate::trials::MOST_TRIALS;

/// What becomes of the brigadiers over many battles?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots campaign succession\n  idiots campaign ridge --length 20 -n 2000\n  idiots campaign succession --tell 7"
)]
#[command(mut_arg("scenario", |arg| arg.value_name("SCENARIO-OR-CAMPAIGN").help("A file, or the name of a built-in one")))]
#[command(mut_arg("count", |arg| arg.help("How many campaigns to fight [default: 10000, or 1000 where a CinC thinks]")))]
pub struct Args {
    /// How many times to fight a scenario [default: 10]
    #[arg(long, value_name = "L", value_parser = whole::<usize>(1..=LONGEST as u64))]
    length: Option<usize>,
    /// Tell campaign K, from 1, as a chronicle of careers
    #[arg(long, value_name = "K", value_parser = whole::<u64>(1..=MOST_TRIALS), conflicts_with = "shard")]
    tell: Option<u64>,
    #[command(flatten)]
    study: StudyFlags,
    #[command(flatten)]
    shard: ShardFlag,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let study = match self.tell {
            Some(number) => Study::Chronicle { length: self.length, number },
            None => Study::Campaign { length: self.length },
        };
        self.shard.ask(&self.study.request(study), self.study.terminal())
    }
}
