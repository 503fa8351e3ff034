//! What the named places and the cover of the ground mean for each spot of the field.

use super::set::PlaceSet;
use crate::scenario::{MOST_BANDS, Scenario, Spot};

#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// A place or the ground on this spot gives cover.
    pub is_cover: bool,
    /// The places worth points that are within reach.
    pub prizes: PlaceSet,
}

#[derive(Clone, Debug)]
pub struct PlaceMap {
    /// By sector and band.
    map: Vec<[Surroundings; MOST_BANDS as usize]>,
    /// The spots that give cover.
    pub cover: Vec<Spot>,
}

impl PlaceMap {
    pub fn new(scenario: &Scenario) -> Self {
        let field = &scenario.field;
        let mut map = vec![[Surroundings::default(); _]; field.sectors.len()];
        for (sector, bands) in (0..).zip(&mut map) {
            for (band, here) in (0..field.depth).zip(bands) {
                here.is_cover = field.going(Spot { sector, band }).cover;
                for (index, place) in field.places.iter().enumerate() {
                    let distance = field.distance(Spot { sector, band }, place.spot);
                    here.is_cover |= place.cover && distance == 0;
                    here.prizes.insert_if(index, place.points > 0 && distance <= scenario.model.place_reach.into());
                }
            }
        }
        let cover = field.spots().filter(|it| map[usize::from(it.sector)][usize::from(it.band)].is_cover).collect();
        Self { map, cover }
    }

    #[inline]
    pub fn around(&self, spot: Spot) -> &Surroundings {
        &self.map[usize::from(spot.sector)][usize::from(spot.band)]
    }
}
