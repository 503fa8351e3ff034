//! What a CinC decides in one turn, and why the engine may refuse it.

use super::event::BrigadeId;
use super::index::BrigadeSet;
use crate::rules::Order;
use crate::scenario::MOST_BRIGADES;

/// Brigades go by their position in the army. Start from `View::standing_orders`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orders {
    /// The order that he wants each unbroken brigade to be under. His visit and his runners carry this order.
    pub wanted: [Order; MOST_BRIGADES],
    /// The brigadier toward whom he rides.
    pub ride_to: Option<usize>,
    /// The brigadiers to whom he sends a runner.
    pub runners_to: BrigadeSet,
}

/// Why a turn was not played.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("the battle is over")]
    BattleOver,
    #[error("the army has no brigade {}", .0.index + 1)]
    NoSuchBrigade(BrigadeId),
    #[error("brigade {} has broken", .0.index + 1)]
    Broken(BrigadeId),
    #[error("brigade {} is not on the field", .0.index + 1)]
    Absent(BrigadeId),
    #[error("these rules have no order `{0}`")]
    NoSuchOrder(Order),
    #[error("brigade {} is the CinC's personal troops, who need no runner", .0.index + 1)]
    PersonalTroops(BrigadeId),
    #[error("the CinC cannot leave his personal troops to ride to brigade {}", .0.index + 1)]
    Pinned(BrigadeId),
    #[error("the rules allow no further runner to brigade {} now", .0.index + 1)]
    NoRunnerAllowed(BrigadeId),
    #[error("the CinC has only {0} of his aides at hand")]
    TooFewAides(usize),
}
