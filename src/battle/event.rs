//! Everything that happens in a battle. Tallies and stories are both made from these, so they cannot disagree.

use serde::{Deserialize, Serialize};

use crate::rules::{BySide, Conduct, Order, Reception, Side, Verdict};
use crate::scenario::Spot;
use crate::source::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BrigadeId {
    pub side: Side,
    pub index: usize,
}

/// A unit by its position in its army, counting through the brigades in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitId {
    pub side: Side,
    pub index: usize,
}

words! {
    /// Why a runner delivered nothing.
    pub enum Dismissal {
        /// The CinC was there himself in the same turn.
        Visited = "visited",
        Recalled = "recalled",
        BrigadeBroken = "brigade-broken",
    }
}

words! {
    pub enum Gait {
        Advance = "advance",
        Charge = "charge",
        FallBack = "fall-back",
        Evade = "evade",
        /// With a Cowardly brigadier.
        Retreat = "retreat",
        /// After a failed morale roll.
        Recoil = "recoil",
    }
}

words! {
    pub enum RoutCause {
        OutOfHits = "out-of-hits",
        CannotRetreat = "cannot-retreat",
        WithBrigade = "with-brigade",
    }
}

words! {
    pub enum Ending {
        ArmyBroke = "army-broke",
        BothBroke = "both-broke",
        LastTurn = "last-turn",
    }
}

/// One unit's dice against another, in fire or melee.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    pub unit: UnitId,
    pub target: UnitId,
    pub dice: u8,
    pub need: u8,
    pub hits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub ending: Ending,
    pub turns: u8,
    pub points: BySide<u32>,
    /// Each army's own routed units.
    pub routed: BySide<u32>,
}

impl Outcome {
    /// 2 for a win and 1 for a draw, so that scores add up as whole numbers.
    pub fn half_points(&self, side: Side) -> u8 {
        self.winner.map_or(1, |winner| 2 * u8::from(winner == side))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A turn begins. Rolls for opening orders come before the first.
    Turn(u8),
    /// The CinC's wish for an unbroken brigade, and what the brigade is doing as the turn begins.
    Want {
        brigade: BrigadeId,
        wanted: Order,
        conduct: Conduct,
    },
    /// An order that needs no delivery: to personal troops, or under the `perfect` control.
    Decree {
        brigade: BrigadeId,
        order: Order,
    },
    /// The CinC rides toward a brigadier. While he is `crossing` he counts as in his old sector.
    Ride {
        toward: BrigadeId,
        from: Spot,
        to: Spot,
        crossing: bool,
    },
    Visit {
        brigade: BrigadeId,
        order: Order,
    },
    /// A `hastened` journey was cut to one turn by a relief.
    Dispatch {
        brigade: BrigadeId,
        order: Order,
        journey: u16,
        /// The turn in which the runner arrives.
        due: u16,
        hastened: bool,
    },
    Dismiss {
        brigade: BrigadeId,
        order: Order,
        why: Dismissal,
    },
    Roll {
        brigade: BrigadeId,
        sent: Order,
        face: u8,
        verdict: Verdict,
        reception: Reception,
    },
    EliteRoll {
        unit: UnitId,
        sent: Order,
        face: u8,
        follows_order: bool,
    },
    /// What an unbroken brigade does this turn, now that all orders are in.
    Stance {
        brigade: BrigadeId,
        wanted: Order,
        conduct: Conduct,
    },
    /// The army that moves first.
    Initiative(Side),
    Move {
        unit: UnitId,
        gait: Gait,
        from: Spot,
        to: Spot,
        crossing: bool,
    },
    /// A Cowardly brigadier's retreat is over, and he and the units that followed him now hold.
    RetreatEnds(BrigadeId),
    /// Where a brigadier is, told after each step of a turn in which he may have moved with his units.
    BrigadierAt {
        brigade: BrigadeId,
        spot: Spot,
    },
    /// The same for a CinC who keeps with his personal troops.
    CincAt {
        side: Side,
        spot: Spot,
    },
    /// A charge that has landed.
    Charge {
        unit: UnitId,
        target: UnitId,
    },
    Fire {
        strike: Strike,
        close: bool,
    },
    Melee(Strike),
    Waver(UnitId),
    Morale {
        unit: UnitId,
        face: u8,
        stands: bool,
    },
    Rout {
        unit: UnitId,
        brigade: BrigadeId,
        cause: RoutCause,
    },
    BrigadeBreaks(BrigadeId),
    ArmyBreaks(Side),
    Take {
        side: Side,
        place: usize,
    },
}

/// Whoever watches a battle. If `see` is inlined, an event that it ignores costs next to nothing.
pub trait Observer {
    /// A tally that has no use for `Want`, `Waver` and `BrigadierAt` may say no, and the engine then skips those.
    const WANTS_EVERY_EVENT: bool = true;

    fn see(&mut self, event: Event);
}

/// Keeps every event.
impl Observer for Vec<Event> {
    fn see(&mut self, event: Event) {
        self.push(event);
    }
}
