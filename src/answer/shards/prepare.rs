//! Loads a request for one of its shards.

use crate::answer::host::Host;
use crate::answer::vary::{LoadedSweep, load_sweep};
use crate::source::Problem;
use crate::study::campaign::Campaigns;
use crate::study::request::{Request, Study};
use crate::study::run::Run;
use crate::study::shard::{Divisible, SavedInputs, SavedStudy, ShardLabel};
use crate::study::sweep::Sweep;
use crate::trials::{Shard, Trials};

/// Hands `fight` the label of a `shard`, the loaded study, and the threads to fight it on. The request's amount must
/// be a count: no shard could know when the others have reached a precision.
pub fn prepare_shard<H: Host, T>(
    request: &Request,
    shard: Shard,
    host: &H,
    fight: impl FnOnce(ShardLabel, Divisible<'_>, Trials) -> Result<T, H::Error>,
) -> Result<T, H::Error> {
    let label = |request: &Request, stem: &str, inputs| ShardLabel::new(shard, SavedStudy::new(request, stem, inputs));
    let (seed, amount) = (request.seed(), request.amount(false));
    match &request.study {
        Study::Run { each } => {
            let (scenario, stem) = host.loader(&request.subject).scenario()?;
            let study = Divisible::Run { run: Run { scenario: &scenario, seed, amount }, each: *each };
            fight(label(request, &stem, SavedInputs::Run((&scenario).into())), study, host.trials("battles")?)
        }
        Study::Sweep(options) => {
            let LoadedSweep { request, grid, scenario, manifest_inputs, .. } = load_sweep(request, options, host)?;
            let trials = host.trials("battles")?;
            let sweep = Sweep::new(&grid, seed, amount, &trials)??;
            let inputs = SavedInputs::Sweep {
                scenario: (&scenario).into(),
                first: sweep.first_scenario().into(),
                fingerprint: sweep.fingerprint(),
                manifest_inputs: manifest_inputs.to_string(),
            };
            fight(label(&request, &grid.draft.stem, inputs), Divisible::Sweep(&sweep), trials)
        }
        Study::Campaign { length } => {
            let campaign = host.loader(&request.subject).campaign(*length)?;
            let study = Divisible::Campaigns(Campaigns { campaign: &campaign, seed, amount });
            fight(label(request, &campaign.stem, SavedInputs::of_campaign(&campaign)), study, host.trials("campaigns")?)
        }
        other => Err(Problem::new(format!("`{}` cannot be fought in shards", other.name()), "ask for it whole").into()),
    }
}
