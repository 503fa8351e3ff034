//! 95% intervals.

use std::sync::OnceLock;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The normal quantile that leaves 2.5% in each tail.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A simulated figure and its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A figure that does not depend on chance.
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// The interval `center ± half`, kept within what is possible and around the value.
    pub(super) fn around(value: f64, center: f64, half: f64, least: f64, most: f64) -> Self {
        Self { value, low: (center - half).max(least).min(value), high: (center + half).min(most).max(value) }
    }

    /// How far the interval reaches from the value, on its longer side.
    pub fn reach(&self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// The interval stretched about its value, so that this many such `intervals` all cover their true values together.
    /// It may then reach past what is possible.
    pub fn widened(self, intervals: u64) -> Self {
        self.stretched(z_for(intervals) / Z)
    }

    /// The interval with each side `factor` times as long.
    pub fn stretched(self, factor: f64) -> Self {
        let stretch = |end: f64| end + (end - self.value) * (factor - 1.0);
        Self { value: self.value, low: stretch(self.low), high: stretch(self.high) }
    }

    /// The interval cut to what is possible.
    pub fn within(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }

    /// This figure less an independent `other`, by Newcombe's method.
    pub fn less(self, other: Self) -> Self {
        let value = self.value - other.value;
        // Not `hypot`, whose last digit differs between systems.
        let combined = |one: f64, another: f64| (one * one + another * another).sqrt();
        let down = combined(self.value - self.low, other.high - other.value);
        let up = combined(self.high - self.value, other.value - other.low);
        Self { value, low: value - down, high: value + up }
    }

    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Wilson's interval for `count` of `n`.
pub fn wilson(count: u64, n: u64) -> Option<Estimate> {
    let (count, n) = (count as f64, n as f64);
    (n > 0.0).then(|| share(count, n, count * (n - count) / n, 1.0, Z))
}

/// Wilson's interval, carried over to any share `part / whole` whose sum has the variance `spread`, and in which one
/// independent observation weighs `weight`. It keeps a width when every observation came out alike.
pub(super) fn share(part: f64, whole: f64, spread: f64, weight: f64, z: f64) -> Estimate {
    let unseen = z * z * weight;
    let half = (z * z * spread + unseen * unseen / 4.0).sqrt() / (whole + unseen);
    Estimate::around(part / whole, (part + unseen / 2.0) / (whole + unseen), half, 0.0, 1.0)
}

/// The normal quantile with which `intervals` intervals all cover together, by Bonferroni's rule.
pub(super) fn z_for(intervals: u64) -> f64 {
    if intervals <= 1 { Z } else { -Normal::standard().inverse_cdf(0.025 / intervals as f64) }
}

/// Student's quantile for a variance that was itself estimated from `n` observations, 2 or more.
pub(super) fn student(n: u64) -> f64 {
    // statrs is slow, and loses digits on many degrees of freedom, where the first term of the series is enough.
    static FEW: [OnceLock<f64>; 301] = [const { OnceLock::new() }; _];
    let freedom = (n - 1) as f64;
    let series = Z + (Z.powi(3) + Z) / (4.0 * freedom);
    let exact = || StudentsT::new(0.0, 1.0, freedom).map_or(series, |distribution| distribution.inverse_cdf(0.975));
    FEW.get(n as usize).map_or(series, |known| *known.get_or_init(exact))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_equals_the_examples_of_newcombe_1998() {
        for (count, n, low, high) in
            [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)]
        {
            let found = wilson(count, n).unwrap();
            assert!((found.low - low).abs() < 5e-5 && (found.high - high).abs() < 5e-5, "{found:?}");
        }
        assert_eq!(wilson(0, 0), None);
    }

    #[test]
    fn a_difference_equals_the_example_of_newcombe_1998() {
        let found = wilson(56, 70).unwrap().less(wilson(48, 80).unwrap());
        assert!((found.low - 0.0524).abs() < 5e-5 && (found.high - 0.3339).abs() < 5e-5, "{found:?}");
    }

    #[test]
    fn five_intervals_hold_together_if_each_is_one_of_99_percent() {
        let found = Estimate { value: 0.0, low: -Z, high: 2.0 * Z }.widened(5);
        assert!((found.low + 2.576).abs() < 5e-4 && (found.high - 5.152).abs() < 5e-4, "{found:?}");
    }

    #[test]
    fn student_equals_the_printed_table() {
        for (n, quantile) in [(2, 12.706), (11, 2.228), (121, 1.980), (1001, 1.962)] {
            assert!((student(n) - quantile).abs() < 5e-4, "{n}");
        }
    }
}
