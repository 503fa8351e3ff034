//! The battlefield: sectors, bands, named places and ground.

use std::sync::Arc;

use super::ground::{Going, Ground};
use super::spot::Spot;
use super::terrain::Terrain;
use crate::rules::Side;

#[derive(Clone, Debug)]
pub struct Place {
    pub name: String,
    pub spot: Spot,
    pub cover: bool,
    pub points: u32,
    pub held_by: Option<Side>,
    /// The army whose units may leave the field here. Nobody holds such a place.
    pub exit: Option<Side>,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub sectors: Vec<String>,
    pub depth: u8,
    pub sector_width: u8,
    pub places: Vec<Place>,
    pub ground: Vec<Ground>,
    /// `None` on an open field, which has no `ground`.
    pub terrain: Option<Arc<Terrain>>,
}

impl Field {
    #[inline]
    pub fn distance(&self, from: Spot, to: Spot) -> u16 {
        u16::from(from.band.abs_diff(to.band))
            + u16::from(self.sector_width) * u16::from(from.sector.abs_diff(to.sector))
    }

    /// Sector by sector.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.sectors.len() as u8).flat_map(|sector| (0..self.depth).map(move |band| Spot { sector, band }))
    }

    #[inline]
    pub fn going(&self, spot: Spot) -> Going {
        self.terrain.as_ref().map_or(Going::OPEN, |terrain| terrain.going(spot))
    }

    pub fn ground_on(&self, spot: Spot) -> Option<&Ground> {
        Some(&self.ground[self.terrain.as_ref()?.ground_on(spot)?])
    }

    /// The movement that it takes to enter `to` from the spot next to it.
    #[inline]
    pub fn step_cost(&self, from: Spot, to: Spot) -> u8 {
        match &self.terrain {
            Some(terrain) => terrain.step_cost(from, to),
            None if from.sector == to.sector => 1,
            None => self.sector_width,
        }
    }

    /// The movement that the cheapest way takes. `None` if impassable ground bars every way.
    #[inline]
    pub fn way_cost(&self, from: Spot, goal: Spot) -> Option<u32> {
        match &self.terrain {
            Some(terrain) => terrain.way(from, goal).map(|way| way.cost),
            None => Some(self.distance(from, goal).into()),
        }
    }

    /// The spots on an army's cheapest way over the ground, from `from` to `goal`. On an open field, or with no way, it
    /// gives `from` alone.
    pub fn way_over_ground(&self, side: Side, from: Spot, goal: Spot) -> impl Iterator<Item = Spot> {
        let next = move |at: &Spot| Some(self.terrain.as_ref()?.way(*at, goal).filter(|_| *at != goal)?.next[side]);
        std::iter::successors(Some(from), next)
    }

    /// Whether the cheapest way of an army's units to `goal` stays within so great a `distance` of it, if there is a way.
    pub fn way_stays_within(&self, distance: u8, side: Side, from: Spot, goal: Spot) -> bool {
        self.way_over_ground(side, from, goal).all(|at| self.distance(at, goal) <= distance.into())
    }

    /// No cheapest way between two spots from which `hub` can be reached costs more than this.
    pub fn dearest_way_around(&self, hub: Spot) -> u32 {
        self.terrain.as_ref().map_or(self.longest_distance().into(), |terrain| terrain.dearest_way_around(hub))
    }

    /// As in "west 4".
    pub fn name_of(&self, spot: Spot) -> String {
        format!("{} {}", self.sectors[usize::from(spot.sector)], spot.band)
    }

    /// From corner to corner.
    pub fn longest_distance(&self) -> u16 {
        self.distance(Spot::default(), Spot { sector: self.sectors.len() as u8 - 1, band: self.depth - 1 })
    }

    /// The band that lies `bands` from the baseline of `side`. Given a band, it returns that band's distance from the
    /// baseline.
    #[inline]
    pub fn band_from_baseline(&self, side: Side, bands: u8) -> u8 {
        if side == Side::First { bands } else { self.depth - 1 - bands }
    }

    /// The spot one band nearer the baseline of `side`, unless that is off the field.
    #[inline]
    pub fn behind(&self, side: Side, spot: Spot) -> Option<Spot> {
        let band = if side == Side::First { spot.band.wrapping_sub(1) } else { spot.band + 1 };
        (band < self.depth).then_some(Spot { band, ..spot })
    }

    /// The sector for the brigade at `position`, if none is stated: the middle one, then each side of it in turn.
    pub(super) fn default_sector(&self, position: usize) -> u8 {
        let count = self.sectors.len();
        let (middle, step) = (count / 2, position % count);
        (if step % 2 == 1 { middle - step.div_ceil(2) } else { middle + step / 2 }) as u8
    }
}
