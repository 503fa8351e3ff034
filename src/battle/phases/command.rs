//! 1. Command. Each CinC sends his runners and rides, and then the runners who are due arrive.
//!
//! What he may do is in `sending`, and what a brigadier makes of an order is in `obedience`.

use super::obedience::{Brigadiers, Delivery};
use super::sending::journey;
use crate::battle::dice::Dice;
use crate::battle::event::{Dismissal, Event, Observer};
use crate::battle::index::BrigadeSet;
use crate::battle::orders::Orders;
use crate::battle::path;
use crate::battle::setup::Setup;
use crate::battle::situation::Journey;
use crate::battle::state::{Runner, State};
use crate::rules::{BySide, Conduct, Opening, Order, Side, StaleRunner, Visit};
use crate::scenario::{MOST_BRIGADES, Scenario, Spot};

/// If the rules say so, each brigadier rolls for his opening order before the first turn, or else as he comes on. Until
/// he adopts an order, he holds. A delay counts from his first turn. `fresh` has the brigades whose time for that is now.
pub fn roll_for_opening_orders<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    fresh: BySide<BrigadeSet>,
    dice: &Dice,
    observer: &mut impl Observer,
) {
    for (side, army) in setup.scenario.armies.iter() {
        if setup.scenario.rules.opening_orders == Opening::Rolled && !army.strategy.is_perfect() {
            let rolling = fresh[side].filter(|brigade| army.brigades[brigade].brigadier.is_some());
            if setup.rolls_read_conduct {
                let mut phase = CommandPhase::of(side, setup, state, None, dice, observer);
                rolling.iter().for_each(|brigade| phase.men.adopt(brigade, Conduct::Hold));
            }
            let turn_start = setup.copy_for_the_rules(state);
            let mut phase = CommandPhase::of(side, setup, state, turn_start.as_deref(), dice, observer);
            for brigade in rolling {
                let (order, luck) = (army.brigades[brigade].order, phase.men.dice.obedience(brigade, 0, 0));
                phase.men.roll(Delivery { brigade, order, way: Journey::NONE, in_person: false, luck }, false);
            }
        }
    }
}

/// Carries out orders that have passed `sending::check`. `turn_start` is a copy of the state, if the rules ask about it.
pub fn play<const W: usize>(
    setup: &Setup<'_, W>,
    state: &mut State<W>,
    turn_start: Option<&State<W>>,
    orders: &BySide<Orders>,
    dice: &Dice,
    observer: &mut impl Observer,
) {
    for side in Side::BOTH {
        let (mut phase, orders) = (CommandPhase::of(side, setup, state, turn_start, dice, observer), &orders[side]);
        phase.note_wishes(orders);
        phase.give_direct_orders();
        // The runners leave first, from where the CinC stands before he rides.
        for brigade in orders.runners_to {
            phase.send_runner(brigade);
        }
        if setup.has_delays {
            phase.men.end_delays();
        }
        let visited = phase.ride(orders.ride_to);
        phase.receive_runners(visited);
        phase.tell_stances();
    }
}

/// One army's part of the phase.
struct CommandPhase<'a, const W: usize, O> {
    scenario: &'a Scenario,
    men: Brigadiers<'a, W, O>,
    runners: &'a mut Vec<Runner>,
}

impl<'a, const W: usize, O: Observer> CommandPhase<'a, W, O> {
    fn of(
        side: Side,
        setup: &'a Setup<'a, W>,
        state: &'a mut State<W>,
        turn_start: Option<&'a State<W>>,
        dice: &'a Dice,
        observer: &'a mut O,
    ) -> Self {
        let (turn, army, dice) = (state.turn, &mut state.armies[side], &dice.armies[side]);
        let men = Brigadiers { setup, army, turn_start, turn, dice, observer };
        Self { scenario: setup.scenario, men, runners: &mut state.runners[side] }
    }

    /// A new wish starts a new count of attempts.
    fn note_wishes(&mut self, orders: &Orders) {
        let Brigadiers { army, observer, .. } = &mut self.men;
        let cinc = &mut army.cinc;
        for ((attempts, before), now) in cinc.attempts.iter_mut().zip(&cinc.wanted).zip(&orders.wanted) {
            *attempts = if before == now { *attempts } else { 0 };
        }
        cinc.wanted = orders.wanted;
        if O::WANTS_EVERY_EVENT {
            for index in army.unbroken {
                let (wanted, conduct) = (orders.wanted[index], army.brigades[index].conduct);
                observer.see(Event::Want { brigade: army.brigade_id(index), wanted, conduct });
            }
        }
    }

    /// The CinC's personal troops do as he wants at once. Under the `perfect` strategy, every brigade does.
    fn give_direct_orders(&mut self) {
        if self.scenario.armies[self.men.army.side].strategy.is_perfect() {
            self.men.army.unbroken.iter().for_each(|brigade| self.order_directly(brigade));
        } else if let Some(troops) = self.men.army.cinc.troops {
            self.order_directly(troops);
        }
    }

    fn order_directly(&mut self, brigade: usize) {
        let order = self.wanted(brigade);
        if self.men.army.brigades[brigade].conduct != order {
            self.men.adopt(brigade, order.into());
            self.men.observer.see(Event::Decree { brigade: self.men.army.brigade_id(brigade), order });
        }
    }

