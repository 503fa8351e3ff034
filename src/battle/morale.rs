//! The morale phase: units rout or recoil, and brigades break.

use super::force::{Force, Occasion};
use super::path::{self, Crossing};
use super::turn::Battle;
use super::{Event, Gait, Observer, RoutCause};
use crate::rules::Side;

const MORALE_DIE: u8 = 6;

impl<const W: usize> Battle<'_, W> {
    /// One army's retreat can clear or bar the other's way, so the army that moved `first` tests first.
    pub fn morale(&mut self, first: Side, observer: &mut impl Observer) {
        for force in &mut self.forces.0 {
            force.follow_troops();
            for unit in (force.sets.hit & force.sets.wavering).iter() {
                if force.units[unit].hits == 0 {
                    force.rout(unit, RoutCause::OutOfHits, observer);
                }
            }
        }
        for side in [first, first.enemy()] {
            self.test_morale(side, observer);
        }
        self.forces.0.iter_mut().for_each(|force| force.break_brigades(observer));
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
            let bands = unit.pace * model.retreat_moves;
            match path::rearward(field, enemy, unit.spot, bands).last() {
                Some(to) if to.band.abs_diff(unit.spot.band) == bands => {
                    own.shift(index, to, Crossing::NONE, Gait::Recoil, observer);
                }
                _ => own.rout(index, RoutCause::CannotRetreat, observer),
            }
        }
    }
}

impl<const W: usize> Force<'_, W> {
    fn rout(&mut self, index: usize, cause: RoutCause, observer: &mut impl Observer) {
        let brigade = usize::from(self.units[index].brigade);
        self.lift(index);
        self.sets.standing.remove(index);
        self.sets.wavering.remove(index);
        self.routed += 1;
        let resolve = &mut self.brigades[brigade].resolve;
        self.breaking |= u64::from(*resolve == 1) << brigade;
        *resolve = resolve.saturating_sub(1);
        observer.see(Event::Rout { unit: self.unit_id(index), brigade: self.brigade_id(brigade), cause });
    }

    fn break_brigades(&mut self, observer: &mut impl Observer) {
        self.follow_troops();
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
