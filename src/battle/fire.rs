//! The fire phase. All fire at once, so a unit that is shot down still gets its own shot off.

use super::force::Force;
use super::picks::Picks;
use super::stack::Queue;
use super::turn::Battle;
use super::unit::Occasion;
use super::unit_set::UnitSet;
use super::{Event, Observer, Strike};
use crate::dice::Handful;
use crate::rules::Side;
use crate::scenario::{Model, Scenario, UnitType};

impl<const W: usize> Battle<'_, W> {
    #[inline(never)]
    pub fn fire(&mut self, observer: &mut impl Observer) {
        for side in Side::BOTH {
            let (own, enemy) = self.forces.facing(side);
            own.fire_at(enemy, self.scenario, &self.volleys, Picks::new(&mut self.pick_room), observer);
        }
        self.forces.0.iter_mut().for_each(|force| force.note_wavering(observer));
    }
}

impl<const W: usize> Force<'_, W> {
    #[inline(always)]
    fn fire_at(
        &mut self,
        enemy: &mut Self,
        scenario: &Scenario,
        volleys: &[Volleys],
        mut picks: Picks<'_, W>,
        observer: &mut impl Observer,
    ) {
        let sets = &self.sets;
        let silent = sets.charging | (sets.artillery & sets.moved) | ((sets.charged | sets.few_dice) & sets.wavering);
        let (firers, moved, charged) = ((sets.standing & sets.firearms) - silent, sets.moved, sets.charged);
        // One that was charged has a target of its own.
        let mut queue = Queue::new(firers, sets.stack_starts | charged | charged.successors());
        while let Some(stack) = queue.next_stack(self) {
            let leader = &self.units[stack.leader];
            let nearest = enemy.positions.nearest_within(&scenario.field, leader.spot, leader.range.into());
            if nearest.distance > leader.range.into() {
                continue;
            }
            picks.aim(if charged.has(stack.leader) {
                std::hint::cold_path();
                UnitSet::only(leader.first_charger.into())
            } else {
                nearest.units
            });
            let close = nearest.distance <= scenario.model.close_range.into();
            let volleys = &volleys[usize::from(leader.kind)].0[usize::from(close)];
            for index in stack.units.iter() {
                let unit = &mut self.units[index];
                let luck = unit.draw(Occasion::Volley);
                let target = picks.pick(luck);
                unit.volleys += u8::from(close);
                let [has_moved, wavers, in_cover] =
                    [moved.has(index), unit.has_wavered, enemy.units[target].in_cover].map(usize::from);
                let volley = &volleys[has_moved][wavers][in_cover];
                let (dice, need, hits) = (volley.dice, volley.need, volley.hits(luck));
                enemy.wound(target, hits);
                let strike = Strike { unit: self.unit_id(index), target: enemy.unit_id(target), dice, need, hits };
                observer.see(Event::Fire { strike, close });
            }
        }
    }
}

/// A type's dice in every case: by whether the range is close, it has moved, it wavers, and its target is in cover.
pub(super) struct Volleys([[[[Handful; 2]; 2]; 2]; 2]);

impl Volleys {
    pub fn new(kind: &UnitType, model: &Model) -> Self {
        let handful = |hit: i8, wavers: u8, has_moved: i8, in_cover: i8| {
            let need = model.needed(hit + model.moved_penalty * has_moved + model.cover_penalty * in_cover);
            Handful::new(kind.fire.saturating_sub(model.wavering_dice * wavers), need)
        };
        Self([model.long_hit, model.close_hit].map(|hit| {
            [0, 1]
                .map(|has_moved| [0, 1].map(|wavers| [0, 1].map(|in_cover| handful(hit, wavers, has_moved, in_cover))))
        }))
    }
}
