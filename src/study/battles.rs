//! The numbered battles of a scenario.

use super::Summary;
use super::record::Record;
use crate::battle::{Outcome, Staff};
use crate::commander::Interrupt;
use crate::dice::Luck;
use crate::engine::Engine;
use crate::scenario::Scenario;

/// The battles that a scenario and a seed give.
pub(super) struct NumberedBattles<'a> {
    pub scenario: &'a Scenario,
    luck: Luck,
    pub engine: Engine<'a>,
    /// The men of the battle that was fought last.
    pub staff: Staff,
}

impl<'a> NumberedBattles<'a> {
    pub fn new(scenario: &'a Scenario, luck: Luck, interrupt: &Interrupt) -> Self {
        Self { scenario, luck, engine: Engine::new(scenario).interrupted_by(interrupt), staff: Staff::default() }
    }

    /// Appoints the men of battle `number`, and gives its dice.
    pub fn begin(&mut self, number: u64) -> Luck {
        let luck = self.luck.battle(number);
        self.staff.appoint(self.scenario, luck);
        luck
    }

    /// Fights battle `number`, and leaves its counts in `record`.
    pub fn record(&mut self, number: u64, record: &mut Record) -> Outcome {
        let luck = self.begin(number);
        record.clear();
        self.engine.fight(luck, &self.staff, record)
    }

    pub fn summarize(mut self, numbers: impl Iterator<Item = u64>) -> Summary {
        let (mut summary, mut record) = (Summary::default(), Record::new(self.scenario));
        numbers.for_each(|number| summary.add(&self.record(number, &mut record), &record));
        summary
    }
}
