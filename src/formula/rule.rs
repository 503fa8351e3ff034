//! A list of rules, of which the first that holds decides.

use super::expression::Condition;
use super::vocabulary::Vocabulary;
use crate::source::{Node, Problems, Stored};

/// "When this holds, do that."
#[derive(Clone, Debug)]
pub struct Rule<T> {
    pub when: Option<Condition>,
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
