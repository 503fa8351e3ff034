//! How far units and CinCs get along their ways, and what stops them.

use super::index::{Positions, SpotSet};
use super::location::Location;
use crate::rules::Side;
use crate::scenario::{Field, Going, Spot};

/// So many `bands` toward a goal in the same sector, which is at least that far.
#[inline]
fn bands_toward(from: Spot, goal: Spot, bands: u8) -> Spot {
    Spot { band: if goal.band > from.band { from.band + bands } else { from.band - bands }, ..from }
}

/// Where a CinC gets to in one turn. No unit stands in his way.
pub(super) fn ride(field: &Field, side: Side, mut at: Location, goal: Spot, mut budget: u8) -> Location {
    while at.spot != goal {
        // Along an open sector, each band costs 1.
        if field.terrain.is_none() && at.spot.sector == goal.sector {
            return bands_toward(at.spot, goal, at.spot.band.abs_diff(goal.band).min(budget)).into();
        }
        let next = at.next_step(field, side, goal);
        if !at.pay_toward(field, next, &mut budget) {
            return at;
        }
        at = next.into();
    }
    goal.into()
}

/// Where an advance stops.
#[derive(Clone, Copy)]
pub(super) struct Halt {
    /// It stops once its goal is this near.
    pub from_goal: u8,
    /// It enters no spot that is this near to any enemy.
    pub clear_of_enemies: u8,
}

/// A shortcut for `Ways::advance`, when no enemy is nearer than the one on `goal`. Along its own sector of an open field,
/// nothing can then be in a unit's way. `None` anywhere else.
#[inline(always)]
pub(super) fn straight_advance(field: &Field, at: Location, goal: Spot, budget: u8, halt: Halt) -> Option<Location> {
    if at.spot.sector != goal.sector || field.terrain.is_some() {
        return None;
    }
    let nearest_allowed = halt.from_goal.max(halt.clear_of_enemies + 1);
    Some(match at.spot.band.abs_diff(goal.band).saturating_sub(nearest_allowed).min(budget) {
        0 => at,
        bands => bands_toward(at.spot, goal, bands).into(),
    })
}

/// The field as the units of one army find it.
#[derive(Clone, Copy)]
pub(super) struct Ways<'a, const W: usize> {
    pub field: &'a Field,
    pub side: Side,
    pub friends: &'a Positions<W>,
    pub enemies: &'a SpotSet,
}

impl<const W: usize> Ways<'_, W> {
    pub fn has_enemy_within(self, distance: u8, spot: Spot) -> bool {
        self.enemies.is_within(self.field, spot, distance)
    }

    /// Whether the ground lets one more unit onto a spot, to stay or to pass.
    #[inline(always)]
    fn has_room(self, spot: Spot) -> bool {
        let Going { impassable, room, .. } = self.field.going(spot);
        !impassable && room.is_none_or(|room| self.friends.on(spot).len() < room.into())
    }

    /// Whether neither an enemy nor the ground keeps a unit off a spot.
    #[inline(always)]
    pub fn is_free(self, spot: Spot) -> bool {
        !self.enemies.has(spot) && self.has_room(spot)
    }

    /// Where a unit gets to with `budget` bands of movement toward `goal`.
    pub fn advance(self, mut at: Location, goal: Spot, mut budget: u8, halt: Halt) -> Location {
        let is_open = |spot: &Spot| !self.has_enemy_within(halt.clear_of_enemies, *spot) && self.has_room(*spot);
        while budget > 0 && self.field.distance(at.spot, goal) > halt.from_goal.into() {
            let next = at.next_step(self.field, self.side, goal);
            let Going { cost, impassable, .. } = self.field.going(next);
            let entered = if next.sector == at.spot.sector {
                (is_open(&next) && at.pay_toward(self.field, next, &mut budget)).then_some(next)
            } else if !impassable && at.pay_toward(self.field, next, &mut budget) {
                // If the spot beyond is barred, the unit comes out one band further back, or else waits.
                Some(next).filter(is_open).or_else(|| self.behind_at_no_more(cost, next).filter(is_open))
            } else {
                None
            };
            let Some(entered) = entered else { break };
            at = entered.into();
        }
        at
    }

    /// Where a charge ends: next to the enemy on `goal`, if the way there is free and within `pace`. The enemy's own
    /// spot counts as open ground, or foot could never charge into a wood.
    #[inline(always)]
    pub fn charge(self, from: Spot, goal: Spot, pace: u8) -> Option<Spot> {
        match self.field.distance(from, goal) {
            distance if distance > pace.into() => None,
            1 => Some(from),
            _ => self.charge_from_afar(from, goal, pace),
        }
    }

    #[inline(never)]
    fn charge_from_afar(self, mut at: Spot, goal: Spot, pace: u8) -> Option<Spot> {
        let beyond_open_ground = self.field.going(goal).cost - Going::OPEN.cost;
        if self.field.way_cost(at, goal)? > (pace + beyond_open_ground).into() {
            return None;
        }
        while self.field.distance(at, goal) > 1 {
            at = Location::from(at).next_step(self.field, self.side, goal);
            if at == goal {
                at = self.behind_at_no_more(Going::OPEN.cost, at)?;
            }
            if !self.is_free(at) {
                return None;
            }
        }
        Some(at)
    }

    /// The spot one band behind another, unless it takes more to enter than the `cost` that was paid.
    fn behind_at_no_more(self, cost: u8, spot: Spot) -> Option<Spot> {
        self.field.behind(self.side, spot).filter(|behind| self.field.going(*behind).cost <= cost)
    }

    /// Where one band of movement straight toward its own baseline takes a unit. `None` at the edge, or if the spot behind
    /// it is not free.
    #[inline(always)]
    fn step_back(self, mut at: Location) -> Option<Location> {
        let next = self.field.behind(self.side, at.spot).filter(|next| self.is_free(*next))?;
        let is_paid = self.field.terrain.is_none() || at.pay_toward(self.field, next, &mut 1);
        Some(if is_paid { next.into() } else { at })
    }

    /// Where it is after each band of that way, until the way ends.
    #[inline(always)]
    pub fn way_back(self, mut at: Location) -> impl Iterator<Item = Location> {
        std::iter::from_fn(move || {
            at = self.step_back(at)?;
            Some(at)
        })
    }

    /// Where it is after so many `bands` of that way, unless the way ends sooner.
    #[inline(always)]
    pub fn back_by(self, bands: u8, mut at: Location) -> Option<Location> {
        for _ in 0..bands {
            at = self.step_back(at)?;
        }
        Some(at)
    }
}
