//! Fighting one shard of a study.

use std::io;

use super::frames::encode;
use crate::study::campaign::Campaigns;
use crate::study::run::{BattleRow, EachBattle, Run};
use crate::study::sweep::Sweep;
use crate::trials::{Shard, Stop, Trials, Workload};

/// The studies that can be divided into shards, loaded and ready to fight.
#[derive(Clone, Copy)]
pub enum Divisible<'a> {
    Run { run: Run<'a>, each: bool },
    Sweep(&'a Sweep<'a>),
    Campaigns(Campaigns<'a>),
}

impl Divisible<'_> {
    /// Hands `save` the contents of each frame after the label. A sweep skips the first `cells_done` of the shard.
    pub fn fight(
        self,
        shard: Shard,
        cells_done: u64,
        trials: &Trials,
        mut save: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(), Stop> {
        match self {
            Self::Run { run, each } => {
                let mut save_battle = |battle: &BattleRow| save(&encode(battle)?);
                let each = each.then_some::<EachBattle<'_>>(&mut save_battle);
                let result = run.fight_part(Workload::of_shard(shard, run.amount), trials, each)?;
                Ok(save(&encode(&result.tally)?)?)
            }
            Self::Sweep(sweep) => sweep.fight(trials, shard, cells_done, |sums| save(&encode(&sums)?)),
            Self::Campaigns(campaigns) => {
                let result = campaigns.fight_part(Workload::of_shard(shard, campaigns.amount), trials)?;
                Ok(save(&encode(&result.tally)?)?)
            }
        }
    }
}
