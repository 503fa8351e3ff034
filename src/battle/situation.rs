//! The facts that plans, strategies and the rules ask for, as seen from one brigade. `idiots list facts` says what each means.

use super::index::UnitSet;
use super::phases::sending::{journey, ride};
use super::state::{ArmyState, BrigadeState};
use super::view::View;
use crate::formula::{Fact, Facts};
use crate::rules::{Conduct, Order, OrderRoll};
use crate::scenario::{Field, Spot};

/// How things stand for one unbroken brigade. A fact is worked out only when it is asked for.
#[derive(Clone, Copy)]
pub struct Situation<'a, const W: usize> {
    view: &'a View<'a, W>,
    index: u8,
    /// Where its brigadier is.
    spot: Spot,
    wanted: Order,
}

impl<'a, const W: usize> Situation<'a, W> {
    /// `None` if the army has no such brigade, or it is not on the field.
    #[inline(always)]
    pub fn of(view: &'a View<'a, W>, brigade: usize) -> Option<Self> {
        if brigade >= view.own.brigades.len() {
            return None;
        }
        let spot = view.own.brigadier_spot(view.own_setup, brigade)?;
        Some(Self { view, index: brigade as u8, spot, wanted: view.own.cinc.wanted[brigade] })
    }

    /// The same, if the CinC now wants the brigade under `wanted`.
    pub fn wanting(self, wanted: Order) -> Self {
        Self { wanted, ..self }
    }

    /// The brigade's position in its army.
    pub fn index(&self) -> usize {
        self.index.into()
    }

    /// What the brigadier is doing.
    pub fn conduct(&self) -> Conduct {
        self.brigade().conduct
    }

    pub fn sector(&self) -> u8 {
        self.spot.sector
    }

    /// The order that the scenario gave the brigade.
    pub fn opening(&self) -> Order {
        self.view.setup.scenario.armies[self.view.own.side].brigades[self.index()].order
    }

    /// From the CinC to the brigadier.
    pub fn distance(&self) -> u16 {
        self.field().distance(self.view.own.cinc.at.spot, self.spot)
    }

    /// The fewest bands between friend and enemy in the brigadier's sector, if an enemy is there.
    #[inline]
    pub fn gap(&self) -> Option<u8> {
        let View { own, enemy, .. } = self.view;
        own.positions().occupied().gap_to(enemy.positions().occupied(), self.spot.sector)
    }

    /// Whether the brigadier is within reach of a place that his army holds, and that is worth points.
    #[inline]
    pub fn is_guarding(&self) -> bool {
        let View { setup, state, own, .. } = self.view;
        !setup.places.around(self.spot).prizes.among(state.places_held[own.side]).is_empty()
    }

    #[inline]
    pub fn is_in_cover(&self) -> bool {
        self.view.setup.places.around(self.spot).is_cover
    }

    /// The value of a fact that no battle of the scenario can change, such as the share of guns in a brigade of horse.
    pub fn constant(&self, fact: Fact) -> Option<f64> {
        let View { setup, own_setup, own, .. } = self.view;
        let units = own_setup.brigades[self.index()].units;
        let is_all_or_none = |arm: UnitSet<W>| units.among(arm).is_empty() || units.except(arm).is_empty();
        let is_constant = match fact {
            Fact::Brigade | Fact::Opening => true,
            Fact::Cavalry => is_all_or_none(own_setup.cavalry),
            Fact::Artillery => is_all_or_none(own_setup.artillery),
            Fact::Pinned => setup.scenario.armies[own.side].cinc.troops.is_none(),
            _ => false,
        };
        is_constant.then(|| self.get(fact))
    }

    fn brigade(&self) -> &'a BrigadeState {
        &self.view.own.brigades[self.index()]
    }

    fn field(&self) -> &'a Field {
        &self.view.setup.scenario.field
    }

    fn remaining(&self) -> UnitSet<W> {
        self.view.own.remaining(self.view.own_setup, self.index())
    }

    fn in_sector(&self, army: &ArmyState<W>) -> UnitSet<W> {
        army.positions().in_sector(self.spot.sector)
    }

    // The next few are kept out of `get`, which would otherwise save registers for them on every call.

    /// The chances that a runner with the wanted order does good, and that he does harm.
    #[inline(never)]
    fn good_and_harm(&self) -> (f64, f64) {
        let Some(man) = self.brigade().brigadier else { return (0.0, 0.0) };
        let View { setup, own_setup, .. } = self.view;
        let (modifier, rules) = (own_setup.brigades[self.index()].modifier, &setup.scenario.rules);
        let roll = OrderRoll { man, modifier, sent: self.wanted, in_person: false, rules };
        setup.plain_odds(roll).map_or_else(|| self.good_and_harm_of(roll), |odds| odds.good_and_harm(self.conduct()))
    }

    #[inline(never)]
    fn good_and_harm_of(&self, roll: OrderRoll<'_>) -> (f64, f64) {
        let (facts, present) = (Arrival { field: Some(*self), way: None }, self.conduct());
        let (good, harm) = self.view.setup.odds.ask(roll, roll.added(&facts), &facts, |it| it.good_and_harm(present));
        let arrives = 1.0 - roll.runner_lost(&facts);
        (arrives * good, arrives * harm)
    }

    #[inline(never)]
    fn enemy_distance(&self) -> f64 {
        let nearest = self.view.enemy.nearest_to(self.field(), self.spot);
        if nearest.units.is_empty() { f64::INFINITY } else { nearest.distance.into() }
    }

    #[inline(never)]
    fn strength(&self) -> f64 {
        let View { own_setup, own, .. } = self.view;
        f64::from(own.hits_left(self.remaining())) / f64::from(own_setup.brigades[self.index()].hits)
    }
}

