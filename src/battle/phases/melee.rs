//! 4. Melee. One round, all at once, between units that both have hits left after the fire.
//!
//! A charger fights its target, even if it is charged itself. Any other charged unit fights its first charger.

use crate::battle::dice::{ArmyDice, Dice, UnitRoll};
use crate::battle::event::{Event, Observer, Strike};
use crate::battle::index::UnitSet;
use crate::battle::setup::Setup;
use crate::battle::state::{ArmyState, State};
use crate::dice::Handful;
use crate::rules::{BySide, Side};
use crate::scenario::{Arm, Model};

pub fn play<const W: usize>(setup: &Setup<'_, W>, state: &mut State<W>, dice: &Dice, observer: &mut impl Observer) {
    if state.armies.0.iter().all(|army| army.this_turn.charging.is_empty()) {
        return;
    }
    let fighters = BySide::new(|side| units_that_fight(&state.armies[side]));
    for side in Side::BOTH {
        let (own, enemy) = state.armies.facing(side);
        army_strikes(setup, own, enemy, &fighters, &dice.armies[side], observer);
    }
}

#[inline(never)]
fn army_strikes<const W: usize>(
    setup: &Setup<'_, W>,
    own: &mut ArmyState<W>,
    enemy: &mut ArmyState<W>,
    fighters: &BySide<UnitSet<W>>,
    dice: &ArmyDice,
    observer: &mut impl Observer,
) {
    let in_cover = enemy.in_cover(&setup.places);
    for unit in fighters[own.side] {
        let (kind, foe) = (&setup.armies[own.side].units[unit], usize::from(own.units[unit].opponent));
        let count = if own.this_turn.charging.has(unit) { kind.melee + kind.impetus } else { kind.melee };
        if count == 0 || !fighters[enemy.side].has(foe) {
            continue;
        }
        let (wavers, foe_wavers) = (own.wavering.has(unit), enemy.wavering.has(foe));
        let charges_into_cover = own.this_turn.charging.has(unit) & in_cover.has(foe);
        let foe_arm = setup.armies[enemy.side].units[foe].arm;
        let is_cavalry_against_infantry = (kind.arm == Arm::Cavalry) & (foe_arm == Arm::Infantry);
        let need = *setup.melee_faces.get([wavers, foe_wavers, charges_into_cover, is_cavalry_against_infantry]);
        let hits = Handful::new(count, need).hits(own.roll(unit, UnitRoll::Melee, dice));
        enemy.take_hits(foe, hits);
        let strike = Strike { unit: own.unit_id(unit), target: enemy.unit_id(foe), dice: count, need, hits };
        observer.see(Event::Melee(strike));
    }
}

fn units_that_fight<const W: usize>(army: &ArmyState<W>) -> UnitSet<W> {
    let engaged = army.this_turn.charging.plus(army.this_turn.charged);
    engaged.except(army.out_of_hits(engaged))
}

/// The face on which each of a unit's melee dice hits. `Setup::melee_faces` holds the answer for every `case`.
pub fn face_that_hits(model: &Model, case: [bool; 4]) -> u8 {
    let [wavers, foe_wavers, charges_into_cover, is_cavalry_against_infantry] = case;
    let harder = [
        (wavers, model.melee_wavering_penalty),
        (foe_wavers, -model.melee_wavering_bonus),
        (charges_into_cover, model.melee_cover_penalty),
        (is_cavalry_against_infantry && !foe_wavers, model.melee_cavalry_penalty),
    ];
    // No melee needs less than `easiest_hit`, or more than `hardest_hit`.
    model.needed(model.melee_hit, harder)
}
