//! What no battle of a scenario changes, worked out once.

use super::army_setup::ArmySetup;
use super::index::{Cases, OddsCache, PlaceMap};
use super::state::State;
use crate::dice::Handful;
use crate::formula::Fact;
use crate::rules::{BySide, OrderRoll, Response, RollOdds};
use crate::scenario::Scenario;

/// It is made by `Setup::new`, in `phases`.
///
/// `W`, here and throughout the engine, is the size of a `UnitSet` in words. An army has at most 64 × `W` units.
#[derive(Clone, Debug)]
pub struct Setup<'a, const W: usize> {
    pub scenario: &'a Scenario,
    pub(super) armies: BySide<ArmySetup<W>>,
    /// The field before the first turn, with no brigadier appointed yet.
    pub(super) deployment: State<W>,
    pub(super) places: PlaceMap,
    /// A volley of each type of unit, in every case.
    pub(super) volleys: Vec<Cases<Handful>>,
    /// The face that hits in melee, in every case.
    pub(super) melee_faces: Cases<u8>,
    pub(super) odds: OddsCache,
    /// Whether any result row makes a brigadier delay.
    pub(super) has_delays: bool,
    /// Whether no adjustment adds to a roll, and no runner is lost.
    has_plain_rolls: bool,
    /// Whether what a brigadier was doing before a roll can bear on what comes of it.
    pub(super) rolls_read_conduct: bool,
    rules_read_the_field: bool,
}

impl<'a, const W: usize> Setup<'a, W> {
    /// `Setup::new`, in `phases`, works out the two tables from the rules of fire and melee.
    pub(super) fn with_tables(scenario: &'a Scenario, volleys: Vec<Cases<Handful>>, melee_faces: Cases<u8>) -> Self {
        let armies = BySide::new(|side| ArmySetup::new(scenario, side, &volleys));
        let is_of_the_field =
            |fact| OrderRoll::is_of_the_situation(fact) && !matches!(fact, Fact::Journey | Fact::Distance);
        let rules = &scenario.rules;
        let has_delays = rules.results.iter().any(|row| matches!(row.then, Response::Delays(_)));
        let may_ignore = rules.results.iter().any(|row| row.then == Response::Ignores);
        let rules_read_the_field = rules.roll_reads(&is_of_the_field);
        Self {
            scenario,
            deployment: State::drawn_up(scenario, &armies),
            places: PlaceMap::new(scenario),
            odds: OddsCache::new(&scenario.rules),
            has_delays,
            has_plain_rolls: rules.adjustments.is_empty() && rules.runner_lost.is_none(),
            rolls_read_conduct: has_delays || may_ignore || rules_read_the_field,
            rules_read_the_field,
            armies,
            volleys,
            melee_faces,
        }
    }

    /// The odds of a `roll` on which the situation has no bearing, if they have been counted before. Most rolls are such.
    #[inline(always)]
    pub(super) fn plain_odds(&self, roll: OrderRoll<'_>) -> Option<&RollOdds> {
        self.has_plain_rolls.then(|| self.odds.kept(roll, roll.modifier.into()))?
    }

    /// A copy of `state`, if the roll for an order asks about the field. It must see the field as the turn began, while
    /// other orders are already changing it.
    #[inline]
    pub(super) fn copy_for_the_rules(&self, state: &State<W>) -> Option<Box<State<W>>> {
        self.rules_read_the_field.then(|| state.boxed())
    }
}
