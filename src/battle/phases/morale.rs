//! 5. Morale. Units waver, give way and rout, and brigades break.

use super::leaders;
use crate::battle::army_setup::ArmySetup;
use crate::battle::dice::{ArmyDice, Dice, UnitRoll};
use crate::battle::event::{Event, Gait, Observer, RoutCause};
use crate::battle::index::{Stack, UnitSet};
use crate::battle::setup::Setup;
use crate::battle::state::{ArmyState, State};
use crate::rules::Side;

const MORALE_DIE: u8 = 6;

/// A unit wavers once it has lost the share `wavers_at` of its hits, rounded up, and never recovers. That begins only
/// when the fire or the melee is over, since all the dice of a phase fall at once.
///
/// `ArmyState::take_hits` marks a unit as `shaken` when a hit leaves it at that point or beyond it.
pub fn begin_to_waver<const W: usize, O: Observer>(state: &mut State<W>, observer: &mut O) {
    for army in &mut state.armies.0 {
        if O::WANTS_EVERY_EVENT {
            for unit in army.this_turn.shaken.except(army.wavering).except(army.out_of_hits(army.standing)) {
                observer.see(Event::Waver(army.unit_id(unit)));
            }
        }
        army.wavering.insert_all(army.this_turn.shaken);
    }
}

#[inline(always)]
pub fn play<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    first_to_move: Side,
    dice: &Dice,
    observer: &mut impl Observer,
) {
    for army in &mut state.armies.0 {
        // A unit with no hits left routs.
        for unit in army.out_of_hits(army.standing) {
            rout(&setup.armies[army.side], army, unit, RoutCause::OutOfHits, observer);
        }
    }
    // One army's retreat can clear or bar the other's way, so the army that moved first rolls first.
    for side in [first_to_move, first_to_move.enemy()] {
        let (own, enemy) = state.armies.facing(side);
        test_morale(setup, own, enemy, &dice.armies[side], observer);
    }
    leaders::follow_their_units(setup, state, observer);
    for army in &mut state.armies.0 {
        break_brigades(&setup.armies[army.side], army, observer);
    }
}

/// A wavering unit must test its morale in each turn in which it is hit.
fn units_that_must_test<const W: usize>(army: &ArmyState<W>) -> UnitSet<W> {
    army.this_turn.shaken.among(army.standing)
}

/// A unit stands on `morale` or more. Otherwise it retreats `retreat_moves` moves. It routs if the edge, an enemy or the
/// ground cuts that short, or if it cannot move at all.
#[inline(never)]
fn test_morale<const W: usize>(
    setup: &Setup<'_, W>,
    own: &mut ArmyState<W>,
    enemy: &ArmyState<W>,
    dice: &ArmyDice,
    observer: &mut impl Observer,
) {
    let (model, own_setup) = (&setup.scenario.model, &setup.armies[own.side]);
    for unit in units_that_must_test(own) {
        let face = own.roll(unit, UnitRoll::Morale, dice).face(MORALE_DIE);
        own.calm_until_hit_again(unit);
        let stands = face >= model.morale;
        observer.see(Event::Morale { unit: own.unit_id(unit), face, stands });
        if stands {
            continue;
        }
        let bands = own_setup.units[unit].pace * model.retreat_moves;
        match own.ways(enemy, &setup.scenario.field).back_by(bands, own.location(unit)).filter(|_| bands > 0) {
            Some(to) => own.move_stack(Stack::of_one(unit), to, Gait::Recoil, observer),
            None => rout(own_setup, own, unit, RoutCause::CannotRetreat, observer),
        }
    }
}

/// A brigade breaks once the share `brigade_breaks_at` of its units have routed, and the rest rout with it.
fn break_brigades<const W: usize>(setup: &ArmySetup<W>, army: &mut ArmyState<W>, observer: &mut impl Observer) {
    for brigade in army.this_turn.lost_a_unit {
        if usize::from(army.brigades[brigade].units_routed) >= setup.brigades[brigade].breaks_at {
            army.strike_off(brigade);
            observer.see(Event::BrigadeBreaks(army.brigade_id(brigade)));
            for unit in army.remaining(setup, brigade) {
                rout(setup, army, unit, RoutCause::WithBrigade, observer);
            }
        }
    }
}

#[inline(always)]
fn rout<const W: usize>(
    setup: &ArmySetup<W>,
    army: &mut ArmyState<W>,
    unit: usize,
    cause: RoutCause,
    observer: &mut impl Observer,
) {
    let brigade = usize::from(setup.units[unit].brigade);
    army.remove_routed(unit);
    army.this_turn.lost_a_unit.insert(brigade);
    army.brigades[brigade].units_routed += 1;
    observer.see(Event::Rout { unit: army.unit_id(unit), brigade: army.brigade_id(brigade), cause });
}
