//! Who is the stronger, who disobeys most, and which battles are worth replaying.

use super::significance::{contenders, is_better_than_even};
use super::{Sign, value_or_zero};
use crate::rules::{Order, Side};
use crate::scenario::Appointment;
use crate::source::Word;
use crate::stats::{Estimate, wilson};
use crate::study::run::RunResult;
use crate::study::{BrigadeSums, Highlight, Metric};

/// How the two armies compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Balance {
    /// This army is clearly the stronger, and no battle went any other way.
    WonEveryBattle(Side),
    Stronger(Side),
    /// Only one battle was fought.
    TooFewBattles,
    /// Every battle was drawn.
    Stalemate,
    TooClose,
}

impl Balance {
    pub fn of(result: &RunResult<'_>) -> Self {
        Self::judge(result.battles(), |side, metric| result.metric(side, metric))
    }

    fn judge(battles: u64, figure: impl Fn(Side, Metric) -> Option<Estimate>) -> Self {
        let is_always = |side, metric| value_or_zero(figure(side, metric)) == 1.0;
        match Side::BOTH.into_iter().find(|side| is_better_than_even(figure(*side, Metric::Score))) {
            Some(side) if is_always(side, Metric::Win) => Self::WonEveryBattle(side),
            Some(side) => Self::Stronger(side),
            None if battles == 1 => Self::TooFewBattles,
            None if is_always(Side::First, Metric::Draw) => Self::Stalemate,
            None => Self::TooClose,
        }
    }

    /// The army that is clearly the stronger.
    pub fn favorite(self) -> Option<Side> {
        match self {
            Self::WonEveryBattle(side) | Self::Stronger(side) => Some(side),
            Self::TooFewBattles | Self::Stalemate | Self::TooClose => None,
        }
    }
}

/// One brigadier over all battles.
#[derive(Clone, Copy, Debug)]
pub struct BrigadierFigures<'a> {
    pub army: &'a str,
    pub brigade: &'a str,
    pub appointment: &'a Appointment,
    pub sums: &'a BrigadeSums,
    /// These three are means per battle.
    pub rolls: Option<Estimate>,
    pub visits: Option<Estimate>,
    pub orders_disobeyed: Option<Estimate>,
    /// The share of battles in which his brigade broke.
    pub broke: Option<Estimate>,
}

impl BrigadierFigures<'_> {
    /// The share of his rolls that were for this `order`.
    pub fn sent(&self, order: Order) -> Option<Estimate> {
        self.sums.sent[order as usize].share()
    }

    /// The share of his rolls that he failed, whether or not he then disobeyed.
    pub fn failed(&self) -> Option<Estimate> {
        let Estimate { value, low, high } = self.sums.passed.share()?;
        Some(Estimate { value: 1.0 - value, low: 1.0 - high, high: 1.0 - low })
    }

    /// The order that clearly more than half his rolls were for.
    pub fn usual_order(&self) -> Option<Order> {
        Order::ALL.iter().copied().find(|order| is_better_than_even(self.sent(*order)))
    }
}

pub fn brigadiers<'a>(result: &'a RunResult<'_>, side: Side) -> impl Iterator<Item = BrigadierFigures<'a>> {
    let (army, turns) = (&result.scenario.armies[side], f64::from(result.scenario.turns));
    // One roll a turn, and one for the opening order.
    let most_rolls = turns + 1.0;
    army.brigadiers().map(move |(index, appointment)| {
        let sums = &result.tally.brigades[side][index];
        BrigadierFigures {
            army: &army.name,
            brigade: &army.brigades[index].name,
            appointment,
            sums,
            rolls: sums.rolls.between(0.0, most_rolls),
            visits: sums.visits.between(0.0, turns),
            orders_disobeyed: sums.disobeyed_each.between(0.0, most_rolls),
            broke: wilson(sums.broke, result.battles()),
        }
    })
}

/// The man of these `sides` who clearly disobeyed more orders than any other.
pub fn most_disobedient<'a>(
    result: &'a RunResult<'_>,
    sides: impl IntoIterator<Item = Side>,
) -> Option<BrigadierFigures<'a>> {
    let men: Vec<_> = sides.into_iter().flat_map(|side| brigadiers(result, side)).collect();
    clear_leader(&men.iter().map(|man| man.orders_disobeyed).collect::<Vec<_>>()).map(|leader| men[leader])
}

/// The position of the count that is clearly above 0 and above all the others.
fn clear_leader(counts: &[Option<Estimate>]) -> Option<usize> {
    let [leader] = contenders(counts)[..] else { return None };
    (Sign::among(counts[leader], counts.len()) == Sign::Positive).then_some(leader)
}

pub fn anyone_failed_a_roll(result: &RunResult<'_>) -> bool {
    Side::BOTH.into_iter().any(|side| result.metric(side, Metric::Passed).is_some_and(|passed| passed.value < 1.0))
}

