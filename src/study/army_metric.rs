//! One army's metric, and all the metrics of a finished run.

use super::bounds::MetricBounds;
use super::request::{MetricChoice, army_number};
use super::{Metric, Summary};
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;
use crate::source::{Problem, Word, position_of, slip_in, suggest};
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArmyMetric {
    pub side: Side,
    pub metric: Metric,
}

impl From<ArmyMetric> for MetricChoice {
    fn from(army_metric: ArmyMetric) -> Self {
        Self { metric: army_metric.metric.to_string(), army: army_number(army_metric.side) }
    }
}

impl ArmyMetric {
    pub fn chosen(choice: &MetricChoice, scenario: &Scenario) -> Result<Self, Problem> {
        Self::parse(&choice.metric, choice.army.as_deref(), scenario)
    }

    /// Reads `army.A.METRIC`, or a bare metric, which is that of `army`.
    pub fn parse(text: &str, army: Option<&str>, scenario: &Scenario) -> Result<Self, Problem> {
        let (army, metric) = match text.rsplit_once('.').map(|(path, metric)| (path.split_once('.'), metric)) {
            None => (army, text),
            Some((Some((first, army)), metric)) if position_of(first, &["army"]).is_some() => {
                (Some(army.trim().trim_matches(['"', '\''])), metric)
            }
            Some(_) => {
                return Err(Problem::new(
                    format!("`{text}` names no metric"),
                    slip_in(text).unwrap_or("write army.A.METRIC, as in army.1.score"),
                ));
            }
        };
        let unknown = || Problem::new(format!("there is no metric `{metric}`"), suggest(metric, Metric::WORDS));
        Ok(Self { side: scenario.side(army)?, metric: Metric::parse(metric).ok_or_else(unknown)? })
    }
}

/// The table of `run`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    pub battles: u64,
    pub metrics: BySide<[Option<Estimate>; Metric::ALL.len()]>,
}

impl Figures {
    pub fn of(summary: &Summary, scenario: &Scenario) -> Self {
        Self::within(summary, &MetricBounds::of(scenario))
    }

    pub(super) fn within(summary: &Summary, bounds: &MetricBounds) -> Self {
        let metrics = |side| std::array::from_fn(|at| summary.metric_within(bounds, side, Metric::ALL[at]));
        Self { battles: summary.battles, metrics: BySide::new(metrics) }
    }

    pub fn get(&self, army_metric: ArmyMetric) -> Option<Estimate> {
        self.metrics[army_metric.side][army_metric.metric as usize]
    }
}
