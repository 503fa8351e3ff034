//! How good the best cell of `tune` is.

use super::significance::is_clearly_above;
use crate::stats::Estimate;
use crate::study::ArmyMetric;
use crate::study::tune::{Finalist, Goal, Meets, Target, TuneResult};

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
    /// Otherwise the interval lies partly within the target.
    pub is_certain: bool,
}

impl Shortfall {
    fn of(target: Target, found: Option<Estimate>) -> Option<Self> {
        let meets = target.is_met(found);
        (meets != Meets::Yes).then_some(Self { target, found, is_certain: meets == Meets::No })
    }
}

impl<'a> TuneFindings<'a> {
    /// `None` if the search came upon no legal cell.
    pub fn of(result: &'a TuneResult<'_>) -> Option<Self> {
        let (best, others) = result.finalists.split_first()?;
        let conclusion = match &result.study.goal {
            &Goal::Maximize(army_metric) => {
                best.figures.get(army_metric).map_or(TuneConclusion::Undefined(army_metric), |highest| {
                    let as_good = count_as_good(highest, others.iter().map(|other| other.figures.get(army_metric)));
                    TuneConclusion::Highest { army_metric, value: highest.value, as_good }
                })
            }
            Goal::Targets(targets) => {
                let shortfall = |target: &Target| Shortfall::of(*target, best.figures.get(target.army_metric));
                TuneConclusion::Targets {
                    meets: best.meets,
                    shortfalls: targets.iter().filter_map(shortfall).collect(),
                }
            }
        };
        Some(Self { best, conclusion, tried_every_cell: result.cells_tried as u64 >= result.study.grid.size() })
    }
}

fn count_as_good(highest: Estimate, others: impl IntoIterator<Item = Option<Estimate>>) -> usize {
    others.into_iter().flatten().filter(|other| !is_clearly_above(highest, *other)).count()
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;
    use crate::rules::Side;
    use crate::study::Metric;

    #[test]
    fn a_runner_up_may_be_as_good_if_its_interval_reaches_the_winners() {
        let others = [about(9.5, 1.0), about(8.0, 1.0), about(7.0, 1.0), None];
        assert_eq!(count_as_good(about(10.0, 1.0).unwrap(), others), 2);
    }

    #[test]
    fn a_target_is_certainly_missed_only_if_the_interval_lies_outside_it() {
        let target =
            Target { army_metric: ArmyMetric { side: Side::First, metric: Metric::Turns }, low: 4.0, high: 8.0 };
        let found = [about(6.0, 1.0), about(7.5, 1.0), about(8.5, 1.0), about(9.5, 1.0), None];
        let certain = found.map(|found| Shortfall::of(target, found).map(|shortfall| shortfall.is_certain));
        assert_eq!(certain, [None, Some(false), Some(false), Some(true), Some(true)]);
    }
}
