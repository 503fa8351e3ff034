//! How many battles ended in each way.

use serde::{Deserialize, Serialize};

use crate::battle::{Ending, Outcome};
use crate::rules::Side;
use crate::stats::Merge;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WayToEnd {
    pub winner: Option<Side>,
    pub ending: Ending,
    /// The position of the victory row, if one ended it.
    pub victory: Option<u8>,
}

impl WayToEnd {
    /// The first army's wins, then the second's, and then the draws.
    fn rank(self) -> (u8, u8, Option<u8>) {
        (self.winner.map_or(2, |side| side as u8), self.ending as u8, self.victory)
    }
}

/// Only the ways that came up, always in the same order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Endings(Vec<(WayToEnd, u64)>);

impl Endings {
    #[inline]
    pub(super) fn add(&mut self, outcome: &Outcome) {
        self.count(WayToEnd { winner: outcome.winner, ending: outcome.ending, victory: outcome.victory }, 1);
    }

    fn count(&mut self, way: WayToEnd, battles: u64) {
        match self.0.binary_search_by_key(&way.rank(), |(known, _)| known.rank()) {
            Ok(at) => self.0[at].1 += battles,
            Err(at) => self.0.insert(at, (way, battles)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (WayToEnd, u64)> {
        self.0.iter().copied()
    }

    /// The way in which an army won most of its wins, if there is one.
    pub fn usual_win(&self, side: Side) -> Option<WayToEnd> {
        let wins = || self.iter().filter(|(way, _)| way.winner == Some(side));
        let all: u64 = wins().map(|(_, battles)| battles).sum();
        wins().find(|(_, battles)| 2 * battles > all).map(|(way, _)| way)
    }
}

impl Merge for Endings {
    fn merge(&mut self, other: Self) {
        other.iter().for_each(|(way, battles)| self.count(way, battles));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_way_is_usual_only_if_it_brings_over_half_of_the_wins() {
        let way = |ending| WayToEnd { winner: Some(Side::First), ending, victory: None };
        let mut endings = Endings::default();
        endings.count(WayToEnd { winner: None, ..way(Ending::LastTurn) }, 50);
        endings.count(way(Ending::LastTurn), 4);
        endings.count(way(Ending::ArmyBroke), 4);
        assert_eq!(endings.usual_win(Side::First), None);
        endings.count(way(Ending::LastTurn), 1);
        assert_eq!(endings.usual_win(Side::First), Some(way(Ending::LastTurn)));
    }
}
