//! Choosing among equally near enemies: the one that the fewest friends have picked, and then by lot.

use super::unit_set::UnitSet;
use crate::dice::Luck;

/// How many friends have picked each enemy in this phase. The counts are binary numbers, with a set for each digit,
/// so that finding the least picked takes a few steps however large the armies are.
pub(super) struct Picks<'p, const W: usize> {
    /// The ones and the twos, which cover the usual brigade without a branch.
    low: [UnitSet<W>; 2],
    has_high: bool,
    room: &'p mut PickRoom<W>,
}

/// The memory that one phase leaves to the next.
pub(super) struct PickRoom<const W: usize> {
    high: Vec<UnitSet<W>>,
    /// In a large army many pick from the same enemies in a row, so the least picked of those are kept as a list.
    hand: Vec<u16>,
    dealt_from: UnitSet<W>,
}

impl<const W: usize> PickRoom<W> {
    pub const EMPTY: Self = Self { high: Vec::new(), hand: Vec::new(), dealt_from: UnitSet::EMPTY };
}

impl<'p, const W: usize> Picks<'p, W> {
    const KEEPS_A_HAND: bool = W > 1;

    #[inline]
    pub fn new(room: &'p mut PickRoom<W>) -> Self {
        room.high.clear();
        room.hand.clear();
        Self { low: [UnitSet::EMPTY; _], has_high: false, room }
    }

    /// Picks one of `among`, which is not empty.
    #[inline(always)]
    pub fn pick(&mut self, among: UnitSet<W>, lot: Luck) -> usize {
        let unit = if Self::KEEPS_A_HAND { self.deal(among, lot) } else { self.least(among).by_lot(lot) };
        self.count(unit);
        unit
    }

    /// A pick that was no choice.
    #[inline(always)]
    pub fn note(&mut self, unit: usize) -> usize {
        if Self::KEEPS_A_HAND
            && let Ok(position) = self.room.hand.binary_search(&(unit as u16))
        {
            self.room.hand.remove(position);
        }
        self.count(unit);
        unit
    }

    #[inline(always)]
    fn least(&self, among: UnitSet<W>) -> UnitSet<W> {
        let fewer = |least: UnitSet<W>, digit: &UnitSet<W>| (least - *digit).or_else(least);
        let among = if self.has_high { self.room.high.iter().rfold(among, fewer) } else { among };
        self.low.iter().rfold(among, fewer)
    }

    #[inline(always)]
    fn deal(&mut self, among: UnitSet<W>, lot: Luck) -> usize {
        if self.room.hand.is_empty() || self.room.dealt_from != among {
            self.room.hand.clear();
            if let Some(unit) = among.first().filter(|unit| among == UnitSet::only(*unit)) {
                return unit;
            }
            let least = self.least(among);
            self.room.dealt_from = among;
            self.room.hand.extend(least.iter().map(|unit| unit as u16));
        }
        self.room.hand.remove(lot.below(self.room.hand.len())).into()
    }

    #[inline(always)]
    fn count(&mut self, unit: usize) {
        if UnitSet::count_up(&mut self.low, unit) {
            carry_on(&mut self.room.high, unit);
            self.has_high = true;
        }
    }
}

#[cold]
fn carry_on<const W: usize>(digits: &mut Vec<UnitSet<W>>, unit: usize) {
    if UnitSet::count_up(digits, unit) {
        digits.push(UnitSet::only(unit));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn check<const W: usize>(steps: &[(usize, usize, bool)]) {
        let (mut room, mut counts) = (PickRoom::<W>::EMPTY, [0; 64]);
        let mut picks = Picks::new(&mut room);
        for (step, &(first, size, is_forced)) in steps.iter().flat_map(|step| [step; 5]).enumerate() {
            let (among, lot) = (first..first + size, Luck::seeded(step as u64));
            let fewest = among.clone().map(|unit| counts[unit]).min().unwrap();
            let least: Vec<usize> = among.clone().filter(|unit| counts[*unit] == fewest).collect();
            let unit = if is_forced { first } else { least[lot.below(least.len())] };
            assert_eq!(if is_forced { picks.note(unit) } else { picks.pick(among.collect(), lot) }, unit);
            counts[unit] += 1;
        }
    }

    proptest! {
        #[test]
        fn armies_of_any_size_pick_as_plain_counting_does(
            steps in prop::collection::vec((0..3_usize, prop_oneof![1..4_usize, 1..30_usize], prop::bool::weighted(0.2)), 0..40),
        ) {
            check::<1>(&steps);
            check::<4>(&steps);
        }
    }
}
