//! The dice of one roll, and the exact number of ways in which they give each total.
//!
//! A throw is one draw among those ways, from the lowest total up. So high luck is a high total on any dice, and two
//! sets of rules can be compared on the same luck. The faces that make the total are drawn only when they are shown.

use std::sync::{Arc, OnceLock};

use super::{Luck, Purpose};

pub const MOST_DICE: u8 = 10;
pub const MOST_FACES: usize = 100;

/// A count of equally likely throws. Ten dice of 100 faces have 10^20.
pub type Ways = u128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Highest(u8),
    Lowest(u8),
}

impl Keep {
    pub fn count(self) -> u8 {
        let (Self::Highest(count) | Self::Lowest(count)) = self;
        count
    }
}

/// All that a rule can ask of the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Total {
    pub natural: i16,
    /// Two or more dice count, and all are alike.
    pub doubles: bool,
}

/// The dice as they fell once. `Pool::shown` gives their faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throw {
    pub total: Total,
    faces_seed: u32,
}

impl Throw {
    #[inline]
    pub fn new(total: Total, luck: Luck) -> Self {
        Self { total, faces_seed: luck.0 as u32 }
    }
}

/// Some dice that are all alike. Its clones share their counts.
#[derive(Clone, Debug)]
pub struct Pool {
    count: u8,
    /// From the lowest up.
    faces: Arc<[i16]>,
    keep: Keep,
    plus: i16,
    totals: Arc<[(Total, Ways)]>,
    /// Large for many dice, and needed again only to show a throw.
    counter: Arc<OnceLock<Counter>>,
}

impl Pool {
    pub(super) fn new(count: u8, mut faces: Vec<i16>, keep: Keep, plus: i16) -> Self {
        faces.sort_unstable();
        let totals = Counter::new(count, &faces, keep).totals(plus).into();
        Self { count, faces: faces.into(), keep, plus, totals, counter: Arc::default() }
    }

    /// One ordinary die.
    pub fn die(faces: u8) -> Self {
        Self::new(1, (1..=faces.into()).collect(), Keep::Highest(1), 0)
    }

    pub fn count(&self) -> u8 {
        self.count
    }

    /// Those of one die, from the lowest up.
    pub fn faces(&self) -> &[i16] {
        &self.faces
    }

    pub fn keep(&self) -> Keep {
        self.keep
    }

    pub fn plus(&self) -> i16 {
        self.plus
    }

    /// Whether its dice are numbered from 1 up.
    pub fn has_usual_faces(&self) -> bool {
        self.faces.iter().copied().eq(1..=self.faces.len() as i16)
    }

    /// Whether it is one ordinary die, with nothing added.
    pub fn is_one_die(&self) -> bool {
        self.count == 1 && self.plus == 0 && self.has_usual_faces()
    }

    /// Every way that the dice can come out, from the lowest total up.
    pub fn totals(&self) -> &[(Total, Ways)] {
        &self.totals
    }

    /// The numbers that the dice can total, from the lowest up.
    pub fn naturals(&self) -> Vec<i16> {
        let mut naturals: Vec<i16> = self.totals.iter().map(|(total, _)| total.natural).collect();
        naturals.dedup();
        naturals
    }

    pub fn ways(&self) -> Ways {
        (self.faces.len() as Ways).pow(self.count.into())
    }

    pub fn throw(&self, luck: Luck) -> Throw {
        Throw::new(pick(self.totals.iter().copied(), luck), luck)
    }

    /// What dice that show these `faces` come to.
    pub fn total_of(&self, faces: &[i16]) -> Total {
        let mut faces = faces.to_vec();
        faces.sort_by_key(|face| if matches!(self.keep, Keep::Highest(_)) { -face } else { *face });
        faces.truncate(self.keep.count().into());
        let doubles = faces.len() > 1 && faces.iter().all(|face| *face == faces[0]);
        Total { natural: faces.iter().sum::<i16>() + self.plus, doubles }
    }

    /// The face of each die in a `throw`, with those that count first.
    pub fn shown(&self, throw: Throw) -> Vec<i16> {
        let counter = self.counter.get_or_init(|| Counter::new(self.count, &self.faces, self.keep));
        let luck = Luck::seeded(throw.faces_seed.into()).of(Purpose::Faces);
        counter.faces_giving(throw.total.natural - self.plus, throw.total.doubles, luck)
    }
}

