//! 2. Move. A coin says which army moves first. Units move in the order listed, each as its order allows.
//!
//! A unit goes for the nearest enemy. Among equals it picks the one that the fewest friends have picked, and then by
//! lot. Units that are alike and stand together move as one `Stack`. The ways across the field are in `battle::path`.
//! Moves toward an objective, and those under Withdraw, have files of their own.

use super::exits::{self, Melee};
use super::{leaders, objectives, withdrawal};
use crate::battle::army_setup::UnitSetup;
use crate::battle::dice::{ArmyDice, Dice, UnitRoll};
use crate::battle::event::{Event, Gait, Observer};
use crate::battle::index::{Nearest, PerUnit, Picks, PostponedPicks, Stack, UnitSet};
use crate::battle::path::{Halt, Ways, straight_advance};
use crate::battle::setup::Setup;
use crate::battle::state::{ArmyState, State};
use crate::dice::Luck;
use crate::rules::{Charged, Conduct, Side};
use crate::scenario::{Arm, Spot};

const NEXT_TO_THE_TARGET: Halt = Halt { from_goal: 1, clear_of_enemies: 0 };

/// Gives the army that moved first.
pub fn play<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    dice: &Dice,
    picks: &mut Picks<W>,
    observer: &mut impl Observer,
) -> Side {
    let (turn, first) = (state.turn, dice.first_to_move(state.turn));
    observer.see(Event::Initiative(first));
    for side in [first, first.enemy()] {
        let ((own, enemy), dice) = (state.armies.facing(side), &dice.armies[side]);
        let picks = PostponedPicks::new(picks, |unit| dice.march(unit, turn));
        MovePhase { setup, kinds: &setup.armies[side].units, own, enemy, turn, dice, picks, observer }.move_army();
        exits::leave(setup, &mut state.armies[side], Melee::ToCome, observer);
        leaders::follow_their_units(setup, state, observer);
    }
    first
}

/// One army's part of the phase.
struct MovePhase<'a, const W: usize, L, O> {
    setup: &'a Setup<'a, W>,
    /// Each own unit's move, range and arm.
    kinds: &'a PerUnit<UnitSetup, W>,
    own: &'a mut ArmyState<W>,
    enemy: &'a mut ArmyState<W>,
    turn: u8,
    dice: &'a ArmyDice,
    picks: PostponedPicks<'a, W, L>,
    observer: &'a mut O,
}

