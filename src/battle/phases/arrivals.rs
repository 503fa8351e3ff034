//! Before a turn's command, brigades that are due come on. So their CinC sees them, and may send them orders at once.

use super::command;
use crate::battle::dice::Dice;
use crate::battle::event::{Event, Observer};
use crate::battle::index::BrigadeSet;
use crate::battle::path::Ways;
use crate::battle::setup::Setup;
use crate::battle::state::{ArmyState, State};
use crate::rules::{BySide, Side};
use crate::scenario::{Schedule, Spot};

/// Opens the turn that is next, if any brigade is due in it.
#[inline(always)]
pub fn play<const W: usize>(setup: &Setup<'_, W>, state: &mut State<W>, dice: &Dice, observer: &mut impl Observer) {
    if state.armies.0.iter().any(|army| !army.to_come.is_empty()) {
        bring_on_those_due(setup, state, dice, observer);
    }
}

#[inline(never)]
fn bring_on_those_due<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    dice: &Dice,
    observer: &mut impl Observer,
) {
    let turn = state.turn;
    let schedule = |side: Side, brigade: usize| setup.scenario.armies[side].brigades[brigade].arrives;
    let is_due = |side, brigade| schedule(side, brigade).is_some_and(|schedule| schedule.turn <= turn);
    let due = BySide::new(|side| state.armies[side].to_come.filter(|brigade| is_due(side, brigade)));
    if due.0.iter().all(BrigadeSet::is_empty) {
        return;
    }
    state.is_announced = true;
    observer.see(Event::Turn(turn));
    let first = dice.first_to_arrive(turn);
    for side in [first, first.enemy()] {
        let (own, enemy) = state.armies.facing(side);
        for brigade in due[side] {
            let needs = schedule(side, brigade).and_then(|schedule| schedule.needs);
            let face = needs.map(|_| dice.arrival(side, brigade, turn).face(Schedule::DIE));
            let comes = face >= needs && has_room_for(setup, own, enemy, brigade);
            observer.see(Event::Due { brigade: own.brigade_id(brigade), face, comes });
            if comes {
                come_on(setup, own, enemy, brigade, observer);
            }
        }
    }
    let arrived = BySide::new(|side| due[side].except(state.armies[side].to_come));
    if !arrived.0.iter().all(BrigadeSet::is_empty) {
        command::roll_for_opening_orders(setup, state, arrived, dice, observer);
    }
}

/// A brigade comes on whole. If the field has no room for that, it tries again in the next turn.
fn has_room_for<const W: usize>(
    setup: &Setup<'_, W>,
    own: &ArmyState<W>,
    enemy: &ArmyState<W>,
    brigade: usize,
) -> bool {
    let (field, brigade) = (&setup.scenario.field, &setup.scenario.armies[own.side].brigades[brigade]);
    let (ways, needed) = (own.ways(enemy, field), brigade.units.len());
    let room_on =
        |spot| field.going(spot).room.map_or(needed, |room| usize::from(room) - own.positions().on(spot).len());
    let fits_at_once = ways.is_free(brigade.spot) && room_on(brigade.spot) >= needed;
    fits_at_once || free_spots(ways, brigade.spot).map(room_on).sum::<usize>() >= needed
}

fn come_on<const W: usize>(
    setup: &Setup<'_, W>,
    own: &mut ArmyState<W>,
    enemy: &ArmyState<W>,
    brigade: usize,
    observer: &mut impl Observer,
) {
    let (field, entry) = (&setup.scenario.field, setup.scenario.armies[own.side].brigades[brigade].spot);
    own.admit(brigade);
    let mut spot = entry;
    for unit in setup.armies[own.side].brigades[brigade].units {
        let ways = own.ways(enemy, field);
        if !ways.is_free(spot) {
            spot = nearest_free_spot(ways, entry).expect("the field has room for the whole brigade");
        }
        own.put_on(unit, spot);
        observer.see(Event::Arrive { unit: own.unit_id(unit), spot });
    }
}

/// Nearest by the cheapest way, so that no unit jumps a river. Among equals it is the one nearer the army's own
/// baseline, and then the one in the first sector.
fn nearest_free_spot<const W: usize>(ways: Ways<'_, W>, entry: Spot) -> Option<Spot> {
    let Ways { field, side, .. } = ways;
    free_spots(ways, entry).min_by_key(|spot| (field.way_cost(*spot, entry), field.band_from_baseline(side, spot.band)))
}

/// Those that impassable ground does not cut off from `entry`.
fn free_spots<const W: usize>(ways: Ways<'_, W>, entry: Spot) -> impl Iterator<Item = Spot> {
    ways.field.spots().filter(move |spot| ways.is_free(*spot) && ways.field.way_cost(*spot, entry).is_some())
}
