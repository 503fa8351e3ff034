//! 3. Fire. All units fire at once, so one that is shot down still gets its own shot off.

use crate::battle::army_setup::ArmySetup;
use crate::battle::dice::{ArmyDice, Dice, UnitRoll};
use crate::battle::event::{Event, Observer, Strike};
use crate::battle::index::{Picks, UnitSet};
use crate::battle::setup::Setup;
use crate::battle::state::{ArmyState, State};
use crate::dice::Handful;
use crate::rules::Side;
use crate::scenario::{Model, UnitType};

pub fn play<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    dice: &Dice,
    picks: &mut Picks<W>,
    observer: &mut impl Observer,
) {
    for side in Side::BOTH {
        let (own, enemy) = state.armies.facing(side);
        army_fires(setup, own, enemy, &dice.armies[side], picks, observer);
    }
}

fn units_that_may_fire<const W: usize>(setup: &ArmySetup<W>, army: &ArmyState<W>) -> UnitSet<W> {
    let chargers = army.this_turn.charging;
    let guns_that_moved = setup.artillery.among(army.this_turn.moved);
    let charged_and_wavering = army.this_turn.charged.among(army.wavering);
    let out_of_dice = setup.few_fire_dice.among(army.wavering);
    let silent = chargers.plus(guns_that_moved).plus(charged_and_wavering).plus(out_of_dice);
    army.standing.among(setup.with_firearms).except(silent)
}

#[inline(never)]
fn army_fires<const W: usize>(
    setup: &Setup<'_, W>,
    own: &mut ArmyState<W>,
    enemy: &mut ArmyState<W>,
    dice: &ArmyDice,
    picks: &mut Picks<W>,
    observer: &mut impl Observer,
) {
    let (field, model, own_setup) = (&setup.scenario.field, &setup.scenario.model, &setup.armies[own.side]);
    let in_cover = enemy.in_cover(&setup.places);
    let (moved, charged, wavering) = (own.this_turn.moved, own.this_turn.charged, own.wavering);
    let mut stacks = own.stacks_of(units_that_may_fire(own_setup, own)).singling_out(charged);
    picks.clear();
    while let Some(stack) = own.next_stack(&mut stacks) {
        let kind = &own_setup.units[stack.first];
        let nearest = enemy.positions().nearest(field, own.spot(stack.first), kind.range.into());
        if nearest.distance > kind.range.into() {
            continue;
        }
        // A charged unit fires at its first charger. Any other picks among the nearest, as it does to move.
        if charged.has(stack.first) {
            std::hint::cold_path();
            picks.choose_among(UnitSet::only(own.units[stack.first].opponent.into()));
        } else {
            picks.choose_among(nearest.units);
        }
        // A charger ends next to its target, so it is among the nearest.
        let at_close_range = nearest.distance <= model.close_range.into();
        let volleys = &setup.volleys[usize::from(kind.type_index)];
        for unit in stack.units() {
            let luck = own.roll(unit, UnitRoll::Volley, dice);
            own.units[unit].volleys += u8::from(at_close_range);
            let target = picks.least_picked(luck);
            let (firer_moved, firer_wavers, target_in_cover) =
                (moved.has(unit), wavering.has(unit), in_cover.has(target));
            let volley = volleys.get([at_close_range, firer_moved, firer_wavers, target_in_cover]);
            let hits = volley.hits(luck);
            enemy.take_hits(target, hits);
            let (unit, target) = (own.unit_id(unit), enemy.unit_id(target));
            observer.see(Event::Fire {
                strike: Strike { unit, target, dice: volley.dice, need: volley.need, hits },
                close: at_close_range,
            });
        }
    }
}

/// The dice that a unit fires, and the face on which each hits. `Setup::volleys` holds the answer for every `case`.
pub fn volley(model: &Model, kind: &UnitType, case: [bool; 4]) -> Handful {
    let [at_close_range, firer_moved, firer_wavers, target_in_cover] = case;
    let dice = if firer_wavers { kind.fire.saturating_sub(model.wavering_dice) } else { kind.fire };
    let face = if at_close_range { model.close_hit } else { model.long_hit };
    let harder = [(firer_moved, model.moved_penalty), (target_in_cover, model.cover_penalty)];
    // No fire needs less than `easiest_hit`, or more than `hardest_hit`.
    Handful::new(dice, model.needed(face, harder))
}
