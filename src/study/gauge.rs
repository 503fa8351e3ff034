//! One army's metric, and all the metrics of a finished run.

use super::extent::Extent;
use super::request::{MetricChoice, army_number};
use super::{Metric, Summary};
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;
use crate::source::{Problem, Word, position_of, slip_in, suggest};
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gauge {
    pub side: Side,
    pub metric: Metric,
}

impl From<Gauge> for MetricChoice {
    fn from(gauge: Gauge) -> Self {
        Self { metric: gauge.metric.to_string(), army: army_number(gauge.side) }
    }
}

impl Gauge {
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
        Self::within(summary, &Extent::of(scenario))
    }

    pub(super) fn within(summary: &Summary, extent: &Extent) -> Self {
        let metrics = |side| std::array::from_fn(|at| summary.metric_within(extent, side, Metric::ALL[at]));
        Self { battles: summary.battles, metrics: BySide::new(metrics) }
    }

    pub fn get(&self, gauge: Gauge) -> Option<Estimate> {
        self.metrics[gauge.side][gauge.metric as usize]
    }
}
