//! What the figures of each study show, as plain values: who is to blame, who rose, which candidate is best.
//!
//! A report only puts these into words. Whether a difference is clear is decided in `significance` alone.

pub mod blame;
pub mod campaign;
pub mod careers;
pub mod chronicle;
pub mod compare;
pub mod odds;
pub mod play;
pub mod playtest;
pub mod replay;
pub mod roster;
pub mod run;
pub mod sensitivity;
pub mod significance;
pub mod sweep;
pub mod tune;

pub use significance::Sign;

use crate::stats::Estimate;
use crate::study::Metric;

/// A rule binds both armies, so it can change the game and leave the score as it was. These figures then show it.
pub const FEEL_OF_THE_GAME: [Metric; 6] =
    [Metric::Disobeyed, Metric::OnOrder, Metric::Quiet, Metric::Draw, Metric::Turns, Metric::UnitsRouted];

/// Orders changes of different metrics: shares by their size, and then amounts, whose sizes cannot be compared.
fn sort_by_weight<T>(changes: &mut [T], change: impl Fn(&T) -> (Metric, f64)) {
    let weight = |(metric, change): (Metric, f64)| if metric.is_share() { change.abs() } else { 0.0 };
    changes.sort_by(|a, b| weight(change(b)).total_cmp(&weight(change(a))));
}

/// For ranking and for titles, an undefined figure counts as 0.
pub fn value_or_zero(estimate: Option<Estimate>) -> f64 {
    estimate.map_or(0.0, |estimate| estimate.value)
}

/// A hand-made figure for tests: `value`, give or take `reach`.
#[cfg(test)]
fn about(value: f64, reach: f64) -> Option<Estimate> {
    Some(Estimate { value, low: value - reach, high: value + reach })
}
