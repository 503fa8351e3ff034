//! The few figures that follow every change, beside a pinned baseline.

use serde_json::{Value, json};

use crate::odds::{Fraction, decimal};
use crate::report::{figure, label, percent};
use crate::rules::{Character, Order, Side};
use crate::stats::Estimate;
use crate::study::Metric;
use crate::study::odds::OddsResult;
use crate::study::run::RunResult;

const SHOWN: [Metric; 7] = [
    Metric::Win,
    Metric::Passed,
    Metric::Disobeyed,
    Metric::OnOrder,
    Metric::OrdersDisobeyed,
    Metric::Quiet,
    Metric::ToldToHold,
];

/// A figure under a `group`'s heading. Only a `share` is drawn as a bar.
fn gauge(group: &str, label: &str, text: String, share: Option<Estimate>) -> Value {
    json!({ "group": group, "label": label, "text": text, "share": share.map(|it| [it.value, it.low, it.high]) })
}

pub fn simulated(result: &RunResult<'_>) -> Value {
    let of_army = |side: Side| {
        SHOWN.map(|metric| {
            let estimate = result.metric(side, metric);
            let share = estimate.filter(|_| metric.is_share());
            gauge(&result.scenario.armies[side].name, label(metric), figure(metric, estimate), share)
        })
    };
    Side::BOTH.into_iter().flat_map(of_army).collect()
}

pub fn exact(result: &OddsResult<'_>) -> Value {
    let passes = |who: &str, chance: &Fraction| {
        gauge(
            "Passes his roll",
            who,
            format!("{} ({chance})", percent(decimal(chance))),
            Some(Estimate::exact(decimal(chance))),
        )
    };
    let cases = result.cases.iter().filter(|case| (case.man.character, case.sent) == (Character::UNSURE, Order::Hold));
    let rated = cases.map(|case| passes(&format!("Rated {}", case.man.rating), &case.passed));
    rated.chain([passes("A new brigadier", &result.newcomer.passed)]).collect()
}
