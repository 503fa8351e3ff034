//! `replay`: one battle of a run, with every event kept.

use crate::battle::{Engine, Event, Outcome, Staff};
use crate::dice::Luck;
use crate::scenario::Scenario;

#[derive(Clone, Debug)]
pub struct Replay<'a> {
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub number: u64,
    /// The number of the campaign that it is a battle of, if it is.
    pub campaign: Option<u64>,
    pub staff: Staff,
    pub events: Vec<Event>,
    pub outcome: Outcome,
}

impl<'a> Replay<'a> {
    /// Battle `number` of the run with this `seed`.
    pub fn fight(scenario: &'a Scenario, seed: u64, number: u64) -> Self {
        let (luck, mut staff) = (Luck::seeded(seed).battle(number), Staff::default());
        staff.appoint(scenario, luck);
        Self { seed, number, ..Self::with_staff(scenario, luck, staff) }
    }

    /// A battle that its caller has yet to number.
    pub(super) fn with_staff(scenario: &'a Scenario, luck: Luck, staff: Staff) -> Self {
        let mut events = Vec::new();
        let outcome = Engine::new(scenario).fight(luck, &staff, &mut events);
        Self { scenario, seed: 0, number: 0, campaign: None, staff, events, outcome }
    }
}
