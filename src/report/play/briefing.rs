//! What the page shows a person before he gives his orders. `web/page/types.d.ts` describes it.

use serde_json::{Map, Value, json};

use super::{leader, orders};
use crate::battle::{BrigadeBriefing, BrigadeId, Errand, Forecast, Refusal};
use crate::engine::Briefing;
use crate::formula::{Fact, Scope};
use crate::odds::{Fraction, decimal};
use crate::report::phrase::rule::{does, plainly};
use crate::report::phrase::{capitalized, counted, man, round_percent, spot, titled};
use crate::report::replay::{brigade_number, reason};
use crate::rules::{Conduct, OrderRoll, Reception, Response, Rules, Side};
use crate::scenario::{Army, Model, Victory};
use crate::source::listing;
use crate::study::play::Play;

pub fn briefing_json(play: &Play<'_>, briefing: &Briefing) -> Value {
    let (scenario, army) = (play.scenario, &play.scenario.armies[play.side]);
    let doing = Vec::from_iter(briefing.brigades.iter().map(|it| (it.index, it.conduct)));
    let advice = briefing.advice.as_ref().map(|(choice, reasons)| {
        let reasons = Vec::from_iter(reasons.iter().map(|it| reason(scenario, *it)));
        json!({ "choice": choice, "words": orders(army, choice, &doing), "reasons": reasons })
    });
    json!({
        "turn": briefing.turn,
        "lastTurn": scenario.turns,
        "aides": briefing.aides,
        "goal": goal(play, briefing),
        "brigades": briefing.brigades.iter().map(|it| brigade(play, briefing.turn, it)).collect::<Value>(),
        "carryingOn": briefing.carrying_on,
        "byScript": { "choice": briefing.by_script, "words": orders(army, &briefing.by_script, &doing), "reasons": [] },
        "advice": advice,
        "refusal": briefing.refusal.map(|it| refusal(army, it)),
    })
}

/// How this battle is won, and how it stands.
fn goal(play: &Play<'_>, briefing: &Briefing) -> Vec<String> {
    let Briefing { lead, units_routed, ref broken, .. } = *briefing;
    let (scenario, model) = (play.scenario, &play.scenario.model);
    let breaks_at = |side: Side| Model::threshold(model.army_breaks_at, scenario.armies[side].unit_count()) as u64;
    let standing = match lead {
        0.0 => "you are level".to_owned(),
        _ => format!("you are {} {}", lead.abs(), if lead > 0.0 { "ahead" } else { "behind" }),
    };
    let usual = format!(
        "Rout {} before you lose {}, or have more points after turn {}. Points come from routs and places, and {standing}.",
        counted(breaks_at(play.side.enemy()), "enemy unit"),
        breaks_at(play.side),
        scenario.turns
    );
    let row = |row: &Victory| {
        let when = plainly(&row.when.text, Scope::Victory, &scenario.rules.params, &scenario.rules);
        format!("{} wins at once if, as it sees things, {when}.", scenario.armies[row.winner].name)
    };
    let [routed, lost] = [play.side.enemy(), play.side].map(|side| units_routed[side]);
    let so_far = (routed + lost > 0).then(|| format!("So far you have routed {routed} and lost {lost}."));
    let broken = Vec::from_iter(broken.iter().map(|it| &scenario.armies[play.side].brigades[*it].name));
    let broken = (!broken.is_empty()).then(|| format!("Your broken brigades: {}.", listing(&broken, "and")));
    [usual].into_iter().chain(so_far).chain(broken).chain(scenario.victories.iter().map(row)).collect()
}

fn brigade(play: &Play<'_>, turn: u8, it: &BrigadeBriefing) -> Value {
    let (scenario, army) = (play.scenario, &play.scenario.armies[play.side]);
    let on_the_road =
        it.on_the_road.iter().map(|(order, due)| format!("{} is due by runner in turn {due}.", titled(order)));
    let delaying = it.delaying.map(|(order, due)| format!("He will take up {} in turn {due}.", titled(order)));
    let way = |errand: &Result<Errand, Refusal>, is_visit| match errand {
        Ok(errand) => errand_json(&scenario.rules, turn, errand, is_visit),
        Err(it) => json!({ "refusal": refusal(army, *it) }),
    };
    json!({
        "index": it.index,
        "piece": brigade_number(scenario, BrigadeId { side: play.side, index: it.index }),
        "name": army.brigades[it.index].name,
        "leader": leader(army, it.index),
        "man": play.staff.0[play.side][it.index].map(man),
        "spot": spot(&scenario.field, it.spot),
        "doing": it.conduct,
        "news": delaying.into_iter().chain(on_the_road).collect::<Value>(),
        "awaits": it.on_the_road.last().map(|(order, _)| order),
        "orders": scenario.rules.orders(),
        "isDirect": it.is_direct,
        "runner": way(&it.runner, false),
        "visit": way(&it.visit, true),
    })
}

