//! Seeding, and dice as plain values. The only user of rand and rand_pcg.
//!
//! A die belongs to its place: the battle, the army, the unit or brigadier, the purpose, and which time it is. So two
//! strategies meet the same luck, and one changed order does not shift every later die.
//!
//! SplitMix64 hashes the way down to a place. In a battle, `Pcg64Mcg` then deals each unit one word, and its army one
//! more for the lots of its marches. A unit's rolls are steps of a wyrand that starts at its word.

mod notation;
mod pool;
mod volley;

pub use pool::{Keep, Pool, Throw, Total, Ways};
pub use volley::Handful;

use std::hash::{BuildHasher, RandomState};

use rand::Rng;
use rand_pcg::Pcg64Mcg;

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
const WYRAND_STEP: u64 = 0x2d35_8dcc_aa6c_78a5;
const WYRAND_MASK: u64 = 0x8bb8_4b93_962e_acc9;

/// 64 random bits, from which any one die or lot can be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Luck(u64);

/// What luck is used for. The numbers are hashed, so changing one changes every result.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Battles = 1,
    Army = 2,
    Units = 3,
    Command = 4,
    Initiative = 5,
    Rating = 6,
    Character = 7,
    Obedience = 8,
    Elite = 9,
    Commander = 10,
    Whim = 11,
    Mishap = 12,
    Faces = 13,
    Name = 15,
    Arrival = 16,
    Campaigns = 32,
    Career = 33,
    Blame = 34,
    Search = 35,
    Imagination = 36,
    Judgment = 37,
}

impl Luck {
    /// The root of all dice in a study.
    pub fn seeded(seed: u64) -> Self {
        Self(0).nth(seed)
    }

    /// Luck that nobody can foresee: the standard library draws a hasher's keys from the system's entropy.
    pub fn fresh() -> Self {
        Self::seeded(RandomState::new().hash_one(0_u8))
    }

    /// Luck that depends on a text alone.
    pub fn of_text(text: &str) -> Self {
        text.bytes().fold(Self::seeded(text.len() as u64), |luck, byte| luck.nth(byte.into()))
    }

    /// The dice of battle `number` of a run.
    pub fn battle(self, number: u64) -> Self {
        self.of(Purpose::Battles).nth(number)
    }

    /// The dice of one army of a battle, counted from 0.
    pub fn army(self, number: u64) -> Self {
        self.of(Purpose::Army).nth(number)
    }

    /// Independent luck for one purpose.
    #[inline]
    pub fn of(self, purpose: Purpose) -> Self {
        self.nth((purpose as u64) << 32 | purpose as u64)
    }

    /// Independent luck for one of many: output `index` of a SplitMix64 that starts here.
    #[inline]
    pub fn nth(self, index: u64) -> Self {
        let mut bits = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(GOLDEN_GAMMA));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// The same in fewer steps, for the dice of units: output `index` of a wyrand that starts here.
    #[inline]
    pub fn quick_nth(self, index: u64) -> Self {
        let bits = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(WYRAND_STEP));
        let product = u128::from(bits) * u128::from(bits ^ WYRAND_MASK);
        Self((product >> 64) as u64 ^ product as u64)
    }

    /// A lot from 0 to `count - 1`. Scaling is ours and not rand's, whose sampling may change between releases.
    /// Its bias is below `count` in 2^64, and high luck is a high face on any die.
    #[inline]
    pub fn below(self, count: usize) -> usize {
        ((u128::from(self.0) * count as u128) >> 64) as usize
    }

    /// A number to sort by, as when drawing lots. It is the same on a machine of 32 bits, such as a browser.
    pub fn lot(self) -> u64 {
        self.below_wide(u64::MAX.into()) as u64
    }

    /// As `below`, for a count of up to 2^127.
    #[inline]
    pub fn below_wide(self, count: u128) -> u128 {
        let bits = u128::from(self.0);
        bits * (count >> 64) + ((bits * u128::from(count as u64)) >> 64)
    }

    /// Whether something happens that has this `chance`.
    pub fn is_within(self, chance: f64) -> bool {
        const STEPS: u64 = 1 << f64::MANTISSA_DIGITS;
        (self.below_wide(STEPS.into()) as f64) < chance * STEPS as f64
    }

    /// A lot from the half of the bits that a die or a handful leaves unread. Its bias is below `count` in 2^32.
    #[inline]
    pub fn side_lot(self, count: usize) -> usize {
        ((u64::from(self.0 as u32) * count as u64) >> 32) as usize
    }

    /// The face of a die, from 1.
    #[inline]
    pub fn face(self, faces: u8) -> u8 {
        self.below(faces.into()) as u8 + 1
    }

    /// A long run of luck. Both halves of the state are hashed: neighboring raw states give correlated dice.
    pub fn stream(self) -> Stream {
        Stream(Pcg64Mcg::new(u128::from(self.nth(0).0) << 64 | u128::from(self.nth(1).0)))
    }
}

