//! `compare`: which strategy, plan or set of rules is better, when all fight the same battles on the same dice.

mod candidates;
mod scenarios;
mod tournament;

pub use candidates::{Candidate, Lineup, Varies};
pub use tournament::{Tournament, TournamentResult};

use serde::{Deserialize, Serialize};

use super::battles::NumberedBattles;
use super::findings::Sign;
use super::record::Record;
use super::{Metric, Summary};
use crate::dice::Luck;
use crate::rules::Side;
use crate::source::words;
use crate::stats::{Estimate, Mean, Merge, merge_fields};
use crate::trials::{Amount, Batch, Stop, Trials};

const FIRST_LOOK: u64 = 500;

words! {
    pub enum CompareVerdict {
        Baseline = "baseline",
        Better = "better",
        Worse = "worse",
        TooClose = "too-close",
    }
}

impl CompareVerdict {
    pub fn of(difference: Option<Estimate>) -> Self {
        match Sign::of(difference) {
            Sign::Positive => Self::Better,
            Sign::Negative => Self::Worse,
            Sign::Unclear => Self::TooClose,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct CandidateSums {
    summary: Summary,
    /// The candidate's half points less the baseline's, battle by battle.
    lead: Mean,
}
merge_fields!(CandidateSums: summary, lead);

#[derive(Clone, Copy, Debug)]
pub struct Compare<'a> {
    pub lineup: &'a Lineup,
    pub seed: u64,
    pub amount: Amount,
    /// Candidates drop out as their verdicts are settled. The amount is then a count, and the most that is fought.
    pub until_decided: bool,
}

#[derive(Clone, Debug)]
pub struct CompareResult<'a> {
    pub lineup: &'a Lineup,
    pub seed: u64,
    /// How many times the verdicts could have been checked. Each check is another chance of a false one.
    pub looks: u64,
    sums: Vec<CandidateSums>,
}

impl<'a> Compare<'a> {
    pub fn fight(self, trials: &Trials) -> Result<CompareResult<'a>, Stop> {
        self.fight_on(trials, |_| Luck::seeded(self.seed))
    }

    /// `luck` gives each candidate's dice.
    pub(super) fn fight_on(
        self,
        trials: &Trials,
        luck: impl Fn(usize) -> Luck + Sync,
    ) -> Result<CompareResult<'a>, Stop> {
        let all = self.lineup.candidates.len();
        let mut result =
            CompareResult { lineup: self.lineup, seed: self.seed, looks: 1, sums: vec![CandidateSums::default(); all] };
        let merge = |result: &mut CompareResult<'_>, sums| {
            result.sums.merge(sums);
            Ok(())
        };
        let mut open: Vec<usize> = (0..all).collect();
        let (Amount::Count(most), true) = (self.amount, self.until_decided) else {
            let reach = |result: &CompareResult<'_>| {
                (0..all)
                    .filter_map(|index| result.metric(index, Metric::Score))
                    .map(|score| score.reach())
                    .reduce(f64::max)
            };
            trials.run_until(self.amount, &mut result, reach, |batch| self.fight_batch(&open, &luck, batch), merge)?;
            return Ok(result);
        };
        let doubling = std::iter::successors(Some(FIRST_LOOK), |count| Some(count * 2));
        let looks: Vec<u64> = doubling.take_while(|count| *count < most).chain([most]).collect();
        result.looks = looks.len() as u64;
        trials.expect(most);
        for count in looks {
            let numbers = result.battles(0) + 1..count + 1;
            trials.run(numbers, |batch| self.fight_batch(&open, &luck, batch), |sums| merge(&mut result, sums))?;
            open.retain(|index| matches!(result.verdict(*index), CompareVerdict::Baseline | CompareVerdict::TooClose));
            if open.iter().all(|index| *index == 0 || self.lineup.candidates[*index].is_control) {
                break;
            }
        }
        Ok(result)
    }

    /// `open` has the candidates that are still being fought, the baseline first.
    fn fight_batch(self, open: &[usize], luck: impl Fn(usize) -> Luck, batch: Batch<'_>) -> Vec<CandidateSums> {
        let mut sums = vec![CandidateSums::default(); self.lineup.candidates.len()];
        let mut baseline = Vec::new();
        // One candidate after another, so that each has the processor's caches to itself.
        for &index in open {
            let scenario = &self.lineup.candidates[index].scenario;
            let (mut numbered, mut record) =
                (NumberedBattles::new(scenario, luck(index), batch.interrupt), Record::new(scenario));
            for (at, number) in batch.clone().enumerate() {
                let outcome = numbered.record(number, &mut record);
                let points = i64::from(outcome.half_points(self.lineup.side));
                baseline.extend((index == 0).then_some(points));
                sums[index].summary.add(&outcome, &record);
                sums[index].lead.add(points - baseline[at]);
            }
        }
        sums
    }
}

impl CompareResult<'_> {
    pub fn battles(&self, candidate: usize) -> u64 {
        self.sums[candidate].summary.battles
    }

    pub fn side(&self) -> Side {
        self.lineup.side
    }

    pub fn metric(&self, candidate: usize, metric: Metric) -> Option<Estimate> {
        self.sums[candidate].summary.metric(&self.lineup.candidates[candidate].scenario, self.side(), metric)
    }

    /// The candidate's score less the baseline's. The interval is widened for every rival, look and scenario, so that all
    /// the intervals hold together.
    pub fn difference(&self, candidate: usize) -> Option<Estimate> {
        let rivals = self.lineup.candidates[1..].iter().filter(|rival| !rival.is_control).count() as u64;
        if candidate == 0 {
            Some(Estimate::exact(0.0))
        } else {
            self.sums[candidate].lead.difference_of(2, rivals * self.looks * self.lineup.scenarios)
        }
    }

    pub fn verdict(&self, candidate: usize) -> CompareVerdict {
        if candidate == 0 { CompareVerdict::Baseline } else { CompareVerdict::of(self.difference(candidate)) }
    }

    /// Whether every battle ended as the baseline's did.
    pub fn is_like_the_baseline(&self, candidate: usize) -> bool {
        self.sums[candidate].lead.is_all_zero()
    }
}
