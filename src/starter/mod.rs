//! The files that a user starts from: a commented template of each kind, and its schema for an editor.

mod json_schema;

use crate::doctrine::{BuiltIn, Doctrine, Plan, Strategy};
use crate::source::{FileKind, Problem, Setting, position_of, suggest, words};
use crate::{campaign, scenario};

words! {
    /// A kind of file that has a template.
    pub enum Starter {
        Scenario = "scenario",
        Plan = "plan",
        Strategy = "strategy",
        Rules = "rules",
        Campaign = "campaign",
    }
}

impl Starter {
    pub fn kind(self) -> FileKind {
        match self {
            Self::Scenario => FileKind::Scenario,
            Self::Plan => FileKind::Plan,
            Self::Strategy => FileKind::Strategy,
            Self::Rules => FileKind::Rules,
            Self::Campaign => FileKind::Campaign,
        }
    }

    /// In a template, a note starts with `# `. A line that starts with `#` and no space works once it is uncommented.
    pub fn template(self) -> &'static str {
        match self {
            Self::Scenario => include_str!("templates/scenario.toml"),
            Self::Plan => include_str!("templates/plan.toml"),
            Self::Strategy => include_str!("templates/strategy.toml"),
            Self::Rules => include_str!("templates/rules.toml"),
            Self::Campaign => include_str!("templates/campaign.toml"),
        }
    }

    pub fn built_in(self) -> &'static [BuiltIn] {
        match self {
            Self::Scenario => scenario::BUILT_IN,
            Self::Plan => Plan::BUILT_IN,
            Self::Strategy => Strategy::BUILT_IN,
            Self::Rules => scenario::RULE_SETS,
            Self::Campaign => campaign::BUILT_IN,
        }
    }

    pub fn built_in_named(self, name: &str) -> Result<BuiltIn, Problem> {
        let names: Vec<&str> = self.built_in().iter().map(|file| file.name).collect();
        let unknown = || Problem::new(format!("`{name}` is no built-in {}", self.kind()), suggest(name, &names));
        position_of(name, &names).map(|index| self.built_in()[index]).ok_or_else(unknown)
    }

    fn settings(self) -> &'static [Setting] {
        match self {
            Self::Scenario => scenario::SCENARIO,
            Self::Plan => Plan::SETTINGS,
            Self::Strategy => Strategy::SETTINGS,
            Self::Rules => scenario::RULE_FILE,
            Self::Campaign => campaign::CAMPAIGN,
        }
    }

    /// Its JSON Schema, as the text of a file.
    pub fn schema(self) -> String {
        format!("{:#}\n", json_schema::of(self))
    }
}
