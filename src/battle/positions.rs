//! Where one army's units stand, and which of them are nearest to a spot.

use super::spot_set::{SpotSet, bands_nearer, sectors_within};
use super::unit_set::UnitSet;
use crate::scenario::{Field, MOST_BANDS, MOST_SECTORS, Spot};

/// Twice the deepest field, so that a look beyond either edge lands on a band that is always empty.
const BANDS: usize = 2 * MOST_BANDS as usize;

/// The units on a spot are those that are in its sector and on its band.
#[derive(Clone, Copy, Debug)]
pub(super) struct Positions<const W: usize> {
    pub spots: SpotSet,
    /// A bit for each band that holds a unit in any sector.
    bands: u64,
    by_sector: [UnitSet<W>; MOST_SECTORS],
    by_band: [UnitSet<W>; BANDS],
}

/// How far the nearest units of an army are from a spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    pub distance: u16,
    /// Whether they are sure to be in the spot's own sector, as they mostly are.
    is_along: bool,
}

impl<const W: usize> Positions<W> {
    pub const EMPTY: Self =
        Self { spots: SpotSet::EMPTY, bands: 0, by_sector: [UnitSet::EMPTY; _], by_band: [UnitSet::EMPTY; _] };

    #[inline]
    pub fn in_sector(&self, sector: u8) -> UnitSet<W> {
        self.by_sector[usize::from(sector) % MOST_SECTORS]
    }

    #[inline]
    fn on_band(&self, band: u8) -> UnitSet<W> {
        self.by_band[usize::from(band) % BANDS]
    }

    #[inline]
    pub fn on(&self, spot: Spot) -> UnitSet<W> {
        self.in_sector(spot.sector) & self.on_band(spot.band)
    }

    #[inline]
    pub fn put(&mut self, units: UnitSet<W>, spot: Spot) {
        self.by_sector[usize::from(spot.sector) % MOST_SECTORS] |= units;
        self.enter_band(units, spot);
    }

    #[inline]
    pub fn lift(&mut self, units: UnitSet<W>, spot: Spot) {
        self.by_sector[usize::from(spot.sector) % MOST_SECTORS] -= units;
        self.leave_band(units, spot);
    }

    /// Moves units along their sector.
    #[inline]
    pub fn slide(&mut self, units: UnitSet<W>, from: Spot, band: u8) {
        self.leave_band(units, from);
        self.enter_band(units, Spot { band, ..from });
    }

    #[inline]
    fn enter_band(&mut self, units: UnitSet<W>, spot: Spot) {
        self.by_band[usize::from(spot.band) % BANDS] |= units;
        self.spots.insert(spot);
        self.bands |= 1 << spot.band;
    }

    #[inline]
    fn leave_band(&mut self, units: UnitSet<W>, spot: Spot) {
        self.by_band[usize::from(spot.band) % BANDS] -= units;
        self.spots.remove_if(spot, self.on(spot).is_empty());
        self.bands ^= u64::from(self.on_band(spot.band).is_empty()) << spot.band;
    }

    /// The units `gap` bands to either side of a spot.
    #[inline]
    fn along(&self, from: Spot, gap: u8) -> UnitSet<W> {
        self.in_sector(from.sector) & (self.on_band(from.band + gap) | self.on_band(from.band.wrapping_sub(gap)))
    }

    /// The bands from a spot to the nearest unit in its sector. 64 means that there is none.
    #[inline]
    fn bands_to_nearest(&self, from: Spot) -> u8 {
        let bands = self.spots.bands(from.sector);
        (bands >> from.band).trailing_zeros().min((bands << (63 - from.band)).leading_zeros()) as u8
    }

    /// For an army that has units left.
    #[inline(always)]
    pub fn nearest(&self, field: &Field, from: Spot) -> Nearest {
        let gap = self.bands_to_nearest(from);
        // Another sector may have a unit that is as near.
        let has_rivals = |left: u8| gap == 64 || self.bands & bands_nearer(from.band, left + 1) != 0;
        if gap.checked_sub(field.sector_width).is_some_and(has_rivals) {
            return Nearest { distance: self.least_distance(field, from), is_along: false };
        }
        Nearest { distance: gap.into(), is_along: true }
    }

    #[inline(never)]
    fn least_distance(&self, field: &Field, from: Spot) -> u16 {
        let (mut least, count) = (u16::MAX, field.sectors.len() as u8);
        for step in 0..count {
            let cost = u16::from(step) * u16::from(field.sector_width);
            if cost >= least {
                break;
            }
            for sector in [from.sector.wrapping_sub(step), from.sector + step] {
                if sector < count && self.spots.bands(sector) != 0 {
                    least = least.min(cost + u16::from(self.bands_to_nearest(Spot { sector, ..from })));
                }
            }
        }
        least
    }

    /// Who they are.
    #[inline(always)]
    pub fn nearest_units(&self, field: &Field, from: Spot, nearest: Nearest) -> UnitSet<W> {
        if nearest.is_along {
            self.along(from, nearest.distance as u8)
        } else {
            self.in_any_sector(field, from, nearest.distance)
        }
    }

    /// The units at exactly `distance` from a spot.
    #[inline]
    pub fn at_distance(&self, field: &Field, from: Spot, distance: u8) -> UnitSet<W> {
        self.nearest_units(field, from, Nearest { distance: distance.into(), is_along: distance < field.sector_width })
    }

    #[inline(never)]
    fn in_any_sector(&self, field: &Field, from: Spot, distance: u16) -> UnitSet<W> {
        let held = sectors_within(field, from, distance).filter(|(sector, _)| self.spots.bands(*sector) != 0);
        held.fold(UnitSet::EMPTY, |units, (sector, left)| {
            units | self.along(Spot { sector, ..from }, left.min(64) as u8)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_nearest_are_those_that_measuring_to_each_finds(
            (sectors, depth, sector_width) in (1..=32_u8, 2..=64_u8, prop_oneof![1..5_u8, 1..=64_u8]),
            spots in prop::collection::vec((0..32_u8, 0..64_u8), 2..30),
            reach in 0..=20_u8,
        ) {
            let field = Field { sectors: vec![String::new(); sectors.into()], depth, sector_width, places: Vec::new() };
            let mut spots: Vec<Spot> =
                spots.iter().map(|(sector, band)| Spot { sector: sector % sectors, band: band % depth }).collect();
            let (from, mut positions) = (spots.pop().unwrap(), Positions::<1>::EMPTY);
            for (unit, spot) in spots.iter().enumerate() {
                positions.put(UnitSet::only(unit), Spot { band: from.band, ..*spot });
                positions.slide(UnitSet::only(unit), Spot { band: from.band, ..*spot }, spot.band);
            }
            let least = spots.iter().map(|spot| field.distance(from, *spot)).min().unwrap();
            let at = |distance| (0..spots.len()).filter(|unit| field.distance(from, spots[*unit]) == distance).collect();

            let nearest = positions.nearest(&field, from);
            prop_assert_eq!((nearest.distance, positions.nearest_units(&field, from, nearest)), (least, at(least)));
            prop_assert_eq!(positions.at_distance(&field, from, reach), at(reach.into()));
            prop_assert_eq!(positions.spots.is_within(&field, from, reach), least <= reach.into());
        }
    }
}
