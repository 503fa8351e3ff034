//! Answers the request that some shards carry, with their sums in place of fighting.

use std::io::{self, Read};
use std::path::Path;

use super::survey::WholeShard;
use crate::answer::host::{Destination, Host};
use crate::answer::result::Answer;
use crate::answer::{campaign, run, vary};
use crate::source::Problem;
use crate::stats::Merge;
use crate::study::RunTally;
use crate::study::campaign::CampaignResult;
use crate::study::run::RunResult;
use crate::study::shard::{RestoredInputs, ShardError, ShardReader};
use crate::study::sweep::{CellJoiner, SweepResult};
use crate::trials::Stop;

/// Why a shard that the survey found whole could not be added after all.
enum NotAdded {
    Shard(ShardError),
    Stopped(Stop),
}

impl From<ShardError> for NotAdded {
    fn from(error: ShardError) -> Self {
        Self::Shard(error)
    }
}

/// `shards` are those that `survey` gave, and `open` gives the bytes of one.
pub fn merge<H: Host, R: Read>(
    shards: &[WholeShard<'_>],
    open: impl Fn(&Path) -> io::Result<R>,
    host: &mut H,
) -> Result<Answer, H::Error> {
    // Shards may name their files differently. The first one's request speaks for all.
    let study = shards[0].study;
    let (request, seed) = (&study.saved.request, study.saved.request.seed());
    host.begin(&Destination { inputs: Vec::new(), ..Destination::of(request, &study.saved.stem) })?;
    let mut answer = match &study.inputs {
        RestoredInputs::Run { scenario, each } => run::finish(request, scenario, *each, host, |host, mut sink| {
            let mut tally = RunTally::new(scenario);
            add_each(shards, open, host, |shard| {
                tally.merge(shard.run(*each, |battle| {
                    host.stop_if_interrupted().map_err(NotAdded::Stopped)?;
                    sink.as_mut().map_or(Ok(()), |sink| sink(battle)).map_err(|error| NotAdded::Stopped(error.into()))
                })?);
                Ok(())
            })?;
            Ok(RunResult { scenario, seed, tally })
        }),
        RestoredInputs::Sweep(it) => {
            let (mut joiner, mut cells) = (CellJoiner::new(study.saved.count()), Vec::new());
            add_each(shards, open, host, |shard| {
                Ok(shard.sweep(it.grid.size(), |sums| cells.extend(joiner.add(sums)))?)
            })?;
            let result = SweepResult { grid: &it.grid, seed, scenario: &it.scenario, first: &it.first, cells };
            Ok(vary::finish_sweep(request, result, it.army_metric, it.manifest_inputs.clone(), &it.fingerprint))
        }
        RestoredInputs::Campaign(campaign) => {
            let mut result = CampaignResult::new(campaign, seed);
            add_each(shards, open, host, |shard| {
                result.tally.merge(shard.campaigns()?);
                Ok(())
            })?;
            Ok(campaign::finish(request, &result))
        }
    }?;
    answer.report.tell_who_commanded(request);
    Ok(answer)
}

/// Opens the `shards` one at a time, for `add` to take their sums.
fn add_each<H: Host, R: Read>(
    shards: &[WholeShard<'_>],
    open: impl Fn(&Path) -> io::Result<R>,
    host: &H,
    mut add: impl FnMut(ShardReader<R>) -> Result<(), NotAdded>,
) -> Result<(), H::Error> {
    for whole in shards {
        host.stop_if_interrupted()?;
        let reader = open(whole.path).map_err(ShardError::from).and_then(ShardReader::open);
        let added = reader.map_err(NotAdded::Shard).and_then(|reader| {
            let is_same = reader.label.shard == whole.shard && reader.label.study == whole.study.saved;
            if is_same { add(reader) } else { Err(ShardError::Replaced.into()) }
        });
        added.map_err(|reason| match reason {
            NotAdded::Stopped(stop) => H::Error::from(stop),
            NotAdded::Shard(error) => {
                let cause = format!("{} {error}", whole.path.display());
                Problem::new(cause, "run that shard again, and merge when none is running").into()
            }
        })?;
    }
    Ok(())
}
