//! The hits of a handful of six-sided dice, from one draw.

use super::Luck;

/// A type's melee and impetus dice together.
const MOST_DICE: usize = 40;
/// So many hits are counted without a branch.
const USUAL_HITS: usize = 3;

/// `AT_LEAST[need - 1][dice][k]`: the chance of more than `k` hits, in units of 2^-31.
static AT_LEAST: [[[u32; MOST_DICE]; MOST_DICE + 1]; 6] = {
    let mut table = [[[0; MOST_DICE]; MOST_DICE + 1]; 6];
    let mut need = 1;
    while need <= 6 {
        let hit = (7 - need) as f64 / 6.0;
        // `at_least[k]` is the chance of `k` hits or more, and gains one die in each round.
        let mut at_least = [0.0; MOST_DICE + 1];
        at_least[0] = 1.0;
        let mut dice = 1;
        while dice <= MOST_DICE {
            let mut k = dice;
            while k >= 1 {
                at_least[k] = at_least[k] * (1.0 - hit) + at_least[k - 1] * hit;
                table[need - 1][dice][k - 1] = (at_least[k] * 2_147_483_648.0 + 0.5) as u32;
                k -= 1;
            }
            dice += 1;
        }
        need += 1;
    }
    table
};

/// So many `dice`, each of which hits on `need` (1 to 6) or more.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Handful {
    /// The first of its thresholds, kept at hand.
    usual: [u32; USUAL_HITS + 1],
    pub dice: u8,
    pub need: u8,
}

impl Handful {
    #[inline]
    pub fn new(dice: u8, need: u8) -> Self {
        let thresholds = Self::thresholds(dice, need);
        Self { usual: std::array::from_fn(|hits| thresholds[hits]), dice, need }
    }

    #[inline]
    fn thresholds(dice: u8, need: u8) -> &'static [u32; MOST_DICE] {
        &AT_LEAST[usize::from(need) - 1][usize::from(dice)]
    }

    /// The same luck never hits less with more or easier dice.
    #[inline(always)]
    pub fn hits(&self, luck: Luck) -> u8 {
        let draw = (luck.0 >> 33) as u32;
        let count = |chances: &[u32]| chances.iter().fold(0, |hits, &chance| hits + u8::from(draw < chance));
        if draw < self.usual[USUAL_HITS] {
            return count(Self::thresholds(self.dice, self.need));
        }
        count(&self.usual[..USUAL_HITS])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the hits over evenly spaced luck, one draw for each way that the dice can fall.
    fn spread(dice: u8, need: u8, ways: u64) -> Vec<u64> {
        let mut counts = vec![0; usize::from(dice) + 1];
        let step = u64::MAX / ways;
        (0..ways).for_each(|way| counts[usize::from(Handful::new(dice, need).hits(Luck(way * step + step / 2)))] += 1);
        counts
    }

    #[test]
    fn hits_are_binomial() {
        assert_eq!(spread(2, 5, 36), [16, 16, 4]);
        assert_eq!(spread(3, 6, 216), [125, 75, 15, 1]);
        assert_eq!(spread(10, 4, 1024), [1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1]);
    }

    #[test]
    fn the_ends_hold() {
        assert_eq!(Handful::new(0, 2).hits(Luck(0)), 0);
        assert_eq!(Handful::new(40, 1).hits(Luck(u64::MAX)), 40);
    }
}
