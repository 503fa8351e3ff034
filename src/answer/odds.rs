use super::host::{Destination, Host};
use super::result::{Answer, MANIFEST};
use crate::odds::RollChances;
use crate::report::{self, Report};
use crate::rules::RowList;
use crate::scenario::{Draft, Rulebook};
use crate::study::careers::CareerOdds;
use crate::study::odds::{BrigadierFilter, Odds, RulePair};
use crate::study::request::{AskedIn, CareerOptions, OddsOptions, Request, Study, Subject};

pub fn odds<H: Host>(request: &Request, options: &OddsOptions, host: &mut H) -> Result<Answer, H::Error> {
    let layers = host.loader(&request.subject).layers()?;
    let context = &layers.context;
    let filter = BrigadierFilter { ratings: options.ratings.clone(), characters: options.characters.clone() };
    let turns = options.turns.unwrap_or(OddsOptions::DEFAULT_TURNS);
    let work_out = |rules, men| {
        Odds { rules, men, orders: &options.sent, given: &options.given, journey: options.journey, turns }
            .work_out(context)
    };
    // The rule file is read once, since it may be a pipe.
    let file = layers.rules.as_deref().map(|name| Draft::rule_file(name, context)).transpose()?;
    let (mut draft, (_, above)) = (Draft::rules_alone(), layers.split_at_rules());
    file.iter().for_each(|file| draft.lay_rules(file));
    let pair = RulePair::load(&options.rule_sets, file.as_ref(), &draft, &above)?;
    let alone = draft.with(&above).rulebook();
    let Some(pair @ RulePair([(first_name, first), (second_name, second)])) = &pair else {
        let rulebook = alone.as_ref().map_err(Clone::clone)?;
        let result =
            work_out(&rulebook.rules, filter.legal(&rulebook.rules, context)?)?.refuse_if_nobody_rolls(context)?;
        host.on_odds(&result);
        return finish(request, report::odds::report(&result), rulebook, Vec::new(), host);
    };
    let [first_men, second_men] = filter.legal_in_either([&first.rules, &second.rules], context)?;
    let results = [work_out(&first.rules, first_men)?, work_out(&second.rules, second_men)?];
    let report = report::odds::side_by_side::report([first_name, second_name], &results);
    let mut answer = finish(request, report, first, Vec::new(), host)?.with(RulePair::KEY, pair.to_toml());
    answer.repeat.study = Study::Odds(OddsOptions { rule_sets: Vec::new(), ..options.clone() });
    Ok(answer)
}

pub fn careers<H: Host>(request: &Request, options: &CareerOptions, host: &mut H) -> Result<Answer, H::Error> {
    let (file, mut layers) = host.loader(&request.subject).layers()?.split_at_rules();
    let draft = Draft::rules_alone().with(&file);
    let has_own_rows = draft.clone().with(&layers).rulebook()?.rules.has_own(RowList::Career);
    if (options.declining.is_some() || options.both.is_some()) && !has_own_rows {
        // First, so that the user's own setting has the last word.
        layers.sets.insert(0, "rules.brash_decline=true".to_owned());
    }
    let rulebook = draft.with(&layers).rulebook()?;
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
    let mut destination = Destination::of(request, "");
    if let Study::Odds(options) = &request.study {
        let files = host.context().files;
        destination.inputs.extend(options.rule_sets.iter().filter_map(|name| files.canonical(name.trim().as_ref())));
    }
    host.begin(&destination)?;
    let subject = Subject { rules: Some(MANIFEST.into()), sets, ..Subject::default() };
    let repeat = Request::new(request.study.clone(), subject, AskedIn::Manifest);
    Ok(Answer::new(report, repeat).with("rulebook", rulebook.to_toml()))
}
