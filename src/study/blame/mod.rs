//! `blame`: what friction cost one army, and whose fault it was.
//!
//! Each battle is refought on the same dice with causes taken away. The gain with all gone is shared out as Owen values
//! (Shapley values for groups): first between delay and willfulness, and then willfulness among the men. A man's share
//! is what his obedience gains, averaged over every ordering in which the men could be made to obey.
//!
//! The CinC's own rides are no part of that. Their cost is what the `perfect` strategy gains once both causes are gone.

mod refight;

use serde::{Deserialize, Serialize};

use crate::battle::Relief;
use crate::dice::{Luck, Purpose};
use crate::doctrine::Strategy;
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::stats::{Estimate, Highest, Mean, Merge, merge_fields};
use crate::trials::{Amount, Batch, Stop, Trials};
use refight::Refighter;

/// With more men than this, the orderings are sampled: a random one for each battle, and its reverse.
const MOST_ENUMERATED: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BlameSums {
    cost: Mean,
    /// The battles that would have gone better, and worse, had this man alone obeyed.
    pub spoiled: u64,
    pub saved: u64,
    /// The first battle with the largest such swing, in half points.
    pub worst: Highest,
    pub best: Highest,
}
merge_fields!(BlameSums: cost, spoiled, saved, worst, best);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BlameTally {
    pub battles: u64,
    /// How many battles were fought, counting each refight but those under `perfect`.
    pub fights: u64,
    score: Mean,
    relieved: Mean,
    total: Mean,
    delay: Mean,
    willfulness: Mean,
    rides: Mean,
    with_rides: Mean,
    /// In the order of the brigadiers.
    pub men: Vec<BlameSums>,
}
merge_fields!(BlameTally: battles, fights, score, relieved, total, delay, willfulness, rides, with_rides, men);

#[derive(Clone, Copy, Debug)]
pub struct Blame<'a> {
    pub scenario: &'a Scenario,
    pub side: Side,
    pub seed: u64,
    pub amount: Amount,
}

#[derive(Clone, Debug)]
pub struct BlameResult<'a> {
    pub study: Blame<'a>,
    pub is_sampled: bool,
    pub tally: BlameTally,
    /// What a man's cost adds up to in a battle that he alone turned from a win into a loss.
    full: u32,
}

fn factorial(count: usize) -> i64 {
    (1..=count as i64).product()
}

impl<'a> Blame<'a> {
    pub fn fight(self, trials: &Trials) -> Result<BlameResult<'a>, Stop> {
        self.fight_with(trials, self.scenario.armies[self.side].brigadiers().count() > MOST_ENUMERATED)
    }

    pub(super) fn fight_with(self, trials: &Trials, is_sampled: bool) -> Result<BlameResult<'a>, Stop> {
        let men: Vec<u64> = self.scenario.armies[self.side].brigadiers().map(|(brigade, _)| 1 << brigade).collect();
        let orderings = if is_sampled { 2 } else { factorial(men.len()) };
        let mut perfect = self.scenario.clone();
        perfect.armies[self.side].strategy = Strategy::perfect(&perfect.rules);
        let mut result =
            BlameResult { study: self, is_sampled, tally: BlameTally::default(), full: 4 * orderings as u32 };
        trials.run_until(
            self.amount,
            &mut result,
            |result| Some(result.score()?.reach().max(result.total()?.reach())),
            |batch| self.fight_batch(&perfect, &men, is_sampled, batch),
            |result, tally| {
                result.tally.merge(tally);
                Ok(())
            },
        )?;
        Ok(result)
    }

    /// `men` has, for each brigadier, the bit that stands for his brigade. `perfect` is the scenario with that
    /// strategy for this army.
    fn fight_batch(self, perfect: &Scenario, men: &[u64], is_sampled: bool, batch: Batch<'_>) -> BlameTally {
        let mut tally = BlameTally { men: vec![BlameSums::default(); men.len()], ..BlameTally::default() };
        let (mut battle, everyone) = (Refighter::new(self.scenario, self.side, batch.interrupt), men.iter().sum());
        let mut control = Refighter::new(perfect, self.side, batch.interrupt);
        let (mut costs, mut ordering) = (vec![0; men.len()], Vec::new());
        for number in batch {
            let luck = Luck::seeded(self.seed).battle(number);
            battle.begin(luck);
            let mut points = |prompt, obedient| battle.half_points(Relief { prompt, obedient });
            let (real, prompt, obedient, both) =
                (points(false, 0), points(true, 0), points(false, everyone), points(true, everyone));
            tally.battles += 1;
            tally.score.add(real);
            tally.relieved.add(both);
            tally.total.add(both - real);
            tally.delay.add(prompt - real + both - obedient);
            tally.willfulness.add(obedient - real + both - prompt);
            control.begin(luck);
            let ideal = control.half_points(Relief::default());
            tally.rides.add(ideal - both);
            tally.with_rides.add(ideal - real);

            costs.fill(0);
            if is_sampled {
                shuffle(&mut ordering, men.len(), luck.of(Purpose::Blame));
            }
            for prompt in [false, true] {
                let mut points = |obedient| points(prompt, obedient);
                if is_sampled {
                    along(ordering.iter(), men, &mut points, &mut costs);
                    along(ordering.iter().rev(), men, &mut points, &mut costs);
                } else {
                    over_all_orderings(men, &mut points, &mut costs);
                }
            }
            for ((fault, cost), man) in tally.men.iter_mut().zip(&costs).zip(men) {
                let swing = points(false, *man) - real;
                fault.cost.add(*cost);
                fault.spoiled += u64::from(swing > 0);
                fault.saved += u64::from(swing < 0);
                fault.worst.offer(swing, number);
                fault.best.offer(-swing, number);
            }
            tally.fights += battle.fights();
        }
        tally
    }
}

