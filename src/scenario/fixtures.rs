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
    let draft = Draft::open(name.as_ref(), &context()).unwrap_or_else(|problems| panic!("{problems}"));
    draft.with(&layers(sets)).scenario().unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn try_text(text: &str, sets: &[&str]) -> Result<Scenario, Problems> {
    Draft::of(&Source::in_memory("test.toml", text, &context()), "test")?.with(&layers(sets)).scenario()
}

pub fn text(text: &str, sets: &[&str]) -> Scenario {
    try_text(text, sets).unwrap_or_else(|problems| panic!("{problems}\n{text}"))
}

/// The default rules, with switches such as `tie=willful`.
pub fn rules(switches: &[&str]) -> Rules {
    let sets = switches.iter().map(|switch| format!("rules.{switch}")).collect();
    let draft = Draft::rules_alone().with(&Layers { sets, ..Layers::default() });
    draft.rulebook().unwrap_or_else(|problems| panic!("{problems}")).rules
}
