//! The report of `roster runner`: what became of one order.

use super::of_entry;
use crate::formula::Fact;
use crate::report::phrase::{counted, man, titled};
use crate::report::roll::{MadeRoll, deed, need};
use crate::report::{Block, Report};
use crate::roster::{Arrival, DecidingRoll, Ending, Road, adjustment};
use crate::rules::{OrderRoll, Response, Rules};
use crate::source::listing;

pub fn arrival(arrival: &Arrival<'_>) -> Report {
    let Arrival { ref entry, order_roll: roll, road, ref ending } = *arrival;
    let (name, sent) = (entry.lines.first().map_or("", |line| &line.name), titled(roll.sent));
    let who = format!("{name} ({})", man(roll.brigadier()));
    let brought = match roll.in_person {
        true => format!("The CinC gives {sent} in person to {who}"),
        false => format!("A runner brings {sent} to {who}"),
    };
    let (title, story, mut notes) = match ending {
        Ending::Lost => {
            let story = format!("The runner with {sent} for {who} never arrives, so he carries on as before.");
            (format!("The runner to {name} is lost"), story, Vec::new())
        }
        Ending::Obeyed => (format!("{name} obeys: {sent}"), format!("{brought}, who obeys with no roll."), Vec::new()),
        Ending::Rolled(decided) => {
            let deed = deed(roll.sent, decided.reception, entry.number as usize);
            let story = format!("{brought}{} {deed}", how_he_rolls(roll, decided));
            (format!("{name} {}", outcome(decided, &sent)), story, assumptions(decided, roll.rules))
        }
    };
    notes.splice(0..0, road.and_then(|road| risk(road, matches!(ending, Ending::Lost))));
    let mut report = of_entry(title, entry, roll.rules);
    let notes = (!notes.is_empty()).then(|| notes.join(" "));
    report.blocks.splice(0..0, [story].into_iter().chain(notes).map(Block::Paragraph));
    report
}

/// It follows his name.
fn outcome(DecidingRoll { reception, .. }: &DecidingRoll, sent: &str) -> String {
    let conduct = titled(reception.conduct);
    match reception.response {
        Response::Delays(turns) => format!("delays: {sent} in {}", counted(turns, "turn")),
        Response::Ignores if reception.disobeyed => "disobeys: he ignores the order".to_owned(),
        Response::Ignores => format!("ignores the order: {conduct} as before"),
        Response::Obeys => format!("obeys: {conduct}"),
        _ if reception.disobeyed => format!("disobeys: {conduct}"),
        _ => format!("is willful: {conduct}"),
    }
}

/// It follows the bringing of the order. The author's one die needs no more words than the table of dice has.
fn how_he_rolls(roll: OrderRoll<'_>, decided: &DecidingRoll) -> String {
    let DecidingRoll { faces, worked_out, verdict, .. } = decided;
    if roll.rules.house().is_empty() {
        return format!(", who {}.", need(roll, &[]));
    }
    format!(". {}", MadeRoll { roll, faces, adjustments: &worked_out.adjustments, verdict: *verdict }.sentences())
}

fn flag(fact: Fact) -> String {
    format!("--given\u{a0}{}=VALUE", fact.entry().usage())
}

fn risk(road: Road, is_lost: bool) -> Option<String> {
    match road.chance {
        Ok(_) if is_lost || road.is_drawn => {
            Some(format!("The chance of losing the runner was {}.", road.percentage()?))
        }
        Ok(_) => {
            Some(format!("The runner is taken to have arrived; the chance of losing him was {}.", road.percentage()?))
        }
        Err(_) if is_lost => None,
        Err(fact) => {
            Some(format!("The runner is taken to have arrived: the chance of losing him needs {}.", flag(fact)))
        }
    }
}

/// A sentence on each thing that was not given, and would have counted.
fn assumptions(decided: &DecidingRoll, rules: &Rules) -> Vec<String> {
    let left_out = &decided.worked_out.left_out;
    let named = |&(row, fact): &(usize, Fact)| format!("{} (it needs {})", adjustment(row, rules), flag(fact));
    let names = listing(&Vec::from_iter(left_out.iter().map(named)), "and");
    let is_in_doubt = decided.reception.response == Response::Ignores && decided.conduct.is_none();
    let order = format!("He is taken to be under some other order; {} would say which.", flag(Fact::Order));
    (!left_out.is_empty())
        .then(|| format!("Left out: {names}."))
        .into_iter()
        .chain(is_in_doubt.then_some(order))
        .collect()
}
