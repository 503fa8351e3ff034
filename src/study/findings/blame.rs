//! Who is to blame. A man is given by his position among his army's brigadiers.

use super::significance::is_clearly_above;
use super::{Sign, value_or_zero};
use crate::stats::{Estimate, Highest};
use crate::study::blame::BlameResult;

#[derive(Clone, Debug)]
pub struct BlameFindings {
    /// Whether any runner was late or disobeyed.
    pub had_friction: bool,
    /// The sign of what all friction cost.
    pub total: Sign,
    /// Whether any cause or man has a negative cost, however unclear.
    pub has_negative_cost: bool,
    /// All men, the costliest first.
    pub ranked: Vec<usize>,
    /// The costliest man and those who cannot be told apart from him. Empty unless he clearly cost something.
    pub culprits: Vec<usize>,
    /// A battle that each man spoiled, if he spoiled any, the costliest man first.
    pub spoiled: Vec<TurningPoint>,
    /// A battle that was saved by the least costly man who saved any.
    pub saved: Option<TurningPoint>,
}

/// A battle whose result one man's disobedience changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningPoint {
    pub man: usize,
    pub battle: u64,
    /// He made the difference between a win and a loss, and not just a draw.
    pub is_reversal: bool,
}

impl TurningPoint {
    /// `swing` is the man's largest, in half points.
    pub fn of(man: usize, swing: Highest) -> Option<Self> {
        let (half_points, battle) = swing.get()?;
        (half_points > 0).then_some(Self { man, battle, is_reversal: half_points == 2 })
    }
}

impl BlameFindings {
    pub fn of(result: &BlameResult<'_>) -> Self {
        let faults = &result.tally.men;
        let costs: Vec<_> = (0..faults.len()).map(|man| result.cost_of(man)).collect();
        let causes = [result.total(), result.delay(), result.willfulness()];
        let ranked = costliest_first(&costs);
        Self {
            // A battle is refought only where friction came into it.
            had_friction: result.tally.fights != result.tally.battles,
            total: Sign::of(result.total()),
            has_negative_cost: causes.iter().chain(&costs).flatten().any(|cost| cost.value < 0.0),
            culprits: culprits(ranked.iter().filter_map(|&man| Some((man, result.sure_cost_of(man)?)))),
            spoiled: ranked.iter().filter_map(|&man| TurningPoint::of(man, faults[man].worst)).collect(),
            saved: ranked.iter().rev().find_map(|&man| TurningPoint::of(man, faults[man].best)),
            ranked,
        }
    }
}

fn costliest_first(costs: &[Option<Estimate>]) -> Vec<usize> {
    let mut men: Vec<usize> = (0..costs.len()).collect();
    men.sort_by(|a, b| value_or_zero(costs[*b]).total_cmp(&value_or_zero(costs[*a])));
    men
}

/// `ranked` has each man with his cost, the costliest first.
fn culprits(ranked: impl Iterator<Item = (usize, Estimate)>) -> Vec<usize> {
    let is_costly = |cost: Estimate| Sign::of(Some(cost)) == Sign::Positive;
    let mut ranked = ranked.peekable();
    let Some(&(_, worst)) = ranked.peek().filter(|(_, worst)| is_costly(*worst)) else { return Vec::new() };
    ranked.filter(|(_, cost)| is_costly(*cost) && !is_clearly_above(worst, *cost)).map(|(man, _)| man).collect()
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;

    fn blamed(costs: &[Option<Estimate>]) -> Vec<usize> {
        culprits(costliest_first(costs).into_iter().map(|man| (man, costs[man].unwrap())))
    }

    #[test]
    fn the_blame_is_shared_by_costly_men_who_cannot_be_told_apart() {
        assert_eq!(blamed(&[about(2.0, 1.0), about(6.0, 1.0)]), [1]);
        assert_eq!(blamed(&[about(5.0, 1.0), about(2.0, 1.0), about(6.0, 1.0)]), [2, 0]);
        // The second man overlaps with the first, but may have cost nothing.
        assert_eq!(blamed(&[about(6.0, 1.0), about(3.0, 4.0)]), [0]);
    }

    #[test]
    fn nobody_is_blamed_if_the_costliest_may_have_cost_nothing() {
        assert_eq!(blamed(&[about(3.0, 4.0), about(2.0, 1.0)]), [0; 0]);
        assert_eq!(blamed(&[]), [0; 0]);
    }

    #[test]
    fn a_turning_point_is_a_battle_whose_result_changed() {
        let point = |half_points| {
            let mut swing = Highest::default();
            swing.offer(half_points, 7);
            TurningPoint::of(0, swing).map(|point| (point.battle, point.is_reversal))
        };
        assert_eq!([-1, 0, 1, 2].map(point), [None, None, Some((7, false)), Some((7, true))]);
    }
}
