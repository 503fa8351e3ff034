//! A turn, phase by phase. Each numbered file holds the rules under that heading of docs/battle.md.
//!
//! The rules under "The field" are used by several phases. Distance is `Field::distance`, the ways across the field are
//! in `battle::path`, and where a brigadier is is `ArmyState::brigadier_spot`. Places change hands in `victory`.
//!
//! The optional rules of docs/field.md are in `arrivals`, `objectives`, `withdrawal`, `exits` and `victory_rows`.

mod arrivals;
mod command;
mod exits;
mod fire;
mod leaders;
mod melee;
mod morale;
mod movement;
mod obedience;
mod objectives;
pub(super) mod sending;
pub(super) mod victory;
mod victory_rows;
mod withdrawal;

use super::dice::Dice;
use super::event::{Event, Observer, Outcome};
use super::index::{Cases, Picks};
use super::orders::{Orders, Refusal};
use super::setup::Setup;
use super::staff::Staff;
use super::state::State;
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;

impl<'a, const W: usize> Setup<'a, W> {
    /// It is made here because it holds the rules of fire and melee, as tables.
    pub fn new(scenario: &'a Scenario) -> Self {
        let model = &scenario.model;
        let volleys = scenario.types.iter().map(|kind| Cases::new(|case| fire::volley(model, kind, case))).collect();
        Self::with_tables(scenario, volleys, Cases::new(|case| melee::face_that_hits(model, case)))
    }
}

impl<const W: usize> State<W> {
    /// The field as the first turn begins, with `staff` at the head of the brigades.
    pub fn deploy(setup: &Setup<'_, W>, staff: &Staff, dice: &Dice, observer: &mut impl Observer) -> Self {
        let mut state = setup.deployment.clone();
        state.redeploy(setup, staff, dice, observer);
        state
    }

    /// The same, in the memory that this state has.
    pub fn redeploy(&mut self, setup: &Setup<'_, W>, staff: &Staff, dice: &Dice, observer: &mut impl Observer) {
        self.clone_from(&setup.deployment);
        for army in &mut self.armies.0 {
            let posts = army.brigades.as_mut_slice().iter_mut().zip(&staff.0[army.side]);
            posts
                .for_each(|(brigade, man)| brigade.brigadier = man.as_ref().map(|man| man.kind(&setup.scenario.rules)));
        }
        let on_the_field = BySide::new(|side| self.armies[side].unbroken);
        command::roll_for_opening_orders(setup, self, on_the_field, dice, observer);
        arrivals::play(setup, self, dice, observer);
    }

    /// Plays one turn, and gives the outcome if that ends the battle. If not, those who are due in the next turn come on.
    /// If the orders are refused, nothing has changed.
    pub fn play_turn(
        &mut self,
        setup: &Setup<'_, W>,
        orders: &BySide<Orders>,
        dice: &Dice,
        observer: &mut impl Observer,
    ) -> Result<Option<Outcome>, Refusal> {
        if self.is_over {
            return Err(Refusal::BattleOver);
        }
        for side in Side::BOTH {
            sending::check(setup.scenario, &self.armies[side], &orders[side])?;
        }

        // Scratch space, in which movement and fire count who has picked which enemy.
        let picks = &mut Picks::new();
        if !std::mem::take(&mut self.is_announced) {
            observer.see(Event::Turn(self.turn));
        }
        let turn_start = setup.copy_for_the_rules(self);
        command::play(setup, self, turn_start.as_deref(), orders, dice, observer);
        leaders::follow_their_units(setup, self, observer);
        let first_to_move = movement::play(setup, self, dice, picks, observer);
        fire::play(setup, self, dice, picks, observer);
        morale::begin_to_waver(self, observer);
        melee::play(setup, self, dice, observer);
        morale::begin_to_waver(self, observer);
        morale::play(setup, self, first_to_move, dice, observer);
        let outcome = self.settle(setup, observer);

        for army in &mut self.armies.0 {
            army.end_turn(turn_start.as_ref().map(|state| &state.armies[army.side]));
        }
        self.is_over = outcome.is_some();
        self.turn += 1;
        if !self.is_over {
            arrivals::play(setup, self, dice, observer);
        }
        Ok(outcome)
    }

    /// The last units leave by their exits, places change hands, and the battle may end.
    #[inline(never)]
    fn settle(&mut self, setup: &Setup<'_, W>, observer: &mut impl Observer) -> Option<Outcome> {
        for side in Side::BOTH {
            exits::leave(setup, &mut self.armies[side], exits::Melee::Over, observer);
        }
        victory::take_places(setup.scenario, self, observer);
        victory::outcome(setup, self, victory_rows::first_that_holds(setup, self), observer)
    }
}
