//! The metrics of a run, and the sums over its battles that give them.

use serde::{Deserialize, Serialize};

use super::ArmyMetric;
use super::bounds::MetricBounds;
use super::record::Record;
use crate::battle::Outcome;
use crate::rules::{BySide, Response, Rules, Side};
use crate::scenario::Scenario;
use crate::source::words;
use crate::stats::{Estimate, Mean, Ratio, merge_fields, wilson};

words! {
    pub enum Metric {
        Win = "win",
        Draw = "draw",
        Loss = "loss",
        Score = "score",
        Turns = "turns",
        UnitsRouted = "units_routed",
        Visits = "visits",
        Runners = "runners",
        RunnerRolls = "runner_rolls",
        Passed = "passed",
        Disobeyed = "disobeyed",
        Delay = "delay",
        OnOrder = "on_order",
        OrdersDisobeyed = "orders_disobeyed",
        Quiet = "quiet",
        ToldToHold = "told_to_hold",
        RunnersLost = "runners_lost",
        Delayed = "delayed",
        Ignored = "ignored",
    }
}

impl Metric {
    /// What one battle adds to the metric of `side`: a numerator and a denominator.
    #[inline(always)]
    pub(super) fn observe(self, side: Side, outcome: &Outcome, record: &Record) -> (u32, u32) {
        let army = &record.armies[side];
        let (rolls, turns) = (|| army.total(|man| man.rolls), || army.turns[..outcome.turns.into()].iter());
        let disobeyed = || army.total(|man| man.disobeyed);
        match self {
            Self::Win => ((outcome.winner == Some(side)).into(), 1),
            Self::Draw => (outcome.winner.is_none().into(), 1),
            Self::Loss => ((outcome.winner == Some(side.enemy())).into(), 1),
            Self::Score => (outcome.half_points(side).into(), 2),
            Self::Turns => (outcome.turns.into(), 1),
            Self::UnitsRouted => (outcome.routed[side], 1),
            Self::Visits => (army.total(|man| man.visits), 1),
            Self::Runners => (army.runners, 1),
            Self::RunnerRolls => (rolls(), 1),
            Self::Passed => (army.total(|man| man.passed), rolls()),
            Self::Disobeyed => (disobeyed(), rolls()),
            Self::Delay => (army.journeys, army.runners),
            Self::OnOrder => (turns().map(|turn| turn.on_order).sum(), turns().map(|turn| turn.brigades).sum()),
            Self::OrdersDisobeyed => (disobeyed(), 1),
            Self::Quiet => ((disobeyed() == 0).into(), 1),
            Self::ToldToHold => (army.assaulted_against_hold.into(), 1),
            Self::RunnersLost => (army.runners_lost, army.runners_lost + army.runners_arrived),
            Self::Delayed => (army.delayed, rolls()),
            Self::Ignored => (army.ignored, rolls()),
        }
    }

    /// Whether it can be other than 0 under these rules. Only house rules give the last three.
    pub fn arises_under(self, rules: &Rules) -> bool {
        match self {
            Self::RunnersLost => rules.runner_lost.is_some(),
            Self::Delayed => rules.results.iter().any(|row| matches!(row.then, Response::Delays(_))),
            Self::Ignored => rules.results.iter().any(|row| row.then == Response::Ignores),
            _ => true,
        }
    }

