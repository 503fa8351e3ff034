use super::failure::Failure;
use super::flags::{ScenarioFlags, TrialFlags};
use super::output::OutputFlags;
use super::progress;
use crate::report::run::{BATTLE_COLUMNS, battle_row, report};
use crate::report::{CsvStream, Manifest};
use crate::study::Line;
use crate::study::run::Run;
use crate::trials::Stop;

/// Who wins, how often, and how much went wrong on the way?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  idiots run ridge\n  idiots run ridge --set rules.tie=willful --precision 0.5%")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
    /// Also write battles.csv, with a row for each battle
    #[arg(long, conflicts_with = "no_files")]
    each: bool,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (scenario, stem) = self.scenario.load()?;
        let mut folder = self.output.open(&stem, "run", &self.scenario.files())?;
        let run = Run { scenario: &scenario, seed: self.trials.dice.seed, amount: self.trials.amount() };
        let trials = progress::trials(self.trials.threads, "battles")?;
        let result = match folder.as_mut().filter(|_| self.each) {
            Some(folder) => {
                let mut stream = CsvStream::new(folder.create("battles.csv")?, &BATTLE_COLUMNS).map_err(Stop::Sink)?;
                let result = run.fight(&trials, Some(&mut |battle| stream.write(&battle_row(&scenario, battle))))?;
                stream.finish().map_err(Stop::Sink)?;
                result
            }
            None => run.fight(&trials, None)?,
        };
        drop(trials);

        let replay = self.trials.dice.echo(self.scenario.line("replay"));
        let report = report(&result, |number| replay.clone().flag("--battle", number).to_string());
        let repeat = Line::repeat("run").flag("-n", result.battles()).flag("--seed", run.seed);
        let repeat = repeat.switch("--each", self.each);
        let manifest = Manifest::new("run", repeat.to_string())
            .with_count("seed", run.seed)
            .with_count("count", result.battles())
            .with("scenario", scenario.to_toml());
        self.output.deliver(&report, folder, manifest)
    }
}
