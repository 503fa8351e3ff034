//! `odds`: exactly how likely a brigadier is to obey.

mod pair;
mod sheet;

use num_bigint::BigInt;

pub use pair::RulePair;
pub use sheet::{SHEET_MODIFIERS, SheetRoll};

use crate::formula::Fact;
use crate::odds::{self, ExactRoll, Fraction, RollOutcome, Throws};
use crate::rules::{Brigadier, Character, Given, Order, OrderRoll, Rating, Recruit, Rules, Visit};
use crate::source::{Argument, Context, Problem};

/// The turns of a runner's ride, if nobody says.
const USUAL_JOURNEY: u8 = 1;

/// Which men to list. Each list narrows them; an empty one takes everything.
#[derive(Clone, Debug)]
pub struct BrigadierFilter {
    pub ratings: Vec<Rating>,
    pub characters: Vec<Character>,
}

#[derive(Clone, Debug)]
pub struct Odds<'a> {
    pub rules: &'a Rules,
    /// They are legal under these rules.
    pub men: Vec<Brigadier>,
    pub orders: &'a [Order],
    /// The situation. Each is `FACT=VALUE`.
    pub given: &'a [String],
    /// The turns of a runner's ride, before `runner_extra_turns`.
    pub journey: Option<u8>,
    /// How long resending is followed.
    pub turns: u8,
}

/// One kind of man, sent one order.
#[derive(Clone, Debug)]
pub struct Case {
    pub man: Brigadier,
    pub sent: Order,
    /// Each adjustment that holds, by its position, with what it adds.
    pub adjustments: Vec<(usize, i16)>,
    pub throws: Throws,
    pub upshots: Vec<(RollOutcome, Fraction)>,
    pub passed: Fraction,
    pub disobeyed: Fraction,
    /// The chance that a runner never arrives, or else a fact that it needs and that is not given.
    pub lost: Result<Fraction, Fact>,
    /// The chance that the order is in force after each turn of resending.
    pub in_force: Vec<Fraction>,
}

/// The chances of a brigadier who is yet to be rolled up.
#[derive(Clone, Debug, Default)]
pub struct NewcomerChances {
    pub passed: Fraction,
    pub disobeyed: Fraction,
}

#[derive(Clone, Debug)]
pub struct OddsResult<'a> {
    pub rules: &'a Rules,
    pub given: &'a [String],
    /// The CinC gives the order himself, so there is no resending.
    pub in_person: bool,
    /// The turns of a runner's ride, with `runner_extra_turns`.
    pub journey: u16,
    pub cases: Vec<Case>,
    /// The adjustments that were left out of some case, by position, each with a fact that it lacks.
    pub left_out: Vec<(usize, Fact)>,
    /// Every man whom the dice can make, with his chance.
    pub newcomers: Vec<(Brigadier, Fraction)>,
    /// Over all the orders alike, since the order sent may bear on the roll.
    pub newcomer: NewcomerChances,
    /// Empty if the results rest on the situation.
    pub sheet: Vec<SheetRoll>,
}

