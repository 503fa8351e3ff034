//! 1. Command. Each CinC sends his runners and rides, and then the runners who are due arrive.
//!
//! The roll itself, and how long a runner takes, are the author's rules: see `crate::rules`.

use crate::battle::army_setup::ArmySetup;
use crate::battle::dice::{ArmyDice, Dice};
use crate::battle::event::{BrigadeId, Dismissal, Event, Observer};
use crate::battle::index::UnitSet;
use crate::battle::orders::{Orders, Refusal};
use crate::battle::setup::Setup;
use crate::battle::state::{ArmyState, BrigadeState, Runner, State};
use crate::battle::{path, staff};
use crate::dice::{Luck, Purpose};
use crate::rules::{BySide, Conduct, Opening, Order, OrderRoll, Rules, Side, StaleRunner, Verdict};
use crate::rules::{elite_follows_order, elite_rolls, journey_turns, may_send_runner, ride_turns};
use crate::scenario::{MOST_BRIGADES, Scenario, Spot};

/// Refuses orders that the rules do not allow.
#[inline]
pub fn check<const W: usize>(setup: &Setup<'_, W>, army: &ArmyState<W>, orders: &Orders) -> Result<(), Refusal> {
    if let Some(index) = orders.ride_to {
        let brigade = on_the_field(army, index)?;
        if army.cinc.troops.is_some() {
            return Err(Refusal::Pinned(brigade));
        }
    }
    orders.runners_to.iter().try_for_each(|index| check_runner(&setup.scenario.rules, army, index))
}

/// Refuses a runner that the rules do not allow.
#[inline]
pub fn check_runner<const W: usize>(rules: &Rules, army: &ArmyState<W>, index: usize) -> Result<(), Refusal> {
    let brigade = on_the_field(army, index)?;
    let BrigadeState { runners_out, runners_sent, .. } = army.brigades[index];
    if army.cinc.troops == Some(index) {
        Err(Refusal::PersonalTroops(brigade))
    } else if !may_send_runner(runners_out, runners_sent, rules) {
        Err(Refusal::NoRunnerAllowed(brigade))
    } else {
        Ok(())
    }
}

#[inline]
fn on_the_field<const W: usize>(army: &ArmyState<W>, index: usize) -> Result<BrigadeId, Refusal> {
    match army.brigade_id(index) {
        brigade if index >= army.brigades.len() => Err(Refusal::NoSuchBrigade(brigade)),
        brigade if !army.unbroken.has(index) => Err(Refusal::Broken(brigade)),
        brigade => Ok(brigade),
    }
}

/// The turns that the CinC needs to reach `goal`. With 1 he is there in this turn.
pub fn ride<const W: usize>(scenario: &Scenario, army: &ArmyState<W>, goal: Spot) -> u16 {
    ride_turns(army.cinc.at.way_left(&scenario.field, goal), scenario.armies[army.side].cinc.speed)
}

/// The turns that a runner needs to reach `goal`: those that the CinC would need, and any that the rules add.
pub fn journey<const W: usize>(scenario: &Scenario, army: &ArmyState<W>, goal: Spot) -> u16 {
    journey_turns(army.cinc.at.way_left(&scenario.field, goal), scenario.armies[army.side].cinc.speed, &scenario.rules)
}

/// If the rules say so, each brigadier rolls for his opening order before the first turn.
pub fn roll_for_opening_orders<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    dice: &Dice,
    observer: &mut impl Observer,
) {
    for (side, army) in setup.scenario.armies.iter() {
        if setup.scenario.rules.opening_orders == Opening::Rolled && !army.strategy.is_perfect() {
            let mut phase = CommandPhase::of(side, setup, state, dice, observer);
            for (index, brigade) in army.brigades.iter().enumerate() {
                phase.roll(index, brigade.order, phase.dice.obedience(index, 0, 0));
            }
        }
    }
}

/// Carries out orders that have passed `check`.
pub fn play<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    orders: &BySide<Orders>,
    dice: &Dice,
    observer: &mut impl Observer,
) {
    for side in Side::BOTH {
        let (mut phase, orders) = (CommandPhase::of(side, setup, state, dice, observer), &orders[side]);
        phase.note_wishes(orders);
        phase.give_direct_orders();
        // The runners leave first, from where the CinC stands before he rides.
        for brigade in orders.runners_to {
            phase.send_runner(brigade);
        }
        let visited = phase.ride(orders.ride_to);
        phase.receive_runners(visited);
        phase.tell_stances();
    }
}

