//! An army's units or brigades, with room for as many as a set of them can hold, so that no index needs a check.

use std::ops::{Index, IndexMut};

#[derive(Clone, Debug)]
pub(super) struct Slots<T, const W: usize> {
    slots: [[T; 64]; W],
    count: usize,
}

impl<T: Copy, const W: usize> Slots<T, W> {
    /// An army has a brigade and a unit at least.
    pub fn new(members: &[T]) -> Self {
        let mut all = Self { slots: [[members[0]; _]; _], count: members.len() };
        all.as_mut_slice().copy_from_slice(members);
        all
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn as_slice(&self) -> &[T] {
        &self.slots.as_flattened()[..self.count]
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.slots.as_flattened_mut()[..self.count]
    }
}

impl<T, const W: usize> Index<usize> for Slots<T, W> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        debug_assert!(index < self.count);
        &self.slots.as_flattened()[index % (64 * W)]
    }
}

impl<T, const W: usize> IndexMut<usize> for Slots<T, W> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        debug_assert!(index < self.count);
        &mut self.slots.as_flattened_mut()[index % (64 * W)]
    }
}
