//! The named places: who holds them, and what that is worth.

use super::turn::Battle;
use super::{Event, Observer};
use crate::rules::{BySide, Side};
use crate::scenario::{Scenario, Spot};

#[derive(Debug)]
pub(super) struct Places {
    /// For each army, a bit for each place that it holds.
    held: BySide<u64>,
    pub points: BySide<u32>,
    /// For each spot, sector by sector, a bit for each place worth points that is within reach.
    prizes: Vec<u64>,
    depth: usize,
}

impl Places {
    pub fn new(scenario: &Scenario) -> Self {
        let field = &scenario.field;
        let prizes_near = |spot| {
            let places = field.places.iter().enumerate().filter(|(_, place)| place.points > 0);
            let near =
                places.filter(|(_, place)| field.distance(place.spot, spot) <= scenario.model.place_reach.into());
            near.fold(0, |prizes, (index, _)| prizes | 1 << index)
        };
        let spots =
            (0..field.sectors.len() as u8).flat_map(|sector| (0..field.depth).map(move |band| Spot { sector, band }));
        let prizes = spots.map(prizes_near).collect();
        Self { held: BySide::default(), points: BySide::default(), prizes, depth: field.depth.into() }
    }

    pub fn reset(&mut self, scenario: &Scenario) {
        (self.held, self.points) = Default::default();
        for (index, place) in scenario.field.places.iter().enumerate() {
            if let Some(side) = place.held_by {
                self.hand_over(index, place.points, side);
            }
        }
    }

    #[inline]
    pub fn is_held(&self, place: usize, side: Side) -> bool {
        self.held[side] >> place & 1 == 1
    }

    /// Whether a spot is within reach of a place that `side` holds, and that is worth points.
    #[inline]
    pub fn is_guarded(&self, spot: Spot, side: Side) -> bool {
        self.prizes[usize::from(spot.sector) * self.depth + usize::from(spot.band)] & self.held[side] != 0
    }

    fn hand_over(&mut self, place: usize, points: u32, side: Side) {
        self.points[side.enemy()] -= points * u32::from(self.is_held(place, side.enemy()));
        self.held[side.enemy()] &= !(1 << place);
        self.points[side] += points;
        self.held[side] |= 1 << place;
    }
}

impl<const W: usize> Battle<'_, W> {
    /// An army takes a place if it has a unit within reach, and the enemy has none.
    #[inline(never)]
    pub fn take_places(&mut self, observer: &mut impl Observer) {
        let (field, reach) = (&self.scenario.field, self.scenario.model.place_reach);
        for (index, place) in field.places.iter().enumerate() {
            let is_near = |side| self.forces[side].positions.spots.is_within(field, place.spot, reach);
            let (first, second) = (is_near(Side::First), is_near(Side::Second));
            let side = if first { Side::First } else { Side::Second };
            if (first != second) & !self.places.is_held(index, side) {
                self.places.hand_over(index, place.points, side);
                observer.see(Event::Take { side, place: index });
            }
        }
    }
}
