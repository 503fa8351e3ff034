//! Sets of things that go by their position in a list, with a bit for each.

use crate::scenario::{MOST_BRIGADES, MOST_PLACES};

/// Some of one army's units.
pub type UnitSet<const W: usize> = Set<W>;
/// Some of one army's brigades.
pub type BrigadeSet = Set<{ MOST_BRIGADES.div_ceil(64) }>;
/// Some of the field's places.
pub type PlaceSet = Set<{ MOST_PLACES.div_ceil(64) }>;

/// It has room for 64 × `W` members. A position beyond that is a bug, and panics.
#[derive(Clone, Copy, Debug)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn only(member: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(member);
        set
    }

    /// Every position below `end`.
    #[inline]
    pub fn before(end: usize) -> Self {
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)))
    }

    #[inline]
    pub fn has(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.insert_if(member, true);
    }

    /// This has no branch, which the processor would mispredict when the condition hangs on a die.
    #[inline]
    pub fn insert_if(&mut self, member: usize, condition: bool) {
        self.0[member / 64] |= u64::from(condition) << (member % 64);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline]
    pub fn insert_all(&mut self, members: Self) {
        *self = self.plus(members);
    }

    #[inline]
    pub fn remove_all(&mut self, members: Self) {
        *self = self.except(members);
    }

    /// Its members among the 64 positions of one word, counted from the start of that word.
    #[inline(always)]
    pub(super) fn word(&self, word: usize) -> Set<1> {
        Set([self.0[word]])
    }

    #[inline(always)]
    pub(super) fn set_word(&mut self, word: usize, members: Set<1>) {
        self.0[word] = members.0[0];
    }

    /// The positions at which a run of members begins, and those just after one ends.
    #[inline]
    pub fn edges(self) -> Self {
        self.combine(self.successors(), |own, after| own ^ after)
    }

    /// The positions just after its members.
    #[inline]
    pub(super) fn successors(self) -> Self {
        let mut carry = 0;
        Self(self.0.map(|word| word << 1 | std::mem::replace(&mut carry, word >> 63)))
    }

    /// The members that are also in `other`.
    #[inline]
    pub fn among(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }

    /// The members that are not in `other`.
    #[inline]
    pub fn except(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }

    /// The members of either.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }

    /// The members for which `counts` holds.
    #[inline]
    pub fn filter(self, mut counts: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        for member in self {
            kept.insert_if(member, counts(member));
        }
        kept
    }

    /// This set, or `other` if this one is empty.
    #[inline]
    pub fn or_else(self, other: Self) -> Self {
        if self.is_empty() { other } else { self }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn has_several(&self) -> bool {
        self.iter().nth(1).is_some()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    /// The members in the order listed.
    #[inline]
    pub fn iter(self) -> Members<W> {
        Members { set: self, word: 0, left: self.0[0] }
    }

    /// Its bits, if all its members are among the first sixteen positions.
    #[inline(always)]
    pub(super) fn first_sixteen(self) -> Option<u16> {
        u16::try_from(self.0[0]).ok().filter(|_| W == 1)
    }

    /// The members in runs of sixteen positions: where each run starts, and its bits.
    #[inline(always)]
    pub(super) fn sixteens(self) -> impl Iterator<Item = (u16, u16)> {
        let mut members = self.iter();
        std::iter::from_fn(move || {
            let first = members.next()?;
            let bits = (members.left >> (first % 64)) as u16 | 1;
            members.left &= !0xffff << (first % 64);
            Some((first as u16, bits))
        })
    }

    #[inline]
    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| words(self.0[word], other.0[word])))
    }
}

impl Set<1> {
    /// Every position before the first member, and every position after it. Of an empty set, all are before.
    #[inline(always)]
    pub(super) fn around_first(self) -> (Self, Self) {
        let up_to_first = self.0[0] ^ self.0[0].wrapping_sub(1);
        (Self([up_to_first & !self.0[0]]), Self([!up_to_first]))
    }
}

/// The derived comparison would call `memcmp`.
impl<const W: usize> PartialEq for Set<W> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.combine(*other, |own, other| own ^ other).is_empty()
    }
}

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> FromIterator<usize> for Set<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<const W: usize> IntoIterator for Set<W> {
    type Item = usize;
    type IntoIter = Members<W>;

    #[inline]
    fn into_iter(self) -> Members<W> {
        self.iter()
    }
}

pub struct Members<const W: usize> {
    set: Set<W>,
    word: usize,
    /// The bits of that word that are still to come.
    left: u64,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.left == 0 {
            self.left = *self.set.0.get(self.word + 1)?;
            self.word += 1;
        }
        let member = self.word * 64 + self.left.trailing_zeros() as usize;
        self.left &= self.left - 1;
        Some(member)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::btree_set;

    use super::*;

    fn check<const W: usize>(members: &BTreeSet<usize>, others: &BTreeSet<usize>, end: usize) {
        let [set, other] = [members, others].map(|members| members.iter().copied().collect::<Set<W>>());
        assert!(set.iter().eq(members.iter().copied()));
        assert_eq!((set.first(), set.len()), (members.first().copied(), members.len()));
        assert!((0..64 * W).all(|member| set.has(member) == members.contains(&member)));
        assert!(set.among(other).iter().eq(members & others));
        assert!(set.except(other).iter().eq(members - others));
        assert!(set.plus(other).iter().eq(members | others));
        assert!(Set::<W>::before(end).iter().eq(0..end.min(64 * W)));
        assert_eq!(set.has_several(), members.len() > 1);
        let edges = (0..64 * W).filter(|at| members.contains(at) != members.contains(&at.wrapping_sub(1)));
        assert!(set.edges().iter().eq(edges));
        let (word, first) = (set.word(0), set.first().unwrap_or(64).min(64));
        assert!(word.around_first().0.iter().eq(0..first) && word.around_first().1.iter().eq(first + 1..64));
        assert_eq!(set == other, members == others);
    }

    proptest::proptest! {
        #[test]
        fn a_set_of_any_size_agrees_with_a_list(
            small in btree_set(0..16_usize, 0..16),
            word in btree_set(0..64_usize, 0..64),
            wide in btree_set(0..256_usize, 0..256),
            sparse in btree_set(0..256_usize, 0..3),
            end in 0..=257_usize,
        ) {
            check::<1>(&small, &word, end);
            check::<1>(&word, &small, end);
            check::<4>(&wide, &sparse, end);
            check::<4>(&sparse, &wide, end);
        }
    }

    #[test]
    #[should_panic = "out of bounds"]
    fn a_position_beyond_its_room_does_not_wrap_around() {
        Set::<1>::only(0).has(std::hint::black_box(64));
    }
}