impl<'a> Odds<'a> {
    pub fn work_out(&self, context: &Context) -> Result<OddsResult<'a>, Problem> {
        let rules = self.rules;
        self.orders.iter().try_for_each(|order| rules.withdraw.check_typed(*order, context))?;
        let (given, journey) = self.situation(context)?;
        let (in_person, on_the_road) = (given.is_in_person(), given.clone().or(Fact::Journey, journey.into()));
        let exact = |man, sent, given: &Given| {
            ExactRoll::new(OrderRoll::new(man, sent, rules), given).map_err(|fact| Given::missing(fact, context))
        };
        let (mut cases, mut left_out) = (Vec::new(), Vec::new());
        for &man in &self.men {
            for sent in narrowed(rules.orders(), self.orders) {
                let (roll, resent) = (exact(man, sent, &given)?, exact(man, sent, &on_the_road)?);
                let lost = on_the_road.answer(|facts| odds::simplest(roll.roll.runner_lost(facts)));
                let turns = if in_person { 0 } else { self.turns };
                left_out.extend(&roll.worked_out.left_out);
                cases.push(Case {
                    man,
                    sent,
                    throws: roll.throws(&given),
                    upshots: roll.upshots(),
                    passed: roll.chance(|reception| reception.passed),
                    disobeyed: roll.chance(|reception| reception.disobeyed),
                    in_force: odds::in_force(&resent, journey, &lost.clone().unwrap_or_default(), turns),
                    lost,
                    adjustments: roll.worked_out.adjustments,
                });
            }
        }
        let (newcomers, mut newcomer) = (odds::recruits(Recruit::default(), rules), NewcomerChances::default());
        for (man, share) in &newcomers {
            for &sent in rules.orders() {
                let (roll, share) = (exact(*man, sent, &given)?, share / BigInt::from(rules.orders().len()));
                newcomer.passed += roll.chance(|reception| reception.passed) * &share;
                newcomer.disobeyed += roll.chance(|reception| reception.disobeyed) * share;
                left_out.extend(roll.worked_out.left_out);
            }
        }
        left_out.sort_by_key(|(row, _)| *row);
        left_out.dedup_by_key(|(row, _)| *row);
        let sheet = sheet::rolls(rules).unwrap_or_default();
        Ok(OddsResult { rules, given: self.given, in_person, journey, cases, left_out, newcomers, newcomer, sheet })
    }

    /// The facts that are given, and a runner's journey. Either way of stating the journey serves for both.
    fn situation(&self, context: &Context) -> Result<(Given, u16), Problem> {
        let given = Given::read(self.given, self.rules, context)?;
        let whole = |ride: u8| u16::from(ride) + u16::from(self.rules.runner_extra_turns);
        match (self.journey.map(whole), given.value(Fact::Journey)) {
            (Some(journey), Some(other)) if f64::from(journey) != other => Err(Problem::new(
                format!("a runner's journey is stated twice, as {journey} and as {other}"),
                "state it once",
            )),
            (Some(journey), _) => Ok((given.or(Fact::Journey, journey.into()), journey)),
            (None, Some(journey @ 1.0..)) => Ok((given, journey as u16)),
            (None, _) => Ok((given, whole(USUAL_JOURNEY))),
        }
    }
}

impl OddsResult<'_> {
    /// Such odds are of use only beside those of other rules.
    pub fn refuse_if_nobody_rolls(self, context: &Context) -> Result<Self, Problem> {
        if self.in_person && self.rules.visit == Visit::Obeyed {
            let [given, set] = [Argument::Given, Argument::Set].map(|argument| context.name(argument));
            let fix = format!("leave out {given} in_person=true, or add {set} rules.visit=rolls");
            return Err(Problem::new("under these rules, an order that is given in person takes no roll", fix));
        }
        Ok(self)
    }
}

impl BrigadierFilter {
    /// The brigadiers that pass this filter. It is an error to ask for one whom the rules do not allow.
    pub fn legal(&self, rules: &Rules, context: &Context) -> Result<Vec<Brigadier>, Problem> {
        self.characters.iter().try_for_each(|character| rules.characters.check(*character))?;
        let characters = narrowed(&rules.characters.iter().collect::<Vec<_>>(), &self.characters);
        let profiles = characters.iter().map(|character| rules.characters.of(*character));
        let (cap, key) = profiles.map(|profile| (profile.cap, profile.cap_key.as_str())).max().unwrap_or_default();
        if let Some(rating) = self.ratings.iter().find(|rating| **rating > cap) {
            let [set, asked] = [Argument::Set, Argument::Rating].map(|argument| context.name(argument));
            let fix = format!("use a rating from 1 to {cap}, or add {set} rules.{key}={rating}");
            return Err(Problem::new(format!("{asked} {rating} is above the highest that such a man can have"), fix));
        }
        Ok(self.among(rules))
    }

    /// The same under two sets of rules, of which only one need allow a man.
    pub fn legal_in_either(&self, both: [&Rules; 2], context: &Context) -> Result<[Vec<Brigadier>; 2], Problem> {
        let by_rating = self.ratings.iter().map(|it| Self { ratings: vec![*it], characters: Vec::new() });
        let by_character = self.characters.iter().map(|it| Self { ratings: Vec::new(), characters: vec![*it] });
        let men = both.map(|rules| self.among(rules));
        for part in by_rating.chain(by_character).chain(men.iter().all(Vec::is_empty).then(|| self.clone())) {
            part.legal(both[0], context).or_else(|_| part.legal(both[1], context))?;
        }
        Ok(men)
    }

    fn among(&self, rules: &Rules) -> Vec<Brigadier> {
        let is_asked = |man: &Brigadier| {
            (self.ratings.is_empty() || self.ratings.contains(&man.rating))
                && (self.characters.is_empty() || self.characters.contains(&man.character))
        };
        rules.men().filter(is_asked).collect()
    }
}

fn narrowed<T: Copy + PartialEq>(all: &[T], asked: &[T]) -> Vec<T> {
    all.iter().copied().filter(|value| asked.is_empty() || asked.contains(value)).collect()
}
