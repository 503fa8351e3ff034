use super::failure::Failure;
use super::flags::{ArmyFlag, ScenarioFlags, TrialFlags};
use super::output::OutputFlags;
use super::progress;
use crate::report::blame::report;
use crate::rules::Side;
use crate::store::Manifest;
use crate::study::blame::Blame;

/// What did friction cost, and whose fault was it?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  idiots blame kolin\n  idiots blame ridge --army Graustark")]
pub struct Args {
    #[command(flatten)]
    army: ArmyFlag,
    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (scenario, stem) = self.scenario.load()?;
        let (side, seed) = (scenario.side(self.army.name())?, self.trials.dice.seed);
        let folder = self.output.open(&stem, "blame", &self.scenario.files())?;
        let blame = Blame { scenario: &scenario, side, seed, amount: self.trials.amount() };
        let result = blame.fight(&progress::trials(self.trials.threads, "battles")?)?;
        let replay =
            self.trials.dice.echo(self.scenario.line("replay")).flags("--army", (side == Side::Second).then_some(2));
        let manifest = Manifest::of_trials("blame", result.tally.battles, seed, |line| line.army(side));
        self.output.deliver(&report(&result, &replay), folder, manifest.with("scenario", scenario.to_toml()))
    }
}
