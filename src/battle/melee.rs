//! The melee phase: one round, all at once, among units that still have hits left after the fire.

use super::turn::Battle;
use super::unit::Occasion;
use super::{Event, Observer, Strike};
use crate::dice::Handful;
use crate::rules::{BySide, Side};
use crate::scenario::Arm;

impl<const W: usize> Battle<'_, W> {
    #[inline(never)]
    pub fn melee(&mut self, observer: &mut impl Observer) {
        let fighters = BySide::new(|side| {
            let sets = &self.forces[side].sets;
            (sets.charging | sets.charged) - sets.spent
        });
        if fighters[Side::First].is_empty() {
            return;
        }
        let model = &self.scenario.model;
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
                let need = model.needed(
                    model.melee_hit + model.melee_wavering_penalty * i8::from(own.sets.wavering.has(index))
                        - model.melee_wavering_bonus * i8::from(foe_wavers)
                        + model.melee_cover_penalty * i8::from(is_charging & enemy.sets.in_cover.has(target))
                        + model.melee_cavalry_penalty * i8::from(meets_bayonets),
                );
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
