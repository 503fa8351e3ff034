//! Every way that one roll for an order can end. A battle draws from these, and the exact odds count them.

use super::{Conduct, OrderRoll, Reception, Response, Verdict};
use crate::dice::{Total, Ways};
use crate::formula::Facts;
use crate::source::Word;

/// A chance as a whole number of steps, so that sums of chances do not depend on their order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chance(pub u32);

impl Chance {
    /// Every number up to 20 divides this, so any chance on one die is exact.
    pub const STEPS: u32 = 232_792_560;

    fn of(part: Ways, whole: Ways) -> Self {
        Self(((part * Ways::from(Self::STEPS) + whole / 2) / whole) as u32)
    }

    #[cfg(test)]
    pub fn share(self) -> f64 {
        f64::from(self.0) / f64::from(Self::STEPS)
    }
}

/// The odds of one man's roll for one order, in one situation.
#[derive(Clone, Debug)]
pub struct RollOdds {
    /// The throws that end the roll, from the lowest up. Rolling the others again gives the same odds as one draw among
    /// these.
    endings: Vec<(Total, Verdict, Ways)>,
    ways: Ways,
    responses: Vec<(Response, Ways)>,
    pub passes: Chance,
    /// By his present conduct: see `good_and_harm`.
    prospects: [(f64, f64); Conduct::ALL.len()],
}

impl RollOdds {
    /// `added` is `roll.added(situation)`.
    #[inline(never)]
    pub fn new(roll: OrderRoll<'_>, added: i32, situation: &impl Facts) -> Self {
        let (rules, totals) = (roll.rules, roll.rules.dice.totals().iter());
        let mut endings: Vec<_> =
            totals.clone().map(|&(it, ways)| (it, roll.judge(it, added, situation), ways)).collect();
        endings.retain(|(_, verdict, _)| verdict.response(rules) != Response::Reroll);
        if endings.is_empty() {
            endings.extend(totals.map(|&(total, ways)| (total, Verdict::Endless, ways)));
        }
        let mut responses: Vec<(Response, Ways)> = Vec::new();
        for &(_, verdict, ways) in &endings {
            match responses.iter_mut().find(|(response, _)| *response == verdict.response(rules)) {
                Some((_, sum)) => *sum += ways,
                None => responses.push((verdict.response(rules), ways)),
            }
        }
        let ways = responses.iter().map(|(_, ways)| ways).sum();
        let passing = responses.iter().filter(|(response, _)| response.passes()).map(|(_, ways)| ways).sum();
        let mut odds =
            Self { endings, ways, responses, passes: Chance::of(passing, ways), prospects: Default::default() };
        odds.prospects = std::array::from_fn(|present| odds.prospects(roll, Conduct::ALL[present]));
        odds
    }

    /// Ends the roll. `lot` is called with a number of ways, and returns one counted from 0.
    #[inline]
    pub fn draw(&self, lot: impl FnOnce(Ways) -> Ways) -> (Total, Verdict) {
        let (lot, mut so_far) = (lot(self.ways), 0);
        let is_reached = |(_, _, ways): &&(Total, Verdict, Ways)| {
            so_far += ways;
            lot < so_far
        };
        let (total, verdict, _) = self.endings.iter().find(is_reached).expect("the lot is below the sum of the ways");
        (*total, *verdict)
    }

    /// Each thing that the man may do, if he was doing `present`, with its ways. They add up to `all_ways`.
    pub fn receptions(&self, roll: OrderRoll<'_>, present: Conduct) -> impl Iterator<Item = (Reception, Ways)> {
        let whims = roll.profile().wants.len();
        let by_whim =
            move |&(response, ways)| (0..whims).map(move |whim| (roll.receive(response, present, |_| whim), ways));
        self.responses.iter().flat_map(by_whim)
    }

    pub fn all_ways(&self, roll: OrderRoll<'_>) -> Ways {
        self.ways * roll.profile().wants.len() as Ways
    }

    /// The chance that a man who is doing `present` comes under the order sent, now or after a delay; and the chance
    /// that he does neither that nor what he was doing.
    #[inline]
    pub fn good_and_harm(&self, present: Conduct) -> (f64, f64) {
        self.prospects[present as usize]
    }

    fn prospects(&self, roll: OrderRoll<'_>, present: Conduct) -> (f64, f64) {
        let (mut good, mut harm) = (0, 0);
        for (reception, ways) in self.receptions(roll, present) {
            good += if reception.strays { 0 } else { ways };
            harm += if reception.strays && reception.conduct != present { ways } else { 0 };
        }
        let share = |ways: Ways| ways as f64 / self.all_ways(roll) as f64;
        (share(good), share(harm))
    }
}
