//! A strategy: how the CinC gets the wanted order to a brigadier who is not under it.

use std::cmp::Ordering;
use std::sync::Arc;

use super::dead_rules::with_possible;
use super::document::{ABOUT, BuiltIn, Doctrine, Document, MOST_RULES, NAME, NUMBERS, WHEN};
use crate::formula::{
    Checklist, Dead, Fact, Facts, Flowchart, Formula, Names, Rule, Scope, TOLERANCE, Vocabulary, dead_rules,
};
use crate::rules::{Limits, Rules};
use crate::source::{FileKind, Kind, Node, Origin, Problems, Setting, Source, Word, words};

words! {
    pub enum Action {
        Ride = "ride",
        Runner = "runner",
        Wait = "wait",
    }
}

const RULE: &[Setting] = &[WHEN, Setting::required("do", Kind::Word(Action::WORDS), "What he then does.")];

#[derive(Clone, Debug)]
pub struct Strategy {
    document: Arc<Document>,
    rules: Arc<Flowchart<Action>>,
    rules_from_afar: Arc<Flowchart<Action>>,
    rank: Arc<Formula>,
    is_perfect: bool,
}

/// What is left of a strategy to decide in a battle.
#[derive(Clone, Debug)]
pub struct ReducedStrategy<'a> {
    rules: Checklist<'a, Action>,
    rules_from_afar: Checklist<'a, Action>,
    rank: Formula,
}

impl Doctrine for Strategy {
    const KIND: FileKind = FileKind::Strategy;
    const SETTINGS: &[Setting] = &[
        Setting::FORMAT,
        NAME,
        ABOUT,
        Setting::optional("rank", Kind::Verbatim, "all rank equal", "A formula: he rides to the man with the highest."),
        Setting::optional("perfect", Kind::Flag, "false", "A control outside the rules: every order applies at once."),
        NUMBERS,
        Setting::optional(
            "rule",
            Kind::List { of: &Kind::Table(RULE), least: 0, most: MOST_RULES },
            "he waits",
            "The first rule that holds decides.",
        ),
    ];
    const BUILT_IN: &[BuiltIn] = &[
        BuiltIn { name: "silent", text: include_str!("strategies/silent.toml") },
        BuiltIn { name: "runner-once", text: include_str!("strategies/runner-once.toml") },
        BuiltIn { name: "runner-resend", text: include_str!("strategies/runner-resend.toml") },
        BuiltIn { name: "ride-only", text: include_str!("strategies/ride-only.toml") },
        BuiltIn { name: "ride-to-worst", text: include_str!("strategies/ride-to-worst.toml") },
        BuiltIn { name: "shrewd", text: include_str!("strategies/shrewd.toml") },
        BuiltIn { name: "perfect", text: include_str!("strategies/perfect.toml") },
    ];

    fn compile(document: Document, names: Option<Names<'_>>, problems: &mut Problems) -> Option<Self> {
        let (tree, vocabulary) = (&document.tree, document.vocabulary(names, Scope::Strategy));
        let is_perfect = tree.read("perfect") == Some(true);
        match (is_perfect, tree.list("rule").first()) {
            (true, Some(rule)) => {
                problems.add(&rule.origin, "a perfect strategy has no use for rules", "remove `perfect`")
            }
            (false, None) if tree.is_sound(&["rule", "perfect"]) => {
                problems.add(
                    &tree.origin,
                    "this strategy has no rule",
                    "add a [[rule]] with `do`: ride, runner or wait",
                );
            }
            _ => {}
        }
        let rank = tree.stated("rank").map_or(Ok(Formula::Constant(0.0)), |rank| vocabulary.formula(rank));
        let rank = problems.note(rank);
        let rules = rules(&document, &vocabulary, problems)?;
        let rules_from_afar =
            Flowchart::new(rules.iter().filter(|rule| rule.then != Action::Ride), Action::Wait).into();
        let rules = Flowchart::new(rules.iter(), Action::Wait).into();
        Some(Self { rules, rules_from_afar, rank: rank?.into(), is_perfect, document: document.into() })
    }

    fn document(&self) -> &Document {
        &self.document
    }

    fn dead_rules(&self, limits: Limits<'_>) -> Vec<(usize, Dead)> {
        let vocabulary = self.document.vocabulary(limits.names, Scope::Strategy);
        let rules = rules(&self.document, &vocabulary, &mut Problems::default()).unwrap_or_default();
        // A brigadier whom the CinC would ride to, but cannot, goes on to the later rules that do not say `ride`.
        let preempts = |earlier: &Action, later: &Action| *earlier != Action::Ride || *later == Action::Ride;
        with_possible(Scope::Strategy, limits, |possible| dead_rules(&rules, possible, preempts))
    }
}

fn rules(document: &Document, vocabulary: &Vocabulary<'_>, problems: &mut Problems) -> Option<Vec<Rule<Action>>> {
    Rule::compile_all(&document.tree, "do", vocabulary, |action| *action != Action::Ride, problems)
}

impl Strategy {
    pub const DEFAULT: &str = "shrewd";

    /// The built-in control, under which every wanted order applies at once.
    pub fn perfect(rules: &Rules) -> Self {
        let name = Node::parse_value(&Origin::whole(&Source::built_in("the control", "perfect")));
        Self::load(&name, None, rules, None, &mut Problems::default()).expect("a test loads this strategy")
    }

    pub fn is_perfect(&self) -> bool {
        self.is_perfect
    }

    /// The strategy without the questions that some facts, which are `known` beforehand, already answer.
    pub fn reduced(&self, known: &impl Fn(Fact) -> Option<f64>) -> ReducedStrategy<'_> {
        let [rules, rules_from_afar] = [&self.rules, &self.rules_from_afar].map(|rules| rules.checklist(known));
        ReducedStrategy { rules, rules_from_afar, rank: self.rank.knowing(known) }
    }
}

impl ReducedStrategy<'_> {
    /// What the CinC would like to do about one brigadier.
    #[inline(always)]
    pub fn action(&self, facts: &impl Facts) -> Action {
        self.rules.decide(facts)
    }

    /// What the CinC does about a brigadier whom he would ride to, if he were not riding to another.
    #[inline(always)]
    pub fn action_from_afar(&self, facts: &impl Facts) -> Action {
        self.rules_from_afar.decide(facts)
    }

    #[inline(always)]
    pub fn rank(&self, facts: &impl Facts) -> Rank {
        Rank(self.rank.value(facts))
    }
}

/// How much a brigadier needs a visit.
#[derive(Clone, Copy, Debug)]
pub struct Rank(f64);

impl Rank {
    /// Ranks that differ by a rounding error are equal.
    pub fn compare(self, other: Self) -> Ordering {
        if self.0 == other.0 || (self.0 - other.0).abs() <= TOLERANCE {
            Ordering::Equal
        } else {
            self.0.total_cmp(&other.0)
        }
    }
}
