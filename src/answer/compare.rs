use super::host::{Destination, Host};
use super::result::Answer;
use crate::report::compare::{report, tournament};
use crate::source::Word;
use crate::study::compare::{Compare, Tournament};
use crate::study::request::{CompareOptions, Request, Study, army_number};
use crate::trials::Amount;

pub fn compare<H: Host>(request: &Request, options: &CompareOptions, host: &mut H) -> Result<Answer, H::Error> {
    let lineup = host.loader(&request.subject).lineup(options)?;
    let tournament = options.tournament.then(|| Tournament::new(&lineup, &host.context())).transpose()?;
    let mut destination = Destination::of(request, &lineup.stem);
    destination.inputs.extend(lineup.candidates.iter().filter_map(|candidate| candidate.file.clone()));
    host.begin(&destination)?;
    let (seed, amount, trials) =
        (request.seed(), request.amount(lineup.scenario.has_a_thinker()), host.trials("battles each")?);
    let (report, fought) = match tournament {
        Some(tournament) => {
            tournament.fight(seed, amount, &trials).map(|it| (tournament::report(&it), it.battles()))?
        }
        None => {
            let compare = Compare { lineup: &lineup, seed, amount, until_decided: options.until_decided };
            compare.fight(&trials).map(|it| (report(&it), it.battles(0)))?
        }
    };
    // The most that could be fought sets the width of the intervals, however soon all was decided.
    let count = if let Amount::Count(most) = amount { most } else { fought };
    let repeat = Study::Compare(CompareOptions { army: army_number(lineup.side), candidates: None, ..*options });
    Ok(Answer::of_trials(report, repeat, seed, count)
        .with("varies", lineup.varies.word())
        .with("candidate", lineup.to_toml())
        .with("scenario", lineup.scenario.to_toml()))
}
