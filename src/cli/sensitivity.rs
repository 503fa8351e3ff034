use super::failure::Failure;
use super::flags::{ArmyFlag, ScenarioFlags, TrialFlags};
use super::grid::{inputs, manifest};
use super::output::OutputFlags;
use super::progress;
use crate::report::sensitivity::report;
use crate::study::CommandLine;
use crate::study::Gauge;
use crate::study::sensitivity::Sensitivity;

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
    scenario: ScenarioFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (draft, scenario, written) = self.scenario.load_to_vary()?;
        let (gauge, seed) = (Gauge::parse(&self.metric, self.army.name(), &scenario)?, self.trials.dice.seed);
        let folder = self.output.open(&draft.stem, "sensitivity", &self.scenario.files())?;
        let sensitivity = Sensitivity::new(&draft, &scenario, gauge, seed);
        let result = sensitivity
            .fight(self.trials.amount(), &progress::trials(self.trials.threads, "battles for each step")?)?;
        let repeat = CommandLine::repeat("sensitivity").trials(result.battles(), seed).gauge(gauge);
        let manifest =
            manifest("sensitivity", &self.scenario.echo_unwritten(repeat), inputs(written, &draft), &scenario);
        self.output.deliver(&report(&result), folder, manifest.with_trials(result.battles(), seed))
    }
}
