//! Where one army's units stand, and which of them are nearest to a spot.

use super::set::{Set, UnitSet};
use super::spots::{SpotSet, bands_within, sectors_within};
use super::stacks::Stack;
use crate::scenario::{Field, MOST_BANDS, MOST_SECTORS, Spot};

/// The units on a spot are those that are both in its sector and on its band.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Positions<const W: usize> {
    occupied: SpotSet,
    /// A bit for each band that holds a unit in any sector, or once did. A stale bit costs only a search.
    bands_reached: u64,
    by_sector: [UnitSet<W>; MOST_SECTORS],
    by_band: [UnitSet<W>; MOST_BANDS as usize],
}

/// The units of an army that are nearest to a spot.
#[derive(Clone, Copy, Debug)]
pub struct Nearest<const W: usize> {
    pub units: UnitSet<W>,
    pub distance: u16,
    /// Their spot, if they all stand on one.
    pub spot: Option<Spot>,
}

impl<const W: usize> Positions<W> {
    pub const EMPTY: Self = Self {
        occupied: SpotSet::EMPTY,
        bands_reached: 0,
        by_sector: [UnitSet::EMPTY; _],
        by_band: [UnitSet::EMPTY; _],
    };

    /// The spots that hold a unit.
    pub fn occupied(&self) -> &SpotSet {
        &self.occupied
    }

    #[inline]
    pub fn in_sector(&self, sector: u8) -> UnitSet<W> {
        self.by_sector[usize::from(sector)]
    }

    #[inline]
    pub fn on(&self, spot: Spot) -> UnitSet<W> {
        self.in_sector(spot.sector).among(self.by_band[usize::from(spot.band)])
    }

    /// Those of the units on a spot who are in one word of a set.
    #[inline(always)]
    pub fn word_on(&self, spot: Spot, word: usize) -> Set<1> {
        self.by_sector[usize::from(spot.sector)].word(word).among(self.by_band[usize::from(spot.band)].word(word))
    }

    pub fn put(&mut self, stack: Stack<W>, spot: Spot) {
        stack.add_to(&mut self.by_sector[usize::from(spot.sector)]);
        self.enter_band(stack, spot);
    }

    #[inline]
    pub fn lift(&mut self, stack: Stack<W>, spot: Spot) {
        stack.remove_from(&mut self.by_sector[usize::from(spot.sector)]);
        self.leave_band(stack, spot);
    }

    /// Moves a stack along its sector.
    #[inline]
    pub fn slide(&mut self, stack: Stack<W>, from: Spot, band: u8) {
        self.leave_band(stack, from);
        self.enter_band(stack, Spot { band, ..from });
    }

    #[inline]
    fn enter_band(&mut self, stack: Stack<W>, spot: Spot) {
        stack.add_to(&mut self.by_band[usize::from(spot.band)]);
        self.occupied.set(spot, true);
        self.bands_reached |= 1 << spot.band;
    }

    #[inline]
    fn leave_band(&mut self, stack: Stack<W>, spot: Spot) {
        stack.remove_from(&mut self.by_band[usize::from(spot.band)]);
        self.occupied.set(spot, !self.on(spot).is_empty());
    }

    /// The nearest units. If none is within `reach`, all that it tells is some greater distance.
    #[inline(always)]
    pub fn nearest(&self, field: &Field, from: Spot, reach: u16) -> Nearest<W> {
        // Mostly they are the army's front line in the spot's own sector, which takes no search to find. Units in
        // other sectors could be as near only if a band that the army has reached is near enough.
        let bands = self.occupied.bands(from.sector);
        if let Some(last) = bands.checked_ilog2() {
            let front = Spot { band: from.band.max(bands.trailing_zeros() as u8).min(last as u8), ..from };
            let (units, distance) = (self.on(front), front.band.abs_diff(from.band));
            let left_after_crossing = u16::from(distance).min(reach).checked_sub(field.sector_width.into());
            let may_have_rivals = |left: u16| self.bands_reached & bands_within(from.band, left as u8) != 0;
            if !units.is_empty() && !left_after_crossing.is_some_and(may_have_rivals) {
                return Nearest { units, distance: distance.into(), spot: Some(front) };
            }
        }
        let mut nearest = Nearest { units: UnitSet::EMPTY, distance: reach + 1, spot: None };
        self.search(field, from, &mut nearest);
        nearest
    }

