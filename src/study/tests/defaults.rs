//! `adaptive` and `shrewd` must earn their names. `docs/plans-and-strategies.md` has the figures.

use std::ops::RangeInclusive;

use super::*;
use crate::doctrine::{Doctrine, Strategy};

/// Neither these dice nor these scenarios may be used to tune the two files. Scenarios from 1,000 up are for that.
const FRESH_SEED: u64 = 7;
const FRESH_SCENARIOS: RangeInclusive<u64> = 1..=100;

fn points(scenario: &Scenario, seed: u64, count: u64) -> f64 {
    100.0 * run(scenario, seed, count).metric(Side::First, Metric::Score).unwrap().value
}

fn mean(scores: &[f64]) -> f64 {
    scores.iter().sum::<f64>() / scores.len() as f64
}

#[test]
fn shrewd_is_best_over_the_built_in_scenarios_and_near_the_best_in_each() {
    let scores = |strategy: &str| -> Vec<f64> {
        let set = format!("army.1.strategy={strategy}");
        shipped().map(|name| points(&fixtures::built_in(name, &[&set]), FRESH_SEED, 10_000)).collect()
    };
    let shrewd = scores("shrewd");
    for rival in Strategy::BUILT_IN.iter().map(|file| file.name).filter(|name| !["shrewd", "perfect"].contains(name)) {
        let theirs = scores(rival);
        let is_near = shrewd.iter().zip(&theirs).all(|(ours, theirs)| theirs - ours <= 5.0);
        assert!(is_near && mean(&shrewd) > mean(&theirs), "shrewd: {shrewd:?}, {rival}: {theirs:?}");
    }
}

#[test]
fn orders_are_worth_giving_in_even_scenarios() {
    let [silent, shrewd, perfect] = ["silent", "shrewd", "perfect"].map(|strategy| {
        let set = format!("army.1.strategy={strategy}");
        // Each scenario has dice of its own, which the three strategies share.
        let score = |number| points(&fixtures::text(&even::text(number), &[&set]), FRESH_SEED + number, 400);
        FRESH_SCENARIOS.map(score).collect::<Vec<_>>()
    });
    let [shrewd, perfect] = [shrewd, perfect].map(|scores| {
        let leads: Vec<f64> = scores.iter().zip(&silent).map(|(score, silent)| score - silent).collect();
        let variance = leads.iter().map(|lead| (lead - mean(&leads)).powi(2)).sum::<f64>() / 99.0;
        let behind = leads.iter().filter(|lead| **lead < 0.0).count();
        println!(
            "leads silent by {:.1} ± {:.1}, and trails it in {behind}",
            mean(&leads),
            1.984 * (variance / 100.0).sqrt()
        );
        mean(&leads)
    });
    assert!(shrewd >= 5.0 && perfect >= 10.0, "shrewd leads by {shrewd}, and perfect by {perfect}");
}
