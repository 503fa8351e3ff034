//! How far one unit gets, among friends and enemies.

use std::rc::Rc;

use super::map::{Map, Paid, distance};
use crate::rules::Side;
use crate::scenario::Spot;

/// The field as one unit finds it.
pub struct Ground<'a> {
    pub map: Rc<Map<'a>>,
    pub side: Side,
    pub from: Spot,
    pub pace: u8,
    /// A spot for each friend that stands on ground with limited room.
    pub friends: Vec<Spot>,
    pub enemies: Vec<Spot>,
}

impl Ground<'_> {
    pub fn has_enemy_within(&self, reach: u8, spot: Spot) -> bool {
        self.enemies.iter().any(|enemy| distance(self.map.field, spot, *enemy) <= reach.into())
    }

    pub fn is_full(&self, spot: Spot) -> bool {
        let count = self.friends.iter().filter(|friend| **friend == spot).count();
        self.map.going(spot).room.is_some_and(|room| count >= room.into())
    }

    pub fn is_free(&self, spot: Spot) -> bool {
        !self.enemies.contains(&spot) && !self.map.going(spot).impassable && !self.is_full(spot)
    }

    /// Where it is after each band of so many moves straight to the rear, as far as the way is free.
    pub fn rear(&self, mut paid: Paid, moves: u8) -> Vec<(Spot, Paid)> {
        let (mut at, mut stages) = (self.from, Vec::new());
        for _ in 0..self.pace * moves {
            let Some(next) = self.map.behind(self.side, at).filter(|next| self.is_free(*next)) else { break };
            if self.map.pay(at, &mut paid, next, &mut 1) {
                (at, paid) = (next, None);
            }
            stages.push((at, paid));
        }
        stages
    }

    /// Where a unit under Oppose falls back to: as far as it can, but out of close range if that can be had.
    pub fn refuge(&self, paid: Paid, close_range: u8) -> Option<(Spot, Paid)> {
        let rear = self.rear(paid, 1);
        rear.iter().rfind(|(spot, _)| !self.has_enemy_within(close_range, *spot)).or(rear.last()).copied()
    }

    /// Where a charge ends, if the way is free and within a move. The `goal` itself counts as open ground.
    pub fn charge(&self, goal: Spot) -> Option<Spot> {
        let (map, mut at) = (&self.map, self.from);
        map.way(at, goal).filter(|cost| cost + 1 - u32::from(map.going(goal).cost) <= self.pace.into())?;
        while distance(map.field, at, goal) > 1 {
            let next = map.next(self.side, at, None, goal);
            let instead = || map.behind(self.side, next).filter(|behind| map.going(*behind).cost == 1);
            at = if next == goal { instead() } else { Some(next) }.filter(|at| self.is_free(*at))?;
        }
        Some(at)
    }

    /// Advances until the `goal` is within `stop`, never to within `berth` of an enemy.
    pub fn advance(&self, mut paid: Paid, goal: Spot, stop: u8, berth: u8) -> (Spot, Paid) {
        let (map, mut at, mut budget) = (&self.map, self.from, self.pace);
        let is_open = |spot: &Spot| !self.has_enemy_within(berth, *spot) && self.is_free(*spot);
        while budget > 0 && distance(map.field, at, goal) > stop.into() {
            let next = map.next(self.side, at, paid, goal);
            let may_pay = if next.sector == at.sector { is_open(&next) } else { !map.going(next).impassable };
            if !may_pay || !map.pay(at, &mut paid, next, &mut budget) {
                break;
            }
            let instead = map.behind(self.side, next).filter(|behind| map.going(*behind).cost <= map.going(next).cost);
            let Some(way) = Some(next).filter(is_open).or(instead.filter(is_open)) else { break };
            (at, paid) = (way, None);
        }
        (at, paid)
    }
}
