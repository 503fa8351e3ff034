//! The ground spot by spot, and the cheapest ways across it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use super::ground::{Going, Ground};
use super::spot::Spot;
use crate::rules::{BySide, Side};

/// The cheapest way from one spot to a goal, if nobody stands in it.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    /// The movement that it takes.
    pub cost: u32,
    /// Its first step. The armies may choose differently between ways that are equally cheap.
    pub next: BySide<Spot>,
}

/// Its lists go sector by sector, and within a sector by band.
#[derive(Debug)]
pub struct Terrain {
    sectors: u8,
    depth: u8,
    sector_width: u8,
    going: Vec<Going>,
    /// The position of the ground that lies on top.
    ground: Vec<Option<usize>>,
    /// For each goal, the way from every spot. It is worked out when somebody first heads for that goal.
    ways: Vec<OnceLock<Box<[Option<Way>]>>>,
}

impl Terrain {
    /// Where ground overlaps, the later takes the place of the earlier.
    pub(super) fn new(sectors: u8, depth: u8, sector_width: u8, ground: &[Ground]) -> Self {
        let count = usize::from(sectors) * usize::from(depth);
        let (going, ways) = (vec![Going::OPEN; count], vec![OnceLock::new(); count]);
        let mut terrain = Self { sectors, depth, sector_width, going, ground: vec![None; count], ways };
        for (position, ground) in ground.iter().enumerate() {
            for spot in ground.spots() {
                let index = terrain.index(spot);
                (terrain.going[index], terrain.ground[index]) = (ground.going, Some(position));
            }
        }
        terrain
    }

    #[inline]
    fn index(&self, spot: Spot) -> usize {
        usize::from(spot.sector) * usize::from(self.depth) + usize::from(spot.band)
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.sectors).flat_map(|sector| (0..self.depth).map(move |band| Spot { sector, band }))
    }

    #[inline]
    pub fn going(&self, spot: Spot) -> Going {
        self.going[self.index(spot)]
    }

    /// The position among the field's ground of that which lies on a spot.
    pub fn ground_on(&self, spot: Spot) -> Option<usize> {
        self.ground[self.index(spot)]
    }

    /// The movement that it takes to enter `to` from the spot next to it. Ground adds as much to a crossing from another
    /// sector as it does to a step along one.
    #[inline]
    pub fn step_cost(&self, from: Spot, to: Spot) -> u8 {
        self.going(to).cost + if from.sector == to.sector { 0 } else { self.sector_width - 1 }
    }

    /// `None` if impassable ground bars every way.
    #[inline]
    pub fn way(&self, from: Spot, goal: Spot) -> Option<Way> {
        self.ways[self.index(goal)].get_or_init(|| self.ways_to(goal))[self.index(from)]
    }

    /// No cheapest way between two spots from which `hub` can be reached costs more than this.
    pub fn dearest_way_around(&self, hub: Spot) -> u32 {
        let there = self.spots().filter_map(|spot| self.way(spot, hub)).map(|way| way.cost).max().unwrap_or(0);
        let dearest_spot = self.going.iter().map(|going| going.cost).max().unwrap_or(0);
        // The way back from the hub pays for the same spots, but for the two at its ends.
        2 * there + u32::from(dearest_spot)
    }

    #[cold]
    fn ways_to(&self, goal: Spot) -> Box<[Option<Way>]> {
        let costs = self.costs_to(goal);
        let way = |from: Spot| {
            let cost = costs[self.index(from)]?;
            let by_way_of = |next: Spot| Some(costs[self.index(next)]? + u32::from(self.step_cost(from, next)));
            let next = |side| self.steps(side, from, goal).find(|next| by_way_of(*next) == Some(cost)).unwrap_or(goal);
            Some(Way { cost, next: BySide::new(next) })
        };
        self.spots().map(way).collect()
    }

    /// Dijkstra's search, outward from the goal.
    fn costs_to(&self, goal: Spot) -> Vec<Option<u32>> {
        let (mut costs, mut frontier) = (vec![None; self.going.len()], BinaryHeap::new());
        frontier.push(Reverse((0, goal.sector, goal.band)));
        while let Some(Reverse((cost, sector, band))) = frontier.pop() {
            let spot = Spot { sector, band };
            if self.going(spot).impassable || costs[self.index(spot)].is_some() {
                continue;
            }
            costs[self.index(spot)] = Some(cost);
            for from in self.neighbors(spot, [(-1, 0), (1, 0), (0, -1), (0, 1)]) {
                frontier.push(Reverse((cost + u32::from(self.step_cost(from, spot)), from.sector, from.band)));
            }
        }
        costs
    }

    /// The spots next to `from`, in the order that settles a tie: toward the goal's sector, toward its band, toward the
    /// army's own baseline, away from it, and toward the first sector. So both armies fare alike on a mirrored field.
    fn steps(&self, side: Side, from: Spot, goal: Spot) -> impl Iterator<Item = Spot> {
        let (across, along) = (from.heading_across(goal), from.heading_along(goal));
        let rear = if side == Side::First { -1 } else { 1 };
        self.neighbors(from, [(across, 0), (0, along), (0, rear), (0, -rear), (-1, 0), (1, 0)])
    }

    /// Each of `steps` is so many sectors and so many bands. Those that lead nowhere, or off the field, are left out.
    fn neighbors<const N: usize>(&self, from: Spot, steps: [(i8, i8); N]) -> impl Iterator<Item = Spot> {
        let step = move |(across, along)| {
            Some(Spot { sector: from.sector.checked_add_signed(across)?, band: from.band.checked_add_signed(along)? })
        };
        let is_a_step = move |to: &Spot| *to != from && to.sector < self.sectors && to.band < self.depth;
        steps.into_iter().filter_map(step).filter(is_a_step)
    }
}
