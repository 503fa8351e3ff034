//! All that a battle changes. It is plain data, holds no dice, and can be copied at any turn.

mod army;
mod command;
mod unit;

pub(super) use army::ArmyState;
pub(super) use command::{BrigadeState, Delayed, Runner};

use super::army_setup::ArmySetup;
use super::index::PlaceSet;
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;

/// Between calls of `play_turn`, the field as a turn begins. Commanders see it only through a `View`.
#[derive(Debug, PartialEq)]
pub struct State<const W: usize> {
    /// The turn that is being played, or is next. It counts from 1.
    pub(super) turn: u8,
    /// Whether observers have been told that this turn has begun. They are told early if a brigade is due in it.
    pub(super) is_announced: bool,
    pub(super) is_over: bool,
    pub(super) armies: BySide<ArmyState<W>>,
    /// The runners on their way, in the order sent.
    pub(super) runners: BySide<Vec<Runner>>,
    pub(super) places_held: BySide<PlaceSet>,
}

impl<const W: usize> Clone for State<W> {
    fn clone(&self) -> Self {
        Self { runners: self.runners.clone(), ..*self }
    }

    /// This keeps the runners' memory. The pattern names every field, so that none can be forgotten.
    fn clone_from(&mut self, source: &Self) {
        let Self { turn, is_announced, is_over, armies, runners, places_held } = self;
        (*turn, *places_held) = (source.turn, source.places_held);
        (*is_announced, *is_over) = (source.is_announced, source.is_over);
        *armies = source.armies;
        runners.0.clone_from(&source.runners.0);
    }
}

impl<const W: usize> State<W> {
    /// Never inlined, so that only a battle that needs the copy takes the stack for it.
    #[inline(never)]
    pub(super) fn boxed(&self) -> Box<Self> {
        Box::new(self.clone())
    }

    /// Both armies where the scenario puts them, under its orders.
    pub(super) fn drawn_up(scenario: &Scenario, setups: &BySide<ArmySetup<W>>) -> Self {
        let places = &scenario.field.places;
        let held_by = |side: Side| PlaceSet::before(places.len()).filter(|place| places[place].held_by == Some(side));
        Self {
            turn: 1,
            is_announced: false,
            is_over: false,
            armies: BySide::new(|side| ArmyState::drawn_up(side, &scenario.armies[side], &setups[side])),
            runners: BySide::default(),
            places_held: BySide::new(held_by),
        }
    }
}