#[derive(Clone, Debug)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    #[inline]
    pub fn draw(&mut self) -> Luck {
        Luck(self.0.next_u64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashing_is_splitmix64() {
        // The reference outputs of SplitMix64 from the state 1234567.
        let outputs = [0, 1, 2].map(|index| Luck(1_234_567).nth(index).0);
        assert_eq!(outputs, [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423]);
    }

    #[test]
    fn quick_hashing_is_wyrand() {
        // Worked out apart from this code, with integers of any length.
        let outputs = [13_725_641_357_320_173_039, 13_099_500_103_347_697_343, 1_505_849_618_603_060_667];
        assert_eq!([0, 1, 2].map(|index| Luck(1_234_567).quick_nth(index).0), outputs);
    }

    #[test]
    fn the_stream_of_a_seed_is_pinned() {
        // Worked out apart from this code, from the published SplitMix64 and PCG XSL-RR steps.
        let mut stream = Luck::seeded(1).battle(1).stream();
        assert_eq!([(); 12].map(|()| stream.draw().face(6)), [3, 3, 4, 3, 4, 2, 4, 5, 4, 1, 1, 2]);
    }

    #[test]
    fn faces_split_the_bits_evenly() {
        let sixth = u64::MAX / 6;
        assert_eq!([0, sixth, sixth + 1, 5 * sixth, u64::MAX].map(|bits| Luck(bits).face(6)), [1, 1, 2, 5, 6]);
    }

    #[test]
    fn a_side_lot_splits_the_low_half_of_the_bits_evenly() {
        let lots = [0xffff_ffff_0000_0000, 0x5555_5555, 0x5555_5556, 0xffff_ffff].map(|bits| Luck(bits).side_lot(3));
        assert_eq!(lots, [0, 0, 1, 2]);
    }

    #[test]
    fn neighboring_places_roll_independent_dice() {
        let battle = |number| Luck::seeded(1).battle(number);
        let pairs: [&dyn Fn(u64) -> [Luck; 2]; 7] = [
            &|k| [battle(2 * k).stream().draw(), battle(2 * k + 1).stream().draw()],
            &|k| [Luck::seeded(2 * k).battle(1), Luck::seeded(2 * k + 1).battle(1)],
            &|k| [battle(k).nth(0x301), battle(k).nth(0x302)],
            &|k| [battle(k).quick_nth(0x201), battle(k).quick_nth(0x202)],
            &|k| [battle(k).quick_nth(0x201), battle(k).quick_nth(0x301)],
            &|k| [battle(k).quick_nth(0x201), Luck(battle(k).quick_nth(0x201).0 << 32)],
            &|k| [battle(k), battle(k).of(Purpose::Elite)],
        ];
        for pair in pairs {
            let mut counts = [0.0; 36];
            for k in 0..360_000 {
                let [first, second] = pair(k);
                counts[first.below(6) * 6 + second.below(6)] += 1.0;
            }
            let chi_square: f64 = counts.iter().map(|count| (count - 10_000.0_f64).powi(2) / 10_000.0).sum();
            // 35 degrees of freedom pass 75 about once in 10,000.
            assert!(chi_square < 75.0, "{chi_square}");
        }
    }
}
