//! The move phase: each unit does what its order allows.

use super::force::{Force, Stack};
use super::path::{self, Crossing, March};
use super::picks::Picks;
use super::positions::Nearest;
use super::turn::Battle;
use super::unit::{Occasion, Unit};
use super::unit_set::UnitSet;
use super::{Event, Gait, Observer};
use crate::rules::{Charged, Conduct, Side};
use crate::scenario::{Arm, Scenario, Spot};

/// Where a march ends: at `stop` from its goal, or before it comes within `berth` of any enemy.
#[derive(Clone, Copy)]
struct Halt {
    stop: u8,
    berth: u8,
}

impl Halt {
    const CONTACT: Self = Self { stop: 1, berth: 0 };
}

/// The picks of a stack that goes the same way whomever it picks. Its lots are drawn only if a friend's pick turns out
/// to depend on them.
pub(super) struct OpenPick<const W: usize> {
    stack: Stack<W>,
    among: UnitSet<W>,
}

/// One army in the course of its move.
struct Mover<'m, 'a, const W: usize, O> {
    scenario: &'a Scenario,
    own: &'m mut Force<'a, W>,
    enemy: &'m mut Force<'a, W>,
    turn: u8,
    picks: Picks<'m, W>,
    open_picks: &'m mut Vec<OpenPick<W>>,
    /// All whom those are among.
    in_question: UnitSet<W>,
    observer: &'m mut O,
}

impl<const W: usize> Battle<'_, W> {
    #[inline(never)]
    pub fn move_army(&mut self, side: Side, observer: &mut impl Observer) {
        let (own, enemy) = self.forces.facing(side);
        let [assaulting, opposing, retreating] =
            [Conduct::Assault, Conduct::Oppose, Conduct::Retreat].map(|conduct| own.sets.under(conduct));
        // A unit that has evaded has had its move.
        let mut queue = ((assaulting | opposing | retreating) & own.sets.standing) - own.sets.charged - own.sets.moved;
        let (scenario, picks) = (self.scenario, Picks::new(&mut self.pick_room));
        let (turn, open_picks, in_question) = (self.turn, &mut self.open_picks, UnitSet::EMPTY);
        open_picks.clear();
        let mut mover = Mover { scenario, own, enemy, turn, picks, open_picks, in_question, observer };
        while let Some(stack) = mover.own.next_stack(&mut queue) {
            if opposing.has(stack.leader) {
                mover.oppose(stack);
            } else if !assaulting.has(stack.leader) {
                mover.retreat(stack);
            } else if scenario.rules.oppose_when_charged == Charged::Evades {
                // An enemy who evades changes the field for the next unit.
                stack.units.iter().for_each(|index| mover.assault(Stack::of_one(index)));
            } else {
                mover.assault(stack);
            }
        }
        let own = &mut self.forces[side];
        if std::mem::take(&mut own.is_retreating) {
            own.sets.put_under(Conduct::Hold, retreating);
            own.brigades.iter_mut().for_each(|brigade| brigade.conduct = brigade.conduct.lasting().into());
        }
    }
}

impl<const W: usize, O: Observer> Mover<'_, '_, W, O> {
    #[inline(always)]
    fn assault(&mut self, stack: Stack<W>) {
        let (field, unit) = (&self.scenario.field, &self.own.units[stack.leader]);
        let nearest = self.enemy.positions.nearest(field, unit.spot);
        if unit.arm == Arm::Artillery || nearest.distance > unit.pace.into() {
            self.advance(stack, nearest, Halt::CONTACT);
        } else {
            self.attack(stack, nearest);
        }
    }

    /// An assault by a stack that has an enemy within its move.
    #[inline(never)]
    fn attack(&mut self, stack: Stack<W>, nearest: Nearest) {
        let (field, unit) = (&self.scenario.field, &self.own.units[stack.leader]);
        let nearest_units = self.enemy.positions.nearest_units(field, unit.spot, nearest);
        let wavering = match unit.pace {
            1 => nearest_units & self.enemy.sets.wavering,
            _ => self.wavering_in_reach(unit, nearest),
        };
        let volleys =
            if unit.range == 0 || !wavering.is_empty() { 0 } else { self.scenario.model.volleys_before_charge };
        let among = self.ahead(unit, wavering.or_else(nearest_units));
        self.close_picks(among);
        for index in stack.units.iter() {
            let target = self.picks.pick(among, self.own.units[index].draw(Occasion::Charge));
            if !(self.own.units[index].volleys >= volleys && self.charge(index, target)) {
                self.march_alone(index, target, Halt::CONTACT);
            }
        }
    }

    #[inline(always)]
    fn oppose(&mut self, stack: Stack<W>) {
        let (field, model, unit) = (&self.scenario.field, &self.scenario.model, &self.own.units[stack.leader]);
        let nearest = self.enemy.positions.nearest(field, unit.spot);
        let stop = if unit.range == 0 { model.standoff } else { unit.range };
        if nearest.distance <= model.close_range.into() {
            fall_back(self.scenario, self.own, self.enemy, stack, Gait::FallBack, self.observer);
        } else if nearest.distance > stop.into() || unit.crossing.is_begun() {
            self.advance(stack, nearest, Halt { stop, berth: model.close_range });
        } else {
            self.leave_open(stack, self.enemy.positions.nearest_units(field, unit.spot, nearest));
        }
    }

    #[inline(never)]
    fn retreat(&mut self, stack: Stack<W>) {
        let Unit { spot, pace, .. } = self.own.units[stack.leader];
        if let Some(to) = path::rearward(&self.scenario.field, self.enemy, spot, pace).last() {
            self.own.shift(stack, to, Crossing::NONE, Gait::Retreat, self.observer);
        }
    }

