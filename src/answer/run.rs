use super::host::{Destination, Host};
use super::result::Answer;
use crate::report::StreamedTable;
use crate::report::run::{battle_columns, battle_row, report};
use crate::scenario::Scenario;
use crate::study::request::Request;
use crate::study::run::{EachBattle, Run, RunResult};
use crate::trials::Stop;

pub fn run<H: Host>(request: &Request, each: bool, host: &mut H) -> Result<Answer, H::Error> {
    let (scenario, stem) = host.loader(&request.subject).scenario()?;
    host.begin(&Destination::of(request, &stem))?;
    let run = Run { scenario: &scenario, seed: request.seed(), amount: request.amount(scenario.has_a_thinker()) };
    finish(request, &scenario, each, host, |host, each| Ok(run.fight(&host.trials("battles")?, each)?))
}

/// The rest of a run, whether `battles` fights them or reads them from shards.
pub fn finish<'a, H: Host>(
    request: &Request,
    scenario: &'a Scenario,
    each: bool,
    host: &mut H,
    battles: impl FnOnce(&H, Option<EachBattle<'_>>) -> Result<RunResult<'a>, H::Error>,
) -> Result<Answer, H::Error> {
    let (result, streamed) = match if each { host.create("battles.csv")? } else { None } {
        None => (battles(host, None)?, None),
        Some(file) => {
            let mut stream = StreamedTable::new("battles", file, &battle_columns(scenario)).map_err(Stop::Sink)?;
            let result = battles(host, Some(&mut |battle| stream.write(battle_row(scenario, battle))))?;
            (result, Some(stream.finish().map_err(Stop::Sink)?))
        }
    };
    host.on_run(&result);
    let mut report = report(&result, request);
    streamed.into_iter().for_each(|copy| report.add_streamed(copy));
    let answer = Answer::of_trials(report, request.study.clone(), result.seed, result.battles());
    Ok(answer.with("scenario", scenario.to_toml()))
}
