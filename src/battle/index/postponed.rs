//! Picks that need not be drawn yet.
//!
//! When all of a stack's nearest enemies stand on one spot, the stack marches the same way whomever each unit picks.
//! Those picks matter only as counts, if a later friend chooses among the same enemies. That often never happens, so
//! they are drawn only then.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::picks::Picks;
use super::set::UnitSet;
use crate::dice::Luck;

const ROOM: usize = 32;

/// Each of `units` has yet to pick one of `enemies`. Both are empty once they have.
#[derive(Clone, Copy, Default)]
struct Postponed<const W: usize> {
    units: UnitSet<W>,
    enemies: UnitSet<W>,
}

/// `lot_of` gives a unit's lot for a postponed pick.
pub struct PostponedPicks<const W: usize, L> {
    picks: Picks<W>,
    postponed: ArrayVec<Postponed<W>, ROOM>,
    /// The list has been too long to search since the last choice, and part of it is drawn already.
    has_overflowed: bool,
    lot_of: L,
}

impl<const W: usize, L: Fn(usize) -> Luck> PostponedPicks<W, L> {
    /// A longer list is drawn whole, since searching it for every stack would take time by the square of the army's
    /// size. Changing this number gives a seed other battles, though with the same odds.
    const MOST_SEARCHED: usize = ROOM / W;

    #[inline]
    pub fn new(lot_of: L) -> Self {
        Self { picks: Picks::new(), postponed: ArrayVec::new(), has_overflowed: false, lot_of }
    }

    /// Each of `units` picks one of `enemies`, and nobody needs to know which.
    #[inline]
    pub fn postpone(&mut self, units: UnitSet<W>, enemies: UnitSet<W>) {
        if self.postponed.is_full() {
            self.draw_all();
            self.has_overflowed = true;
        }
        self.postponed.push(Postponed { units, enemies });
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
    fn catch_up(&mut self, mut enemies: UnitSet<W>) {
        if std::mem::take(&mut self.has_overflowed) || self.postponed.len() > Self::MOST_SEARCHED {
            return self.draw_all();
        }
        // A pick may also bear on the choice by swaying a later pick that does.
        let mut due = UnitSet::<1>::EMPTY;
        for (position, earlier) in self.postponed.iter().enumerate().rev() {
            let is_due = !earlier.enemies.among(enemies).is_empty();
            enemies = select_unpredictable(is_due, enemies.plus(earlier.enemies), enemies);
            due.insert_if(position, is_due);
        }
        due.iter().for_each(|position| self.draw(position));
    }

    #[cold]
    fn draw_all(&mut self) {
        (0..self.postponed.len()).for_each(|position| self.draw(position));
        self.postponed.clear();
    }

    fn draw(&mut self, position: usize) {
        let Postponed { units, enemies } = std::mem::take(&mut self.postponed[position]);
        self.picks.choose_among(enemies);
        for unit in units {
            self.picks.least_picked((self.lot_of)(unit));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    /// Unit `n` postpones a pick among `postponed[n]`. It gives whose lots are drawn for each of the `later` picks.
    fn drawn(postponed: &[&[usize]], later: &[&[usize]]) -> Vec<Vec<usize>> {
        let units = RefCell::new(Vec::new());
        let mut picks = PostponedPicks::<1, _>::new(|unit| {
            units.borrow_mut().push(unit);
            Luck::default()
        });
        for (unit, enemies) in postponed.iter().enumerate() {
            picks.postpone(UnitSet::only(unit), enemies.iter().copied().collect());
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
        assert_eq!(drawn(&postponed, &[&[1, 2], &[1, 2], &[0, 9]]), [vec![0, 2], vec![], vec![1, 3]]);
    }

    #[test]
    fn a_long_list_is_drawn_whole_and_once() {
        assert_eq!(drawn(&[&[0][..]; 40], &[&[1], &[0]]), [(0..40).collect(), vec![]]);
    }
}
