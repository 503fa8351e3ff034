//! Is this difference real, or could it be chance? Every finding asks here.
//!
//! The intervals are taken as they come: the study that makes one widens it for the number of things it looks at.

use crate::stats::Estimate;

/// The side of 0 on which the whole interval of a difference lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Positive,
    Negative,
    /// The interval reaches 0, or the difference is undefined.
    Unclear,
}

impl Sign {
    pub fn of(difference: Option<Estimate>) -> Self {
        match difference.filter(|difference| !difference.contains(0.0)) {
            Some(difference) if difference.value > 0.0 => Self::Positive,
            Some(_) => Self::Negative,
            None => Self::Unclear,
        }
    }

    pub fn is_clear(self) -> bool {
        self != Self::Unclear
    }
}

/// Whether the interval of `higher` lies wholly above that of `lower`.
pub fn is_clearly_above(higher: Estimate, lower: Estimate) -> bool {
    higher.low > lower.high
}

/// Whether `higher` is clearly above `lower`, when the two were picked from `among` figures for how they came out.
///
/// Their difference is widened for every pair that could have been picked. That takes the figures to be independent,
/// and shared dice can also drive two apart, so their own intervals must not overlap either.
pub fn stands_above(higher: Estimate, lower: Estimate, among: usize) -> bool {
    let pairs = among as u64 * (among as u64).saturating_sub(1) / 2;
    is_clearly_above(higher, lower) && higher.less(lower).widened(pairs).low > 0.0
}

/// Whether a score is clearly more than a half.
pub fn is_better_than_even(score: Option<Estimate>) -> bool {
    score.is_some_and(|score| is_clearly_above(score, Estimate::exact(0.5)))
}

/// Whether a `gap` between two changes, which has no interval of its own, is clear. It is made of four figures (two
/// starts and two ends), and each is taken to be as uncertain as the `typical` one.
pub fn is_clear_gap_between_changes(gap: f64, typical: Estimate) -> bool {
    gap > 4.0 * typical.reach()
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;

    #[test]
    fn a_difference_has_a_sign_only_if_its_interval_stays_off_zero() {
        let signs = [about(0.5, 0.25), about(-0.5, 0.25), about(0.25, 0.25), about(-0.25, 0.25), None].map(Sign::of);
        assert_eq!(signs, [Sign::Positive, Sign::Negative, Sign::Unclear, Sign::Unclear, Sign::Unclear]);
    }

    #[test]
    fn intervals_that_touch_are_not_told_apart() {
        let [low, middle, high] = [1.0, 3.0, 3.5].map(|value| about(value, 1.0).unwrap());
        assert!(is_clearly_above(high, low));
        assert!(!is_clearly_above(middle, low) && !is_clearly_above(low, high));
        assert_eq!([about(0.75, 0.125), about(0.75, 0.25), None].map(is_better_than_even), [true, false, false]);
    }
}
