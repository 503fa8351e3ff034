//! Ways across the field: first to the goal's sector, then along it.

use super::force::Force;
use crate::rules::Side;
use crate::scenario::{Field, Spot};

/// Movement already paid toward the next sector: positive toward the last sector, negative toward the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crossing(i8);

impl Crossing {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn is_begun(self) -> bool {
        self != Self::NONE
    }

    /// What it is worth on the way from one spot to another. Whoever turns around starts afresh.
    #[inline]
    pub fn paid_toward(self, from: Spot, goal: Spot) -> u8 {
        (self.0 * heading(from.sector, goal.sector)).max(0) as u8
    }

    /// Pays what it can out of `budget`. Once all is paid, gives the spot at which it comes out.
    #[inline]
    fn pay(&mut self, field: &Field, from: Spot, goal: Spot, budget: &mut u8) -> Option<Spot> {
        let (heading, paid) = (heading(from.sector, goal.sector), self.paid_toward(from, goal));
        let payment = (field.sector_width - paid).min(*budget);
        *budget -= payment;
        self.0 = heading * (paid + payment) as i8;
        (paid + payment == field.sector_width)
            .then(|| Spot { sector: from.sector.wrapping_add_signed(heading), ..from })
    }
}

#[inline]
fn heading(from: u8, to: u8) -> i8 {
    to.cmp(&from) as i8
}

/// So many `bands` toward a goal in the same sector, which is at least as far.
#[inline]
pub(super) fn bands_toward(from: Spot, goal: Spot, bands: u8) -> Spot {
    Spot { band: if goal.band > from.band { from.band + bands } else { from.band - bands }, ..from }
}

/// Where a CinC gets to in one turn. Nothing stands in his way.
pub(super) fn ride(field: &Field, mut at: Spot, goal: Spot, mut budget: u8, crossing: &mut Crossing) -> Spot {
    while at.sector != goal.sector {
        let Some(out) = crossing.pay(field, at, goal, &mut budget) else { return at };
        (at, *crossing) = (out, Crossing::NONE);
    }
    *crossing = Crossing::NONE;
    bands_toward(at, goal, at.band.abs_diff(goal.band).min(budget))
}

/// A unit's march toward an enemy.
#[derive(Clone, Copy, Debug)]
pub(super) struct March {
    pub at: Spot,
    pub crossing: Crossing,
    pub budget: u8,
}

impl March {
    /// Goes as far as it can until the `goal` is no farther than `stop`, and enters no spot that is `barred`.
    #[inline(always)]
    pub fn toward(mut self, field: &Field, side: Side, goal: Spot, stop: u8, barred: impl Fn(Spot) -> bool) -> Self {
        while self.at.sector != goal.sector {
            if self.budget == 0 || field.distance(self.at, goal) <= stop.into() {
                return self;
            }
            let Some(out) = self.crossing.pay(field, self.at, goal, &mut self.budget) else { return self };
            let ways_out = [Some(out), field.behind(side, out)];
            let Some(out) = ways_out.into_iter().flatten().find(|out| !barred(*out)) else { return self };
            (self.at, self.crossing) = (out, Crossing::NONE);
        }
        for _ in 0..self.at.band.abs_diff(goal.band).saturating_sub(stop).min(self.budget) {
            let next = bands_toward(self.at, goal, 1);
            if barred(next) {
                break;
            }
            (self.at, self.crossing) = (next, Crossing::NONE);
        }
        self
    }
}

/// Where a charge from `from` at the enemy on `goal` ends, if `pace` reaches and no other enemy stands between.
#[inline]
pub(super) fn charge<const W: usize>(
    field: &Field,
    enemy: &Force<'_, W>,
    from: Spot,
    goal: Spot,
    pace: u8,
) -> Option<Spot> {
    match field.distance(from, goal) {
        distance if distance > pace.into() => None,
        1 => Some(from),
        _ if from.sector == goal.sector => {
            let end = bands_toward(goal, from, 1);
            enemy.positions.spots.is_clear(from, end.band).then_some(end)
        }
        _ => charge_across(field, enemy, from, goal),
    }
}

#[cold]
fn charge_across<const W: usize>(field: &Field, enemy: &Force<'_, W>, from: Spot, goal: Spot) -> Option<Spot> {
    let mut at = from;
    while field.distance(at, goal) > 1 {
        let next = Spot { sector: at.sector.wrapping_add_signed(heading(at.sector, goal.sector)), ..at };
        at = if at.sector == goal.sector { bands_toward(at, goal, 1) } else { next };
        if at == goal {
            at = field.behind(enemy.side.enemy(), at)?;
        }
        if enemy.positions.spots.has(at) {
            return None;
        }
    }
    Some(at)
}

/// The spots that a unit passes on its way to the rear, up to the edge or an enemy.
#[inline]
pub(super) fn rearward<'a, const W: usize>(
    field: &'a Field,
    enemy: &'a Force<'_, W>,
    from: Spot,
    bands: u8,
) -> impl Iterator<Item = Spot> + 'a {
    let behind = move |spot: &Spot| field.behind(enemy.side.enemy(), *spot);
    std::iter::successors(behind(&from), behind).take(bands.into()).take_while(|spot| !enemy.positions.spots.has(*spot))
}

/// The last of `rearward`, for a unit that must go all the way or rout.
#[inline]
pub(super) fn recoil<const W: usize>(field: &Field, enemy: &Force<'_, W>, from: Spot, bands: u8) -> Option<Spot> {
    let band = if enemy.side == Side::First { from.band + bands } else { from.band.wrapping_sub(bands) };
    (bands > 0 && band < field.depth && enemy.positions.spots.is_clear(from, band)).then_some(Spot { band, ..from })
}
