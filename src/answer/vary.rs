//! The studies that vary a scenario's settings.
//!
//! Their manifests hold the scenario as it was written. With its defaults filled in, a varied `depth` would no longer
//! move the brigades, nor would a varied unit type change the types based on it. So the repeat keeps the roster and the
//! changed settings of the request, and the manifest encloses the files that those name.

use std::sync::Arc;

use super::host::{Destination, Host};
use super::result::{Answer, FINGERPRINT, MANIFEST};
use crate::report::{self, Report};
use crate::scenario::{Draft, EnclosedFiles, Scenario};
use crate::source::Problems;
use crate::study::grid::Grid;
use crate::study::request::{AskedIn, MetricChoice, Request, Study, Subject, SweepOptions, TuneOptions};
use crate::study::sensitivity::Sensitivity;
use crate::study::sweep::{Sweep, SweepResult};
use crate::study::tune::{Goal, Tune};
use crate::study::{ArmyMetric, VariableScenario};
use crate::trials::Amount;

/// A sweep whose cells are not yet checked.
pub struct LoadedSweep {
    /// With its metric and its army as we spell them.
    pub request: Request,
    pub grid: Arc<Grid>,
    pub scenario: Scenario,
    pub army_metric: ArmyMetric,
    pub manifest_inputs: toml::Table,
}

pub fn load_sweep(request: &Request, options: &SweepOptions, host: &impl Host) -> Result<LoadedSweep, Problems> {
    let VariableScenario { draft, scenario, written } = host.loader(&request.subject).variable_scenario()?;
    let army_metric = ArmyMetric::chosen(&options.shown, &scenario)?;
    let grid = Arc::new(Grid::new(draft, &options.vary, &host.context())?);
    let study = Study::Sweep(SweepOptions { vary: options.vary.clone(), shown: army_metric.into() });
    let (request, manifest_inputs) = (Request { study, ..request.clone() }, manifest_inputs(written, &grid.draft));
    Ok(LoadedSweep { request, grid, scenario, army_metric, manifest_inputs })
}

pub fn sweep<H: Host>(request: &Request, options: &SweepOptions, host: &mut H) -> Result<Answer, H::Error> {
    let LoadedSweep { request, grid, scenario, army_metric, manifest_inputs } = load_sweep(request, options, host)?;
    let (seed, trials) = (request.seed(), host.trials("battles")?);
    let sweep = Sweep::new(&grid, seed, amount(&request, &grid, &scenario), &trials)??;
    host.begin(&Destination::of(&request, &grid.draft.stem))?;
    let cells = host.fight_sweep(&sweep, trials)?;
    let result = SweepResult { grid: &grid, seed, scenario: &scenario, first: sweep.first_scenario(), cells };
    let mut answer = finish_sweep(&request, result, army_metric, manifest_inputs, &sweep.fingerprint());
    // With the request as we spell it, which is what a merge of its shards has.
    answer.report.tell_who_commanded(&request);
    Ok(answer)
}

/// The rest of a sweep, whether its cells were fought or read from shards.
pub fn finish_sweep(
    request: &Request,
    result: SweepResult<'_>,
    army_metric: ArmyMetric,
    manifest_inputs: toml::Table,
    fingerprint: &str,
) -> Answer {
    let (scenario, count) = (result.scenario, result.cells[0].battles);
    let answer = finish(report::sweep::report(result, army_metric), request.clone(), manifest_inputs, scenario);
    answer.with_trials(request.seed(), count).with(FINGERPRINT, fingerprint)
}

pub fn tune<H: Host>(request: &Request, options: &TuneOptions, host: &mut H) -> Result<Answer, H::Error> {
    let VariableScenario { draft, scenario, written } = host.loader(&request.subject).variable_scenario()?;
    let goal = Goal::parse(&options.targets, options.maximize.as_deref(), &scenario, &host.context())?;
    let (grid, seed) = (Grid::new(draft, &options.vary, &host.context())?, request.seed());
    let trials = host.trials("battles at most")?;
    let tune = Tune::new(
        (&grid, &scenario),
        goal,
        seed,
        (amount(request, &grid, &scenario).forecast_count(), options.budget),
        &trials,
    )??;
    host.begin(&Destination { document: Some(report::tune::WINNER), ..Destination::of(request, &grid.draft.stem) })?;
    let report = report::tune::report(&tune.fight(&trials)?, request);
    let repeat =
        as_fought(request, Study::Tune(TuneOptions { budget: Some(tune.budget), ..options.clone() }), tune.count);
    Ok(finish(report, repeat, manifest_inputs(written, &grid.draft), &scenario).with_trials(seed, tune.count))
}

pub fn sensitivity<H: Host>(request: &Request, choice: &MetricChoice, host: &mut H) -> Result<Answer, H::Error> {
    let VariableScenario { draft, scenario, written } = host.loader(&request.subject).variable_scenario()?;
    let (army_metric, seed) = (ArmyMetric::chosen(choice, &scenario)?, request.seed());
    host.begin(&Destination::of(request, &draft.stem))?;
    let sensitivity = Sensitivity::new(&draft, &scenario, army_metric, seed);
    let result = sensitivity.fight(request.amount(scenario.has_a_thinker()), &host.trials("battles for each step")?)?;
    let (report, count) = (report::sensitivity::report(&result, &host.context()), result.battles());
    let repeat = as_fought(request, Study::Sensitivity(army_metric.into()), count);
    Ok(finish(report, repeat, manifest_inputs(written, &draft), &scenario).with_trials(seed, count))
}

fn amount(request: &Request, grid: &Grid, scenario: &Scenario) -> Amount {
    request.amount(scenario.has_a_thinker() || grid.varies_thinking())
}

/// The `request` with its seed and `count` stated.
fn as_fought(request: &Request, study: Study, count: u64) -> Request {
    Request { seed: Some(request.seed()), amount: Some(Amount::Count(count)), ..request.follow_up(study) }
}

fn manifest_inputs(written: toml::Value, draft: &Draft) -> toml::Table {
    let enclosed = draft.enclosed.to_toml().map(|files| (EnclosedFiles::KEY.to_owned(), files));
    [("scenario".to_owned(), written)].into_iter().chain(enclosed).collect()
}

fn finish(report: Report, request: Request, manifest_inputs: toml::Table, in_force: &Scenario) -> Answer {
    let Subject { roster, thinking, sets, .. } = request.subject;
    let subject = Subject { roster, thinking, sets, ..Subject::named(MANIFEST) };
    let repeat = Request { subject, asked_in: AskedIn::Manifest, ..request };
    Answer { report, repeat, settings: manifest_inputs }.with("in_force", in_force.to_toml())
}
