//! Units that act together. What one unit of a stack sees, all of them see, so it is worked out once.

use super::set::{Set, UnitSet};

/// Units that are listed in a row, and have the same brigade, type, order and location.
///
/// They lie within one word of a set, so that a stack costs no more in a large army than in a small one.
#[derive(Clone, Copy, Debug)]
pub struct Stack<const W: usize> {
    pub first: usize,
    in_word: Set<1>,
}

impl<const W: usize> Stack<W> {
    #[inline]
    pub fn of_one(unit: usize) -> Self {
        Self { first: unit, in_word: Set::only(unit % 64) }
    }

    /// This tells the compiler that a small army has only one.
    #[inline(always)]
    fn word(self) -> usize {
        if W == 1 { 0 } else { self.first / 64 }
    }

    /// In the order listed.
    #[inline(always)]
    pub fn units(self) -> impl Iterator<Item = usize> {
        self.in_word.iter().map(move |unit| 64 * self.word() + unit)
    }

    #[inline(always)]
    pub fn add_to(self, set: &mut UnitSet<W>) {
        set.set_word(self.word(), set.word(self.word()).plus(self.in_word));
    }

    #[inline(always)]
    pub fn remove_from(self, set: &mut UnitSet<W>) {
        set.set_word(self.word(), set.word(self.word()).except(self.in_word));
    }

    #[inline(always)]
    pub fn as_set(self) -> UnitSet<W> {
        let mut set = UnitSet::EMPTY;
        self.add_to(&mut set);
        set
    }
}

/// The units that have yet to act in a phase.
pub struct Stacks<const W: usize> {
    units: UnitSet<W>,
    starts: UnitSet<W>,
    /// The word of those sets that is being gone through, and who in it is still waiting.
    word: usize,
    waiting: Set<1>,
}

impl<const W: usize> Stacks<W> {
    /// A stack never reaches from before one of `starts` to it or past it.
    #[inline]
    pub fn new(units: UnitSet<W>, starts: UnitSet<W>) -> Self {
        Self { units, starts, word: 0, waiting: units.word(0) }
    }

    /// Each of `units` acts as a stack of its own.
    #[inline]
    pub fn singling_out(self, units: UnitSet<W>) -> Self {
        Self { starts: self.starts.plus(units).plus(units.successors()), ..self }
    }

    /// Takes off the first stack. `sharing_spot_with` gives those units in a word who are on the spot of one.
    #[inline(always)]
    pub fn next(&mut self, sharing_spot_with: impl FnOnce(usize, usize) -> Set<1>) -> Option<Stack<W>> {
        while self.waiting.is_empty() && self.word + 1 < W {
            self.word += 1;
            self.waiting = self.units.word(self.word);
        }
        let word = if W == 1 { 0 } else { self.word };
        let first = 64 * word + self.waiting.first()?;
        let elsewhere = self.waiting.except(sharing_spot_with(first, word));
        let (_, after_first) = self.waiting.around_first();
        let (within_stack, _) = elsewhere.plus(self.starts.word(word).among(after_first)).around_first();
        let in_word = self.waiting.among(within_stack);
        self.waiting.remove_all(in_word);
        Some(Stack { first, in_word })
    }
}
