//! The command phase: what the CinC wants, his ride, his runners, and the rolls when they arrive.

use std::cmp::{Ordering, Reverse};

use super::brigade::Brigades;
use super::force::{Force, Runner};
use super::path;
use super::turn::Battle;
use super::unit_set::UnitSet;
use super::view::View;
use super::{BrigadeId, Dismissal, Event, Observer};
use crate::dice::{Luck, Purpose};
use crate::doctrine::{Action, Rank};
use crate::rules::{Order, Summons, Verdict};
use crate::rules::{Side, StaleRunner, elite_follows_order, elite_rolls, journey_turns, may_send_runner};
use crate::scenario::Scenario;

impl<const W: usize> Battle<'_, W> {
    pub fn roll_opening_orders(&mut self, side: Side, luck: Luck, observer: &mut impl Observer) {
        let force = &mut self.forces[side];
        if !self.scenario.armies[side].strategy.is_perfect() {
            for brigade in 0..force.brigades.len() {
                force.deliver(brigade, force.brigades[brigade].opening, roll_luck(luck, brigade, 0, 0), observer);
            }
        }
    }

    #[inline(never)]
    pub fn command(&mut self, side: Side, luck: Luck, observer: &mut impl Observer) {
        let astray = self.consult_plan(side, observer);
        let mut visited = None;
        if astray.is_empty() {
            self.forces[side].cinc.riding_to = None;
        } else {
            let (mut decreed, mut to_reach) = (astray, Brigades::EMPTY);
            if !self.scenario.armies[side].strategy.is_perfect() {
                decreed = self.forces[side].cinc.troops.map_or(Brigades::EMPTY, Brigades::only) & astray;
                to_reach = astray - decreed;
            }
            let (ride_to, runners_to) = self.consult_strategy(side, to_reach, luck);
            let force = &mut self.forces[side];
            decreed.iter().for_each(|brigade| force.decree(brigade, observer));
            // Runners first: their journeys are measured from where he stands before he rides.
            runners_to.iter().for_each(|brigade| force.dispatch(brigade, self.turn, self.scenario, observer));
            force.cinc.riding_to = ride_to;
            visited = ride_to.filter(|brigade| force.ride(*brigade, self.scenario, observer));
        }
        let force = &mut self.forces[side];
        if !force.runners.is_empty() {
            force.receive_runners(self.turn, visited, self.scenario, luck, observer);
        }
        for index in force.unbroken.iter() {
            let brigade = &force.brigades[index];
            observer.see(Event::Stance {
                brigade: force.brigade_id(index),
                wanted: brigade.wanted,
                conduct: brigade.conduct,
            });
        }
    }

    /// Settles each brigade's wanted order, and gives those that are not under it.
    #[inline(never)]
    fn consult_plan(&mut self, side: Side, observer: &mut impl Observer) -> Brigades {
        let mut astray = Brigades::EMPTY;
        for index in self.forces[side].unbroken.iter() {
            let force = &mut self.forces[side];
            force.brigades[index].spot = force.brigadier_spot(index);
            let view = View::new(self, side, index);
            let wanted =
                self.dossiers[side][index].plan(&view).wanted(&view, view.brigade.opening, view.brigade.conduct);
            let brigade = &mut self.forces[side].brigades[index];
            observer.see(Event::Want { brigade: BrigadeId { side, index }, wanted, conduct: brigade.conduct });
            brigade.attempts *= u8::from(wanted == brigade.wanted);
            brigade.wanted = wanted;
            astray.insert_if(index, brigade.conduct != wanted);
        }
        astray
    }

    /// Whom of `astray` he rides to, and who is to get a runner.
    #[inline(never)]
    fn consult_strategy(&self, side: Side, astray: Brigades, luck: Luck) -> (Option<usize>, Brigades) {
        let (strategy, cinc) = (|brigade: usize| &self.dossiers[side][brigade].strategy, &self.forces[side].cinc);
        let (mut riders, mut runners) = (Brigades::EMPTY, Brigades::EMPTY);
        for brigade in astray.iter() {
            let action = strategy(brigade).action(&View::new(self, side, brigade));
            let rides = action == Action::Ride && cinc.troops.is_none();
            riders.insert_if(brigade, rides);
            runners.insert_if(brigade, !rides && action != Action::Wait);
        }
        let Some(first) = riders.first() else { return (None, runners) };
        if riders == Brigades::only(first) {
            return (Some(first), runners);
        }
        let ride_to = self.most_pressing(side, riders, luck);
        for brigade in riders.iter().filter(|brigade| ride_to != Some(*brigade)) {
            runners.insert_if(
                brigade,
                strategy(brigade).action_from_afar(&View::new(self, side, brigade)) == Action::Runner,
            );
        }
        (ride_to, runners)
    }

    /// Of several whom he would ride to, the highest in rank.
    #[inline(never)]
    fn most_pressing(&self, side: Side, riders: Brigades, luck: Luck) -> Option<usize> {
        let mut best: Option<(usize, Rank)> = None;
        for brigade in riders.iter() {
            let rank = self.dossiers[side][brigade].strategy.rank(&View::new(self, side, brigade));
            let outranks = |(rival, highest)| {
                rank.compare(highest).then_with(|| self.settle_tie(side, [brigade, rival], luck)).is_ge()
            };
            if best.is_none_or(outranks) {
                best = Some((brigade, rank));
            }
        }
        best.map(|(brigade, _)| brigade)
    }

    /// Of two who rank equal, the greater is the one whom he is riding to, else the nearer, else the one with the lot.
    #[inline(never)]
    fn settle_tie(&self, side: Side, brigades: [usize; 2], luck: Luck) -> Ordering {
        let [one, other] = brigades.map(|brigade| {
            (self.forces[side].cinc.riding_to == Some(brigade), Reverse(View::new(self, side, brigade).distance()))
        });
        let lot = |brigade: usize| luck.of(Purpose::Ride).nth(self.turn.into()).nth(brigade as u64).below(usize::MAX);
        one.cmp(&other).then_with(|| lot(brigades[0]).cmp(&lot(brigades[1])))
    }
}

