//! The hits of a handful of six-sided dice, from one draw.

use super::Luck;

/// A type's melee and impetus dice together.
const MOST_DICE: usize = 40;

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

/// The top byte of the luck mostly settles the hits. `BY_BYTE[need - 1][dice][byte]` has them, or else `UNSETTLED`.
static BY_BYTE: [[[u8; 256]; MOST_DICE + 1]; 6] = {
    let mut table = [[[0; 256]; MOST_DICE + 1]; 6];
    let mut row = 0;
    while row < 6 * (MOST_DICE + 1) {
        let (need, dice) = (row % 6, row / 6);
        let (chances, mut hits, mut byte) = (&AT_LEAST[need][dice], dice, 0);
        while byte < 256 {
            while hits > 0 && chances[hits - 1] <= byte << 23 {
                hits -= 1;
            }
            let is_settled = hits == 0 || chances[hits - 1] >= (byte + 1) << 23;
            table[need][dice][byte as usize] = if is_settled { hits as u8 } else { UNSETTLED };
            byte += 1;
        }
        row += 1;
    }
    table
};

const UNSETTLED: u8 = u8::MAX;

/// So many `dice`, each of which hits on `need` (1 to 6) or more.
#[derive(Clone, Copy, Debug)]
pub struct Handful {
    by_byte: &'static [u8; 256],
    pub dice: u8,
    pub need: u8,
}

impl Handful {
    #[inline]
    pub fn new(dice: u8, need: u8) -> Self {
        Self { by_byte: &BY_BYTE[usize::from(need) - 1][usize::from(dice)], dice, need }
    }

    /// The same luck never hits less with more or easier dice.
    #[inline(always)]
    pub fn hits(&self, luck: Luck) -> u8 {
        match self.by_byte[(luck.0 >> 56) as usize] {
            UNSETTLED => self.count_hits(luck),
            hits => hits,
        }
    }

    #[inline(always)]
    fn count_hits(&self, luck: Luck) -> u8 {
        std::hint::cold_path();
        let chances = &AT_LEAST[usize::from(self.need) - 1][usize::from(self.dice)];
        chances.iter().take_while(|chance| ((luck.0 >> 33) as u32) < **chance).count() as u8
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
    fn the_first_byte_settles_no_hits_that_the_rest_would_change() {
        for handful in (0..=MOST_DICE as u8).flat_map(|dice| (1..=6).map(move |need| Handful::new(dice, need))) {
            for luck in (0..256).flat_map(|byte| [Luck(byte << 56), Luck(byte << 56 | u64::MAX >> 8)]) {
                assert_eq!(handful.hits(luck), handful.count_hits(luck), "{} on {}", handful.dice, handful.need);
            }
        }
    }

    #[test]
    fn the_ends_hold() {
        assert_eq!(Handful::new(0, 2).hits(Luck(0)), 0);
        assert_eq!(Handful::new(40, 1).hits(Luck(u64::MAX)), 40);
    }
}
