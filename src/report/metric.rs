//! The metrics of `run`, as every study names and shows them.

use super::chart::Axis;
use super::phrase::{Unit, amount, percent, round_percent, share};
use super::table::{Cell, row};
use crate::scenario::Scenario;
use crate::source::Word;
use crate::stats::Estimate;
use crate::study::{ArmyMetric, Figures, Metric};

pub(super) const COLUMNS: [&str; 6] = ["army", "metric", "value", "low", "high", "n"];

/// A row with those columns for each army and metric.
pub(super) fn rows(scenario: &Scenario, figures: &Figures) -> impl Iterator<Item = Vec<Cell>> {
    scenario.armies.iter().flat_map(move |(side, army)| {
        let figures = Metric::ALL.iter().zip(figures.metrics[side]).zip(std::iter::repeat(figures.battles));
        figures
            .map(move |((metric, figure), battles)| row![&army.name, metric.word(), ..Cell::estimate(figure), battles])
    })
}

/// A metric in a designer's words.
pub fn label(metric: Metric) -> &'static str {
    match metric {
        Metric::Win => "Wins",
        Metric::Draw => "Draws",
        Metric::Loss => "Losses",
        Metric::Score => "Score (wins plus half the draws)",
        Metric::Turns => "Turns a battle",
        Metric::UnitsRouted => "Own units routed a battle",
        Metric::Visits => "Visits by the CinC a battle",
        Metric::Runners => "Runners sent a battle",
        Metric::RunnerRolls => "Rolls for orders a battle",
        Metric::Passed => "Rolls passed",
        Metric::Disobeyed => "Rolls that ended in disobedience",
        Metric::Delay => "Turns of a runner's journey",
        Metric::OnOrder => "Time under the wanted order",
        Metric::OrdersDisobeyed => "Orders disobeyed a battle",
        Metric::Quiet => "Battles with no disobedience",
        Metric::ToldToHold => "Battles with an assault against Hold",
        Metric::RunnersLost => "Runners who were lost",
        Metric::Delayed => "Rolls that ended in a delay",
        Metric::Ignored => "Rolls that ended in carrying on",
    }
}

/// What a metric counts for one army.
pub(super) fn meaning(metric: Metric) -> &'static str {
    match metric {
        Metric::Win => "The battles that the army wins.",
        Metric::Draw => "The battles that are drawn.",
        Metric::Loss => "The battles that it loses.",
        Metric::Score => "Its wins plus half the draws.",
        Metric::Turns => "The turns that a battle lasts.",
        Metric::UnitsRouted => "Its own units that rout in a battle.",
        Metric::Visits => "Its CinC's visits to his brigadiers in a battle.",
        Metric::Runners => "The runners that he sends in a battle.",
        Metric::RunnerRolls => "Its brigadiers' rolls for orders in a battle.",
        Metric::Passed => "Those of their rolls that pass.",
        Metric::Disobeyed => "Those of their rolls that end in disobedience.",
        Metric::Delay => "The turns of a runner's journey.",
        Metric::OnOrder => "The time that its unbroken brigades spend under the wanted order.",
        Metric::OrdersDisobeyed => "The orders that its brigadiers disobey in a battle.",
        Metric::Quiet => "The battles in which none of its brigadiers disobeys.",
        Metric::ToldToHold => "The battles in which one of its brigadiers is sent Hold, and assaults.",
        Metric::RunnersLost => "Those of its runners who are lost when their order is due, under house rules.",
        Metric::Delayed => "Those of its brigadiers' rolls after which they obey late, under house rules.",
        Metric::Ignored => "Those of their rolls after which they ignore the order, under house rules.",
    }
}

/// A metric's figure with its interval.
pub fn figure(metric: Metric, estimate: Option<Estimate>) -> String {
    if metric.is_share() { share(estimate) } else { amount(estimate) }
}

/// The value alone, for a title.
pub(super) fn rounded(metric: Metric, value: f64) -> String {
    if metric.is_share() { round_percent(value) } else { Unit::Amount.size(value) }
}

/// Two values that clearly differ, with a decimal more if they would read alike.
pub(super) fn rounded_apart(metric: Metric, values: [f64; 2]) -> [String; 2] {
    match values.map(|value| rounded(metric, value)) {
        [first, second] if first == second && metric.is_share() => values.map(percent),
        apart => apart,
    }
}

pub(super) fn unit(metric: Metric) -> Unit {
    if metric.is_share() { Unit::Share } else { Unit::Amount }
}

/// "the score of Ruritania", to stand in a sentence.
pub(super) fn name(scenario: &Scenario, ArmyMetric { side, metric }: ArmyMetric) -> String {
    let noun = match metric {
        Metric::Win => "win rate",
        Metric::Draw => "share of draws",
        Metric::Loss => "loss rate",
        Metric::Score => "score",
        Metric::Turns => return "the number of turns".to_owned(),
        Metric::UnitsRouted => "number of routed units",
        Metric::Visits => "number of visits",
        Metric::Runners => "number of runners",
        Metric::RunnerRolls => "number of rolls",
        Metric::Passed => "pass rate",
        Metric::Disobeyed => "rate of disobedience",
        Metric::Delay => "runners' delay",
        Metric::OnOrder => "time on order",
        Metric::OrdersDisobeyed => "number of disobeyed orders",
        Metric::Quiet => "share of quiet battles",
        Metric::ToldToHold => "rate of assaults against Hold",
        Metric::RunnersLost => "share of lost runners",
        Metric::Delayed => "share of delayed orders",
        Metric::Ignored => "share of ignored orders",
    };
    format!("the {noun} of {}", scenario.armies[side].name)
}

/// Wins and scores are seen against an even chance.
pub(super) fn axis(metric: Metric) -> Axis {
    let guides = Vec::from_iter(matches!(metric, Metric::Win | Metric::Loss | Metric::Score).then_some(0.5));
    Axis { label: label(metric).to_owned(), percent: metric.is_share(), guides, ..Axis::default() }
}
