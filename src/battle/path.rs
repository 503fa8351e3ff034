//! Ways across the field. Units and CinCs go to their goal's sector first, and then along it.

use super::index::SpotSet;
use crate::rules::Side;
use crate::scenario::{Field, Spot};

/// Movement already paid toward the next sector: positive toward the last sector, negative toward the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crossing(i8);

impl Crossing {
    const NONE: Self = Self(0);

    pub fn is_begun(self) -> bool {
        self != Self::NONE
    }
}

/// Where a unit or a CinC is. Until a crossing is paid in full, it counts as on its old spot.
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
    /// What has been paid on the way to `goal`. Whoever turns around loses what he paid.
    #[inline]
    pub fn paid_toward(self, goal: Spot) -> u8 {
        (self.crossing.0 * heading(self.spot, goal)).max(0) as u8
    }

    /// The movement that it still takes to reach `goal`.
    #[inline]
    pub fn way_left(self, field: &Field, goal: Spot) -> u16 {
        field.distance(self.spot, goal) - u16::from(self.paid_toward(goal))
    }

    /// Pays what it can of the crossing toward `goal` out of `budget`. Once all is paid, gives the spot beyond.
    fn pay_crossing(&mut self, field: &Field, goal: Spot, budget: &mut u8) -> Option<Spot> {
        let paid = self.paid_toward(goal);
        let payment = (field.sector_width - paid).min(*budget);
        *budget -= payment;
        self.crossing = Crossing(heading(self.spot, goal) * (paid + payment) as i8);
        (paid + payment == field.sector_width).then(|| step_toward(self.spot, goal))
    }
}

/// 1 toward the last sector, -1 toward the first, and 0 within one.
fn heading(from: Spot, goal: Spot) -> i8 {
    goal.sector.cmp(&from.sector) as i8
}

/// One sector nearer to `goal`, or one band nearer within its sector.
fn step_toward(from: Spot, goal: Spot) -> Spot {
    match heading(from, goal) {
        0 => bands_toward(from, goal, 1),
        heading => Spot { sector: from.sector.strict_add_signed(heading), ..from },
    }
}

/// So many `bands` toward a goal in the same sector, which is at least that far.
#[inline]
fn bands_toward(from: Spot, goal: Spot, bands: u8) -> Spot {
    Spot { band: if goal.band > from.band { from.band + bands } else { from.band - bands }, ..from }
}

/// Where a CinC gets to in one turn. Nothing stands in his way.
pub(super) fn ride(field: &Field, mut at: Location, goal: Spot, mut budget: u8) -> Location {
    while at.spot.sector != goal.sector {
        let Some(beyond) = at.pay_crossing(field, goal, &mut budget) else { return at };
        at = beyond.into();
    }
    bands_toward(at.spot, goal, at.spot.band.abs_diff(goal.band).min(budget)).into()
}

/// Where an advance stops.
#[derive(Clone, Copy)]
pub(super) struct Halt {
    /// It stops once its goal is this near.
    pub from_goal: u8,
    /// It enters no spot that is this near to any enemy.
    pub clear_of_enemies: u8,
}

/// The field as the units of one army find it.
#[derive(Clone, Copy)]
pub(super) struct Ways<'a> {
    pub field: &'a Field,
    pub side: Side,
    pub enemies: &'a SpotSet,
}

impl Ways<'_> {
    pub fn has_enemy_within(self, distance: u8, spot: Spot) -> bool {
        self.enemies.is_within(self.field, spot, distance)
    }

    /// Where a unit gets to with `budget` bands of movement toward `goal`.
    pub fn advance(self, mut at: Location, goal: Spot, mut budget: u8, halt: Halt) -> Location {
        let is_open = |spot: &Spot| !self.has_enemy_within(halt.clear_of_enemies, *spot);
        while budget > 0 && self.field.distance(at.spot, goal) > halt.from_goal.into() {
            let next = if at.spot.sector == goal.sector {
                budget -= 1;
                Some(bands_toward(at.spot, goal, 1)).filter(is_open)
            } else {
                // If the spot beyond is barred, the unit comes out one band further back, or else waits.
                let beyond = at.pay_crossing(self.field, goal, &mut budget);
                beyond.filter(is_open).or_else(|| self.field.behind(self.side, beyond?).filter(is_open))
            };
            let Some(next) = next else { break };
            at = next.into();
        }
        at
    }

    /// The same when no enemy is nearer than the one on `goal`.
    #[inline(always)]
    pub fn advance_on_nearest(self, at: Location, goal: Spot, budget: u8, halt: Halt) -> Location {
        if at.spot.sector != goal.sector {
            return self.advance(at, goal, budget, halt);
        }
        // Along its own sector, no other enemy can be in the way.
        let nearest_allowed = halt.from_goal.max(halt.clear_of_enemies + 1);
        match at.spot.band.abs_diff(goal.band).saturating_sub(nearest_allowed).min(budget) {
            0 => at,
            bands => bands_toward(at.spot, goal, bands).into(),
        }
    }

    /// Where a charge ends: next to the enemy on `goal`, if that is within `pace` and no other enemy stands between.
    #[inline]
    pub fn charge(self, mut at: Spot, goal: Spot, pace: u8) -> Option<Spot> {
        let mut distance = Some(self.field.distance(at, goal)).filter(|distance| *distance <= pace.into())?;
        while distance > 1 {
            at = step_toward(at, goal);
            if at == goal {
                at = self.field.behind(self.side, at)?;
            }
            if self.enemies.has(at) {
                return None;
            }
            distance = self.field.distance(at, goal);
        }
        Some(at)
    }

    /// How many bands a unit can go toward its own baseline before an enemy or the edge stops it.
    #[inline]
    pub fn room_behind(self, from: Spot) -> u8 {
        self.enemies.clear_bands_around(from)[self.side as usize]
            .min(self.field.band_from_baseline(self.side, from.band))
    }

    /// The spot so many `bands` toward the unit's own baseline, for which there must be room.
    #[inline]
    pub fn back(self, from: Spot, bands: u8) -> Spot {
        Spot { band: if self.side == Side::First { from.band - bands } else { from.band + bands }, ..from }
    }
}
