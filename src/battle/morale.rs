//! The morale phase: units rout or recoil, and brigades break.

use super::brigade::Brigades;
use super::force::Force;
use super::path::{self, Crossing};
use super::stack::Stack;
use super::turn::Battle;
use super::unit_set::UnitSet;
use super::{Event, Gait, Observer, RoutCause};
use crate::rules::{BySide, Side};

impl<const W: usize> Battle<'_, W> {
    /// One army's retreat can clear or bar the other's way, so the army that moved `first` tests first.
    #[inline(never)]
    pub fn morale(&mut self, first: Side, observer: &mut impl Observer) {
        let mut failing = BySide([UnitSet::EMPTY; _]);
        for (force, failing) in self.forces.0.iter_mut().zip(&mut failing.0) {
            force.follow_troops();
            let mut spent = UnitSet::<W>::EMPTY;
            // All dice are cast before any is acted on, which spares the processor a guess for each.
            for index in force.sets.shaken.iter() {
                let unit = &mut force.units[index];
                unit.roll_morale();
                spent.insert_if(index, unit.hits <= 0);
                failing.insert_if(index, unit.morale_face < self.scenario.model.morale);
            }
            spent.iter().for_each(|unit| force.rout(unit, RoutCause::OutOfHits, observer));
            *failing -= spent;
        }
        for side in [first, first.enemy()] {
            self.give_way(side, failing[side], observer);
        }
        for force in &mut self.forces.0 {
            force.follow_troops();
            if !force.breaking.is_empty() {
                force.break_brigades(observer);
            }
        }
    }

    fn give_way(&mut self, side: Side, failing: UnitSet<W>, observer: &mut impl Observer) {
        let (field, model) = (&self.scenario.field, &self.scenario.model);
        let (own, enemy) = self.forces.facing(side);
        // The rolls are told in the order listed, each next to what came of it.
        let mut standers = own.sets.shaken - failing;
        for index in failing.iter() {
            let earlier = standers & UnitSet::only(index).before_first();
            earlier.iter_for_events().for_each(|index| own.tell_morale(index, true, observer));
            standers -= earlier;
            own.tell_morale(index, false, observer);
            let unit = &own.units[index];
            match path::recoil(field, enemy, unit.spot, unit.pace * model.retreat_moves) {
                Some(to) => own.shift(Stack::of_one(index), to, Crossing::NONE, Gait::Recoil, observer),
                None => own.rout(index, RoutCause::CannotRetreat, observer),
            }
        }
        standers.iter_for_events().for_each(|index| own.tell_morale(index, true, observer));
    }
}

impl<const W: usize> Force<'_, W> {
    #[inline(always)]
    fn tell_morale(&self, index: usize, stands: bool, observer: &mut impl Observer) {
        observer.see(Event::Morale { unit: self.unit_id(index), face: self.units[index].morale_face, stands });
    }

    #[inline(always)]
    fn rout(&mut self, index: usize, cause: RoutCause, observer: &mut impl Observer) {
        let brigade = usize::from(self.units[index].brigade);
        self.remove(index);
        self.routed += 1;
        let resolve = &mut self.brigades[brigade].resolve;
        self.breaking.insert_if(brigade, *resolve == 1);
        *resolve = resolve.saturating_sub(1);
        observer.see(Event::Rout { unit: self.unit_id(index), brigade: self.brigade_id(brigade), cause });
    }

    fn break_brigades(&mut self, observer: &mut impl Observer) {
        for brigade in std::mem::replace(&mut self.breaking, Brigades::EMPTY).iter() {
            self.unbroken.remove(brigade);
            observer.see(Event::BrigadeBreaks(self.brigade_id(brigade)));
            for unit in (self.brigades[brigade].members & self.sets.standing).iter() {
                self.rout(unit, RoutCause::WithBrigade, observer);
            }
            self.cinc.troops = self.cinc.troops.filter(|troops| *troops != brigade);
        }
    }
}
