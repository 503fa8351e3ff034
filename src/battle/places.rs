//! The named places: who holds them, and what that is worth.

use super::spot_set::{bands_nearer, sectors_within};
use super::turn::Battle;
use super::unit_set::UnitSet;
use super::{Event, Observer};
use crate::rules::{BySide, Side};
use crate::scenario::{MOST_BANDS, Scenario, Spot};

/// A set of the field's places, of which there are at most 64.
type PlaceSet = UnitSet<1>;

#[derive(Clone, Copy, Debug)]
struct Holdings {
    held: BySide<PlaceSet>,
    points: BySide<u32>,
}

/// The bands of one sector that are within reach of a place.
#[derive(Debug)]
struct Approach {
    place: usize,
    sector: u8,
    bands: u64,
}

#[derive(Debug)]
pub(super) struct Places {
    now: Holdings,
    at_first: Holdings,
    approaches: Vec<Approach>,
    /// For each sector and band, the places worth points that are within reach.
    prizes: Vec<[PlaceSet; MOST_BANDS as usize]>,
}

impl Holdings {
    fn hand_over(&mut self, place: usize, points: u32, side: Side) {
        self.points[side.enemy()] -= points * u32::from(self.held[side.enemy()].has(place));
        self.held[side.enemy()].remove(place);
        self.points[side] += points;
        self.held[side].insert(place);
    }
}

impl Places {
    pub fn new(scenario: &Scenario) -> Self {
        let field = &scenario.field;
        let mut holdings = Holdings { held: BySide([PlaceSet::EMPTY; _]), points: BySide::default() };
        let (mut approaches, mut prizes) = (Vec::new(), vec![[PlaceSet::EMPTY; _]; field.sectors.len()]);
        for (index, place) in field.places.iter().enumerate() {
            if let Some(side) = place.held_by {
                holdings.hand_over(index, place.points, side);
            }
            for (sector, left) in sectors_within(field, place.spot, scenario.model.place_reach.into()) {
                let bands = bands_nearer(place.spot.band, left as u8 + 1);
                approaches.push(Approach { place: index, sector, bands });
                for (prizes, band) in prizes[usize::from(sector)].iter_mut().zip(0..field.depth) {
                    prizes.insert_if(index, place.points > 0 && bands >> band & 1 == 1);
                }
            }
        }
        Self { now: holdings, at_first: holdings, approaches, prizes }
    }

    pub fn reset(&mut self) {
        self.now = self.at_first;
    }

    #[inline]
    pub fn points(&self, side: Side) -> u32 {
        self.now.points[side]
    }

    #[inline]
    pub fn is_held(&self, place: usize, side: Side) -> bool {
        self.now.held[side].has(place)
    }

    /// Whether a spot is within reach of a place that `side` holds, and that is worth points.
    #[inline]
    pub fn is_guarded(&self, spot: Spot, side: Side) -> bool {
        let prizes = self.prizes[usize::from(spot.sector)][usize::from(spot.band) % MOST_BANDS as usize];
        !(prizes & self.now.held[side]).is_empty()
    }
}

impl<const W: usize> Battle<'_, W> {
    /// An army takes a place if it has a unit within reach, and the enemy has none.
    #[inline]
    pub fn take_places(&mut self, observer: &mut impl Observer) {
        let mut near = BySide([PlaceSet::EMPTY; _]);
        for &Approach { place, sector, bands } in &self.places.approaches {
            for side in Side::BOTH {
                near[side].insert_if(place, self.forces[side].positions.spots.bands(sector) & bands != 0);
            }
        }
        let taken = BySide::new(|side| near[side] - near[side.enemy()] - self.places.now.held[side]);
        for place in (taken[Side::First] | taken[Side::Second]).iter() {
            let side = Side::BOTH[usize::from(taken[Side::Second].has(place))];
            self.places.now.hand_over(place, self.scenario.field.places[place].points, side);
            observer.see(Event::Take { side, place });
        }
    }
}
