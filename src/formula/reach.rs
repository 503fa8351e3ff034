//! Finds the rules of a list that can never decide anything.
//!
//! It searches for facts under which a rule would decide. A comparison that it cannot reason about may go either way,
//! so it can miss a dead rule, but never calls a live one dead.

use super::expression::{Comparison, Condition, Formula, Operator};
use super::fact::Fact;
use super::rule::Rule;

/// The comparisons that are tried for one rule before it is given the benefit of the doubt.
const MOST_STEPS: usize = 20_000;
/// As many more are tried for each mix of facts.
const STEPS_FOR_A_MIX: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dead {
    /// Its condition cannot be true.
    NeverHolds,
    /// Whenever it is true, an earlier rule has already decided.
    Preempted,
}

/// The values that a fact can take, from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub low: f64,
    pub high: f64,
    pub is_whole: bool,
}

impl Span {
    pub fn has(self, value: f64) -> bool {
        self.narrowed(value, value).is_some()
    }

    pub fn describe(self) -> String {
        let number = if self.is_whole { "a whole number" } else { "a number" };
        match (self.low.is_finite(), self.high.is_finite()) {
            (true, true) => format!("{number} from {} to {}", self.low, self.high),
            (true, false) => format!("{number} from {} up", self.low),
            (false, _) => number.to_owned(),
        }
    }

    /// The part of it from `low` to `high`, unless that is empty.
    fn narrowed(self, low: f64, high: f64) -> Option<Self> {
        let (low, high) = (self.low.max(low), self.high.min(high));
        let (low, high) = if self.is_whole { (low.ceil(), high.floor()) } else { (low, high) };
        (low <= high).then_some(Self { low, high, ..self })
    }
}

/// What is known about the facts wherever a list of rules is asked.
pub struct Possible<'a> {
    /// Some facts that depend on each other, in every mix that can come up.
    pub mixes: Vec<Vec<(Fact, f64)>>,
    /// For each other fact, its values, or `None` if nothing can be said about it.
    pub span: &'a dyn Fn(Fact) -> Option<Span>,
}

/// The position of each dead rule, and why it is dead. `preempts` says whether a rule with the first outcome, if it
/// holds, keeps a later one with the second from being asked.
pub fn dead_rules<T>(rules: &[Rule<T>], possible: &Possible<'_>, preempts: fn(&T, &T) -> bool) -> Vec<(usize, Dead)> {
    let always = Condition::All(Vec::new());
    let dead = |(position, rule): (usize, &Rule<T>)| {
        let earlier = rules[..position].iter().filter(|earlier| preempts(&earlier.then, &rule.then));
        let mut goals: Vec<Goal<'_>> = earlier.map(|it| (it.when.as_ref().unwrap_or(&always), false)).collect();
        let holds = (rule.when.as_ref().unwrap_or(&always), true);
        goals.push(holds);
        if !may_all_be_met(&[holds], possible) {
            return Some((position, Dead::NeverHolds));
        }
        (!may_all_be_met(&goals, possible)).then_some((position, Dead::Preempted))
    };
    rules.iter().enumerate().filter_map(dead).collect()
}

/// A condition, and whether it must be true or false.
type Goal<'a> = (&'a Condition, bool);

/// One line of the search: the goals that are left, and what the goals before them have made of the facts.
#[derive(Clone)]
struct Attempt<'a> {
    goals: Vec<Goal<'a>>,
    spans: Vec<(Fact, Span)>,
}

