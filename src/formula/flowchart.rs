//! A list of rules in the form that is quickest to follow.

use super::expression::{Condition, Formula};
use super::fact::{Fact, Facts};
use super::rule::Rule;

/// Each comparison is a fork that leads to another fork or to a decision. So `and`, `or` and `not` cost nothing in a
/// battle.
#[derive(Clone, Debug)]
pub struct Flowchart<T> {
    start: Step<T>,
    forks: Vec<Fork<T>>,
}

#[derive(Clone, Copy, Debug)]
enum Step<T> {
    Ask(u32),
    Decide(T),
}

/// Whether a value lies from `low` to `high`.
#[derive(Clone, Debug)]
struct Fork<T> {
    value: Formula,
    low: f64,
    high: f64,
    yes: Step<T>,
    no: Step<T>,
}

impl<T: Copy> Fork<T> {
    #[inline(always)]
    fn next(&self, value: f64) -> Step<T> {
        if (self.low..=self.high).contains(&value) { self.yes } else { self.no }
    }
}

impl<T: Copy> Flowchart<T> {
    /// It decides on `otherwise` when none of the `rules` holds.
    pub fn new<'a>(rules: impl DoubleEndedIterator<Item = &'a Rule<T>>, otherwise: T) -> Self
    where
        T: 'a,
    {
        let mut chart = Self { start: Step::Decide(otherwise), forks: Vec::new() };
        for rule in rules.rev() {
            let then = Step::Decide(rule.then);
            chart.start = rule.when.as_ref().map_or(then, |when| chart.lay_out(when, then, chart.start));
        }
        chart
    }

    /// The first step of a way that ends at `yes` if the condition holds, and else at `no`.
    fn lay_out(&mut self, condition: &Condition, yes: Step<T>, no: Step<T>) -> Step<T> {
        let (value, low, high) = match condition {
            Condition::Not(inner) => return self.lay_out(inner, no, yes),
            Condition::All(parts) => return parts.iter().rfold(yes, |rest, part| self.lay_out(part, rest, no)),
            Condition::Any(parts) => return parts.iter().rfold(no, |rest, part| self.lay_out(part, yes, rest)),
            Condition::Within(formula, low, high) => (formula.clone(), *low, *high),
            Condition::Among(..) => (Formula::Whether(Box::new(condition.clone())), 1.0, 1.0),
        };
        self.forks.push(Fork { value, low, high, yes, no });
        Step::Ask(self.forks.len() as u32 - 1)
    }

    /// The first step from `step` on that the `known` facts do not settle.
    fn skip(&self, mut step: Step<T>, known: &impl Fn(Fact) -> Option<f64>) -> Step<T> {
        while let Step::Ask(fork) = step
            && let Some(value) = self.forks[fork as usize].value.value_knowing(known)
        {
            step = self.forks[fork as usize].next(value);
        }
        step
    }

    /// What is left to ask once some facts are `known`.
    pub fn checklist(&self, known: &impl Fn(Fact) -> Option<f64>) -> Checklist<'_, T> {
        let mut list = Checklist { chart: self, questions: Vec::new(), otherwise: self.skip(self.start, known) };
        while let Step::Ask(fork) = list.otherwise
            && let Fork { value: Formula::Fact(fact), low, high, yes, no } = self.forks[fork as usize]
            && list.questions.len() < MOST_QUESTIONS
        {
            list.questions.push(Question { fact, low, high, yes: self.skip(yes, known) });
            list.otherwise = self.skip(no, known);
        }
        list
    }

    #[inline(never)]
    fn follow(&self, mut step: Step<T>, facts: &impl Facts) -> T {
        loop {
            let fork = match step {
                Step::Ask(fork) => &self.forks[fork as usize],
                Step::Decide(decision) => return decision,
            };
            step = fork.next(fork.value.value(facts));
        }
    }
}

/// A brigade has a checklist for each situation, so each must stay small however long the rules are.
const MOST_QUESTIONS: usize = 8;

/// The usual way through a flowchart, on which every answer is no, with the forks left out that known facts settle. It
/// goes back to the flowchart at a yes, and at the first fork that needs more than one fact.
#[derive(Clone, Debug)]
pub struct Checklist<'a, T> {
    chart: &'a Flowchart<T>,
    questions: Vec<Question<T>>,
    otherwise: Step<T>,
}

/// Whether a fact lies from `low` to `high`.
#[derive(Clone, Debug)]
struct Question<T> {
    fact: Fact,
    low: f64,
    high: f64,
    yes: Step<T>,
}

impl<T: Copy> Checklist<'_, T> {
    #[inline(always)]
    pub fn decide(&self, facts: &impl Facts) -> T {
        let met =
            self.questions.iter().find(|question| (question.low..=question.high).contains(&facts.get(question.fact)));
        match met.map_or(self.otherwise, |question| question.yes) {
            Step::Decide(decision) => decision,
            step => self.chart.follow(step, facts),
        }
    }
}
