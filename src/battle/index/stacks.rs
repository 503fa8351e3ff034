//! Units that act together. What one unit of a stack sees, all of them see, so it is worked out once.

use super::set::UnitSet;

/// Units that are listed in a row, and have the same brigade, type, order and location.
#[derive(Clone, Copy, Debug)]
pub struct Stack<const W: usize> {
    pub units: UnitSet<W>,
    pub first: usize,
}

impl<const W: usize> Stack<W> {
    #[inline]
    pub fn of_one(unit: usize) -> Self {
        Self { units: UnitSet::only(unit), first: unit }
    }
}

/// The units that have yet to act in a phase.
pub struct Stacks<const W: usize> {
    waiting: UnitSet<W>,
    starts: UnitSet<W>,
}

impl<const W: usize> Stacks<W> {
    /// A stack never reaches from before one of `starts` to it or past it.
    #[inline]
    pub fn new(waiting: UnitSet<W>, starts: UnitSet<W>) -> Self {
        Self { waiting, starts }
    }

    /// Each of `units` acts as a stack of its own.
    #[inline]
    pub fn singling_out(self, units: UnitSet<W>) -> Self {
        Self { starts: self.starts.plus(units).plus(units.successors()), ..self }
    }

    /// Takes off the first stack. `sharing_spot_with` gives all the units on the spot of one.
    #[inline(always)]
    pub fn next(&mut self, sharing_spot_with: impl FnOnce(usize) -> UnitSet<W>) -> Option<Stack<W>> {
        let first = self.waiting.first()?;
        let elsewhere = self.waiting.except(sharing_spot_with(first));
        let (_, after_first) = self.waiting.around_first();
        let (within_stack, _) = elsewhere.plus(self.starts.among(after_first)).around_first();
        let units = self.waiting.among(within_stack);
        self.waiting.remove_all(units);
        Some(Stack { units, first })
    }
}
