//! A file of any kind, told apart by its keys.

use std::path::Path;

use super::{BUILT_IN, Draft, Layers, Rulebook, Scenario};
use crate::doctrine::{BuiltIn, Doctrine, Plan, Strategy};
use crate::source::{Node, Origin, Problem, Problems, Source, Stored, Value};

pub enum Checked {
    Scenario(Box<Scenario>),
    Rules(Rulebook),
    Plan(Plan),
    Strategy(Strategy),
}

impl Checked {
    pub fn open(name: &Path, layers: &Layers) -> Result<Self, Problems> {
        let source = BuiltIn::find(BUILT_IN, &name.to_string_lossy(), name, "scenario")?;
        let tree = Node::parse(&source)?;
        let has = |keys: &[&str]| keys.iter().any(|key| tree.get(key).is_some());
        let rules_have = |key| tree.list("rule").iter().any(|rule| rule.get(key).is_some());
        if has(&["army", "field", "turns", "scenario"]) {
            Self::scenario(name, layers)
        } else if rules_have("want") {
            doctrine(name, layers).map(Self::Plan)
        } else if rules_have("do") || has(&["rank", "perfect"]) {
            doctrine(name, layers).map(Self::Strategy)
        } else if has(&["rules", "battle", "types", "rulebook"]) {
            let file = Layers { rules: Some(name.to_owned()), ..Layers::default() };
            Draft::rules_alone().with(&file).with(layers).rulebook().map(Self::Rules)
        } else {
            Self::scenario(name, layers)
        }
    }

    fn scenario(name: &Path, layers: &Layers) -> Result<Self, Problems> {
        Ok(Self::Scenario(Box::new(Draft::open(name)?.with(layers).scenario()?)))
    }

    pub fn to_toml(&self) -> toml::Value {
        match self {
            Self::Scenario(scenario) => scenario.to_toml(),
            Self::Rules(rulebook) => rulebook.to_toml(),
            Self::Plan(plan) => plan.document().to_toml(),
            Self::Strategy(strategy) => strategy.document().to_toml(),
        }
    }
}

fn doctrine<D: Doctrine>(path: &Path, layers: &Layers) -> Result<D, Problems> {
    if layers.rules.is_some() || !layers.sets.is_empty() {
        return Err(Problem::new(format!("--rules and --set do not apply to a {}", D::NOUN), "leave them out").into());
    }
    // With a folder before it, a file is never taken for the built-in one of its name.
    let path =
        if path.is_relative() && path.extension().is_none() { Path::new(".").join(path) } else { path.to_owned() };
    let text = path.to_string_lossy().into_owned();
    let given = Node::new(Value::Text(text.clone()), &Origin::whole(&Source::flag("check", &text)));
    let mut problems = Problems::default();
    let doctrine = D::load(&given, None, None, &mut problems);
    problems.finish(doctrine)
}

impl Rulebook {
    /// The rules and the model when nothing is changed.
    pub fn defaults() -> &'static Self {
        static DEFAULTS: std::sync::LazyLock<Rulebook> =
            std::sync::LazyLock::new(|| Draft::rules_alone().rulebook().expect("a test loads the defaults"));
        &DEFAULTS
    }

    /// A rule file with every setting in force.
    pub fn to_toml(&self) -> toml::Value {
        let types = self.types.iter().flatten().map(|kind| (kind.name.clone(), kind.to_toml()));
        let tables = [
            ("rules", self.rules.store()),
            ("battle", self.model.store()),
            ("types", toml::Value::Table(types.collect())),
        ];
        toml::Value::Table(tables.into_iter().map(|(key, table)| (key.to_owned(), table)).collect())
    }
}
