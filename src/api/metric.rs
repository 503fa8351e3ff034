use std::fmt;

use crate::source::Word;
use crate::{stats, study};

/// Something that a run measures for each army. It prints as its name in the table of `idiots run`, such as `on_order`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Metric(pub(super) study::Metric);

impl Metric {
    /// The share of battles won.
    pub const WIN: Self = Self(study::Metric::Win);
    /// The share of battles drawn.
    pub const DRAW: Self = Self(study::Metric::Draw);
    /// The share of battles lost.
    pub const LOSS: Self = Self(study::Metric::Loss);
    /// The share of battles won, plus half the share drawn.
    pub const SCORE: Self = Self(study::Metric::Score);
    /// The turns that a battle lasts.
    pub const TURNS: Self = Self(study::Metric::Turns);
    /// The army's own units that rout in a battle.
    pub const UNITS_ROUTED: Self = Self(study::Metric::UnitsRouted);
    /// The commander's visits to his brigadiers in a battle.
    pub const VISITS: Self = Self(study::Metric::Visits);
    /// The runners that he sends in a battle.
    pub const RUNNERS: Self = Self(study::Metric::Runners);
    /// The rolls for orders in a battle.
    pub const RUNNER_ROLLS: Self = Self(study::Metric::RunnerRolls);
    /// The share of those rolls that pass.
    pub const PASSED: Self = Self(study::Metric::Passed);
    /// The share of those rolls that end in disobedience.
    pub const DISOBEYED: Self = Self(study::Metric::Disobeyed);
    /// The turns of a runner's journey.
    pub const DELAY: Self = Self(study::Metric::Delay);
    /// The share of brigade-turns spent under the wanted order.
    pub const ON_ORDER: Self = Self(study::Metric::OnOrder);
    /// The orders that the army's brigadiers disobey in a battle.
    pub const ORDERS_DISOBEYED: Self = Self(study::Metric::OrdersDisobeyed);
    /// The share of battles in which none of them disobeys.
    pub const QUIET: Self = Self(study::Metric::Quiet);
    /// The share of battles in which one of them is sent Hold, and assaults.
    pub const TOLD_TO_HOLD: Self = Self(study::Metric::ToldToHold);
    /// The share of the army's runners who are lost when their order is due, under house rules.
    pub const RUNNERS_LOST: Self = Self(study::Metric::RunnersLost);
    /// The share of its brigadiers' rolls after which they obey late, under house rules.
    pub const DELAYED: Self = Self(study::Metric::Delayed);
    /// The share of their rolls after which they ignore the order, under house rules.
    pub const IGNORED: Self = Self(study::Metric::Ignored);

    /// Every metric, in the order of the table. A later version may have more.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        study::Metric::ALL.iter().copied().map(Self)
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.0.word())
    }
}

/// A simulated figure and its 95% interval. A share lies from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate(pub(super) stats::Estimate);

impl Estimate {
    /// The figure, as the battles gave it.
    pub fn value(self) -> f64 {
        self.0.value
    }

    /// The low end of the interval.
    pub fn low(self) -> f64 {
        self.0.low
    }

    /// The high end of the interval.
    pub fn high(self) -> f64 {
        self.0.high
    }
}
