//! The command phase: rides and runners.

use super::map::{self, Paid};
use super::{Fate, Referee};
use crate::battle::{BrigadeId, Dismissal, Event, UnitId};
use crate::doctrine::Doctrine;
use crate::rules::{Conduct, Order, Side, StaleRunner, Visit, may_send_runner};
use crate::scenario::{Army, Brigade, Spot};
use crate::source::Word;

/// One army's CinC, brigadiers and runners.
pub struct Headquarters {
    pub spot: Spot,
    crossing: Paid,
    pub riding_to: Option<BrigadeId>,
    pub troops: Option<usize>,
    pub posts: Vec<Post>,
    /// For whom, with what, in which turn each arrives, and his journey and distance. In the order sent.
    pub runners: Vec<(BrigadeId, Order, u16, [u16; 2])>,
}

#[derive(Clone, Copy)]
pub struct Post {
    pub conduct: Conduct,
    pub wanted: Order,
    pub(super) fate: Fate,
    /// Whether a runner has been sent since the wanted order changed.
    pub is_told: bool,
    /// The order that he is delaying, and the turn in which he adopts it.
    pub delayed: Option<(Order, u8)>,
    runners_sent: u8,
}

impl Headquarters {
    pub fn new(army: &Army) -> Self {
        let post = |brigade: &Brigade| Post {
            conduct: brigade.order.into(),
            wanted: brigade.order,
            fate: Fate::at_first(brigade),
            is_told: false,
            delayed: None,
            runners_sent: 0,
        };
        let posts = army.brigades.iter().map(post).collect();
        Self {
            spot: army.cinc.spot,
            crossing: None,
            riding_to: None,
            troops: army.cinc.troops,
            posts,
            runners: Vec::new(),
        }
    }
}

impl<'a> Referee<'a> {
    pub(super) fn opening_rolls(&mut self, side: Side, mut rolling: Vec<BrigadeId>) {
        let army = &self.scenario.armies[side];
        rolling.retain(|brigade| army.brigades[brigade.index].brigadier.is_some() && army.strategy.name() != "perfect");
        rolling.iter().for_each(|brigade| self.adopt(*brigade, Conduct::Hold));
        self.note_circumstances(side);
        for brigade in rolling {
            self.note(if self.turn == 0 { "opening roll" } else { "opening roll on arrival" });
            self.roll(
                brigade,
                army.brigades[brigade.index].order,
                &self.turn_start[brigade.index].clone().with_way(0, 0),
            );
        }
    }

    fn note_circumstances(&mut self, side: Side) {
        let brigades = (0..self.headquarters[side].posts.len()).map(|index| BrigadeId { side, index });
        self.turn_start = brigades.map(|brigade| self.circumstances(brigade)).collect();
    }

    pub(super) fn command(&mut self, side: Side) {
        self.note_circumstances(side);
        let reason = |event| matches!(event, Event::Reason(reason) if reason.side == side).then_some(());
        while self.take_if(reason).is_some() {
            assert!(self.scenario.mind(side).thinks(), "a script gave a reason");
        }
        let mut astray = self.unbroken(side);
        astray.retain(|brigade| self.want(*brigade));
        let is_perfect = self.scenario.armies[side].strategy.name() == "perfect";
        let troops = self.headquarters[side].troops;
        for brigade in astray.extract_if(.., |brigade| is_perfect || troops == Some(brigade.index)) {
            let order = self.post(brigade).wanted;
            self.expect(Event::Decree { brigade, order });
            self.note(if is_perfect { "perfect decree" } else { "order to personal troops" });
            self.adopt(brigade, order.into());
        }
        let turn = u16::from(self.turn);
        let dispatch = |event| match event {
            Event::Dispatch { brigade, order, journey, due, .. } if astray.contains(&brigade) => {
                assert_eq!(due + 1, turn + journey);
                Some((brigade, order, journey))
            }
            _ => None,
        };
        let sent: Vec<_> = std::iter::from_fn(|| self.take_if(dispatch)).collect();
        let goal = match self.events.iter().find(|event| !matches!(event, Event::DelayEnds { .. })) {
            Some(Event::Ride { toward: brigade, .. } | Event::Visit { brigade, .. }) => Some(*brigade),
            _ => None,
        };
        self.check_strategy(side, &astray, goal, &sent.iter().map(|(brigade, ..)| *brigade).collect::<Vec<_>>());
        sent.into_iter().for_each(|(brigade, order, journey)| self.dispatch(brigade, order, journey));
        for brigade in self.unbroken(side) {
            if let Some((order, _)) = self.post(brigade).delayed.filter(|(_, due)| *due == self.turn) {
                self.expect(Event::DelayEnds { brigade, order });
                self.note("delay ends");
                self.adopt(brigade, order.into());
            }
        }
        let visited = goal.filter(|goal| self.ride(*goal));
        self.headquarters[side].riding_to = goal.filter(|_| visited.is_none());
        self.receive_runners(side, visited);
        for brigade in self.unbroken(side) {
            let Post { wanted, conduct, .. } = self.post(brigade);
            self.expect(Event::Stance { brigade, wanted, conduct });
        }
    }

