//! The move phase: each unit does what its order allows.

use super::force::Force;
use super::path::{self, Crossing, March};
use super::picks::Picks;
use super::positions::Nearest;
use super::stack::{Queue, Stack};
use super::turn::Battle;
use super::undrawn::Undrawn;
use super::unit::Unit;
use super::unit_set::UnitSet;
use super::{Gait, Observer};
use crate::dice::Luck;
use crate::rules::{Charged, Conduct, Side};
use crate::scenario::{Arm, Scenario, Spot};

/// Where a march ends: at `stop` from its goal, or before it comes within `berth` of any enemy.
#[derive(Clone, Copy)]
pub(super) struct Halt {
    stop: u8,
    berth: u8,
}

impl Halt {
    pub const CONTACT: Self = Self { stop: 1, berth: 0 };
}

/// One army in the course of its move.
pub(super) struct Mover<'m, 'a, const W: usize, O> {
    pub scenario: &'a Scenario,
    pub own: &'m mut Force<'a, W>,
    pub enemy: &'m mut Force<'a, W>,
    pub picks: Picks<'m, W>,
    pub observer: &'m mut O,
    undrawn: Undrawn<'m, W>,
    /// For the units that pick an enemy to march on. They are seldom drawn, so they go by the turn.
    lots: Luck,
    turn: u8,
}

impl<const W: usize> Battle<'_, W> {
    #[inline(never)]
    pub fn move_army(&mut self, side: Side, lots: Luck, observer: &mut impl Observer) {
        let (scenario, (own, enemy)) = (self.scenario, self.forces.facing(side));
        let [assaulting, opposing] = [Conduct::Assault, Conduct::Oppose].map(|conduct| own.sets.under(conduct));
        // A unit that has evaded has had its move.
        let units = own.sets.standing - own.sets.under(Conduct::Hold) - own.sets.charged - own.sets.moved;
        // An enemy who evades changes the field for the next unit.
        let alone = assaulting.only_if(scenario.rules.oppose_when_charged == Charged::Evades);
        let mut queue = Queue::new(units, own.sets.stack_starts | alone);
        let (picks, undrawn) = (Picks::new(&mut self.pick_room), Undrawn::new(&mut self.undrawn_room));
        let mut mover = Mover { scenario, own, enemy, picks, observer, undrawn, lots, turn: self.turn };
        while let Some(stack) = queue.next_stack(mover.own) {
            let nearest = mover.enemy.positions.nearest(&scenario.field, mover.own.units[stack.leader].spot);
            if opposing.has(stack.leader) {
                mover.oppose(stack, nearest);
            } else if assaulting.has(stack.leader) {
                mover.assault(stack, nearest);
            } else {
                mover.retreat(stack);
            }
        }
        let own = mover.own;
        if std::mem::take(&mut own.is_retreating) {
            own.sets.put_under(Conduct::Hold, own.sets.under(Conduct::Retreat));
            for brigade in own.brigades.as_mut_slice() {
                brigade.conduct = brigade.conduct.lasting().into();
            }
        }
    }
}

impl<const W: usize, O: Observer> Mover<'_, '_, W, O> {
    #[inline(always)]
    fn assault(&mut self, stack: Stack<W>, nearest: Nearest<W>) {
        let unit = &self.own.units[stack.leader];
        if unit.arm == Arm::Artillery || nearest.distance > unit.pace.into() {
            self.advance(stack, nearest, Halt::CONTACT);
        } else {
            self.attack(stack, nearest);
        }
    }

    #[inline(always)]
    fn oppose(&mut self, stack: Stack<W>, nearest: Nearest<W>) {
        let (close_range, unit) = (self.scenario.model.close_range, &self.own.units[stack.leader]);
        if nearest.distance <= close_range.into() {
            fall_back(self.scenario, self.own, self.enemy, stack, Gait::FallBack, self.observer);
        } else if nearest.distance > unit.standoff.into() || unit.crossing.is_begun() {
            // One that is near enough but crossing stays too, and picks only among those ahead of it.
            self.advance(stack, nearest, Halt { stop: unit.standoff, berth: close_range });
        } else {
            self.undrawn.put_off(stack.units, nearest.units);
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
    #[inline(always)]
    fn advance(&mut self, stack: Stack<W>, nearest: Nearest<W>, halt: Halt) {
        let Some(front) = nearest.front else { return self.fan_out(stack, nearest.units, halt) };
        // Along its own sector no other enemy can be in the way, since none is nearer.
        let Unit { spot, pace, .. } = self.own.units[stack.leader];
        let bands = (nearest.distance as u8).saturating_sub(halt.stop.max(halt.berth + 1)).min(pace);
        self.undrawn.put_off(stack.units, nearest.units);
        if bands > 0 {
            let to = path::bands_toward(spot, Spot { band: front, ..spot }, bands);
            self.own.shift(stack, to, Crossing::NONE, Gait::Advance, self.observer);
        }
    }

    /// An advance on enemies who may stand in another sector, or apart.
    #[inline(never)]
    fn fan_out(&mut self, stack: Stack<W>, among: UnitSet<W>, halt: Halt) {
        let goal = self.enemy.units[among.first_or_any()].spot;
        if among == self.enemy.positions.on(goal) {
            self.undrawn.put_off(stack.units, among);
            return self.march(stack, goal, halt);
        }
        self.aim(self.ahead(&self.own.units[stack.leader], among));
        for index in stack.units.iter() {
            let target = self.picks.pick(lot(self.lots, index, self.turn));
            self.march_alone(index, target, halt);
        }
    }

    /// Makes ready for picks `among` these.
    #[inline(always)]
    pub fn aim(&mut self, among: UnitSet<W>) {
        self.undrawn.catch_up(among, &mut self.picks, |unit| lot(self.lots, unit, self.turn));
        self.picks.aim(among);
    }

    #[inline(always)]
    pub fn march_alone(&mut self, index: usize, target: usize, halt: Halt) {
        self.march(Stack::of_one(index), self.enemy.units[target].spot, halt);
    }

    #[inline(never)]
    fn march(&mut self, stack: Stack<W>, goal: Spot, halt: Halt) {
        let Unit { spot, crossing, pace, .. } = self.own.units[stack.leader];
        let (field, enemies) = (&self.scenario.field, &self.enemy.positions.spots);
        let is_barred = |spot| enemies.is_within(field, spot, halt.berth);
        let end = March { at: spot, crossing, budget: pace }.toward(field, self.own.side, goal, halt.stop, is_barred);
        if (end.at, end.crossing) != (spot, crossing) {
            self.own.shift(stack, end.at, end.crossing, Gait::Advance, self.observer);
        }
    }

    /// Between enemies on both flanks, a unit carries on the way that it has started.
    #[inline(always)]
    pub fn ahead(&self, unit: &Unit, among: UnitSet<W>) -> UnitSet<W> {
        if !unit.crossing.is_begun() {
            return among;
        }
        let is_ahead = |target: &usize| unit.crossing.paid_toward(unit.spot, self.enemy.units[*target].spot) > 0;
        among.iter().filter(is_ahead).collect::<UnitSet<W>>().or_else(among)
    }
}

#[inline(always)]
fn lot(lots: Luck, unit: usize, turn: u8) -> Luck {
    lots.cup((unit as u64) << 8 | u64::from(turn)).draw()
}

/// A stack under Oppose gives ground: a full move, or less if only that takes it out of close range.
pub(super) fn fall_back<const W: usize>(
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
