//! The fire phase. All fire at once, so a unit that is shot down still gets its own shot off.

use super::force::Occasion;
use super::targeting::Nearest;
use super::turn::Battle;
use super::{Event, Observer, Strike};
use crate::dice::Purpose;
use crate::rules::Side;

impl<const W: usize> Battle<'_, W> {
    pub fn fire(&mut self, observer: &mut impl Observer) {
        for side in Side::BOTH {
            self.fire_army(side, observer);
        }
        self.forces.0.iter_mut().for_each(|force| force.note_wavering(observer));
    }

    fn fire_army(&mut self, side: Side, observer: &mut impl Observer) {
        let (field, model) = (&self.scenario.field, &self.scenario.model);
        let (own, enemy) = self.forces.facing(side);
        let sets = own.sets;
        let silent = sets.charging | (sets.artillery & sets.moved) | (sets.charged & sets.wavering);
        let mut nearest = Nearest::UNKNOWN;
        self.picks.clear();
        for index in ((sets.standing & sets.firearms) - silent).iter() {
            let unit = &mut own.units[index];
            nearest.update(enemy, field, unit.spot);
            let dice = unit.fire.saturating_sub(model.wavering_dice * u8::from(sets.wavering.has(index)));
            if nearest.distance > unit.range.into() || dice == 0 {
                continue;
            }
            let luck = unit.draw(Occasion::Volley);
            let target = if sets.charged.has(index) {
                self.picks.note(unit.first_charger.into());
                unit.first_charger.into()
            } else {
                self.picks.pick(nearest.units, luck.of(Purpose::Aim))
            };
            let close = nearest.distance <= model.close_range.into();
            let need = model.needed(
                if close { model.close_hit } else { model.long_hit }
                    + model.moved_penalty * i8::from(sets.moved.has(index))
                    + model.cover_penalty * i8::from(self.cover.is_on(enemy.units[target].spot)),
            );
            let hits = luck.hits(dice, need);
            unit.volleys += u8::from(close);
            enemy.wound(target, hits);
            let strike = Strike { unit: own.unit_id(index), target: enemy.unit_id(target), dice, need, hits };
            observer.see(Event::Fire { strike, close });
        }
    }
}
