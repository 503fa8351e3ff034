//! One of several equal parts of the work. A trial's dice come from its number, so it does not matter who runs it.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub const MOST_SHARDS: u64 = 100_000;

/// Shard 3 of 16 has `number` 3 and `of` 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    pub fn is_legal(self) -> bool {
        self.of <= MOST_SHARDS && (1..=self.of).contains(&self.number)
    }

    /// The name of a shard's default folder. In advice about several shards, `number` is a letter.
    pub fn folder(number: impl std::fmt::Display, of: u64) -> String {
        format!("shard-{number}-of-{of}")
    }

    /// Its part of `count` trials, which are numbered from 1. It may be empty.
    pub fn numbers(self, count: u64) -> Range<u64> {
        let end_of = |number: u64| (u128::from(count) * u128::from(number) / u128::from(self.of)) as u64 + 1;
        end_of(self.number - 1)..end_of(self.number)
    }

    /// Its part of a sweep of `cells` with `count` trials each. A piece is a cell's position and a range of its trials.
    /// A cell may be split between shards, so that a few large cells are shared as evenly as many small ones.
    pub fn pieces(self, cells: u64, count: u64) -> impl Iterator<Item = (u64, Range<u64>)> {
        let Range { start, end } = self.numbers(cells * count);
        let touched = if start < end { (start - 1) / count..(end - 1).div_ceil(count) } else { 0..0 };
        touched.map(move |cell| (cell, start.saturating_sub(cell * count).max(1)..(end - cell * count).min(count + 1)))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "shard {} of {}", self.number, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trials::MOST_TRIALS;

    #[test]
    fn the_shards_have_every_trial_once_and_in_order_and_differ_by_one_at_most() {
        for (cells, count, of) in (1..6).flat_map(|a| (1..8).flat_map(move |b| (1..40).map(move |c| (a, b, c)))) {
            let mut all = Vec::new();
            for number in 1..=of {
                let before = all.len();
                for (cell, numbers) in (Shard { number, of }).pieces(cells, count) {
                    assert!(!numbers.is_empty());
                    all.extend(numbers.map(|trial| (cell, trial)));
                }
                assert!((cells * count / of..=(cells * count).div_ceil(of)).contains(&((all.len() - before) as u64)));
            }
            assert!(all.into_iter().eq((0..cells).flat_map(|cell| (1..=count).map(move |trial| (cell, trial)))));
        }
    }

    #[test]
    fn the_largest_study_does_not_overflow() {
        let last = Shard { number: MOST_SHARDS, of: MOST_SHARDS };
        assert_eq!(Vec::from_iter(last.pieces(100_000, MOST_TRIALS)), [(99_999, 1..MOST_TRIALS + 1)]);
    }
}
