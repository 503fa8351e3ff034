use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::output::OutputFlags;
use super::signals;
use super::{campaign, grid, run, sweep};
use crate::source::{Problem, Problems};
use crate::stats::Merge;
use crate::store::find_shards;
use crate::study::RunTally;
use crate::study::campaign::CampaignResult;
use crate::study::run::RunResult;
use crate::study::shard::{Flaw, Found, Part, Sound, Subject, examine, survey};
use crate::study::sweep::{Cells, SweepResult};
use crate::trials::Stop;

/// Join the shards of a run, a sweep or a campaign
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  idiots run ridge -n 1000 --shard 1/2\n  idiots run ridge -n 1000 --shard 2/2\n  idiots merge output/ridge/run"
)]
pub struct Args {
    /// The shards' folders in any order, or a folder that holds them
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

/// Why joining stopped, after each part had been found sound.
enum Halt {
    Flaw(Flaw),
    Stop(Stop),
}

impl From<Flaw> for Halt {
    fn from(flaw: Flaw) -> Self {
        Self::Flaw(flaw)
    }
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        // All are read once to name every fault, and once more to be joined, so that only one is ever held.
        let (mut studies, mut problems) = (Vec::new(), Problems::default());
        let read = |path: PathBuf| {
            let read = bytes(&path).and_then(|bytes| examine(bytes, &mut studies));
            (path, read)
        };
        let found: Vec<Found> = find_shards(&self.folders, &mut problems).into_iter().map(read).collect();
        let parts = survey(&found, &studies, problems)?;
        // The wording of the command is that of the first shard.
        let study = parts[0].study;
        let (request, output) = (&study.request, &self.output);
        let mut folder = output.open(&request.stem, request.command(), &[])?;
        let seed = request.seed;
        match &study.subject {
            Subject::Run(it) => {
                let (scenario, mut tally) = (&it.scenario, RunTally::new(&it.scenario));
                run::with_battles(folder.as_mut().filter(|_| it.each), scenario, |mut each| {
                    join(&parts, |part| {
                        tally.merge(part.run(it.each, |battle| {
                            signals::heed().map_err(Halt::Stop)?;
                            each.as_mut().map_or(Ok(()), |each| each(battle)).map_err(|error| Halt::Stop(error.into()))
                        })?);
                        Ok(())
                    })
                })?;
                run::deliver(output, folder, &RunResult { scenario, seed, tally }, it.each, &it.replay)
            }
            Subject::Sweep(it) => {
                let (mut joined, mut cells) = (Cells::new(request.count), Vec::new());
                join(&parts, |part| Ok(part.sweep(it.grid.size(), |piece| cells.extend(joined.add(piece)))?))?;
                let manifest = grid::manifest("sweep", &it.repeat, it.written.clone(), &it.scenario);
                let result = SweepResult { grid: &it.grid, seed, scenario: &it.scenario, first: &it.first, cells };
                sweep::deliver(output, folder, result, it.gauge, manifest, &it.fingerprint)
            }
            Subject::Campaign(it) => {
                let mut result = CampaignResult::new(&it.campaign, seed);
                join(&parts, |part| {
                    result.tally.merge(part.campaigns()?);
                    Ok(())
                })?;
                campaign::deliver(output, folder, &result, &request.line, &it.tell)
            }
        }
    }
}

fn bytes(path: &Path) -> Result<BufReader<File>, Flaw> {
    Ok(BufReader::new(File::open(path)?))
}

/// Opens the `parts` in turn, for `add` to take their sums.
fn join(parts: &[Sound<'_>], mut add: impl FnMut(Part<BufReader<File>>) -> Result<(), Halt>) -> Result<(), Failure> {
    for sound in parts {
        signals::heed()?;
        let added = bytes(sound.path).and_then(Part::open).map_err(Halt::Flaw).and_then(|part| {
            let is_same = part.label.shard == sound.shard && part.label.request == sound.study.request;
            if is_same { add(part) } else { Err(Flaw::Replaced.into()) }
        });
        added.map_err(|halt| match halt {
            Halt::Stop(stop) => Failure::from(stop),
            Halt::Flaw(flaw) => {
                let cause = format!("{} {flaw}", sound.path.display());
                Problem::new(cause, "run that shard again, and merge when none is running").into()
            }
        })?;
    }
    Ok(())
}
