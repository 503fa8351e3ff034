//! What happened in one turn of a person's game, told to him.

use super::{leader, orders};
use crate::battle::{BrigadeId, Event};
use crate::report::phrase::rule::does;
use crate::report::phrase::{capitalized, counted, titled};
use crate::report::replay::idea;
use crate::rules::BySide;
use crate::source::listing;
use crate::study::play::Review;

/// What went wrong with his orders in a turn, as clauses.
pub fn mishaps(review: &Review<'_>, turn: usize) -> Vec<String> {
    let told = |event| match event {
        Event::Roll { brigade, sent, reception, in_person, is_opening, .. } if reception.conduct != sent => {
            let deed = if reception.strays { does(reception.conduct) } else { "takes his time" };
            let told = if in_person || is_opening { "told" } else { "a runner tells him" };
            Some(format!("{} {deed} when {told} to {}", leader(review.army(), brigade.index), titled(sent)))
        }
        Event::Dismiss { brigade, .. } => {
            Some(format!("the runner to {} is lost", leader(review.army(), brigade.index)))
        }
        _ => None,
    };
    review.orders_that_arrived(turn).filter_map(told).collect()
}

/// What came of a turn on the field, as clauses.
pub fn fighting(review: &Review<'_>, turn: usize) -> Vec<String> {
    let (scenario, mut clauses) = (review.replay.scenario, Vec::new());
    let [mut hits, mut routs] = [BySide([0_u32; 2]); 2];
    for event in review.events_in(turn) {
        match event {
            Event::Fire { strike, .. } | Event::Melee(strike) => hits[strike.target.side] += u32::from(strike.hits),
            Event::Rout { unit, .. } => routs[unit.side] += 1,
            Event::Take { side, place } => {
                clauses.push(format!("{} takes {}", scenario.armies[side].name, scenario.field.places[place].name));
            }
            Event::BrigadeBreaks(brigade) => clauses.push(format!("{} breaks", whose(review, brigade))),
            _ => {}
        }
    }
    let (own, enemy) = (review.side, review.side.enemy());
    let blows = (hits[own] + hits[enemy] > 0)
        .then(|| format!("you deal {} and take {}", counted(hits[enemy], "hit"), hits[own]));
    let losses = [("rout", routs[enemy]), ("lose", routs[own])].into_iter().filter(|(_, units)| *units > 0);
    let losses = Vec::from_iter(losses.map(|(verb, units)| format!("{verb} {}", counted(units, "unit"))));
    let losses = (!losses.is_empty()).then(|| format!("you {}", listing(&losses, "and")));
    blows.into_iter().chain(losses).chain(clauses).collect()
}

/// "your brigade East Wing".
fn whose(review: &Review<'_>, BrigadeId { side, index }: BrigadeId) -> String {
    let owner = if side == review.side { "your" } else { "the enemy's" };
    format!("{owner} brigade {}", review.replay.scenario.armies[side].brigades[index].name)
}

/// The brigades that each army lost in the whole battle, as clauses.
pub fn brigades_lost(review: &Review<'_>) -> Vec<String> {
    let of_army = |(side, who)| {
        let lost_in = |turn| {
            review.events_in(turn).filter_map(move |event| match event {
                Event::BrigadeBreaks(it) if it.side == side => {
                    Some(format!("{} in turn {turn}", review.replay.scenario.armies[side].brigades[it.index].name))
                }
                _ => None,
            })
        };
        let lost = Vec::from_iter(review.turns().flat_map(lost_in));
        (!lost.is_empty()).then(|| format!("{who} lost {}", listing(&lost, "and")))
    };
    [(review.side, "you"), (review.side.enemy(), "the enemy")].into_iter().filter_map(of_army).collect()
}

/// What an enemy who thinks changed in a turn, as clauses.
pub fn enemy_choices(review: &Review<'_>, turn: usize) -> Vec<String> {
    let told = |event| match event {
        Event::Reason(it) if it.is_adopted && it.side != review.side => {
            Some(format!("he {}", idea(review.replay.scenario, it)))
        }
        _ => None,
    };
    review.events_in(turn).filter_map(told).collect()
}

pub fn account(review: &Review<'_>, turn: usize) -> Option<String> {
    let who = if review.is_thinkers(turn) { "the thinker has you" } else { "you" };
    let given =
        review.choices_in(turn).map(|[his, _]| format!("{who} {}", orders(review.army(), his, &review.doing_in(turn))));
    let reached = review.events_in(turn).find_map(|event| match event {
        Event::Visit { brigade, .. } if brigade.side == review.side => {
            Some(format!("you are with {}", leader(review.army(), brigade.index)))
        }
        _ => None,
    });
    let clauses = given.into_iter().chain(reached).chain(mishaps(review, turn)).chain(fighting(review, turn));
    let heading = if turn == 0 { "Before the battle.".to_owned() } else { format!("Turn {turn}.") };
    Some(sentences(clauses)).filter(|told| !told.is_empty()).map(|told| heading + &told)
}

/// Each has a space before it.
pub fn sentences(clauses: impl IntoIterator<Item = String>) -> String {
    clauses.into_iter().map(|clause| format!(" {}.", capitalized(&clause))).collect()
}
