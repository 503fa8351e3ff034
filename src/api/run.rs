use std::ops::RangeInclusive;

use super::{Army, Error, Estimate, Metric, Scenario};
use crate::commander::Interrupt;
use crate::source::Problem;
use crate::study::{self, ArmyMetric, Figures};
use crate::trials::{Amount, DEFAULT_SEED, HIGHEST_SEED, MOST_THREADS, MOST_TRIALS, Trials};

/// Many battles of one scenario, as `idiots run` fights them. Nothing is checked until [`fight`](Self::fight).
#[derive(Clone, Debug)]
#[must_use]
pub struct Run<'a> {
    scenario: &'a Scenario,
    battles: u64,
    seed: u64,
    threads: Option<usize>,
}

impl<'a> Run<'a> {
    /// 10,000 battles with seed 1, on all cores. Where a CinC thinks, 1,000.
    pub fn new(scenario: &'a Scenario) -> Self {
        let battles = Amount::usual(scenario.0.has_a_thinker()).forecast_count();
        Self { scenario, battles, seed: DEFAULT_SEED, threads: None }
    }

    /// How many battles to fight, from 1 to 10<sup>9</sup>.
    pub fn battles(self, battles: u64) -> Self {
        Self { battles, ..self }
    }

    /// The seed of the dice, from 0 to 2<sup>53</sup>. The battles that it gives may change with the version.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads to fight on, from 1 to 1,024. It never changes a result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Fights the battles on threads of its own, and waits for them.
    ///
    /// # Errors
    ///
    /// If a number is out of its range, or the threads cannot be started.
    pub fn fight(&self) -> Result<Results, Error> {
        check("the number of battles", self.battles, 1..=MOST_TRIALS)?;
        check("the seed", self.seed, 0..=HIGHEST_SEED)?;
        self.threads.map_or(Ok(()), |threads| check("the number of threads", threads as u64, 1..=MOST_THREADS))?;
        let run = study::run::Run { scenario: &self.scenario.0, seed: self.seed, amount: Amount::Count(self.battles) };
        let fought =
            Trials::new(self.threads, Interrupt::default(), Box::new(())).and_then(|trials| run.fight(&trials, None));
        let result = fought.map_err(|stop| Error::system(Problem::new(stop.to_string(), "ask for fewer threads")))?;
        Ok(Results(Figures::of(&result.tally.summary, result.scenario)))
    }
}

fn check(what: &str, number: u64, range: RangeInclusive<u64>) -> Result<(), Error> {
    if range.contains(&number) {
        return Ok(());
    }
    let fix = format!("use a number from {} to {}", range.start(), range.end());
    Err(Error::input(Problem::new(format!("{what} cannot be {number}"), fix)))
}

/// The figures of a [`Run`]: those of the table of `idiots run`.
#[derive(Clone, Debug, PartialEq)]
pub struct Results(Figures);

impl Results {
    /// How many battles were fought.
    pub fn battles(&self) -> u64 {
        self.0.battles
    }

    /// One army's figure. `None` where it is undefined, as a share of no rolls is.
    pub fn metric(&self, army: Army, metric: Metric) -> Option<Estimate> {
        self.0.get(ArmyMetric { side: army.side(), metric: metric.0 }).map(Estimate)
    }
}