    /// Goes outward sector by sector, until the crossing alone is farther than the `nearest` so far.
    #[cold]
    fn search(&self, field: &Field, from: Spot, nearest: &mut Nearest<W>) {
        let sectors = field.sectors.len() as u8;
        for steps in 0..sectors {
            let crossing = u16::from(steps) * u16::from(field.sector_width);
            if crossing > nearest.distance {
                break;
            }
            let right = Some(from.sector + steps).filter(|sector| steps > 0 && *sector < sectors);
            for sector in [from.sector.checked_sub(steps), right].into_iter().flatten() {
                let (abreast, bands) = (Spot { sector, ..from }, self.occupied.bands(sector));
                let (below, above) =
                    ((bands << (63 - from.band)).leading_zeros(), (bands >> from.band).trailing_zeros());
                let gap = below.min(above) as u8;
                let distance = crossing + u16::from(gap);
                if bands != 0 && distance <= nearest.distance {
                    let as_near = if distance == nearest.distance { nearest.units } else { UnitSet::EMPTY };
                    let spot = Spot { sector, band: if below < above { from.band - gap } else { from.band + gap } };
                    let units = self.bands_from(abreast, gap).plus(as_near);
                    *nearest = Nearest { units, distance, spot: (units == self.on(spot)).then_some(spot) };
                }
            }
        }
    }

    /// The units in a spot's sector that are exactly `bands` from it, on either side.
    #[inline]
    fn bands_from(&self, from: Spot, bands: u8) -> UnitSet<W> {
        let on_band = |band: Option<u8>| band.and_then(|band| self.by_band.get(usize::from(band))).copied();
        let (above, below) = (on_band(from.band.checked_add(bands)), on_band(from.band.checked_sub(bands)));
        self.in_sector(from.sector).among(above.unwrap_or_default().plus(below.unwrap_or_default()))
    }

    /// The units at exactly `distance` from a spot.
    pub fn at_distance(&self, field: &Field, from: Spot, distance: u8) -> UnitSet<W> {
        sectors_within(field, from, distance)
            .fold(UnitSet::EMPTY, |units, (abreast, bands)| units.plus(self.bands_from(abreast, bands)))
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
            let field = Field { sectors: vec![String::new(); sectors.into()], depth, sector_width, ..Field::default() };
            let mut spots: Vec<Spot> =
                spots.iter().map(|(sector, band)| Spot { sector: sector % sectors, band: band % depth }).collect();
            let (from, mut positions) = (spots.pop().unwrap(), Positions::<1>::EMPTY);
            for (unit, spot) in spots.iter().enumerate() {
                positions.put(Stack::of_one(unit), from);
                positions.lift(Stack::of_one(unit), from);
                positions.put(Stack::of_one(unit), *spot);
            }
            let least = spots.iter().map(|spot| field.distance(from, *spot)).min().unwrap();
            let at = |distance| (0..spots.len()).filter(|unit| field.distance(from, spots[*unit]) == distance).collect();

            let nearest = positions.nearest(&field, from, field.longest_distance());
            prop_assert_eq!((nearest.distance, nearest.units), (least, at(least)));
            let nearest_spots: Vec<Spot> = nearest.units.iter().map(|unit| spots[unit]).collect();
            let shared = nearest_spots.iter().all(|spot| *spot == nearest_spots[0]).then_some(nearest_spots[0]);
            prop_assert_eq!(nearest.spot, shared);
            let near = positions.nearest(&field, from, reach.into());
            prop_assert_eq!(
                (near.distance <= reach.into()).then_some((near.distance, near.units)),
                (least <= reach.into()).then(|| (least, at(least)))
            );
            prop_assert_eq!(positions.at_distance(&field, from, reach), at(reach.into()));
            prop_assert_eq!(positions.occupied().is_within(&field, from, reach), least <= reach.into());
        }
    }
}
