//! Our own small horse-and-musket game, on which the author's command rules are played.

mod brigade;
mod charge;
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
mod slots;
mod spot_set;
mod stack;
mod staff;
mod turn;
mod undrawn;
mod unit;
mod unit_list;
mod unit_set;
mod victory;
mod view;

pub use event::{BrigadeId, Dismissal, Ending, Event, Gait, Observer, Outcome, RoutCause, Strike, UnitId};
pub use relief::Relief;
pub use staff::Staff;

use crate::dice::Luck;
use crate::odds::Faces;
use crate::rules::Side;
use crate::scenario::{MOST_UNITS, Scenario};
use turn::Battle;

#[cfg(test)]
mod tests;

/// Fights one scenario's battles, one after another, in memory that it keeps.
pub struct Engine<'a>(Width<'a>);

/// Sets of units are as many words wide as the larger army needs. The rules are the same code for each.
enum Width<'a> {
    One(Box<Battle<'a, 1>>),
    Four(Box<Battle<'a, 4>>),
    Eight(Box<Battle<'a, 8>>),
    Most(Box<Battle<'a, { MOST_UNITS / 64 }>>),
}

macro_rules! at_any_width {
    ($width:expr, $battle:ident => $then:expr) => {
        match $width {
            Width::One($battle) => $then,
            Width::Four($battle) => $then,
            Width::Eight($battle) => $then,
            Width::Most($battle) => $then,
        }
    };
}

impl<'a> Engine<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self(match scenario.armies.iter().map(|(_, army)| army.unit_count()).max().unwrap_or(0).div_ceil(64) {
            ..=1 => Width::One(Battle::new(scenario)),
            2..=4 => Width::Four(Battle::new(scenario)),
            5..=8 => Width::Eight(on_roomy_stack(|| Battle::new(scenario))),
            _ => Width::Most(on_roomy_stack(|| Battle::new(scenario))),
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
        at_any_width!(&mut self.0, battle => battle.fight(luck, staff, relief, observer))
    }

    /// The roll of the man who led a brigade in the last battle.
    pub fn faces(&self, brigade: BrigadeId) -> Faces {
        at_any_width!(&self.0, battle => battle.forces[brigade.side].brigades[brigade.index].faces)
    }
}

/// Setting up the largest armies passes a megabyte through the stack, which is all that some threads have.
fn on_roomy_stack<T: Send>(make: impl Fn() -> T + Sync) -> T {
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(16 << 20).spawn_scoped(scope, &make) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => make(),
    })
}
