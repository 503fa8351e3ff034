//! Every candidate against every other, from both sides of the table.

use serde::{Deserialize, Serialize};

use super::{Candidate, Lineup, Varies};
use crate::dice::Luck;
use crate::doctrine::Doctrine;
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::source::{Argument, Context, Problem, Problems};
use crate::stats::{Estimate, Mean, Merge, merge_fields};
use crate::study::battles::NumberedBattles;
use crate::study::record::Record;
use crate::trials::{Amount, Batch, Stop, Trials};

#[derive(Clone, Debug)]
pub struct Tournament<'a> {
    lineup: &'a Lineup,
    players: Vec<&'a Candidate>,
    /// A table is the scenario with one player as the first army and another as the second. They are listed row by row.
    tables: Vec<Scenario>,
}

/// Half points, each summed over the battles that share one number and so one set of dice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct TournamentSums {
    battles: u64,
    /// The first army's half points, for each table.
    as_first: Vec<Mean>,
    /// One player's against another from both sides, laid out like the tables.
    matches: Vec<Mean>,
    /// Each player's against all others, and that less the first player's.
    overall: Vec<Mean>,
    leads: Vec<Mean>,
}
merge_fields!(TournamentSums: battles, as_first, matches, overall, leads);

#[derive(Clone, Debug)]
pub struct TournamentResult<'a> {
    pub lineup: &'a Lineup,
    pub players: Vec<&'a Candidate>,
    pub seed: u64,
    sums: TournamentSums,
}

impl<'a> Tournament<'a> {
    /// Every candidate must fit both armies.
    pub fn new(lineup: &'a Lineup, context: &Context) -> Result<Self, Problems> {
        let players: Vec<&Candidate> = lineup.candidates.iter().filter(|candidate| !candidate.is_control).collect();
        let (mut tables, mut problems) = (Vec::new(), Problems::default());
        for pair in players.iter().flat_map(|first| players.iter().map(move |second| [first, second])) {
            let mut table = lineup.scenario.clone();
            for (side, player) in Side::BOTH.into_iter().zip(pair) {
                let (army, own) = (&mut table.armies[side], &player.scenario.armies[lineup.side]);
                match lineup.varies {
                    Varies::Strategies => {
                        seat(&mut army.strategy, &own.strategy, &lineup.scenario, side, &mut problems)
                    }
                    Varies::Plans => seat(&mut army.plan, &own.plan, &lineup.scenario, side, &mut problems),
                    Varies::RuleSets => {
                        let cause = "rule sets cannot fight each other, since both armies play by the same rules";
                        let [strategies, plans, tournament] =
                            [Argument::Strategies, Argument::Plans, Argument::Tournament]
                                .map(|argument| context.name(argument));
                        let fix = format!("use {strategies} or {plans}, or leave out {tournament}");
                        return Err(Problem::new(cause, fix).into());
                    }
                }
            }
            tables.push(table);
        }
        problems.finish(Some(Self { lineup, players, tables }))
    }

    pub fn fight(&self, seed: u64, amount: Amount, trials: &Trials) -> Result<TournamentResult<'a>, Stop> {
        let sums = self.empty_sums();
        let mut result = TournamentResult { lineup: self.lineup, players: self.players.clone(), seed, sums };
        trials.run_until(
            amount,
            &mut result,
            TournamentResult::widest_reach,
            |batch| self.fight_batch(seed, batch),
            |result, sums| {
                result.sums.merge(sums);
                Ok(())
            },
        )?;
        Ok(result)
    }

    fn empty_sums(&self) -> TournamentSums {
        let (each_table, each_player) =
            (vec![Mean::default(); self.tables.len()], vec![Mean::default(); self.players.len()]);
        TournamentSums {
            battles: 0,
            as_first: each_table.clone(),
            matches: each_table,
            overall: each_player.clone(),
            leads: each_player,
        }
    }

    fn fight_batch(&self, seed: u64, batch: Batch<'_>) -> TournamentSums {
        let (count, mut sums) = (self.players.len(), self.empty_sums());
        let at_table = |(table, scenario): (usize, &Scenario)| -> Vec<i64> {
            let (mut numbered, mut record) =
                (NumberedBattles::new(scenario, Luck::seeded(seed), batch.interrupt), Record::new(scenario));
            let battle = |number| numbered.record(number, &mut record).half_points(Side::First).into();
            batch.clone().filter(|_| table / count != table % count).map(battle).collect()
        };
        let points: Vec<Vec<i64>> = self.tables.iter().enumerate().map(at_table).collect();
        // If the work was canceled midway, the last table that is fought has the fewest battles.
        for (battle, _) in points[count * count - 2].iter().enumerate() {
            sums.battles += 1;
            let mut first_total = 0;
            for player in 0..count {
                let mut total = 0;
                for other in (0..count).filter(|other| *other != player) {
                    let (home, away) =
                        (points[player * count + other][battle], 2 - points[other * count + player][battle]);
                    sums.as_first[player * count + other].add(home);
                    sums.matches[player * count + other].add(home + away);
                    total += home + away;
                }
                first_total = if player == 0 { total } else { first_total };
                sums.overall[player].add(total);
                sums.leads[player].add(total - first_total);
            }
        }
        sums
    }
}

/// Gives a plan or strategy to `side`, and compiles it again, since that army's brigades may have other names.
fn seat<D: Doctrine>(chair: &mut D, player: &D, scenario: &Scenario, side: Side, problems: &mut Problems) {
    if let Some(seated) =
        scenario.with_names(side, |names| D::compile(player.document().clone(), Some(names), problems))
    {
        *chair = seated;
    }
}

impl TournamentResult<'_> {
    /// The battles that each pair fought from each side.
    pub fn battles(&self) -> u64 {
        self.sums.battles
    }

    /// The score of `player` against `other`, over both sides. `None` against himself.
    pub fn against(&self, player: usize, other: usize) -> Option<Estimate> {
        self.sums.matches[player * self.players.len() + other].share_of(4)
    }

    /// The same when `player` has the first army.
    pub fn as_first(&self, player: usize, other: usize) -> Option<Estimate> {
        self.sums.as_first[player * self.players.len() + other].share_of(2)
    }

    /// The same when `player` has the second army.
    pub fn as_second(&self, player: usize, other: usize) -> Option<Estimate> {
        let Estimate { value, low, high } = self.as_first(other, player)?;
        Some(Estimate { value: 1.0 - value, low: 1.0 - high, high: 1.0 - low })
    }

    /// How far the widest interval of any pairing reaches.
    pub fn widest_reach(&self) -> Option<f64> {
        let count = self.players.len();
        let scores = (0..count * count).filter_map(|pair| self.against(pair / count, pair % count));
        scores.map(|score| score.reach()).reduce(f64::max)
    }

    fn rivals(&self) -> u32 {
        self.players.len() as u32 - 1
    }

    /// The player's mean score against all others.
    pub fn overall(&self, player: usize) -> Option<Estimate> {
        self.sums.overall[player].share_of(4 * self.rivals())
    }

    /// That score less the first player's, with the interval widened for every rival.
    pub fn difference(&self, player: usize) -> Option<Estimate> {
        let lead =
            self.sums.leads[player].difference_of(4 * self.rivals(), u64::from(self.rivals()) * self.lineup.scenarios);
        if player == 0 { Some(Estimate::exact(0.0)) } else { lead }
    }
}