/// One of the `choices`, each as likely as its ways. Some choice has a way.
fn pick<T>(choices: impl Iterator<Item = (T, Ways)> + Clone, luck: Luck) -> T {
    let mut lot = luck.below_wide(choices.clone().map(|(_, ways)| ways).sum());
    for (choice, ways) in choices {
        match lot.checked_sub(ways) {
            Some(rest) => lot = rest,
            None => return choice,
        }
    }
    unreachable!("the lot is below the sum of the ways")
}

/// Counts throws by going through the numbers on a die from the one most worth keeping, and choosing how many dice
/// show each. The first dice so placed are those that count.
#[derive(Debug)]
struct Counter {
    dice: usize,
    kept: usize,
    /// Each number on a die, with how many faces bear it.
    numbers: Vec<(i16, Ways)>,
    lowest: i16,
    /// `sums[at][placed][sum]`: the ways in which the dice not yet placed all show numbers from `at` on, and those of
    /// them that count come to `sum`. Each die adds its number less the lowest. Only `placed < kept` is stored.
    sums: Vec<Vec<Vec<Ways>>>,
}

impl Counter {
    fn new(dice: u8, faces: &[i16], keep: Keep) -> Self {
        let mut numbers: Vec<_> = faces.chunk_by(i16::eq).map(|alike| (alike[0], alike.len() as Ways)).collect();
        if matches!(keep, Keep::Highest(_)) {
            numbers.reverse();
        }
        let (dice, kept, lowest) = (usize::from(dice), usize::from(keep.count()), faces[0]);
        let range = (faces[faces.len() - 1] - lowest) as usize;
        let none_yet = (0..kept).map(|placed| vec![0; (kept - placed) * range + 1]).collect();
        let mut counter = Self { dice, kept, lowest, sums: vec![none_yet; numbers.len() + 1], numbers };
        for at in (0..counter.numbers.len()).rev() {
            for placed in 0..kept {
                let mut sums = counter.sums[at + 1][placed].clone();
                for showing in 1..=dice - placed {
                    let (ways, added) = counter.step(at, placed, showing);
                    let rest = counter.rest(at + 1, placed + showing);
                    sums[added..].iter_mut().zip(rest.iter()).for_each(|(sum, rest)| *sum += ways * rest);
                }
                counter.sums[at][placed] = sums;
            }
        }
        counter
    }

    /// The ways in which `showing` of the dice not yet placed show the number `at`, and what that adds to the sum.
    fn step(&self, at: usize, placed: usize, showing: usize) -> (Ways, usize) {
        let (number, faces) = self.numbers[at];
        let choices = num_integer::binomial((self.dice - placed) as Ways, showing as Ways);
        let counting = showing.min(self.kept.saturating_sub(placed));
        (choices * faces.pow(showing as u32), counting * (number - self.lowest) as usize)
    }

