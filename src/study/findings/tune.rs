//! How good the best cell of `tune` is.

use super::significance::contenders;
use crate::rules::Side;
use crate::stats::Estimate;
use crate::study::tune::{Finalist, Goal, Meets, Target, TuneResult};
use crate::study::{ArmyMetric, Metric};

/// A game with this share of draws may be balanced only because so little is decided.
const MANY_DRAWS: f64 = 0.25;
/// Both armies have the same.
pub const DRAWS: ArmyMetric = ArmyMetric { side: Side::First, metric: Metric::Draw };

#[derive(Clone, Debug)]
pub struct TuneFindings<'a> {
    pub best: &'a Finalist,
    pub conclusion: TuneConclusion,
    /// Whether the search looked at every cell, so that what it did not find is not there.
    pub tried_every_cell: bool,
}

#[derive(Clone, Debug)]
pub enum TuneConclusion {
    /// What was to be maximized is undefined in every cell that was tried.
    Undefined(ArmyMetric),
    /// What was to be maximized is highest in the best cell, though so many runners-up may be as good.
    Highest { army_metric: ArmyMetric, value: f64, as_good: usize },
    /// Whether the best cell meets all the targets, and those that it misses or may miss.
    Targets { meets: Meets, shortfalls: Vec<Shortfall> },
}

#[derive(Clone, Copy, Debug)]
pub struct Shortfall {
    pub target: Target,
    pub found: Option<Estimate>,
    pub miss: Miss,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    /// The interval lies outside the target, or the figure is undefined.
    Certain,
    /// The interval crosses an end of the target.
    Possible,
    /// The interval lies within the target, but no further than that of the luckiest finalist might.
    ByLuck,
}

impl Shortfall {
    fn of(target: Target, found: Option<Estimate>, confirmed: Meets) -> Option<Self> {
        let miss = match target.is_met(found) {
            Meets::No => Miss::Certain,
            Meets::Unsure => Miss::Possible,
            Meets::Yes => Miss::ByLuck,
        };
        (confirmed != Meets::Yes).then_some(Self { target, found, miss })
    }
}

/// Whether the goal itself says how many draws are wanted.
pub fn asks_about_draws(goal: &Goal) -> bool {
    goal.army_metrics().iter().any(|army_metric| army_metric.metric == Metric::Draw)
}

/// The finalist's share of draws, if they are many and the goal leaves them out.
pub fn unasked_draws(goal: &Goal, finalist: &Finalist) -> Option<Estimate> {
    finalist.figures.get(DRAWS).filter(|draws| draws.value >= MANY_DRAWS && !asks_about_draws(goal))
}

impl<'a> TuneFindings<'a> {
    /// `None` if the search came upon no legal cell.
    pub fn of(result: &'a TuneResult<'_>) -> Option<Self> {
        let (best, finalists) = (result.finalists.first()?, &result.finalists);
        let conclusion = match &result.study.goal {
            &Goal::Maximize(army_metric) => {
                best.figures.get(army_metric).map_or(TuneConclusion::Undefined(army_metric), |highest| {
                    let figures = Vec::from_iter(finalists.iter().map(|finalist| finalist.figures.get(army_metric)));
                    let as_good = contenders(&figures).len() - 1;
                    TuneConclusion::Highest { army_metric, value: highest.value, as_good }
                })
            }
            Goal::Targets(targets) => {
                let shortfall = |target: &Target| {
                    let found = best.figures.get(target.army_metric);
                    Shortfall::of(*target, found, target.is_confirmed(found, &best.scenario, finalists.len()))
                };
                TuneConclusion::Targets {
                    meets: best.meets,
                    shortfalls: targets.iter().filter_map(shortfall).collect(),
                }
            }
        };
        Some(Self { best, conclusion, tried_every_cell: result.cells_tried as u64 >= result.study.grid.size() })
    }
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;
    use crate::scenario::fixtures;

    fn miss([low, high]: [f64; 2], found: Option<Estimate>) -> Option<Miss> {
        let target = Target { army_metric: ArmyMetric { side: Side::First, metric: Metric::Turns }, low, high };
        let confirmed = target.is_confirmed(found, &fixtures::built_in("minimal", &["turns=12"]), 5);
        Shortfall::of(target, found, confirmed).map(|shortfall| shortfall.miss)
    }

    #[test]
    fn a_target_is_met_only_with_room_to_spare_and_missed_only_by_the_whole_interval() {
        use Miss::*;
        let found = [about(6.0, 1.0), about(6.75, 1.0), about(7.5, 1.0), about(8.5, 1.0), about(9.25, 1.0), None];
        assert_eq!(
            found.map(|found| miss([4.0, 8.0], found)),
            [None, Some(ByLuck), Some(Possible), Some(Possible), Some(Certain), Some(Certain)]
        );
    }

    #[test]
    fn a_target_that_ends_at_the_last_turn_needs_no_room_there() {
        assert_eq!(miss([4.0, 12.0], about(11.5, 0.5)), None);
    }
}
