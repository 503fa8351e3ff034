//! Exact chances, found by walking every face of the die through `rules`.

use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use crate::rules::{Brigadier, Conduct, Order, Reception, Recruit, Rules, Summons, may_send_runner};
use crate::source::Word;

#[cfg(test)]
mod tests;

pub type Fraction = BigRational;

fn fraction(part: usize, whole: usize) -> Fraction {
    Fraction::new(part.into(), whole.into())
}

/// The nearest float.
pub fn decimal(fraction: &Fraction) -> f64 {
    fraction.to_f64().unwrap_or(f64::NAN)
}

/// How many of the equally likely faces give a reception that `counts`, and how many faces there are.
#[inline]
pub fn count_faces(summons: Summons<'_>, sent: Order, counts: impl Fn(Reception) -> bool) -> (usize, usize) {
    summons.faces().fold((0, 0), |(part, whole), (_, verdict)| {
        (part + usize::from(counts(summons.receive(sent, verdict))), whole + 1)
    })
}

/// The chance that a runner with the order `sent` gets a reception that `counts`.
pub fn chance(summons: Summons<'_>, sent: Order, counts: impl Fn(Reception) -> bool) -> Fraction {
    let (part, whole) = count_faces(summons, sent, counts);
    fraction(part, whole)
}

/// Every man whom `recruit` may turn out to be, with his chance.
pub fn recruits(recruit: Recruit, rules: &Rules) -> Vec<(Brigadier, Fraction)> {
    let (ratings, characters) = (rules.rating_table.len(), recruit.characters(rules).count());
    let mut ways = std::collections::BTreeMap::new();
    for rating in 0..ratings {
        for character in 0..characters {
            *ways.entry(recruit.appoint(rules, |_| rating, |_| character)).or_insert(0) += 1;
        }
    }
    ways.into_iter().map(|(man, count)| (man, fraction(count, ratings * characters))).collect()
}

/// The chance that `sent` is in force after each of `turns` turns, when the CinC sends runners until it is, and each
/// takes `journey` turns. The brigadier starts under another order.
pub fn in_force(summons: Summons<'_>, sent: Order, journey: u16, turns: u8) -> Vec<Fraction> {
    let good = chance(summons, sent, |reception| reception.conduct == sent);
    // A coward who is sent Hold and retreats is holding by the next turn, so he is sent no more runners.
    let late = chance(summons, sent, |reception| reception.conduct != sent && reception.conduct.lasting() == sent);
    let bad = Fraction::one() - &good - &late;
    // Runners who come after the last turn are all alike, which keeps the states few.
    let too_late = u16::from(turns) + 1;
    let mut chances = Vec::new();
    let mut states = std::collections::BTreeMap::from([(Chase::default(), Fraction::one())]);
    for turn in 1..=u16::from(turns) {
        let mut next = std::collections::BTreeMap::new();
        let mut now = Fraction::zero();
        for (chase, weight) in states {
            let chase = chase.dispatch((turn + journey - 1).min(too_late), summons.rules);
            let mut branch = |share: &Fraction, is_in_force: bool, settles: bool| {
                let weight = &weight * share;
                if is_in_force {
                    now += &weight;
                }
                if !weight.is_zero() {
                    *next.entry(chase.after(turn, settles)).or_insert_with(Fraction::zero) += weight;
                }
            };
            if chase.arrivals.first() == Some(&turn) {
                branch(&good, true, true);
                branch(&late, false, true);
                branch(&bad, false, false);
            } else {
                branch(&Fraction::one(), chase.adopted, chase.adopted);
            }
        }
        chances.push(now);
        states = next;
    }
    chances
}

/// Where the resending stands. With several runners on the road, a late one can undo what an early one did.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Chase {
    adopted: bool,
    any_sent: bool,
    arrivals: Vec<u16>,
}

impl Chase {
    fn dispatch(mut self, arrival: u16, rules: &Rules) -> Self {
        if !self.adopted && may_send_runner(self.arrivals.len() as u8, self.any_sent.into(), rules) {
            self.any_sent = true;
            self.arrivals.push(arrival);
            self.arrivals.dedup();
        }
        self
    }

    fn after(&self, turn: u16, adopted: bool) -> Self {
        Self {
            adopted,
            any_sent: self.any_sent,
            arrivals: self.arrivals.iter().copied().filter(|at| *at > turn).collect(),
        }
    }
}

/// The chance of each thing that he may do, in the order of `Conduct::ALL`.
pub fn conducts(summons: Summons<'_>, sent: Order) -> impl Iterator<Item = (Conduct, Fraction)> {
    Conduct::ALL.iter().map(move |&conduct| (conduct, chance(summons, sent, |reception| reception.conduct == conduct)))
}
