//! What a CinC thinks of doing in a turn.
//!
//! Each idea takes imagined battles from the others, so a short list of good ones beats a long list. He always weighs the
//! main ideas. Of the others he draws a few by lot, and more the harder he thinks.

use super::race::ROUNDS;
use crate::battle::{Act, BrigadeSet, Idea, Orders, Troops, View};
use crate::commander::Script;
use crate::commander::intentions::{Intentions, Until, Wish};
use crate::commander::script::situation_of;
use crate::dice::{Luck, Purpose};
use crate::doctrine::Action;
use crate::formula::{Fact, Facts};
use crate::rules::Order;
use crate::scenario::{Chooses, CincOption};

/// Several brigades are given one order for this many turns only, since it seldom suits them all for long.
const SPELL: u8 = 3;
/// He has one further idea for each so many battles that he may imagine.
const BATTLES_FOR_A_FURTHER_IDEA: usize = 100;
/// Further ideas make the list up to this many, where the main ones come to nothing.
const FEWEST_IDEAS: usize = 8;

/// An idea, and the intentions that it leads to.
pub struct Rival {
    pub idea: Idea,
    pub intentions: Intentions,
    /// The order that he would otherwise want, if it is the same for all the idea's troops.
    pub otherwise: Option<Order>,
}

pub struct Shortlist<'a, 's, const W: usize> {
    pub view: &'a View<'a, W>,
    pub script: &'a Script<'s>,
    /// That of the script's lots.
    pub luck: Luck,
    pub standing: &'a Intentions,
}

impl<const W: usize> Shortlist<'_, '_, W> {
    /// As many rivals as so many `battles` can tell apart. `dice` draws the lots.
    pub fn draw(&self, chooses: Chooses, battles: u32, dice: Luck) -> Vec<Rival> {
        let now = self.orders(self.standing);
        let by_lot = |mut ideas: Vec<Idea>| {
            let mut lots = dice.of(Purpose::Search).stream();
            ideas.sort_by_cached_key(|_| lots.draw().lot());
            ideas
        };
        let (main, further) = match chooses {
            Chooses::Both => {
                let others = [self.finer_orders(), self.orders_with_means(), self.waits()].concat();
                (self.main_orders(), alternately(by_lot(self.deliveries(&now)), by_lot(others)))
            }
            Chooses::Orders => (self.main_orders(), by_lot(self.finer_orders())),
            Chooses::Delivery => (self.deliveries(&now), by_lot(self.waits())),
        };
        // Each must be played at least once in the first round.
        let most = (battles / ROUNDS).max(2) as usize - 1;
        let mut rivals = Vec::new();
        let mut main = by_lot(main);
        // In a large army there is no time for every brigade, and what concerns many matters most.
        main.sort_by_key(|idea| idea.troops != Troops::Army);
        self.admit(main, most, &now, &mut rivals);
        let wanted = (rivals.len() + battles as usize / BATTLES_FOR_A_FURTHER_IDEA).max(FEWEST_IDEAS);
        self.admit(further, wanted.min(most), &now, &mut rivals);
        rivals
    }

    /// Adds `ideas` until there are so many `rivals`. One that changes nothing in this turn can wait for a later turn.
    fn admit(&self, ideas: Vec<Idea>, most: usize, now: &Orders, rivals: &mut Vec<Rival>) {
        for idea in ideas {
            if rivals.len() >= most {
                return;
            }
            let (brigades, intentions) = (self.brigades(idea.troops), self.intentions(idea));
            if self.acts_differ(now, &self.orders(&intentions)) && rivals.iter().all(|it| it.intentions != intentions) {
                let first = brigades.first().map(|brigade| now.wanted[brigade]);
                let otherwise = first.filter(|order| brigades.iter().all(|brigade| now.wanted[brigade] == *order));
                rivals.push(Rival { idea, intentions, otherwise });
            }
        }
    }

    /// The intentions of a `rival` with another `idea` as well, if the two are about different brigades and rides.
    pub fn combined(&self, rival: &Rival, idea: Idea) -> Option<Intentions> {
        let both = Shortlist { standing: &rival.intentions, ..*self }.intentions(idea);
        let both_ride = rival.intentions.ride != self.standing.ride && both.ride != rival.intentions.ride;
        (self.brigades(rival.idea.troops).among(self.brigades(idea.troops)).is_empty() && !both_ride).then_some(both)
    }

    fn orders(&self, intentions: &Intentions) -> Orders {
        self.script.decide_with(self.view, self.luck, intentions)
    }

    fn acts_differ(&self, one: &Orders, other: &Orders) -> bool {
        let is_perfect = self.view.setup().scenario.armies[self.view.side()].strategy.is_perfect();
        let is_told = |brigade: usize| {
            is_perfect
                || one.runners_to.has(brigade)
                || [one.ride_to, self.view.personal_troops()].contains(&Some(brigade))
        };
        let is_told_otherwise = |brigade: usize| one.wanted[brigade] != other.wanted[brigade] && is_told(brigade);
        (one.ride_to, one.runners_to) != (other.ride_to, other.runners_to)
            || self.view.unbroken_brigades().iter().any(is_told_otherwise)
    }

    /// Each brigade to each order; the army, or all in a sector, to one order for a spell; or any of them back to the plan.
    fn main_orders(&self) -> Vec<Idea> {
        let (all, sectors) = (self.view.unbroken_brigades(), self.view.setup().scenario.field.sectors.len() as u8);
        let is_part = |sector: &Troops| self.brigades(*sector).has_several() && self.brigades(*sector) != all;
        let groups = Vec::from_iter((0..sectors).map(Troops::Sector).filter(is_part).chain([Troops::Army]));
        let back = self.each_brigade().into_iter().chain([Troops::Army]);
        let back = back.map(|troops| Idea { troops, act: Act::BackToThePlan }).collect();
        let spells = self.each_order(&groups, |order| Act::OrderFor(order, SPELL));
        [spells, self.each_order(&self.each_brigade(), Act::Order), back].concat()
    }

