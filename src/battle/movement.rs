//! The move phase: each unit does what its order allows.

use super::force::{Force, Occasion};
use super::path::{self, Crossing, March};
use super::targeting::{Nearest, Picks};
use super::turn::Battle;
use super::unit_set::UnitSet;
use super::{Event, Gait, Observer};
use crate::rules::{Charged, Conduct, Side};
use crate::scenario::{Arm, Scenario, Spot};

/// One army in the course of its move.
struct Mover<'m, 'a, const W: usize, O> {
    scenario: &'a Scenario,
    own: &'m mut Force<'a, W>,
    enemy: &'m mut Force<'a, W>,
    picks: &'m mut Picks<W>,
    nearest: Nearest<W>,
    observer: &'m mut O,
}

impl<const W: usize> Battle<'_, W> {
    pub fn move_army(&mut self, side: Side, observer: &mut impl Observer) {
        let (own, enemy) = self.forces.facing(side);
        let sets = own.sets;
        self.picks.clear();
        let mut mover =
            Mover { scenario: self.scenario, own, enemy, picks: &mut self.picks, nearest: Nearest::UNKNOWN, observer };
        // A unit that has evaded has had its move.
        for unit in (sets.standing - sets.under(Conduct::Hold) - sets.charged - sets.moved).iter() {
            if sets.under(Conduct::Assault).has(unit) {
                mover.assault(unit);
            } else if sets.under(Conduct::Oppose).has(unit) {
                mover.oppose(unit);
            } else {
                mover.retreat(unit);
            }
        }
        let own = &mut self.forces[side];
        if !sets.under(Conduct::Retreat).is_empty() {
            own.sets.put_under(Conduct::Hold, sets.under(Conduct::Retreat));
        }
        own.brigades.iter_mut().for_each(|brigade| brigade.conduct = brigade.conduct.lasting().into());
    }
}

impl<const W: usize, O: Observer> Mover<'_, '_, W, O> {
    fn assault(&mut self, index: usize) {
        let (field, unit) = (&self.scenario.field, self.own.units[index]);
        self.nearest.update(self.enemy, field, unit.spot);
        let may_charge = unit.arm != Arm::Artillery && self.nearest.distance <= unit.pace.into();
        let wavering = if may_charge { self.wavering_in_reach(unit.spot, unit.pace) } else { UnitSet::EMPTY };
        let occasion = if may_charge { Occasion::Charge } else { Occasion::Advance };
        let target = self.pick(index, wavering.or_else(self.nearest.units), occasion);
        let is_ready = unit.range == 0 || unit.volleys >= self.scenario.model.volleys_before_charge;
        if may_charge && (is_ready || !wavering.is_empty()) && self.charge(index, target) {
            return;
        }
        let (enemy, goal) = (&*self.enemy, self.enemy.units[target].spot);
        let march = self.set_out(index).toward(field, self.own.side, goal, 1, |spot| enemy.is_on(spot));
        self.advance(index, march);
    }

    fn oppose(&mut self, index: usize) {
        let (field, model, unit) = (&self.scenario.field, &self.scenario.model, self.own.units[index]);
        self.nearest.update(self.enemy, field, unit.spot);
        if self.nearest.distance <= model.close_range.into() {
            return fall_back(self.scenario, self.own, self.enemy, index, Gait::FallBack, self.observer);
        }
        let target = self.pick(index, self.nearest.units, Occasion::Advance);
        let (enemy, goal) = (&*self.enemy, self.enemy.units[target].spot);
        let stop = if unit.range == 0 { model.standoff } else { unit.range };
        let is_close = |spot| enemy.is_within(field, spot, model.close_range);
        let march = self.set_out(index).toward(field, self.own.side, goal, stop, is_close);
        self.advance(index, march);
    }

    fn retreat(&mut self, index: usize) {
        let unit = self.own.units[index];
        if let Some(to) = path::rearward(&self.scenario.field, self.enemy, unit.spot, unit.pace).last() {
            self.own.shift(index, to, Crossing::NONE, Gait::Retreat, self.observer);
        }
    }

