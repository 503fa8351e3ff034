//! The part of the move phase in which units under Assault have an enemy within their move.

use std::hint::select_unpredictable;

use super::force::Force;
use super::movement::{Halt, Mover, fall_back};
use super::path::{self, Crossing};
use super::positions::Nearest;
use super::stack::Stack;
use super::unit::{Occasion, Unit};
use super::unit_set::UnitSet;
use super::{Event, Gait, Observer};
use crate::rules::{Charged, Conduct};

impl<const W: usize, O: Observer> Mover<'_, '_, W, O> {
    /// Each unit picks an enemy, a wavering one if it can, and charges if it is ready. Otherwise it comes closer.
    #[inline(never)]
    pub fn attack(&mut self, stack: Stack<W>, nearest: Nearest<W>) {
        let unit = &self.own.units[stack.leader];
        let wavering = match unit.pace {
            1 => nearest.units & self.enemy.sets.wavering,
            _ => self.wavering_in_reach(unit, nearest),
        };
        let volleys_needed =
            if unit.range == 0 || !wavering.is_empty() { 0 } else { self.scenario.model.volleys_before_charge };
        let among = self.ahead(unit, wavering.or_else(nearest.units));
        // Where the enemy is next to it and cannot evade, no charge needs a way.
        let is_in_contact = nearest.distance == 1
            && (among - nearest.units).is_empty()
            && self.scenario.rules.oppose_when_charged == Charged::Caught;
        self.aim(among);
        for index in stack.units.iter() {
            let target = self.picks.pick(self.own.units[index].draw(Occasion::Charge));
            if self.own.units[index].volleys >= volleys_needed && (is_in_contact || self.close_in(index, target)) {
                self.engage(index, target);
            } else {
                self.march_alone(index, target, Halt::CONTACT);
            }
        }
    }

    /// The nearest of the wavering enemies that a charge can reach.
    #[inline(never)]
    fn wavering_in_reach(&self, unit: &Unit, nearest: Nearest<W>) -> UnitSet<W> {
        let (field, enemy) = (&self.scenario.field, &*self.enemy);
        let is_open =
            |target: &usize| path::charge(field, enemy, unit.spot, enemy.units[*target].spot, unit.pace).is_some();
        let wavering = |distance| enemy.positions.at_distance(field, unit.spot, distance) & enemy.sets.wavering;
        let mut rings =
            (nearest.distance as u8..unit.pace + 1).map(|distance| wavering(distance).iter().filter(is_open).collect());
        rings.find(|units: &UnitSet<W>| !units.is_empty()).unwrap_or(UnitSet::EMPTY)
    }

    /// Charges at `target`, and says whether the charge reached it.
    #[inline(never)]
    fn close_in(&mut self, index: usize, target: usize) -> bool {
        let (field, Unit { spot, pace, .. }) = (&self.scenario.field, self.own.units[index]);
        let way = |enemy: &Force<'_, W>| path::charge(field, enemy, spot, enemy.units[target].spot, pace);
        let mut end = way(self.enemy);
        if end.is_some() && self.scenario.rules.oppose_when_charged == Charged::Evades {
            let sets = &mut self.enemy.sets;
            if (sets.under(Conduct::Oppose) - sets.charged - sets.evaded).has(target) {
                sets.evaded.insert(target);
                fall_back(self.scenario, self.enemy, self.own, Stack::of_one(target), Gait::Evade, self.observer);
                end = way(self.enemy);
            }
        }
        let Some(end) = end else { return false };
        if end != spot {
            self.own.shift(Stack::of_one(index), end, Crossing::NONE, Gait::Charge, self.observer);
        }
        true
    }

    #[inline(always)]
    fn engage(&mut self, index: usize, target: usize) {
        let unit = &mut self.own.units[index];
        (unit.quarry, unit.volleys) = (target as u16, 0);
        self.own.abandon_crossing(index);
        self.own.sets.charging.insert(index);
        let first_charger = &mut self.enemy.units[target].first_charger;
        *first_charger = select_unpredictable(self.enemy.sets.charged.has(target), *first_charger, index as u16);
        self.enemy.sets.charged.insert(target);
        self.observer.see(Event::Charge { unit: self.own.unit_id(index), target: self.enemy.unit_id(target) });
    }
}
