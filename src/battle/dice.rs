//! All the dice of one battle. No state and no commander holds any of them.
//!
//! A die belongs to its place: whose it is, what it is for, and which time. So a unit's third volley has the same dice
//! in whichever turn it falls, and one changed order does not shift every later die.

use super::setup::Setup;
use crate::dice::{Luck, Purpose};
use crate::rules::{BySide, Side};

/// Friction taken away from one army, to see what it cost. Its CinC is not told, and decides as he would have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Relief {
    /// Every runner arrives in the turn that he is sent, none is lost, and no brigadier delays.
    pub prompt: bool,
    /// A bit for each brigade whose brigadier does as he is told, whatever he rolls.
    pub obedient: u64,
}

impl Relief {
    pub(super) fn makes_obey(self, brigade: usize) -> bool {
        self.obedient >> brigade & 1 == 1
    }
}

/// What a unit rolls for. It makes each kind of roll at most once a turn.
#[derive(Clone, Copy)]
pub(super) enum UnitRoll {
    Charge,
    Volley,
    Melee,
    Morale,
}

/// How many rolls of each kind a unit has made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RollsMade([u8; 4]);

/// Each kind of roll starts 256 draws after the last. A battle has at most 200 turns, so they never overlap.
const DRAWS_APART: u64 = 256;

#[derive(Clone, Debug)]
pub struct Dice {
    luck: Luck,
    initiative: Luck,
    pub(super) armies: BySide<ArmyDice>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ArmyDice {
    units: Vec<Luck>,
    marches: Luck,
    obedience: Luck,
    pub relief: Relief,
}

impl Dice {
    /// The dice that `luck` gives.
    pub fn new<const W: usize>(setup: &Setup<'_, W>, luck: Luck) -> Self {
        let army = |side: Side| ArmyDice { units: vec![luck; setup.armies[side].units.len()], ..ArmyDice::default() };
        let mut dice = Self { luck, initiative: luck, armies: BySide::new(army) };
        dice.reseed(luck);
        dice
    }

    /// Changes them for the dice that `luck` gives, with no relief.
    pub fn reseed(&mut self, luck: Luck) {
        (self.luck, self.initiative) = (luck, luck.of(Purpose::Initiative));
        for side in Side::BOTH {
            let (luck, ArmyDice { units, marches, obedience, relief }) =
                (luck.army(side as u64), &mut self.armies[side]);
            let mut stream = luck.of(Purpose::Units).stream();
            units.fill_with(|| stream.draw());
            *marches = stream.draw();
            *obedience = luck.of(Purpose::Command).of(Purpose::Obedience);
            *relief = Relief::default();
        }
    }

    /// Loads them in favor of one army.
    pub fn relieve(&mut self, side: Side, relief: Relief) {
        self.armies[side].relief = relief;
    }

    /// Gives the brigadiers of one army, and its runners, the dice that they have among the `others`.
    pub fn copy_obedience(&mut self, side: Side, others: &Self) {
        self.armies[side].obedience = others.armies[side].obedience;
    }

    /// The army that the coin lets move first.
    pub(super) fn first_to_move(&self, turn: u8) -> Side {
        Side::BOTH[self.initiative.nth(turn.into()).below(2)]
    }

    /// The army whose brigades come on first, which matters if both want one spot.
    pub(super) fn first_to_arrive(&self, turn: u8) -> Side {
        Side::BOTH[self.luck.of(Purpose::Arrival).nth(turn.into()).below(2)]
    }

    /// A brigade's roll to come on in `turn`.
    pub(super) fn arrival(&self, side: Side, brigade: usize, turn: u8) -> Luck {
        self.luck.army(side as u64).of(Purpose::Arrival).nth(brigade as u64).nth(turn.into())
    }
}

impl ArmyDice {
    /// A unit's next roll of one kind, which is added to those that it has `made`.
    #[inline]
    pub fn next(&self, unit: usize, roll: UnitRoll, made: &mut RollsMade) -> Luck {
        let count = &mut made.0[roll as usize];
        *count += 1;
        self.units[unit].quick_nth(roll as u64 * DRAWS_APART + u64::from(*count))
    }

    /// The lot by which a unit picks an enemy to march on.
    #[inline]
    pub fn march(&self, unit: usize, turn: u8) -> Luck {
        self.marches.quick_nth(unit as u64 * DRAWS_APART + u64::from(turn))
    }

    /// A brigadier's roll for an order in `turn`, after `earlier` rolls of his in that same turn.
    pub fn obedience(&self, brigade: usize, turn: u8, earlier: u8) -> Luck {
        self.obedience.nth(u64::from_be_bytes([0, 0, 0, 0, 0, brigade as u8, turn, earlier]))
    }
}
