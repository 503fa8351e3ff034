//! Finding the nearest enemy, and choosing among equals.

use super::force::Force;
use super::unit_set::UnitSet;
use crate::dice::Luck;
use crate::scenario::{Field, MOST_UNITS, Spot};

/// An army's units that are nearest to a spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest<const W: usize> {
    from: Spot,
    pub distance: u16,
    pub units: UnitSet<W>,
}

impl<const W: usize> Nearest<W> {
    /// A finding for no spot, which the first `update` replaces.
    pub const UNKNOWN: Self =
        Self { from: Spot { sector: u8::MAX, band: 0 }, distance: u16::MAX, units: UnitSet::EMPTY };

    /// Looks from `spot`, unless that was the last spot looked from: a brigade's units mostly stand together.
    #[inline]
    pub fn update(&mut self, army: &Force<'_, W>, field: &Field, spot: Spot) {
        if self.from != spot {
            *self = army.nearest(field, spot);
        }
    }
}

/// The sectors within `reach` of `from`, nearest first, each with the cost of getting there.
#[inline]
fn each_sector_within(field: &Field, from: Spot, mut reach: u16, mut visit: impl FnMut(u8, u16) -> u16) {
    let (count, width) = (field.sectors.len() as u8, u16::from(field.sector_width));
    reach = reach.min(visit(from.sector, 0));
    let mut step = 1;
    while step < count && u16::from(step) * width <= reach {
        for sector in [from.sector.wrapping_sub(step), from.sector + step] {
            if sector < count {
                reach = reach.min(visit(sector, u16::from(step) * width));
            }
        }
        step += 1;
    }
}

impl<const W: usize> Force<'_, W> {
    /// The bands from `band` to the nearest unit in `sector`: toward the last band, and toward band 0.
    /// 64 means that there is none.
    #[inline]
    fn gaps(&self, sector: u8, band: u8) -> (u8, u8) {
        let bands = self.bands[usize::from(sector)];
        ((bands >> band).trailing_zeros() as u8, (bands << (63 - band)).leading_zeros() as u8)
    }

    #[inline]
    pub fn nearest(&self, field: &Field, from: Spot) -> Nearest<W> {
        let mut found = Nearest { from, ..Nearest::UNKNOWN };
        each_sector_within(field, from, u16::MAX, |sector, cost| {
            let (up, down) = self.gaps(sector, from.band);
            let gap = up.min(down);
            let distance = cost + u16::from(gap);
            if gap < 64 && distance <= found.distance {
                // Where only one way is nearest, both name the same spot.
                let (above, below) = (from.band.wrapping_add(gap), from.band.wrapping_sub(gap));
                let bands = [if up == gap { above } else { below }, if down == gap { below } else { above }];
                let units = self.on(Spot { sector, band: bands[0] }) | self.on(Spot { sector, band: bands[1] });
                found.units = if distance == found.distance { found.units | units } else { units };
                found.distance = distance;
            }
            found.distance
        });
        found
    }

    #[inline]
    pub fn is_within(&self, field: &Field, from: Spot, reach: u8) -> bool {
        let mut is_within = false;
        each_sector_within(field, from, reach.into(), |sector, cost| {
            let (up, down) = self.gaps(sector, from.band);
            is_within |= cost + u16::from(up.min(down)) <= reach.into();
            reach.into()
        });
        is_within
    }

    /// The units at exactly `distance` from a spot, on the spots that `count`.
    pub fn at_distance(&self, field: &Field, from: Spot, distance: u16, counts: impl Fn(Spot) -> bool) -> UnitSet<W> {
        let mut units = UnitSet::EMPTY;
        each_sector_within(field, from, distance, |sector, cost| {
            let (band, gap) = (u16::from(from.band), distance - cost);
            for band in [band.wrapping_sub(gap), band + gap].into_iter().filter(|band| *band < field.depth.into()) {
                let spot = Spot { sector, band: band as u8 };
                if self.is_on(spot) && counts(spot) {
                    units |= self.on(spot);
                }
            }
            distance
        });
        units
    }
}

/// How many friends have picked each enemy in this phase. The counts are binary numbers, with a set for each digit,
/// so that finding the least picked takes a few steps however large the armies are.
pub(super) struct Picks<const W: usize> {
    digits: [UnitSet<W>; MOST_UNITS.ilog2() as usize + 1],
    used: usize,
}

impl<const W: usize> Picks<W> {
    pub fn new() -> Self {
        Self { digits: [UnitSet::EMPTY; _], used: 0 }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.digits[..self.used].fill(UnitSet::EMPTY);
        self.used = 0;
    }

    /// Picks one of `among`, which is not empty: the least picked so far, and then by lot.
    #[inline]
    pub fn pick(&mut self, among: UnitSet<W>, lot: Luck) -> usize {
        let least = self.digits[..self.used].iter().rev().fold(among, |least, digit| (least - *digit).or_else(least));
        let unit = least.nth(lot.below(least.len()));
        self.note(unit);
        unit
    }

    #[inline]
    pub fn note(&mut self, unit: usize) {
        for (place, digit) in self.digits.iter_mut().enumerate() {
            digit.toggle(unit);
            if digit.has(unit) {
                self.used = self.used.max(place + 1);
                return;
            }
        }
    }
}
