//! `run`: who wins, how often, and how much went wrong on the way.

use std::sync::{Mutex, PoisonError};

use super::record::Record;
use super::series::Series;
use super::{Metric, RunTally};
use crate::battle::{Ending, Outcome};
use crate::dice::Luck;
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;
use crate::source::Word;
use crate::stats::{Estimate, Merge, Pack};
use crate::trials::{Amount, Batch, Stint, Stop, Trials};

/// One battle in brief.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BattleRow {
    pub number: u64,
    pub outcome: Outcome,
    pub rolls: BySide<u32>,
    pub disobeyed: BySide<u32>,
}

impl BattleRow {
    /// Without its number, which follows from its place.
    pub fn packed(&self) -> Vec<u8> {
        let Outcome { winner, ending, turns, points, routed } = self.outcome;
        let mut bytes = [winner.map_or(0, |side| side as u8 + 1), ending as u8, turns].packed();
        [points, routed, self.rolls, self.disobeyed].pack(&mut bytes);
        bytes
    }

    pub fn unpacked(number: u64, mut bytes: &[u8]) -> Option<Self> {
        let mut small = [0_u8; 3];
        small.unpack(&mut bytes)?;
        let ([winner, ending, turns], counts) = (small, [BySide::<u32>::default(); 4].filled_from(bytes)?);
        let [points, routed, rolls, disobeyed] = counts;
        let winner = *[None, Some(Side::First), Some(Side::Second)].get(usize::from(winner))?;
        let outcome = Outcome { winner, ending: *Ending::ALL.get(usize::from(ending))?, turns, points, routed };
        let is_possible = Side::BOTH.into_iter().all(|side| disobeyed[side] <= rolls[side]);
        is_possible.then_some(Self { number, outcome, rolls, disobeyed })
    }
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
        self.fight_stint(self.amount.into(), trials, each)
    }

    pub fn fight_stint(
        self,
        stint: Stint,
        trials: &Trials,
        mut each: Option<EachBattle<'_>>,
    ) -> Result<RunResult<'a>, Stop> {
        let mut result = RunResult { scenario: self.scenario, seed: self.seed, tally: RunTally::new(self.scenario) };
        let wants_rows = each.is_some();
        // An engine learns its scenario as it fights, so each batch leaves its own to a later one.
        let spares = Mutex::new(Vec::new());
        let spares = || spares.lock().unwrap_or_else(PoisonError::into_inner);
        let fight_batch = |batch: Batch<'_>| {
            let spare = spares().pop();
            let mut series = spare.unwrap_or_else(|| Series::new(self.scenario, Luck::seeded(self.seed)));
            let fought = self.fight_batch(&mut series, batch, wants_rows);
            spares().push(series);
            fought
        };
        trials.run_until(
            stint,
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

    fn fight_batch(self, series: &mut Series<'_>, batch: Batch<'_>, wants_rows: bool) -> (RunTally, Vec<BattleRow>) {
        let (mut tally, mut record, mut rows) = (RunTally::new(self.scenario), Record::new(self.scenario), Vec::new());
        for number in batch {
            let outcome = series.record(number, &mut record);
            tally.add(number, series, &outcome, &record);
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
