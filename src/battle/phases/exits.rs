//! Units leave the field by their exit: after their army's move, and again after morale.

use crate::battle::event::{Event, Observer};
use crate::battle::setup::Setup;
use crate::battle::state::ArmyState;

/// When in the turn it is. A unit that has a melee to fight does that before it leaves.
#[derive(Clone, Copy, PartialEq)]
pub enum Melee {
    ToCome,
    Over,
}

/// Each unit on its exit leaves, and earns the place's points.
#[inline(always)]
pub fn leave<const W: usize>(
    setup: &Setup<'_, W>,
    army: &mut ArmyState<W>,
    melee: Melee,
    observer: &mut impl Observer,
) {
    if !setup.armies[army.side].exits.is_empty() {
        leave_by_brigade(setup, army, melee, observer);
    }
}

#[inline(never)]
fn leave_by_brigade<const W: usize>(
    setup: &Setup<'_, W>,
    army: &mut ArmyState<W>,
    melee: Melee,
    observer: &mut impl Observer,
) {
    let (scenario, army_setup) = (setup.scenario, &setup.armies[army.side]);
    let in_melee = army.this_turn.charging.plus(army.this_turn.charged);
    for &(brigade, place) in &army_setup.exits {
        if !army.unbroken.has(brigade) {
            continue;
        }
        let exit = &scenario.field.places[place];
        let there = army.remaining(army_setup, brigade).among(army.positions().on(exit.spot));
        for unit in if melee == Melee::Over { there } else { there.except(in_melee) } {
            army.remove_exited(unit);
            army.exit_points += exit.points;
            observer.see(Event::Exit { unit: army.unit_id(unit), place, after_melee: melee == Melee::Over });
        }
        // Its last unit may also have routed, after so many had left that the brigade does not break.
        if army.remaining(army_setup, brigade).is_empty() {
            army.strike_off(brigade);
            army.departed.insert(brigade);
            observer.see(Event::BrigadeGone(army.brigade_id(brigade)));
        }
    }
}
