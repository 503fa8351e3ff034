//! Where the dice fall against the results: what each total means for one roll.

use super::{Fraction, fraction};
use crate::dice::{Pool, Total, Ways};
use crate::formula::Fact;
use crate::rules::{Given, OrderRoll, Response, Verdict};

/// From the lowest total up, and with those that are rolled again.
#[derive(Clone, Debug, Default)]
pub struct Throws(Vec<JudgedTotal>);

#[derive(Clone, Copy, Debug)]
pub struct JudgedTotal {
    pub total: Total,
    pub ways: Ways,
    pub verdict: Verdict,
    pub response: Response,
}

/// Some totals of the dice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Naturals {
    /// The first and the last of each run of totals that count however they are made.
    pub spans: Vec<(i16, i16)>,
    pub with_doubles: Vec<i16>,
    pub without_doubles: Vec<i16>,
}

impl Naturals {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The highest, if they are all the totals of the `dice` up to that.
    pub fn up_to(&self, dice: &Pool) -> Option<i16> {
        let is_plain = self.with_doubles.is_empty() && self.without_doubles.is_empty();
        match self.spans[..] {
            [(first, last)] if is_plain && first == dice.totals()[0].0.natural => Some(last),
            _ => None,
        }
    }
}

impl Throws {
    /// With so much `added` to the dice. The error is a fact that a result row needs, and that is not `given`.
    pub fn of(roll: OrderRoll<'_>, added: i32, given: &Given) -> Result<Self, Fact> {
        let judged = |&(total, ways): &(Total, Ways), verdict: Verdict| JudgedTotal {
            total,
            ways,
            verdict,
            response: verdict.response(roll.rules),
        };
        let totals = roll.rules.dice.totals().iter();
        let all: Vec<_> =
            given.answer(|facts| totals.clone().map(|it| judged(it, roll.judge(it.0, added, facts))).collect())?;
        let is_endless = all.iter().all(|it| it.response == Response::Reroll);
        Ok(Self(if is_endless { totals.map(|it| judged(it, Verdict::Endless)).collect() } else { all }))
    }

    pub fn iter(&self) -> impl Iterator<Item = JudgedTotal> + Clone {
        self.0.iter().copied()
    }

    /// Whether the man does the same on every total.
    pub fn is_like(&self, other: &Self) -> bool {
        self.iter().map(|it| it.response).eq(other.iter().map(|it| it.response))
    }

    /// The totals whose response `counts`.
    pub fn on_which(&self, counts: impl Fn(Response) -> bool) -> Naturals {
        let (mut found, mut is_in_span) = (Naturals::default(), false);
        for alike in self.0.chunk_by(|a, b| a.total.natural == b.total.natural) {
            let natural = alike[0].total.natural;
            let is_whole = alike.iter().all(|it| counts(it.response));
            match (found.spans.last_mut(), alike.iter().find(|it| counts(it.response))) {
                (Some((_, last)), _) if is_whole && is_in_span => *last = natural,
                _ if is_whole => found.spans.push((natural, natural)),
                (_, Some(one)) if one.total.doubles => found.with_doubles.push(natural),
                (_, Some(_)) => found.without_doubles.push(natural),
                (_, None) => {}
            }
            is_in_span = is_whole;
        }
        found
    }

    /// The chance that the roll ends on a total that `counts`.
    pub fn chance(&self, counts: impl Fn(&JudgedTotal) -> bool) -> Fraction {
        let endings = self.iter().filter(|it| it.response != Response::Reroll);
        let sum = |totals: &mut dyn Iterator<Item = JudgedTotal>| totals.map(|it| it.ways).sum::<Ways>();
        fraction(sum(&mut endings.clone().filter(counts)), sum(&mut endings.clone()))
    }
}
