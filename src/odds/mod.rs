//! Exact chances, found by applying the rules' rows to every throw of the dice.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::{BigRational, Ratio};
use num_traits::ToPrimitive;

use crate::dice::Ways;
use crate::formula::Fact;
use crate::rules::{Brigadier, Conduct, Given, GivenRoll, Order, OrderRoll, Reception, Recruit, Response, Rules};
use crate::source::{Word, words};

mod career;
mod resending;
#[cfg(test)]
mod tests;
mod throws;

pub use career::{CareerChain, RollChances};
pub use resending::in_force;
pub use throws::{Naturals, Throws};

pub type Fraction = BigRational;

fn fraction(part: impl Into<BigInt>, whole: impl Into<BigInt>) -> Fraction {
    Fraction::new(part.into(), whole.into())
}

/// The nearest float.
pub fn decimal(fraction: &Fraction) -> f64 {
    // A chance that is not certain must not round to 0 or 1.
    match fraction.to_f64().unwrap_or(f64::NAN) {
        0.0 if !fraction.is_integer() => f64::MIN_POSITIVE,
        1.0 if !fraction.is_integer() => 1.0_f64.next_down(),
        nearest => nearest,
    }
}

/// The plain fraction that a formula's share stands for: 3/10 for 0.1 × 3, whatever rounding did to it.
pub fn simplest(share: f64) -> Fraction {
    let (part, whole) = Ratio::<i32>::approximate_float(share).unwrap_or_default().into();
    fraction(part, whole)
}

words! {
    /// What comes of a roll for an order. One of these always does.
    pub enum RollOutcome {
        Assault = "assault",
        Oppose = "oppose",
        Hold = "hold",
        Retreat = "retreat",
        Delayed = "delayed",
        CarriesOn = "carries-on",
        Withdraw = "withdraw",
    }
}

impl RollOutcome {
    pub fn of(reception: Reception) -> Self {
        match (reception.response, reception.conduct) {
            (Response::Delays(_), _) => Self::Delayed,
            (Response::Ignores, _) => Self::CarriesOn,
            (_, Conduct::Assault) => Self::Assault,
            (_, Conduct::Oppose) => Self::Oppose,
            (_, Conduct::Hold) => Self::Hold,
            (_, Conduct::Retreat) => Self::Retreat,
            (_, Conduct::Withdraw) => Self::Withdraw,
        }
    }

    /// The conducts that are in the game, and each of the others that some result row gives.
    pub fn all_under(rules: &Rules) -> Vec<Self> {
        let is_given = |upshot: &Self| match upshot {
            Self::Delayed => rules.results.iter().any(|row| matches!(row.then, Response::Delays(_))),
            Self::CarriesOn => rules.results.iter().any(|row| row.then == Response::Ignores),
            Self::Assault | Self::Oppose | Self::Hold | Self::Retreat => true,
            Self::Withdraw => rules.withdraw.is_on,
        };
        Self::ALL.iter().copied().filter(is_given).collect()
    }
}

/// The roll for an order that has arrived, by a man who is under some other order.
#[derive(Clone, Debug)]
pub struct ExactRoll<'a> {
    pub roll: OrderRoll<'a>,
    pub worked_out: GivenRoll,
}

impl<'a> ExactRoll<'a> {
    /// The error is a fact that a result row needs, and that is not `given`.
    pub fn new(roll: OrderRoll<'a>, given: &Given) -> Result<Self, Fact> {
        let roll = OrderRoll { in_person: given.is_in_person(), ..roll };
        Ok(Self { roll, worked_out: given.work_out(roll)? })
    }

    /// The chance of a reception that `counts`.
    pub fn chance(&self, counts: impl Fn(Reception) -> bool) -> Fraction {
        let part: Ways = self.receptions().filter(|(reception, _)| counts(*reception)).map(|(_, ways)| ways).sum();
        fraction(part, self.all_ways())
    }

    /// Each upshot that the rules can give, with its chance. They add up to 1.
    pub fn upshots(&self) -> Vec<(RollOutcome, Fraction)> {
        let with_chance = |upshot| (upshot, self.chance(|reception| RollOutcome::of(reception) == upshot));
        RollOutcome::all_under(self.roll.rules).into_iter().map(with_chance).collect()
    }

    /// `given` is that of `new`.
    pub fn throws(&self, given: &Given) -> Throws {
        Throws::of(self.roll, self.worked_out.added, given).expect("the same facts served for the odds")
    }

    fn receptions(&self) -> impl Iterator<Item = (Reception, Ways)> {
        let another = if self.roll.sent == Order::Hold { Conduct::Oppose } else { Conduct::Hold };
        self.worked_out.odds.receptions(self.roll, another)
    }

    fn all_ways(&self) -> Ways {
        self.worked_out.odds.all_ways(self.roll)
    }
}

/// Every man whom `recruit` may turn out to be, with his chance.
pub fn recruits(recruit: Recruit, rules: &Rules) -> Vec<(Brigadier, Fraction)> {
    let characters: Vec<_> = recruit.character.map_or_else(|| recruit.characters(rules).collect(), |own| vec![own]);
    let mut ways = BTreeMap::new();
    for character in rules.characters.iter() {
        let faces = characters.iter().filter(|face| **face == character).count();
        let Some(face) = characters.iter().position(|face| *face == character) else { continue };
        for rating in 0..rules.rating_table.len() {
            *ways.entry(recruit.appoint(rules, |_| rating, |_| face)).or_insert(0) += faces;
        }
    }
    let whole: usize = ways.values().sum();
    ways.into_iter().map(|(man, count)| (man, fraction(count, whole))).collect()
}