fn may_all_be_met(goals: &[Goal<'_>], possible: &Possible<'_>) -> bool {
    let mut steps = 0..MOST_STEPS + STEPS_FOR_A_MIX * possible.mixes.len();
    possible.mixes.iter().any(|mix| {
        let known = |fact| mix.iter().find(|(known, _)| *known == fact).map(|(_, value)| *value);
        let mut attempts = vec![Attempt { goals: goals.to_vec(), spans: Vec::new() }];
        while let Some(mut attempt) = attempts.pop() {
            let Some(goal) = attempt.goals.pop().filter(|_| steps.next().is_some()) else { return true };
            attempts.extend(attempt.ways_to_meet(goal, &known, possible));
        }
        false
    })
}

impl<'a> Attempt<'a> {
    fn ways_to_meet(
        mut self,
        (condition, truth): Goal<'a>,
        known: &impl Fn(Fact) -> Option<f64>,
        possible: &Possible<'_>,
    ) -> Vec<Self> {
        match (condition, truth) {
            (Condition::Not(inner), _) => self.goals.push((inner, !truth)),
            (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                self.goals.extend(parts.iter().map(|part| (part, truth)));
            }
            (Condition::All(parts), false) | (Condition::Any(parts), true) => {
                let with =
                    |part| Self { goals: [&self.goals[..], &[(part, truth)]].concat(), spans: self.spans.clone() };
                return parts.iter().map(with).collect();
            }
            (Condition::Within(..) | Condition::Among(..), _) => match condition.holds_knowing(known) {
                Some(holds) if holds != truth => return Vec::new(),
                Some(_) => {}
                None => return self.narrowed(ranges_of(condition, known), truth, possible),
            },
        }
        vec![self]
    }

    /// The ways in which a comparison of one fact with some numbers can be true, or false.
    fn narrowed(self, comparison: Option<Ranges>, truth: bool, possible: &Possible<'_>) -> Vec<Self> {
        let Some((fact, ranges)) = comparison else { return vec![self] };
        let so_far = self.spans.iter().rfind(|(narrowed, _)| *narrowed == fact).map(|(_, span)| *span);
        let Some(span) = so_far.or_else(|| (possible.span)(fact)) else { return vec![self] };
        let spans = if truth {
            ranges.iter().filter_map(|&(low, high)| span.narrowed(low, high)).collect()
        } else {
            ranges
                .iter()
                .fold(vec![span], |spans, range| spans.iter().flat_map(|span| outside(*span, *range)).collect())
        };
        let with = |span| Self { goals: self.goals.clone(), spans: [&self.spans[..], &[(fact, span)]].concat() };
        spans.into_iter().map(with).collect()
    }
}

/// A fact, and the ranges in which a comparison of it holds.
type Ranges = (Fact, Vec<(f64, f64)>);

/// `None` unless one fact is all that the comparison needs besides the `known` ones.
fn ranges_of(comparison: &Condition, known: &impl Fn(Fact) -> Option<f64>) -> Option<Ranges> {
    match comparison {
        Condition::Within(formula, low, high) => solved(&formula.knowing(known), *low, *high),
        Condition::Among(Formula::Fact(fact), options) => {
            let range = |option: &Formula| match option {
                Formula::Constant(value) if value.is_finite() => Some(Comparison::Equal.range(*value)),
                _ => None,
            };
            Some((*fact, options.iter().map(range).collect::<Option<_>>()?))
        }
        _ => None,
    }
}

/// The range of a fact for which a sum or difference of it and some numbers lies from `low` to `high`.
fn solved(formula: &Formula, low: f64, high: f64) -> Option<Ranges> {
    use Formula::{Combined, Constant};
    let Combined(operator, parts) = formula else {
        return if let Formula::Fact(fact) = formula { Some((*fact, vec![(low, high)])) } else { None };
    };
    // Rounding could move a bound across a whole number, which would call a live rule dead. Small whole terms cannot.
    let is_safe = |term: f64| term.fract() == 0.0 && term.abs() <= 1000.0;
    match (operator, &**parts) {
        (Operator::Add, [rest, Constant(term)] | [Constant(term), rest]) if is_safe(*term) => {
            solved(rest, low - term, high - term)
        }
        (Operator::Subtract, [rest, Constant(term)]) if is_safe(*term) => solved(rest, low + term, high + term),
        (Operator::Subtract, [Constant(term), rest]) if is_safe(*term) => solved(rest, term - high, term - low),
        _ => None,
    }
}

/// The parts of `span` below and above a range.
fn outside(span: Span, (low, high): (f64, f64)) -> impl Iterator<Item = Span> {
    let below = span.narrowed(f64::NEG_INFINITY, low.next_down()).filter(|_| low > f64::NEG_INFINITY);
    let above = span.narrowed(high.next_up(), f64::INFINITY).filter(|_| high < f64::INFINITY);
    below.into_iter().chain(above)
}
