//! Choosing among equally near enemies: the one that the fewest friends have picked, and then by lot.

use super::unit_set::UnitSet;
use crate::dice::Luck;

/// How many friends have picked each enemy in this phase. The counts are binary numbers, with a set for each digit,
/// so that finding the least picked takes a few steps however large the armies are.
pub(super) struct Picks<'p, const W: usize> {
    /// The ones and the twos, which cover the usual brigade without a branch.
    low: [UnitSet<W>; 2],
    high: &'p mut Vec<UnitSet<W>>,
    has_high: bool,
}

impl<'p, const W: usize> Picks<'p, W> {
    /// Starts a phase, in the `room` of the last one.
    #[inline]
    pub fn new(room: &'p mut Vec<UnitSet<W>>) -> Self {
        room.clear();
        Self { low: [UnitSet::EMPTY; _], high: room, has_high: false }
    }

    /// The one to pick of `among`, which is not empty.
    #[inline(always)]
    pub fn choose(&self, among: UnitSet<W>, lot: Luck) -> usize {
        let fewer = |least: UnitSet<W>, digit: &UnitSet<W>| (least - *digit).or_else(least);
        let among = if self.has_high { self.high.iter().rfold(among, fewer) } else { among };
        self.low.iter().rfold(among, fewer).by_lot(lot)
    }

    #[inline(always)]
    pub fn pick(&mut self, among: UnitSet<W>, lot: Luck) -> usize {
        let unit = self.choose(among, lot);
        self.note(unit);
        unit
    }

    #[inline(always)]
    pub fn note(&mut self, unit: usize) {
        let carry = self.low.iter_mut().fold(UnitSet::only(unit), add);
        if !carry.is_empty() {
            carry_on(self.high, carry);
            self.has_high = true;
        }
    }
}

/// Adds one to a digit of these units' counts, and gives the units for which it carries.
#[inline(always)]
fn add<const W: usize>(units: UnitSet<W>, digit: &mut UnitSet<W>) -> UnitSet<W> {
    let carry = *digit & units;
    *digit ^= units;
    carry
}

#[cold]
fn carry_on<const W: usize>(digits: &mut Vec<UnitSet<W>>, carry: UnitSet<W>) {
    let carry = digits.iter_mut().fold(carry, add);
    if !carry.is_empty() {
        digits.push(carry);
    }
}
