//! The melee phase: one round, all at once, among units that still have hits left after the fire.

use super::turn::Battle;
use super::unit::Occasion;
use super::{Event, Observer, Strike};
use crate::dice::Handful;
use crate::rules::{BySide, Side};
use crate::scenario::{Arm, Model};

impl<const W: usize> Battle<'_, W> {
    #[inline(always)]
    pub fn melee(&mut self, observer: &mut impl Observer) {
        if self.forces.0.iter().any(|force| !force.sets.charging.is_empty()) {
            self.come_to_blows(observer);
        }
    }

    #[inline(never)]
    fn come_to_blows(&mut self, observer: &mut impl Observer) {
        let fighters = BySide::new(|side| {
            let force = &self.forces[side];
            let engaged = force.sets.charging | force.sets.charged;
            engaged - force.spent(engaged)
        });
        for side in Side::BOTH {
            let (own, enemy) = self.forces.facing(side);
            for index in fighters[side].iter() {
                let (unit, is_charging) = (&own.units[index], own.sets.charging.has(index));
                let target = usize::from(if is_charging { unit.quarry } else { unit.first_charger });
                let dice = unit.melee + unit.impetus * u8::from(is_charging);
                if !fighters[side.enemy()].has(target) || dice == 0 {
                    continue;
                }
                let (foe, foe_wavers) = (&enemy.units[target], enemy.sets.wavering.has(target));
                let meets_bayonets = (unit.arm == Arm::Cavalry) & (foe.arm == Arm::Infantry) & !foe_wavers;
                let [wavers, foe_wavers, meets_cover, meets_bayonets] =
                    [own.sets.wavering.has(index), foe_wavers, is_charging & foe.in_cover, meets_bayonets]
                        .map(usize::from);
                let need = self.melee_needs.0[wavers][foe_wavers][meets_cover][meets_bayonets];
                let hits = Handful::new(dice, need).hits(own.units[index].draw(Occasion::Melee));
                enemy.wound(target, hits);
                observer.see(Event::Melee(Strike {
                    unit: own.unit_id(index),
                    target: enemy.unit_id(target),
                    dice,
                    need,
                    hits,
                }));
            }
        }
        self.forces.0.iter_mut().for_each(|force| force.note_wavering(observer));
    }
}

/// The face that hits in every case: by whether the unit wavers, its foe does, it charges into cover, and it is horse
/// against steady foot.
pub(super) struct MeleeNeeds([[[[u8; 2]; 2]; 2]; 2]);

impl MeleeNeeds {
    pub fn new(model: &Model) -> Self {
        let need = |wavers: i8, foe_wavers: i8, meets_cover: i8, meets_bayonets: i8| {
            model.needed(
                model.melee_hit + model.melee_wavering_penalty * wavers - model.melee_wavering_bonus * foe_wavers
                    + model.melee_cover_penalty * meets_cover
                    + model.melee_cavalry_penalty * meets_bayonets,
            )
        };
        Self([0, 1].map(|own| [0, 1].map(|foe| [0, 1].map(|cover| [0, 1].map(|horse| need(own, foe, cover, horse))))))
    }
}
