//! A person's game in words: what he is told before each turn, and the review afterward.

mod account;
mod briefing;
mod review;

pub use briefing::briefing_json;
pub use review::{page, report};

use super::phrase::titled;
use crate::commander::Choice;
use crate::rules::Conduct;
use crate::scenario::Army;
use crate::source::listing;

/// Its brigadier, or the brigade itself if it has none.
fn leader(army: &Army, brigade: usize) -> &str {
    let brigade = &army.brigades[brigade];
    brigade.brigadier.as_ref().map_or(&brigade.name, |man| &man.name)
}

/// "ride toward Baron Stumm with Assault and send Hold to Prince Otto by runner". A ride may take several turns.
/// `doing` has each brigade on the field, with what it is doing as the turn begins.
fn orders(army: &Army, choice: &Choice, doing: &[(usize, Conduct)]) -> String {
    let words = |brigade: usize| (leader(army, brigade), titled(choice.wanted[brigade]));
    let ride = choice.ride_to.map(words).map(|(man, order)| format!("ride toward {man} with {order}"));
    let runners = choice.runners_to.iter().copied().map(words);
    let runners = runners.map(|(man, order)| format!("send {order} to {man} by runner"));
    let direct = doing.iter().filter(|(it, conduct)| army.is_ordered_directly(*it) && *conduct != choice.wanted[*it]);
    let direct = direct.map(|(it, _)| words(*it));
    let all = ride.into_iter().chain(runners).chain(direct.map(|(troops, order)| format!("tell {troops} to {order}")));
    let all = Vec::from_iter(all);
    if all.is_empty() { "give no orders".to_owned() } else { listing(&all, "and") }
}
