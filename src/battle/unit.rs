//! One unit as it stands on the field.

use std::ops::{Index, IndexMut};

use super::path::Crossing;
use crate::dice::Luck;
use crate::rules::Rating;
use crate::scenario::{Arm, Model, Scenario, Spot};

/// A unit carries its type's numbers, so that a turn reads one small record.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    /// All its dice of this battle, and how often it has drawn on them for each occasion.
    pub luck: Luck,
    draws: [u8; 4],
    pub spot: Spot,
    pub crossing: Crossing,
    pub hits: u8,
    /// It wavers with this many hits left, or fewer.
    pub wavers_at: u8,
    /// Times that it has fired at close range since its last charge.
    pub volleys: u8,
    /// Whom it charges this turn, and who charged it first. Each holds only while it is in the matching set.
    pub quarry: u16,
    pub first_charger: u16,
    pub brigade: u8,
    pub kind: u8,
    pub arm: Arm,
    pub pace: u8,
    pub range: u8,
    pub melee: u8,
    pub impetus: u8,
    pub elite: Option<Rating>,
}

/// What a unit needs luck for. Each comes at most once a turn.
#[derive(Clone, Copy)]
pub(super) enum Occasion {
    Charge,
    Volley,
    Melee,
    Morale,
}

impl Unit {
    pub fn enlist(scenario: &Scenario, unit: &crate::scenario::Unit, brigade: usize, spot: Spot) -> Self {
        let kind = &scenario.types[unit.kind];
        Self {
            luck: Luck::default(),
            draws: [0; _],
            spot,
            crossing: Crossing::NONE,
            hits: kind.hits,
            wavers_at: kind.hits - Model::threshold(scenario.model.wavers_at, kind.hits.into()) as u8,
            volleys: 0,
            quarry: 0,
            first_charger: 0,
            brigade: brigade as u8,
            kind: unit.kind as u8,
            arm: kind.arm,
            pace: kind.pace,
            range: if kind.fire > 0 { kind.range } else { 0 },
            melee: kind.melee,
            impetus: kind.impetus,
            elite: unit.elite,
        }
    }

    /// Its third volley has the same dice in whichever turn it falls, so a fight that an order puts off goes the same way.
    #[inline]
    pub fn draw(&mut self, occasion: Occasion) -> Luck {
        let draws = &mut self.draws[occasion as usize];
        *draws += 1;
        self.luck.quick_nth((occasion as u64) << 8 | u64::from(*draws))
    }

    /// The lot by which it picks the enemy to march on in `turn`. It is seldom drawn, so it is not counted.
    #[inline]
    pub fn lot(&self, turn: u8) -> Luck {
        self.luck.quick_nth(1 << 16 | u64::from(turn))
    }
}

/// An army's units, with room for as many as its sets can hold, so that no index needs a check.
#[derive(Clone, Debug)]
pub(super) struct Units<const W: usize> {
    slots: [[Unit; 64]; W],
    count: usize,
}

impl<const W: usize> Units<W> {
    /// An army has a unit at least.
    pub fn new(units: &[Unit]) -> Self {
        let mut all = Self { slots: [[units[0]; _]; _], count: units.len() };
        all.as_mut_slice().copy_from_slice(units);
        all
    }

    pub fn as_slice(&self) -> &[Unit] {
        &self.slots.as_flattened()[..self.count]
    }

    pub fn as_mut_slice(&mut self) -> &mut [Unit] {
        &mut self.slots.as_flattened_mut()[..self.count]
    }
}

impl<const W: usize> Index<usize> for Units<W> {
    type Output = Unit;

    #[inline]
    fn index(&self, index: usize) -> &Unit {
        &self.slots.as_flattened()[index % (64 * W)]
    }
}

impl<const W: usize> IndexMut<usize> for Units<W> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Unit {
        &mut self.slots.as_flattened_mut()[index % (64 * W)]
    }
}
