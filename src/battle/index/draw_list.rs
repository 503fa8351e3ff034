//! A set of units laid out in a row, so that one can be drawn by lot.

use super::set::UnitSet;
use crate::dice::Luck;

pub struct DrawList<const W: usize> {
    /// It has room to spare, since it is filled eight units at a time.
    units: [[u16; 72]; W],
    len: usize,
}

impl<const W: usize> DrawList<W> {
    pub const EMPTY: Self = Self { units: [[0; _]; _], len: 0 };

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Lays out `units` in the order listed. A loop over single units would end in a branch misprediction, so it
    /// looks up sixteen at a time.
    #[inline(always)]
    pub fn fill(&mut self, units: UnitSet<W>) {
        self.len = match units.first_sixteen() {
            Some(bits) => self.append(0, 0, bits),
            None => units.sixteens().fold(0, |len, (first, bits)| self.append(len, first, bits)),
        };
    }

    /// Lays out the sixteen units from `first` on, as far as they have their `bits`, after the `len` that are listed.
    #[inline(always)]
    fn append(&mut self, mut len: usize, first: u16, bits: u16) -> usize {
        for (byte, first) in bits.to_le_bytes().into_iter().zip([first, first + 8]) {
            let (positions, count) = &BITS_IN_BYTE[usize::from(byte)];
            self.units.as_flattened_mut()[len..len + 8].copy_from_slice(&positions.map(|bit| first + bit));
            len += usize::from(*count);
        }
        len
    }

    #[inline(always)]
    pub fn discard_if(&mut self, condition: bool) {
        self.len *= usize::from(!condition);
    }

    /// Takes out the unit that `lot` picks, and puts the last in its place.
    #[inline(always)]
    pub fn draw(&mut self, lot: Luck) -> usize {
        let (units, position) = (self.units.as_flattened_mut(), lot.side_lot(self.len));
        self.len -= 1;
        let last = units[self.len];
        std::mem::replace(&mut units[position], last).into()
    }
}

/// For each byte, the positions of its set bits from the lowest, and how many there are.
static BITS_IN_BYTE: [([u16; 8], u8); 256] = {
    let mut table = [([0; 8], 0); 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let (mut rest, (positions, count)) = (byte, &mut table[byte]);
        while rest != 0 {
            positions[*count as usize] = rest.trailing_zeros() as u16;
            *count += 1;
            rest &= rest - 1;
        }
        byte += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    fn listed<const W: usize>(units: &[usize]) -> Vec<usize> {
        let mut list = DrawList::<W>::EMPTY;
        list.fill(units.iter().copied().collect());
        list.units.as_flattened()[..list.len].iter().copied().map(usize::from).collect()
    }

    #[test]
    fn it_lists_a_set_in_order_up_to_the_largest_army() {
        let all: Vec<usize> = (0..1024).collect();
        for units in [&[][..], &[0, 7, 8, 15], &[3, 16], &[49, 63], &all[1..64], &all[..64]] {
            assert_eq!(listed::<1>(units), units);
        }
        for units in [&[63, 64, 80, 1023][..], &all[1..], &all] {
            assert_eq!(listed::<16>(units), units);
        }
    }
}
