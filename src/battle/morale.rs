//! The morale phase: units rout or recoil, and brigades break.

use super::force::{Force, Stack};
use super::path::{self, Crossing};
use super::turn::Battle;
use super::unit::Occasion;
use super::{Event, Gait, Observer, RoutCause};
use crate::rules::Side;

const MORALE_DIE: u8 = 6;

impl<const W: usize> Battle<'_, W> {
    /// One army's retreat can clear or bar the other's way, so the army that moved `first` tests first.
    #[inline(never)]
    pub fn morale(&mut self, first: Side, observer: &mut impl Observer) {
        for force in &mut self.forces.0 {
            force.follow_troops();
            force.sets.spent.iter().for_each(|unit| force.rout(unit, RoutCause::OutOfHits, observer));
        }
        for side in [first, first.enemy()] {
            self.test_morale(side, observer);
        }
        for force in &mut self.forces.0 {
            force.follow_troops();
            if force.breaking != 0 {
                force.break_brigades(observer);
            }
        }
    }

    fn test_morale(&mut self, side: Side, observer: &mut impl Observer) {
        let (field, model) = (&self.scenario.field, &self.scenario.model);
        let (own, enemy) = self.forces.facing(side);
        for index in (own.sets.hit & own.sets.wavering).iter() {
            let unit = own.units[index];
            let face = own.units[index].draw(Occasion::Morale).face(MORALE_DIE);
            let stands = face >= model.morale;
            observer.see(Event::Morale { unit: own.unit_id(index), face, stands });
            if stands {
                continue;
            }
            match path::recoil(field, enemy, unit.spot, unit.pace * model.retreat_moves) {
                Some(to) => own.shift(Stack::of_one(index), to, Crossing::NONE, Gait::Recoil, observer),
                None => own.rout(index, RoutCause::CannotRetreat, observer),
            }
        }
    }
}

impl<const W: usize> Force<'_, W> {
    fn rout(&mut self, index: usize, cause: RoutCause, observer: &mut impl Observer) {
        let brigade = usize::from(self.units[index].brigade);
        self.remove(index);
        self.routed += 1;
        let resolve = &mut self.brigades[brigade].resolve;
        self.breaking |= u64::from(*resolve == 1) << brigade;
        *resolve = resolve.saturating_sub(1);
        observer.see(Event::Rout { unit: self.unit_id(index), brigade: self.brigade_id(brigade), cause });
    }

    fn break_brigades(&mut self, observer: &mut impl Observer) {
        while self.breaking != 0 {
            let brigade = self.breaking.trailing_zeros() as usize;
            self.breaking &= self.breaking - 1;
            observer.see(Event::BrigadeBreaks(self.brigade_id(brigade)));
            for unit in (self.brigades[brigade].members & self.sets.standing).iter() {
                self.rout(unit, RoutCause::WithBrigade, observer);
            }
            self.cinc.troops = self.cinc.troops.filter(|troops| *troops != brigade);
        }
    }
}
