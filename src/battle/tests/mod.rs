//! The engine against its rules: small scenes counted by hand, and random battles under a referee.

mod arrivals;
mod combat;
mod doctrine;
mod facts;
mod ground;
mod house_rules;
mod losses;
mod moves;
mod obedience;
mod objectives;
mod random;
mod random_fields;
mod referee;
mod rides;
mod runners;
mod scene;
mod thinker;
mod turns;
mod victory;
mod withdraw;

use super::{Event, Outcome, Staff};
use crate::dice::Luck;
use crate::engine::Engine;
use crate::scenario::Scenario;

/// One battle, with every event kept.
#[derive(Debug, PartialEq)]
struct Fought {
    staff: Staff,
    events: Vec<Event>,
    outcome: Outcome,
}

impl Fought {
    fn by(engine: &mut Engine<'_>, scenario: &Scenario, luck: Luck) -> Self {
        let (mut staff, mut events) = (Staff::default(), Vec::new());
        staff.appoint(scenario, luck);
        let outcome = engine.fight(luck, &staff, &mut events);
        Self { staff, events, outcome }
    }
}
