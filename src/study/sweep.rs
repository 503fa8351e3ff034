//! `sweep`: how the results move with some settings, on the same dice in every cell.

use super::grid::{Grid, MOST_CELLS, fight_each};
use super::series::Series;
use super::{Figures, Metric, Summary};
use crate::dice::Luck;
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::source::{Problem, Problems};
use crate::stats::Merge;
use crate::trials::{Amount, Stop, Trials};

/// So many cells' scenarios are in memory at a time.
const GROUP: u64 = 2048;

#[derive(Debug)]
pub struct Sweep<'a> {
    pub grid: &'a Grid,
    pub seed: u64,
    pub amount: Amount,
    /// The first cells, as they were loaded when all were checked.
    first: Vec<Scenario>,
}

impl<'a> Sweep<'a> {
    /// Checks every cell.
    pub fn new(grid: &'a Grid, seed: u64, amount: Amount, trials: &Trials) -> Result<Result<Self, Problems>, Stop> {
        if grid.size() > MOST_CELLS {
            let sizes: Vec<String> =
                grid.variations.iter().map(|variation| variation.values.len().to_string()).collect();
            let cause = format!("{} cells are more than the limit of {MOST_CELLS}", sizes.join(" × "));
            return Ok(Err(Problem::new(cause, "take fewer values, or let `idiots tune` search them").into()));
        }
        let names = |cell| grid.scenario(&grid.cell(cell)).ok().map(|scenario| scenario.armies.0.map(|army| army.name));
        if names(0).zip(names(grid.size() - 1)).is_some_and(|(first, last)| first != last) {
            return Ok(Err(Problem::new("an army's name cannot be varied", "set it once, with --set").into()));
        }
        Ok(grid.check_all(trials, GROUP)?.map(|first| Self { grid, seed, amount, first }))
    }

    pub fn first_scenario(&self) -> &Scenario {
        &self.first[0]
    }

    /// It changes with anything that could change a result.
    pub fn fingerprint(&self) -> String {
        let inputs =
            format!("{} {} {:?} {}", env!("CARGO_PKG_VERSION"), self.seed, self.amount, self.grid.fingerprint());
        format!("{:016x}", Luck::of_text(&inputs).below(usize::MAX))
    }

    /// Fights the cells after the first `done`, and hands each one's figures to `sink` in order.
    pub fn fight(
        &self,
        trials: &Trials,
        done: u64,
        mut sink: impl FnMut(Figures) -> std::io::Result<()>,
    ) -> Result<(), Stop> {
        let (size, luck) = (self.grid.size(), Luck::seeded(self.seed));
        trials.expect((size - done) * self.amount.forecast_count());
        let mut next = done;
        while next < size {
            let end = (next + 1).next_multiple_of(GROUP).min(size);
            let loaded: Vec<Scenario>;
            let scenarios = if next < GROUP {
                &self.first[next as usize..]
            } else {
                let load = |number: &u64| self.grid.scenario(&self.grid.cell(*number));
                loaded = trials.map(&Vec::from_iter(next..end), load)?.into_iter().flatten().collect();
                &loaded
            };
            let mut finish = |scenario: &Scenario, summary: Summary| Ok(sink(Figures::of(&summary, scenario))?);
            if let Amount::Count(count) = self.amount {
                let work: Vec<_> = scenarios.iter().map(|scenario| (scenario, 1..count + 1)).collect();
                fight_each(trials, luck, &work, |index, summary| finish(&scenarios[index], summary))?;
            } else {
                scenarios
                    .iter()
                    .try_for_each(|scenario| finish(scenario, self.fight_to_precision(trials, scenario)?))?;
            }
            next = end;
        }
        Ok(())
    }

    fn fight_to_precision(&self, trials: &Trials, scenario: &Scenario) -> Result<Summary, Stop> {
        let mut summary = Summary::default();
        let reach = |summary: &Summary| summary.metric(scenario, Side::First, Metric::Score).map(|score| score.reach());
        while let Some(count) = self.amount.next_count(summary.battles, reach(&summary)) {
            let fight =
                |batch: crate::trials::Batch<'_>| Series::new(scenario, Luck::seeded(self.seed)).summarize(batch);
            trials.run(summary.battles + 1..count + 1, fight, |part| {
                summary.merge(part);
                Ok(())
            })?;
        }
        Ok(summary)
    }
}
