//! Who is to blame. A man is given by his position among his army's brigadiers.

use super::significance::contenders;
use super::{Sign, value_or_zero};
use crate::stats::{Estimate, Highest};
use crate::study::blame::BlameResult;

#[derive(Clone, Debug)]
pub struct BlameFindings {
    /// Whether any runner was late or disobeyed.
    pub had_friction: bool,
    /// The sign of what all friction cost.
    pub total: Sign,
    /// Whether any cause or man clearly has a negative cost.
    pub has_negative_cost: bool,
    /// All men, the costliest first.
    pub ranked: Vec<usize>,
    /// The men who may be the costliest. Empty unless the one who came out so clearly cost something.
    pub culprits: Vec<usize>,
    /// The sign of what each man cost. None is positive unless there are culprits.
    pub signs: Vec<Sign>,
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
        let (ranked, looks) = (costliest_first(&costs), causes.len() + costs.len());
        Self {
            // A battle is refought only where friction came into it.
            had_friction: result.tally.fights != result.tally.battles,
            total: Sign::of(result.total()),
            has_negative_cost: causes.iter().chain(&costs).any(|cost| Sign::among(*cost, looks) == Sign::Negative),
            culprits: culprits(&costs),
            signs: signs(&costs),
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

fn culprits(costs: &[Option<Estimate>]) -> Vec<usize> {
    let suspects = contenders(costs);
    let is_costly = |man: &usize| Sign::among(costs[*man], costs.len()) == Sign::Positive;
    if suspects.first().is_some_and(is_costly) { suspects } else { Vec::new() }
}

fn signs(costs: &[Option<Estimate>]) -> Vec<Sign> {
    let is_anyone_blamed = !culprits(costs).is_empty();
    let signs = costs.iter().map(|cost| Sign::among(*cost, costs.len()));
    signs.map(|sign| if sign == Sign::Positive && !is_anyone_blamed { Sign::Unclear } else { sign }).collect()
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;

    #[test]
    fn no_man_is_singled_out_while_another_may_have_cost_as_much() {
        assert_eq!(culprits(&[about(2.0, 1.0), about(6.0, 1.0)]), [1]);
        assert_eq!(culprits(&[about(5.0, 1.0), about(2.0, 1.0), about(6.0, 1.0)]), [2, 0]);
        // The second man may have cost nothing, or more than the first.
        assert_eq!(culprits(&[about(6.0, 1.0), about(3.0, 4.0)]), [0, 1]);
    }

    #[test]
    fn nobody_is_blamed_if_the_costliest_may_have_cost_nothing() {
        assert_eq!(culprits(&[about(3.0, 4.0), about(2.0, 1.0)]), [0; 0]);
        assert_eq!(culprits(&[]), [0; 0]);
    }

    #[test]
    fn a_mans_sign_allows_for_the_others_and_accuses_nobody_if_nobody_is_blamed() {
        use Sign::{Negative, Positive, Unclear};
        // 2.1 standard errors are clear alone, but not among four.
        let costs = [9.0, 2.1, -2.1, -9.0].map(|cost| about(cost, 1.96));
        assert_eq!(signs(&costs), [Positive, Unclear, Unclear, Negative]);
        assert_eq!(signs(&[about(3.0, 4.0), about(2.0, 1.0)]), [Unclear; 2]);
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