/// The dice of a brigadier's roll in `turn`, after `earlier` rolls of his in that same turn.
fn roll_luck(luck: Luck, brigade: usize, turn: u8, earlier: u8) -> Luck {
    luck.of(Purpose::Obedience).nth(u64::from_be_bytes([0, 0, 0, 0, 0, brigade as u8, turn, earlier]))
}

impl<const W: usize> Force<'_, W> {
    fn decree(&mut self, brigade: usize, observer: &mut impl Observer) {
        let order = self.brigades[brigade].wanted;
        self.adopt(brigade, order.into());
        observer.see(Event::Decree { brigade: self.brigade_id(brigade), order });
    }

    fn dispatch(&mut self, index: usize, turn: u8, scenario: &Scenario, observer: &mut impl Observer) {
        let brigade = &mut self.brigades[index];
        if !may_send_runner(brigade.runners_out, brigade.runners_sent, &scenario.rules) {
            return;
        }
        let journey =
            journey_turns(scenario.field.distance(self.cinc.spot, brigade.spot), self.cinc.speed, &scenario.rules);
        let hastened = self.relief.prompt && journey > 1;
        let journey = if hastened { 1 } else { journey };
        brigade.runners_out += 1;
        brigade.runners_sent += 1;
        brigade.attempts += 1;
        let order = brigade.wanted;
        self.runners.push(Runner { brigade: index, order, arrives: u16::from(turn) + journey - 1 });
        observer.see(Event::Dispatch { brigade: self.brigade_id(index), order, journey, hastened });
    }

    /// Rides toward a brigadier, and says whether he got there and gave the order.
    fn ride(&mut self, index: usize, scenario: &Scenario, observer: &mut impl Observer) -> bool {
        let (brigade, goal, from) = (self.brigade_id(index), self.brigades[index].spot, self.cinc.spot);
        let cinc = &mut self.cinc;
        cinc.spot = path::ride(&scenario.field, from, goal, cinc.speed, &mut cinc.crossing);
        if from != goal {
            observer.see(Event::Ride { toward: brigade, from, to: cinc.spot, crossing: cinc.crossing.is_begun() });
        }
        if cinc.spot != goal {
            return false;
        }
        cinc.riding_to = None;
        let order = self.brigades[index].wanted;
        self.adopt(index, order.into());
        observer.see(Event::Visit { brigade, order });
        true
    }

    fn receive_runners(
        &mut self,
        turn: u8,
        visited: Option<usize>,
        scenario: &Scenario,
        luck: Luck,
        observer: &mut impl Observer,
    ) {
        let recalled = visited.filter(|_| scenario.rules.stale_runner == StaleRunner::Recalled);
        let mut rolls_this_turn = [0; 64];
        let mut runners = std::mem::take(&mut self.runners);
        runners.retain(|&Runner { brigade, order, arrives }| {
            let is_due = arrives == u16::from(turn);
            let dismissal = match is_due {
                false if recalled != Some(brigade) => return true,
                false => Some(Dismissal::Recalled),
                true if visited == Some(brigade) => Some(Dismissal::Visited),
                true => (!self.unbroken.has(brigade)).then_some(Dismissal::BrigadeBroken),
            };
            self.brigades[brigade].runners_out -= 1;
            if let Some(why) = dismissal {
                observer.see(Event::Dismiss { brigade: self.brigade_id(brigade), order, why });
            } else {
                self.deliver(brigade, order, roll_luck(luck, brigade, turn, rolls_this_turn[brigade]), observer);
                rolls_this_turn[brigade] += 1;
            }
            false
        });
        self.runners = runners;
    }

    /// The runner's roll. Personal troops take none.
    fn deliver(&mut self, brigade: usize, sent: Order, luck: Luck, observer: &mut impl Observer) {
        let Some(summons) = self.brigades[brigade].summons else { return };
        let (face, verdict) = summons.roll(|faces| luck.below(faces));
        let is_excused = self.relief.obedient >> brigade & 1 == 1 && summons.receive(sent, verdict).conduct != sent;
        let verdict = if is_excused { Verdict::Excused } else { verdict };
        let reception = summons.receive(sent, verdict);
        self.adopt(brigade, reception.conduct);
        observer.see(Event::Roll { brigade: self.brigade_id(brigade), sent, face, verdict, reception });
        if reception.disobeyed {
            self.roll_for_elites(brigade, sent, summons, luck.of(Purpose::Elite), observer);
        }
    }

    fn roll_for_elites(
        &mut self,
        brigade: usize,
        sent: Order,
        summons: Summons<'_>,
        luck: Luck,
        observer: &mut impl Observer,
    ) {
        for unit in (self.brigades[brigade].members & self.sets.elites & self.sets.standing).iter() {
            let elite = self.units[unit].elite.filter(|elite| elite_rolls(*elite, summons.brigadier, summons.rules));
            let Some(elite) = elite else { continue };
            let face = luck.nth(unit as u64).face(summons.rules.die);
            let follows_order = elite_follows_order(elite, face, summons.rules);
            if follows_order {
                self.sets.put_under(sent.into(), UnitSet::only(unit));
            }
            observer.see(Event::EliteRoll { unit: self.unit_id(unit), sent, face, follows_order });
        }
    }
}
