//! Where one army's units stand, and which of them are nearest to a spot.

use super::spot_set::{SpotSet, sectors_within};
use super::unit_set::UnitSet;
use crate::scenario::{Field, Spot};

/// Farther than any field is wide.
const ANY_DISTANCE: usize = u16::MAX as usize;

/// The units on a spot are those that are in its sector and on its band. There is a set for every byte, so that no
/// index needs a check, and a look beyond either edge finds nobody.
#[derive(Clone, Debug)]
pub(super) struct Positions<const W: usize> {
    pub spots: SpotSet,
    /// A bit for each band that holds a unit in any sector, or has held one. A stale bit costs only a search.
    bands: u64,
    by_sector: [UnitSet<W>; 256],
    by_band: [UnitSet<W>; 256],
}

/// The units of an army that are nearest to a spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest<const W: usize> {
    pub units: UnitSet<W>,
    pub distance: usize,
    /// Their band, if they are sure to stand together in the spot's own sector.
    pub front: Option<u8>,
}

impl<const W: usize> Positions<W> {
    pub const EMPTY: Self =
        Self { spots: SpotSet::EMPTY, bands: 0, by_sector: [UnitSet::EMPTY; _], by_band: [UnitSet::EMPTY; _] };

    pub fn reset(&mut self, start: &Self, field: &Field) {
        let (sectors, depth) = (field.sectors.len(), usize::from(field.depth));
        (self.spots, self.bands) = (start.spots, start.bands);
        self.by_sector[..sectors].copy_from_slice(&start.by_sector[..sectors]);
        self.by_band[..depth].copy_from_slice(&start.by_band[..depth]);
    }

    #[inline]
    pub fn in_sector(&self, sector: u8) -> UnitSet<W> {
        self.by_sector[usize::from(sector)]
    }

    #[inline]
    pub fn on(&self, spot: Spot) -> UnitSet<W> {
        self.in_sector(spot.sector) & self.by_band[usize::from(spot.band)]
    }

    #[inline]
    pub fn put(&mut self, units: UnitSet<W>, spot: Spot) {
        self.by_sector[usize::from(spot.sector)] |= units;
        self.enter_band(units, spot);
    }

    #[inline]
    pub fn lift(&mut self, units: UnitSet<W>, spot: Spot) {
        self.by_sector[usize::from(spot.sector)] -= units;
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
        self.by_band[usize::from(spot.band)] |= units;
        self.spots.insert(spot);
        self.bands |= 1 << spot.band;
    }

    #[inline]
    fn leave_band(&mut self, units: UnitSet<W>, spot: Spot) {
        self.by_band[usize::from(spot.band)] -= units;
        self.spots.remove_if(spot, self.on(spot).is_empty());
    }

    /// The units `gap` bands to either side of a spot.
    #[inline]
    fn along(&self, from: Spot, gap: u8) -> UnitSet<W> {
        self.on(Spot { band: from.band + gap, ..from }) | self.on(Spot { band: from.band.wrapping_sub(gap), ..from })
    }

    /// For an army that has units left.
    #[inline(always)]
    pub fn nearest(&self, field: &Field, from: Spot) -> Nearest<W> {
        self.nearest_within(field, from, ANY_DISTANCE)
    }

    /// If none is within `reach`, all that it tells is a greater distance.
    #[inline(always)]
    pub fn nearest_within(&self, field: &Field, from: Spot, reach: usize) -> Nearest<W> {
        // Mostly they are the army's front in the spot's own sector. From amid the army, nobody is found this way.
        let (bands, band) = (self.spots.bands(from.sector), u32::from(from.band));
        if let Some(last) = bands.checked_ilog2() {
            let front = band.max(bands.trailing_zeros()).min(last);
            let (units, gap) = (self.on(Spot { band: front as u8, ..from }), front.abs_diff(band));
            let rivals = self.bands.rotate_right(band) & ring_within((gap as u8).wrapping_sub(field.sector_width));
            if !units.is_empty() && rivals == 0 {
                return Nearest { units, distance: gap as usize, front: Some(front as u8) };
            }
        }
        std::hint::cold_path();
        let mut units = UnitSet::EMPTY;
        let distance = self.search(field, from, reach, &mut units);
        Nearest { units, distance, front: None }
    }

    /// Goes outward sector by sector, until crossing alone costs more than the least distance so far, which it gives.
    /// The `units` come apart from it: returning both would send the usual answer through memory too, and stall.
    #[inline(never)]
    fn search(&self, field: &Field, from: Spot, reach: usize, units: &mut UnitSet<W>) -> usize {
        let (mut least, count) = (reach + 1, field.sectors.len() as u8);
        for step in 0..count {
            let cost = usize::from(step) * usize::from(field.sector_width);
            if cost > least {
                break;
            }
            for sector in [from.sector.wrapping_sub(step), from.sector + step] {
                let bands = self.spots.bands(sector);
                if sector >= count || bands == 0 {
                    continue;
                }
                let gap = (bands >> from.band).trailing_zeros().min((bands << (63 - from.band)).leading_zeros());
                let distance = cost + gap as usize;
                if distance <= least {
                    *units = units.only_if(distance == least) | self.along(Spot { sector, ..from }, gap as u8);
                    least = distance;
                }
            }
        }
        least
    }

    /// The units at exactly `distance` from a spot.
    #[inline]
    pub fn at_distance(&self, field: &Field, from: Spot, distance: u8) -> UnitSet<W> {
        if distance < field.sector_width {
            return self.along(from, distance);
        }
        sectors_within(field, from, distance.into())
            .fold(UnitSet::EMPTY, |units, (sector, left)| units | self.along(Spot { sector, ..from }, left as u8))
    }
}

/// The bands that are at most `gap` from band 0, if the last band is taken to lie next to it. A gap that has wrapped
/// below 0 has none.
#[inline]
fn ring_within(gap: u8) -> u64 {
    static WITHIN: [u64; 256] = {
        let (mut table, mut gap, mut bands) = ([0; 256], 0, 0);
        while gap < 64 {
            bands |= 1_u64.rotate_left(gap) | 1_u64.rotate_right(gap);
            table[gap as usize] = bands;
            gap += 1;
        }
        table
    };
    WITHIN[usize::from(gap)]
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
            let those = |counts: &dyn Fn(Spot) -> bool| (0..spots.len()).filter(|unit| counts(spots[*unit])).collect();
            let at = |distance| those(&|spot| field.distance(from, spot) == distance);

            let nearest = positions.nearest(&field, from);
            prop_assert_eq!((nearest.distance, nearest.units), (least.into(), at(least)));
            if let Some(band) = nearest.front {
                prop_assert_eq!(nearest.units, those(&|spot| spot == Spot { band, ..from }));
            }
            let near = positions.nearest_within(&field, from, reach.into());
            prop_assert_eq!(
                (near.distance <= reach.into()).then_some((near.distance, near.units)),
                (least <= reach.into()).then(|| (least.into(), at(least)))
            );
            prop_assert_eq!(positions.at_distance(&field, from, reach), at(reach.into()));
            prop_assert_eq!(positions.spots.is_within(&field, from, reach), least <= reach.into());
        }
    }
}
