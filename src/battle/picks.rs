//! Choosing among equally near enemies: the one that the fewest friends have picked, and then by lot.

use super::unit_list::UnitList;
use super::unit_set::UnitSet;
use crate::dice::Luck;

/// How many friends have picked each enemy in this phase. The least picked of those in view are dealt as a hand, from
/// which each unit draws one until it is empty.
pub(super) struct Picks<'p, const W: usize> {
    among: UnitSet<W>,
    in_hand: usize,
    /// Those drawn from this hand, who are not counted yet.
    drawn: UnitSet<W>,
    room: &'p mut PickRoom<W>,
}

/// The memory that one phase leaves to the next.
pub(super) struct PickRoom<const W: usize> {
    /// The counts are binary numbers, with a set for each digit, so that finding the least picked takes a few steps
    /// however large the armies are. The ones and the twos cover the usual brigade.
    low: [UnitSet<W>; 2],
    high: Vec<UnitSet<W>>,
    hand: UnitList<W>,
}

impl<const W: usize> PickRoom<W> {
    pub const EMPTY: Self = Self { low: [UnitSet::EMPTY; _], high: Vec::new(), hand: UnitList::EMPTY };

    #[inline(always)]
    fn count(&mut self, units: UnitSet<W>) {
        let carry = self.low.iter_mut().fold(units, UnitSet::carry_through);
        if !carry.is_empty() {
            self.carry_on(carry);
        }
    }

    #[cold]
    fn carry_on(&mut self, carry: UnitSet<W>) {
        let carry = self.high.iter_mut().fold(carry, UnitSet::carry_through);
        self.high.extend((!carry.is_empty()).then_some(carry));
    }

    #[inline(always)]
    fn least(&self, among: UnitSet<W>) -> UnitSet<W> {
        let fewer = |least: UnitSet<W>, digit: &UnitSet<W>| (least - *digit).or_else(least);
        let among = if self.high.is_empty() {
            among
        } else {
            std::hint::cold_path();
            self.high.iter().rfold(among, fewer)
        };
        self.low.iter().rfold(among, fewer)
    }
}

impl<'p, const W: usize> Picks<'p, W> {
    #[inline]
    pub fn new(room: &'p mut PickRoom<W>) -> Self {
        room.low = [UnitSet::EMPTY; _];
        room.high.clear();
        Self { among: UnitSet::EMPTY, in_hand: 0, drawn: UnitSet::EMPTY, room }
    }

    /// The next picks are `among` these. If any is made, there is one of them at least.
    #[inline(always)]
    pub fn aim(&mut self, among: UnitSet<W>) {
        self.in_hand *= usize::from(std::mem::replace(&mut self.among, among) == among);
    }

    #[inline(always)]
    pub fn pick(&mut self, lot: Luck) -> usize {
        if self.in_hand == 0 {
            self.room.count(std::mem::replace(&mut self.drawn, UnitSet::EMPTY));
            self.in_hand = self.room.hand.fill(self.room.least(self.among));
        }
        let position = lot.side_lot(self.in_hand);
        self.in_hand -= 1;
        let unit = self.room.hand.swap_out(position, self.in_hand);
        self.drawn.insert(unit);
        unit
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    /// Each step is so many picks in a row from the same enemies, who are every `stride`th unit.
    fn check<const W: usize>(steps: &[(usize, usize, usize)], stride: usize) {
        let (mut room, mut counts) = (PickRoom::<W>::EMPTY, vec![0; 64 * W]);
        let (mut picks, mut lots) = (Picks::new(&mut room), Luck::seeded(1).stream());
        for &(first, size, count) in steps {
            let among: Vec<usize> = (first..first + size).map(|unit| unit * stride).collect();
            picks.aim(among.iter().copied().collect());
            for _ in 0..count {
                let (fewest, unit) = (among.iter().map(|unit| counts[*unit]).min(), picks.pick(lots.draw()));
                assert!(among.contains(&unit) && Some(counts[unit]) == fewest, "{unit} of {among:?} at {counts:?}");
                counts[unit] += 1;
            }
        }
    }

    proptest! {
        #[test]
        fn armies_of_any_size_pick_one_of_the_least_picked(
            steps in prop::collection::vec((0..3_usize, prop_oneof![1..4_usize, 1..=62_usize], 0..9_usize), 0..40),
        ) {
            check::<1>(&steps, 1);
            check::<4>(&steps, 1);
            check::<16>(&steps, 16);
        }
    }

    #[test]
    fn the_lots_give_every_order_of_four_enemies_alike() {
        let (mut room, mut lots, mut orders) = (PickRoom::<1>::EMPTY, Luck::seeded(1).stream(), BTreeMap::new());
        for _ in 0..240_000 {
            let mut picks = Picks::new(&mut room);
            picks.aim([1, 2, 9, 40].into_iter().collect());
            *orders.entry([(); 4].map(|()| picks.pick(lots.draw()))).or_insert(0.0) += 1.0;
        }
        let chi_square: f64 = orders.values().map(|count: &f64| (count - 10_000.0).powi(2) / 10_000.0).sum();
        // 23 degrees of freedom pass 58 about once in 10,000.
        assert!(orders.len() == 24 && chi_square < 58.0, "{orders:?}");
    }
}
