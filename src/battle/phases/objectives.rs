//! 2. Move, toward an objective.
//!
//! Under Assault or Oppose, a unit heads for its brigade's objective while no enemy is within `engage_range`.

use crate::battle::event::{Gait, Observer};
use crate::battle::index::{Stack, UnitSet};
use crate::battle::path::Halt;
use crate::battle::setup::Setup;
use crate::battle::state::ArmyState;
use crate::rules::Conduct;

/// Any other unit goes for the nearest enemy, however far he is.
#[inline(always)]
pub fn units_that_may_be_unengaged<const W: usize>(
    setup: &Setup<'_, W>,
    own: &ArmyState<W>,
    enemy: &ArmyState<W>,
) -> UnitSet<W> {
    if enemy.standing.is_empty() { own.standing } else { setup.armies[own.side].with_objectives }
}

/// An enemy within `engage_range` draws a unit from its objective, unless the way to him leads out of that range. The
/// unit would then turn back on the way, and walk in circles.
#[cold]
#[inline(never)]
pub fn is_engaged<const W: usize>(
    setup: &Setup<'_, W>,
    own: &ArmyState<W>,
    enemy: &ArmyState<W>,
    stack: Stack<W>,
) -> bool {
    let (field, range, from) = (&setup.scenario.field, setup.scenario.model.engage_range, own.spot(stack.first));
    own.ways(enemy, field).has_enemy_within(range, from)
        && enemy.standing.iter().any(|foe| field.way_stays_within(range, own.side, from, enemy.spot(foe)))
}

/// A unit stays once it is there. So does one with no objective, while no enemy is on the field. Under Oppose, none
/// goes into close range of an enemy.
#[cold]
#[inline(never)]
pub fn head_for_objective<const W: usize>(
    setup: &Setup<'_, W>,
    own: &mut ArmyState<W>,
    enemy: &ArmyState<W>,
    stack: Stack<W>,
    observer: &mut impl Observer,
) {
    let (scenario, unit) = (setup.scenario, &setup.armies[own.side].units[stack.first]);
    let Some(place) = scenario.armies[own.side].brigades[usize::from(unit.brigade)].objective else { return };
    let is_wary = own.conducts.units_under(Conduct::Oppose).has(stack.first);
    let halt = Halt { from_goal: 0, clear_of_enemies: if is_wary { scenario.model.close_range } else { 0 } };
    let (field, from) = (&scenario.field, own.location(stack.first));
    let to = own.ways(enemy, field).advance(from, field.places[place].spot, unit.pace, halt);
    if to != from {
        own.move_stack(stack, to, Gait::Advance, observer);
    }
}
