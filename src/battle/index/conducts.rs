//! What each of an army's units is doing.

use super::set::UnitSet;
use crate::rules::Conduct;
use crate::source::Word;

/// A set of units for each conduct. Every unit is in exactly one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conducts<const W: usize>([UnitSet<W>; Conduct::ALL.len()]);

impl<const W: usize> Conducts<W> {
    #[inline]
    pub fn units_under(&self, conduct: Conduct) -> UnitSet<W> {
        self.0[conduct as usize]
    }

    #[inline(always)]
    pub fn of(&self, unit: usize) -> Conduct {
        let conduct = Conduct::ALL.iter().copied().find(|conduct| self.units_under(*conduct).has(unit));
        conduct.expect("every unit is given a conduct when it is deployed")
    }

    #[inline]
    pub fn set(&mut self, units: UnitSet<W>, conduct: Conduct) {
        self.0.iter_mut().for_each(|set| set.remove_all(units));
        self.0[conduct as usize].insert_all(units);
    }
}
