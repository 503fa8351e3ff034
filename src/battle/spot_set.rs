//! A set of spots: for each sector, a bit for each band.

use crate::scenario::{Field, MOST_SECTORS, Spot};

#[derive(Clone, Copy, Debug)]
pub(super) struct SpotSet([u64; MOST_SECTORS]);

impl SpotSet {
    pub const EMPTY: Self = Self([0; _]);

    /// The remainder changes nothing, and spares a bounds check.
    #[inline]
    pub fn bands(&self, sector: u8) -> u64 {
        self.0[usize::from(sector) % MOST_SECTORS]
    }

    #[inline]
    fn bands_mut(&mut self, sector: u8) -> &mut u64 {
        &mut self.0[usize::from(sector) % MOST_SECTORS]
    }

    #[inline]
    pub fn has(&self, spot: Spot) -> bool {
        self.bands(spot.sector) >> spot.band & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, spot: Spot) {
        *self.bands_mut(spot.sector) |= 1 << spot.band;
    }

    #[inline]
    pub fn remove_if(&mut self, spot: Spot, condition: bool) {
        *self.bands_mut(spot.sector) &= !(u64::from(condition) << spot.band);
    }

    /// Whether none lies from a spot to a `band` of its sector, both included.
    #[inline]
    pub fn is_clear(&self, from: Spot, band: u8) -> bool {
        self.bands(from.sector) >> band.min(from.band) << (63 - band.abs_diff(from.band)) == 0
    }

    /// The fewest bands between a member and one of `other` in a sector, if each has one there.
    #[inline(always)]
    pub fn gap_to(&self, other: &Self, sector: u8) -> Option<u8> {
        let (own, other) = (self.bands(sector), other.bands(sector));
        let (low, high) = (own.min(other), own.max(other));
        // Unless the lines have passed through each other, it lies between their fronts.
        match high.trailing_zeros().checked_sub(low.checked_ilog2()?) {
            Some(gap) => Some(gap as u8),
            None => gap_among(low, high),
        }
    }

    /// Whether a member is within `reach` of a spot.
    #[inline]
    pub fn is_within(&self, field: &Field, from: Spot, reach: u8) -> bool {
        let is_near = |sector, reach| self.bands(sector) & bands_nearer(from.band, reach + 1) != 0;
        if reach < field.sector_width {
            return is_near(from.sector, reach);
        }
        sectors_within(field, from, reach.into()).any(|(sector, left)| is_near(sector, left as u8))
    }
}

impl FromIterator<Spot> for SpotSet {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut set = Self::EMPTY;
        spots.into_iter().for_each(|spot| set.insert(spot));
        set
    }
}

#[cold]
fn gap_among(one: u64, other: u64) -> Option<u8> {
    (1..64).find(|gap| (one << gap | one >> gap) & other != 0)
}

/// The sectors that `reach` can enter, each with what is left of it there.
#[inline]
pub(super) fn sectors_within(field: &Field, from: Spot, reach: u16) -> impl Iterator<Item = (u8, u16)> {
    let (width, count) = (u16::from(field.sector_width), field.sectors.len() as u8);
    let steps = (reach / width).min(count.into()) as u8;
    (from.sector.saturating_sub(steps)..count.min(from.sector + steps + 1))
        .map(move |sector| (sector, reach - u16::from(sector.abs_diff(from.sector)) * width))
}

/// The bands that are fewer than `gap` from `band`.
#[inline]
pub(super) fn bands_nearer(band: u8, gap: u8) -> u64 {
    static NEARER: [[u64; 65]; 64] = {
        let mut table = [[0; 65]; 64];
        let mut cell = 0;
        while cell < 64 * 64 {
            let (band, gap) = (cell / 64, cell % 64);
            table[band][gap + 1] = table[band][gap] | 1 << band << gap | 1 << band >> gap;
            cell += 1;
        }
        table
    };
    NEARER[usize::from(band) % 64][usize::from(gap.min(64))]
}
