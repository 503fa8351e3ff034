//! `replay`: one battle of a run, with every event kept.

use super::run::Series;
use crate::battle::{Event, Outcome, Staff};
use crate::dice::Luck;
use crate::scenario::Scenario;

#[derive(Clone, Debug)]
pub struct Replay<'a> {
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub number: u64,
    pub staff: Staff,
    pub events: Vec<Event>,
    pub outcome: Outcome,
}

impl<'a> Replay<'a> {
    /// Battle `number` of the run with this `seed`.
    pub fn fight(scenario: &'a Scenario, seed: u64, number: u64) -> Self {
        let (mut series, mut events) = (Series::new(scenario, Luck::seeded(seed)), Vec::new());
        let outcome = series.fight(number, &mut events);
        Self { scenario, seed, number, staff: series.staff, events, outcome }
    }
}