    /// Each unit picks one of the nearest enemies, and marches on it.
    #[inline(never)]
    fn advance(&mut self, stack: Stack<W>, nearest: Nearest, halt: Halt) {
        let (unit, enemy) = (&self.own.units[stack.leader], &*self.enemy);
        let among = enemy.positions.nearest_units(&self.scenario.field, unit.spot, nearest);
        let goal = enemy.units[among.first().unwrap_or(0)].spot;
        if among != enemy.positions.on(goal) {
            return self.fan_out(stack, self.ahead(unit, among), halt);
        }
        self.leave_open(stack, among);
        self.march(stack, goal, halt);
    }

    #[inline(never)]
    fn fan_out(&mut self, stack: Stack<W>, among: UnitSet<W>, halt: Halt) {
        self.close_picks(among);
        for index in stack.units.iter() {
            let target = self.picks.pick(among, self.own.units[index].lot(self.turn));
            self.march_alone(index, target, halt);
        }
    }

    #[inline(always)]
    fn leave_open(&mut self, stack: Stack<W>, among: UnitSet<W>) {
        self.open_picks.push(OpenPick { stack, among });
        self.in_question |= among;
    }

    /// Draws the open lots, if a pick of one of `among` depends on them.
    #[inline(always)]
    fn close_picks(&mut self, among: UnitSet<W>) {
        if (among & self.in_question).is_empty() {
            return;
        }
        for OpenPick { stack, among } in self.open_picks.drain(..) {
            for index in stack.units.iter() {
                self.picks.pick(among, self.own.units[index].lot(self.turn));
            }
        }
        self.in_question = UnitSet::EMPTY;
    }

    #[inline(never)]
    fn march_alone(&mut self, index: usize, target: usize, halt: Halt) {
        self.march(Stack::of_one(index), self.enemy.units[target].spot, halt);
    }

    #[inline(always)]
    fn march(&mut self, stack: Stack<W>, goal: Spot, halt: Halt) {
        let Unit { spot, crossing, pace, .. } = self.own.units[stack.leader];
        let (field, enemies) = (&self.scenario.field, &self.enemy.positions.spots);
        let is_barred = |spot| enemies.is_within(field, spot, halt.berth);
        let end = March { at: spot, crossing, budget: pace }.toward(field, self.own.side, goal, halt.stop, is_barred);
        if (end.at, end.crossing) != (spot, crossing) {
            self.own.shift(stack, end.at, end.crossing, Gait::Advance, self.observer);
        }
    }

    /// The nearest of the wavering enemies that a charge can reach.
    #[inline(never)]
    fn wavering_in_reach(&self, unit: &Unit, nearest: Nearest) -> UnitSet<W> {
        let (field, enemy) = (&self.scenario.field, &*self.enemy);
        let is_open =
            |target: &usize| path::charge(field, enemy, unit.spot, enemy.units[*target].spot, unit.pace).is_some();
        let wavering = |distance| enemy.positions.at_distance(field, unit.spot, distance) & enemy.sets.wavering;
        let mut rings =
            (nearest.distance as u8..unit.pace + 1).map(|distance| wavering(distance).iter().filter(is_open).collect());
        rings.find(|units: &UnitSet<W>| !units.is_empty()).unwrap_or(UnitSet::EMPTY)
    }

    /// Between enemies on both flanks, a unit carries on the way that it has started.
    #[inline(always)]
    fn ahead(&self, unit: &Unit, among: UnitSet<W>) -> UnitSet<W> {
        if !unit.crossing.is_begun() {
            return among;
        }
        let is_ahead = |target: &usize| unit.crossing.paid_toward(unit.spot, self.enemy.units[*target].spot) > 0;
        among.iter().filter(is_ahead).collect::<UnitSet<W>>().or_else(among)
    }

    /// Charges `target`, and says whether the charge landed.
    #[inline(always)]
    fn charge(&mut self, index: usize, target: usize) -> bool {
        let (field, unit) = (&self.scenario.field, self.own.units[index]);
        let way = |enemy: &Force<'_, W>| path::charge(field, enemy, unit.spot, enemy.units[target].spot, unit.pace);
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
        if end != unit.spot {
            self.own.shift(Stack::of_one(index), end, Crossing::NONE, Gait::Charge, self.observer);
        }
        let unit = &mut self.own.units[index];
        (unit.quarry, unit.volleys) = (target as u16, 0);
        self.own.set_crossing(Stack::of_one(index), Crossing::NONE);
        self.own.sets.charging.insert(index);
        let first_charger = &mut self.enemy.units[target].first_charger;
        *first_charger = if self.enemy.sets.charged.has(target) { *first_charger } else { index as u16 };
        self.enemy.sets.charged.insert(target);
        self.observer.see(Event::Charge { unit: self.own.unit_id(index), target: self.enemy.unit_id(target) });
        true
    }
}

/// A stack under Oppose gives ground: a full move, or less if only that takes it out of close range.
fn fall_back<const W: usize>(
    scenario: &Scenario,
    own: &mut Force<'_, W>,
    enemy: &Force<'_, W>,
    stack: Stack<W>,
    gait: Gait,
    observer: &mut impl Observer,
) {
    let field = &scenario.field;
    let Unit { spot, pace, .. } = own.units[stack.leader];
    let is_clear = |spot: &Spot| !enemy.positions.spots.is_within(field, *spot, scenario.model.close_range);
    if let Some(to) = path::rearward(field, enemy, spot, pace).max_by_key(is_clear) {
        own.shift(stack, to, Crossing::NONE, gait, observer);
    }
}
