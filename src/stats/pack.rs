//! Tallies as bytes, so that they can be merged on another machine.

/// Only numbers are stored. The lengths of lists come from the tally that is unpacked into, never from the bytes.
pub trait Pack {
    fn pack(&self, bytes: &mut Vec<u8>);

    /// Takes its numbers off the front of `bytes`. `None` if they are too few, or one is too large.
    fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()>;

    fn packed(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.pack(&mut bytes);
        bytes
    }

    /// Itself, with the numbers of all of `bytes`.
    fn filled_from(mut self, mut bytes: &[u8]) -> Option<Self>
    where
        Self: Sized,
    {
        self.unpack(&mut bytes).filter(|()| bytes.is_empty()).map(|()| self)
    }
}

/// Implements `Pack` field by field. A field that is not listed fails to compile.
macro_rules! pack_fields {
    ($name:ty: $($field:ident),+) => {
        impl $crate::stats::Pack for $name {
            fn pack(&self, bytes: &mut Vec<u8>) {
                let Self { $($field),+ } = self;
                $($crate::stats::Pack::pack($field, bytes);)+
            }

            fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
                $($crate::stats::Pack::unpack(&mut self.$field, bytes)?;)+
                Some(())
            }
        }
    };
}
pub(crate) use pack_fields;

/// Implements both `Merge` and `Pack`.
macro_rules! sum_fields {
    ($name:ty: $($field:ident),+) => {
        $crate::stats::merge_fields!($name: $($field),+);
        $crate::stats::pack_fields!($name: $($field),+);
    };
}
pub(crate) use sum_fields;

/// LEB128: seven bits a byte, the lowest first, and the top bit set on all but the last.
impl Pack for u128 {
    fn pack(&self, bytes: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }

    fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
        let digits = bytes.split_off(..=bytes.iter().position(|byte| *byte < 0x80)?)?;
        *self =
            digits.iter().try_rfold(0, |high: Self, byte| Some(high.checked_mul(0x80)? | Self::from(byte & 0x7f)))?;
        Some(())
    }
}

/// The sign goes in the lowest bit, so that a small number is short either way.
impl Pack for i128 {
    fn pack(&self, bytes: &mut Vec<u8>) {
        (((self << 1) ^ (self >> 127)) as u128).pack(bytes);
    }

    fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
        let mut folded = 0_u128;
        folded.unpack(bytes)?;
        *self = (folded >> 1) as Self ^ -((folded & 1) as Self);
        Some(())
    }
}

macro_rules! pack_as {
    ($wide:ty: $($type:ty),+) => {$(
        impl Pack for $type {
            fn pack(&self, bytes: &mut Vec<u8>) {
                <$wide>::from(*self).pack(bytes);
            }

            fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
                let mut wide: $wide = 0;
                wide.unpack(bytes)?;
                *self = wide.try_into().ok()?;
                Some(())
            }
        }
    )+};
}
pack_as!(u128: u8, u16, u32, u64);
pack_as!(i128: i64);

macro_rules! pack_place_by_place {
    ($([$($generics:tt)+] $list:ty),+) => {$(
        impl<$($generics)+> Pack for $list {
            fn pack(&self, bytes: &mut Vec<u8>) {
                self.iter().for_each(|item| item.pack(bytes));
            }

            fn unpack(&mut self, bytes: &mut &[u8]) -> Option<()> {
                self.iter_mut().try_for_each(|item| item.unpack(bytes))
            }
        }
    )+};
}
pack_place_by_place!([T: Pack] Vec<T>, [T: Pack, const N: usize] [T; N]);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_those_of_the_dwarf_standard_and_come_back() {
        assert_eq!([2_u64, 127, 128, 12_857].packed(), [2, 127, 0x80, 1, 0xb9, 0x64]);
        assert_eq!([0_i64, -1, 1, -2].packed(), [0, 1, 2, 3]);
        assert_eq!([0; 2].filled_from(&[i128::MIN, i128::MAX].packed()), Some([i128::MIN, i128::MAX]));
        assert_eq!(0.filled_from(&u128::MAX.packed()), Some(u128::MAX));
    }

    #[test]
    fn too_few_too_many_and_too_large_are_refused() {
        for bytes in [&[1][..], &[1, 2, 3], &[1, 0x80], &[1, 0x80, 2]] {
            assert_eq!([0_u8; 2].filled_from(bytes), None, "{bytes:?}");
        }
        assert_eq!(0_u128.filled_from(&[&[0xff; 19][..], &[1]].concat()), None);
    }
}
