//! `replay`: one battle of a run, with every event kept.

use crate::battle::{BrigadeId, Event, Outcome, Relief, Staff};
use crate::commander::Interrupt;
use crate::dice::Luck;
use crate::engine::Engine;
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
    pub(super) luck: Luck,
}

/// A battle, and its twin on the same dice in which the brigadier of `brigade` did all that he was told.
#[derive(Clone, Debug)]
pub struct WhatIf<'a> {
    pub real: Replay<'a>,
    pub twin: Replay<'a>,
    pub brigade: BrigadeId,
}

impl WhatIf<'_> {
    /// The turn in which the two part, and his roll there as it really went. Turn 0 is before the battle.
    pub fn parting(&self) -> Option<(u8, Event)> {
        // A failed roll on which he did as he was sent is excused in the twin too, but moves no unit differently.
        let strays = |event: &Event| matches!(event, Event::Roll { brigade, reception, .. } if *brigade == self.brigade && reception.strays);
        let at = self.real.events.iter().position(strays)?;
        let turn = self.real.events[..at].iter().filter(|event| matches!(event, Event::Turn(_))).count();
        Some((turn as u8, self.real.events[at]))
    }
}

impl<'a> Replay<'a> {
    #[cfg(any(test, fuzzing))]
    pub fn fight(scenario: &'a Scenario, seed: u64, number: u64) -> Self {
        Self::of_run(scenario, seed, number, &Interrupt::default())
    }

    /// Battle `number` of the run with this `seed`.
    pub fn of_run(scenario: &'a Scenario, seed: u64, number: u64, interrupt: &Interrupt) -> Self {
        let (luck, mut staff) = (Luck::seeded(seed).battle(number), Staff::default());
        staff.appoint(scenario, luck);
        Self { seed, number, ..Self::with_staff(scenario, luck, staff, interrupt) }
    }

    /// A battle that its caller has yet to number.
    pub(super) fn with_staff(scenario: &'a Scenario, luck: Luck, staff: Staff, interrupt: &Interrupt) -> Self {
        let mut events = Vec::new();
        let outcome = Engine::new(scenario).interrupted_by(interrupt).fight(luck, &staff, &mut events);
        Self { scenario, seed: 0, number: 0, campaign: None, staff, events, outcome, luck }
    }

    pub fn what_if(self, brigade: BrigadeId, interrupt: &Interrupt) -> WhatIf<'a> {
        let (mut events, relief) = (Vec::new(), Relief { prompt: false, obedient: 1 << brigade.index });
        let mut engine = Engine::new(self.scenario).interrupted_by(interrupt);
        let outcome = engine.fight_relieved(self.luck, &self.staff, (brigade.side, relief), &mut events);
        WhatIf { twin: Self { events, outcome, staff: self.staff.clone(), ..self }, real: self, brigade }
    }
}
