//! The author's command rules, as pure functions of a roll. Nothing here rolls a die or prints.

mod brigadier;
mod career;
mod order;
mod roll;
mod runner;
mod side;
mod switches;

pub use brigadier::{Brigadier, Character, Rating, Recruit};
pub use career::{CareerRoll, Deeds, Lesson};
pub use order::{Conduct, Order};
pub use roll::{OrderRoll, Reception, Verdict, elite_follows_order, elite_rolls};
pub use runner::{journey_turns, may_send_runner, ride_turns};
pub use side::{BySide, Side};
pub use switches::{Charged, Disobeyed, Opening, Routed, Rules, StaleRunner};

#[cfg(test)]
mod tests;
