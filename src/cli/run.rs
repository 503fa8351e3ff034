use super::failure::Failure;
use super::flags::{ScenarioFlags, TrialFlags};
use super::output::OutputFlags;
use super::progress;
use super::shard::{ShardFlag, Work};
use crate::report::run::{BATTLE_COLUMNS, battle_row, report};
use crate::report::{CsvStream, counted};
use crate::scenario::Scenario;
use crate::store::{Folder, Manifest};
use crate::study::CommandLine;
use crate::study::run::{BattleRow, EachBattle, Run, RunResult};
use crate::study::shard::{Job, Request};
use crate::trials::{Shard, Stint, Stop};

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
    #[command(flatten)]
    shard: ShardFlag,
    /// Also write battles.csv, with a row for each battle
    #[arg(long, conflicts_with = "no_files")]
    each: bool,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (scenario, stem) = self.scenario.load()?;
        let run = Run { scenario: &scenario, seed: self.trials.dice.seed, amount: self.trials.amount() };
        let replay = self.trials.dice.echo(self.scenario.line("replay"));
        if let Some(shard) = self.shard.shard {
            return self.fight_shard(shard, run, stem, replay);
        }
        let mut folder = self.output.open(&stem, "run", &self.scenario.files())?;
        let result = with_battles(folder.as_mut().filter(|_| self.each), &scenario, |each| {
            Ok(run.fight(&progress::trials(self.trials.threads, "battles")?, each)?)
        })?;
        deliver(&self.output, folder, &result, self.each, &replay)
    }

    fn fight_shard(&self, shard: Shard, run: Run<'_>, stem: String, replay: CommandLine) -> Result<(), Failure> {
        let (count, job) = (self.trials.count_to_share()?, Job::Run { each: self.each, replay });
        let line = self.trials.echo(self.scenario.line("run")).switch("--each", self.each);
        let request = Request { line, stem, seed: run.seed, count, scenarios: vec![run.scenario.into()], job };
        Work::new(&self.output, shard, request)?.fill(|file| {
            let trials = progress::trials(self.trials.threads, "battles")?;
            let mut keep = |battle: &BattleRow| file.add(battle);
            let each = self.each.then_some::<EachBattle<'_>>(&mut keep);
            let result = run.fight_stint(Stint::of(shard.numbers(count)), &trials, each)?;
            file.add(&result.tally).map_err(Stop::Sink)?;
            Ok(counted(result.battles(), "battle"))
        })
    }
}

/// If there is a `folder` for battles.csv, the battles that `work` hands on go into it.
pub(super) fn with_battles<T>(
    folder: Option<&mut Folder>,
    scenario: &Scenario,
    work: impl FnOnce(Option<EachBattle<'_>>) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let Some(folder) = folder else { return work(None) };
    let mut stream = CsvStream::new(folder.create("battles.csv")?, &BATTLE_COLUMNS).map_err(Stop::Sink)?;
    let result = work(Some(&mut |battle| stream.write(&battle_row(scenario, battle))))?;
    stream.finish().map_err(Stop::Sink)?;
    Ok(result)
}

/// The end of a run, whether it was fought here or merged.
pub(super) fn deliver(
    output: &OutputFlags,
    folder: Option<Folder>,
    result: &RunResult<'_>,
    each: bool,
    replay: &CommandLine,
) -> Result<(), Failure> {
    let report = report(result, replay);
    let manifest = Manifest::of_trials("run", result.battles(), result.seed, |line| line.switch("--each", each));
    output.deliver(&report, folder, manifest.with("scenario", result.scenario.to_toml()))
}
