//! An army's chain of command: its CinC, its runners, and what each brigadier has been told.

use crate::battle::location::Location;
use crate::rules::{Conduct, ManKind, Order};
use crate::scenario::{Army, MOST_BRIGADES};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CincState {
    pub at: Location,
    /// The order that he last wanted for each brigade.
    pub wanted: [Order; MOST_BRIGADES],
    /// The runners that he has sent to each since that order last changed.
    pub attempts: [u8; MOST_BRIGADES],
    /// The brigadier toward whom he rode last turn without getting there.
    pub riding_to: Option<usize>,
    /// The brigade that he leads himself, until it breaks.
    pub troops: Option<usize>,
}

impl CincState {
    pub(super) fn new(army: &Army) -> Self {
        let wanted = std::array::from_fn(|index| army.brigades.get(index).map_or(Order::Hold, |brigade| brigade.order));
        Self { at: army.cinc.spot.into(), wanted, attempts: [0; _], riding_to: None, troops: army.cinc.troops }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Runner {
    pub brigade: usize,
    pub order: Order,
    /// These two are as they were when he left.
    pub journey: u16,
    pub distance: u16,
    /// The turn in which he arrives.
    pub due: u16,
}

/// An order that a brigadier has accepted, and not yet adopted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Delayed {
    pub order: Order,
    /// The turn in which he adopts it.
    pub due: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrigadeState {
    /// Personal troops have none.
    pub brigadier: Option<ManKind>,
    /// What the brigadier is doing. An elite unit may be doing something else.
    pub conduct: Conduct,
    pub delayed: Option<Delayed>,
    pub units_routed: u16,
    /// The runners on their way to it.
    pub runners_out: u8,
    /// The runners sent to it in the whole battle.
    pub runners_sent: u8,
}

impl BrigadeState {
    pub(super) fn new(order: Order) -> Self {
        Self { brigadier: None, conduct: order.into(), delayed: None, units_routed: 0, runners_out: 0, runners_sent: 0 }
    }
}
