//! The two armies.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::stats::Merge;

/// The first army's baseline is band 0, the second's the last band.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn enemy(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// One of something for each army.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    #[inline(always)]
    pub fn new(mut make: impl FnMut(Side) -> T) -> Self {
        Self([make(Side::First), make(Side::Second)])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Side, &T)> {
        Side::BOTH.into_iter().zip(&self.0)
    }

    /// The value for `side`, and then the value for its enemy.
    pub fn facing(&mut self, side: Side) -> (&mut T, &mut T) {
        let [first, second] = &mut self.0;
        if side == Side::First { (first, second) } else { (second, first) }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

impl<T: Merge> Merge for BySide<T> {
    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
    }
}
