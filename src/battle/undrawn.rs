//! The picks of stacks that go the same way whomever they pick. Their lots wait until a friend's pick may depend on
//! them, which is often never.

use super::picks::Picks;
use super::slots::Slots;
use super::unit_set::UnitSet;
use crate::dice::Luck;

#[derive(Clone, Copy)]
struct Pick<const W: usize> {
    units: UnitSet<W>,
    among: UnitSet<W>,
}

impl<const W: usize> Pick<W> {
    const NONE: Self = Self { units: UnitSet::EMPTY, among: UnitSet::EMPTY };
}

/// The memory that one phase leaves to the next.
pub(super) struct UndrawnRoom<const W: usize>(Box<Slots<Pick<W>, W>>);

impl<const W: usize> UndrawnRoom<W> {
    pub fn new() -> Self {
        Self(Box::new(Slots::new(&vec![Pick::NONE; 64 * W])))
    }
}

pub(super) struct Undrawn<'r, const W: usize> {
    /// In the order put off.
    picks: &'r mut Slots<Pick<W>, W>,
    count: usize,
}

impl<'r, const W: usize> Undrawn<'r, W> {
    /// A longer list is drawn whole, since sifting it for every stack would take time by the square of the army.
    /// The bound is in words of sets. To change it gives a seed other battles, though with the same odds.
    const MOST_SIFTED: usize = 32 / W;

    #[inline]
    pub fn new(room: &'r mut UndrawnRoom<W>) -> Self {
        Self { picks: &mut room.0, count: 0 }
    }

    #[inline(always)]
    pub fn put_off(&mut self, units: UnitSet<W>, among: UnitSet<W>) {
        self.picks[self.count] = Pick { units, among };
        self.count += 1;
    }

    /// Draws each unit's `lot` on which a pick `among` these depends.
    #[inline(always)]
    pub fn catch_up(&mut self, among: UnitSet<W>, picks: &mut Picks<'_, W>, lot: impl Fn(usize) -> Luck) {
        let due = if self.count <= Self::MOST_SIFTED {
            self.bearing_on(among)
        } else {
            std::hint::cold_path();
            (0..std::mem::take(&mut self.count)).collect()
        };
        for position in due.iter() {
            let Pick { units, among } = std::mem::replace(&mut self.picks[position], Pick::NONE);
            picks.aim(among);
            for unit in units.iter() {
                picks.pick(lot(unit));
            }
        }
    }

    /// The positions of those on which a pick among `enemies` depends, even by way of another.
    #[inline(always)]
    fn bearing_on(&self, mut enemies: UnitSet<W>) -> UnitSet<W> {
        let mut due = UnitSet::EMPTY;
        for position in (0..self.count).rev() {
            let theirs = self.picks[position].among;
            let is_due = !(theirs & enemies).is_empty();
            enemies |= theirs.only_if(is_due);
            due.insert_if(position, is_due);
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::battle::picks::PickRoom;

    /// Unit `n` puts off a pick among `put_off[n]`. It gives whose lots are drawn for each of the later picks `among`.
    fn drawn(put_off: &[&[usize]], among: &[&[usize]]) -> Vec<Vec<usize>> {
        let (mut room, mut pick_room) = (UndrawnRoom::<1>::new(), PickRoom::EMPTY);
        let (mut undrawn, mut picks) = (Undrawn::new(&mut room), Picks::new(&mut pick_room));
        for (unit, among) in put_off.iter().enumerate() {
            undrawn.put_off(UnitSet::only(unit), among.iter().copied().collect());
        }
        let catch_up = |among: &&[usize]| {
            let units = RefCell::new(Vec::new());
            undrawn.catch_up(among.iter().copied().collect(), &mut picks, |unit| {
                units.borrow_mut().push(unit);
                Luck::default()
            });
            units.into_inner()
        };
        among.iter().map(catch_up).collect()
    }

    #[test]
    fn a_pick_waits_for_those_that_bear_on_it_even_by_way_of_another() {
        // The last is among enemy 0 too, but comes after the pick that it might have swayed.
        let put_off: [&[usize]; 4] = [&[0], &[9], &[0, 1], &[0]];
        assert_eq!(drawn(&put_off, &[&[1, 2], &[1, 2], &[0, 9]]), [vec![0, 2], vec![], vec![1, 3]]);
    }

    #[test]
    fn a_long_list_is_drawn_whole_and_once() {
        assert_eq!(drawn(&[&[0][..]; 40], &[&[1], &[0]]), [(0..40).collect(), vec![]]);
    }
}
