//! Where a CinC means to depart from his plan and strategy.

use crate::doctrine::Action;
use crate::rules::Order;
use crate::scenario::{CincOption, MOST_BRIGADES};

/// Something that he has settled, up to and including a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Until<T> {
    pub choice: T,
    pub last_turn: u8,
}

impl<T> Until<T> {
    pub fn through(last_turn: u8, choice: T) -> Option<Self> {
        Some(Self { choice, last_turn })
    }

    pub fn to_the_end(choice: T) -> Option<Self> {
        Self::through(u8::MAX, choice)
    }
}

fn in_force<T>(settled: Option<Until<T>>, turn: u8) -> Option<T> {
    settled.filter(|settled| turn <= settled.last_turn).map(|settled| settled.choice)
}

/// What he means to do about one brigade. Whatever is `None` is left to his scripts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wish {
    pub at_first: Option<Until<Order>>,
    pub afterward: Option<Order>,
    /// How the order is delivered.
    pub action: Option<Until<Action>>,
}

impl Wish {
    #[inline]
    pub fn order_in(&self, turn: u8) -> Option<Order> {
        in_force(self.at_first, turn).or(self.afterward)
    }

    #[inline]
    pub fn action_in(&self, turn: u8) -> Option<Action> {
        in_force(self.action, turn)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intentions {
    /// By brigade.
    pub wishes: [Wish; MOST_BRIGADES],
    /// The brigadier to whom he rides, or `None` to stay where he is.
    pub ride: Option<Until<Option<usize>>>,
    pub forgoes: Option<CincOption>,
}

impl Intentions {
    /// To follow his scripts in all but what he `forgoes`.
    pub fn new(forgoes: Option<CincOption>) -> Self {
        Self { wishes: [Wish::default(); _], ride: None, forgoes }
    }

    #[inline]
    pub fn ride_in(&self, turn: u8) -> Option<Option<usize>> {
        in_force(self.ride, turn)
    }
}
