//! Picks that need not be drawn yet.
//!
//! When all of a stack's nearest enemies stand on one spot, the stack marches the same way whomever each unit picks.
//! Those picks matter only as counts, if a later friend chooses among the same enemies. That often never happens, so
//! they are drawn only then.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::picks::Picks;
use super::set::UnitSet;
use super::stacks::Stack;
use crate::dice::Luck;

/// When so many are postponed, all are drawn. Changing this number gives a seed other battles, at the same odds.
const ROOM: usize = 32;

/// Each of `units` has yet to pick one of `enemies`.
#[derive(Clone, Copy)]
struct Postponed<const W: usize> {
    units: UnitSet<W>,
    enemies: UnitSet<W>,
}

impl<const W: usize> Postponed<W> {
    fn bears_on(&self, enemies: UnitSet<W>) -> bool {
        !self.enemies.among(enemies).is_empty()
    }

    fn draw(&self, picks: &mut Picks<W>, lot_of: impl Fn(usize) -> Luck) {
        picks.choose_among(self.enemies);
        for unit in self.units {
            picks.least_picked(lot_of(unit));
        }
    }
}

/// `lot_of` gives a unit's lot for a postponed pick.
pub struct PostponedPicks<'a, const W: usize, L> {
    picks: &'a mut Picks<W>,
    /// In the order postponed.
    postponed: ArrayVec<Postponed<W>, ROOM>,
    lot_of: L,
}

impl<'a, const W: usize, L: Fn(usize) -> Luck> PostponedPicks<'a, W, L> {
    /// It starts with no picks made.
    #[inline]
    pub fn new(picks: &'a mut Picks<W>, lot_of: L) -> Self {
        picks.clear();
        Self { picks, postponed: ArrayVec::new(), lot_of }
    }

    /// Each unit of the stack picks one of `enemies`, and nobody needs to know which.
    #[inline]
    pub fn postpone(&mut self, stack: Stack<W>, enemies: UnitSet<W>) {
        // A large army keeps the list short: picks among the same enemies are joined, if no other comes between them.
        if W > 1
            && let Some(last) = self.postponed.iter_mut().rfind(|earlier| earlier.bears_on(enemies))
            && last.enemies == enemies
        {
            return stack.add_to(&mut last.units);
        }
        if self.postponed.is_full() {
            self.catch_up(UnitSet::before(64 * W));
        }
        self.postponed.push(Postponed { units: stack.as_set(), enemies });
    }

    /// As `Picks::choose_among`, with the postponed picks counted.
    #[inline]
    pub fn choose_among(&mut self, enemies: UnitSet<W>) {
        self.catch_up(enemies);
        self.picks.choose_among(enemies);
    }

    #[inline(always)]
    pub fn least_picked(&mut self, lot: Luck) -> usize {
        self.picks.least_picked(lot)
    }

    /// Draws the postponed picks on which a choice among `enemies` depends.
    #[inline(never)]
    fn catch_up(&mut self, mut enemies: UnitSet<W>) {
        // A pick may also bear on the choice by swaying a later pick that does.
        let mut due = UnitSet::<1>::EMPTY;
        for (position, earlier) in self.postponed.iter().enumerate().rev() {
            let is_due = earlier.bears_on(enemies);
            enemies = select_unpredictable(is_due, enemies.plus(earlier.enemies), enemies);
            due.insert_if(position, is_due);
        }
        for (already_removed, position) in due.iter().enumerate() {
            self.postponed.remove(position - already_removed).draw(self.picks, &self.lot_of);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    /// Unit `n` postpones a pick among `postponed[n]`. It gives whose lots are drawn for each of the `later` picks.
    fn drawn<const W: usize>(postponed: &[&[usize]], later: &[&[usize]]) -> Vec<Vec<usize>> {
        let units = RefCell::new(Vec::new());
        let mut counted = Picks::<W>::new();
        let mut picks = PostponedPicks::new(&mut counted, |unit| {
            units.borrow_mut().push(unit);
            Luck::default()
        });
        for (unit, enemies) in postponed.iter().enumerate() {
            picks.postpone(Stack::of_one(unit), enemies.iter().copied().collect());
        }
        let pick = |enemies: &&[usize]| {
            picks.choose_among(enemies.iter().copied().collect());
            units.take()
        };
        later.iter().map(pick).collect()
    }

    #[test]
    fn a_pick_waits_for_those_that_bear_on_it_even_by_way_of_another() {
        // The last is among enemy 0 too, but comes after the pick that it might have swayed.
        let postponed: [&[usize]; 4] = [&[0], &[9], &[0, 1], &[0]];
        assert_eq!(drawn::<1>(&postponed, &[&[1, 2], &[1, 2], &[0, 9]]), [vec![0, 2], vec![], vec![1, 3]]);
    }

    #[test]
    fn a_full_list_is_drawn_whole_and_once() {
        assert_eq!(drawn::<1>(&[&[0][..]; 40], &[&[1], &[0]]), [(0..32).collect::<Vec<_>>(), (32..40).collect()]);
    }

    #[test]
    fn a_large_army_joins_picks_only_if_none_between_them_bears_on_them() {
        assert_eq!(drawn::<4>(&[&[0][..], &[9]].repeat(40), &[&[1]]), [[0; 0]]);
        assert_eq!(drawn::<4>(&[&[0], &[9], &[0], &[0, 1], &[0]], &[&[0]]), [vec![0, 2, 3, 4]]);
    }
}
