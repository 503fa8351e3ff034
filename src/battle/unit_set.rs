//! A set of one army's units, one bit for each.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::dice::Luck;

#[derive(Clone, Copy, Debug)]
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
        let (word, bit) = Self::locate(unit);
        Self(std::array::from_fn(|at| if at == word { bit } else { 0 }))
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
        let (word, bit) = Self::locate(unit);
        self.0[word] |= select_unpredictable(condition, bit, 0);
    }

    #[inline]
    pub fn remove(&mut self, unit: usize) {
        let (word, bit) = Self::locate(unit);
        self.0[word] &= !bit;
    }

    /// Adds one to the count of `unit` that these binary `digits` hold, lowest first, and says whether it overflows.
    #[inline(always)]
    pub fn count_up(digits: &mut [Self], unit: usize) -> bool {
        let (word, mut carry) = Self::locate(unit);
        for digit in digits {
            (digit.0[word], carry) = (digit.0[word] ^ carry, digit.0[word] & carry);
        }
        carry != 0
    }

    /// This set or the empty one, without a branch.
    #[inline]
    pub fn only_if(self, condition: bool) -> Self {
        Self(self.0.map(|word| word & u64::from(condition).wrapping_neg()))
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
        match self.as_bytes() {
            Some([low, high]) => usize::from(ONES_IN_BYTE[low] + ONES_IN_BYTE[high]),
            None => self.0.iter().map(|word| word.count_ones() as usize).sum(),
        }
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        self.0
            .iter()
            .enumerate()
            .find(|(_, word)| **word != 0)
            .map(|(at, word)| at * 64 + word.trailing_zeros() as usize)
    }

    /// All the units that are listed before its first member; of an empty set, all.
    #[inline]
    pub fn before_first(self) -> Self {
        let mut is_found = false;
        Self(self.0.map(|word| {
            let before = if is_found { 0 } else { word.wrapping_sub(1) & !word };
            is_found |= word != 0;
            before
        }))
    }

    /// All the units that are listed after its first member.
    #[inline]
    pub fn after_first(self) -> Self {
        let mut is_found = false;
        Self(self.0.map(|word| {
            let after = if is_found { u64::MAX } else { word ^ word.wrapping_neg() };
            is_found |= word != 0;
            after
        }))
    }

    /// The units that are members while the one listed before them is not, and the other way around.
    pub fn edges(self) -> Self {
        let mut carry = 0;
        Self(self.0.map(|word| word ^ (word << 1 | std::mem::replace(&mut carry, word >> 63))))
    }

    /// One member of a set that is not empty.
    #[inline(always)]
    pub fn by_lot(&self, lot: Luck) -> usize {
        match self.as_bytes() {
            Some([low, high]) => {
                let in_low = usize::from(ONES_IN_BYTE[low]);
                let rank = lot.below(in_low + usize::from(ONES_IN_BYTE[high]));
                let (byte, rank, start) =
                    select_unpredictable(rank < in_low, (low, rank, 0), (high, rank.wrapping_sub(in_low), 8));
                start + usize::from(NTH_IN_BYTE[byte][rank % 8])
            }
            None => self.nth(lot.below(self.len())),
        }
    }

    /// A small army's sets fit in two bytes, which tables deal with faster than arithmetic.
    #[inline(always)]
    fn as_bytes(&self) -> Option<[usize; 2]> {
        u16::try_from(self.0[0]).ok().filter(|_| W == 1).map(|bits| bits.to_le_bytes().map(usize::from))
    }

    /// The member at `rank`, which is below `len`, counting from 0 in the order listed.
    #[inline]
    fn nth(&self, mut rank: usize) -> usize {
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

/// The default build for x86 has no instruction that counts bits.
static ONES_IN_BYTE: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0_usize);
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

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

/// The derived one would call `memcmp`.
impl<const W: usize> PartialEq for UnitSet<W> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.zip(*other, |own, other| own ^ other).is_empty()
    }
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

impl<const W: usize> FromIterator<usize> for UnitSet<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(units: I) -> Self {
        let mut set = Self::EMPTY;
        units.into_iter().for_each(|unit| set.insert(unit));
        set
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
    use std::collections::BTreeSet;

    use proptest::collection::btree_set;

    use super::*;

    fn check<const W: usize>(members: BTreeSet<usize>) {
        let set: UnitSet<W> = members.iter().copied().collect();
        let those = |counts: &dyn Fn(usize) -> bool| (0..64 * W).filter(|unit| counts(*unit)).collect::<UnitSet<W>>();
        let first = members.first().copied();
        assert!(set.iter().eq(members.iter().copied()));
        assert!((0..set.len()).map(|rank| set.nth(rank)).eq(members.iter().copied()));
        assert_eq!(set.first(), first);
        assert_eq!(set.before_first(), those(&|unit| first.is_none_or(|first| unit < first)));
        assert_eq!(set.after_first(), those(&|unit| first.is_some_and(|first| unit > first)));
        assert_eq!(set.edges(), those(&|unit| members.contains(&unit) != members.contains(&unit.wrapping_sub(1))));
        for lot in (0..20).map(Luck::seeded).filter(|_| first.is_some()) {
            assert_eq!(Some(&set.by_lot(lot)), members.iter().nth(lot.below(members.len())));
        }
    }

    proptest::proptest! {
        #[test]
        fn a_set_of_any_width_agrees_with_a_list(
            small in btree_set(0..16_usize, 0..16),
            word in btree_set(0..64_usize, 0..64),
            wide in btree_set(0..256_usize, 0..256),
            sparse in btree_set(0..256_usize, 0..3),
        ) {
            [small, word].into_iter().for_each(check::<1>);
            [wide, sparse].into_iter().for_each(check::<4>);
        }
    }
}
