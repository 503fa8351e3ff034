//! A situation away from any battle, of which only some facts are stated.

use std::cell::Cell;

use super::{OrderRoll, RollOdds, Rules};
use crate::formula::{Fact, Facts, Scope};
use crate::source::{Argument, Context, Node, Origin, Problem, Source, Value};

#[derive(Clone, Debug, Default)]
pub struct Given {
    facts: Vec<(Fact, f64)>,
    /// The first fact that was asked for and is not given.
    lacked: Cell<Option<Fact>>,
}

/// A roll worked out from the facts that are given.
#[derive(Clone, Debug)]
pub struct GivenRoll {
    /// Each adjustment that holds, by its position, with what it adds.
    pub adjustments: Vec<(usize, i16)>,
    /// Each that needs a fact which is not given, with that fact.
    pub left_out: Vec<(usize, Fact)>,
    /// The modifiers and those adjustments together.
    pub added: i32,
    pub odds: RollOdds,
}

impl Facts for Given {
    fn get(&self, fact: Fact) -> f64 {
        self.value(fact).unwrap_or_else(|| {
            self.lacked.set(self.lacked.get().or(Some(fact)));
            0.0
        })
    }
}

impl Given {
    /// Each of `stated` is `FACT=VALUE`.
    pub fn read(stated: &[String], rules: &Rules, context: &Context) -> Result<Self, Problem> {
        let names = Some(rules.names.names());
        let vocabulary = rules.characters.vocabulary(Scope::Result, rules.withdraw, names, Some(&[])).learning_names();
        let mut given = Self::default();
        for text in stated {
            let origin = Origin::whole(&Source::argument(Argument::Given, text, context));
            let (fact, value) = vocabulary.stated_fact(&Node::new(Value::Text(text.clone()), &origin))?;
            let refusal =
                |cause: &str, fix: &str| Problem::new(format!("`{}` {cause}", fact.entry().name), fix).at(&origin);
            if !OrderRoll::is_of_the_situation(fact) && fact != Fact::InPerson {
                return Err(refusal(
                    "is not a fact of the situation",
                    "leave it out: it comes from the man, the order or the dice",
                ));
            }
            if given.value(fact).is_some() {
                return Err(refusal("is given twice", "give it once"));
            }
            // A visit has a journey of 0, which no runner has.
            let span = super::span(fact, Scope::Result, super::Limits::of(rules));
            if let Some(span) = span.filter(|span| !span.has(value)) {
                return Err(refusal(&format!("cannot be {value}"), &format!("use {}", span.describe())));
            }
            given.facts.push((fact, value));
        }
        if given.is_in_person() {
            given = given.or(Fact::Journey, 0.0).or(Fact::Distance, 0.0);
        }
        Ok(given)
    }

    /// The same, with this fact too unless it is given already.
    pub fn or(mut self, fact: Fact, value: f64) -> Self {
        self.facts.extend(self.value(fact).is_none().then_some((fact, value)));
        self
    }

    pub fn value(&self, fact: Fact) -> Option<f64> {
        self.facts.iter().find(|(given, _)| *given == fact).map(|(_, value)| *value)
    }

    /// Unless it is given, the order comes by a runner.
    pub fn is_in_person(&self) -> bool {
        self.value(Fact::InPerson) == Some(1.0)
    }

    /// What `ask` makes of these facts, or else the first fact that it needs and is not given.
    pub fn answer<T>(&self, ask: impl FnOnce(&Self) -> T) -> Result<T, Fact> {
        self.lacked.set(None);
        let answer = ask(self);
        self.lacked.take().map_or(Ok(answer), Err)
    }

    /// The odds of `roll`, or else the first fact that a result row needs and is not given.
    pub fn work_out(&self, roll: OrderRoll<'_>) -> Result<GivenRoll, Fact> {
        let (mut adjustments, mut left_out) = (Vec::new(), Vec::new());
        for row in 0..roll.rules.adjustments.len() {
            match self.answer(|facts| roll.adjustment(row, facts)) {
                Ok(add) => adjustments.extend(add.map(|add| (row, add))),
                Err(fact) => left_out.push((row, fact)),
            }
        }
        let added = roll.added_with(adjustments.iter().map(|(_, add)| *add));
        let odds = self.answer(|facts| RollOdds::new(roll, added, facts))?;
        Ok(GivenRoll { adjustments, left_out, added, odds })
    }

    /// The problem that a result row needs `fact`.
    pub fn missing(fact: Fact, context: &Context) -> Problem {
        let (entry, flag) = (fact.entry(), context.name(Argument::Given));
        let fix = format!("add {flag} \"{}=VALUE\", where VALUE is {}", entry.usage(), entry.sort.describe());
        Problem::new(format!("a result row asks for `{}`, which is not given", entry.name), fix)
    }
}
