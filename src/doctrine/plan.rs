//! A plan: which order the CinC wants for each brigade.

use std::sync::Arc;

use super::dead_rules::with_possible;
use super::document::{ABOUT, BuiltIn, Doctrine, Document, MOST_RULES, NAME, NUMBERS, WHEN};
use crate::formula::{Checklist, Dead, Fact, Facts, Flowchart, Names, Rule, Scope, dead_rules};
use crate::rules::Limits;
use crate::source::{FileKind, Kind, Problems, Setting, Word, words};

words! {
    pub enum Want {
        Assault = "assault",
        Oppose = "oppose",
        Hold = "hold",
        Withdraw = "withdraw",
        /// The order that the scenario gave the brigade.
        Opening = "opening",
        /// Whatever it is doing now.
        Present = "present",
    }
}

const RULE: &[Setting] = &[WHEN, Setting::required("want", Kind::Word(Want::WORDS), "The order that he then wants.")];

#[derive(Clone, Debug)]
pub struct Plan {
    document: Arc<Document>,
    rules: Arc<Flowchart<Want>>,
}

impl Doctrine for Plan {
    const KIND: FileKind = FileKind::Plan;
    const SETTINGS: &[Setting] = &[
        Setting::FORMAT,
        NAME,
        ABOUT,
        NUMBERS,
        Setting::required(
            "rule",
            Kind::List { of: &Kind::Table(RULE), least: 1, most: MOST_RULES },
            "Its rules, each a [[rule]]. The first that holds decides.",
        ),
    ];
    const BUILT_IN: &[BuiltIn] = &[
        BuiltIn { name: "adaptive", text: include_str!("plans/adaptive.toml") },
        BuiltIn { name: "assault", text: include_str!("plans/assault.toml") },
        BuiltIn { name: "oppose", text: include_str!("plans/oppose.toml") },
        BuiltIn { name: "hold", text: include_str!("plans/hold.toml") },
        BuiltIn { name: "opening", text: include_str!("plans/opening.toml") },
        BuiltIn { name: "bold", text: include_str!("plans/bold.toml") },
    ];

    fn compile(document: Document, names: Option<Names<'_>>, problems: &mut Problems) -> Option<Self> {
        if let Some(when) = document.tree.list("rule").last().and_then(|last| last.stated("when")) {
            let fix = "end with a rule that has a `want` and no `when`; `want = \"present\"` leaves a brigade as it is";
            problems.add(&when.origin, "the plan does not say what he wants when no rule holds", fix);
        }
        for rule in document.tree.list("rule") {
            document.withdraw.check_key::<Want>(rule, "want", problems);
        }
        let rules = rules(&document, names, problems)?;
        Some(Self { document: document.into(), rules: Flowchart::new(rules.iter(), Want::Present).into() })
    }

    fn document(&self) -> &Document {
        &self.document
    }

    fn dead_rules(&self, limits: Limits<'_>) -> Vec<(usize, Dead)> {
        let rules = rules(&self.document, limits.names, &mut Problems::default()).unwrap_or_default();
        with_possible(Scope::Plan, limits, |possible| dead_rules(&rules, possible, |_, _| true))
    }
}

fn rules(document: &Document, names: Option<Names<'_>>, problems: &mut Problems) -> Option<Vec<Rule<Want>>> {
    Rule::compile_all(&document.tree, "want", &document.vocabulary(names, Scope::Plan), |_| true, problems)
}

impl Plan {
    /// Whether any rule could let a brigade that opens under Withdraw go on.
    pub fn may_leave_under_withdraw(&self) -> bool {
        let mut wants = self.document.tree.list("rule").iter().filter_map(|rule| rule.read("want"));
        wants.any(|want| matches!(want, Want::Withdraw | Want::Opening | Want::Present))
    }

    /// The plan without the questions that some facts, which are `known` beforehand, already answer.
    pub fn reduced(&self, known: &impl Fn(Fact) -> Option<f64>) -> ReducedPlan<'_> {
        ReducedPlan(self.rules.checklist(known))
    }
}

/// What is left of a plan to decide in a battle.
#[derive(Clone, Debug)]
pub struct ReducedPlan<'a>(Checklist<'a, Want>);

impl ReducedPlan<'_> {
    #[inline(always)]
    pub fn want(&self, facts: &impl Facts) -> Want {
        self.0.decide(facts)
    }
}
