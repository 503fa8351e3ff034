//! A set of spots: for each sector, a bit for each band.

use crate::scenario::{Field, MOST_SECTORS, Spot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpotSet([u64; MOST_SECTORS]);

impl SpotSet {
    pub const EMPTY: Self = Self([0; _]);

    #[inline]
    pub(super) fn bands(&self, sector: u8) -> u64 {
        self.0[usize::from(sector)]
    }

    #[inline]
    pub fn has(&self, spot: Spot) -> bool {
        self.bands(spot.sector) >> spot.band & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, spot: Spot, is_member: bool) {
        let bands = &mut self.0[usize::from(spot.sector)];
        *bands = *bands & !(1 << spot.band) | u64::from(is_member) << spot.band;
    }

    /// Whether a member is within `reach` of a spot.
    #[inline(always)]
    pub fn is_within(&self, field: &Field, from: Spot, reach: u8) -> bool {
        if reach < field.sector_width { self.is_along(from, reach) } else { self.is_across(field, from, reach) }
    }

    #[inline(always)]
    fn is_along(&self, from: Spot, reach: u8) -> bool {
        self.bands(from.sector) & bands_within(from.band, reach) != 0
    }

    #[inline(never)]
    fn is_across(&self, field: &Field, from: Spot, reach: u8) -> bool {
        sectors_within(field, from, reach).any(|(abreast, left)| self.is_along(abreast, left))
    }

    /// The fewest bands between a member and one of `other` in a sector, if each has one there. They share no spot.
    #[inline]
    pub fn gap_to(&self, other: &Self, sector: u8) -> Option<u8> {
        let (own, other) = (self.bands(sector), other.bands(sector));
        let (low, high) = (own.min(other), own.max(other));
        // Unless the two lines have passed through each other, the gap lies between their fronts.
        match high.trailing_zeros().checked_sub(low.checked_ilog2()?) {
            Some(gap) => Some(gap as u8),
            None => (1..64).find(|gap| (low << gap | low >> gap) & high != 0),
        }
    }
}

/// A bit for each band that is at most `reach` from `band`.
#[inline]
pub(super) fn bands_within(band: u8, reach: u8) -> u64 {
    static WITHIN: [[u64; 64]; 64] = {
        let (mut table, mut cell) = ([[0; _]; _], 0);
        while cell < 64 * 64 {
            let (band, reach) = (cell / 64, cell % 64);
            let nearer = if reach == 0 { 0 } else { table[band][reach - 1] };
            table[band][reach] = nearer | 1 << band << reach | 1 << band >> reach;
            cell += 1;
        }
        table
    };
    WITHIN[usize::from(band)][usize::from(reach.min(63))]
}

/// For each sector that `reach` can enter: the spot abreast of `from`, and how much of the reach is left there.
#[inline]
pub(super) fn sectors_within(field: &Field, from: Spot, reach: u8) -> impl Iterator<Item = (Spot, u8)> {
    let (width, last) = (field.sector_width, field.sectors.len() as u8 - 1);
    let steps = reach / width;
    (from.sector.saturating_sub(steps)..last.min(from.sector.saturating_add(steps)) + 1)
        .map(move |sector| (Spot { sector, ..from }, reach - sector.abs_diff(from.sector) * width))
}
