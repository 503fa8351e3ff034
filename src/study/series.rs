//! The numbered battles of a scenario.

use crate::battle::{Engine, Observer, Outcome, Staff};
use crate::dice::Luck;
use crate::scenario::Scenario;

/// The battles that a scenario and a seed give. Every study fights through this, so battle K is the same in all.
pub(super) struct Series<'a> {
    scenario: &'a Scenario,
    luck: Luck,
    engine: Engine<'a>,
    /// The men of the battle that was fought last.
    pub staff: Staff,
}

impl<'a> Series<'a> {
    pub fn new(scenario: &'a Scenario, luck: Luck) -> Self {
        Self { scenario, luck, engine: Engine::new(scenario), staff: Staff::default() }
    }

    pub fn fight(&mut self, number: u64, observer: &mut impl Observer) -> Outcome {
        let luck = self.luck.battle(number);
        self.staff.appoint(self.scenario, luck);
        self.engine.fight(luck, &self.staff, observer)
    }
}