/// One army's part of the phase.
struct CommandPhase<'a, const W: usize, O> {
    scenario: &'a Scenario,
    setup: &'a ArmySetup<W>,
    army: &'a mut ArmyState<W>,
    runners: &'a mut Vec<Runner>,
    turn: u8,
    dice: &'a ArmyDice,
    observer: &'a mut O,
}

impl<'a, const W: usize, O: Observer> CommandPhase<'a, W, O> {
    fn of(side: Side, setup: &'a Setup<'a, W>, state: &'a mut State<W>, dice: &'a Dice, observer: &'a mut O) -> Self {
        let (turn, army, dice) = (state.turn, &mut state.armies[side], &dice.armies[side]);
        Self {
            scenario: setup.scenario,
            setup: &setup.armies[side],
            army,
            runners: &mut state.runners[side],
            turn,
            dice,
            observer,
        }
    }

    /// A new wish starts a new count of attempts.
    fn note_wishes(&mut self, orders: &Orders) {
        let cinc = &mut self.army.cinc;
        for ((attempts, before), now) in cinc.attempts.iter_mut().zip(&cinc.wanted).zip(&orders.wanted) {
            *attempts = if before == now { *attempts } else { 0 };
        }
        cinc.wanted = orders.wanted;
        if O::WANTS_EVERY_EVENT {
            for index in self.army.unbroken {
                let (wanted, conduct) = (orders.wanted[index], self.army.brigades[index].conduct);
                self.observer.see(Event::Want { brigade: self.army.brigade_id(index), wanted, conduct });
            }
        }
    }

    /// The CinC's personal troops do as he wants at once. Under the `perfect` strategy, every brigade does.
    fn give_direct_orders(&mut self) {
        if self.scenario.armies[self.army.side].strategy.is_perfect() {
            self.army.unbroken.iter().for_each(|brigade| self.order_directly(brigade));
        } else if let Some(troops) = self.army.cinc.troops {
            self.order_directly(troops);
        }
    }

    fn order_directly(&mut self, brigade: usize) {
        let order = self.army.cinc.wanted[brigade];
        if self.army.brigades[brigade].conduct != order {
            self.adopt(brigade, order.into());
            self.observer.see(Event::Decree { brigade: self.army.brigade_id(brigade), order });
        }
    }

    /// A runner carries the wanted order. Under a relief he arrives at once.
    fn send_runner(&mut self, index: usize) {
        let journey = journey(self.scenario, self.army, self.brigadier_spot(index));
        let hastened = self.dice.relief.prompt && journey > 1;
        let journey = if hastened { 1 } else { journey };
        let brigade = &mut self.army.brigades[index];
        brigade.runners_out += 1;
        brigade.runners_sent += 1;
        self.army.cinc.attempts[index] += 1;
        let (order, due) = (self.army.cinc.wanted[index], u16::from(self.turn) + journey - 1);
        self.runners.push(Runner { brigade: index, order, due });
        self.observer.see(Event::Dispatch { brigade: self.army.brigade_id(index), order, journey, due, hastened });
    }

    /// If the CinC reaches the brigadier, his order is adopted with no roll. Gives the brigade so visited.
    fn ride(&mut self, ride_to: Option<usize>) -> Option<usize> {
        self.army.cinc.riding_to = ride_to;
        let index = ride_to?;
        let (brigade, from, goal) = (self.army.brigade_id(index), self.army.cinc.at, self.brigadier_spot(index));
        let to = path::ride(&self.scenario.field, from, goal, self.scenario.armies[brigade.side].cinc.speed);
        self.army.cinc.at = to;
        if from.spot != goal {
            let crossing = to.crossing.is_begun();
            self.observer.see(Event::Ride { toward: brigade, from: from.spot, to: to.spot, crossing });
        }
        if to.spot != goal {
            return None;
        }
        self.army.cinc.riding_to = None;
        let order = self.army.cinc.wanted[index];
        self.adopt(index, order.into());
        self.observer.see(Event::Visit { brigade, order });
        Some(index)
    }