impl<const W: usize, L: Fn(usize) -> Luck, O: Observer> MovePhase<'_, W, L, O> {
    fn move_army(&mut self) {
        // A unit that has been charged stays put, and one that has evaded has had its move.
        let free_to_move = self.own.standing.except(self.own.this_turn.charged).except(self.own.this_turn.evaded);
        let holding = self.own.conducts.units_under(Conduct::Hold);
        let alone = self.setup.armies[self.own.side].move_alone;
        let mut stacks = self.own.stacks_of(free_to_move.except(holding)).singling_out(alone);
        let may_be_unengaged = objectives::units_that_may_be_unengaged(self.setup, self.own, self.enemy);
        while let Some(stack) = self.own.next_stack(&mut stacks) {
            match self.own.conducts.of(stack.first) {
                Conduct::Assault | Conduct::Oppose
                    if may_be_unengaged.has(stack.first)
                        && !objectives::is_engaged(self.setup, self.own, self.enemy, stack) =>
                {
                    objectives::head_for_objective(self.setup, self.own, self.enemy, stack, self.observer);
                }
                // An enemy who evades changes the field for the next unit, so each must look for itself.
                Conduct::Assault if self.enemy_may_evade() => self.assault_one_by_one(stack),
                Conduct::Assault => self.assault(stack),
                Conduct::Oppose => self.oppose(stack),
                Conduct::Hold => {}
                Conduct::Retreat => self.retreat(stack),
                Conduct::Withdraw => withdrawal::withdraw(self.setup, self.own, self.enemy, stack, self.observer),
            }
        }
        self.end_retreats();
    }

    #[cold]
    fn assault_one_by_one(&mut self, stack: Stack<W>) {
        stack.units().for_each(|unit| self.assault(Stack::of_one(unit)));
    }

    /// Under Assault a unit charges if it can, and otherwise advances until it is next to its target.
    #[inline(always)]
    fn assault(&mut self, stack: Stack<W>) {
        let (unit, nearest) = (&self.kinds[stack.first], self.nearest_enemies(stack));
        // Artillery never charges.
        if unit.arm == Arm::Artillery || nearest.distance > unit.pace.into() {
            self.advance(stack, nearest, NEXT_TO_THE_TARGET);
        } else {
            self.attack(stack, nearest);
        }
    }

    /// The stack has an enemy within its move. Each unit picks a target, and charges it if it is ready.
    #[inline(never)]
    fn attack(&mut self, stack: Stack<W>, nearest: Nearest<W>) {
        let unit = &self.kinds[stack.first];
        // A wavering enemy that it can charge comes before the nearest.
        let wavering = self.nearest_wavering_to_charge(stack, nearest);
        self.picks.choose_among(self.ahead_of(stack, wavering.or_else(nearest.units)));
        // Before it charges a steady enemy, a unit with a firearm must have fired at close range.
        let must_fire_first = unit.has_firearm() && wavering.is_empty();
        let volleys_needed = if must_fire_first { self.setup.scenario.model.volleys_before_charge } else { 0 };
        for unit in stack.units() {
            let target = self.picks.least_picked(self.own.roll(unit, UnitRoll::Charge, self.dice));
            let has_charged = self.own.units[unit].volleys >= volleys_needed && self.charge(unit, target);
            if !has_charged {
                self.march(unit, target, NEXT_TO_THE_TARGET);
            }
        }
    }

    /// The nearest of the wavering enemies that the stack can charge, if there are any.
    fn nearest_wavering_to_charge(&self, stack: Stack<W>, nearest: Nearest<W>) -> UnitSet<W> {
        let (field, from) = (&self.setup.scenario.field, self.own.spot(stack.first));
        let can_charge = |target| self.end_of_charge(stack.first, target).is_some();
        let mut wavering = nearest.units.among(self.enemy.wavering);
        // Nothing can stand between it and an enemy next to it.
        if nearest.distance > 1 {
            wavering = wavering.filter(can_charge);
        }
        let mut distance = nearest.distance as u8;
        while wavering.is_empty() && distance < self.kinds[stack.first].pace {
            distance += 1;
            let farther = self.enemy.positions().at_distance(field, from, distance);
            wavering = farther.among(self.enemy.wavering).filter(can_charge);
        }
        wavering
    }

    /// A charge needs a target within the unit's move, with no enemy between. Says whether the charge landed.
    fn charge(&mut self, unit: usize, target: usize) -> bool {
        let mut end = self.end_of_charge(unit, target);
        if end.is_some() && self.evades(target) {
            self.enemy.this_turn.evaded.insert(target);
            fall_back(self.setup, self.enemy, self.own, Stack::of_one(target), Gait::Evade, self.observer);
            end = self.end_of_charge(unit, target);
        }
        let Some(end) = end else { return false };
        if end != self.own.spot(unit) {
            self.own.move_stack(Stack::of_one(unit), end.into(), Gait::Charge, self.observer);
        }
        self.own.stop_crossing(unit);
        self.own.this_turn.charging.insert(unit);
        self.own.units[unit].opponent = target as u16;
        self.own.units[unit].volleys = 0;
        // The target fights its first charger, unless it has a target of its own.
        if !self.enemy.this_turn.charged.plus(self.enemy.this_turn.charging).has(target) {
            self.enemy.units[target].opponent = unit as u16;
        }
        self.enemy.this_turn.charged.insert(target);
        self.observer.see(Event::Charge { unit: self.own.unit_id(unit), target: self.enemy.unit_id(target) });
        true
    }

    #[inline(always)]
    fn end_of_charge(&self, unit: usize, target: usize) -> Option<Spot> {
        self.ways().charge(self.own.spot(unit), self.enemy.spot(target), self.kinds[unit].pace)
    }

    fn enemy_may_evade(&self) -> bool {
        self.setup.scenario.rules.oppose_when_charged == Charged::Evades
    }

    /// Under `oppose_when_charged = "evades"`, a unit under Oppose falls back from the first charge at it in a turn.
    fn evades(&self, target: usize) -> bool {
        let so_far = &self.enemy.this_turn;
        self.enemy_may_evade()
            && self.enemy.conducts.of(target) == Conduct::Oppose
            && !so_far.charged.has(target)
            && !so_far.evaded.has(target)
    }

    /// Under Oppose a unit falls back from an enemy at close range. Otherwise it advances to its longest range, but
    /// never into close range of any enemy.
    fn oppose(&mut self, stack: Stack<W>) {
        let (model, unit, nearest) =
            (&self.setup.scenario.model, &self.kinds[stack.first], self.nearest_enemies(stack));
        let standoff = if unit.has_firearm() { unit.range } else { model.standoff };
        if nearest.distance <= model.close_range.into() {
            fall_back(self.setup, self.own, self.enemy, stack, Gait::FallBack, self.observer);
        } else if nearest.distance <= standoff.into() && !self.own.location(stack.first).crossing.is_begun() {
            // It is near enough, and stays. Each unit still picks an enemy, which later friends then avoid. (A unit that
            // has begun a crossing picks only among those ahead of it, which `advance` sees to.)
            self.picks.postpone(stack, nearest.units);
        } else {
            self.advance(stack, nearest, Halt { from_goal: standoff, clear_of_enemies: model.close_range });
        }
    }

    /// With a brigadier who retreats, a unit makes one full move to the rear. It stops where its way back ends.
    fn retreat(&mut self, stack: Stack<W>) {
        let (from, pace) = (self.own.location(stack.first), self.kinds[stack.first].pace);
        if let Some(to) = self.ways().way_back(from).take(pace.into()).last() {
            self.own.move_stack(stack, to, Gait::Retreat, self.observer);
        }
    }

    /// A retreat lasts one move, and then the brigade holds. So a unit that was charged first has lost its retreat.
    fn end_retreats(&mut self) {
        for brigade in self.own.this_turn.retreating {
            if self.own.brigades[brigade].conduct == Conduct::Retreat {
                self.own.brigades[brigade].conduct = Conduct::Hold;
                self.own.conducts.set(self.own.conducts.units_under(Conduct::Retreat), Conduct::Hold);
                self.observer.see(Event::RetreatEnds(self.own.brigade_id(brigade)));
            }
        }
    }

    /// Each unit of the stack picks one of the nearest enemies, and marches on it.
    #[inline(always)]
    fn advance(&mut self, stack: Stack<W>, nearest: Nearest<W>, halt: Halt) {
        let Some(goal) = nearest.spot else { return self.fan_out(stack, nearest.units, halt) };
        // They all stand on one spot, so the whole stack goes the same way whomever each unit picks. The picks are
        // drawn later, and only if a friend's choice depends on them.
        self.picks.postpone(stack, nearest.units);
        let (from, pace) = (self.own.location(stack.first), self.kinds[stack.first].pace);
        let to = straight_advance(&self.setup.scenario.field, from, goal, pace, halt)
            .unwrap_or_else(|| self.ways().advance(from, goal, pace, halt));
        if to != from {
            self.own.move_stack(stack, to, Gait::Advance, self.observer);
        }
    }

    /// The nearest enemies stand apart, so each unit goes its own way.
    fn fan_out(&mut self, stack: Stack<W>, enemies: UnitSet<W>, halt: Halt) {
        self.picks.choose_among(self.ahead_of(stack, enemies));
        for unit in stack.units() {
            let target = self.picks.least_picked(self.dice.march(unit, self.turn));
            self.march(unit, target, halt);
        }
    }

    fn march(&mut self, unit: usize, target: usize, halt: Halt) {
        let from = self.own.location(unit);
        let to = self.ways().advance(from, self.enemy.spot(target), self.kinds[unit].pace, halt);
        if to != from {
            self.own.move_stack(Stack::of_one(unit), to, Gait::Advance, self.observer);
        }
    }

    fn ways(&self) -> Ways<'_, W> {
        self.own.ways(self.enemy, &self.setup.scenario.field)
    }

    /// Between equally near enemies, a unit that has begun a crossing carries on that way.
    fn ahead_of(&self, stack: Stack<W>, enemies: UnitSet<W>) -> UnitSet<W> {
        let at = self.own.location(stack.first);
        if !at.crossing.is_begun() {
            return enemies;
        }
        let step_toward = |enemy| at.next_step(&self.setup.scenario.field, self.own.side, self.enemy.spot(enemy));
        enemies.filter(|enemy| at.paid_toward(step_toward(enemy)) > 0).or_else(enemies)
    }

    #[inline(always)]
    fn nearest_enemies(&self, stack: Stack<W>) -> Nearest<W> {
        self.enemy.nearest_to(&self.setup.scenario.field, self.own.spot(stack.first))
    }
}

/// A stack falls back one move, or less if only that takes it out of close range. It stops where its way back ends.
fn fall_back<const W: usize>(
    setup: &Setup<'_, W>,
    own: &mut ArmyState<W>,
    enemy: &ArmyState<W>,
    stack: Stack<W>,
    gait: Gait,
    observer: &mut impl Observer,
) {
    let (ways, pace) = (own.ways(enemy, &setup.scenario.field), setup.armies[own.side].units[stack.first].pace);
    let way_back = ways.way_back(own.location(stack.first)).take(pace.into());
    // This gives the farthest spot that is clear, or else the farthest of all.
    if let Some(to) = way_back.max_by_key(|at| !ways.has_enemy_within(setup.scenario.model.close_range, at.spot)) {
        own.move_stack(stack, to, gait, observer);
    }
}
