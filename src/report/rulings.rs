//! The rulings that a result rests on.

use crate::rules::Rules;
use crate::scenario::{Model, Rulebook, Scenario};
use crate::source::Stored;

#[derive(Clone, Debug)]
pub struct Rulings {
    rules: Rules,
    /// `None` where no battle was fought.
    model: Option<Model>,
}

/// `key = value` for each setting that is not at its default, and for those that are `always` named.
fn changes(now: &impl Stored, default: &impl Stored, always: &[&str]) -> Vec<String> {
    let (now, default) = (now.store(), default.store());
    let settings = now.as_table().into_iter().flatten();
    let changed =
        settings.filter(|(key, value)| default.get(key.as_str()) != Some(value) || always.contains(&key.as_str()));
    changed.map(|(key, value)| format!("{key}\u{a0}=\u{a0}{}", value.to_string().replace('"', ""))).collect()
}

impl Rulings {
    pub fn of_rules(rules: &Rules) -> Self {
        Self { rules: rules.clone(), model: None }
    }

    pub fn of_rulebook(rulebook: &Rulebook) -> Self {
        Self { rules: rulebook.rules.clone(), model: Some(rulebook.model.clone()) }
    }

    pub fn of_battle(scenario: &Scenario) -> Self {
        Self { rules: scenario.rules.clone(), model: Some(scenario.model.clone()) }
    }

    pub fn sentence(&self) -> String {
        let defaults = Rulebook::defaults();
        // The tie is the widest gap in the author's page, so it is named even at its default.
        let rules = changes(&self.rules, &defaults.rules, &["tie"]).join(", ");
        let model = self.model.as_ref().map(|model| {
            let changed = changes(model, &defaults.model, &[]);
            let changed = if changed.is_empty() { String::new() } else { format!(", with {}", changed.join(", ")) };
            format!(" Movement and combat are this simulator's model, not the author's rules{changed}.")
        });
        format!("Rulings: {rules}; the others at their defaults.{}", model.unwrap_or_default())
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::to_value(self.rules.store()).unwrap_or_default()
    }
}
