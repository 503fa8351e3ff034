//! The rulings that a result rests on, and whatever else was changed from the usual.

use super::table::{Table, row};
use crate::campaign::Campaign;
use crate::rules::Rules;
use crate::scenario::{Rulebook, Scenario};
use crate::source::{Stored, bare, changed, fold};

#[derive(Clone, Debug)]
pub struct Rulings {
    rules: Rules,
    /// How the battle model differs from its defaults. `None` where no battle was fought.
    model: Option<Vec<String>>,
    /// The start of the `key = value` text of each setting that the study varies.
    varied: Vec<String>,
    /// Whole sentences.
    remarks: Vec<String>,
}

/// `key = value` for each setting that differs from the `usual`.
fn changes(prefix: &str, now: &toml::Value, usual: &toml::Value) -> Vec<String> {
    changed(now, usual).map(|(key, value)| format!("{prefix}{key}\u{a0}=\u{a0}{value}")).collect()
}

fn model_changes(now: &Rulebook, usual: &Rulebook) -> Vec<String> {
    let pairs = now.types().filter_map(|now| Some((now, usual.types().find(|usual| usual.name == now.name)?)));
    let types = pairs.flat_map(|(now, usual)| changes(&format!("{} ", now.name), &now.to_toml(), &usual.to_toml()));
    changes("", &now.model.store(), &usual.model.store()).into_iter().chain(types).collect()
}

/// How many men of the roster have no brigade, if any.
fn sitting_out(attendance: &[bool]) -> Option<String> {
    let absent = attendance.iter().filter(|is_present| !**is_present).count();
    let verb = if absent == 1 { "sits" } else { "sit" };
    (absent > 0).then(|| format!("Of the roster's {} men, {absent} {verb} out.", attendance.len()))
}

impl Rulings {
    pub fn of_rules(rules: &Rules) -> Self {
        Self { rules: rules.clone(), model: None, varied: Vec::new(), remarks: Vec::new() }
    }

    pub fn of_rulebook(rulebook: &Rulebook) -> Self {
        Self { model: Some(model_changes(rulebook, Rulebook::defaults())), ..Self::of_rules(&rulebook.rules) }
    }

    pub fn of_battle(scenario: &Scenario) -> Self {
        Self::attended(scenario, &scenario.attendance)
    }

    fn attended(scenario: &Scenario, attendance: &[bool]) -> Self {
        let remark = (!scenario.changes.is_empty()).then(|| format!("Also set: {}.", scenario.changes.join(", ")));
        let model = Some(model_changes(&scenario.rulebook(), Rulebook::defaults()));
        Self {
            rules: scenario.rules.clone(),
            model,
            varied: Vec::new(),
            remarks: remark.into_iter().chain(sitting_out(attendance)).collect(),
        }
    }

    /// The rulings of the campaign's first battle, and how the others differ.
    pub fn of_campaign(campaign: &Campaign) -> Self {
        let first = &campaign.engagements[0].scenario;
        let serves = |man| campaign.scenarios().any(|scenario| scenario.attendance.get(man) == Some(&true));
        let mut rulings = Self::attended(first, &(0..first.attendance.len()).map(serves).collect::<Vec<_>>());
        campaign.scenarios().for_each(|scenario| rulings.add_other(&scenario.name, scenario, first));
        rulings
    }

    /// Says how the rules of an `other` scenario, which goes by `name`, differ from those of the `first`.
    pub fn add_other(&mut self, name: &str, other: &Scenario, first: &Scenario) {
        let mut own = changes("", &other.rules.store(), &first.rules.store());
        own.extend(model_changes(&other.rulebook(), &first.rulebook()));
        let remark = format!("In {name}: {}.", own.join(", "));
        if !own.is_empty() && !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    /// The settings with these `keys` have no one value in force.
    pub fn varying(mut self, keys: &[&str]) -> Self {
        self.remarks.push(format!("Varied: {}.", keys.join(", ")));
        self.varied = keys
            .iter()
            .filter_map(|key| Some(format!("{}\u{a0}=", fold(key.split_once('.')?.1).replace('.', " "))))
            .collect();
        self
    }

    fn fixed(&self, changes: &[String]) -> String {
        let fixed = changes.iter().filter(|change| !self.varied.iter().any(|start| change.starts_with(start)));
        fixed.cloned().collect::<Vec<_>>().join(", ")
    }

    pub fn sentence(&self) -> String {
        // The tie is the widest gap in the author's page, so it is named even at its default.
        let mut usual = Rulebook::defaults().rules.store();
        usual.as_table_mut().map(|usual| usual.remove("tie"));
        let rules = self.fixed(&changes("", &self.rules.store(), &usual));
        let rules = if rules.is_empty() { "those not varied".to_owned() } else { format!("{rules}; the others") };
        let model = self.model.as_ref().map(|changed| {
            let changed = Some(self.fixed(changed))
                .filter(|it| !it.is_empty())
                .map(|it| format!(", with {it}"))
                .unwrap_or_default();
            format!("Movement and combat are this simulator's model, not the author's rules{changed}.")
        });
        let sentences = [format!("Rulings: {rules} at their defaults.")].into_iter().chain(model);
        sentences.chain(self.remarks.iter().cloned()).collect::<Vec<_>>().join(" ")
    }

    pub fn table(&self) -> Table {
        let (mut table, values) = (Table::new(["Ruling", "In force", "Meaning"]), self.rules.store());
        for setting in Rules::SETTINGS {
            table.push(row![setting.key, values.get(setting.key).map(bare), setting.help]);
        }
        table
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::to_value(self.rules.store()).unwrap_or_default()
    }
}
