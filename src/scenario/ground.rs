//! Ground: rivers, bridges, woods and marshes, as a scenario lays them over the field.

use super::spot::Spot;

/// What the ground on one spot does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Going {
    /// The movement that it takes to enter from the next band.
    pub cost: u8,
    pub impassable: bool,
    pub cover: bool,
    /// The most units of an army that may stand there.
    pub room: Option<u16>,
}

impl Going {
    pub const OPEN: Self = Self { cost: 1, impassable: false, cover: false, room: None };
}

/// One `[[field.ground]]`. It lies on each of its `bands` in each of its `sectors`.
#[derive(Clone, Debug)]
pub struct Ground {
    pub name: String,
    pub sectors: Vec<u8>,
    pub bands: Vec<u8>,
    pub going: Going,
}

impl Ground {
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.sectors.iter().flat_map(|&sector| self.bands.iter().map(move |&band| Spot { sector, band }))
    }
}
