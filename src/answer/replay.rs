use super::host::{Destination, Host};
use super::result::{Answer, from_manifest};
use crate::battle::BrigadeId;
use crate::report::Report;
use crate::report::replay::{Telling, report, what_if};
use crate::source::{Argument, Problem};
use crate::study::campaign::Chronicle;
use crate::study::replay::Replay;
use crate::study::request::{ReplayOptions, Request, Study};
use crate::trials::Stop;

pub fn replay<H: Host>(request: &Request, options: &ReplayOptions, host: &mut H) -> Result<Answer, H::Error> {
    let (seed, battle) = (request.seed(), options.battle.unwrap_or(1));
    let (report, kind, input) = match options.campaign {
        None => {
            let (scenario, stem) = host.loader(&request.subject).scenario()?;
            let replay = Replay::of_run(&scenario, seed, battle, &host.interrupt());
            (tell(replay, options, &Destination::of(request, &stem), host)?, "scenario", scenario.to_toml())
        }
        Some(number) => {
            let campaign = host.loader(&request.subject).campaign(None)?.lengthened(battle);
            let interrupt = host.interrupt();
            let replay =
                Chronicle::fight(&campaign, seed, number, &interrupt).replay(battle, &interrupt).ok_or_else(|| {
                    let fix = format!("use {} 1 to {}", host.context().name(Argument::Battle), campaign.length());
                    Problem::new(format!("this campaign has no battle {battle}"), fix)
                })?;
            (tell(replay, options, &Destination::of(request, &campaign.stem), host)?, "campaign", campaign.to_toml())
        }
    };
    let repeat = from_manifest(Study::Replay(ReplayOptions { battle: Some(battle), ..options.clone() }), seed);
    Ok(Answer::new(report, repeat).with_number("seed", seed).with_number("battle", battle).with(kind, input))
}

fn tell<H: Host>(
    replay: Replay<'_>,
    options: &ReplayOptions,
    destination: &Destination<'_>,
    host: &mut H,
) -> Result<Report, H::Error> {
    let Some(name) = &options.what_if else {
        return Ok(report(&replay, &begin(vec![&replay], options, destination, host)?));
    };
    let (side, index) = replay.scenario.brigadier(name, options.army.as_deref())?;
    let both = replay.what_if(BrigadeId { side, index }, &host.interrupt());
    Ok(what_if::report(&both, &begin(vec![&both.real, &both.twin], options, destination, host)?))
}

/// Opens the `destination`, and writes there the tables that no report could hold.
fn begin<'a, H: Host>(
    battles: Vec<&'a Replay<'a>>,
    options: &ReplayOptions,
    destination: &Destination<'_>,
    host: &mut H,
) -> Result<Telling<'a>, H::Error> {
    host.stop_if_interrupted()?;
    host.begin(destination)?;
    let telling = Telling::new(battles, options.brief, host.wanted());
    for (name, write) in telling.long_tables() {
        if let Some(mut file) = host.create(&name)? {
            write(&mut file).map_err(Stop::Sink)?;
        }
        host.stop_if_interrupted()?;
    }
    Ok(telling)
}
