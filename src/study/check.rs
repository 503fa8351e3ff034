//! `check`: a file of any kind, loaded as what it is.

use std::path::Path;

use crate::campaign::Campaign;
use crate::doctrine::{BuiltIn, Doctrine, Plan, Strategy, UsedIn};
use crate::formula::Dead;
use crate::rules::Side;
use crate::scenario::{Draft, Layers, Rulebook, Scenario};
use crate::source::{Argument, FileKind, Node, Origin, Problem, Problems, Source, Value};
use crate::{campaign, scenario};

pub enum Checked {
    Scenario(Box<Scenario>),
    Campaign(Campaign),
    Rules(Rulebook),
    Plan(Plan),
    Strategy(Strategy),
}

impl Checked {
    pub fn open(name: &Path, layers: &Layers) -> Result<Self, Problems> {
        let built_in =
            [scenario::BUILT_IN, campaign::BUILT_IN, Plan::BUILT_IN, Strategy::BUILT_IN, scenario::RULE_SETS].concat();
        let tree = Node::parse(&BuiltIn::find(&built_in, &name.to_string_lossy(), name, "file", &layers.context)?)?;
        match FileKind::of(&tree) {
            Some(FileKind::Scenario) | None => {
                Ok(Self::Scenario(Box::new(Draft::open(name, &layers.context)?.with(layers).scenario()?)))
            }
            Some(FileKind::Campaign) => Campaign::open(name, None, layers).map(Self::Campaign),
            Some(FileKind::Plan) => doctrine(name, layers).map(Self::Plan),
            Some(FileKind::Strategy) => doctrine(name, layers).map(Self::Strategy),
            Some(FileKind::Rules) => {
                let file =
                    Layers { rules: Some(name.to_owned()), context: layers.context.clone(), ..Layers::default() };
                Draft::rules_alone().with(&file).with(layers).rulebook().map(Self::Rules)
            }
        }
    }

    /// The rules of its plans and strategies that can never decide anything.
    pub fn dead_rules(&self) -> Vec<DeadRule> {
        match self {
            Self::Scenario(scenario) => dead_rules_in(scenario),
            Self::Campaign(campaign) => campaign.scenarios().flat_map(dead_rules_in).collect(),
            Self::Rules(_) => Vec::new(),
            Self::Plan(plan) => DeadRule::all_of(plan, None),
            Self::Strategy(strategy) => DeadRule::all_of(strategy, None),
        }
    }

    pub fn to_toml(&self) -> toml::Value {
        match self {
            Self::Scenario(scenario) => scenario.to_toml(),
            Self::Campaign(campaign) => campaign.to_toml(),
            Self::Rules(rulebook) => rulebook.to_toml(),
            Self::Plan(plan) => plan.document().to_toml(),
            Self::Strategy(strategy) => strategy.document().to_toml(),
        }
    }
}

/// A rule of a plan or a strategy that can never decide anything.
pub struct DeadRule {
    pub kind: FileKind,
    /// The name of the plan or the strategy.
    pub name: String,
    /// The scenario and the army that use it, if it was checked in one.
    pub used_by: Option<[String; 2]>,
    /// From 1.
    pub number: usize,
    pub why: Dead,
}

impl DeadRule {
    fn all_of<D: Doctrine>(doctrine: &D, army: Option<(&Scenario, Side)>) -> Vec<Self> {
        let dead = match army {
            None => doctrine.dead_rules(None),
            Some((scenario, side)) => scenario.with_names(side, |names| {
                doctrine.dead_rules(Some(UsedIn {
                    names,
                    turns: scenario.turns,
                    max_rating: scenario.rules.max_rating,
                }))
            }),
        };
        let used_by = army.map(|(scenario, side)| [scenario.name.clone(), scenario.armies[side].name.clone()]);
        let rule = |(position, why)| Self {
            kind: D::KIND,
            name: doctrine.name().to_owned(),
            used_by: used_by.clone(),
            number: position + 1,
            why,
        };
        dead.into_iter().map(rule).collect()
    }
}

fn dead_rules_in(scenario: &Scenario) -> Vec<DeadRule> {
    let of_army = |side: Side| {
        let (army, used_by) = (&scenario.armies[side], Some((scenario, side)));
        DeadRule::all_of(&army.plan, used_by).into_iter().chain(DeadRule::all_of(&army.strategy, used_by))
    };
    Side::BOTH.into_iter().flat_map(of_army).collect()
}

fn doctrine<D: Doctrine>(name: &Path, layers: &Layers) -> Result<D, Problems> {
    if layers.rules.is_some() || !layers.sets.is_empty() {
        let [rules, set] = [Argument::Rules, Argument::Set].map(|argument| layers.context.name(argument));
        return Err(Problem::new(format!("{rules} and {set} do not apply to a {}", D::KIND), "leave them out").into());
    }
    let text = name.to_string_lossy().into_owned();
    let source = Source {
        name: "check".to_owned(),
        text: text.clone(),
        is_flag: true,
        context: layers.context.clone(),
        ..Source::default()
    };
    let given = Node::new(Value::Text(text), &Origin::whole(&source.into()));
    let mut problems = Problems::default();
    let doctrine = D::load(&given, None, None, &mut problems);
    problems.finish(doctrine)
}
