use super::failure::Failure;
use super::flags::{ArmyFlag, ScenarioFlags, TrialFlags};
use super::grid::{VaryFlag, manifest};
use super::output::{OutputFlags, note};
use super::progress;
use crate::report::sweep::report;
use crate::report::{Checkpoint, FINGERPRINT, counted};
use crate::source::Problem;
use crate::study::Gauge;
use crate::study::Line;
use crate::study::grid::Grid;
use crate::study::sweep::Sweep;
use crate::trials::{Amount, Stop};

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
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let (draft, scenario) = self.scenario.load_draft()?;
        let gauge = Gauge::parse(&self.metric, self.army.name(), &scenario)?;
        let (grid, seed, amount) = (Grid::new(draft, &self.vary.vary)?, self.trials.dice.seed, self.trials.amount());
        let trials = progress::trials(self.trials.threads, "battles")?;
        let sweep = Sweep::new(&grid, seed, amount, &trials)??;
        let repeat = self.trials.echo(Line::repeat("sweep")).flags("--vary", &self.vary.vary);
        let repeat = repeat.flag("--metric", gauge.metric).flag("--army", gauge.side as u8 + 1);
        let manifest = manifest("sweep", repeat, &self.scenario, &scenario)?.with_count("seed", seed);

        let folder = self.output.open(&grid.draft.stem, "sweep", &self.scenario.files())?;
        let changed = || {
            Problem::new(
                "the sweep in that folder had other inputs",
                "give it the same ones, or leave out --resume to start this one",
            )
        };
        let mut checkpoint = match &folder {
            Some(folder) => Some(Checkpoint::open(folder.path(), &sweep, self.resume)?.ok_or_else(changed)?),
            None => None,
        };
        let done = checkpoint.as_ref().map_or(0, |checkpoint| checkpoint.cells.len() as u64);
        self.announce(grid.size(), done, amount);
        let mut unsaved = Vec::new();
        let fought = sweep.fight(&trials, done, |figures| match &mut checkpoint {
            Some(checkpoint) => checkpoint.add(&figures),
            None => {
                unsaved.push(figures);
                Ok(())
            }
        });
        drop(trials);
        if let (Err(Stop::Cancelled), Some(checkpoint)) = (&fought, &checkpoint) {
            let cause =
                format!("interrupted, with {} of {} saved", checkpoint.cells.len(), counted(grid.size(), "cell"));
            return Err(Failure::Other(Problem::new(cause, "give the same command with --resume to go on")));
        }
        fought?;

        let cells = checkpoint.as_ref().map_or(&unsaved, |checkpoint| &checkpoint.cells);
        let manifest = manifest.with_count("count", cells[0].battles).with(FINGERPRINT, sweep.fingerprint());
        self.output.deliver(&report(&sweep, &scenario, cells, gauge), folder, manifest)?;
        checkpoint.into_iter().for_each(Checkpoint::remove);
        Ok(())
    }

    fn announce(&self, cells: u64, done: u64, amount: Amount) {
        let resumed =
            if self.resume || done > 0 { format!("{} already saved. ", counted(done, "cell")) } else { String::new() };
        let about = if matches!(amount, Amount::Count(_)) { "" } else { "up to about " };
        let battles = counted((cells - done) * amount.forecast_count(), "battle");
        note(&format!("{resumed}Ahead: {} and {about}{battles}.", counted(cells - done, "cell")));
    }
}
