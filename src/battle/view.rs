//! The facts that plans and strategies ask for, as seen from one brigade.

use super::brigade::Brigade;
use super::force::Force;
use super::turn::Battle;
use super::unit_set::UnitSet;
use crate::formula::{Fact, Facts, Holder};
use crate::rules::{Conduct, Side, journey_turns, ride_turns};

pub(super) struct View<'v, 'a, const W: usize> {
    battle: &'v Battle<'a, W>,
    own: &'v Force<'a, W>,
    enemy: &'v Force<'a, W>,
    pub brigade: &'v Brigade<'a, W>,
}

impl<'v, 'a, const W: usize> View<'v, 'a, W> {
    #[inline]
    pub fn new(battle: &'v Battle<'a, W>, side: Side, index: usize) -> Self {
        let own = &battle.forces[side];
        Self { battle, own, enemy: &battle.forces[side.enemy()], brigade: &own.brigades[index] }
    }

    #[inline(always)]
    pub fn conduct(&self) -> Conduct {
        self.brigade.conduct
    }

    #[inline(always)]
    pub fn is_guarding(&self) -> bool {
        self.battle.places.is_guarded(self.brigade.spot, self.own.side)
    }

    /// From the CinC to the brigadier.
    pub fn distance(&self) -> u16 {
        self.battle.scenario.field.distance(self.own.cinc.spot, self.brigade.spot)
    }

    fn remaining(&self) -> UnitSet<W> {
        self.brigade.members & self.own.sets.standing
    }

    fn friends(&self) -> UnitSet<W> {
        self.own.positions.in_sector(self.brigade.spot.sector)
    }

    fn enemies(&self) -> UnitSet<W> {
        self.enemy.positions.in_sector(self.brigade.spot.sector)
    }

    #[inline(always)]
    pub fn gap(&self) -> Option<u8> {
        self.own.positions.spots.gap_to(&self.enemy.positions.spots, self.brigade.spot.sector)
    }

    #[inline(never)]
    fn enemy_distance(&self) -> f64 {
        self.enemy.positions.nearest(&self.battle.scenario.field, self.brigade.spot).distance as f64
    }

    #[inline(never)]
    fn strength(&self) -> f64 {
        f64::from(self.own.hits_of(self.remaining())) / f64::from(self.brigade.full_hits)
    }

    fn holder(&self, place: u8) -> Holder {
        match [self.own, self.enemy].map(|force| self.battle.places.is_held(place.into(), force.side)) {
            [true, _] => Holder::Us,
            [_, true] => Holder::Enemy,
            _ => Holder::Nobody,
        }
    }

    /// The chance that a runner with the wanted order leaves him doing something that `counts`.
    #[inline(never)]
    fn chance(&self, counts: impl Fn(Conduct) -> bool) -> f64 {
        self.brigade.summons.map_or(0.0, |summons| {
            let (part, whole) =
                self.brigade.faces.count(summons, self.brigade.wanted, |reception| counts(reception.conduct));
            part as f64 / whole as f64
        })
    }
}

/// The share of `units` that are among `those`; 0 of none.
#[inline]
fn share<const W: usize>(units: UnitSet<W>, those: UnitSet<W>) -> f64 {
    let part = units & those;
    if part.is_empty() { 0.0 } else { f64::from(part.len() as u32) / f64::from(units.len() as u32) }
}

impl<const W: usize> Facts for View<'_, '_, W> {
    #[inline(never)]
    fn get(&self, fact: Fact) -> f64 {
        let (field, man) = (|| &self.battle.scenario.field, || self.brigade.summons.map(|summons| summons.brigadier));
        let losses = |force: &Force<'_, W>| f64::from(force.routed) / force.units.len() as f64;
        match fact {
            Fact::Turn => self.battle.turn.into(),
            Fact::TurnsLeft => (self.battle.scenario.turns - self.battle.turn + 1).into(),
            Fact::Brigade => self.brigade.index as f64,
            Fact::Sector => self.brigade.spot.sector.into(),
            Fact::FromBaseline => field().band_from_baseline(self.own.side, self.brigade.spot.band).into(),
            Fact::Order => (self.brigade.conduct as u8).into(),
            Fact::Opening => (Conduct::from(self.brigade.opening) as u8).into(),
            Fact::Rating => man().map_or(0.0, |man| man.rating.into()),
            Fact::Character => man().map_or(-1.0, |man| (man.character as u8).into()),
            Fact::EnemyDistance => self.enemy_distance(),
            Fact::Gap => self.gap().map_or(f64::INFINITY, f64::from),
            Fact::InCover => self.own.cover.has(self.brigade.spot).into(),
            Fact::Guarding => self.is_guarding().into(),
            Fact::Units => self.remaining().len() as f64,
            Fact::Strength => self.strength(),
            Fact::Cavalry => share(self.remaining(), self.own.sets.cavalry),
            Fact::Artillery => share(self.remaining(), self.own.sets.artillery),
            Fact::Wavering => share(self.remaining(), self.own.sets.wavering),
            Fact::Odds => {
                f64::from(self.own.hits_in(self.brigade.spot.sector))
                    / f64::from(self.enemy.hits_in(self.brigade.spot.sector))
            }
            Fact::Friends => self.friends().len() as f64,
            Fact::Enemies => self.enemies().len() as f64,
            Fact::FriendsWavering => share(self.friends(), self.own.sets.wavering),
            Fact::EnemiesWavering => share(self.enemies(), self.enemy.sets.wavering),
            Fact::Losses => losses(self.own),
            Fact::EnemyLosses => losses(self.enemy),
            Fact::Lead => {
                f64::from(self.battle.points(self.own.side)) - f64::from(self.battle.points(self.own.side.enemy()))
            }
            Fact::Holder(place) => (self.holder(place) as u8).into(),
            Fact::DistanceTo(place) => {
                field().distance(self.brigade.spot, field().places[usize::from(place)].spot).into()
            }
            Fact::OrderOf(other) => (self.own.brigades[usize::from(other)].conduct as u8).into(),
            Fact::Broken(other) => (!self.own.unbroken.has(other.into())).into(),
            Fact::Wanted => (Conduct::from(self.brigade.wanted) as u8).into(),
            Fact::Distance => self.distance().into(),
            Fact::Ride => {
                let paid = self.own.cinc.crossing.paid_toward(self.own.cinc.spot, self.brigade.spot);
                ride_turns(self.distance() - u16::from(paid), self.own.cinc.speed).into()
            }
            Fact::Journey => journey_turns(self.distance(), self.own.cinc.speed, &self.battle.scenario.rules).into(),
            Fact::Good => self.chance(|conduct| conduct == self.brigade.wanted),
            Fact::Harm => self.chance(|conduct| conduct != self.brigade.wanted && conduct != self.brigade.conduct),
            Fact::Attempts => self.brigade.attempts.into(),
            Fact::RunnersOut => self.brigade.runners_out.into(),
            Fact::Pinned => self.own.cinc.troops.is_some().into(),
        }
    }
}
