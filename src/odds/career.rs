//! Exact careers, given how often a battle earns each roll.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{Fraction, fraction};
use crate::dice::Ways;
use crate::formula::Fact;
use crate::rules::{Brigadier, Career, Character, Deeds, Fate, Rating, Row, Rules};

/// The chances that a battle earns the improving roll alone, the declining roll alone, and both. They sum to 1 or less.
#[derive(Clone, Debug)]
pub struct RollChances {
    pub improving: Fraction,
    pub declining: Fraction,
    pub both: Fraction,
}

impl RollChances {
    /// Each kind of battle, with its chance.
    pub fn battles(&self) -> [(Deeds, Fraction); 4] {
        let deeds = |was_routed, routed_enemy| Deeds { disobeyed: true, was_routed, routed_enemy, ..Deeds::default() };
        [
            (deeds(true, false), self.improving.clone()),
            (deeds(false, true), self.declining.clone()),
            (deeds(true, true), self.both.clone()),
            (Deeds::default(), Fraction::one() - &self.improving - &self.declining - &self.both),
        ]
    }
}

/// What one battle may do to a man who has a given rating.
#[derive(Clone, Debug)]
struct Transition {
    /// The chance of each rating afterward.
    to: Vec<Fraction>,
    /// The part of that in which he gets no promotion.
    unpromoted: Vec<Fraction>,
}

/// The chance of each rating after one battle with these `deeds`, and of whether `man` had a promotion in it.
fn after_battle(man: Brigadier, deeds: Deeds, rules: &Rules) -> BTreeMap<(Rating, bool), Fraction> {
    rules.careers.iter().fold(BTreeMap::from([((man.rating, false), Fraction::one())]), |states, row| {
        let (career, mut next) = (&row.then, BTreeMap::<_, Fraction>::new());
        for ((rating, is_promoted), chance) in states {
            let man = Brigadier { rating, ..man };
            let totals = career.dice.totals().iter().filter(|_| row.is_earned(man, deeds, rules));
            let passing = totals.filter(|(total, _)| career.is_passed(*total, man, deeds, rules));
            let passes = fraction(passing.map(|(_, ways)| ways).sum::<Ways>(), career.dice.ways()) * &chance;
            let after = career.after(man, rules, || man).rating;
            *next.entry((rating, is_promoted)).or_default() += chance - &passes;
            *next.entry((after, is_promoted || after > rating)).or_default() += passes;
        }
        next
    })
}

/// The careers of one character's men as a Markov chain, with a transition for each rating.
#[derive(Clone, Debug)]
pub struct CareerChain(Vec<Transition>);

impl CareerChain {
    /// Whether the chances of the two rolls are all that careers under these rules depend on.
    pub fn can_follow(rules: &Rules) -> bool {
        // Each kind of battle must earn a man just the rows that its name says, if he can earn them at all.
        let fits = |row: &Row<Career>, man: Brigadier| {
            let none = Fraction::zero();
            let battles = RollChances { improving: none.clone(), declining: none.clone(), both: none }.battles();
            match (row.then.fate, battles.map(|(deeds, _)| row.is_earned(man, deeds, rules))) {
                (Fate::Becomes | Fate::Replaced, _) => false,
                (Fate::Rises, earned) => earned == [true, false, true, false] || earned == [false; 4],
                (Fate::Falls, earned) => earned == [false, true, true, false] || earned == [false; 4],
            }
        };
        rules.careers.iter().all(|row| rules.men().all(|man| fits(row, man)))
            && !rules.careers_read(&|fact| matches!(fact, Fact::Won | Fact::Lost | Fact::Served))
    }

    pub fn new(character: Character, roll_chances: &RollChances, rules: &Rules) -> Self {
        let cap = character.cap(rules);
        let step = |rating: Rating| {
            let none = vec![Fraction::zero(); cap.into()];
            let mut step = Transition { to: none.clone(), unpromoted: none };
            for (deeds, share) in roll_chances.battles() {
                for ((after, is_promoted), chance) in after_battle(Brigadier { rating, character }, deeds, rules) {
                    step.to[usize::from(after) - 1] += &share * &chance;
                    if !is_promoted {
                        step.unpromoted[usize::from(after) - 1] += &share * chance;
                    }
                }
            }
            step
        };
        Self((1..=cap).map(step).collect())
    }

    /// The common denominator of one battle's chances.
    fn unit(&self) -> BigInt {
        self.0.iter().flat_map(|step| &step.to).fold(BigInt::one(), |unit, chance| unit.lcm(chance.denom()))
    }

    /// About how many bits one man's fractions have in all, after so many battles.
    pub fn size_after(&self, battles: u16) -> u64 {
        self.unit().bits() * u64::from(battles) * self.0.len() as u64
    }

    /// The chance of each rating after each of `battles`, which ascend, for a man who starts at `rating`.
    pub fn spreads(&self, rating: Rating, battles: &[u16]) -> Vec<Vec<Fraction>> {
        // Kept as whole numbers over one denominator, since reducing long fractions at every step would take minutes.
        let unit = self.unit();
        let weights: Vec<Vec<BigInt>> =
            self.0.iter().map(|step| step.to.iter().map(|to| (to * &unit).to_integer()).collect()).collect();
        let mut ways: Vec<BigInt> = (1..=self.0.len()).map(|at| u8::from(at == usize::from(rating)).into()).collect();
        let (mut all, mut fought) = (BigInt::one(), 0);
        let spread_after = |battle: &u16| {
            while fought < *battle {
                ways = (0..ways.len())
                    .map(|to| ways.iter().zip(&weights).map(|(ways, from)| ways * &from[to]).sum())
                    .collect();
                all *= &unit;
                fought += 1;
            }
            ways.iter().map(|ways| lowest_terms(ways, &all, &unit)).collect()
        };
        battles.iter().map(spread_after).collect()
    }

