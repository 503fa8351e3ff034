//! 1. Command, last part: an order reaches a brigadier, and he rolls for it.
//!
//! The rows that decide the roll are the designer's, or else those of `rules/authors_page.rs`. What then counts as
//! disobeying is in `OrderRoll::receive`. A `Relief` is no rule: with it, `blame` takes friction away to see its cost.

use crate::battle::army_setup::ArmySetup;
use crate::battle::dice::ArmyDice;
use crate::battle::event::{Event, Observer};
use crate::battle::index::UnitSet;
use crate::battle::setup::Setup;
use crate::battle::situation::{Arrival, Journey, Situation};
use crate::battle::state::{ArmyState, Delayed, State};
use crate::battle::view::View;
use crate::dice::{Luck, Purpose, Throw, Total};
use crate::rules::{Chance, Conduct, Order, OrderRoll, Reception, Response, Verdict, elite_follows_order, elite_rolls};

/// The brigadiers of one army, as orders reach them.
pub struct Brigadiers<'a, const W: usize, O> {
    pub setup: &'a Setup<'a, W>,
    pub army: &'a mut ArmyState<W>,
    /// The field as the turn began, if the rules ask about it.
    pub turn_start: Option<&'a State<W>>,
    pub turn: u8,
    pub dice: &'a ArmyDice,
    pub observer: &'a mut O,
}

/// An order on its way to one brigadier.
#[derive(Clone, Copy)]
pub struct Delivery {
    pub brigade: usize,
    pub order: Order,
    pub way: Journey,
    pub in_person: bool,
    pub luck: Luck,
}

