//! Many seeded trials in parallel. The only user of rayon.
//!
//! A trial is one battle or one campaign. Threads take trials in batches, and a limited number of batches, called a
//! wave, runs at a time. Results come back in order. So memory does not grow with the count, and no result depends on
//! the number of threads.

mod shard;
mod sharing;

pub use shard::{MOST_SHARDS, Shard};
#[cfg(any(test, target_family = "wasm"))]
pub use sharing::Pause;
pub use sharing::Sharing;

use std::num::NonZeroUsize;
use std::ops::Range;

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::commander::Interrupt;

/// The most trials that one command may ask for.
pub const MOST_TRIALS: u64 = 1_000_000_000;

/// The largest seed that a spreadsheet or a JSON reader holds exactly.
pub const HIGHEST_SEED: u64 = 1 << 53;

pub const DEFAULT_SEED: u64 = 1;
pub const MOST_THREADS: u64 = 1024;

const LARGEST_BATCH: u64 = 256;
/// Enough that threads seldom wait for a wave's last batch.
const BATCHES_PER_THREAD: usize = 64;
const FIRST_LOOK: u64 = 1000;

/// Why trials stopped short.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("interrupted")]
    Cancelled,
    #[error("cannot start {0} threads: {1}")]
    Threads(usize, String),
    /// Whoever took the results could not store them.
    #[error("cannot write the results: {0}")]
    Sink(#[from] std::io::Error),
}

/// Is told how the work goes, as a progress bar is.
pub trait Progress: Send + Sync {
    /// So many trials are now expected in all.
    fn expect(&self, _total: u64) {}

    fn advance(&self, _done: u64) {}
}

/// For work whose progress is not shown.
impl Progress for () {}

/// How many trials to run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Amount {
    Count(u64),
    /// Until both ends of the score's interval are within this distance of the score.
    Precision(f64),
}

impl Amount {
    /// How many are fought when nobody says. A battle in which a CinC thinks takes hundreds of times as long.
    pub fn usual(has_a_thinker: bool) -> Self {
        Self::Count(if has_a_thinker { 1_000 } else { 10_000 })
    }

    /// The count to reach before deciding again, given `done` trials and the interval's `reach`. The counts are fixed,
    /// so that the decision to stop is the same on any machine.
    pub fn next_count(self, done: u64, reach: Option<f64>) -> Option<u64> {
        match self {
            Self::Count(count) => (done < count).then_some(count),
            Self::Precision(precision) if reach.is_some_and(|reach| reach <= precision) || done >= MOST_TRIALS => None,
            Self::Precision(_) => {
                Some((done + (done / 20).next_multiple_of(FIRST_LOOK).max(FIRST_LOOK)).min(MOST_TRIALS))
            }
        }
    }

    /// The count. For a precision, about the most that it can need, which is for a score of 50% with no draws.
    pub fn forecast_count(self) -> u64 {
        match self {
            Self::Count(count) => count,
            Self::Precision(precision) => {
                ((0.98 / precision).powi(2).ceil() as u64).next_multiple_of(FIRST_LOOK).min(MOST_TRIALS)
            }
        }
    }

    /// The count at which it will probably stop.
    fn forecast(self, done: u64, reach: Option<f64>) -> u64 {
        match self {
            Self::Count(count) => count,
            Self::Precision(precision) => {
                let needed = reach.map_or(0.0, |reach| done as f64 * (reach / precision).powi(2));
                (needed as u64).max(self.next_count(done, reach).unwrap_or(done)).min(MOST_TRIALS)
            }
        }
    }
}

/// Which trials to run: an amount of them, from number 1 unless it is a shard's.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    amount: Amount,
    first: u64,
    /// Whether there is no other work, so that this sets the total that progress is measured against.
    is_all: bool,
}

impl From<Amount> for Workload {
    fn from(amount: Amount) -> Self {
        Self { amount, first: 1, is_all: true }
    }
}

impl Workload {
    /// A shard's part of a count.
    pub fn of_shard(shard: Shard, whole: Amount) -> Self {
        let numbers = shard.numbers(whole.forecast_count());
        Self { first: numbers.start, ..Amount::Count(numbers.end - numbers.start).into() }
    }

    /// One of several workloads. The caller states their total with `Trials::expect`.
    pub fn among_others(amount: Amount) -> Self {
        Self { is_all: false, ..amount.into() }
    }
}

/// The numbers of the trials that one thread runs in a row. It ends early once the work is called off.
#[derive(Clone)]
pub struct Batch<'a> {
    numbers: Range<u64>,
    pub interrupt: &'a Interrupt,
}

impl Iterator for Batch<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.numbers.next().filter(|_| !self.interrupt.is_raised())
    }
}

/// What a batch comes to. In a browser it passes from one worker to another.
pub trait BatchResult: Send + Serialize + DeserializeOwned {}

impl<T: Send + Serialize + DeserializeOwned> BatchResult for T {}

enum Workers {
    Threads(rayon::ThreadPool),
    Apart(Sharing),
}

pub struct Trials {
    workers: Workers,
    interrupt: Interrupt,
    progress: Box<dyn Progress>,
}

