//! A set of one army's units, one bit for each.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct UnitSet<const W: usize>([u64; W]);

impl<const W: usize> UnitSet<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The word and the bit of a unit. The remainder changes nothing, and spares a bounds check.
    #[inline]
    fn locate(unit: usize) -> (usize, u64) {
        (unit / 64 % W, 1 << (unit % 64))
    }

    #[inline]
    pub fn only(unit: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(unit);
        set
    }

    #[inline]
    pub fn has(&self, unit: usize) -> bool {
        let (word, bit) = Self::locate(unit);
        self.0[word] & bit != 0
    }

    #[inline]
    pub fn insert(&mut self, unit: usize) {
        self.insert_if(unit, true);
    }

    /// Without a branch, for a condition that hangs on a die.
    #[inline]
    pub fn insert_if(&mut self, unit: usize, condition: bool) {
        self.0[Self::locate(unit).0] |= u64::from(condition) << (unit % 64);
    }

    #[inline]
    pub fn remove(&mut self, unit: usize) {
        let (word, bit) = Self::locate(unit);
        self.0[word] &= !bit;
    }

    #[inline]
    pub fn toggle(&mut self, unit: usize) {
        let (word, bit) = Self::locate(unit);
        self.0[word] ^= bit;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// This set, or `other` if this one is empty.
    #[inline]
    pub fn or_else(self, other: Self) -> Self {
        if self.is_empty() { other } else { self }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        self.0
            .iter()
            .enumerate()
            .find(|(_, word)| **word != 0)
            .map(|(at, word)| at * 64 + word.trailing_zeros() as usize)
    }

    /// The member at `rank`, which is below `len`, counting from 0 in the order listed.
    #[inline]
    pub fn nth(&self, mut rank: usize) -> usize {
        for (at, word) in self.0[..W - 1].iter().enumerate() {
            match rank.checked_sub(word.count_ones() as usize) {
                Some(beyond) => rank = beyond,
                None => return at * 64 + nth_bit(*word, rank),
            }
        }
        (W - 1) * 64 + nth_bit(self.0[W - 1], rank)
    }

    /// The members in the order listed, as they are now.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let (mut at, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let unit = at * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(unit)
        })
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| combine(self.0[at], other.0[at])))
    }
}

/// `NTH_IN_BYTE[byte][rank]`: the position of that set bit.
static NTH_IN_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let (mut rest, mut rank) = (byte, 0);
        while rest != 0 {
            table[byte][rank] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            rank += 1;
        }
        byte += 1;
    }
    table
};

/// The position of set bit `rank`. It has no loop, since a loop whose length is a lot is mispredicted every time.
#[inline]
fn nth_bit(word: u64, rank: usize) -> usize {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const TOPS: u64 = ONES << 7;
    let pairs = word - ((word >> 1) & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + ((pairs >> 2) & (0x33 * ONES));
    // Each byte holds the number of bits set in it and below it.
    let running = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
    // A byte keeps its top bit while its running count is at most `rank`; the first to lose it holds the bit.
    let passed = (((rank as u64 * ONES) | TOPS) - running) & TOPS;
    let shift = (!passed & TOPS).trailing_zeros() & 56;
    let within = rank - ((running << 8) >> shift & 0xff) as usize;
    shift as usize + usize::from(NTH_IN_BYTE[(word >> shift & 0xff) as usize][within % 8])
}

impl<const W: usize> BitAnd for UnitSet<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |own, other| own & other)
    }
}

impl<const W: usize> BitOr for UnitSet<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |own, other| own | other)
    }
}

impl<const W: usize> Sub for UnitSet<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }
}

impl<const W: usize> BitOrAssign for UnitSet<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> SubAssign for UnitSet<W> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn members_come_in_order_by_rank_and_by_walking(members in proptest::collection::btree_set(0..256_usize, 0..256)) {
            let mut set = UnitSet::<4>::EMPTY;
            members.iter().for_each(|unit| set.insert(*unit));
            let members: Vec<usize> = members.into_iter().collect();
            assert_eq!(set.iter().collect::<Vec<_>>(), members);
            assert_eq!((0..set.len()).map(|rank| set.nth(rank)).collect::<Vec<_>>(), members);
            assert_eq!(set.first(), members.first().copied());
        }
    }
}
