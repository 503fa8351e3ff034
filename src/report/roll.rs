//! A roll for an order in words: what he needed, what was added, how the dice fell, and what he did.

use super::phrase::rule::{does, plainly, thrown};
use super::phrase::{capitalized, counted};
use crate::formula::Scope;
use crate::odds::Throws;
use crate::rules::{Conduct, Given, Order, OrderRoll, Reception, Response, RowList, Verdict};
use crate::source::listing;

/// A roll as it was made.
pub struct MadeRoll<'a> {
    pub roll: OrderRoll<'a>,
    /// That of each die.
    pub faces: &'a [i16],
    /// Each adjustment that held, by its position, with what it added.
    pub adjustments: &'a [(usize, i16)],
    pub verdict: Verdict,
}

impl MadeRoll<'_> {
    /// One or two sentences, which start with "He".
    pub fn sentences(&self) -> String {
        let Self { roll, faces, adjustments, verdict } = *self;
        let (rules, dice) = (roll.rules, thrown(&roll.rules.dice, faces));
        if !rules.has_own(RowList::Result) {
            let why = match verdict.label(rules).as_str() {
                "saves-face" => ", on which a coward saves his name",
                "excused" => ", which in this battle does not count",
                "tie-passes" | "tie-fails" => ", a tie",
                "endless" => ", and could only roll again for ever",
                _ => "",
            };
            return format!("He {}, and rolls {dice}{why}.", need(roll, adjustments));
        }
        let modified = i32::from(rules.dice.total_of(faces).natural) + added(roll, adjustments);
        let sum = match additions(roll, adjustments) {
            none if none.is_empty() => String::new(),
            parts => format!(", which comes to {modified} ({})", parts.join("; ")),
        };
        let why = match (verdict, verdict.row(rules)) {
            (Verdict::Excused, _) => "In this battle that does not count".to_owned(),
            (_, None) => "He could only roll again for ever".to_owned(),
            (_, Some(row)) => {
                let which = row.name.as_ref().map_or(capitalized(&row.label()), |name| format!("The row \"{name}\""));
                let when = row.when.as_ref().map(|when| plainly(&when.text, Scope::Result, &rules.params, rules));
                format!("{which} decides, since {}", when.as_deref().unwrap_or("no earlier one holds"))
            }
        };
        format!("He rolls {dice}{sum}. {why}.")
    }
}

fn added(roll: OrderRoll<'_>, adjustments: &[(usize, i16)]) -> i32 {
    roll.added_with(adjustments.iter().map(|(_, add)| *add))
}

/// "the modifier is +1", "stale news +1".
fn additions(roll: OrderRoll<'_>, adjustments: &[(usize, i16)]) -> Vec<String> {
    let modifier = (roll.modifier != 0).then(|| format!("the modifier is {:+}", roll.modifier));
    let named = |&(row, add): &(usize, i16)| match &roll.rules.adjustments[row].name {
        Some(name) => format!("{name} {add:+}"),
        None => format!("adjustment {} adds {add:+}", row + 1),
    };
    modifier.into_iter().chain(adjustments.iter().map(named)).collect()
}

/// "needs 2 or less" or "passes on 2–7", with whatever bears on that.
pub fn need(roll: OrderRoll<'_>, adjustments: &[(usize, i16)]) -> String {
    let Ok(throws) = Throws::of(roll, added(roll, adjustments), &Given::default()) else {
        return "needs what the situation makes it".to_owned();
    };
    let (passing, dice) = (throws.on_which(Response::passes), &roll.rules.dice);
    let need = match passing.up_to(dice) {
        _ if passing.is_empty() => "cannot pass".to_owned(),
        Some(1) if dice.is_one_die() => "needs a 1".to_owned(),
        Some(highest) => format!("needs {highest} or less"),
        None => format!("passes on {}", naturals(&passing)),
    };
    let again = throws.on_which(|response| response == Response::Reroll);
    let mut notes = additions(roll, adjustments);
    notes.extend((!again.is_empty()).then(|| format!("any {} is rolled again", naturals(&again))));
    if notes.is_empty() { need } else { format!("{need} ({})", notes.join("; ")) }
}

/// "2–5, 9", "7, or doubles that make 4 or 6".
pub fn naturals(naturals: &crate::odds::Naturals) -> String {
    let span = |&(first, last): &(i16, i16)| match first {
        _ if first == last => first.to_string(),
        ..0 => format!("{first} to {last}"),
        _ => format!("{first}–{last}"),
    };
    let list = |totals: &[i16]| listing(&Vec::from_iter(totals.iter().map(i16::to_string)), "or");
    let mut parts = Vec::from_iter(naturals.spans.iter().map(span));
    parts.extend((!naturals.with_doubles.is_empty()).then(|| format!("{} on doubles", list(&naturals.with_doubles))));
    parts.extend(
        (!naturals.without_doubles.is_empty()).then(|| format!("{} without doubles", list(&naturals.without_doubles))),
    );
    parts.join(if naturals.spans.len() == parts.len() { ", " } else { "; " })
}

/// What he does about the order `sent`. `variety` picks his excuse.
pub fn deed(sent: Order, reception: Reception, variety: usize) -> String {
    let does = match reception.conduct {
        Conduct::Retreat => "retreats a move, and will then hold",
        conduct => does(conduct),
    };
    let counts = if reception.disobeyed { " It counts as disobeying all the same." } else { "" };
    match reception.response {
        Response::Delays(turns) => format!("He will obey in {}.", counted(turns, "turn")),
        Response::Ignores if reception.strays => "He IGNORES it, and carries on as before.".to_owned(),
        Response::Ignores => format!("He ignores it, but is doing that already.{counts}"),
        Response::Obeys => format!("He obeys, and {does}."),
        Response::Does(_) if reception.conduct == sent => format!("He fails, and {does}: just what was asked.{counts}"),
        _ if reception.conduct == sent => format!("He is willful, and {does}: by luck, just what was asked.{counts}"),
        _ => format!("\"{}\" He DISOBEYS, and {does}.", excuse(reception.conduct, reception.response, variety)),
    }
}

/// What a willful man has to say for himself, by what he does.
fn excuse(conduct: Conduct, response: Response, variety: usize) -> &'static str {
    let excuses: &[&str] = match conduct {
        _ if response == Response::Does(Conduct::Assault) => {
            &["They shall not say that I was afraid!", "What would Mother think? Charge!"]
        }
        Conduct::Assault => &[
            "Nobody was ever ennobled for waiting.",
            "I can see the enemy from here!",
            "The ink has run. It says charge.",
        ],
        Conduct::Oppose => &[
            "Let us see how matters develop.",
            "Surely he meant something in between.",
            "A little closer, but not too close.",
        ],
        Conduct::Hold => &[
            "I shall want that in writing, twice.",
            "This is excellent ground.",
            "Not before the men have had their soup.",
        ],
        Conduct::Retreat => {
            &["I am needed with the baggage.", "The view is better from the rear.", "My horse is unwell."]
        }
        Conduct::Withdraw => {
            &["Someone must bring the news home.", "An army in being, gentlemen.", "We shall fight on better ground."]
        }
    };
    excuses[variety % excuses.len()]
}
