use super::host::{Destination, Host};
use super::result::Answer;
use crate::report::compare::{Comparison, report, scenarios, tournament};
use crate::source::Word;
use crate::study::compare::{Compare, Lineup, Tournament};
use crate::study::findings::compare::CompareFindings;
use crate::study::request::{CompareOptions, Request, Study, army_number};
use crate::trials::Amount;

pub fn compare<H: Host>(request: &Request, options: &CompareOptions, host: &mut H) -> Result<Answer, H::Error> {
    let lineups = host.loader(&request.subject).lineups(options)?;
    let seat = |lineup| options.tournament.then(|| Tournament::new(lineup, &host.context())).transpose();
    let tournaments = lineups.iter().map(seat).collect::<Result<Vec<_>, _>>()?;
    let stem = if lineups.len() > 1 { format!("{}-and-others", lineups[0].stem) } else { lineups[0].stem.clone() };
    let mut destination = Destination::of(request, &stem);
    let files = lineups.iter().flat_map(|lineup| &lineup.candidates).filter_map(|candidate| candidate.file.clone());
    destination.inputs.extend(files.chain(options.also_in.clone()));
    host.begin(&destination)?;

    let seed = request.seed();
    let mut amount = request.amount(lineups.iter().any(|lineup| lineup.scenario.has_a_thinker()));
    // A manifest has one count, so all its scenarios must be fought as often.
    if lineups.len() > 1 {
        amount = Amount::Count(amount.forecast_count());
    }
    let (mut comparisons, mut fought) = (Vec::new(), 0);
    for (lineup, tournament) in lineups.iter().zip(tournaments) {
        let trials = host.trials("battles each")?;
        let (report, findings) = match tournament {
            Some(tournament) => {
                let result = tournament.fight(seed, amount, &trials)?;
                fought = result.battles();
                (tournament::report(&result), CompareFindings::of_tournament(&result))
            }
            None => {
                let result = Compare { lineup, seed, amount, until_decided: options.until_decided }.fight(&trials)?;
                fought = result.battles(0);
                (report(&result), CompareFindings::of(&result))
            }
        };
        comparisons.push(Comparison { lineup, findings, report });
    }
    let report =
        if comparisons.len() > 1 { scenarios::report(comparisons, seed) } else { comparisons.remove(0).report };

    // The most that could be fought sets the width of the intervals, however soon all was decided.
    let count = if let Amount::Count(most) = amount { most } else { fought };
    let is_same_side = lineups.iter().all(|lineup| lineup.side == lineups[0].side);
    let army = if is_same_side { army_number(lineups[0].side) } else { options.army.clone() };
    let repeat = Study::Compare(CompareOptions { army, candidates: None, also_in: Vec::new(), ..*options });
    let mut answer = Answer::of_trials(report, repeat, seed, count);
    answer.settings.extend(settings(&lineups[0]));
    let others = Vec::from_iter(lineups[1..].iter().map(settings));
    Ok(if others.is_empty() { answer } else { answer.with(Lineup::OTHERS_KEY, others) })
}

fn settings(lineup: &Lineup) -> toml::Table {
    let all = [
        ("varies", lineup.varies.word().into()),
        ("candidate", lineup.to_toml()),
        ("scenario", lineup.scenario.to_toml()),
    ];
    all.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
