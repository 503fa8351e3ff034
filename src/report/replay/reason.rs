//! A thinking CinC's reason, in words.

use super::cast::Cast;
use crate::battle::{Act, Reason, Troops};
use crate::report::phrase::{counted, round_percent, titled};
use crate::scenario::Scenario;
use crate::stats::wilson;

/// "Hold: 61%, against 48% for Assault", with whose reason it is and how sure he can be.
pub(super) fn sentence(cast: &Cast<'_>, reason: Reason) -> String {
    let Reason { side, idea, is_adopted, battles, half_points_with, half_points_without, .. } = reason;
    let mut ways = [(act(idea.act), half_points_with), (otherwise(reason), half_points_without)];
    if !is_adopted {
        ways.reverse();
    }
    let [(chosen, its_points), (other, other_points)] = ways;
    let [chance, other_chance] =
        [its_points, other_points].map(|it| round_percent(f64::from(it) / f64::from(2 * battles)));
    // Taking each draw for half a win and half a loss makes these a little wide, and never too narrow.
    let [range, other_range] = [its_points, other_points].map(|half_points| {
        let [low, high] = [half_points / 2, half_points.div_ceil(2)].map(|wins| wilson(wins.into(), battles.into()));
        low.zip(high).map(|(low, high)| format!("{:.0}–{:.0}", 100.0 * low.low, 100.0 * high.high)).unwrap_or_default()
    });
    let remark = match (its_points > other_points, is_adopted) {
        (true, _) => "",
        (false, true) => " He expects more from it in victory points and hits.",
        (false, false) => " He is not sure enough of a gain to change his mind.",
    };
    format!(
        "{} {}: {chance}, against {other_chance} for {other}. Those are his scores \
         in {} each, and may be anywhere in {range} and {other_range}.{remark}",
        cast.cinc(side),
        choosing(cast.scenario, reason, &chosen),
        counted(battles, "imagined battle")
    )
}

/// An idea that he adopted, without its figures: "thinks about the whole army, and chooses Hold for 3 turns".
pub fn idea(scenario: &Scenario, reason: Reason) -> String {
    choosing(scenario, reason, &act(reason.idea.act))
}

fn choosing(scenario: &Scenario, Reason { side, idea, .. }: Reason, chosen: &str) -> String {
    let troops = match idea.troops {
        Troops::Army => "the whole army".to_owned(),
        Troops::Sector(sector) => format!("his brigades in {}", scenario.field.sectors[usize::from(sector)]),
        Troops::Brigade(index) => scenario.armies[side].brigades[usize::from(index)].name.clone(),
    };
    format!("thinks about {troops}, and chooses {chosen}")
}

pub(super) fn act(act: Act) -> String {
    match act {
        Act::Order(order) => titled(order),
        Act::OrderFor(order, turns) => format!("{} for {}", titled(order), counted(turns, "turn")),
        Act::OrderByRunner(order) => format!("{} by runner", titled(order)),
        Act::OrderInPerson(order) => format!("{} in person", titled(order)),
        Act::OrderTogether(order) => format!("{} all at one time", titled(order)),
        Act::BackToThePlan => "going back to the plan".to_owned(),
        Act::Ride => "riding there".to_owned(),
        Act::WaitBeside => "riding there to wait".to_owned(),
        Act::StayPut => "riding to nobody".to_owned(),
        Act::Runner => "risking a runner".to_owned(),
        Act::Silence => "sending no word".to_owned(),
        Act::Insist => "pressing every order".to_owned(),
    }
}

/// What he had meant to do.
fn otherwise(Reason { idea, otherwise, .. }: Reason) -> String {
    match (idea.act.order(), otherwise) {
        (Some(new), Some(old)) if new != old => titled(old),
        (None, Some(old)) if idea.act == Act::BackToThePlan => titled(old),
        _ => "carrying on".to_owned(),
    }
}
