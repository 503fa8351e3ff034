//! `odds`: exactly how likely a brigadier is to obey.

use crate::odds::{self, Fraction};
use crate::rules::{Brigadier, Character, Conduct, Order, OrderRoll, Rating, Recruit, Rules};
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
    pub conducts: Vec<(Conduct, Fraction)>,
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
        let order_roll = |brigadier| OrderRoll { brigadier, modifier: rules.modifier, rules };
        let passes = |man| odds::chance(order_roll(man), Order::Hold, |reception| reception.passed);
        let journey = u16::from(self.journey) + u16::from(rules.runner_extra_turns);
        let mut cases = Vec::new();
        for man in self.men.legal(rules, context)? {
            for sent in narrowed(Order::ALL, &self.orders) {
                cases.push(Case {
                    man,
                    sent,
                    conducts: odds::conducts(order_roll(man), sent).collect(),
                    passed: passes(man),
                    disobeyed: odds::chance(order_roll(man), sent, |reception| reception.disobeyed),
                    in_force: odds::in_force(order_roll(man), sent, journey, self.turns),
                });
            }
        }
        let newcomers = odds::recruits(Recruit::default(), rules);
        let newcomer_passes = newcomers.iter().map(|(man, chance)| passes(*man) * chance).sum();
        Ok(OddsResult { rules, journey, cases, newcomers, newcomer_passes })
    }
}

impl BrigadierFilter {
    /// The brigadiers that pass this filter and that the rules allow.
    pub(super) fn legal(&self, rules: &Rules, context: &Context) -> Result<Vec<Brigadier>, Problem> {
        let characters = narrowed(Character::ALL, &self.characters);
        let cap = characters.iter().map(|character| character.cap(rules)).max().unwrap_or(1);
        if let Some(rating) = self.ratings.iter().find(|rating| **rating > cap) {
            let key = if cap < rules.max_rating { "coward_max_rating" } else { "max_rating" };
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
