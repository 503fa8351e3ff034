//! Sums that are kept battle by battle, and merged in any order.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::interval::{Estimate, Z, share, student, z_for};

/// A tally to which the tally of other battles can be added.
pub trait Merge {
    fn merge(&mut self, other: Self);
}

/// Implements `Merge` field by field. A field that is not listed fails to compile.
macro_rules! merge_fields {
    ($name:ty: $($field:ident),+) => {
        impl $crate::stats::Merge for $name {
            fn merge(&mut self, other: Self) {
                let Self { $($field),+ } = other;
                $($crate::stats::Merge::merge(&mut self.$field, $field);)+
            }
        }
    };
}
pub(crate) use merge_fields;

macro_rules! merge_by_adding {
    ($($type:ty),+) => {$(
        impl Merge for $type {
            fn merge(&mut self, other: Self) {
                *self += other;
            }
        }
    )+};
}
merge_by_adding!(u64, u128, i128);

/// Item by item. An empty list is the tally of no battles.
impl<T: Merge> Merge for Vec<T> {
    fn merge(&mut self, other: Self) {
        let mut other = other.into_iter();
        self.iter_mut().zip(other.by_ref()).for_each(|(own, other)| own.merge(other));
        self.extend(other);
    }
}

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn merge(&mut self, other: Self) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.merge(other));
    }
}

/// The trial with the highest measure so far; among equals, the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Highest(Option<(i64, Reverse<u64>)>);

impl Highest {
    pub fn offer(&mut self, measure: i64, number: u64) {
        self.merge(Self(Some((measure, Reverse(number)))));
    }

    /// Its measure and its number.
    pub fn get(&self) -> Option<(i64, u64)> {
        self.0.map(|(measure, Reverse(number))| (measure, number))
    }
}

impl Merge for Highest {
    fn merge(&mut self, other: Self) {
        self.0 = self.0.max(other.0);
    }
}

/// The sums for the mean of a whole number, of which each battle gives one independent value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mean {
    n: u64,
    sum: i128,
    squares: u128,
}
merge_fields!(Mean: n, sum, squares);

impl Mean {
    #[inline]
    pub fn add(&mut self, value: impl Into<i64>) {
        self.add_many(value.into(), 1);
    }

    #[inline]
    pub fn add_many(&mut self, value: i64, times: u64) {
        let total = i128::from(value) * i128::from(times);
        self.n += times;
        self.sum += total;
        self.squares += (total * i128::from(value)) as u128;
    }

    /// As if each of its values had come up so many `times`.
    pub fn repeated(&self, times: u64) -> Self {
        Self { n: self.n * times, sum: self.sum * i128::from(times), squares: self.squares * u128::from(times) }
    }

    /// How many values it has.
    pub fn count(&self) -> u64 {
        self.n
    }

    pub fn is_all_zero(&self) -> bool {
        self.squares == 0
    }

    /// The sum of squared distances from the mean.
    fn spread(&self) -> f64 {
        (self.squares as f64 - (self.sum as f64).powi(2) / self.n as f64).max(0.0)
    }

    /// The mean as a share of `full`, the most that one battle can give. With values of 0 and `full` only, this is
    /// Wilson's interval.
    pub fn share_of(&self, full: u32) -> Option<Estimate> {
        self.share_among(full, 1)
    }

    /// The same, widened so that this many `intervals` all cover their true values together.
    pub fn share_among(&self, full: u32, intervals: u64) -> Option<Estimate> {
        let (full, z) = (f64::from(full), z_for(intervals));
        (self.n > 0).then(|| share(self.sum as f64 / full, self.n as f64, self.spread() / (full * full), 1.0, z))
    }

    /// The mean of paired differences between two such shares. It is widened so that this many `intervals` all
    /// cover their true values together.
    pub fn difference_of(&self, full: u32, intervals: u64) -> Option<Estimate> {
        self.difference_within(full, intervals, 1.0)
    }

    /// The same for a sum of such differences, which may pass 1 either way.
    pub fn difference_of_any_size(&self, full: u32) -> Option<Estimate> {
        self.difference_within(full, 1, f64::INFINITY)
    }