    /// The mean number of battles until a man with this `rating` is first promoted. `None` if he may never be.
    pub fn expected_wait(&self, rating: Rating) -> Option<Fraction> {
        // Without a promotion a man can only stay or fall, so each rating's wait follows from those below it.
        let mut waits: Vec<Option<Fraction>> = Vec::new();
        for Transition { unpromoted, .. } in &self.0[..rating.into()] {
            let falls = unpromoted.iter().zip(&waits).filter(|(chance, _)| !chance.is_zero());
            let after_falling: Option<Fraction> = falls.map(|(chance, wait)| Some(chance * wait.as_ref()?)).sum();
            let leaves = Fraction::one() - &unpromoted[waits.len()];
            waits.push(after_falling.filter(|_| !leaves.is_zero()).map(|more| (Fraction::one() + more) / leaves));
        }
        waits.pop()?
    }
}

/// Reduces `part / whole`. Since `whole` is a power of the small number `unit`, only the factors of `unit` need to be
/// tried.
fn lowest_terms(part: &BigInt, whole: &BigInt, unit: &BigInt) -> Fraction {
    if part.is_zero() || part == whole {
        return Fraction::from_integer(part / whole);
    }
    let (mut part, mut whole) = (part.clone(), whole.clone());
    loop {
        let common = unit.gcd(&(&part % unit)).gcd(&(&whole % unit));
        if common.is_one() {
            return Fraction::new_raw(part, whole);
        }
        (part, whole) = (part / &common, whole / &common);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Luck;
    use crate::odds::decimal;
    use crate::scenario::fixtures::rules;

    /// Ratings 1 to 5 after 10 battles, worked out apart from this code.
    const REFERENCE: [(Character, Rating, [f64; 5]); 3] = [
        (Character::UNSURE, 1, [0.653380, 0.234476, 0.078648, 0.024390, 0.009106]),
        (Character::COWARDLY, 3, [0.0, 0.0, 0.263076, 0.736924, 0.0]),
        (Character::BRASH, 3, [0.246549, 0.165817, 0.175267, 0.165817, 0.246549]),
    ];

    fn roll_chances(improving: usize, declining: usize, both: usize) -> RollChances {
        RollChances { improving: fraction(improving, 4), declining: fraction(declining, 4), both: fraction(both, 4) }
    }

    #[test]
    fn exact_careers_equal_the_reference() {
        for (character, rating, expected) in REFERENCE {
            let careers = CareerChain::new(character, &roll_chances(1, 1, 0), &rules(&["brash_decline=true"]));
            let spread = careers.spreads(rating, &[10]).remove(0);
            assert_eq!(spread.iter().sum::<Fraction>(), Fraction::one());
            for (index, expected) in expected.into_iter().enumerate() {
                assert!(
                    (spread.get(index).map_or(0.0, decimal) - expected).abs() < 5e-7,
                    "{character}, rating {}",
                    index + 1
                );
            }
            assert!(spread.iter().all(|chance| chance.numer().gcd(chance.denom()).is_one()));
        }
    }

    #[test]
    fn the_rolls_themselves_agree_with_the_reference() {
        let (rules, mut dice, careers) = (rules(&["brash_decline=true"]), Luck::seeded(1).stream(), 100_000);
        for (character, rating, expected) in REFERENCE {
            let mut counts = [0.0; 5];
            for _ in 0..careers {
                let mut man = Brigadier { rating, character };
                for _ in 0..10 {
                    let kind = dice.draw().below(4);
                    let deeds =
                        Deeds { disobeyed: true, was_routed: kind == 0, routed_enemy: kind == 1, ..Deeds::default() };
                    man.learn(deeds, &rules, |_, pool| pool.throw(dice.draw()), || panic!("nobody is replaced"));
                }
                counts[usize::from(man.rating) - 1] += 1.0 / f64::from(careers);
            }
            for (share, exact) in counts.into_iter().zip(expected) {
                assert!(
                    (share - exact).abs() <= 4.0 * (exact * (1.0 - exact) / f64::from(careers)).sqrt(),
                    "{character}: {counts:?}"
                );
            }
        }
    }

    #[test]
    fn both_rolls_come_in_order() {
        // From 3: he rises half the time, and then falls on 2 faces; otherwise he falls on 3.
        let careers = CareerChain::new(Character::BRASH, &roll_chances(0, 0, 4), &rules(&["brash_decline=true"]));
        let expected = [0, 3, 5, 4, 0].map(|twelfths| fraction(twelfths, 12));
        assert_eq!(careers.spreads(3, &[1])[0], expected);
    }

    #[test]
    fn the_wait_for_a_promotion_equals_a_hand_count() {
        let wait = |character, rating, switches: &[&str]| {
            CareerChain::new(character, &roll_chances(1, 1, 0), &rules(switches)).expected_wait(rating)
        };
        assert_eq!(wait(Character::UNSURE, 1, &[]), Some(fraction(24, 1)));
        assert_eq!(wait(Character::BRASH, 2, &[]), Some(fraction(12, 1)));
        // He leaves 2 after 4 battles, and two times in three it is for 1, where he waits 24.
        assert_eq!(wait(Character::BRASH, 2, &["brash_decline=true"]), Some(fraction(20, 1)));
        assert_eq!(wait(Character::COWARDLY, 4, &[]), None);
        assert_eq!(wait(Character::UNSURE, 1, &["rise_modifier=1"]), None);
        assert_eq!(wait(Character::BRASH, 2, &["rise_modifier=1", "brash_decline=true"]), None);
    }
}
