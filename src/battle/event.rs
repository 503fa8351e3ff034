//! Everything that happens in a battle. Tallies and stories are both made from these, so they cannot disagree.

use serde::{Deserialize, Serialize};

use super::reason::Reason;
use crate::dice::Throw;
use crate::rules::{BySide, Chance, Conduct, Order, Reception, Side, Verdict};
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
        Lost = "lost",
        /// The brigade has left by its exit.
        BrigadeGone = "brigade-gone",
    }
}

words! {
    pub enum Gait {
        Advance = "advance",
        Charge = "charge",
        FallBack = "fall-back",
        Evade = "evade",
        /// With a brigadier who retreats.
        Retreat = "retreat",
        /// After a failed morale roll.
        Recoil = "recoil",
        Withdraw = "withdraw",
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
        /// An army has no unit left on the field, and none to come.
        ArmyGone = "army-gone",
        /// A victory row holds.
        Victory = "victory",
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
    /// The position of the victory row that ended the battle, if one did.
    pub victory: Option<u8>,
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
    /// A brigade's turn to come on is here. It does not if its die is too low, or if the field has no room for it.
    Due {
        brigade: BrigadeId,
        face: Option<u8>,
        comes: bool,
    },
    /// A unit of that brigade comes on.
    Arrive {
        unit: UnitId,
        spot: Spot,
    },
    /// It comes before that army's `Want`s.
    Reason(Reason),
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
    /// The CinC rides toward a brigadier. While he is `crossing` he counts as on his old spot.
    Ride {
        toward: BrigadeId,
        from: Spot,
        to: Spot,
        crossing: bool,
    },
    /// The brigadier adopts the order, unless it `is_rolled` for. A `Roll` then follows.
    Visit {
        brigade: BrigadeId,
        order: Order,
        is_rolled: bool,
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
    /// An adjustment holds for the `Roll` that follows. `row` is its position.
    Adjust {
        brigade: BrigadeId,
        row: usize,
        add: i16,
    },
    Roll {
        brigade: BrigadeId,
        sent: Order,
        in_person: bool,
        /// It is for his opening order, before the first turn or as he comes on.
        is_opening: bool,
        throw: Throw,
        /// The modifiers and adjustments together.
        added: i32,
        verdict: Verdict,
        /// The face that chose among several things that a willful man wants, from 1.
        whim: Option<u8>,
        /// The chance that he had of passing.
        passes: Chance,
        /// A relief spared him a delay, or saved his runner from being lost.
        hastened: bool,
        reception: Reception,
    },
    /// A brigadier adopts the order that he has been delaying.
    DelayEnds {
        brigade: BrigadeId,
        order: Order,
    },
    EliteRoll {
        unit: UnitId,
        sent: Order,
        throw: Throw,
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
    /// A brigadier's retreat is over, and he and the units that followed him now hold.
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
    /// A unit leaves the field by its exit.
    Exit {
        unit: UnitId,
        place: usize,
        /// It leaves at the end of the turn, and not after its army's move.
        after_melee: bool,
    },
    /// An unbroken brigade has no unit left on the field.
    BrigadeGone(BrigadeId),
    /// Nor has an unbroken army, and it has none to come.
    ArmyGone(Side),
    /// The victory row at this position holds.
    Victory(usize),
}

/// Whoever watches a battle. If `see` is inlined, an event that it ignores costs next to nothing.
pub trait Observer {
    /// A tally that has no use for `Want`, `Adjust`, `Waver` and `BrigadierAt` may say no, and the engine then skips those.
    const WANTS_EVERY_EVENT: bool = true;

    fn see(&mut self, event: Event);
}

/// Keeps every event.
impl Observer for Vec<Event> {
    fn see(&mut self, event: Event) {
        self.push(event);
    }
}

/// For a battle of which only the end counts.
pub struct Unseen;

impl Observer for Unseen {
    const WANTS_EVERY_EVENT: bool = false;

    #[inline(always)]
    fn see(&mut self, _: Event) {}
}
