use super::host::{Destination, Host};
use super::result::{Answer, MANIFEST};
use crate::odds::RollChances;
use crate::report::{self, Report};
use crate::rules::Given;
use crate::scenario::{Draft, Rulebook};
use crate::study::careers::CareerOdds;
use crate::study::odds::{BrigadierFilter, Odds};
use crate::study::request::{AskedIn, CareerOptions, OddsOptions, Request, Subject};

pub fn odds<H: Host>(request: &Request, options: &OddsOptions, host: &mut H) -> Result<Answer, H::Error> {
    let layers = host.loader(&request.subject).layers()?;
    let rulebook = Draft::rules_alone().with(&layers).rulebook()?;
    let odds = Odds {
        rules: &rulebook.rules,
        men: BrigadierFilter { ratings: options.ratings.clone(), characters: options.characters.clone() },
        orders: options.sent.clone(),
        given: Given::read(&options.given, &rulebook.rules, &layers.context)?,
        journey: options.journey.unwrap_or(OddsOptions::DEFAULT_JOURNEY),
        turns: options.turns.unwrap_or(OddsOptions::DEFAULT_TURNS),
    };
    let result = odds.work_out(&layers.context)?;
    host.on_odds(&result);
    finish(request, report::odds::report(&result), &rulebook, Vec::new(), host)
}

pub fn careers<H: Host>(request: &Request, options: &CareerOptions, host: &mut H) -> Result<Answer, H::Error> {
    let mut layers = host.loader(&request.subject).layers()?;
    if options.declining.is_some() || options.both.is_some() {
        // First, so that the user's own setting has the last word.
        layers.sets.insert(0, "rules.brash_decline=true".to_owned());
    }
    let rulebook = Draft::rules_alone().with(&layers).rulebook()?;
    let [improving, declining, both] =
        [&options.improving, &options.declining, &options.both].map(|chance| chance.clone().unwrap_or_default());
    let careers = CareerOdds {
        rules: &rulebook.rules,
        men: BrigadierFilter { ratings: options.ratings.clone(), characters: options.characters.clone() },
        roll_chances: RollChances { improving, declining, both },
        length: options.length,
    };
    let report = report::careers::report(&careers.work_out(&layers.context)?);
    finish(request, report, &rulebook, vec![format!("rules.brash_decline={}", rulebook.rules.brash_decline)], host)
}

/// The manifest serves as the rule file of the repeat, which lays `sets` over it.
fn finish<H: Host>(
    request: &Request,
    report: Report,
    rulebook: &Rulebook,
    sets: Vec<String>,
    host: &mut H,
) -> Result<Answer, H::Error> {
    host.begin(&Destination::of(request, ""))?;
    let subject = Subject { rules: Some(MANIFEST.into()), sets, ..Subject::default() };
    let repeat = Request::new(request.study.clone(), subject, AskedIn::Manifest);
    Ok(Answer::new(report, repeat).with("rulebook", rulebook.to_toml()))
}
