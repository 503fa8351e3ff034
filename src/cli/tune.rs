use super::failure::Failure;
use super::flags::VaryFlag;
use super::study::StudyFlags;
use super::values::whole;
use crate::study::request::{Study, TuneOptions};

/// Which settings give the game that I want?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots tune kolin --vary rules.modifier=-3..3 --vary rules.tie=obeys,willful --target army.1.passed=60%..72% --target army.1.win=45%..55%\n  idiots tune kolin --vary army.1.plan_params.horse_gap=0..5 --vary army.1.plan_params.release_at=0..1:0.25 --maximize army.1.score"
)]
#[command(mut_arg("count", |arg| arg.help("How many fresh battles confirm each of the best cells [default: 10000, or 1000 where a CinC thinks]")))]
#[command(group(clap::ArgGroup::new("goal").required(true)))]
pub struct Args {
    #[command(flatten)]
    vary: VaryFlag,
    /// A metric of `run` and the range that it should lie in; repeatable
    #[arg(long, value_name = "army.A.METRIC=LOW..HIGH", group = "goal")]
    target: Vec<String>,
    /// Instead: a metric to make as high as it can be
    #[arg(long, alias = "maximise", value_name = "army.A.METRIC", group = "goal")]
    maximize: Option<String>,
    /// The most battles in all [default: a fifth of a full sweep's, within 30 to 100 times -n]
    #[arg(long, value_name = "B", value_parser = whole::<u64>(1000..=1_000_000_000_000))]
    budget: Option<u64>,
    #[command(flatten)]
    study: StudyFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        self.study.ask(Study::Tune(TuneOptions {
            vary: self.vary.vary,
            targets: self.target,
            maximize: self.maximize,
            budget: self.budget,
        }))
    }
}
