//! Who decides for a CinC.

mod intentions;
mod interrupt;
mod person;
mod rule_cache;
mod script;
mod thinker;

pub use intentions::Intentions;
pub use interrupt::Interrupt;
pub use person::Choice;
pub use script::Script;
pub use thinker::{Thinker, TurnReview, play_unseen};

use crate::battle::{Orders, View};
use crate::dice::{Luck, Purpose};
use crate::rules::Side;

/// Plays one army's CinC. The engine checks his orders, so no commander can break a rule.
pub trait Commander<const W: usize> {
    /// His orders for the turn that `view` shows. He draws any lot from `luck`, which comes from `private_luck`.
    fn decide(&mut self, view: &View<'_, W>, luck: Luck) -> Orders;
}

/// A commander's own luck in the battle that has this luck. It is independent of the battle's dice.
pub fn private_luck(battle: Luck, side: Side) -> Luck {
    battle.army(side as u64).of(Purpose::Command).of(Purpose::Commander)
}