fn shuffle(ordering: &mut Vec<usize>, count: usize, luck: Luck) {
    ordering.clear();
    (0..count).for_each(|man| ordering.insert(luck.nth(man as u64).below(man + 1), man));
}

/// Adds what each man's obedience gains, once those before him in the `ordering` obey.
fn along<'a>(
    ordering: impl Iterator<Item = &'a usize>,
    men: &[u64],
    points: &mut impl FnMut(u64) -> i64,
    costs: &mut [i64],
) {
    let mut obedient = 0;
    for &man in ordering {
        costs[man] += points(obedient | men[man]) - points(obedient);
        obedient |= men[man];
    }
}

/// Like `along`, summed over every ordering. Of n men, a given set of k comes before a given man in k! (n − 1 − k)!
/// orderings.
fn over_all_orderings(men: &[u64], points: &mut impl FnMut(u64) -> i64, costs: &mut [i64]) {
    let mut by_set = [0; 1 << MOST_ENUMERATED];
    let sets = 0..1_usize << men.len();
    for set in sets.clone() {
        by_set[set] = points(men.iter().enumerate().filter(|(man, _)| set >> man & 1 == 1).map(|(_, bit)| bit).sum());
    }
    for set in sets {
        let before = set.count_ones() as usize;
        for man in (0..men.len()).filter(|man| set >> man & 1 == 0) {
            costs[man] +=
                factorial(before) * factorial(men.len() - 1 - before) * (by_set[set | 1 << man] - by_set[set]);
        }
    }
}

/// A cost is the score that was lost to a cause.
impl BlameResult<'_> {
    pub fn score(&self) -> Option<Estimate> {
        self.tally.score.share_of(2)
    }

    /// The score with both causes gone.
    pub fn relieved(&self) -> Option<Estimate> {
        self.tally.relieved.share_of(2)
    }

    pub fn total(&self) -> Option<Estimate> {
        self.tally.total.difference_of(2, 1)
    }

    pub fn delay(&self) -> Option<Estimate> {
        self.tally.delay.difference_of(4, 1)
    }

    pub fn willfulness(&self) -> Option<Estimate> {
        self.tally.willfulness.difference_of(4, 1)
    }

    /// What is lost even with both causes gone, while the CinC rides to a brigadier or holds an order back.
    pub fn rides(&self) -> Option<Estimate> {
        self.tally.rides.difference_of(2, 1)
    }

    /// The `total` and the `rides` together: all that the `perfect` strategy gains.
    pub fn with_rides(&self) -> Option<Estimate> {
        self.tally.with_rides.difference_of(2, 1)
    }

    pub fn cost_of(&self, man: usize) -> Option<Estimate> {
        self.tally.men[man].cost.difference_of(self.full, 1)
    }
}
