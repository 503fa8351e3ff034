//! Where a unit or a CinC is, and the next step of its way.

use crate::rules::Side;
use crate::scenario::{Field, Spot, Terrain};

/// Movement already paid toward a next spot: across to the next sector, and along into costly ground. Each is positive
/// toward the last sector or band, and negative toward the first. One of them is always 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crossing([i8; 2]);

impl Crossing {
    const NONE: Self = Self([0, 0]);

    pub fn is_begun(self) -> bool {
        self != Self::NONE
    }
}

/// Until a crossing is paid in full, whoever makes it counts as on his old spot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(4))]
pub(super) struct Location {
    pub spot: Spot,
    pub crossing: Crossing,
}

impl From<Spot> for Location {
    fn from(spot: Spot) -> Self {
        Self { spot, crossing: Crossing::NONE }
    }
}

impl Location {
    /// What has been paid toward the `next` spot. Whoever turns elsewhere loses what he paid.
    #[inline]
    pub fn paid_toward(self, next: Spot) -> u8 {
        let Crossing([across, along]) = self.crossing;
        (across * self.spot.heading_across(next) + along * self.spot.heading_along(next)).max(0) as u8
    }

    /// Pays what it can toward the `next` spot out of `budget`, and says whether all is paid.
    #[inline(always)]
    pub fn pay_toward(&mut self, field: &Field, next: Spot, budget: &mut u8) -> bool {
        let (cost, paid) = (field.step_cost(self.spot, next), self.paid_toward(next));
        let payment = (cost - paid).min(*budget);
        *budget -= payment;
        let (across, along) = (self.spot.heading_across(next), self.spot.heading_along(next));
        self.crossing = Crossing([across * (paid + payment) as i8, along * (paid + payment) as i8]);
        paid + payment == cost
    }

    /// The first step of the cheapest way to `goal`. On an open field, or if no way leads there, that is toward the
    /// goal's sector first, and then along it.
    #[inline(always)]
    pub fn next_step(self, field: &Field, side: Side, goal: Spot) -> Spot {
        match field.terrain.as_ref().and_then(|terrain| self.cheapest_way(terrain, side, goal)) {
            Some((next, _)) => next,
            None => self.spot.straight_toward(goal),
        }
    }

    /// The movement that it still takes to reach `goal`, if any way leads there.
    #[inline(always)]
    pub fn way_left(self, field: &Field, side: Side, goal: Spot) -> Option<u32> {
        match &field.terrain {
            Some(terrain) => self.cheapest_way(terrain, side, goal).map(|(_, cost)| cost),
            None => {
                // On an open field, only a crossing between sectors is ever part paid.
                let Crossing([across, _]) = self.crossing;
                let paid = (across * self.spot.heading_across(goal)).max(0);
                Some(u32::from(field.distance(self.spot, goal)) - paid as u32)
            }
        }
    }

    /// Its first step and its cost. A crossing that is begun is kept to, unless another way is cheaper all the same.
    #[cold]
    fn cheapest_way(self, terrain: &Terrain, side: Side, goal: Spot) -> Option<(Spot, u32)> {
        let afresh = terrain.way(self.spot, goal)?;
        if let Some(next) = self.entering() {
            let unpaid = terrain.step_cost(self.spot, next) - self.paid_toward(next);
            let cost = u32::from(unpaid) + terrain.way(next, goal)?.cost;
            if cost <= afresh.cost {
                return Some((next, cost));
            }
        }
        Some((afresh.next[side], afresh.cost))
    }

    /// The spot toward which something has been paid.
    fn entering(self) -> Option<Spot> {
        let (Spot { sector, band }, Crossing([across, along])) = (self.spot, self.crossing);
        self.crossing.is_begun().then(|| Spot {
            sector: sector.strict_add_signed(across.signum()),
            band: band.strict_add_signed(along.signum()),
        })
    }
}
