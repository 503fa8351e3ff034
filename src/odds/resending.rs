//! The exact chance that an order is in force, turn by turn, when the CinC sends runners until it is.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::{ExactRoll, Fraction};
use crate::rules::{Reception, Response, Rules, may_send_runner};

/// The chance after each of `turns` turns. Each runner takes `journey` turns, and has the chance `lost` of never
/// arriving. The brigadier starts under another order.
pub fn in_force(roll: &ExactRoll<'_>, journey: u16, lost: &Fraction, turns: u8) -> Vec<Fraction> {
    // Each chance is kept as a count out of `whole`, since reducing a fraction for every state is slow.
    let each_turn = lost.denom() * roll.all_ways();
    let mut effects = BTreeMap::from([(Effect::Lost, lost.numer() * roll.all_ways())]);
    for (reception, ways) in roll.receptions() {
        *effects.entry(Effect::of(reception, roll)).or_default() += (lost.denom() - lost.numer()) * ways;
    }
    effects.retain(|_, ways| !ways.is_zero());
    let no_runner = BTreeMap::from([(Effect::Lost, each_turn.clone())]);

    // All that falls due after the last turn counts as one, which keeps the number of states small.
    let too_late = u16::from(turns) + 1;
    let (mut chances, mut whole) = (Vec::new(), BigInt::one());
    let mut states = BTreeMap::from([(Resending::default(), BigInt::one())]);
    for turn in 1..=u16::from(turns) {
        let (mut next, mut now) = (BTreeMap::<Resending, BigInt>::new(), BigInt::zero());
        for (mut state, ways) in states {
            state.dispatch((journey.saturating_add(turn) - 1).min(too_late), roll.roll.rules);
            state.adopted |= state.delayed_until.take_if(|due| *due == turn).is_some();
            let arrives = state.arrivals.extract_if(.., |due| *due == turn).count() > 0;
            for (effect, share) in if arrives { &effects } else { &no_runner } {
                let (after, ways) = (state.after(*effect, |turns| (turn + turns).min(too_late)), &ways * share);
                if after.adopted && *effect != Effect::AdoptsNextTurn {
                    now += &ways;
                }
                *next.entry(after).or_default() += ways;
            }
        }
        whole *= &each_turn;
        chances.push(Fraction::new(now, whole.clone()));
        states = next;
    }
    chances
}

/// What a runner who is due does to the order's prospects.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Lost,
    Adopts,
    /// A man who is sent Hold and retreats is holding by the next turn, so he is sent no more runners.
    AdoptsNextTurn,
    Delays(u8),
    Ignores,
    DoesOtherwise,
}

impl Effect {
    fn of(reception: Reception, roll: &ExactRoll<'_>) -> Self {
        match reception.response {
            Response::Delays(turns) => Self::Delays(turns),
            Response::Ignores => Self::Ignores,
            _ if reception.conduct == roll.roll.sent => Self::Adopts,
            _ if reception.conduct.lasting() == roll.roll.sent => Self::AdoptsNextTurn,
            _ => Self::DoesOtherwise,
        }
    }
}

/// With several runners on the road, a late one can undo what an early one did.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Resending {
    adopted: bool,
    delayed_until: Option<u16>,
    any_sent: bool,
    arrivals: Vec<u16>,
}

impl Resending {
    /// As a strategy does, the CinC sends no runner to a man who has accepted the order and is delaying.
    fn dispatch(&mut self, arrival: u16, rules: &Rules) {
        let is_needed = !self.adopted && self.delayed_until.is_none();
        if is_needed && may_send_runner(self.arrivals.len() as u8, self.any_sent.into(), rules) {
            self.any_sent = true;
            self.arrivals.push(arrival);
            self.arrivals.dedup();
        }
    }

    fn after(&self, effect: Effect, turn_in: impl Fn(u16) -> u16) -> Self {
        let (adopted, delayed_until) = match effect {
            Effect::Lost => (self.adopted, self.delayed_until),
            Effect::Adopts | Effect::AdoptsNextTurn => (true, None),
            Effect::Delays(turns) => (self.adopted, Some(turn_in(turns.into()))),
            Effect::Ignores => (self.adopted, None),
            Effect::DoesOtherwise => (false, None),
        };
        Self { adopted, delayed_until, ..self.clone() }
    }
}
