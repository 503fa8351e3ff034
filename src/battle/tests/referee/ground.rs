//! Distances and ways across the field.

use crate::rules::Side;
use crate::scenario::{Field, Spot};

pub fn distance(field: &Field, from: Spot, to: Spot) -> u16 {
    let apart = |one: u8, other: u8| u16::from(one.abs_diff(other));
    apart(from.band, to.band) + u16::from(field.sector_width) * apart(from.sector, to.sector)
}

/// 1 toward the last sector, -1 toward the first, and 0 within one.
pub fn heading(from: Spot, goal: Spot) -> i32 {
    (i32::from(goal.sector) - i32::from(from.sector)).signum()
}

fn toward(from: u8, goal: u8, steps: u8) -> u8 {
    goal.clamp(from.saturating_sub(steps), from.saturating_add(steps))
}

/// One sector nearer, or else one band.
fn step(from: Spot, goal: Spot) -> Spot {
    match heading(from, goal) {
        0 => Spot { band: toward(from.band, goal.band, 1), ..from },
        _ => Spot { sector: toward(from.sector, goal.sector, 1), ..from },
    }
}

/// Where a CinC gets to, and what he has then paid toward the next sector.
pub fn ride(field: &Field, from: Spot, crossing: i32, goal: Spot, speed: u8) -> (Spot, i32) {
    let (heading, width) = (heading(from, goal), i32::from(field.sector_width));
    let budget = i32::from(speed) + (crossing * heading).max(0);
    match u8::try_from(budget - width * i32::from(from.sector.abs_diff(goal.sector))) {
        Ok(left) => (Spot { band: toward(from.band, goal.band, left), ..goal }, 0),
        Err(_) => {
            let sector = toward(from.sector, goal.sector, (budget / width) as u8);
            (Spot { sector, ..from }, budget % width * heading)
        }
    }
}

/// The field as one unit finds it.
pub struct Ground<'a> {
    pub field: &'a Field,
    pub side: Side,
    pub from: Spot,
    pub pace: u8,
    pub enemies: Vec<Spot>,
}

impl Ground<'_> {
    pub fn has_enemy_within(&self, reach: u8, spot: Spot) -> bool {
        self.enemies.iter().any(|enemy| distance(self.field, spot, *enemy) <= reach.into())
    }

    fn behind(&self, spot: Spot) -> Option<Spot> {
        let baseline = if self.side == Side::First { 0 } else { self.field.depth - 1 };
        (spot.band != baseline).then(|| step(spot, Spot { band: baseline, ..spot }))
    }

    /// The open spots straight to the rear, for so many moves.
    pub fn rear(&self, moves: u8) -> Vec<Spot> {
        let spots = std::iter::successors(self.behind(self.from), |spot| self.behind(*spot));
        spots.take((self.pace * moves).into()).take_while(|spot| !self.enemies.contains(spot)).collect()
    }

    /// Where a unit under Oppose falls back to: as far as it can, but out of close range if that can be had.
    pub fn refuge(&self, close_range: u8) -> Option<Spot> {
        let rear = self.rear(1);
        rear.iter().rfind(|spot| !self.has_enemy_within(close_range, **spot)).or(rear.last()).copied()
    }

    /// Where a charge ends, if the `goal` is within a move and no other enemy is between.
    pub fn charge(&self, goal: Spot) -> Option<Spot> {
        let mut at = Some(self.from).filter(|from| distance(self.field, *from, goal) <= self.pace.into())?;
        while distance(self.field, at, goal) > 1 {
            let next = step(at, goal);
            at = if next == goal { self.behind(next) } else { Some(next) }.filter(|at| !self.enemies.contains(at))?;
        }
        Some(at)
    }

    /// Advances until the `goal` is within `stop`, never to within `berth` of an enemy. Gives spot and crossing.
    pub fn advance(&self, mut crossing: i32, goal: Spot, stop: u8, berth: u8) -> (Spot, i32) {
        let (mut at, mut budget) = (self.from, self.pace);
        let is_open = |spot: &Spot| !self.has_enemy_within(berth, *spot);
        while budget > 0 && distance(self.field, at, goal) > stop.into() {
            let (heading, next) = (heading(at, goal), step(at, goal));
            let mut way = Some(next).filter(is_open);
            if heading == 0 {
                budget -= 1;
            } else {
                let (mut paid, width) = ((crossing * heading).max(0), self.field.sector_width.into());
                while paid < width && budget > 0 {
                    (paid, budget) = (paid + 1, budget - 1);
                }
                crossing = paid * heading;
                way = way.or(self.behind(next).filter(is_open)).filter(|_| paid == width);
            }
            let Some(way) = way else { break };
            (at, crossing) = (way, 0);
        }
        (at, crossing)
    }
}
