use super::host::{Destination, Host};
use super::result::{Answer, from_manifest};
use crate::battle::BrigadeId;
use crate::report::Report;
use crate::report::replay::{report, what_if};
use crate::source::{Argument, Problem};
use crate::study::campaign::Chronicle;
use crate::study::replay::Replay;
use crate::study::request::{ReplayOptions, Request, Study};

pub fn replay<H: Host>(request: &Request, options: &ReplayOptions, host: &mut H) -> Result<Answer, H::Error> {
    let (seed, battle) = (request.seed(), options.battle.unwrap_or(1));
    let (report, stem, kind, input) = match options.campaign {
        None => {
            let (scenario, stem) = host.loader(&request.subject).scenario()?;
            (tell(Replay::fight(&scenario, seed, battle), options)?, stem, "scenario", scenario.to_toml())
        }
        Some(number) => {
            let campaign = host.loader(&request.subject).campaign(None)?.lengthened(battle);
            let replay = Chronicle::fight(&campaign, seed, number).replay(battle).ok_or_else(|| {
                let fix = format!("use {} 1 to {}", host.context().name(Argument::Battle), campaign.length());
                Problem::new(format!("this campaign has no battle {battle}"), fix)
            })?;
            (tell(replay, options)?, campaign.stem.clone(), "campaign", campaign.to_toml())
        }
    };
    host.begin(&Destination::of(request, &stem))?;
    let repeat = from_manifest(Study::Replay(ReplayOptions { battle: Some(battle), ..options.clone() }), seed);
    Ok(Answer::new(report, repeat).with_number("seed", seed).with_number("battle", battle).with(kind, input))
}

fn tell(replay: Replay<'_>, options: &ReplayOptions) -> Result<Report, Problem> {
    let Some(name) = &options.what_if else { return Ok(report(&replay, options.brief)) };
    let (side, index) = replay.scenario.brigadier(name, options.army.as_deref())?;
    Ok(what_if::report(&replay.what_if(BrigadeId { side, index }), options.brief))
}