    /// The same orders for other lengths of time.
    fn finer_orders(&self) -> Vec<Idea> {
        let (brigades, army) = (self.each_brigade(), [Troops::Army]);
        [
            self.each_order(&brigades, |order| Act::OrderFor(order, 1)),
            self.each_order(&brigades, |order| Act::OrderFor(order, SPELL)),
            self.each_order(&army, |order| Act::OrderFor(order, 1)),
            self.each_order(&army, Act::Order),
        ]
        .concat()
    }

    fn orders_with_means(&self) -> Vec<Idea> {
        let brigades = self.each_brigade();
        let together = self.each_order(&[Troops::Army], Act::OrderTogether);
        [self.each_order(&brigades, Act::OrderByRunner), self.each_order(&brigades, Act::OrderInPerson), together]
            .concat()
    }

    /// The ways to reach, or not to reach, those who are not under the order that he `now` wants.
    fn deliveries(&self, now: &Orders) -> Vec<Idea> {
        let needs_an_order = |brigade: &usize| situation_of(self.view, *brigade).conduct() != now.wanted[*brigade];
        let one = self.view.unbroken_brigades().iter().filter(needs_an_order).flat_map(|brigade| {
            [Act::Ride, Act::Runner, Act::Silence].map(|act| Idea { troops: Troops::Brigade(brigade as u8), act })
        });
        one.chain([Act::Insist, Act::Silence, Act::StayPut].map(|act| Idea { troops: Troops::Army, act })).collect()
    }

    fn waits(&self) -> Vec<Idea> {
        self.each_brigade().into_iter().map(|troops| Idea { troops, act: Act::WaitBeside }).collect()
    }

    fn each_brigade(&self) -> Vec<Troops> {
        self.view.unbroken_brigades().iter().map(|brigade| Troops::Brigade(brigade as u8)).collect()
    }

    fn each_order(&self, troops: &[Troops], act: impl Fn(Order) -> Act) -> Vec<Idea> {
        let is_open = |order: &&Order| self.standing.forgoes != Some(CincOption::from(**order));
        let orders = self.view.setup().scenario.rules.orders();
        let acts = Vec::from_iter(orders.iter().filter(is_open).map(|order| act(*order)));
        troops.iter().flat_map(|&troops| acts.iter().map(move |&act| Idea { troops, act })).collect()
    }

    fn brigades(&self, troops: Troops) -> BrigadeSet {
        let all = self.view.unbroken_brigades();
        match troops {
            Troops::Army => all,
            Troops::Sector(sector) => all.filter(|brigade| situation_of(self.view, brigade).sector() == sector),
            Troops::Brigade(brigade) => BrigadeSet::only(brigade.into()),
        }
    }

    /// His standing intentions, as `idea` changes them.
    fn intentions(&self, idea: Idea) -> Intentions {
        let (mut intentions, brigades, turn) = (*self.standing, self.brigades(idea.troops), self.view.turn());
        // The turn in which a ride or a runner's journey that starts now would end.
        let arrival = |way: Fact, brigade| turn.saturating_add((situation_of(self.view, brigade).get(way) - 1.0) as u8);
        let last_arrival = || brigades.iter().map(|brigade| arrival(Fact::Journey, brigade)).max().unwrap_or(turn);
        for brigade in brigades {
            let wish = &mut intentions.wishes[brigade];
            let lasting = |order| Wish { at_first: None, afterward: Some(order), action: None };
            let by_runner = |order| Wish { action: Until::to_the_end(Action::Runner), ..lasting(order) };
            let ride = |stay: u8| Until::through(arrival(Fact::Ride, brigade).saturating_add(stay), Some(brigade));
            match idea.act {
                Act::Order(order) => *wish = lasting(order),
                Act::OrderFor(order, turns) => {
                    (wish.at_first, wish.afterward) =
                        (Until::through(turn + turns - 1, order), wish.order_in(turn + turns));
                }
                Act::OrderByRunner(order) => *wish = by_runner(order),
                Act::OrderInPerson(order) => (*wish, intentions.ride) = (lasting(order), ride(0)),
                Act::OrderTogether(order) => {
                    let wait = last_arrival() - arrival(Fact::Journey, brigade);
                    let present = situation_of(self.view, brigade).conduct().lasting();
                    *wish =
                        Wish { at_first: Until::through((turn - 1).saturating_add(wait), present), ..by_runner(order) };
                }
                Act::BackToThePlan => *wish = Wish::default(),
                Act::Ride => intentions.ride = ride(0),
                Act::WaitBeside => intentions.ride = ride(1),
                Act::StayPut => intentions.ride = Until::through(turn, None),
                Act::Runner => wish.action = Until::through(turn, Action::Runner),
                Act::Silence => wish.action = Until::through(turn, Action::Wait),
                Act::Insist => wish.action = Until::to_the_end(Action::Ride),
            }
        }
        intentions
    }
}

/// One from each list in turn, and then the rest of the longer.
fn alternately(first: Vec<Idea>, second: Vec<Idea>) -> Vec<Idea> {
    let mut numbered = Vec::from_iter(first.into_iter().enumerate().chain(second.into_iter().enumerate()));
    numbered.sort_by_key(|(position, _)| *position);
    numbered.into_iter().map(|(_, idea)| idea).collect()
}