    /// A runner carries the wanted order. Under a relief he arrives at once.
    fn send_runner(&mut self, index: usize) {
        let (goal, order) = (self.brigadier_spot(index), self.wanted(index));
        let Brigadiers { army, turn, dice, observer, .. } = &mut self.men;
        let journey = journey(self.scenario, army, goal);
        let hastened = dice.relief.prompt && journey > 1;
        let journey = if hastened { 1 } else { journey };
        army.brigades[index].runners_out += 1;
        army.brigades[index].runners_sent += 1;
        army.cinc.attempts[index] += 1;
        let (distance, due) = (self.scenario.field.distance(army.cinc.at.spot, goal), u16::from(*turn) + journey - 1);
        self.runners.push(Runner { brigade: index, order, journey, distance, due });
        observer.see(Event::Dispatch { brigade: army.brigade_id(index), order, journey, due, hastened });
    }

    /// If the CinC reaches the brigadier, his order is adopted, or rolled for if the rules say so. Gives the brigade so
    /// visited.
    fn ride(&mut self, ride_to: Option<usize>) -> Option<usize> {
        self.men.army.cinc.riding_to = ride_to;
        let index = ride_to?;
        let (goal, order) = (self.brigadier_spot(index), self.wanted(index));
        let Brigadiers { army, observer, .. } = &mut self.men;
        let (brigade, from) = (army.brigade_id(index), army.cinc.at);
        let speed = self.scenario.armies[brigade.side].cinc.speed;
        let to = path::ride(&self.scenario.field, brigade.side, from, goal, speed);
        army.cinc.at = to;
        if from.spot != goal {
            observer.see(Event::Ride {
                toward: brigade,
                from: from.spot,
                to: to.spot,
                crossing: to.crossing.is_begun(),
            });
        }
        if to.spot != goal {
            return None;
        }
        army.cinc.riding_to = None;
        observer.see(Event::Visit { brigade, order, is_rolled: self.scenario.rules.visit == Visit::Rolls });
        match self.scenario.rules.visit {
            Visit::Obeyed => self.men.adopt(index, order.into()),
            Visit::Rolls => {
                let luck = self.men.dice.obedience(index, self.men.turn, 0);
                self.men.roll(Delivery { brigade: index, order, way: Journey::NONE, in_person: true, luck }, false);
            }
        }
        Some(index)
    }

    /// Each runner who is due hands over his order, unless the CinC is there himself, the brigade has broken or left,
    /// or he is lost. Under a relief none is lost.
    fn receive_runners(&mut self, visited: Option<usize>) {
        if self.runners.is_empty() {
            return;
        }
        let recalled = visited.filter(|_| self.scenario.rules.stale_runner == StaleRunner::Recalled);
        let mut earlier_this_turn = [0; MOST_BRIGADES];
        let (mut runners, turn) = (std::mem::take(self.runners), self.men.turn);
        let is_due = |runner: &Runner| runner.due == u16::from(turn);
        for runner in runners.extract_if(.., |runner| is_due(runner) || recalled == Some(runner.brigade)) {
            let Runner { brigade, order, journey, distance, .. } = runner;
            self.men.army.brigades[brigade].runners_out -= 1;
            if !is_due(&runner) {
                self.dismiss(runner, Dismissal::Recalled);
            } else if visited == Some(brigade) {
                self.dismiss(runner, Dismissal::Visited);
            } else if !self.men.army.unbroken.has(brigade) {
                let has_broken = self.men.army.has_broken(brigade);
                self.dismiss(runner, if has_broken { Dismissal::BrigadeBroken } else { Dismissal::BrigadeGone });
            } else {
                let luck = self.men.dice.obedience(brigade, turn, earlier_this_turn[brigade]);
                earlier_this_turn[brigade] += 1;
                let delivery = Delivery { brigade, order, way: Journey { journey, distance }, in_person: false, luck };
                match self.men.is_lost(delivery) {
                    true if !self.men.dice.relief.prompt => self.dismiss(runner, Dismissal::Lost),
                    is_lost => self.men.roll(delivery, is_lost),
                }
            }
        }
        *self.runners = runners;
    }

    fn dismiss(&mut self, Runner { brigade, order, .. }: Runner, why: Dismissal) {
        self.men.observer.see(Event::Dismiss { brigade: self.men.army.brigade_id(brigade), order, why });
    }

    fn tell_stances(&mut self) {
        let Brigadiers { army, observer, .. } = &mut self.men;
        for index in army.unbroken {
            let (wanted, conduct) = (army.cinc.wanted[index], army.brigades[index].conduct);
            observer.see(Event::Stance { brigade: army.brigade_id(index), wanted, conduct });
        }
    }

    fn wanted(&self, brigade: usize) -> Order {
        self.men.army.cinc.wanted[brigade]
    }

    fn brigadier_spot(&self, brigade: usize) -> Spot {
        let Brigadiers { setup, army, .. } = &self.men;
        army.brigadier_spot(&setup.armies[army.side], brigade).expect("an unbroken brigade has a unit left")
    }
}
