//! Units that act together, and the order in which they do.

use super::force::Force;
use super::unit_set::UnitSet;

/// A run of units of one brigade and type on one spot. What one of them sees, all see, so it is worked out once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stack<const W: usize> {
    pub units: UnitSet<W>,
    /// The first of them.
    pub leader: usize,
}

impl<const W: usize> Stack<W> {
    #[inline(always)]
    pub fn of_one(unit: usize) -> Self {
        Self { units: UnitSet::only(unit), leader: unit }
    }
}

/// The units that have yet to act in a phase.
pub(super) struct Queue<const W: usize> {
    units: UnitSet<W>,
    starts: UnitSet<W>,
}

impl<const W: usize> Queue<W> {
    /// No stack reaches across one of `starts`.
    #[inline(always)]
    pub fn new(units: UnitSet<W>, starts: UnitSet<W>) -> Self {
        Self { units, starts: units.next_from(starts) }
    }

    /// Takes off the first stack, as the units of `force` now stand.
    #[inline(always)]
    pub fn next_stack(&mut self, force: &Force<'_, W>) -> Option<Stack<W>> {
        let leader = self.units.first()?;
        let alike = force.positions.on(force.units[leader].spot) - self.starts;
        let rest = self.units - (self.units.without_first() - alike).before_first();
        Some(Stack { units: std::mem::replace(&mut self.units, rest) ^ rest, leader })
    }
}
