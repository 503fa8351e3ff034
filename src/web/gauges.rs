//! The few figures that follow every change, beside a pinned baseline.

use serde_json::{Value, json};

use crate::odds::{Fraction, decimal};
use crate::report::{figure, label, odds, percent};
use crate::rules::Side;
use crate::stats::Estimate;
use crate::study::Metric;
use crate::study::odds::OddsResult;
use crate::study::run::RunResult;

const SHOWN: [Metric; 8] = [
    Metric::Score,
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
    let (heading, men) = odds::passing(result);
    let passes = |(who, chance): (String, &Fraction)| {
        let share = decimal(chance);
        gauge(&heading, &who, format!("{} ({chance})", percent(share)), Some(Estimate::exact(share)))
    };
    men.into_iter().chain([("A new brigadier".to_owned(), &result.newcomer.passed)]).map(passes).collect()
}
