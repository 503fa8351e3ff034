//! 6. Victory. Places change hands, and the battle may end.

use std::cmp::Ordering;

use crate::battle::event::{Ending, Event, Observer, Outcome};
use crate::battle::setup::Setup;
use crate::battle::state::State;
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;

/// `row` is the first of the scenario's victory rows that holds, which comes before the usual tests.
#[inline(always)]
pub fn outcome<const W: usize>(
    setup: &Setup<'_, W>,
    state: &State<W>,
    row: Option<usize>,
    observer: &mut impl Observer,
) -> Option<Outcome> {
    let (ending, winner) = match row {
        Some(row) => {
            observer.see(Event::Victory(row));
            (Ending::Victory, Some(setup.scenario.victories[row].winner))
        }
        None => usual_ending(setup, state, observer)?,
    };
    let points = BySide::new(|side| points(setup.scenario, state, side));
    let routed = BySide::new(|side| state.armies[side].units_routed() as u32);
    Some(Outcome { winner, ending, victory: row.map(|row| row as u8), turns: state.turn, points, routed })
}

/// An army that alone has broken loses. Otherwise points decide: if both have, if one has no unit left on the field and
/// none to come, or if the last turn is over.
#[inline(always)]
fn usual_ending<const W: usize>(
    setup: &Setup<'_, W>,
    state: &State<W>,
    observer: &mut impl Observer,
) -> Option<(Ending, Option<Side>)> {
    // An army breaks once the share `army_breaks_at` of its units have routed.
    let broken = BySide::new(|side| state.armies[side].units_routed() >= setup.armies[side].breaks_at);
    let is_gone = |side: &Side| state.armies[*side].unbroken.plus(state.armies[*side].to_come).is_empty();
    let on_points = |ending| (ending, ahead_on_points(setup.scenario, state));
    let ending = match broken.0 {
        [false, false] if Side::BOTH.iter().any(is_gone) => {
            Side::BOTH.into_iter().filter(is_gone).for_each(|side| observer.see(Event::ArmyGone(side)));
            on_points(Ending::ArmyGone)
        }
        [false, false] if state.turn < setup.scenario.turns => return None,
        [false, false] => on_points(Ending::LastTurn),
        [true, true] => on_points(Ending::BothBroke),
        [true, false] => (Ending::ArmyBroke, Some(Side::Second)),
        [false, true] => (Ending::ArmyBroke, Some(Side::First)),
    };
    for side in Side::BOTH.into_iter().filter(|side| broken[*side]) {
        observer.see(Event::ArmyBreaks(side));
    }
    Some(ending)
}

/// An army takes a place by having a unit within `place_reach` while the enemy has none. It keeps the place until the
/// enemy does the same. An exit cannot be held.
#[inline(always)]
pub fn take_places<const W: usize>(scenario: &Scenario, state: &mut State<W>, observer: &mut impl Observer) {
    let (field, reach) = (&scenario.field, scenario.model.place_reach);
    for (index, place) in field.places.iter().enumerate() {
        let is_near = |side: Side| state.armies[side].positions().occupied().is_within(field, place.spot, reach);
        let side = match [is_near(Side::First), is_near(Side::Second)] {
            [true, false] => Side::First,
            [false, true] => Side::Second,
            [true, true] | [false, false] => continue,
        };
        if !state.places_held[side].has(index) && place.exit.is_none() {
            state.places_held[side].insert(index);
            state.places_held[side.enemy()].remove(index);
            observer.see(Event::Take { side, place: index });
        }
    }
}

/// An army's points are those of the places that it holds, those of its units that have left by an exit, and
/// `rout_points` for each enemy unit routed.
pub fn points<const W: usize>(scenario: &Scenario, state: &State<W>, side: Side) -> u32 {
    let for_places: u32 = state.places_held[side].iter().map(|place| scenario.field.places[place].points).sum();
    let for_routs = scenario.model.points_for_routs(state.armies[side.enemy()].units_routed() as u32);
    for_places + state.armies[side].exit_points + for_routs
}

/// Equal points are a draw.
fn ahead_on_points<const W: usize>(scenario: &Scenario, state: &State<W>) -> Option<Side> {
    match points(scenario, state, Side::First).cmp(&points(scenario, state, Side::Second)) {
        Ordering::Greater => Some(Side::First),
        Ordering::Less => Some(Side::Second),
        Ordering::Equal => None,
    }
}
