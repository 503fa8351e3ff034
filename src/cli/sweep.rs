use super::failure::Failure;
use super::flags::{ArmyFlag, ScenarioFlags, TrialFlags};
use super::grid::{VaryFlag, inputs, manifest};
use super::output::{OutputFlags, note};
use super::progress;
use super::shard::{ShardFlag, Work};
use crate::disk::remedy;
use crate::report::counted;
use crate::report::sweep::report;
use crate::source::Problem;
use crate::store::{Checkpoint, FINGERPRINT, Folder, Manifest};
use crate::study::CommandLine;
use crate::study::Gauge;
use crate::study::grid::Grid;
use crate::study::shard::{Job, Request};
use crate::study::sweep::{Sweep, SweepResult};
use crate::trials::{Amount, Shard, Stop, Trials};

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
    scenario: ScenarioFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    shard: ShardFlag,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (draft, scenario, written) = self.scenario.load_to_vary()?;
        let gauge = Gauge::parse(&self.metric, self.army.name(), &scenario)?;
        let (grid, seed, amount) =
            (Grid::new(draft, &self.vary.vary, &super::flags::context())?, self.trials.dice.seed, self.trials.amount());
        let trials = progress::trials(self.trials.threads, "battles")?;
        let sweep = Sweep::new(&grid, seed, amount, &trials)??;
        let own_flags = |line| self.trials.echo(line).flags("--vary", &self.vary.vary).gauge(gauge);
        let (written, repeat) =
            (inputs(written, &grid.draft), self.scenario.echo_unwritten(own_flags(CommandLine::repeat("sweep"))));
        let (first, fingerprint) = (sweep.first_scenario(), sweep.fingerprint());
        if let Some(shard) = self.shard.shard {
            let (vary, metric, army) = (self.vary.vary.clone(), gauge.metric.to_string(), gauge.side as u8 + 1);
            let request = Request {
                line: own_flags(self.scenario.line("sweep")),
                stem: grid.draft.stem.clone(),
                seed,
                count: self.trials.count_to_share()?,
                scenarios: vec![(&scenario).into(), first.into()],
                job: Job::Sweep { vary, metric, army, fingerprint, written: written.to_string(), repeat },
            };
            return self.fight_shard(shard, &sweep, trials, request);
        }

        let folder = self.output.open(&grid.draft.stem, "sweep", &self.scenario.files())?;
        let mut checkpoint = match &folder {
            Some(folder) => Some(Checkpoint::open(folder.path(), &sweep, self.resume)?.ok_or_else(other_inputs)?),
            None => None,
        };
        let done = checkpoint.as_ref().map_or(0, |checkpoint| checkpoint.cells.len() as u64);
        self.announce(&sweep, Shard::WHOLE, done);
        let mut unsaved = Vec::new();
        let fought = sweep.fight(&trials, Shard::WHOLE, done, |cell| match &mut checkpoint {
            Some(checkpoint) => checkpoint.add(cell.figures()),
            None => {
                unsaved.push(cell.figures());
                Ok(())
            }
        });
        drop(trials);
        fought.map_err(|stop| match &checkpoint {
            Some(checkpoint) => stopped(stop, checkpoint.cells.len() as u64, grid.size()),
            None => stop.into(),
        })?;

        let cells = checkpoint.as_mut().map_or(unsaved, |checkpoint| std::mem::take(&mut checkpoint.cells));
        let result = SweepResult { grid: &grid, seed, scenario: &scenario, first, cells };
        deliver(&self.output, folder, result, gauge, manifest("sweep", &repeat, written, &scenario), &fingerprint)?;
        checkpoint.into_iter().for_each(Checkpoint::remove);
        Ok(())
    }

    fn fight_shard(&self, shard: Shard, sweep: &Sweep<'_>, trials: Trials, request: Request) -> Result<(), Failure> {
        let (work, cells) = (Work::new(&self.output, shard, request)?, sweep.pieces(shard).count() as u64);
        if self.resume && work.is_done().ok_or_else(other_inputs)? {
            self.announce(sweep, shard, cells);
            return Ok(());
        }
        work.fill(move |file| {
            self.announce(sweep, shard, file.saved);
            let fought = sweep.fight(&trials, shard, file.saved, |piece| file.save(&piece));
            fought.map_err(|stop| stopped(stop, file.saved, cells))?;
            Ok(format!("{} in {}", counted(battles(sweep.pieces(shard)), "battle"), counted(cells, "cell")))
        })
    }

    fn announce(&self, sweep: &Sweep<'_>, shard: Shard, done: u64) {
        let resumed =
            if self.resume || done > 0 { format!("{} already saved. ", counted(done, "cell")) } else { String::new() };
        let about = if matches!(sweep.amount, Amount::Count(_)) { "" } else { "up to about " };
        let ahead = || sweep.pieces(shard).skip(done as usize);
        let (cells, battles) = (counted(ahead().count() as u64, "cell"), counted(battles(ahead()), "battle"));
        note(&format!("{resumed}Ahead: {cells} and {about}{battles}."));
    }
}

fn battles(pieces: impl Iterator<Item = (u64, std::ops::Range<u64>)>) -> u64 {
    pieces.map(|(_, numbers)| numbers.end - numbers.start).sum()
}

fn other_inputs() -> Problem {
    Problem::new(
        "the sweep in that folder had other inputs",
        "give it the same ones, or leave out --resume to start this one",
    )
}

/// A sweep that was interrupted, or ran out of room, has not lost its work.
fn stopped(stop: Stop, saved: u64, cells: u64) -> Failure {
    let (cause, first) = match &stop {
        Stop::Cancelled => (stop.to_string(), String::new()),
        Stop::Sink(cause) => (stop.to_string(), format!("{}; then ", remedy(cause))),
        Stop::Threads(..) => return stop.into(),
    };
    Failure::Other(Problem::new(
        format!("{cause}, with {saved} of {} saved", counted(cells, "cell")),
        format!("{first}give the same command with --resume to go on"),
    ))
}

/// The end of a sweep, whether it was fought here or merged.
pub(super) fn deliver(
    output: &OutputFlags,
    folder: Option<Folder>,
    result: SweepResult<'_>,
    gauge: Gauge,
    manifest: Manifest,
    fingerprint: &str,
) -> Result<(), Failure> {
    let manifest = manifest.with_trials(result.cells[0].battles, result.seed);
    output.deliver(&report(result, gauge), folder, manifest.with(FINGERPRINT, fingerprint))
}
