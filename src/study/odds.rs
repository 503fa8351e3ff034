//! `odds`: exactly how likely a brigadier is to obey.

use num_bigint::BigInt;

use crate::odds::{self, ExactRoll, Fraction, Upshot};
use crate::rules::{Brigadier, Character, Given, Order, OrderRoll, Rating, Recruit, Rules};
use crate::source::{Argument, Context, Problem, Word};

/// Which men to list. Each list narrows them; an empty one takes everything.
#[derive(Clone, Debug)]
pub struct BrigadierFilter {
    pub ratings: Vec<Rating>,
    pub characters: Vec<Character>,
}

#[derive(Clone, Debug)]
pub struct Odds<'a> {
    pub rules: &'a Rules,
    pub men: BrigadierFilter,
    pub orders: Vec<Order>,
    pub given: Given,
    /// The turns of a runner's ride, before `runner_extra_turns`.
    pub journey: u8,
    /// How long resending is followed.
    pub turns: u8,
}

/// One kind of man, sent one order.
#[derive(Clone, Debug)]
pub struct Case {
    pub man: Brigadier,
    pub sent: Order,
    pub upshots: Vec<(Upshot, Fraction)>,
    pub passed: Fraction,
    pub disobeyed: Fraction,
    /// The chance that the order is in force after each turn of resending.
    pub in_force: Vec<Fraction>,
}

#[derive(Clone, Debug)]
pub struct OddsResult<'a> {
    pub rules: &'a Rules,
    /// The turns of a runner's ride, with `runner_extra_turns`.
    pub journey: u16,
    pub cases: Vec<Case>,
    /// Every man whom the dice can make, with his chance.
    pub newcomers: Vec<(Brigadier, Fraction)>,
    /// The share of his rolls that a new brigadier passes.
    pub newcomer_passes: Fraction,
}

impl<'a> Odds<'a> {
    pub fn work_out(&self, context: &Context) -> Result<OddsResult<'a>, Problem> {
        let rules = self.rules;
        let exact = |man, sent| {
            ExactRoll::new(OrderRoll::new(man, sent, rules), &self.given).map_err(|fact| Given::missing(fact, context))
        };
        let journey = u16::from(self.journey) + u16::from(rules.runner_extra_turns);
        let mut cases = Vec::new();
        for man in self.men.legal(rules, context)? {
            for sent in narrowed(Order::ALL, &self.orders) {
                let roll = exact(man, sent)?;
                let lost = self.given.answer(|facts| roll.roll.runner_lost(facts)).unwrap_or(0.0);
                cases.push(Case {
                    man,
                    sent,
                    upshots: roll.upshots(),
                    passed: roll.chance(|reception| reception.passed),
                    disobeyed: roll.chance(|reception| reception.disobeyed),
                    in_force: odds::in_force(&roll, journey, &odds::simplest(lost), self.turns),
                });
            }
        }
        let newcomers = odds::recruits(Recruit::default(), rules);
        // The order sent may bear on the roll, so this is the mean over the three.
        let mut newcomer_passes = Fraction::default();
        for ((man, share), sent) in
            newcomers.iter().flat_map(|newcomer| Order::ALL.iter().map(move |sent| (newcomer, *sent)))
        {
            newcomer_passes +=
                exact(*man, sent)?.chance(|reception| reception.passed) * share / BigInt::from(Order::ALL.len());
        }
        Ok(OddsResult { rules, journey, cases, newcomers, newcomer_passes })
    }
}

impl BrigadierFilter {
    /// The brigadiers that pass this filter and that the rules allow.
    pub(super) fn legal(&self, rules: &Rules, context: &Context) -> Result<Vec<Brigadier>, Problem> {
        self.characters.iter().try_for_each(|character| rules.characters.check(*character))?;
        let characters = narrowed(&rules.characters.iter().collect::<Vec<_>>(), &self.characters);
        let tempers = characters.iter().map(|character| rules.characters.of(*character));
        let (cap, key) = tempers.map(|temper| (temper.cap, temper.cap_key.as_str())).max().unwrap_or_default();
        if let Some(rating) = self.ratings.iter().find(|rating| **rating > cap) {
            let [set, asked] = [Argument::Set, Argument::Rating].map(|argument| context.name(argument));
            let fix = format!("use a rating from 1 to {cap}, or add {set} rules.{key}={rating}");
            return Err(Problem::new(format!("{asked} {rating} is above the highest that such a man can have"), fix));
        }
        let ratings = narrowed(&(1..=cap).collect::<Vec<_>>(), &self.ratings);
        let all =
            ratings.iter().flat_map(|&rating| characters.iter().map(move |&character| Brigadier { rating, character }));
        Ok(all.filter(|man| man.rating <= man.character.cap(rules)).collect())
    }
}

fn narrowed<T: Copy + PartialEq>(all: &[T], asked: &[T]) -> Vec<T> {
    all.iter().copied().filter(|value| asked.is_empty() || asked.contains(value)).collect()
}
