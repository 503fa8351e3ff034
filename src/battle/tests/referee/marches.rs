//! Moves that are not aimed at an enemy: toward an objective, and under Withdraw.

use super::Referee;
use super::ground::Ground;
use super::map::{Paid, distance};
use crate::battle::{Gait, UnitId};
use crate::rules::Conduct;
use crate::scenario::Spot;

impl Referee<'_> {
    /// Whether a unit under Assault or Oppose goes for the nearest enemy.
    pub(super) fn seeks_the_enemy(&mut self, unit: UnitId) -> bool {
        let ground = self.ground(unit);
        let is_in_range = |at, enemy| distance(ground.map.field, at, enemy) <= self.scenario.model.engage_range.into();
        let is_near = ground.enemies.iter().any(|&enemy| {
            let mut at = ground.from;
            while at != enemy && is_in_range(at, enemy) && ground.map.way(at, enemy).is_some() {
                at = ground.map.next(ground.side, at, None, enemy);
            }
            is_in_range(at, enemy)
        });
        self.note_if(is_near && self.objective(unit).is_some(), "is drawn from its objective");
        is_near || (self.objective(unit).is_none() && !ground.enemies.is_empty())
    }

    fn objective(&self, unit: UnitId) -> Option<Spot> {
        let place = self.scenario.armies[unit.side].brigades[self[unit].brigade].objective?;
        Some(self.scenario.field.places[place].spot)
    }

    pub(super) fn head_for_objective(&mut self, unit: UnitId) {
        let Some(goal) = self.objective(unit) else { return self.note("has no enemy to go for") };
        let ground = self.ground(unit);
        let berth = if self[unit].conduct == Conduct::Oppose { self.scenario.model.close_range } else { 0 };
        let has_moved = self.step(unit, Gait::Advance, |paid| march(&ground, paid, goal, berth));
        self.note_if(has_moved, "heads for its objective");
        self.note_if(ground.from == goal, "stays on its objective");
    }

    pub(super) fn withdraw(&mut self, unit: UnitId) {
        let ground = self.ground(unit);
        let exit = self.exit_of(unit.side, self[unit].brigade).map(|place| self.scenario.field.places[place].spot);
        let goal = |paid| exit.unwrap_or_else(|| nearest_on_baseline(&ground, paid));
        let has_moved = self.step(unit, Gait::Withdraw, |paid| march(&ground, paid, goal(paid), 0));
        self.note_if(has_moved, if exit.is_some() { "withdraws to its exit" } else { "withdraws to its baseline" });
        self.note_if(
            has_moved && exit.is_none() && self[unit].spot.sector != ground.from.sector,
            "withdraws round ground",
        );
    }
}

/// `None` if it gets no further.
fn march(ground: &Ground<'_>, paid: Paid, goal: Spot, berth: u8) -> Option<(Spot, Paid)> {
    Some(ground.advance(paid, goal, 0, berth)).filter(|end| *end != (ground.from, paid))
}

fn nearest_on_baseline(Ground { map, side, from, .. }: &Ground<'_>, paid: Paid) -> Spot {
    let band = map.baseline(*side);
    let ways = (0..map.field.sectors.len() as u8).filter_map(|sector| {
        Some((map.way_left(*from, paid, Spot { sector, band })?, sector.abs_diff(from.sector), sector))
    });
    Spot { sector: ways.min().map_or(from.sector, |(.., sector)| sector), band }
}
