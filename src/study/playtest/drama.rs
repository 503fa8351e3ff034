//! How the chance of winning moves in a battle, and in which turns a CinC's choice counts.

use crate::battle::Outcome;
use crate::engine::{ONLOOKER_BATTLES, TurnReview};
use crate::rules::{BySide, Side};
use crate::stats::{Mean, merge_fields};
use crate::study::findings::Sign;

/// An army takes the lead when its chance reaches this, and keeps it until the other's does. The gap between the two keeps
/// the onlooker's own error from passing for a change.
pub const LEADS_AT: f64 = 0.65;
/// A battle is in effect decided from the turn after which the winner's chance never falls below this.
pub const DECIDED_AT: f64 = 0.9;

/// Each list has an entry for each turn, from the battles that lasted so long.
#[derive(Clone, Debug, Default)]
pub struct DramaTally {
    /// By the winner: his half points in the onlooker's battles.
    pub chance_of_winner: BySide<Vec<Mean>>,
    /// 1 where the CinC's choice clearly beat his next best.
    pub is_decision: BySide<Vec<Mean>>,
    /// These have a value for each battle.
    pub decisions: BySide<Mean>,
    pub lead_changes: Mean,
    /// Only for a battle that someone won.
    pub decided_in: Mean,
}
merge_fields!(DramaTally: chance_of_winner, is_decision, decisions, lead_changes, decided_in);

fn add_by_turn(sums: &mut Vec<Mean>, values: impl ExactSizeIterator<Item = i64>) {
    sums.resize(sums.len().max(values.len()), Mean::default());
    sums.iter_mut().zip(values).for_each(|(sum, value)| sum.add(value));
}

impl DramaTally {
    /// The most half points that the onlooker's battles can give.
    pub const FULL: u32 = 2 * ONLOOKER_BATTLES;

    pub(super) fn add(&mut self, outcome: &Outcome, reviews: &[TurnReview]) {
        let half_points = |side: Side| {
            reviews.iter().map(move |it| if side == Side::First { it.half_points } else { Self::FULL - it.half_points })
        };
        let chances = |side| half_points(side).map(|it| f64::from(it) / f64::from(Self::FULL));
        for side in Side::BOTH {
            let is_clear = |lead: Mean| Sign::of(lead.difference_of(2, 1)) == Sign::Positive;
            let turns = reviews.iter().map(|review| i64::from(review.choices[side].is_some_and(is_clear)));
            self.decisions[side].add(turns.clone().sum::<i64>());
            add_by_turn(&mut self.is_decision[side], turns);
        }
        let result = f64::from(outcome.half_points(Side::First)) / 2.0;
        self.lead_changes.add(lead_changes(chances(Side::First).chain([result])));
        if let Some(winner) = outcome.winner {
            add_by_turn(&mut self.chance_of_winner[winner], half_points(winner).map(i64::from));
            self.decided_in.add(decided_in(&Vec::from_iter(chances(winner))));
        }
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
