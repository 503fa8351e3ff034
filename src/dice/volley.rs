//! The hits of a handful of six-sided dice, from one draw.

use super::Luck;

/// A type's melee and impetus dice together.
const MOST_DICE: usize = 40;
/// So many thresholds are compared without a branch, which covers the usual handful.
const USUAL_DICE: usize = 8;

/// `AT_LEAST[need - 1][dice][k]`: the chance of more than `k` hits, in units of 2^-32.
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
                table[need - 1][dice][k - 1] = (at_least[k] * 4_294_967_296.0 + 0.5) as u32;
                k -= 1;
            }
            dice += 1;
        }
        need += 1;
    }
    table
};

impl Luck {
    /// How many of `dice` show `need` (1 to 6) or more. The same luck never hits less with more or easier dice.
    #[inline]
    pub fn hits(self, dice: u8, need: u8) -> u8 {
        // A certain hit is stored as `u32::MAX`, so the draw stays below that.
        let draw = ((self.0 >> 32) as u32).min(u32::MAX - 1);
        let thresholds = &AT_LEAST[usize::from(need) - 1][usize::from(dice)];
        let count = |thresholds: &[u32]| thresholds.iter().map(|&chance| u32::from(draw < chance)).sum::<u32>() as u8;
        if usize::from(dice) <= USUAL_DICE { count(&thresholds[..USUAL_DICE]) } else { count(thresholds) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the hits over evenly spaced luck, one draw for each way that the dice can fall.
    fn spread(dice: u8, need: u8, ways: u64) -> Vec<u64> {
        let mut counts = vec![0; usize::from(dice) + 1];
        let step = u64::MAX / ways;
        (0..ways).for_each(|way| counts[usize::from(Luck(way * step + step / 2).hits(dice, need))] += 1);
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
        assert_eq!(Luck(0).hits(0, 2), 0);
        assert_eq!(Luck(u64::MAX).hits(40, 1), 40);
    }
}
