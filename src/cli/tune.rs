use super::failure::Failure;
use super::flags::{ScenarioFlags, TrialFlags};
use super::grid::{VaryFlag, inputs, manifest};
use super::output::OutputFlags;
use super::progress;
use super::values::whole;
use crate::report::tune::{WINNER, report};
use crate::study::CommandLine;
use crate::study::grid::Grid;
use crate::study::tune::{Goal, Tune};

/// Which settings give the game that I want?
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots tune kolin --vary rules.modifier=-3..3 --vary rules.tie=obeys,willful --target army.1.passed=60%..72% --target army.1.win=45%..55%\n  idiots tune kolin --vary army.1.plan_params.horse_gap=0..5 --vary army.1.plan_params.release_at=0..1:0.25 --maximize army.1.score"
)]
#[command(mut_arg("count", |arg| arg.help("How many fresh battles confirm each of the best cells [default: 10000]")))]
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
    scenario: ScenarioFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (draft, scenario, written) = self.scenario.load_to_vary()?;
        let goal = Goal::parse(&self.target, self.maximize.as_deref(), &scenario, &super::flags::context())?;
        let (grid, seed) = (Grid::new(draft, &self.vary.vary, &super::flags::context())?, self.trials.dice.seed);
        let trials = progress::trials(self.trials.threads, "battles at most")?;
        let tune =
            Tune::new((&grid, &scenario), goal, seed, (self.trials.amount().forecast_count(), self.budget), &trials)??;
        let repeat = CommandLine::repeat("tune").trials(tune.count, seed).flag("--budget", tune.budget);
        let repeat =
            repeat.flags("--vary", &self.vary.vary).flags("--target", &self.target).flags("--maximize", &self.maximize);
        let manifest = manifest("tune", &self.scenario.echo_unwritten(repeat), inputs(written, &grid.draft), &scenario)
            .with_trials(tune.count, seed);
        let folder = self.output.open(&grid.draft.stem, "tune", &self.scenario.files())?;
        folder.iter().try_for_each(|folder| folder.may_write(WINNER))?;
        let result = tune.fight(&trials)?;
        drop(trials);
        let run = self.trials.dice.echo(self.scenario.line("run")).flag("-n", tune.count);
        self.output.deliver(&report(&result, &run), folder, manifest)
    }
}