fn errand_json(rules: &Rules, turn: u8, errand: &Errand, is_visit: bool) -> Value {
    let (is_now, due) = (errand.turns <= 1, u16::from(turn) + errand.turns.max(1) - 1);
    let when = match (is_now, is_visit) {
        (true, false) => "Arrives this turn.".to_owned(),
        (true, true) => "You are with him this turn.".to_owned(),
        (false, false) => format!("Arrives in turn {due}."),
        (false, true) => format!("You reach him in turn {due}, if he stays where he is."),
    };
    // Only these facts are settled as the order leaves.
    let may_change = |fact| OrderRoll::is_of_the_situation(fact) && !matches!(fact, Fact::Journey | Fact::Distance);
    let caveat = (!is_now && rules.roll_reads(&may_change)).then_some("These odds are for the field as it is now.");
    let forecasts = errand.forecasts.iter().map(|it| (it.sent.to_string(), forecast_json(rules, it)));
    json!({ "when": when, "caveat": caveat, "forecasts": Map::from_iter(forecasts) })
}

fn forecast_json(rules: &Rules, forecast: &Forecast) -> Value {
    let mut outcomes: Vec<(String, bool, Fraction)> = Vec::new();
    for (reception, chance) in &forecast.receptions {
        let words = outcome(*reception, forecast.sent.into());
        match outcomes.iter_mut().find(|(known, ..)| *known == words) {
            Some((.., sum)) => *sum += chance,
            None => outcomes.push((words, reception.strays, chance.clone())),
        }
    }
    outcomes.sort_by_key(|(_, strays, _)| *strays);
    let chance = |it: &Fraction| match round_percent(decimal(it)) {
        certain if it.is_integer() => certain,
        rounded => format!("{rounded} ({it})"),
    };
    let outcome = |(words, strays, it): &(String, bool, Fraction)| json!({ "words": words, "strays": strays, "share": decimal(it), "chance": chance(it) });
    let named = |(row, add): &(usize, i16)| format!("{add:+} for {}", rules.adjustments[*row].label());
    let adjustments = Vec::from_iter(forecast.adjustments.iter().map(named));
    let notes = [
        outcomes.is_empty().then(|| "He obeys, with no roll.".to_owned()),
        (!adjustments.is_empty()).then(|| format!("His roll has {}.", listing(&adjustments, "and"))),
        (forecast.lost != Fraction::default()).then(|| {
            format!(
                "The chance that the runner is lost is {}. These odds are for one who arrives.",
                chance(&forecast.lost)
            )
        }),
    ];
    json!({ "outcomes": outcomes.iter().map(outcome).collect::<Value>(), "notes": notes.into_iter().flatten().collect::<Value>() })
}

fn outcome(reception: Reception, sent: Conduct) -> String {
    capitalized(&match reception.response {
        Response::Delays(turns) => format!("obeys {} late", counted(turns, "turn")),
        Response::Ignores => "ignores it, and carries on".to_owned(),
        _ if reception.conduct == sent => format!("{}, as told", does(sent)),
        _ => format!("{} instead", does(reception.conduct)),
    })
}

fn refusal(army: &Army, refusal: Refusal) -> String {
    match refusal {
        Refusal::Broken(it) => format!("{} has broken.", army.brigades[it.index].name),
        Refusal::Absent(it) => format!("{} is not on the field.", army.brigades[it.index].name),
        Refusal::PersonalTroops(_) => "Your own troops need no runner.".to_owned(),
        Refusal::Pinned(_) => "You cannot leave your own troops.".to_owned(),
        Refusal::NoRunnerAllowed(it) => format!("The rules allow no further runner to {} now.", leader(army, it.index)),
        Refusal::TooFewAides(0) => "You have no aide at hand.".to_owned(),
        Refusal::TooFewAides(aides) => format!("You have only {} at hand.", counted(aides as u64, "aide")),
        Refusal::BattleOver | Refusal::NoSuchBrigade(_) | Refusal::NoSuchOrder(_) => {
            capitalized(&format!("{refusal}."))
        }
    }
}
