//! What happened in one turn of a person's game, told to him.

use super::{leader, orders};
use crate::battle::Event;
use crate::report::phrase::rule::does;
use crate::report::phrase::{capitalized, counted, titled};
use crate::rules::BySide;
use crate::study::play::Review;

/// What went wrong with his orders in a turn, as clauses.
pub fn mishaps(review: &Review<'_>, turn: usize) -> Vec<String> {
    let told = |event| match event {
        Event::Roll { brigade, sent, reception, .. } if reception.conduct != sent => {
            let deed = if reception.strays { does(reception.conduct) } else { "takes his time" };
            Some(format!("{} {deed} when told to {}", leader(review.army(), brigade.index), titled(sent)))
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
            _ => {}
        }
    }
    let (own, enemy) = (review.side, review.side.enemy());
    let blows = (hits[own] + hits[enemy] > 0)
        .then(|| format!("you deal {} and take {}", counted(hits[enemy], "hit"), hits[own]));
    let losses = (routs[own] + routs[enemy] > 0)
        .then(|| format!("you rout {} and lose {}", counted(routs[enemy], "unit"), routs[own]));
    blows.into_iter().chain(losses).chain(clauses).collect()
}

pub fn account(review: &Review<'_>, turn: usize) -> Option<String> {
    let given = review.choices_in(turn).map(|[his, _]| format!("you give {}", orders(review.army(), his)));
    let clauses = given.into_iter().chain(mishaps(review, turn)).chain(fighting(review, turn));
    let heading = if turn == 0 { "Before the battle.".to_owned() } else { format!("Turn {turn}.") };
    Some(sentences(clauses)).filter(|told| !told.is_empty()).map(|told| heading + &told)
}

/// Each has a space before it.
pub fn sentences(clauses: impl IntoIterator<Item = String>) -> String {
    clauses.into_iter().map(|clause| format!(" {}.", capitalized(&clause))).collect()
}
