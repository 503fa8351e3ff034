//! A person's game in words: what he is told before each turn, and the review afterward.

mod account;
mod briefing;
mod review;

pub use briefing::briefing_json;
pub use review::{page, report};

use super::phrase::titled;
use crate::commander::Choice;
use crate::scenario::Army;
use crate::source::listing;

/// Its brigadier, or the brigade itself if it has none.
fn leader(army: &Army, brigade: usize) -> &str {
    let brigade = &army.brigades[brigade];
    brigade.brigadier.as_ref().map_or(&brigade.name, |man| &man.name)
}

/// "Hold for Prince Otto by runner and Assault for Baron Stumm in person".
fn orders(army: &Army, choice: &Choice) -> String {
    let order =
        |brigade: usize, how: &str| format!("{} for {}{how}", titled(choice.wanted[brigade]), leader(army, brigade));
    let direct = (0..army.brigades.len()).filter(|it| army.is_ordered_directly(*it));
    let all = choice.ride_to.map(|brigade| order(brigade, " in person")).into_iter();
    let all = all.chain(choice.runners_to.iter().map(|brigade| order(*brigade, " by runner")));
    let all = Vec::from_iter(all.chain(direct.map(|brigade| order(brigade, ""))));
    if all.is_empty() { "no orders".to_owned() } else { listing(&all, "and") }
}
