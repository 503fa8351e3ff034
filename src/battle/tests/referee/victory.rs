//! A scenario's victory rows, with facts that the referee works out himself.

use super::{Fate, Referee};
use crate::battle::BrigadeId;
use crate::formula::{Fact, Facts};
use crate::rules::Side;

struct Winner<'a>(&'a Referee<'a>, Side);

impl Facts for Winner<'_> {
    fn get(&self, fact: Fact) -> f64 {
        let Self(referee, side) = *self;
        let losses = |side| referee.count(side, Fate::Routed) as f64 / referee.pieces[side].len() as f64;
        let brigades =
            |side: Side| (0..referee.scenario.armies[side].brigades.len()).map(move |index| BrigadeId { side, index });
        let fate =
            |named: u8| referee.post(brigades(side).chain(brigades(side.enemy())).nth(named.into()).unwrap()).fate;
        match fact {
            Fact::Turn => referee.turn.into(),
            Fact::TurnsLeft => (referee.turn..=referee.scenario.turns).count() as f64,
            Fact::Losses => losses(side),
            Fact::EnemyLosses => losses(side.enemy()),
            Fact::Lead => f64::from(referee.points(side)) - f64::from(referee.points(side.enemy())),
            Fact::Exited => referee.count(side, Fate::Exited) as f64,
            Fact::EnemyExited => referee.count(side.enemy(), Fate::Exited) as f64,
            Fact::Holder(place) => referee.holders[usize::from(place)].map_or(2.0, |holder| (holder != side).into()),
            Fact::Broken(named) => (fate(named) == Fate::Routed).into(),
            Fact::Arrived(named) => (fate(named) != Fate::ToCome).into(),
            _ => panic!("a victory row asks for {fact:?}"),
        }
    }
}

impl Referee<'_> {
    /// The position of the first row that holds.
    pub(super) fn victory(&mut self) -> Option<usize> {
        let rows = &self.scenario.victories;
        let holding = Vec::from_iter(
            (0..rows.len()).filter(|row| rows[*row].when.meaning.holds(&Winner(self, rows[*row].winner))),
        );
        self.note_if(holding.len() > 1, "two victory rows hold");
        holding.first().copied()
    }
}
