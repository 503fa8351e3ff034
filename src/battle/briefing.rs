//! What a CinC is told of a brigade before he commits himself: what he may do, when it would arrive, and the odds.

use super::orders::{Orders, Refusal};
use super::phases::sending::{check, check_runner, journey, ride};
use super::situation::{Arrival, Journey, Situation};
use super::state::{Delayed, Runner};
use super::view::View;
use crate::dice::Ways;
use crate::odds::{Fraction, simplest};
use crate::rules::{Conduct, Order, OrderRoll, Reception, RollOdds, Visit};
use crate::scenario::Spot;

/// For a brigade that is on the field.
#[derive(Clone, Debug, PartialEq)]
pub struct BrigadeBriefing {
    pub index: usize,
    pub spot: Spot,
    pub conduct: Conduct,
    /// An order that he has accepted, and the turn in which he will adopt it.
    pub delaying: Option<(Order, u8)>,
    /// Each order on its way to him, and the turn in which it is due.
    pub on_the_road: Vec<(Order, u16)>,
    /// Its orders need no delivery.
    pub is_direct: bool,
    pub runner: Result<Errand, Refusal>,
    pub visit: Result<Errand, Refusal>,
}

/// One way to get an order to a brigadier.
#[derive(Clone, Debug, PartialEq)]
pub struct Errand {
    /// With 1 it arrives in this turn.
    pub turns: u16,
    /// One for each order that the rules have.
    pub forecasts: Vec<Forecast>,
}

/// What a brigadier would make of an order, if the field stayed as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub sent: Order,
    /// The chance that it never arrives.
    pub lost: Fraction,
    /// Each adjustment that holds, by its position, with what it adds.
    pub adjustments: Vec<(usize, i16)>,
    /// All that he may do once it has arrived, with its chance. It is empty if he obeys without a roll.
    pub receptions: Vec<(Reception, Fraction)>,
}

impl<const W: usize> View<'_, W> {
    /// Refuses orders that the rules do not allow.
    pub fn check(&self, orders: &Orders) -> Result<(), Refusal> {
        check(self.setup.scenario, self.own, orders)
    }

    /// `None` for a brigade that is not on the field.
    pub fn briefing(&self, index: usize) -> Option<BrigadeBriefing> {
        let (scenario, own) = (self.setup.scenario, self.own);
        let (situation, spot) = (Situation::of(self, index)?, own.brigadier_spot(self.own_setup, index)?);
        let errand = |turns, way: Journey| {
            let forecast = |sent: &Order| self.forecast(situation, *sent, way);
            Errand { turns, forecasts: scenario.rules.orders().iter().filter_map(forecast).collect() }
        };
        let runner = Orders { runners_to: super::BrigadeSet::only(index), ..self.standing_orders() };
        let runner = check_runner(&scenario.rules, own, index).and(self.check(&runner)).map(|()| {
            let turns = journey(scenario, own, spot);
            errand(turns, Journey { journey: turns, distance: situation.distance() })
        });
        let visit = self.check(&Orders { ride_to: Some(index), ..self.standing_orders() });
        let is_his = |runner: &&Runner| runner.brigade == index;
        Some(BrigadeBriefing {
            index,
            spot,
            conduct: situation.conduct(),
            delaying: own.brigades[index].delayed.map(|Delayed { order, due }| (order, due)),
            on_the_road: self.state.runners[own.side].iter().filter(is_his).map(|it| (it.order, it.due)).collect(),
            is_direct: scenario.armies[own.side].is_ordered_directly(index),
            runner,
            visit: visit.map(|()| errand(ride(scenario, own, spot), Journey::NONE)),
        })
    }

    fn forecast(&self, situation: Situation<'_, W>, sent: Order, way: Journey) -> Option<Forecast> {
        let (rules, index, in_person) = (&self.setup.scenario.rules, situation.index(), way == Journey::NONE);
        let (man, modifier) = (self.own.brigades[index].brigadier?, self.own_setup.brigades[index].modifier);
        let mut forecast =
            Forecast { sent, lost: Fraction::default(), adjustments: Vec::new(), receptions: Vec::new() };
        if in_person && rules.visit == Visit::Obeyed {
            return Some(forecast);
        }
        let (roll, facts) =
            (OrderRoll { man, modifier, sent, in_person, rules }, Arrival { field: Some(situation), way: Some(way) });
        let odds = RollOdds::new(roll, roll.added(&facts), &facts);
        let chance = |ways: Ways| Fraction::new(ways.into(), odds.all_ways(roll).into());
        forecast.receptions.extend(odds.receptions(roll, situation.conduct()).map(|(it, ways)| (it, chance(ways))));
        forecast
            .adjustments
            .extend((0..rules.adjustments.len()).filter_map(|row| Some((row, roll.adjustment(row, &facts)?))));
        if !in_person {
            forecast.lost = simplest(roll.runner_lost(&facts));
        }
        Some(forecast)
    }
}
