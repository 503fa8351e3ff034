//! The facts that plans and strategies ask for, as seen from one brigade.

use super::force::{Brigade, Force};
use super::turn::Battle;
use super::unit_set::UnitSet;
use crate::doctrine::{Fact, Facts, Holder};
use crate::odds::count_faces;
use crate::rules::{Conduct, Side, journey_turns, ride_turns};

pub(super) struct View<'v, 'a, const W: usize> {
    battle: &'v Battle<'a, W>,
    own: &'v Force<'a, W>,
    enemy: &'v Force<'a, W>,
    brigade: &'v Brigade<'a, W>,
    index: usize,
}

impl<'v, 'a, const W: usize> View<'v, 'a, W> {
    #[inline]
    pub fn new(battle: &'v Battle<'a, W>, side: Side, index: usize) -> Self {
        let own = &battle.forces[side];
        Self { battle, own, enemy: &battle.forces[side.enemy()], brigade: &own.brigades[index], index }
    }

    /// From the CinC to the brigadier.
    pub fn distance(&self) -> u16 {
        self.battle.scenario.field.distance(self.own.cinc.spot, self.brigade.spot)
    }

    fn remaining(&self) -> UnitSet<W> {
        self.brigade.members & self.own.sets.standing
    }

    fn friends(&self) -> UnitSet<W> {
        self.own.in_sector(self.brigade.spot.sector)
    }

    fn enemies(&self) -> UnitSet<W> {
        self.enemy.in_sector(self.brigade.spot.sector)
    }

    fn gap(&self) -> f64 {
        let sector = usize::from(self.brigade.spot.sector);
        let (friends, enemies) = (self.own.bands[sector], self.enemy.bands[sector]);
        let meet = |bands: &u8| (friends << bands | friends >> bands) & enemies != 0;
        if enemies == 0 { f64::INFINITY } else { (1..64).find(meet).map_or(f64::INFINITY, f64::from) }
    }

    fn is_guarding(&self) -> bool {
        let (field, reach) = (&self.battle.scenario.field, self.battle.scenario.model.place_reach);
        field.places.iter().zip(&self.battle.holders).any(|(place, holder)| {
            *holder == Some(self.own.side)
                && place.points > 0
                && field.distance(place.spot, self.brigade.spot) <= reach.into()
        })
    }

    fn holder(&self, place: u8) -> Holder {
        match self.battle.holders[usize::from(place)] {
            Some(side) if side == self.own.side => Holder::Us,
            Some(_) => Holder::Enemy,
            None => Holder::Nobody,
        }
    }

    /// The chance that a runner with the wanted order leaves him doing something that `counts`.
    fn chance(&self, counts: impl Fn(Conduct) -> bool) -> f64 {
        self.brigade.summons.map_or(0.0, |summons| {
            let (part, whole) = count_faces(summons, self.brigade.wanted, |reception| counts(reception.conduct));
            part as f64 / whole as f64
        })
    }
}

/// The share of `units` that are among `those`; 0 of none.
#[inline]
fn share<const W: usize>(units: UnitSet<W>, those: UnitSet<W>) -> f64 {
    let part = units & those;
    if part.is_empty() { 0.0 } else { part.len() as f64 / units.len() as f64 }
}

impl<const W: usize> Facts for View<'_, '_, W> {
    fn get(&self, fact: Fact) -> f64 {
        let Self { battle, own, enemy, brigade, index } = *self;
        let (scenario, spot) = (battle.scenario, brigade.spot);
        let (field, man) = (&scenario.field, || brigade.summons.map(|summons| summons.brigadier));
        let losses = |force: &Force<'_, W>| f64::from(force.routed) / force.units.len() as f64;
        match fact {
            Fact::Turn => battle.turn.into(),
            Fact::TurnsLeft => (scenario.turns - battle.turn + 1).into(),
            Fact::Brigade => index as f64,
            Fact::Sector => spot.sector.into(),
            Fact::FromBaseline => field.band_from_baseline(own.side, spot.band).into(),
            Fact::Order => (brigade.conduct as u8).into(),
            Fact::Opening => (Conduct::from(brigade.opening) as u8).into(),
            Fact::Rating => man().map_or(0.0, |man| man.rating.into()),
            Fact::Character => man().map_or(-1.0, |man| (man.character as u8).into()),
            Fact::EnemyDistance => enemy.nearest(field, spot).distance.into(),
            Fact::Gap => self.gap(),
            Fact::InCover => battle.cover.is_on(spot).into(),
            Fact::Guarding => self.is_guarding().into(),
            Fact::Units => self.remaining().len() as f64,
            Fact::Strength => f64::from(own.hits_of(self.remaining())) / f64::from(brigade.full_hits),
            Fact::Cavalry => share(self.remaining(), own.sets.cavalry),
            Fact::Artillery => share(self.remaining(), own.sets.artillery),
            Fact::Wavering => share(self.remaining(), own.sets.wavering),
            Fact::Odds => f64::from(own.hits_of(self.friends())) / f64::from(enemy.hits_of(self.enemies())),
            Fact::Friends => self.friends().len() as f64,
            Fact::Enemies => self.enemies().len() as f64,
            Fact::FriendsWavering => share(self.friends(), own.sets.wavering),
            Fact::EnemiesWavering => share(self.enemies(), enemy.sets.wavering),
            Fact::Losses => losses(own),
            Fact::EnemyLosses => losses(enemy),
            Fact::Lead => f64::from(battle.points(own.side)) - f64::from(battle.points(enemy.side)),
            Fact::Holder(place) => (self.holder(place) as u8).into(),
            Fact::DistanceTo(place) => field.distance(spot, field.places[usize::from(place)].spot).into(),
            Fact::OrderOf(other) => (own.brigades[usize::from(other)].conduct as u8).into(),
            Fact::Broken(other) => own.brigades[usize::from(other)].is_broken().into(),
            Fact::Wanted => (Conduct::from(brigade.wanted) as u8).into(),
            Fact::Distance => self.distance().into(),
            Fact::Ride => {
                let paid = own.cinc.crossing.paid_toward(own.cinc.spot, spot);
                ride_turns(self.distance() - u16::from(paid), own.cinc.speed).into()
            }
            Fact::Journey => journey_turns(self.distance(), own.cinc.speed, &scenario.rules).into(),
            Fact::Good => self.chance(|conduct| conduct == brigade.wanted),
            Fact::Harm => self.chance(|conduct| conduct != brigade.wanted && conduct != brigade.conduct),
            Fact::Attempts => brigade.attempts.into(),
            Fact::RunnersOut => brigade.runners_out.into(),
            Fact::Pinned => own.cinc.troops.is_some().into(),
        }
    }
}
