//! Counts how many friends have picked each enemy in one phase, and draws lots among the least picked.

use super::draw_list::DrawList;
use super::set::UnitSet;
use crate::dice::Luck;

/// The least picked of some enemies are put on a list. Each unit that chooses among the same enemies draws one from
/// it, until it is empty.
///
/// Filling a list takes time by the size of the army. So a large army keeps several, and brigades that take turns in
/// different sectors do not throw away each other's.
pub struct Picks<const W: usize> {
    lists: [DrawList<W>; W],
    /// The enemies from whom each list is filled, or none if it is not in use. No two lists share an enemy.
    filled_from: [UnitSet<W>; W],
    in_use: usize,
    /// Those drawn since a list was last filled, who are not counted yet.
    drawn: UnitSet<W>,
    counts: Counts<W>,
}

impl<const W: usize> Picks<W> {
    #[inline]
    pub fn new() -> Self {
        let counts = Counts { low: [UnitSet::EMPTY; _], high: Vec::new() };
        Self { lists: [DrawList::EMPTY; _], filled_from: [UnitSet::EMPTY; _], in_use: 0, drawn: UnitSet::EMPTY, counts }
    }

    /// Forgets all picks, for the next army or phase.
    #[inline]
    pub fn clear(&mut self) {
        (self.filled_from, self.drawn, self.counts.low) = ([UnitSet::EMPTY; _], UnitSet::EMPTY, [UnitSet::EMPTY; _]);
        self.counts.high.clear();
    }

    /// The next picks are among `enemies`, of whom there is at least one.
    #[inline(always)]
    pub fn choose_among(&mut self, enemies: UnitSet<W>) {
        if W > 1 && self.filled_from[self.in_use] != enemies {
            self.change_lists(enemies);
        }
        let in_use = self.in_use();
        self.lists[in_use].discard_if(std::mem::replace(&mut self.filled_from[in_use], enemies) != enemies);
    }

    /// One of those whom the fewest friends have picked.
    #[inline(always)]
    pub fn least_picked(&mut self, lot: Luck) -> usize {
        let in_use = self.in_use();
        let list = &mut self.lists[in_use];
        if list.is_empty() {
            self.counts.add(std::mem::take(&mut self.drawn));
            list.fill(self.counts.lowest(self.filled_from[in_use]));
        }
        let enemy = list.draw(lot);
        self.drawn.insert(enemy);
        enemy
    }

    /// This tells the compiler that a small army has only one.
    #[inline(always)]
    fn in_use(&self) -> usize {
        if W == 1 { 0 } else { self.in_use }
    }

    /// Turns to the list for `enemies`, or else to a free one if there is any.
    fn change_lists(&mut self, enemies: UnitSet<W>) {
        if let Some(theirs) = self.filled_from.iter().position(|filled_from| *filled_from == enemies) {
            self.in_use = theirs;
            return;
        }
        for (list, filled_from) in self.filled_from.iter_mut().enumerate() {
            // The coming picks would put out of date a list that holds any of the same enemies.
            let is_out_of_date = !filled_from.among(enemies).is_empty();
            if is_out_of_date || filled_from.is_empty() || self.lists[list].is_empty() {
                (*filled_from, self.in_use) = (UnitSet::EMPTY, list);
            }
        }
    }
}

/// A count for each unit, in binary, with a set for each digit. So finding the lowest takes a few steps however large
/// the army is.
struct Counts<const W: usize> {
    /// The ones and the twos, which cover the usual brigade.
    low: [UnitSet<W>; 2],
    high: Vec<UnitSet<W>>,
}

impl<const W: usize> Counts<W> {
    /// Adds 1 for each of `units`.
    #[inline(always)]
    fn add(&mut self, units: UnitSet<W>) {
        let add_to_digit = |units: UnitSet<W>, digit: &mut UnitSet<W>| {
            let carry = units.among(*digit);
            *digit = units.plus(*digit).except(carry);
            carry
        };
        let carry = self.low.iter_mut().fold(units, add_to_digit);
        if !carry.is_empty() {
            std::hint::cold_path();
            let carry = self.high.iter_mut().fold(carry, add_to_digit);
            self.high.extend((!carry.is_empty()).then_some(carry));
        }
    }

    /// Those of `units` with the lowest count. From the highest digit down, it keeps those that have a 0, if any has.
    #[inline(always)]
    fn lowest(&self, units: UnitSet<W>) -> UnitSet<W> {
        let lower = |units: UnitSet<W>, digit: &UnitSet<W>| units.except(*digit).or_else(units);
        self.low.iter().rfold(self.high.iter().rfold(units, lower), lower)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    /// Each step is so many picks in a row from the same enemies, who are every `stride`th unit.
    fn check<const W: usize>(steps: &[(usize, usize, usize)], stride: usize) {
        let (mut picks, mut counts, mut lots) = (Picks::<W>::new(), vec![0; 64 * W], Luck::seeded(1).stream());
        for &(first, size, count) in steps {
            let among: Vec<usize> = (first..first + size).map(|unit| unit * stride).collect();
            picks.choose_among(among.iter().copied().collect());
            for _ in 0..count {
                let fewest = among.iter().map(|unit| counts[*unit]).min();
                let unit = picks.least_picked(lots.draw());
                assert!(among.contains(&unit) && Some(counts[unit]) == fewest, "{unit} of {among:?} at {counts:?}");
                counts[unit] += 1;
            }
        }
    }

    proptest! {
        #[test]
        fn armies_of_any_size_pick_one_of_the_least_picked(
            steps in prop::collection::vec((prop_oneof![0..3_usize, Just(8), Just(16)], prop_oneof![3 => 3..5_usize, 1 => 1..=48_usize], 0..9_usize), 0..60),
        ) {
            check::<1>(&steps, 1);
            check::<4>(&steps, 1);
            check::<16>(&steps, 16);
        }
    }

    #[test]
    fn the_lots_give_every_order_of_four_enemies_alike() {
        let (enemies, mut lots, mut orders) =
            ([1, 2, 9, 40].into_iter().collect(), Luck::seeded(1).stream(), BTreeMap::new());
        for _ in 0..240_000 {
            let mut picks = Picks::<1>::new();
            picks.choose_among(enemies);
            *orders.entry([(); 4].map(|()| picks.least_picked(lots.draw()))).or_insert(0.0) += 1.0;
        }
        let chi_square: f64 = orders.values().map(|count: &f64| (count - 10_000.0).powi(2) / 10_000.0).sum();
        // 23 degrees of freedom pass 58 about once in 10,000.
        assert!(orders.len() == 24 && chi_square < 58.0, "{orders:?}");
    }
}