    /// Whether the metric lies from 0 to 1.
    pub fn is_share(self) -> bool {
        use Metric::*;
        match self {
            Win | Draw | Loss | Score | Passed | Disobeyed | OnOrder | Quiet | ToldToHold => true,
            RunnersLost | Delayed | Ignored => true,
            Turns | UnitsRouted | Visits | Runners | RunnerRolls | Delay | OrdersDisobeyed => false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct ArmySums {
    wins: u64,
    half_points: Mean,
    routed: Mean,
    visits: Mean,
    runners: Mean,
    rolls: Mean,
    passed: Ratio,
    disobeyed: Ratio,
    delay: Ratio,
    on_order: Ratio,
    orders_disobeyed: Mean,
    quiet: u64,
    told_to_hold: u64,
    runners_lost: Ratio,
    delayed: Ratio,
    ignored: Ratio,
}
merge_fields!(
    ArmySums: wins, half_points, routed, visits, runners, rolls, passed, disobeyed, delay, on_order, orders_disobeyed,
    quiet, told_to_hold, runners_lost, delayed, ignored
);

/// Enough for every `Metric` of both armies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub battles: u64,
    pub(super) turns: Mean,
    armies: BySide<ArmySums>,
}
merge_fields!(Summary: battles, turns, armies);

impl Summary {
    pub fn add(&mut self, outcome: &Outcome, record: &Record) {
        self.battles += 1;
        self.turns.add(outcome.turns);
        for side in Side::BOTH {
            let (sums, observe) = (&mut self.armies[side], |metric: Metric| metric.observe(side, outcome, record));
            let add = |ratio: &mut Ratio, (part, whole)| ratio.add(part, whole);
            sums.wins += u64::from(observe(Metric::Win).0);
            sums.half_points.add(observe(Metric::Score).0);
            sums.routed.add(observe(Metric::UnitsRouted).0);
            sums.visits.add(observe(Metric::Visits).0);
            sums.runners.add(observe(Metric::Runners).0);
            sums.rolls.add(observe(Metric::RunnerRolls).0);
            add(&mut sums.passed, observe(Metric::Passed));
            add(&mut sums.disobeyed, observe(Metric::Disobeyed));
            add(&mut sums.delay, observe(Metric::Delay));
            add(&mut sums.on_order, observe(Metric::OnOrder));
            sums.orders_disobeyed.add(observe(Metric::OrdersDisobeyed).0);
            sums.quiet += u64::from(observe(Metric::Quiet).0);
            sums.told_to_hold += u64::from(observe(Metric::ToldToHold).0);
            add(&mut sums.runners_lost, observe(Metric::RunnersLost));
            add(&mut sums.delayed, observe(Metric::Delayed));
            add(&mut sums.ignored, observe(Metric::Ignored));
        }
    }

    /// `None` where it is undefined, as a share of no rolls is.
    pub fn metric(&self, scenario: &Scenario, side: Side, metric: Metric) -> Option<Estimate> {
        self.metric_within(&MetricBounds::of(scenario), side, metric)
    }

    pub(super) fn metric_within(&self, bounds: &MetricBounds, side: Side, metric: Metric) -> Option<Estimate> {
        let (sums, losses) = (&self.armies[side], self.armies[side.enemy()].wins);
        let [least, most] = bounds.range(ArmyMetric { side, metric });
        match metric {
            Metric::Win => wilson(sums.wins, self.battles),
            Metric::Draw => wilson(self.battles - sums.wins - losses, self.battles),
            Metric::Loss => wilson(losses, self.battles),
            Metric::Score => sums.half_points.share_of(2),
            Metric::Turns => self.turns.between(least, most),
            Metric::UnitsRouted => sums.routed.between(least, most),
            Metric::Visits => sums.visits.between(least, most),
            Metric::Runners => sums.runners.between(least, most),
            Metric::RunnerRolls => sums.rolls.between(least, most),
            Metric::Passed => sums.passed.share(),
            Metric::Disobeyed => sums.disobeyed.share(),
            Metric::Delay => sums.delay.between(least, most),
            Metric::OnOrder => sums.on_order.share(),
            Metric::OrdersDisobeyed => sums.orders_disobeyed.between(least, most),
            Metric::Quiet => wilson(sums.quiet, self.battles),
            Metric::ToldToHold => wilson(sums.told_to_hold, self.battles),
            Metric::RunnersLost => sums.runners_lost.share(),
            Metric::Delayed => sums.delayed.share(),
            Metric::Ignored => sums.ignored.share(),
        }
    }
}
