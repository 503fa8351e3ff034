//! The difference of two ratios, such as orders disobeyed per roll, that were counted on the same dice.

use serde::{Deserialize, Serialize};

use super::interval::{Estimate, z_for};
use super::merge_fields;

/// The sums of each battle's four counts, and of their products.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paired {
    /// For each ratio, the battles in which there was anything to count.
    counted: [u64; 2],
    /// The battles in which the two came out differently.
    unlike: u64,
    sums: [u64; 4],
    products: [[u128; 4]; 4],
}
merge_fields!(Paired: counted, unlike, sums, products);

impl Paired {
    /// Adds one battle's numerator and denominator of each ratio.
    pub fn add(&mut self, changed: (u32, u32), unchanged: (u32, u32)) {
        let counts = [changed.0, changed.1, unchanged.0, unchanged.1].map(u64::from);
        self.unlike += u64::from(changed != unchanged);
        self.counted[0] += u64::from(changed.1 > 0);
        self.counted[1] += u64::from(unchanged.1 > 0);
        for ((sum, products), count) in self.sums.iter_mut().zip(&mut self.products).zip(counts) {
            *sum += count;
            products.iter_mut().zip(counts).for_each(|(product, other)| *product += u128::from(count * other));
        }
    }

    /// Whether every battle gave both the same counts. A difference of 0 may also be gains and losses that cancel.
    pub fn is_alike(&self) -> bool {
        self.unlike == 0
    }

    /// The first ratio less the second, by the delta method. The interval is widened so that this many
    /// `intervals` all cover their true values together, and again for rare differences that the sample may have missed.
    pub fn difference(&self, intervals: u64) -> Option<Estimate> {
        let [part, whole, other_part, other_whole] = self.sums.map(|sum| sum as f64);
        let (ratio, other, z, n) =
            (part / whole, other_part / other_whole, z_for(intervals), self.counted[0].min(self.counted[1]) as f64);
        let weights = [1.0 / whole, -ratio / whole, -1.0 / other_whole, other / other_whole];
        let row = |(products, weight): (&[u128; 4], f64)| {
            weight * products.iter().zip(weights).map(|(sum, other)| *sum as f64 * other).sum::<f64>()
        };
        let variance = self.products.iter().zip(weights).map(row).sum::<f64>().max(0.0);
        // One unseen battle moves a share by 1 / n at most. A count may move by more, but hardly by more than its mean.
        let unseen = z * z * ratio.max(other).max(1.0) / n;
        let (value, half) = (ratio - other, (z * z * variance + unseen * unseen).sqrt());
        (whole > 0.0 && other_whole > 0.0).then_some(Estimate { value, low: value - half, high: value + half })
    }
}