    /// Reads the plan's wish, and says whether the brigade needs that order.
    fn want(&mut self, asked: BrigadeId) -> bool {
        let present = self.post(asked).conduct;
        let wanted = self.take(("a wish for", asked, present), |event| match event {
            Event::Want { brigade, wanted, conduct } if (brigade, conduct) == (asked, present) => Some(wanted),
            _ => None,
        });
        assert!(wanted != Order::Withdraw || self.scenario.rules.withdraw.is_on, "Withdraw is off");
        self.check_plan(asked, wanted);
        let post = &mut self.headquarters[asked.side].posts[asked.index];
        post.is_told &= post.wanted == wanted;
        post.wanted = wanted;
        let is_delaying_it = post.delayed.is_some_and(|(order, _)| order == wanted);
        self.note_if(is_delaying_it && present != wanted, "delaying man is left alone");
        present != wanted && !is_delaying_it
    }

    pub(super) fn may_send_to(&self, brigade: BrigadeId) -> bool {
        let out = self.headquarters[brigade.side].runners.iter().filter(|(to, ..)| *to == brigade).count();
        may_send_runner(out as u8, self.post(brigade).runners_sent, &self.scenario.rules)
    }

    fn dispatch(&mut self, brigade: BrigadeId, order: Order, journey: u16) {
        assert!(self.may_send_to(brigade), "turn {}: a runner too many for {brigade:?}", self.turn);
        assert_eq!((order, journey), (self.post(brigade).wanted, self.journey(brigade)), "to {brigade:?}");
        self.note_if(journey > 2, "long journey");
        let from_the_spot =
            self.distance_from_cinc(brigade).div_ceil(self.scenario.armies[brigade.side].cinc.speed.into());
        self.note_if(self.ride_turns(brigade) < from_the_spot, "runner gains by the CinC's crossing");
        self.note_if(self.ride_turns(brigade) > from_the_spot, "ground delays a runner");
        self.note_if(self.headquarters[brigade.side].troops.is_some(), "pinned CinC sends a runner");
        let way = [journey, self.distance_from_cinc(brigade)];
        let headquarters = &mut self.headquarters[brigade.side];
        headquarters.runners.push((brigade, order, u16::from(self.turn) + journey - 1, way));
        assert!(
            self.scenario.armies[brigade.side].cinc.aides.is_none_or(|most| headquarters.runners.len() <= most.into())
        );
        headquarters.posts[brigade.index].runners_sent += 1;
        headquarters.posts[brigade.index].is_told = true;
    }

    /// Says whether he gets there.
    fn ride(&mut self, brigade: BrigadeId) -> bool {
        let (cinc, goal) = (&self.scenario.armies[brigade.side].cinc, self.brigadier_spot(brigade));
        let Headquarters { spot: from, crossing: paid, troops, .. } = self.headquarters[brigade.side];
        assert_eq!(troops, None, "turn {}: a pinned CinC left his troops", self.turn);
        let (to, crossing) = self.map.ride(brigade.side, from, paid, goal, cinc.speed);
        if from != goal {
            self.expect(Event::Ride { toward: brigade, from, to, crossing: crossing.is_some() });
        }
        self.note_if(cinc.troops.is_some(), "freed CinC rides");
        if let Some((toward, _)) = paid.filter(|_| from != goal) {
            let carries_on = toward == self.map.next(brigade.side, from, paid, goal);
            self.note(if carries_on { "CinC carries on a crossing" } else { "CinC turns around" });
        }
        (self.headquarters[brigade.side].spot, self.headquarters[brigade.side].crossing) = (to, crossing);
        if to == goal {
            let order = self.post(brigade).wanted;
            let is_rolled = self.scenario.rules.visit == Visit::Rolls;
            self.expect(Event::Visit { brigade, order, is_rolled });
            self.note("visit");
            match is_rolled {
                true => self.roll(brigade, order, &self.turn_start[brigade.index].clone().in_person()),
                false => self.adopt(brigade, order.into()),
            }
        }
        to == goal
    }

