//! `sweep`: how the results move with some settings, on the same dice in every cell.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::battles::NumberedBattles;
use super::bounds::MetricBounds;
use super::grid::{Grid, MOST_CELLS, fight_each};
use super::{Figures, Metric, Summary};
use crate::dice::Luck;
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::source::{Argument, Problem, Problems};
use crate::stats::Merge;
use crate::trials::{Amount, Batch, Shard, Stop, Trials, Workload};

/// So many cells' scenarios are in memory at a time.
const GROUP: usize = 256;

#[derive(Debug)]
pub struct Sweep<'a> {
    pub grid: &'a Grid,
    pub seed: u64,
    pub amount: Amount,
    first: Scenario,
}

/// All that a report needs, with no cell left to load.
#[derive(Debug)]
pub struct SweepResult<'a> {
    /// A report shares it, to name the cells when its table is written.
    pub grid: &'a Arc<Grid>,
    pub seed: u64,
    /// With nothing varied.
    pub scenario: &'a Scenario,
    /// The scenario of the first cell. Its armies have the same names as in every other.
    pub first: &'a Scenario,
    pub cells: Vec<Figures>,
}

/// The sums of a cell's battles, or of those of them that fell to one shard.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CellSums {
    bounds: MetricBounds,
    summary: Summary,
}

impl CellSums {
    pub fn figures(&self) -> Figures {
        Figures::within(&self.summary, &self.bounds)
    }
}

/// Joins the sums from shards, which come in order, into whole cells of `count` battles.
pub struct CellJoiner {
    count: u64,
    begun: Option<CellSums>,
}

impl CellJoiner {
    pub fn new(count: u64) -> Self {
        Self { count, begun: None }
    }

    /// The figures of the cell, if this piece ends it.
    pub fn add(&mut self, mut piece: CellSums) -> Option<Figures> {
        if let Some(begun) = self.begun.take() {
            piece.summary.merge(begun.summary);
        }
        if piece.summary.battles == self.count {
            return Some(piece.figures());
        }
        self.begun = Some(piece);
        None
    }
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
            let fix = format!("set it once, with {}", grid.context.name(Argument::Set));
            return Ok(Err(Problem::new("an army's name cannot be varied", fix).into()));
        }
        let first = grid.check_all(trials)?.and_then(|()| grid.scenario(&grid.cell(0)));
        Ok(first.map(|first| Self { grid, seed, amount, first }))
    }

    pub fn first_scenario(&self) -> &Scenario {
        &self.first
    }

    /// A hash of everything that could change a result.
    pub fn fingerprint(&self) -> String {
        let inputs =
            format!("{} {} {:?} {}", env!("CARGO_PKG_VERSION"), self.seed, self.amount, self.grid.fingerprint());
        format!("{:016x}", Luck::of_text(&inputs).lot())
    }

    /// The cells that fall to a `shard`, each with the numbers of the battles that do, or that a precision may take.
    pub fn pieces(&self, shard: Shard) -> impl Iterator<Item = (u64, Range<u64>)> + use<> {
        shard.pieces(self.grid.size(), self.amount.forecast_count())
    }

    /// The figures of every cell.
    pub fn fight_whole(&self, trials: &Trials) -> Result<Vec<Figures>, Stop> {
        let mut cells = Vec::new();
        self.fight(trials, Shard::WHOLE, 0, |sums| {
            cells.push(sums.figures());
            Ok(())
        })?;
        Ok(cells)
    }

    /// Fights a shard's pieces after the first `done`, and hands them to `sink` in order. Those of the whole are cells.
    pub fn fight(
        &self,
        trials: &Trials,
        shard: Shard,
        done: u64,
        mut sink: impl FnMut(CellSums) -> std::io::Result<()>,
    ) -> Result<(), Stop> {
        let pieces: Vec<(u64, Range<u64>)> = self.pieces(shard).skip(done as usize).collect();
        trials.expect(pieces.iter().map(|(_, numbers)| numbers.end - numbers.start).sum());
        let luck = Luck::seeded(self.seed);
        for group in pieces.chunks(GROUP) {
            let load = |(number, _): &(u64, _)| self.grid.scenario(&self.grid.cell(*number));
            let scenarios: Vec<Scenario> = trials.map(group, load)?.into_iter().flatten().collect();
            let mut finish =
                |scenario: &Scenario, summary| Ok(sink(CellSums { bounds: MetricBounds::of(scenario), summary })?);
            if let Amount::Count(_) = self.amount {
                let work: Vec<_> = scenarios.iter().zip(group.iter().map(|(_, numbers)| numbers.clone())).collect();
                fight_each(trials, luck, &work, |index, summary| finish(&scenarios[index], summary))?;
                continue;
            }
            for scenario in &scenarios {
                let mut summary = Summary::default();
                trials.run_until(
                    Workload::among_others(self.amount),
                    &mut summary,
                    |summary| summary.metric(scenario, Side::First, Metric::Score).map(|score| score.reach()),
                    |batch: Batch<'_>| NumberedBattles::new(scenario, luck, batch.interrupt).summarize(batch),
                    |summary, part| {
                        summary.merge(part);
                        Ok(())
                    },
                )?;
                finish(scenario, summary)?;
            }
        }
        Ok(())
    }
}