/// The share of `units` that are among `those`; 0 of none.
fn share<const W: usize>(units: UnitSet<W>, those: UnitSet<W>) -> f64 {
    let part = units.among(those);
    if part.is_empty() { 0.0 } else { f64::from(part.len() as u32) / f64::from(units.len() as u32) }
}

impl<const W: usize> Facts for Situation<'_, W> {
    fn get(&self, fact: Fact) -> f64 {
        let View { setup, state, own_setup, own, enemy } = self.view;
        match fact {
            Fact::Turn => state.turn.into(),
            Fact::TurnsLeft => (setup.scenario.turns - state.turn + 1).into(),
            Fact::Brigade => self.index.into(),
            Fact::Sector => self.spot.sector.into(),
            Fact::FromBaseline => self.field().band_from_baseline(own.side, self.spot.band).into(),
            Fact::Order => (self.conduct() as u8).into(),
            Fact::Opening => (Conduct::from(self.opening()) as u8).into(),
            Fact::Rating => self.brigade().brigadier.map_or(0.0, |man| man.rating.into()),
            Fact::Character => self.brigade().brigadier.map_or(-1.0, |man| man.character.into()),
            Fact::EnemyDistance => self.enemy_distance(),
            Fact::Gap => self.gap().map_or(f64::INFINITY, f64::from),
            Fact::InCover => self.is_in_cover().into(),
            Fact::Guarding => self.is_guarding().into(),
            Fact::Units => self.remaining().len() as f64,
            Fact::Strength => self.strength(),
            Fact::Cavalry => share(self.remaining(), own_setup.cavalry),
            Fact::Artillery => share(self.remaining(), own_setup.artillery),
            Fact::Wavering => share(self.remaining(), own.wavering),
            Fact::Odds => f64::from(own.hits_in(self.spot.sector)) / f64::from(enemy.hits_in(self.spot.sector)),
            Fact::Friends => self.in_sector(own).len() as f64,
            Fact::Enemies => self.in_sector(enemy).len() as f64,
            Fact::FriendsWavering => share(self.in_sector(own), own.wavering),
            Fact::EnemiesWavering => share(self.in_sector(enemy), enemy.wavering),
            Fact::Losses => own.losses(),
            Fact::EnemyLosses => enemy.losses(),
            Fact::Lead => self.view.lead_in_points(),
            Fact::Exited => own.units_exited() as f64,
            Fact::EnemyExited => enemy.units_exited() as f64,
            Fact::Holder(place) => (self.view.holder(place.into()) as u8).into(),
            Fact::DistanceTo(place) => {
                self.field().distance(self.spot, self.field().places[usize::from(place)].spot).into()
            }
            Fact::OrderOf(other) => (own.brigades[usize::from(other)].conduct as u8).into(),
            Fact::Broken(other) => own.has_broken(other.into()).into(),
            Fact::Arrived(other) => (!own.to_come.has(other.into())).into(),
            Fact::Wanted => (Conduct::from(self.wanted) as u8).into(),
            Fact::Distance => self.distance().into(),
            Fact::Ride => ride(setup.scenario, own, self.spot).into(),
            Fact::Journey => journey(setup.scenario, own, self.spot).into(),
            Fact::Good => self.good_and_harm().0,
            Fact::Harm => self.good_and_harm().1,
            Fact::Attempts if self.wanted == own.cinc.wanted[self.index()] => own.cinc.attempts[self.index()].into(),
            Fact::Attempts => 0.0,
            Fact::RunnersOut => self.brigade().runners_out.into(),
            Fact::Pinned => own.cinc.troops.is_some().into(),
            Fact::UnderFire => (!own_setup.brigades[self.index()].units.among(own.under_fire).is_empty()).into(),
            Fact::Natural
            | Fact::Roll
            | Fact::Doubles
            | Fact::Sent
            | Fact::Suits
            | Fact::InPerson
            | Fact::Disobeyed
            | Fact::Routed
            | Fact::RoutedEnemy
            | Fact::Won
            | Fact::Lost
            | Fact::Served => unreachable!("only a roll or a career may ask for {fact:?}, and it answers itself"),
        }
    }
}

/// How far an order had to go when it was sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Journey {
    pub journey: u16,
    pub distance: u16,
}

impl Journey {
    /// That of a visit, or of an opening order.
    pub const NONE: Self = Self { journey: 0, distance: 0 };
}

/// The situation in which an order reaches a brigadier, as the rules' rows ask about it.
pub(super) struct Arrival<'a, const W: usize> {
    /// `None` if no row asks about the field.
    pub field: Option<Situation<'a, W>>,
    /// `None` for a runner who would leave now.
    pub way: Option<Journey>,
}

impl<const W: usize> Facts for Arrival<'_, W> {
    fn get(&self, fact: Fact) -> f64 {
        let field = || self.field.as_ref().expect("the field is copied if any row asks about it");
        // The rules serve both armies, so they may name a brigade that this one does not have.
        let brigades = || field().view.own_setup.brigades.as_slice();
        let own = |named: u8| brigades().iter().position(|it| it.named_as == Some(named)).map(|at| at as u8);
        match (fact, self.way) {
            (Fact::Journey, Some(way)) => way.journey.into(),
            (Fact::Distance, Some(way)) => way.distance.into(),
            (Fact::Brigade, _) => brigades()[field().index()].named_as.map_or(-1.0, f64::from),
            (Fact::OrderOf(named), _) => own(named).map_or(-1.0, |own| field().get(Fact::OrderOf(own))),
            (Fact::Broken(named), _) => own(named).map_or(0.0, |own| field().get(Fact::Broken(own))),
            (Fact::Arrived(named), _) => own(named).map_or(0.0, |own| field().get(Fact::Arrived(own))),
            _ => field().get(fact),
        }
    }
}