    fn receive_runners(&mut self, side: Side, visited: Option<BrigadeId>) {
        let recalls = self.scenario.rules.stale_runner == StaleRunner::Recalled;
        let mut rolled = Vec::new();
        for runner @ (brigade, order, arrives, [journey, distance]) in
            std::mem::take(&mut self.headquarters[side].runners)
        {
            let circumstances = self.turn_start[brigade.index].clone().with_way(journey, distance);
            let why = match (arrives == u16::from(self.turn), visited == Some(brigade)) {
                (false, true) if recalls => Dismissal::Recalled,
                (false, is_visited) => {
                    self.note_if(is_visited, "runner outlasts a visit");
                    self.headquarters[side].runners.push(runner);
                    continue;
                }
                (true, true) => Dismissal::Visited,
                (true, false) if self.post(brigade).fate == Fate::Routed => Dismissal::BrigadeBroken,
                (true, false) if self.post(brigade).fate == Fate::Exited => Dismissal::BrigadeGone,
                (true, false) if self.is_lost(brigade, order, &circumstances) => Dismissal::Lost,
                (true, false) => {
                    self.note_if(rolled.contains(&brigade), "runners arrive together");
                    self.note_if(order != self.post(brigade).wanted, "order arrives out of date");
                    rolled.push(brigade);
                    self.roll(brigade, order, &circumstances);
                    continue;
                }
            };
            self.expect(Event::Dismiss { brigade, order, why });
            self.note(why.word());
        }
    }

    pub(super) fn post_mut(&mut self, brigade: BrigadeId) -> &mut Post {
        &mut self.headquarters[brigade.side].posts[brigade.index]
    }

    pub(super) fn adopt(&mut self, brigade: BrigadeId, conduct: Conduct) {
        *self.post_mut(brigade) = Post { conduct, delayed: None, ..self.post(brigade) };
        self.members(brigade).into_iter().for_each(|unit| self[unit].conduct = conduct);
    }

    /// Every journey of a pinned CinC's runners, and his first free ride, start from where this leaves him.
    pub(super) fn leaders_follow(&mut self) {
        for side in Side::BOTH {
            let troops = self.headquarters[side].troops.map(|index| BrigadeId { side, index });
            if let Some(troops) = troops.filter(|troops| !self.members(*troops).is_empty()) {
                self.headquarters[side].spot = self.brigadier_spot(troops);
                self.expect(Event::CincAt { side, spot: self.headquarters[side].spot });
            }
            for brigade in self.unbroken(side) {
                if !self.members(brigade).is_empty() {
                    self.expect(Event::BrigadierAt { brigade, spot: self.brigadier_spot(brigade) });
                }
            }
        }
    }

    pub(super) fn post(&self, brigade: BrigadeId) -> Post {
        self.headquarters[brigade.side].posts[brigade.index]
    }

    pub(super) fn unbroken(&self, side: Side) -> Vec<BrigadeId> {
        let brigades = (0..self.headquarters[side].posts.len()).map(|index| BrigadeId { side, index });
        brigades.filter(|brigade| self.post(*brigade).fate == Fate::OnField).collect()
    }

    pub(super) fn members(&self, brigade: BrigadeId) -> Vec<UnitId> {
        self.standing(brigade.side).into_iter().filter(|unit| self[*unit].brigade == brigade.index).collect()
    }

    pub(super) fn brigadier_spot(&self, brigade: BrigadeId) -> Spot {
        let members = self.members(brigade);
        let loyal = members.iter().find(|unit| self[**unit].conduct == self.post(brigade).conduct);
        self[*loyal.unwrap_or(&members[0])].spot
    }

    pub(super) fn distance_from_cinc(&self, brigade: BrigadeId) -> u16 {
        map::distance(&self.scenario.field, self.headquarters[brigade.side].spot, self.brigadier_spot(brigade))
    }

    pub(super) fn journey(&self, brigade: BrigadeId) -> u16 {
        let cinc = &self.scenario.armies[brigade.side].cinc;
        self.turns_at(cinc.runner_speed.unwrap_or(cinc.speed), brigade)
            + u16::from(self.scenario.rules.runner_extra_turns)
    }

    pub(super) fn ride_turns(&self, brigade: BrigadeId) -> u16 {
        self.turns_at(self.scenario.armies[brigade.side].cinc.speed, brigade)
    }

    /// The turns from the CinC to a brigadier, less what the CinC has paid toward a crossing that way.
    fn turns_at(&self, speed: u8, brigade: BrigadeId) -> u16 {
        let Headquarters { spot, crossing, .. } = self.headquarters[brigade.side];
        self.map.way_left(spot, crossing, self.brigadier_spot(brigade)).unwrap().div_ceil(speed.into()).max(1) as u16
    }
}
