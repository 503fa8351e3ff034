//! 6. Victory. Places change hands, and the battle may end.

use std::cmp::Ordering;

use crate::battle::event::{Ending, Event, Observer, Outcome};
use crate::battle::setup::Setup;
use crate::battle::state::State;
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;

pub fn play<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    observer: &mut impl Observer,
) -> Option<Outcome> {
    take_places(setup.scenario, state, observer);

    // An army breaks once the share `army_breaks_at` of its units have routed.
    let routed = BySide::new(|side| state.armies[side].units_routed());
    let broken = BySide::new(|side| routed[side] >= setup.armies[side].breaks_at);
    let (ending, winner) = match broken.0 {
        [false, false] if state.turn < setup.scenario.turns => return None,
        [false, false] => (Ending::LastTurn, ahead_on_points(setup.scenario, state)),
        [true, true] => (Ending::BothBroke, ahead_on_points(setup.scenario, state)),
        [true, false] => (Ending::ArmyBroke, Some(Side::Second)),
        [false, true] => (Ending::ArmyBroke, Some(Side::First)),
    };
    for side in Side::BOTH.into_iter().filter(|side| broken[*side]) {
        observer.see(Event::ArmyBreaks(side));
    }
    let points = BySide::new(|side| points(setup.scenario, state, side));
    Some(Outcome { winner, ending, turns: state.turn, points, routed: BySide(routed.0.map(|count| count as u32)) })
}

/// An army takes a place by having a unit within `place_reach` while the enemy has none. It keeps the place until the
/// enemy does the same.
fn take_places<const W: usize>(scenario: &Scenario, state: &mut State<W>, observer: &mut impl Observer) {
    let (field, reach) = (&scenario.field, scenario.model.place_reach);
    for (index, place) in field.places.iter().enumerate() {
        let is_near = |side: Side| state.armies[side].positions().occupied().is_within(field, place.spot, reach);
        let side = match [is_near(Side::First), is_near(Side::Second)] {
            [true, false] => Side::First,
            [false, true] => Side::Second,
            [true, true] | [false, false] => continue,
        };
        if !state.places_held[side].has(index) {
            state.places_held[side].insert(index);
            state.places_held[side.enemy()].remove(index);
            observer.see(Event::Take { side, place: index });
        }
    }
}

/// An army's points are those of the places that it holds, and `rout_points` for each enemy unit routed.
pub fn points<const W: usize>(scenario: &Scenario, state: &State<W>, side: Side) -> u32 {
    let for_places: u32 = state.places_held[side].iter().map(|place| scenario.field.places[place].points).sum();
    for_places + scenario.model.points_for_routs(state.armies[side.enemy()].units_routed() as u32)
}

/// Equal points are a draw.
fn ahead_on_points<const W: usize>(scenario: &Scenario, state: &State<W>) -> Option<Side> {
    match points(scenario, state, Side::First).cmp(&points(scenario, state, Side::Second)) {
        Ordering::Greater => Some(Side::First),
        Ordering::Less => Some(Side::Second),
        Ordering::Equal => None,
    }
}
