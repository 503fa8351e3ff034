//! Our own small horse-and-musket game, on which the author's command rules are played.
//!
//! A `Setup` is what no battle changes, and a `State` is all that one does. Each turn, both CinCs look at a `View` of
//! the state and give `Orders`. `State::play_turn` then plays the `phases` with the battle's `Dice`, and tells an
//! `Observer` of each `Event`.

mod army_setup;
mod briefing;
mod dice;
mod event;
mod imagine;
mod index;
mod location;
mod orders;
mod path;
mod phases;
mod reason;
mod setup;
mod situation;
mod staff;
mod state;
mod view;
mod winners_facts;

pub use briefing::{BrigadeBriefing, Errand, Forecast};
pub use dice::{Dice, Relief};
pub use event::{BrigadeId, Dismissal, Ending, Event, Gait, Observer, Outcome, RoutCause, Strike, UnitId, Unseen};
pub use index::BrigadeSet;
pub use orders::{Orders, Refusal};
pub use reason::{Act, Idea, Reason, Troops};
pub use setup::Setup;
pub use situation::Situation;
pub use staff::Staff;
pub use state::State;
pub use view::View;

#[cfg(test)]
mod tests;
