//! The picks of stacks that go the same way whomever they pick. Their lots are drawn only if a friend's pick turns out
//! to depend on them.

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
        Self(Box::new(Slots::new(&[Pick::NONE])))
    }
}

pub(super) struct Undrawn<'r, const W: usize> {
    /// In the order put off.
    picks: &'r mut Slots<Pick<W>, W>,
    count: usize,
}

impl<'r, const W: usize> Undrawn<'r, W> {
    #[inline]
    pub fn new(room: &'r mut UndrawnRoom<W>) -> Self {
        Self { picks: &mut room.0, count: 0 }
    }

    #[inline(always)]
    pub fn put_off(&mut self, units: UnitSet<W>, among: UnitSet<W>) {
        self.picks[self.count] = Pick { units, among };
        self.count += 1;
    }

    /// Draws each unit's `lot` on which a pick `among` these depends, even by way of another's.
    #[inline(always)]
    pub fn catch_up(&mut self, among: UnitSet<W>, picks: &mut Picks<'_, W>, lot: impl Fn(usize) -> Luck) {
        let (mut in_question, mut due) = (among, UnitSet::<W>::EMPTY);
        for position in (0..self.count).rev() {
            let theirs = self.picks[position].among;
            let is_due = !(theirs & in_question).is_empty();
            in_question |= theirs.only_if(is_due);
            due.insert_if(position, is_due);
        }
        for position in due.iter() {
            let Pick { units, among } = std::mem::replace(&mut self.picks[position], Pick::NONE);
            picks.face(among);
            for unit in units.iter() {
                picks.pick(lot(unit));
            }
        }
    }
}