impl Trials {
    /// Without a number of `threads`, it uses all cores. Raising `interrupt` stops the work within one trial.
    pub fn new(threads: Option<usize>, interrupt: Interrupt, progress: Box<dyn Progress>) -> Result<Self, Stop> {
        let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| Stop::Threads(threads, error.to_string()))?;
        Ok(Self { workers: Workers::Threads(pool), interrupt, progress })
    }

    /// For one of several workers that share no memory.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
    pub fn shared(sharing: Sharing, progress: Box<dyn Progress>) -> Self {
        Self { workers: Workers::Apart(sharing), interrupt: Interrupt::default(), progress }
    }

    /// Whether what one job leaves in memory is there for the others, and for the caller.
    pub fn share_memory(&self) -> bool {
        matches!(self.workers, Workers::Threads(_))
    }

    #[cfg(test)]
    pub fn on(threads: usize) -> Self {
        Self::new(Some(threads), Interrupt::default(), Box::new(())).unwrap()
    }

    pub fn expect(&self, total: u64) {
        self.progress.expect(total);
    }

    /// Runs trials until the `workload` is done, or the `reach` of their `tally` is small enough.
    pub fn run_until<S, T: BatchResult>(
        &self,
        workload: impl Into<Workload>,
        tally: &mut S,
        reach: impl Fn(&S) -> Option<f64>,
        job: impl Fn(Batch<'_>) -> T + Sync,
        mut sink: impl FnMut(&mut S, T) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (Workload { amount, first, is_all }, mut done) = (workload.into(), 0);
        while let Some(count) = amount.next_count(done, reach(tally)) {
            if is_all {
                self.expect(amount.forecast(done, reach(tally)));
            }
            self.run(first + done..first + count, &job, |result| sink(tally, result))?;
            done = count;
        }
        Ok(())
    }

    /// Runs `job` on the trials with these `numbers`, batch by batch, and hands its results to `sink` in order.
    pub fn run<T: BatchResult>(
        &self,
        numbers: Range<u64>,
        job: impl Fn(Batch<'_>) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.run_each(&[numbers], |_, batch| job(batch), |_, result| sink(result))
    }

    /// The same for several ranges of numbers, each known by its position. Small ranges share a wave.
    pub fn run_each<T: BatchResult>(
        &self,
        ranges: &[Range<u64>],
        job: impl Fn(usize, Batch<'_>) -> T + Sync,
        mut sink: impl FnMut(usize, T) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (workers, largest) = match &self.workers {
            Workers::Threads(pool) => (pool.current_num_threads(), LARGEST_BATCH),
            // Every result is kept until the study ends, so there must be few.
            Workers::Apart(sharing) => (sharing.workers(), u64::from(u32::MAX)),
        };
        let wave = BATCHES_PER_THREAD * workers;
        let total: u64 = ranges.iter().map(|numbers| numbers.end - numbers.start).sum();
        let size = total.div_ceil(wave as u64).clamp(1, largest);
        let mut batches = ranges.iter().enumerate().flat_map(|(index, numbers)| {
            numbers.clone().step_by(size as usize).map(move |start| (index, start..numbers.end.min(start + size)))
        });
        let fight = |(index, numbers): &(usize, Range<u64>)| {
            let result = job(*index, Batch { numbers: numbers.clone(), interrupt: &self.interrupt });
            self.progress.advance(numbers.end - numbers.start);
            result
        };
        if let Workers::Apart(sharing) = &self.workers {
            let batches = Vec::from_iter(batches);
            let results = sharing.round(&batches, fight)?;
            if sharing.is_leader() {
                self.progress.advance(total);
            }
            return batches.iter().zip(results).try_for_each(|((index, _), result)| sink(*index, result));
        }
        loop {
            let batches: Vec<(usize, Range<u64>)> = batches.by_ref().take(wave).collect();
            if batches.is_empty() {
                return Ok(());
            }
            let results = self.map(&batches, fight)?;
            batches.iter().zip(results).try_for_each(|((index, _), result)| sink(*index, result))?;
        }
    }

    /// Any other work that is worth doing in parallel.
    pub fn map<A: Sync, T: Send>(&self, items: &[A], work: impl Fn(&A) -> T + Sync) -> Result<Vec<T>, Stop> {
        let results = match &self.workers {
            Workers::Threads(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
            Workers::Apart(_) => items.iter().map(work).collect(),
        };
        if self.interrupt.is_raised() { Err(Stop::Cancelled) } else { Ok(results) }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn every_trial_comes_back_once_and_in_order() {
        for threads in [1, 3, 8] {
            let mut seen = Vec::new();
            let keep = |numbers: Vec<u64>| {
                seen.extend(numbers);
                Ok(())
            };
            Trials::on(threads).run(1..70_002, |batch| batch.collect(), keep).unwrap();
            assert!(seen.into_iter().eq(1..70_002));
        }
    }

    #[test]
    fn calling_it_off_ends_a_billion_trials_and_hands_on_no_part_of_a_batch() {
        let flag = Arc::new(AtomicBool::new(false));
        let trials = Trials::new(Some(2), Arc::clone(&flag).into(), Box::new(())).unwrap();
        let call_off = |number: &u64| flag.fetch_or(*number == 5, Ordering::Relaxed);
        let stopped =
            trials.run(1..MOST_TRIALS, |batch| batch.filter(call_off).count(), |_| panic!("a result came through"));
        assert!(matches!(stopped, Err(Stop::Cancelled)));
    }

    #[test]
    fn precision_looks_at_fixed_counts() {
        let next = |done, reach| Amount::Precision(0.01).next_count(done, reach);
        assert_eq!(
            [next(0, None), next(1000, Some(0.03)), next(40_000, Some(0.02))],
            [Some(1000), Some(2000), Some(42_000)]
        );
        assert_eq!(next(3000, Some(0.01)), None);
    }
}
