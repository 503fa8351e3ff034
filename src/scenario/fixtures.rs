//! Scenarios for tests.

use super::{Draft, Layers, Scenario};
use crate::rules::Rules;
use crate::source::fixtures::context;
use crate::source::{Problems, Source};

fn layers(sets: &[&str]) -> Layers {
    Layers { sets: sets.iter().map(ToString::to_string).collect(), context: context(), ..Layers::default() }
}

/// A built-in scenario, with `sets`, each `KEY=VALUE`.
pub fn built_in(name: &str, sets: &[&str]) -> Scenario {
    under(name, None, sets)
}

/// The same with a rule set between the two.
pub fn under(name: &str, rules: Option<&str>, sets: &[&str]) -> Scenario {
    let draft = Draft::open(name.as_ref(), &context()).unwrap_or_else(|problems| panic!("{problems}"));
    draft
        .with(&Layers { rules: rules.map(Into::into), ..layers(sets) })
        .scenario()
        .unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn try_text(text: &str, sets: &[&str]) -> Result<Scenario, Problems> {
    Draft::of(&Source::in_memory("test.toml", text, &context()), "test")?.with(&layers(sets)).scenario()
}

pub fn text(text: &str, sets: &[&str]) -> Scenario {
    try_text(text, sets).unwrap_or_else(|problems| panic!("{problems}\n{text}"))
}

/// The default rules, with switches such as `tie=willful`.
pub fn rules(switches: &[&str]) -> Rules {
    try_rules(None, switches).unwrap_or_else(|problems| panic!("{problems}"))
}

/// The same over a built-in rule set.
pub fn try_rules(rule_set: Option<&str>, switches: &[&str]) -> Result<Rules, Problems> {
    let sets = switches.iter().map(|switch| format!("rules.{switch}")).collect();
    Ok(Draft::rules_alone()
        .with(&Layers { rules: rule_set.map(Into::into), sets, ..Layers::default() })
        .rulebook()?
        .rules)
}
