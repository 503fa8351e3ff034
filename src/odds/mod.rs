//! Exact chances, found by applying `rules` to every face of the die.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use crate::rules::{
    Brigadier, Character, Conduct, Order, OrderRoll, Reception, Recruit, Rules, Verdict, may_send_runner,
};
use crate::source::Word;

mod career;
#[cfg(test)]
mod tests;

pub use career::{CareerChain, RollChances};

pub type Fraction = BigRational;

fn fraction(part: usize, whole: usize) -> Fraction {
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

/// The equally likely faces of one man's roll, counted by what they make him do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Faces {
    passes: u8,
    saves_face: u8,
    willful: u8,
}

impl Faces {
    #[inline]
    pub fn of(order_roll: OrderRoll<'_>) -> Self {
        let mut faces = Self::default();
        for (_, verdict) in order_roll.faces() {
            faces.passes += u8::from(verdict.passed());
            faces.saves_face += u8::from(verdict == Verdict::SavesFace);
            faces.willful += u8::from(!verdict.passed() && verdict != Verdict::SavesFace);
        }
        faces
    }

    /// How many faces pass, whatever the order sent, and how many faces there are.
    pub fn passing(self) -> (u8, u8) {
        (self.passes, self.passes + self.saves_face + self.willful)
    }

    /// How many faces give a reception that `counts`, and how many faces there are.
    #[inline]
    pub fn count(self, order_roll: OrderRoll<'_>, sent: Order, counts: impl Fn(Reception) -> bool) -> (usize, usize) {
        let kinds =
            [(self.passes, Verdict::Below), (self.saves_face, Verdict::SavesFace), (self.willful, Verdict::Above)];
        kinds.into_iter().fold((0, 0), |(part, whole), (faces, verdict)| {
            (
                part + usize::from(faces) * usize::from(counts(order_roll.receive(sent, verdict))),
                whole + usize::from(faces),
            )
        })
    }
}

/// How many of the equally likely faces give a reception that `counts`, and how many faces there are.
#[inline]
pub fn count_faces(order_roll: OrderRoll<'_>, sent: Order, counts: impl Fn(Reception) -> bool) -> (usize, usize) {
    Faces::of(order_roll).count(order_roll, sent, counts)
}

/// The chance that a runner with the order `sent` gets a reception that `counts`.
pub fn chance(order_roll: OrderRoll<'_>, sent: Order, counts: impl Fn(Reception) -> bool) -> Fraction {
    let (part, whole) = count_faces(order_roll, sent, counts);
    fraction(part, whole)
}

/// Every man whom `recruit` may turn out to be, with his chance.
pub fn recruits(recruit: Recruit, rules: &Rules) -> Vec<(Brigadier, Fraction)> {
    let characters: Vec<_> = recruit.character.map_or_else(|| recruit.characters(rules).collect(), |own| vec![own]);
    let mut ways = BTreeMap::new();
    for &character in Character::ALL {
        let faces = characters.iter().filter(|face| **face == character).count();
        let Some(face) = characters.iter().position(|face| *face == character) else { continue };
        for rating in 0..rules.rating_table.len() {
            *ways.entry(recruit.appoint(rules, |_| rating, |_| face)).or_insert(0) += faces;
        }
    }
    let whole = ways.values().sum();
    ways.into_iter().map(|(man, count)| (man, fraction(count, whole))).collect()
}

/// The chance that `sent` is in force after each of `turns` turns, when the CinC sends runners until it is, and each
/// takes `journey` turns. The brigadier starts under another order.
pub fn in_force(order_roll: OrderRoll<'_>, sent: Order, journey: u16, turns: u8) -> Vec<Fraction> {
    let (good, faces) = count_faces(order_roll, sent, |reception| reception.conduct == sent);
    // A coward who is sent Hold and retreats is holding by the next turn, so he is sent no more runners.
    let (late, _) =
        count_faces(order_roll, sent, |reception| reception.conduct != sent && reception.conduct.lasting() == sent);
    // All arrivals after the last turn count as one, which keeps the number of states small.
    let too_late = u16::from(turns) + 1;
    let mut chances = Vec::new();
    // Each state's chance is kept as a count out of `whole`, since reducing a fraction for every state is slow.
    let mut whole = BigInt::one();
    let mut states = BTreeMap::from([(Resending::default(), BigInt::one())]);
    for turn in 1..=u16::from(turns) {
        let mut next = BTreeMap::new();
        let mut now = BigInt::zero();
        for (resending, ways) in states {
            let resending = resending.dispatch((turn + journey - 1).min(too_late), order_roll.rules);
            let mut branch = |faces: usize, is_in_force: bool, settles: bool| {
                if faces > 0 {
                    let ways = &ways * faces;
                    if is_in_force {
                        now += &ways;
                    }
                    *next.entry(resending.after(turn, settles)).or_insert_with(BigInt::zero) += ways;
                }
            };
            if resending.arrivals.first() == Some(&turn) {
                branch(good, true, true);
                branch(late, false, true);
                branch(faces - good - late, false, false);
            } else {
                branch(faces, resending.adopted, resending.adopted);
            }
        }
        whole *= faces;
        chances.push(Fraction::new(now, whole.clone()));
        states = next;
    }
    chances
}

/// The state of resending an order. With several runners on the road, a late one can undo what an early one did.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Resending {
    adopted: bool,
    any_sent: bool,
    arrivals: Vec<u16>,
}

impl Resending {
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

/// The chance of each thing that the brigadier may do, in the order of `Conduct::ALL`.
pub fn conducts(order_roll: OrderRoll<'_>, sent: Order) -> impl Iterator<Item = (Conduct, Fraction)> {
    Conduct::ALL
        .iter()
        .map(move |&conduct| (conduct, chance(order_roll, sent, |reception| reception.conduct == conduct)))
}
