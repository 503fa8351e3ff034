//! How a CinC makes up his mind: by his scripts, or by thinking ahead.

use super::Scenario;
use crate::rules::{Order, Side};
use crate::source::{Node, fold, words};

/// It takes two battles to set one idea beside carrying on. With fewer he follows his scripts.
pub const LEAST_THINKING: u32 = 2;
pub const MOST_THINKING: u32 = 100_000;
/// What a CinC is given when he is only asked to think.
pub const USUAL_THINKING: u32 = 250;

words! {
    /// What a CinC who thinks may choose. His scripts decide the rest.
    pub enum Chooses {
        Both = "both",
        Orders = "orders",
        Delivery = "delivery",
    }
}

words! {
    /// One of the things that a CinC can do.
    pub enum CincOption {
        Ride = "ride",
        Runner = "runner",
        Assault = "assault",
        Oppose = "oppose",
        Hold = "hold",
        Withdraw = "withdraw",
    }
}

impl From<Order> for CincOption {
    fn from(order: Order) -> Self {
        match order {
            Order::Assault => Self::Assault,
            Order::Oppose => Self::Oppose,
            Order::Hold => Self::Hold,
            Order::Withdraw => Self::Withdraw,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mind {
    /// The most battles that he imagines in a turn.
    pub thinking: u32,
    pub chooses: Chooses,
    /// What he never does, whatever his scripts or his thinking say.
    pub forgoes: Option<CincOption>,
}

impl Mind {
    pub(super) fn read(cinc: &Node) -> Option<Self> {
        Some(Self { thinking: cinc.read("thinking")?, chooses: cinc.read("chooses")?, forgoes: cinc.read("forgoes") })
    }

    pub fn thinks(self) -> bool {
        self.thinking >= LEAST_THINKING
    }

    pub fn is_scripted(self) -> bool {
        !self.thinks() && self.forgoes.is_none()
    }
}

impl Scenario {
    pub fn mind(&self, side: Side) -> Mind {
        self.armies[side].cinc.mind
    }

    pub fn has_a_thinker(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.mind(side).thinks())
    }
}

/// Whether a `key`, as it was typed, is that of a CinC's `thinking`.
pub fn sets_thinking(key: &str) -> bool {
    fold(key).ends_with(".thinking")
}
