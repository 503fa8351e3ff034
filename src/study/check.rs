//! `check`: a file of any kind, loaded as what it is.

use std::path::Path;

use crate::campaign::Campaign;
use crate::doctrine::{BuiltIn, Doctrine, Plan, Strategy};
use crate::formula::Dead;
use crate::rules::{DeadRow, Limits, Rules, Side};
use crate::scenario::{Draft, Layers, Rulebook, Scenario};
use crate::source::{FileKind, Node, Origin, Problems, Source, Value};
use crate::{campaign, scenario};

pub enum Checked {
    Scenario(Box<Scenario>),
    Campaign(Campaign),
    Rules(Box<Rulebook>),
    /// These two come with the rules whose characters and named numbers they may use.
    Plan(Plan, Box<Rules>),
    Strategy(Strategy, Box<Rules>),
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
            Some(FileKind::Plan) => doctrine(name, layers).map(|(plan, rules)| Self::Plan(plan, rules)),
            Some(FileKind::Strategy) => doctrine(name, layers).map(|(strategy, rules)| Self::Strategy(strategy, rules)),
            Some(FileKind::Rules) => {
                let file =
                    Layers { rules: Some(name.to_owned()), context: layers.context.clone(), ..Layers::default() };
                Draft::rules_alone().with(&file).with(layers).rulebook().map(Box::new).map(Self::Rules)
            }
        }
    }

    /// The rules of its plans and strategies that can never decide anything.
    pub fn dead_rules(&self) -> Vec<DeadRule> {
        match self {
            Self::Scenario(scenario) => dead_rules_in(scenario),
            Self::Campaign(campaign) => campaign.scenarios().flat_map(dead_rules_in).collect(),
            Self::Rules(_) => Vec::new(),
            Self::Plan(plan, rules) => DeadRule::all_of(plan, rules, None),
            Self::Strategy(strategy, rules) => DeadRule::all_of(strategy, rules, None),
        }
    }

    /// The rows of its house rules that can never apply. In a campaign, those that apply in none of its battles.
    pub fn dead_rows(&self) -> Vec<DeadRow> {
        let in_scenario = |it: &Scenario| it.rules.dead_rows(Limits { turns: Some(it.turns), ..Limits::of(&it.rules) });
        match self {
            Self::Scenario(scenario) => in_scenario(scenario),
            Self::Campaign(campaign) => {
                let in_both = |so_far: Vec<DeadRow>, next: Vec<DeadRow>| {
                    so_far.into_iter().filter(|row| next.contains(row)).collect()
                };
                campaign.scenarios().map(in_scenario).reduce(in_both).unwrap_or_default()
            }
            Self::Rules(rulebook) => rulebook.rules.dead_rows(Limits::of(&rulebook.rules)),
            Self::Plan(..) | Self::Strategy(..) => Vec::new(),
        }
    }

    pub fn to_toml(&self) -> toml::Value {
        match self {
            Self::Scenario(scenario) => scenario.to_toml(),
            Self::Campaign(campaign) => campaign.to_toml(),
            Self::Rules(rulebook) => rulebook.to_toml(),
            Self::Plan(plan, _) => plan.document().to_toml(),
            Self::Strategy(strategy, _) => strategy.document().to_toml(),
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
    fn all_of<D: Doctrine>(doctrine: &D, rules: &Rules, army: Option<(&Scenario, Side)>) -> Vec<Self> {
        let dead = match army {
            None => doctrine.dead_rules(Limits { max_rating: Rules::HIGHEST_RATING, ..Limits::of(rules) }),
            Some((scenario, side)) => scenario.with_names(side, |names| {
                doctrine.dead_rules(Limits { names: Some(names), turns: Some(scenario.turns), ..Limits::of(rules) })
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
        DeadRule::all_of(&army.plan, &scenario.rules, used_by).into_iter().chain(DeadRule::all_of(
            &army.strategy,
            &scenario.rules,
            used_by,
        ))
    };
    Side::BOTH.into_iter().flat_map(of_army).collect()
}

fn doctrine<D: Doctrine>(name: &Path, layers: &Layers) -> Result<(D, Box<Rules>), Problems> {
    let rules = Draft::rules_alone().with(layers).rulebook()?.rules;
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
    let doctrine = D::load(&given, None, &rules, None, &mut problems);
    problems.finish(doctrine.map(|doctrine| (doctrine, Box::new(rules))))
}