    /// The nearest of the wavering enemies that a charge from `from` can reach.
    fn wavering_in_reach(&self, from: Spot, pace: u8) -> UnitSet<W> {
        let (field, enemy) = (&self.scenario.field, &*self.enemy);
        if pace == 1 || enemy.sets.wavering.is_empty() {
            return self.nearest.units & enemy.sets.wavering;
        }
        let is_open = |spot| {
            !(enemy.on(spot) & enemy.sets.wavering).is_empty() && path::charge(field, enemy, from, spot, pace).is_some()
        };
        let at = |distance| enemy.at_distance(field, from, distance, is_open) & enemy.sets.wavering;
        (self.nearest.distance..=pace.into()).map(at).find(|units| !units.is_empty()).unwrap_or(UnitSet::EMPTY)
    }

    #[inline]
    fn pick(&mut self, index: usize, mut among: UnitSet<W>, occasion: Occasion) -> usize {
        let unit = &self.own.units[index];
        if unit.crossing.is_begun() {
            // Between enemies on both flanks, it carries on the way that it has started.
            let sectors = 0..self.scenario.field.sectors.len() as u8;
            let ahead =
                sectors.filter(|sector| unit.crossing.paid_toward(unit.spot, Spot { sector: *sector, band: 0 }) > 0);
            among =
                (among & ahead.fold(UnitSet::EMPTY, |all, sector| all | self.enemy.in_sector(sector))).or_else(among);
        }
        self.picks.pick(among, self.own.units[index].draw(occasion))
    }

    /// Charges `target`, and says whether the charge landed.
    fn charge(&mut self, index: usize, target: usize) -> bool {
        let (field, unit) = (&self.scenario.field, self.own.units[index]);
        let way = |enemy: &Force<'_, W>| path::charge(field, enemy, unit.spot, enemy.units[target].spot, unit.pace);
        let mut end = way(self.enemy);
        if end.is_some() && self.scenario.rules.oppose_when_charged == Charged::Evades {
            let sets = &mut self.enemy.sets;
            if (sets.under(Conduct::Oppose) - sets.charged - sets.evaded).has(target) {
                sets.evaded.insert(target);
                fall_back(self.scenario, self.enemy, self.own, target, Gait::Evade, self.observer);
                (self.nearest, end) = (Nearest::UNKNOWN, way(self.enemy));
            }
        }
        let Some(end) = end else { return false };
        if end != unit.spot {
            self.own.shift(index, end, Crossing::NONE, Gait::Charge, self.observer);
        }
        let unit = &mut self.own.units[index];
        (unit.quarry, unit.volleys, unit.crossing) = (target as u16, 0, Crossing::NONE);
        self.own.sets.charging.insert(index);
        if !self.enemy.sets.charged.has(target) {
            self.enemy.sets.charged.insert(target);
            self.enemy.units[target].first_charger = index as u16;
        }
        self.observer.see(Event::Charge { unit: self.own.unit_id(index), target: self.enemy.unit_id(target) });
        true
    }

    #[inline]
    fn set_out(&self, index: usize) -> March {
        let unit = &self.own.units[index];
        March { at: unit.spot, crossing: unit.crossing, budget: unit.pace }
    }

    #[inline]
    fn advance(&mut self, index: usize, march: March) {
        let unit = &self.own.units[index];
        if (march.at, march.crossing) != (unit.spot, unit.crossing) {
            self.own.shift(index, march.at, march.crossing, Gait::Advance, self.observer);
        }
    }
}

/// A unit under Oppose gives ground: a full move, or less if only that takes it out of close range.
fn fall_back<const W: usize>(
    scenario: &Scenario,
    own: &mut Force<'_, W>,
    enemy: &Force<'_, W>,
    index: usize,
    gait: Gait,
    observer: &mut impl Observer,
) {
    let (field, unit) = (&scenario.field, own.units[index]);
    let is_clear = |spot: &Spot| !enemy.is_within(field, *spot, scenario.model.close_range);
    if let Some(to) = path::rearward(field, enemy, unit.spot, unit.pace).max_by_key(is_clear) {
        own.shift(index, to, Crossing::NONE, gait, observer);
    }
}

impl<const W: usize> Force<'_, W> {
    /// Every move of a unit, of whatever kind.
    #[inline]
    pub fn shift(&mut self, index: usize, to: Spot, crossing: Crossing, gait: Gait, observer: &mut impl Observer) {
        let from = self.units[index].spot;
        self.relocate(index, to);
        self.units[index].crossing = crossing;
        self.sets.moved.insert(index);
        observer.see(Event::Move { unit: self.unit_id(index), gait, from, to, crossing: crossing.is_begun() });
    }
}
