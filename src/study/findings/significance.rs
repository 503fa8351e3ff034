//! Is this difference real, or could it be chance? Every finding asks here, and says how many things it looked at.
//! docs/statistics.md has the method, and how often it errs.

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
    /// For the only difference that was looked at, or one whose interval already allows for the others.
    pub fn of(difference: Option<Estimate>) -> Self {
        match difference.filter(|difference| !difference.contains(0.0)) {
            Some(difference) if difference.value > 0.0 => Self::Positive,
            Some(_) => Self::Negative,
            None => Self::Unclear,
        }
    }

    /// For one of several differences, any of which would have been told.
    pub fn among(difference: Option<Estimate>, looks: usize) -> Self {
        Self::of(difference.map(|difference| difference.widened(looks as u64)))
    }

    pub fn is_clear(self) -> bool {
        self != Self::Unclear
    }
}

/// Whether the interval of `higher` lies wholly above that of `lower`.
pub fn is_clearly_above(higher: Estimate, lower: Estimate) -> bool {
    higher.low > lower.high
}

/// The interval by which to judge a figure that was picked, from so many `choices`, for how it came out.
///
/// The choices count twice, which aims at half the promised rate of errors. A stretched interval is only an
/// approximation, and the promise has to hold with few battles too.
pub fn picked(figure: Estimate, choices: u64) -> Estimate {
    figure.widened(2 * choices)
}

/// Whether `higher` is clearly above `lower`, when the two are one of so many `pairs` that could have been told.
///
/// The test of their difference takes them to be independent. Shared dice can also drive two figures apart, so their own
/// intervals must not overlap either.
pub fn is_above_among_pairs(higher: Estimate, lower: Estimate, pairs: u64) -> bool {
    is_clearly_above(higher, lower) && picked(higher.less(lower), pairs).low > 0.0
}

/// The same for any two of so many `figures`.
pub fn stands_above(higher: Estimate, lower: Estimate, figures: usize) -> bool {
    is_above_among_pairs(higher, lower, figures as u64 * (figures as u64).saturating_sub(1) / 2)
}

/// The positions of the figures that may truly be the highest: the one that came out so, and then all that it does not
/// stand above.
pub fn contenders(figures: &[Option<Estimate>]) -> Vec<usize> {
    let mut ranked = Vec::from_iter(figures.iter().enumerate().filter_map(|(at, figure)| Some((at, (*figure)?))));
    ranked.sort_by(|(_, a), (_, b)| b.value.total_cmp(&a.value));
    let may_lead = ranked.iter().filter(|(_, figure)| !stands_above(ranked[0].1, *figure, ranked.len()));
    may_lead.map(|(at, _)| *at).collect()
}

/// Whether a score is clearly more than a half.
pub fn is_better_than_even(score: Option<Estimate>) -> bool {
    score.is_some_and(|score| is_clearly_above(score, Estimate::exact(0.5)))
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
    fn what_is_clear_alone_need_not_be_among_many() {
        // 2.5 standard errors leave 1.2% in the two tails: under 5% / 4, and over 5% / 5.
        let signs = [1, 4, 5].map(|looks| Sign::among(about(2.5, 1.96), looks));
        assert_eq!(signs, [Sign::Positive, Sign::Positive, Sign::Unclear]);
    }

    #[test]
    fn a_figure_contends_if_the_highest_does_not_stand_above_it() {
        assert_eq!(contenders(&[about(9.5, 1.0), about(10.0, 1.0), None, about(7.0, 1.0), about(5.0, 6.0)]), [1, 0, 4]);
        assert_eq!(contenders(&[None]), [0; 0]);
    }

    #[test]
    fn intervals_that_touch_are_not_told_apart() {
        let [low, middle, high] = [1.0, 3.0, 3.5].map(|value| about(value, 1.0).unwrap());
        assert!(is_clearly_above(high, low));
        assert!(!is_clearly_above(middle, low) && !is_clearly_above(low, high));
        assert_eq!([about(0.75, 0.125), about(0.75, 0.25), None].map(is_better_than_even), [true, false, false]);
    }
}