impl<'a, const W: usize, O: Observer> Brigadiers<'a, W, O> {
    fn own_setup(&self) -> &'a ArmySetup<W> {
        &self.setup.armies[self.army.side]
    }

    /// What a brigadier adopts, all his units adopt, even an elite that had followed another order. He forgets any order that he was delaying.
    #[inline(always)]
    pub fn adopt(&mut self, brigade: usize, conduct: Conduct) {
        self.army.brigades[brigade].conduct = conduct;
        self.army.brigades[brigade].delayed = None;
        self.army.this_turn.retreating.insert_if(brigade, conduct == Conduct::Retreat);
        self.army.conducts.set(self.own_setup().brigades[brigade].units, conduct);
    }

    /// Each brigadier whose delay is over adopts his order, before any new one arrives.
    pub fn end_delays(&mut self) {
        for index in self.army.unbroken {
            if let Some(Delayed { order, .. }) = self.army.brigades[index].delayed.filter(|it| it.due == self.turn) {
                self.adopt(index, order.into());
                self.observer.see(Event::DelayEnds { brigade: self.army.brigade_id(index), order });
            }
        }
    }

    /// Whether the dice say that the runner never arrives.
    pub fn is_lost(&self, delivery: Delivery) -> bool {
        self.setup.scenario.rules.runner_lost.is_some() && {
            let (view, roll) = (self.view_at_turn_start(), self.order_roll(delivery));
            delivery.luck.of(Purpose::Mishap).is_within(roll.runner_lost(&arrival(view.as_ref(), delivery)))
        }
    }

    /// The brigadier rolls for an order. If he disobeys, his elite units may follow it all the same. `was_lost` is for a
    /// runner who is here only by a relief.
    pub fn roll(&mut self, delivery: Delivery, was_lost: bool) {
        let Delivery { brigade: index, order: sent, way, in_person, luck } = delivery;
        let (brigade, roll) = (self.army.brigade_id(index), self.order_roll(delivery));
        let (added, (total, verdict), passes) = match self.setup.plain_odds(roll) {
            Some(odds) => (roll.modifier.into(), odds.draw(|ways| luck.below_wide(ways)), odds.passes),
            None => self.throw_in_situation(delivery),
        };
        let present = self.army.brigades[index].conduct;
        let draw_whim = |wants| luck.of(Purpose::Whim).below(wants);
        let receive = |response| roll.receive(response, present, draw_whim);
        let reception = receive(verdict.response(roll.rules));

        // A relief takes away his willfulness, or his delay.
        let is_excused = self.dice.relief.makes_obey(index) && (reception.strays || reception.disobeyed);
        let is_hastened = self.dice.relief.prompt && matches!(reception.response, Response::Delays(_));
        let verdict = if is_excused { Verdict::Excused } else { verdict };
        let reception = if is_excused || is_hastened { receive(Response::Obeys) } else { reception };

        self.act_on(index, sent, reception);
        let (throw, hastened) = (Throw::new(total, luck), is_hastened || was_lost);
        let wants = roll.profile().wants.len();
        let whim = (reception.response == Response::Willful && wants > 1).then(|| draw_whim(wants) as u8 + 1);
        self.observer.see(Event::Roll {
            brigade,
            sent,
            in_person,
            is_opening: way == Journey::NONE && !in_person,
            throw,
            added,
            verdict,
            whim,
            passes,
            hastened,
            reception,
        });
        if reception.disobeyed {
            for unit in self.army.remaining(self.own_setup(), index).among(self.own_setup().elites) {
                self.roll_for_elite(unit, roll, luck.of(Purpose::Elite).nth(unit as u64));
            }
        }
    }

    /// What is added to his dice, how they fall, and the chance that he had of passing.
    #[inline(never)]
    fn throw_in_situation(&mut self, delivery: Delivery) -> (i32, (Total, Verdict), Chance) {
        let (view, roll) = (self.view_at_turn_start(), self.order_roll(delivery));
        let (brigade, facts) = (self.army.brigade_id(delivery.brigade), arrival(view.as_ref(), delivery));
        if O::WANTS_EVERY_EVENT {
            for row in 0..roll.rules.adjustments.len() {
                roll.adjustment(row, &facts).inspect(|&add| self.observer.see(Event::Adjust { brigade, row, add }));
            }
        }
        let (added, lot) = (roll.added(&facts), |ways| delivery.luck.below_wide(ways));
        self.setup.odds.ask(roll, added, &facts, |odds| (added, odds.draw(lot), odds.passes))
    }

    /// Whatever he makes of a new order, it ends his delay of an older one.
    fn act_on(&mut self, brigade: usize, order: Order, reception: Reception) {
        match reception.response {
            Response::Delays(turns) => {
                self.army.brigades[brigade].delayed = Some(Delayed { order, due: self.turn + turns });
            }
            Response::Ignores => self.army.brigades[brigade].delayed = None,
            Response::Obeys | Response::Willful | Response::Does(_) | Response::Reroll => {
                self.adopt(brigade, reception.conduct);
            }
        }
    }

    #[inline(never)]
    fn roll_for_elite(&mut self, unit: usize, roll: OrderRoll<'_>, luck: Luck) {
        let OrderRoll { man, sent, rules, .. } = roll;
        let rating = self.own_setup().units[unit].elite.filter(|rating| elite_rolls(*rating, man.rating, rules));
        let Some(rating) = rating else { return };
        let throw = rules.dice.throw(luck);
        let follows_order = elite_follows_order(rating, throw.total.natural, rules);
        if follows_order {
            self.army.conducts.set(UnitSet::only(unit), sent.into());
        }
        self.observer.see(Event::EliteRoll { unit: self.army.unit_id(unit), sent, throw, follows_order });
    }

    #[inline(always)]
    fn order_roll(&self, Delivery { brigade, order, in_person, .. }: Delivery) -> OrderRoll<'a> {
        let man = self.army.brigades[brigade].brigadier.expect("personal troops are given no order to roll for");
        let (modifier, rules) = (self.own_setup().brigades[brigade].modifier, &self.setup.scenario.rules);
        OrderRoll { man, modifier, sent: order, in_person, rules }
    }

    #[inline(always)]
    fn view_at_turn_start(&self) -> Option<View<'a, W>> {
        self.turn_start.map(|state| View::new(self.setup, state, self.army.side))
    }
}

#[inline(always)]
fn arrival<'a, const W: usize>(view: Option<&'a View<'a, W>>, delivery: Delivery) -> Arrival<'a, W> {
    Arrival { field: view.and_then(|view| Situation::of(view, delivery.brigade)), way: Some(delivery.way) }
}
