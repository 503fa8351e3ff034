//! A list with a fixed room, so that a state can be copied in one piece.

use std::ops::{Index, IndexMut};

use crate::scenario::MOST_BRIGADES;

/// One `T` for each unit of an army.
pub type PerUnit<T, const W: usize> = List<T, W>;
/// One `T` for each brigade of an army.
pub type PerBrigade<T> = List<T, { MOST_BRIGADES.div_ceil(64) }>;

/// It has the room of a `Set<W>`, so the compiler can drop the bounds check for a member of one. An index beyond the
/// room always panics, and one beyond the length does in tests. Every index that comes from outside the engine is
/// checked first, by `View` or by the check of orders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct List<T, const W: usize> {
    items: [[T; 64]; W],
    len: usize,
}

impl<T: Copy, const W: usize> List<T, W> {
    /// There must be at least one item, which also fills the unused room.
    pub fn new(items: &[T]) -> Self {
        let mut list = Self { items: [[items[0]; _]; _], len: items.len() };
        list.as_mut_slice().copy_from_slice(items);
        list
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items.as_flattened()[..self.len]
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.items.as_flattened_mut()[..self.len]
    }
}

impl<T, const W: usize> Index<usize> for List<T, W> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        debug_assert!(index < self.len);
        &self.items.as_flattened()[index]
    }
}

impl<T, const W: usize> IndexMut<usize> for List<T, W> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        debug_assert!(index < self.len);
        &mut self.items.as_flattened_mut()[index]
    }
}
