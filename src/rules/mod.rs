//! The command rules as tables, with the author's page as the default. Nothing here draws luck or prints.

mod authors_page;
mod brigadier;
mod career;
mod character;
mod given;
mod order;
mod read;
mod review;
mod roll;
mod roll_odds;
mod row;
mod runner;
mod side;
mod spans;
mod switches;
mod tables;

pub use brigadier::{Brigadier, ManKind, Rating, Recruit};
pub use career::{Career, CareerRoll, Deeds, Fate, Lesson};
pub use character::{Character, Characters, Profile};
pub use given::{Given, GivenRoll};
pub use order::{Conduct, Order, Withdraw};
pub use review::{DeadRow, IdleSetting};
pub use roll::{OrderRoll, Reception, Response, Verdict, elite_follows_order, elite_rolls};
pub use roll_odds::{Chance, RollOdds};
pub use row::{Row, RowList, Written};
pub use runner::{journey_turns, may_send_runner, ride_turns};
pub use side::{BySide, Side};
pub use spans::{Limits, span};
pub use switches::{Charged, Disobeyed, Opening, Routed, StaleRunner, Switches, Visit};
pub use tables::Rules;

#[cfg(test)]
mod tests;
