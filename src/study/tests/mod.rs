mod blame;
mod campaign;
mod claims;
mod compare;
mod defaults;
mod even;
mod play;
mod properties;
mod run;

use super::Metric;
use super::run::{Run, RunResult};
use crate::rules::Side;
use crate::scenario::{BUILT_IN, Scenario, fixtures};
use crate::stats::Estimate;
use crate::trials::{Amount, Trials};

fn run(scenario: &Scenario, seed: u64, count: u64) -> RunResult<'_> {
    Run { scenario, seed, amount: Amount::Count(count) }.fight(&Trials::on(1), None).unwrap()
}

/// The first army's score in points, good to within about 1.
fn score_of(scenario: &Scenario) -> f64 {
    100.0 * run(scenario, 1, 10_000).metric(Side::First, Metric::Score).unwrap().value
}

fn score(name: &str, sets: &[&str]) -> f64 {
    score_of(&fixtures::built_in(name, sets))
}

fn shipped() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|file| file.name)
}

/// Whether `exact` lies within four standard errors, which is twice the interval's reach.
fn agrees(estimate: Estimate, exact: f64) -> bool {
    (estimate.value - exact).abs() <= estimate.reach() * 4.0 / 1.96
}
