//! The members of a set of units in a row, so that one can be drawn by its position.

use super::unit_set::{ONES_IN_BYTE, UnitSet};

/// It does not know its length. It has room to spare, since it is filled eight units at a time.
pub(super) struct UnitList<const W: usize>([[u16; 128]; W]);

impl<const W: usize> UnitList<W> {
    pub const EMPTY: Self = Self([[0; _]; _]);

    /// Lists the `units`, and says how many they are.
    #[inline(always)]
    pub fn fill(&mut self, units: UnitSet<W>) -> usize {
        let words = units.words();
        // A small army needs no loop, whose end the processor would have to guess.
        if W == 1
            && let Ok(bits) = u16::try_from(words[0])
        {
            return self.append(0, 0, bits);
        }
        let mut count = 0;
        for (at, mut word) in words.into_iter().enumerate() {
            while word != 0 {
                let start = word.trailing_zeros();
                count = self.append(count, at as u16 * 64 + start as u16, (word >> start) as u16);
                word &= !0xffff << start;
            }
        }
        count
    }

    /// Lists sixteen units from `first` on, as far as they have their `bits`, after the `count` that are listed.
    #[inline(always)]
    fn append(&mut self, mut count: usize, first: u16, bits: u16) -> usize {
        for (byte, first) in bits.to_le_bytes().map(usize::from).into_iter().zip([first, first + 8]) {
            self.0.as_flattened_mut()[count..count + 8].copy_from_slice(&BITS_IN_BYTE[byte].map(|bit| first + bit));
            // The mask changes nothing, and spares the next bounds check.
            count += usize::from(ONES_IN_BYTE[byte] & 15);
        }
        count
    }

    /// Gives the unit at `position`, and puts the `last` in its place.
    #[inline(always)]
    pub fn swap_out(&mut self, position: usize, last: usize) -> usize {
        let units = self.0.as_flattened_mut();
        let last = units[last % (64 * W)];
        std::mem::replace(&mut units[position % (64 * W)], last).into()
    }
}

/// The positions of a byte's set bits, lowest first.
static BITS_IN_BYTE: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let (mut rest, mut rank) = (byte, 0);
        while rest != 0 {
            table[byte][rank] = rest.trailing_zeros() as u16;
            rest &= rest - 1;
            rank += 1;
        }
        byte += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    fn listed<const W: usize>(units: &[usize]) -> Vec<usize> {
        let mut list = UnitList::<W>::EMPTY;
        let count = list.fill(units.iter().copied().collect());
        (0..count).map(|position| list.swap_out(position, position)).collect()
    }

    #[test]
    fn it_lists_a_set_in_order_up_to_the_largest_army() {
        let all: Vec<usize> = (0..1024).collect();
        for units in [&[][..], &[0, 7, 8, 15], &[3, 16], &[49, 63], &all[..64]] {
            assert_eq!(listed::<1>(units), units);
        }
        for units in [&[63, 64, 80, 1023][..], &all[1..], &all] {
            assert_eq!(listed::<16>(units), units);
        }
    }
}