pub fn anyone_disobeyed(result: &RunResult<'_>) -> bool {
    Side::BOTH.into_iter().any(|side| value_or_zero(result.metric(side, Metric::Disobeyed)) > 0.0)
}

/// The share of both armies' rolls that passed, beside what the exact odds give for those same rolls.
#[derive(Clone, Copy, Debug)]
pub struct PassRate {
    pub simulated: f64,
    pub exact: f64,
}

impl PassRate {
    /// `None` if nobody rolled.
    pub fn of(result: &RunResult<'_>) -> Option<Self> {
        let kinds = || result.tally.kinds(&result.scenario.rules).map(|(_, sums)| sums);
        let rolls: u64 = kinds().map(|sums| sums.passed.whole()).sum();
        let passed: u64 = kinds().map(|sums| sums.passed.part()).sum();
        let expected: f64 = kinds().map(|sums| sums.exact() * sums.passed.whole() as f64).sum();
        (rolls > 0).then(|| Self { simulated: passed as f64 / rolls as f64, exact: expected / rolls as f64 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NotableBattle {
    pub number: u64,
    pub side: Side,
    pub highlight: Highlight,
    /// The turns that a swift victory took, or else the orders that were disobeyed.
    pub count: u64,
}

/// A few battles, each listed once.
pub fn worth_replaying(result: &RunResult<'_>) -> Vec<NotableBattle> {
    pick_battles(Balance::of(result), |side, highlight| result.tally.highlight(side, highlight))
}

/// `find` gives a battle's number and its count.
fn pick_battles(balance: Balance, find: impl Fn(Side, Highlight) -> Option<(u64, u64)>) -> Vec<NotableBattle> {
    let wanted = [
        (Side::First, Highlight::DisobedientVictory),
        (Side::First, Highlight::DisobedientDefeat),
        (Side::Second, Highlight::DisobedientVictory),
        (balance.favorite().unwrap_or(Side::First), Highlight::SwiftVictory),
    ];
    let mut picked: Vec<NotableBattle> = Vec::new();
    for (side, highlight) in wanted {
        let Some((number, count)) = find(side, highlight) else { continue };
        if picked.iter().all(|battle| battle.number != number) {
            picked.push(NotableBattle { number, side, highlight, count });
        }
    }
    picked
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;

    /// From each army's wins and the draws, with every share good to within `reach`.
    fn balance(wins: [u64; 2], draws: u64, reach: f64) -> Balance {
        let battles = wins[0] + wins[1] + draws;
        Balance::judge(battles, |side, metric| {
            let count = match metric {
                Metric::Win => wins[side as usize] as f64,
                Metric::Draw => draws as f64,
                _ => wins[side as usize] as f64 + draws as f64 / 2.0,
            };
            about(count / battles as f64, reach)
        })
    }

    #[test]
    fn an_army_is_the_stronger_only_if_its_score_is_clearly_above_a_half() {
        assert_eq!(balance([30, 60], 10, 0.1), Balance::Stronger(Side::Second));
        assert_eq!(balance([40, 50], 10, 0.1), Balance::TooClose);
        assert_eq!(balance([100, 0], 0, 0.1), Balance::WonEveryBattle(Side::First));
        assert_eq!(balance([2, 0], 0, 0.7), Balance::TooClose);
        assert_eq!(balance([0, 0], 100, 0.1), Balance::Stalemate);
        assert_eq!(balance([0, 0], 1, 0.8), Balance::TooFewBattles);
    }

    #[test]
    fn a_man_is_singled_out_only_if_he_is_clear_of_all_others_and_of_zero() {
        assert_eq!(clear_leader(&[about(1.0, 1.0), about(5.0, 1.0), None]), Some(1));
        assert_eq!(clear_leader(&[about(2.0, 0.5), about(5.0, 1.0), about(1.0, 3.5)]), None);
        assert_eq!(clear_leader(&[about(1.0, 1.0)]), None);
        assert_eq!(clear_leader(&[]), None);
        let above = |others| clear_leader(&[vec![about(6.0, 1.0)], vec![about(3.5, 1.0); others]].concat());
        assert_eq!([above(1), above(60)], [Some(0), None]);
    }

    #[test]
    fn a_battle_is_suggested_once_and_the_swiftest_victory_is_the_favorites() {
        let find = |side, highlight| match (side, highlight) {
            (Side::First, Highlight::DisobedientDefeat) | (Side::Second, Highlight::DisobedientVictory) => Some((7, 3)),
            (Side::Second, Highlight::SwiftVictory) => Some((9, 4)),
            _ => None,
        };
        let numbers = |balance| pick_battles(balance, find).iter().map(|battle| battle.number).collect::<Vec<_>>();
        assert_eq!(numbers(Balance::Stronger(Side::Second)), [7, 9]);
        assert_eq!(numbers(Balance::TooClose), [7]);
    }
}
