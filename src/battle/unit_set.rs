//! A set of one army's units, one bit for each. It serves for other things that go by their position too.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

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

    /// One step of adding 1 for each member to counts in binary: updates a `digit`, and gives those who carry on.
    #[inline(always)]
    pub fn carry_through(self, digit: &mut Self) -> Self {
        let carry = self & *digit;
        *digit = self ^ *digit;
        carry
    }

    #[inline(always)]
    pub fn words(self) -> [u64; W] {
        self.0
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

    /// The first member of a set that is not empty.
    #[inline]
    pub fn first_or_any(&self) -> usize {
        debug_assert!(!self.is_empty());
        if W == 1 { self.0[0].trailing_zeros() as usize } else { self.first().unwrap_or(0) }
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

    #[inline(always)]
    pub fn without_first(self) -> Self {
        let mut is_found = false;
        Self(self.0.map(|word| {
            let rest = if is_found { word } else { word & word.wrapping_sub(1) };
            is_found |= word != 0;
            rest
        }))
    }

    /// For each of `marks`, the first member that is listed there or later.
    #[inline(always)]
    pub fn next_from(self, marks: Self) -> Self {
        // In a sum, a mark is carried through the gaps up to a member.
        let mut carry = false;
        Self(std::array::from_fn(|at| {
            let (members, marks) = (self.0[at], marks.0[at]);
            let sum;
            (sum, carry) = (!members).carrying_add(marks & !members, carry);
            (sum | marks) & members
        }))
    }

    /// The units that are listed right after its members.
    #[inline]
    pub fn successors(self) -> Self {
        let mut carry = 0;
        Self(self.0.map(|word| word << 1 | std::mem::replace(&mut carry, word >> 63)))
    }

    /// The units that are members while the one listed before them is not, and the other way around.
    pub fn edges(self) -> Self {
        self ^ self.successors()
    }

    /// A small army's sets fit in two bytes, which tables deal with faster than arithmetic.
    #[inline(always)]
    fn as_bytes(&self) -> Option<[usize; 2]> {
        u16::try_from(self.0[0]).ok().filter(|_| W == 1).map(|bits| bits.to_le_bytes().map(usize::from))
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

    /// The same with a bound that changes nothing, and lets a loop that only tells of events be compiled away.
    #[inline]
    pub fn iter_for_events(self) -> impl Iterator<Item = usize> {
        self.iter().take(64 * W)
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| combine(self.0[at], other.0[at])))
    }
}

/// The default build for x86 has no instruction that counts bits.
pub(super) static ONES_IN_BYTE: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0_usize);
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// The derived one would call `memcmp`.
impl<const W: usize> PartialEq for UnitSet<W> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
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

impl<const W: usize> BitXor for UnitSet<W> {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, |own, other| own ^ other)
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

    fn check<const W: usize>(members: &BTreeSet<usize>, marks: &BTreeSet<usize>) {
        let set: UnitSet<W> = members.iter().copied().collect();
        let those = |counts: &dyn Fn(usize) -> bool| (0..64 * W).filter(|unit| counts(*unit)).collect::<UnitSet<W>>();
        let first = members.first().copied();
        assert!(set.iter().eq(members.iter().copied()) && set.iter_for_events().eq(set.iter()));
        assert_eq!((set.first(), set.len()), (first, members.len()));
        assert_eq!(set.before_first(), those(&|unit| first.is_none_or(|first| unit < first)));
        assert_eq!(set.without_first(), members.iter().copied().skip(1).collect());
        assert_eq!(set.edges(), those(&|unit| members.contains(&unit) != members.contains(&unit.wrapping_sub(1))));
        let next = marks.iter().filter_map(|mark| members.range(mark..).next().copied()).collect();
        assert_eq!(set.next_from(marks.iter().copied().collect()), next);
    }

    proptest::proptest! {
        #[test]
        fn a_set_of_any_width_agrees_with_a_list(
            small in btree_set(0..16_usize, 0..16),
            word in btree_set(0..64_usize, 0..64),
            wide in btree_set(0..256_usize, 0..256),
            sparse in btree_set(0..256_usize, 0..3),
        ) {
            check::<1>(&small, &word);
            check::<1>(&word, &small);
            check::<4>(&wide, &sparse);
            check::<4>(&sparse, &wide);
            check::<4>(&sparse, &small);
        }
    }
}
