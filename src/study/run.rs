//! `run`: who wins, how often, and how much went wrong on the way.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::battles::NumberedBattles;
use super::record::Record;
use super::{Metric, RunTally};
use crate::battle::Outcome;
use crate::dice::Luck;
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;
use crate::stats::{Estimate, Merge};
use crate::trials::{Amount, Batch, Stop, Trials, Workload};

/// One battle in brief.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleRow {
    pub number: u64,
    pub outcome: Outcome,
    pub rolls: BySide<u32>,
    pub disobeyed: BySide<u32>,
}

/// Takes every battle of a run, in order.
pub type EachBattle<'a> = &'a mut dyn FnMut(&BattleRow) -> std::io::Result<()>;

#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub amount: Amount,
}

#[derive(Clone, Debug)]
pub struct RunResult<'a> {
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub tally: RunTally,
}

impl<'a> Run<'a> {
    pub fn fight(self, trials: &Trials, each: Option<EachBattle<'_>>) -> Result<RunResult<'a>, Stop> {
        self.fight_part(self.amount.into(), trials, each)
    }

    pub fn fight_part(
        self,
        workload: Workload,
        trials: &Trials,
        mut each: Option<EachBattle<'_>>,
    ) -> Result<RunResult<'a>, Stop> {
        let mut result = RunResult { scenario: self.scenario, seed: self.seed, tally: RunTally::new(self.scenario) };
        let wants_rows = each.is_some();
        // An engine is costly to set up, so each batch leaves its own for a later batch to use.
        let spares = Mutex::new(Vec::new());
        let spares = || spares.lock().unwrap_or_else(PoisonError::into_inner);
        let fight_batch = |batch: Batch<'_>| {
            let spare = spares().pop();
            let mut numbered =
                spare.unwrap_or_else(|| NumberedBattles::new(self.scenario, Luck::seeded(self.seed), batch.interrupt));
            let fought = self.fight_batch(&mut numbered, batch, wants_rows);
            spares().push(numbered);
            fought
        };
        trials.run_until(
            workload,
            &mut result,
            |result| result.metric(Side::First, Metric::Score).map(|score| score.reach()),
            fight_batch,
            |result, (tally, rows)| {
                result.tally.merge(tally);
                Ok(each.as_mut().map_or(Ok(()), |each| rows.iter().try_for_each(each))?)
            },
        )?;
        Ok(result)
    }

    fn fight_batch(
        self,
        numbered: &mut NumberedBattles<'_>,
        batch: Batch<'_>,
        wants_rows: bool,
    ) -> (RunTally, Vec<BattleRow>) {
        let (mut tally, mut record, mut rows) = (RunTally::new(self.scenario), Record::new(self.scenario), Vec::new());
        for number in batch {
            let outcome = numbered.record(number, &mut record);
            tally.add(number, numbered, &outcome, &record);
            if wants_rows {
                let rolls = BySide::new(|side| record.armies[side].total(|man| man.rolls));
                let disobeyed = BySide::new(|side| record.armies[side].total(|man| man.disobeyed));
                rows.push(BattleRow { number, outcome, rolls, disobeyed });
            }
        }
        (tally, rows)
    }
}

impl RunResult<'_> {
    pub fn battles(&self) -> u64 {
        self.tally.summary.battles
    }

    pub fn metric(&self, side: Side, metric: Metric) -> Option<Estimate> {
        self.tally.summary.metric(self.scenario, side, metric)
    }
}