    /// As `sums`, also where all the dice that count are placed.
    fn rest(&self, at: usize, placed: usize) -> std::borrow::Cow<'_, [Ways]> {
        let faces_left = || self.numbers[at..].iter().map(|(_, faces)| faces).sum::<Ways>();
        let any_way = || vec![faces_left().pow((self.dice - placed) as u32)].into();
        self.sums[at].get(placed).map_or_else(any_way, |sums| sums.into())
    }

    /// Each next number from `from` on that some dice may show, with how many do, and the ways in which the dice not
    /// yet placed then come to `sum`.
    fn next_steps(&self, from: usize, placed: usize, sum: usize) -> Vec<((usize, usize), Ways)> {
        let steps =
            (from..self.numbers.len()).flat_map(|at| (1..=self.dice - placed).map(move |showing| (at, showing)));
        let with_ways = |(at, showing)| {
            let (ways, added) = self.step(at, placed, showing);
            let rest = *self.rest(at + 1, placed + showing).get(sum.checked_sub(added)?)?;
            Some(((at, showing), ways * rest))
        };
        steps.filter_map(with_ways).collect()
    }

    /// Whether it is doubles if so many dice show the number most worth keeping.
    fn is_doubles(&self, showing: usize) -> bool {
        self.kept > 1 && showing >= self.kept
    }

    fn totals(&self, plus: i16) -> Vec<(Total, Ways)> {
        let mut doubles = vec![0; self.sums[0][0].len()];
        for at in 0..self.numbers.len() {
            for showing in (1..=self.dice).filter(|showing| self.is_doubles(*showing)) {
                let (ways, sum) = self.step(at, 0, showing);
                doubles[sum] += ways * self.rest(at + 1, showing)[0];
            }
        }
        let sums = self.sums[0][0].iter().zip(doubles).zip(self.kept as i16 * self.lowest + plus..);
        let both = sums.flat_map(|((all, doubles), natural)| {
            [(Total { natural, doubles: false }, all - doubles), (Total { natural, doubles: true }, doubles)]
        });
        both.filter(|(_, ways)| *ways > 0).collect()
    }

    /// One of the throws whose dice that count come to `sum`, each as likely as any other.
    fn faces_giving(&self, sum: i16, doubles: bool, luck: Luck) -> Vec<i16> {
        let (mut faces, mut from, mut sum) = (Vec::new(), 0, (sum - self.kept as i16 * self.lowest) as usize);
        while faces.len() < self.dice {
            let mut steps = self.next_steps(from, faces.len(), sum);
            steps.retain(|((_, showing), _)| !faces.is_empty() || self.is_doubles(*showing) == doubles);
            let (at, showing) = pick(steps.into_iter(), luck.nth(faces.len() as u64));
            sum -= self.step(at, faces.len(), showing).1;
            faces.extend(std::iter::repeat_n(self.numbers[at].0, showing));
            from = at + 1;
        }
        faces
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    const SMALL: [&str; 9] =
        ["d6", "2d6", "d10+1", "3d6kh2", "3d6kl2", "2d{2,3,3,4,4,5}", "4d{-1,0,1}-2", "4d4kh1", "3d{0,0,5,9}kl2"];

    /// Every throw, one by one.
    fn all_throws(pool: &Pool) -> Vec<Vec<i16>> {
        (0..pool.count()).fold(vec![Vec::new()], |throws, _| {
            throws.iter().flat_map(|throw| pool.faces().iter().map(|face| [&throw[..], &[*face]].concat())).collect()
        })
    }

    fn ways_by_natural(written: &str) -> Vec<Ways> {
        let pool = Pool::parse(written).unwrap();
        pool.totals().chunk_by(|a, b| a.0.natural == b.0.natural).map(|it| it.iter().map(|it| it.1).sum()).collect()
    }

    #[test]
    fn the_ways_equal_the_well_known_tables() {
        assert_eq!(ways_by_natural("2d6"), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
        assert_eq!(ways_by_natural("2d6kh1"), [1, 3, 5, 7, 9, 11]);
        assert_eq!(ways_by_natural("3d6kh2"), [1, 3, 7, 12, 19, 27, 34, 36, 34, 27, 16]);
        let best_three_of_four = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21];
        assert_eq!(ways_by_natural("4d6kh3"), best_three_of_four);
    }

    #[test]
    fn the_ways_equal_a_count_of_every_throw() {
        for written in SMALL {
            let (pool, mut counts) = (Pool::parse(written).unwrap(), BTreeMap::new());
            all_throws(&pool).iter().for_each(|faces| *counts.entry(pool.total_of(faces)).or_insert(0) += 1);
            assert_eq!(pool.totals(), counts.into_iter().collect::<Vec<_>>(), "{written}");
        }
    }

    #[test]
    fn the_largest_dice_are_counted_whole() {
        for written in ["10d100", "10d100kl5"] {
            let pool = Pool::parse(written).unwrap();
            assert_eq!(pool.totals().iter().map(|(_, ways)| ways).sum::<Ways>(), 10_u128.pow(20));
            let throw = pool.throw(Luck::seeded(1));
            assert_eq!(pool.total_of(&pool.shown(throw)), throw.total);
        }
        // One die shows 2, and it can be any of the ten.
        assert_eq!(ways_by_natural("10d100")[..2], [1, 10]);
    }

    #[test]
    fn one_die_falls_as_any_other_die_does() {
        for luck in (0..1000).map(Luck::seeded) {
            assert_eq!(Pool::die(6).throw(luck).total.natural, i16::from(luck.face(6)));
        }
    }

    #[test]
    fn the_faces_shown_give_their_total_and_are_as_likely_as_on_a_table() {
        const THROWS: u64 = 20_000;
        for written in SMALL {
            let (pool, mut excess) = (Pool::parse(written).unwrap(), BTreeMap::new());
            let sorted = |mut faces: Vec<i16>| (faces.sort_unstable(), faces).1;
            for faces in all_throws(&pool) {
                excess.entry(sorted(faces)).or_insert([0.0; 2])[0] += THROWS as f64 / pool.ways() as f64;
            }
            for throw in (0..THROWS).map(|number| pool.throw(Luck::seeded(number))) {
                assert_eq!(pool.total_of(&pool.shown(throw)), throw.total, "{written}");
                excess.get_mut(&sorted(pool.shown(throw))).unwrap()[1] += 1.0;
            }
            for (faces, [expected, seen]) in excess {
                assert!((seen - expected).abs() < 4.0 * expected.sqrt(), "{written} {faces:?}: {seen}, not {expected}");
            }
        }
    }
}