    fn difference_within(&self, full: u32, intervals: u64, most: f64) -> Option<Estimate> {
        let (full, n, z) = (f64::from(full), self.n as f64, z_for(intervals));
        let sum = self.sum as f64 / full;
        // The same interval as for a score, on a scale from -1 to 1.
        let half = z * (self.spread() / (full * full) + z * z).sqrt() / (n + z * z);
        (self.n > 0).then(|| Estimate::around(sum / n, sum / (n + z * z), half, -most, most))
    }

    /// The mean of a count that lies from `least` to `most`.
    pub fn between(&self, least: f64, most: f64) -> Option<Estimate> {
        (self.n > 0).then(|| count(self.sum as f64, self.n as f64, self.spread(), self.n, least, most))
    }
}

impl FromIterator<i64> for Mean {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let mut mean = Self::default();
        values.into_iter().for_each(|value| mean.add(value));
        mean
    }
}

/// Student's interval for `total / whole` from `n` battles, widened for rare events that the sample may have
/// missed. A single battle says nothing of the variance, so its interval is the whole range.
fn count(total: f64, whole: f64, spread: f64, n: u64, least: f64, most: f64) -> Estimate {
    let half = match n {
        1 => f64::INFINITY,
        _ => (student(n).powi(2) * spread * n as f64 / (n - 1) as f64 + Z.powi(4)).sqrt() / whole,
    };
    Estimate::around(total / whole, total / whole, half, least, most)
}

/// The sums for a ratio, such as orders disobeyed per roll. The rolls within a battle are not independent, since the
/// same man makes many of them. So the interval comes from each battle's totals: its `part` and its `whole`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    /// The battles in which there was anything to count.
    n: u64,
    part: u64,
    whole: u64,
    part_squares: u128,
    products: u128,
    whole_squares: u128,
}
merge_fields!(Ratio: n, part, whole, part_squares, products, whole_squares);

impl Ratio {
    #[inline]
    pub fn add(&mut self, part: u32, whole: u32) {
        let (part, whole) = (u64::from(part), u64::from(whole));
        self.n += u64::from(whole > 0);
        self.part += part;
        self.whole += whole;
        self.part_squares += u128::from(part * part);
        self.products += u128::from(part * whole);
        self.whole_squares += u128::from(whole * whole);
    }

    pub fn part(&self) -> u64 {
        self.part
    }

    pub fn whole(&self) -> u64 {
        self.whole
    }

    /// The sum over battles of (part − ratio × whole)², the delta method's variance.
    fn spread(&self) -> f64 {
        let ratio = self.part as f64 / self.whole as f64;
        let squares = self.part_squares as f64 + ratio * ratio * self.whole_squares as f64;
        (squares - 2.0 * ratio * self.products as f64).max(0.0)
    }

    fn whole_per_battle(&self) -> f64 {
        self.whole as f64 / self.n as f64
    }

    /// The ratio as a share: Wilson's interval on the effective number of observations, after Korn and Graubard.
    pub fn share(&self) -> Option<Estimate> {
        let (part, whole) = (self.part as f64, self.whole as f64);
        let if_independent = part * (whole - part) / whole;
        match self.n {
            0 => None,
            1 => Some(share(part, whole, if_independent * whole, whole, Z)),
            n => {
                let spread = self.spread() * n as f64 / (n - 1) as f64;
                // When all battles agree, nothing shows that the rolls within one are independent.
                let alike = spread < 1e-9 * whole;
                let weight = if alike { self.whole_per_battle() } else { (spread / if_independent).max(1.0) };
                Some(share(part, whole, spread, weight, student(n)))
            }
        }
    }

    /// The ratio as the mean of a count that lies from `least` to `most`.
    pub fn between(&self, least: f64, most: f64) -> Option<Estimate> {
        let (part, whole) = (self.part as f64, self.whole as f64);
        (self.n > 0).then(|| count(part, whole, self.spread(), self.n, least, most))
    }
}
