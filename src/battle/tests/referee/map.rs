//! The ground on each spot, and the cheapest ways, found by trying every step until no way gets cheaper.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::least;
use crate::rules::Side;
use crate::scenario::{Field, Going, Spot};

/// The spot that somebody has begun to enter, and what he has paid toward it.
pub type Paid = Option<(Spot, u8)>;

pub fn distance(field: &Field, from: Spot, to: Spot) -> u16 {
    let apart = |one: u8, other: u8| u16::from(one.abs_diff(other));
    apart(from.band, to.band) + u16::from(field.sector_width) * apart(from.sector, to.sector)
}

pub fn paid_toward(paid: Paid, next: Spot) -> u8 {
    paid.filter(|(toward, _)| *toward == next).map_or(0, |(_, amount)| amount)
}

fn toward(from: u8, goal: u8) -> u8 {
    goal.clamp(from.saturating_sub(1), from + 1)
}

/// By sector and band.
type Costs = BTreeMap<(u8, u8), u32>;

pub struct Map<'a> {
    pub field: &'a Field,
    /// For each goal so far, what it costs to get there from each spot that has a way.
    costs: RefCell<BTreeMap<(u8, u8), Costs>>,
}

impl<'a> Map<'a> {
    pub fn new(field: &'a Field) -> Self {
        Self { field, costs: RefCell::default() }
    }

    pub fn spots(&self) -> Vec<Spot> {
        let sectors = 0..self.field.sectors.len() as u8;
        sectors.flat_map(|sector| (0..self.field.depth).map(move |band| Spot { sector, band })).collect()
    }

    pub fn going(&self, spot: Spot) -> Going {
        let mut ground = self.field.ground.iter();
        let last = ground.rfind(|ground| ground.sectors.contains(&spot.sector) && ground.bands.contains(&spot.band));
        last.map_or(Going { cost: 1, impassable: false, cover: false, room: None }, |ground| ground.going)
    }

    pub fn step_cost(&self, from: Spot, to: Spot) -> u8 {
        distance(self.field, from, to) as u8 + self.going(to).cost - 1
    }

    fn neighbors(&self, Spot { sector, band }: Spot) -> Vec<Spot> {
        let all =
            [(sector.wrapping_sub(1), band), (sector + 1, band), (sector, band.wrapping_sub(1)), (sector, band + 1)];
        let on_field =
            all.into_iter().filter(|it| usize::from(it.0) < self.field.sectors.len() && it.1 < self.field.depth);
        on_field.map(|(sector, band)| Spot { sector, band }).collect()
    }

    pub fn way(&self, from: Spot, goal: Spot) -> Option<u32> {
        if self.field.ground.is_empty() {
            return Some(distance(self.field, from, goal).into());
        }
        let mut known = self.costs.borrow_mut();
        known
            .entry((goal.sector, goal.band))
            .or_insert_with(|| self.costs_to(goal))
            .get(&(from.sector, from.band))
            .copied()
    }

    fn costs_to(&self, goal: Spot) -> Costs {
        let (mut costs, mut to_try) = (Costs::new(), std::collections::VecDeque::from([(goal, 0)]));
        while let Some((spot, cost)) = to_try.pop_front() {
            let key = (spot.sector, spot.band);
            if costs.get(&key).is_none_or(|known| cost < *known) && !self.going(spot).impassable {
                costs.insert(key, cost);
                to_try.extend(
                    self.neighbors(spot).into_iter().map(|from| (from, cost + u32::from(self.step_cost(from, spot)))),
                );
            }
        }
        costs
    }

    fn cost_by_way_of(&self, from: Spot, paid: Paid, next: Spot, goal: Spot) -> Option<u32> {
        Some(self.way(next, goal)? + u32::from(self.step_cost(from, next) - paid_toward(paid, next)))
    }

    pub fn way_left(&self, from: Spot, paid: Paid, goal: Spot) -> Option<u32> {
        let ways = self.neighbors(from).into_iter().filter_map(|next| self.cost_by_way_of(from, paid, next, goal));
        if from == goal { Some(0) } else { ways.min() }
    }

    pub fn baseline(&self, side: Side) -> u8 {
        if side == Side::First { 0 } else { self.field.depth - 1 }
    }

    pub fn behind(&self, side: Side, spot: Spot) -> Option<Spot> {
        (spot.band != self.baseline(side)).then(|| Spot { band: toward(spot.band, self.baseline(side)), ..spot })
    }

    /// The first step of the cheapest way, or the straight one on an open field or with no way.
    pub fn next(&self, side: Side, from: Spot, paid: Paid, goal: Spot) -> Spot {
        let across = Spot { sector: toward(from.sector, goal.sector), ..from };
        let along = Spot { band: toward(from.band, goal.band), ..from };
        let straight = if across == from { along } else { across };
        if self.field.ground.is_empty() {
            return straight;
        }
        let mut steps = self.neighbors(from);
        steps.retain(|next| self.way(*next, goal).is_some());
        let cheapest = least(&steps, |next| self.cost_by_way_of(from, paid, next, goal));
        let liking = |next: &Spot| {
            let is_behind = Some(*next) == self.behind(side, from);
            [
                paid_toward(paid, *next) > 0,
                *next == across,
                *next == along,
                is_behind,
                next.sector == from.sector,
                next.sector < from.sector,
            ]
        };
        cheapest.into_iter().max_by_key(liking).unwrap_or(straight)
    }

    /// Pays toward `next` band by band, and says whether all is paid.
    pub fn pay(&self, from: Spot, paid: &mut Paid, next: Spot, budget: &mut u8) -> bool {
        let (cost, mut amount) = (self.step_cost(from, next), paid_toward(*paid, next));
        while amount < cost && *budget > 0 {
            (amount, *budget) = (amount + 1, *budget - 1);
        }
        *paid = Some((next, amount));
        amount == cost
    }

    /// Where a CinC gets to, and what he has then paid toward the next spot.
    pub fn ride(&self, side: Side, mut at: Spot, mut paid: Paid, goal: Spot, mut budget: u8) -> (Spot, Paid) {
        while at != goal && budget > 0 {
            let next = self.next(side, at, paid, goal);
            if self.pay(at, &mut paid, next, &mut budget) {
                (at, paid) = (next, None);
            }
        }
        (at, paid.filter(|_| at != goal))
    }
}
