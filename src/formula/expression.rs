//! Compiled conditions and formulas, as they run inside a battle.

use std::cell::Cell;

use super::fact::{Fact, Facts};

/// Numbers this close are equal, so that 1 − 2/3 is 1/3 as it would be on paper.
pub const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    /// What has no answer, such as 0 / 0 or the difference of two endless numbers, is 0.
    fn apply(self, left: f64, right: f64) -> f64 {
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
        };
        if result.is_nan() { 0.0 } else { result }
    }
}

#[derive(Clone, Debug)]
pub enum Formula {
    Constant(f64),
    Fact(Fact),
    Combined(Operator, Box<[Formula; 2]>),
    /// 1 if the condition holds, else 0.
    Whether(Box<Condition>),
}

impl Formula {
    pub fn combine(operator: Operator, left: Self, right: Self) -> Self {
        match (operator, [left, right]) {
            (_, [Self::Constant(left), Self::Constant(right)]) => Self::Constant(operator.apply(left, right)),
            (Operator::Multiply, [part, Self::Constant(1.0)] | [Self::Constant(1.0), part]) => part,
            (_, parts) => Self::Combined(operator, Box::new(parts)),
        }
    }

    /// The same with a constant for each part that the `known` facts settle.
    pub fn knowing(&self, known: &impl Fn(Fact) -> Option<f64>) -> Self {
        match (self.value_knowing(known), self) {
            (Some(value), _) => Self::Constant(value),
            (None, Self::Combined(operator, parts)) => {
                Self::combine(*operator, parts[0].knowing(known), parts[1].knowing(known))
            }
            (None, _) => self.clone(),
        }
    }

    /// Whether it may ask for a fact that `counts`.
    pub fn reads(&self, counts: &impl Fn(Fact) -> bool) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Fact(fact) => counts(*fact),
            Self::Combined(_, parts) => parts.iter().any(|part| part.reads(counts)),
            Self::Whether(condition) => condition.reads(counts),
        }
    }

    /// Its value, if the `known` facts are all that it needs.
    pub fn value_knowing(&self, known: &impl Fn(Fact) -> Option<f64>) -> Option<f64> {
        KnownFacts::settle(known, |facts| self.value(facts))
    }

    #[inline(always)]
    pub fn value(&self, facts: &impl Facts) -> f64 {
        // A `match` would become an indirect jump, which the processor often mispredicts.
        if let Self::Fact(fact) = self {
            facts.get(*fact)
        } else if let Self::Constant(value) = self {
            *value
        } else {
            self.compound_value(facts)
        }
    }

    fn compound_value(&self, facts: &impl Facts) -> f64 {
        match self {
            Self::Constant(value) => *value,
            Self::Fact(fact) => facts.get(*fact),
            Self::Combined(operator, parts) => operator.apply(parts[0].value(facts), parts[1].value(facts)),
            Self::Whether(condition) => f64::from(u8::from(condition.holds(facts))),
        }
    }
}

/// Some facts that are known beforehand, and whether any other was asked for.
struct KnownFacts<F> {
    known: F,
    lacked_one: Cell<bool>,
}

impl<F> KnownFacts<F> {
    fn settle<T>(known: F, answer: impl FnOnce(&Self) -> T) -> Option<T> {
        let facts = Self { known, lacked_one: Cell::new(false) };
        Some(answer(&facts)).filter(|_| !facts.lacked_one.get())
    }
}

impl<F: Fn(Fact) -> Option<f64>> Facts for KnownFacts<F> {
    fn get(&self, fact: Fact) -> f64 {
        (self.known)(fact).unwrap_or_else(|| {
            self.lacked_one.set(true);
            0.0
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    More,
}

impl Comparison {
    /// The values for which a comparison with `bound` holds.
    pub fn range(self, bound: f64) -> (f64, f64) {
        let (under, over) = (bound - TOLERANCE, bound + TOLERANCE);
        match self {
            Self::Less => (f64::NEG_INFINITY, under.next_down()),
            Self::AtMost => (f64::NEG_INFINITY, over),
            Self::Equal => (under, over),
            Self::AtLeast => (under, f64::INFINITY),
            Self::More => (over.next_up(), f64::INFINITY),
        }
    }
}

/// Every comparison of two values becomes a range, so that the usual one costs one fact and two tests.
#[derive(Clone, Debug)]
pub enum Condition {
    Within(Formula, f64, f64),
    /// `x in [a, b]`. As an `Any` it would need a copy of `x` for each option, and nested lists would multiply those.
    Among(Formula, Vec<Formula>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn compare(left: Formula, comparison: Comparison, right: Formula) -> Self {
        let (formula, bound) = match right {
            Formula::Constant(bound) if bound.is_finite() => (left, bound),
            right => (Formula::combine(Operator::Subtract, left, right), 0.0),
        };
        let (low, high) = comparison.range(bound);
        Self::Within(formula, low, high)
    }

    /// Whether it may ask for a fact that `counts`.
    pub fn reads(&self, counts: &impl Fn(Fact) -> bool) -> bool {
        match self {
            Self::Within(formula, ..) => formula.reads(counts),
            Self::Among(formula, options) => options.iter().chain([formula]).any(|part| part.reads(counts)),
            Self::Not(inner) => inner.reads(counts),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.reads(counts)),
        }
    }

    /// Whether it holds, if the `known` facts settle that, in whatever order it asks for them.
    pub fn settled_by(&self, known: &impl Fn(Fact) -> Option<f64>) -> Option<bool> {
        let joined = |parts: &[Self], decisive: bool| {
            let answers: Vec<Option<bool>> = parts.iter().map(|part| part.settled_by(known)).collect();
            if answers.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!answers.contains(&None)).then_some(!decisive)
            }
        };
        match self {
            Self::Not(inner) => inner.settled_by(known).map(|holds| !holds),
            Self::All(parts) => joined(parts, false),
            Self::Any(parts) => joined(parts, true),
            Self::Within(..) | Self::Among(..) => self.holds_knowing(known),
        }
    }

    /// Whether it holds, if the `known` facts are all that it needs.
    pub fn holds_knowing(&self, known: &impl Fn(Fact) -> Option<f64>) -> Option<bool> {
        KnownFacts::settle(known, |facts| self.holds(facts))
    }

    #[inline]
    pub fn holds(&self, facts: &impl Facts) -> bool {
        match self {
            Self::Within(formula, low, high) => (*low..=*high).contains(&formula.value(facts)),
            _ => self.compound_holds(facts),
        }
    }

    fn compound_holds(&self, facts: &impl Facts) -> bool {
        match self {
            Self::Among(formula, options) => {
                let value = formula.value(facts);
                options.iter().any(|option| Operator::Subtract.apply(value, option.value(facts)).abs() <= TOLERANCE)
            }
            Self::Not(condition) => !condition.holds(facts),
            Self::All(conditions) => conditions.iter().all(|condition| condition.holds(facts)),
            Self::Any(conditions) => conditions.iter().any(|condition| condition.holds(facts)),
            Self::Within(..) => self.holds(facts),
        }
    }
}
