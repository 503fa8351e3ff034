//! How the chance of winning moves in a battle, and in which turns a CinC's choice counts.

use serde::{Deserialize, Serialize};

use crate::battle::Outcome;
use crate::commander::TurnReview;
use crate::rules::{BySide, Side};
use crate::stats::{Mean, Merge};
use crate::study::findings::Sign;

/// An army takes the lead when its chance reaches this, and keeps it until the other's does. The gap between the two keeps
/// the onlooker's own error from passing for a change.
pub const LEADS_AT: f64 = 0.65;
/// A battle is in effect decided from the turn after which the winner's chance never falls below this.
pub const DECIDED_AT: f64 = 0.9;

/// What the onlooker made of one battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Watched {
    winner: Option<Side>,
    /// The first army's score in it, and its chance in each turn.
    result: f64,
    chances: Vec<f64>,
    /// For each turn, whether the CinC's choice clearly beat his next best.
    is_decision: BySide<Vec<bool>>,
}

/// The battles that the onlooker watched. Batches are merged in order, so they are joined end to end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WatchedBattles(Vec<Watched>);

impl Merge for WatchedBattles {
    fn merge(&mut self, later: Self) {
        self.0.extend(later.0);
    }
}

impl WatchedBattles {
    pub(super) fn add(&mut self, outcome: &Outcome, reviews: &[TurnReview]) {
        // Half a battle each way keeps a chance off none and all, which no correction could move.
        let chance = |it: &TurnReview| (f64::from(it.half_points) + 0.5) / f64::from(2 * TurnReview::BATTLES + 1);
        let is_clear = |lead: Mean| Sign::of(lead.difference_of(2, 1)) == Sign::Positive;
        self.0.push(Watched {
            winner: outcome.winner,
            result: f64::from(outcome.half_points(Side::First)) / 2.0,
            chances: reviews.iter().map(chance).collect(),
            is_decision: BySide::new(|side| reviews.iter().map(|it| it.choices[side].is_some_and(is_clear)).collect()),
        });
    }

    /// The onlooker plays on as if neither CinC would think again, which may wrong one army throughout. So in each turn,
    /// all his odds are multiplied by the factor that makes them agree on average with how those battles ended.
    fn corrected(&self) -> Vec<Watched> {
        let mut battles = self.0.clone();
        for turn in 0..battles.iter().map(|it| it.chances.len()).max().unwrap_or(0) {
            let reached = battles.iter().filter_map(|it| Some((*it.chances.get(turn)?, it.result)));
            let factor = factor_of_odds(&Vec::from_iter(reached));
            battles
                .iter_mut()
                .filter_map(|it| it.chances.get_mut(turn))
                .for_each(|it| *it = with_odds_times(factor, *it));
        }
        battles
    }
}

fn with_odds_times(factor: f64, chance: f64) -> f64 {
    factor * chance / (factor * chance + 1.0 - chance)
}

/// From each battle's chance and result, by bisection.
fn factor_of_odds(battles: &[(f64, f64)]) -> f64 {
    let (mut low, mut high) = (1e-3_f64, 1e3);
    for _ in 0..40 {
        let middle = (low * high).sqrt();
        let excess: f64 = battles.iter().map(|(chance, result)| with_odds_times(middle, *chance) - result).sum();
        if excess > 0.0 { high = middle } else { low = middle }
    }
    low
}

/// Each list has an entry for each turn, from the battles that lasted so long.
#[derive(Clone, Debug, Default)]
pub struct Drama {
    /// By the winner: his chance, out of `FULL`.
    pub chance_of_winner: BySide<Vec<Mean>>,
    /// 1 where the CinC's choice clearly beat his next best.
    pub is_decision: BySide<Vec<Mean>>,
    /// These have a value for each battle.
    pub decisions: BySide<Mean>,
    pub lead_changes: Mean,
    /// Only for a battle that someone won.
    pub decided_in: Mean,
}

fn add_by_turn(sums: &mut Vec<Mean>, values: impl ExactSizeIterator<Item = i64>) {
    sums.resize(sums.len().max(values.len()), Mean::default());
    sums.iter_mut().zip(values).for_each(|(sum, value)| sum.add(value));
}

impl Drama {
    /// The steps in which a chance is summed.
    pub const FULL: u32 = 10_000;

    pub(super) fn of(watched: &WatchedBattles) -> Self {
        let mut drama = Self::default();
        for Watched { winner, result, chances, is_decision } in watched.corrected() {
            for (side, turns) in is_decision.iter() {
                drama.decisions[side].add(turns.iter().filter(|is| **is).count() as i64);
                add_by_turn(&mut drama.is_decision[side], turns.iter().map(|is| i64::from(*is)));
            }
            drama.lead_changes.add(lead_changes(chances.iter().copied().chain([result])));
            if let Some(winner) = winner {
                let own = Vec::from_iter(
                    chances.iter().map(|first| if winner == Side::First { *first } else { 1.0 - first }),
                );
                let steps = own.iter().map(|chance| (chance * f64::from(Self::FULL)).round() as i64);
                add_by_turn(&mut drama.chance_of_winner[winner], steps);
                drama.decided_in.add(decided_in(&own));
            }
        }
        drama
    }
}

fn lead_changes(chances_of_the_first: impl Iterator<Item = f64>) -> i64 {
    let has_a_leader = |chance: &f64| *chance >= LEADS_AT || *chance <= 1.0 - LEADS_AT;
    let leaders = Vec::from_iter(chances_of_the_first.filter(has_a_leader).map(|chance| chance > 0.5));
    leaders.windows(2).filter(|pair| pair[0] != pair[1]).count() as i64
}

/// The last turn that began with the winner's chance in doubt, or 0 if none did.
fn decided_in(chances_of_the_winner: &[f64]) -> i64 {
    chances_of_the_winner.iter().rposition(|chance| *chance < DECIDED_AT).map_or(0, |turn| turn as i64 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_of_one_to_four_are_corrected_to_evens_if_half_such_battles_are_won() {
        assert!((factor_of_odds(&[(0.2, 1.0), (0.2, 0.0)]) - 4.0).abs() < 1e-6);
        assert!((with_odds_times(4.0, 0.2) - 0.5).abs() < 1e-12);
    }

    #[test]
    fn the_lead_changes_only_from_one_clear_leader_to_the_other() {
        assert_eq!(lead_changes([0.5, 0.6, 0.4, 0.6, 1.0].into_iter()), 0);
        assert_eq!(lead_changes([0.7, 0.5, 0.7, 0.3, 0.6, 0.2, 1.0].into_iter()), 2);
    }

    #[test]
    fn a_battle_is_decided_in_the_last_turn_that_began_in_doubt() {
        assert_eq!(
            [decided_in(&[0.5, 0.95, 0.8, 0.9, 1.0]), decided_in(&[0.95, 1.0]), decided_in(&[0.2, 0.1])],
            [3, 0, 2]
        );
    }
}
