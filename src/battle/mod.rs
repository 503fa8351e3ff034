//! Our own small horse-and-musket game, on which the author's command rules are played.

mod command;
mod dossier;
mod event;
mod fire;
mod force;
mod melee;
mod morale;
mod movement;
mod path;
mod picks;
mod places;
mod positions;
mod relief;
mod sets;
mod spot_set;
mod staff;
mod turn;
mod unit;
mod unit_set;
mod victory;
mod view;

pub use event::{BrigadeId, Dismissal, Ending, Event, Gait, Observer, Outcome, RoutCause, Strike, UnitId};
pub use relief::Relief;
pub use staff::Staff;

use crate::dice::Luck;
use crate::rules::Side;
use crate::scenario::{MOST_UNITS, Scenario};
use turn::Battle;

#[cfg(test)]
mod tests;

/// Fights one scenario's battles, one after another, in memory that it keeps.
pub struct Engine<'a>(Width<'a>);

/// Sets of units are as many words wide as the larger army needs. The rules are the same code for each.
enum Width<'a> {
    Small(Box<Battle<'a, 1>>),
    Large(Box<Battle<'a, 4>>),
    Huge(Box<Battle<'a, { MOST_UNITS / 64 }>>),
}

impl<'a> Engine<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self(match scenario.armies.iter().map(|(_, army)| army.unit_count()).max().unwrap_or(0) {
            0..=64 => Width::Small(Box::new(Battle::new(scenario))),
            65..=256 => Width::Large(Box::new(Battle::new(scenario))),
            _ => Width::Huge(Box::new(Battle::new(scenario))),
        })
    }

    /// Fights the battle that `luck` decides, with `staff` at the head of the brigades.
    pub fn fight(&mut self, luck: Luck, staff: &Staff, observer: &mut impl Observer) -> Outcome {
        self.fight_relieved(luck, staff, (Side::First, Relief::default()), observer)
    }

    /// The same with some friction taken away from one army.
    pub fn fight_relieved(
        &mut self,
        luck: Luck,
        staff: &Staff,
        relief: (Side, Relief),
        observer: &mut impl Observer,
    ) -> Outcome {
        match &mut self.0 {
            Width::Small(battle) => battle.fight(luck, staff, relief, observer),
            Width::Large(battle) => battle.fight(luck, staff, relief, observer),
            Width::Huge(battle) => battle.fight(luck, staff, relief, observer),
        }
    }
}
