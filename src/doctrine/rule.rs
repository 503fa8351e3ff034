//! A list of rules, of which the first that holds decides.

use super::condition::{Condition, Formula};
use super::parse::Vocabulary;
use super::{Fact, Facts};
use crate::source::{Node, Problems, Stored};

/// "When this holds, do that."
#[derive(Clone, Debug)]
pub(super) struct Rule<T> {
    when: Option<Condition>,
    pub then: T,
}

impl<T: Stored> Rule<T> {
    /// Compiles the `[[rule]]`s of `tree`, whose outcome is at `key`. A rule without a condition whose outcome
    /// `is_final` must be the last.
    pub fn compile_all(
        tree: &Node,
        key: &str,
        vocabulary: &Vocabulary<'_>,
        is_final: fn(&T) -> bool,
        problems: &mut Problems,
    ) -> Option<Vec<Self>> {
        let mut rules = Vec::new();
        let mut is_settled = false;
        for node in tree.list("rule") {
            if problems.is_full() {
                return None;
            }
            if std::mem::take(&mut is_settled) {
                let cause = "this rule can never apply, since the one before it has no `when`";
                problems.add(&node.origin, cause, "move it up, or give the rule before it a `when`");
            }
            let when = node.stated("when").map(|when| vocabulary.condition(when)).transpose();
            let (when, then) = (problems.note(when), node.read::<T>(key));
            is_settled = node.get("when").is_none() && then.as_ref().is_some_and(is_final);
            rules.push(when.zip(then).map(|(when, then)| Self { when, then }));
        }
        rules.into_iter().collect()
    }
}

/// Rules laid out as questions that each lead to another or to a decision, so that `and`, `or` and `not` cost nothing
/// in a battle.
#[derive(Clone, Debug)]
pub(super) struct Flowchart<T> {
    start: Step<T>,
    forks: Vec<Fork<T>>,
}

#[derive(Clone, Copy, Debug)]
enum Step<T> {
    Ask(u32),
    Decide(T),
}

#[derive(Clone, Debug)]
struct Fork<T> {
    question: Question,
    yes: Step<T>,
    no: Step<T>,
}

#[derive(Clone, Debug)]
enum Question {
    /// The usual one: whether a fact lies in a range.
    Within(Fact, f64, f64),
    Other(Box<Condition>),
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
        let question = match condition {
            Condition::Not(inner) => return self.lay_out(inner, no, yes),
            Condition::All(parts) => return parts.iter().rfold(yes, |rest, part| self.lay_out(part, rest, no)),
            Condition::Any(parts) => return parts.iter().rfold(no, |rest, part| self.lay_out(part, yes, rest)),
            Condition::Within(Formula::Fact(fact), low, high) => Question::Within(*fact, *low, *high),
            other => Question::Other(Box::new(other.clone())),
        };
        self.forks.push(Fork { question, yes, no });
        Step::Ask(self.forks.len() as u32 - 1)
    }

    #[inline(always)]
    pub fn decide(&self, facts: &impl Facts) -> T {
        let mut step = self.start;
        loop {
            let fork = match step {
                Step::Ask(fork) => &self.forks[fork as usize],
                Step::Decide(decision) => return decision,
            };
            let holds = match &fork.question {
                Question::Within(fact, low, high) => (*low..=*high).contains(&facts.get(*fact)),
                Question::Other(condition) => condition.holds(facts),
            };
            step = if holds { fork.yes } else { fork.no };
        }
    }
}