    /// Each runner who is due hands over his order, unless the CinC is there himself or the brigade has broken.
    fn receive_runners(&mut self, visited: Option<usize>) {
        if self.runners.is_empty() {
            return;
        }
        let recalled = visited.filter(|_| self.scenario.rules.stale_runner == StaleRunner::Recalled);
        let mut rolls_this_turn = [0; MOST_BRIGADES];
        let mut runners = std::mem::take(self.runners);
        let turn = self.turn;
        let is_due = |runner: &Runner| runner.due == u16::from(turn);
        for runner in runners.extract_if(.., |runner| is_due(runner) || recalled == Some(runner.brigade)) {
            let Runner { brigade, order, .. } = runner;
            self.army.brigades[brigade].runners_out -= 1;
            if !is_due(&runner) {
                self.dismiss(runner, Dismissal::Recalled);
            } else if visited == Some(brigade) {
                self.dismiss(runner, Dismissal::Visited);
            } else if !self.army.unbroken.has(brigade) {
                self.dismiss(runner, Dismissal::BrigadeBroken);
            } else {
                self.roll(brigade, order, self.dice.obedience(brigade, turn, rolls_this_turn[brigade]));
                rolls_this_turn[brigade] += 1;
            }
        }
        *self.runners = runners;
    }

    fn dismiss(&mut self, runner: Runner, why: Dismissal) {
        self.observer.see(Event::Dismiss { brigade: self.army.brigade_id(runner.brigade), order: runner.order, why });
    }

    /// The brigadier rolls for the order `sent`. If he disobeys, his elite units may follow it all the same.
    fn roll(&mut self, index: usize, sent: Order, luck: Luck) {
        let brigade = self.army.brigade_id(index);
        let Some(order_roll) = staff::order_roll(self.scenario, brigade, self.army.brigades[index].brigadier) else {
            return;
        };
        let (face, verdict) = order_roll.roll(|faces| luck.below(faces));
        let rolled = order_roll.receive(sent, verdict);
        let is_excused = self.dice.relief.makes_obey(index) && (rolled.conduct != sent || rolled.disobeyed);
        let verdict = if is_excused { Verdict::Excused } else { verdict };
        let reception = order_roll.receive(sent, verdict);
        self.adopt(index, reception.conduct);
        self.observer.see(Event::Roll { brigade, sent, face, verdict, reception });
        if reception.disobeyed {
            for unit in self.army.remaining(self.setup, index).among(self.setup.elites) {
                self.roll_for_elite(unit, sent, order_roll, luck.of(Purpose::Elite).nth(unit as u64));
            }
        }
    }

    fn roll_for_elite(&mut self, unit: usize, sent: Order, order_roll: OrderRoll<'_>, luck: Luck) {
        let rules = order_roll.rules;
        let rating = self.setup.units[unit].elite.filter(|rating| elite_rolls(*rating, order_roll.brigadier, rules));
        let Some(rating) = rating else { return };
        let face = luck.face(rules.die);
        let follows_order = elite_follows_order(rating, face, rules);
        if follows_order {
            self.army.conducts.set(UnitSet::only(unit), sent.into());
        }
        self.observer.see(Event::EliteRoll { unit: self.army.unit_id(unit), sent, face, follows_order });
    }

    /// What a brigadier adopts, all his units adopt, elites too.
    fn adopt(&mut self, brigade: usize, conduct: Conduct) {
        self.army.brigades[brigade].conduct = conduct;
        self.army.this_turn.retreating.insert_if(brigade, conduct == Conduct::Retreat);
        self.army.conducts.set(self.setup.brigades[brigade].units, conduct);
    }

    fn tell_stances(&mut self) {
        for index in self.army.unbroken {
            let (wanted, conduct) = (self.army.cinc.wanted[index], self.army.brigades[index].conduct);
            self.observer.see(Event::Stance { brigade: self.army.brigade_id(index), wanted, conduct });
        }
    }

    fn brigadier_spot(&self, brigade: usize) -> Spot {
        self.army.brigadier_spot(self.setup, brigade).expect("an unbroken brigade has a unit left")
    }
}
