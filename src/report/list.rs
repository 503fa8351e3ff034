//! The reports of `list`: what is built in, and what can be set.

use super::table::{Table, row};
use super::{Block, Report};
use crate::doctrine::{BuiltIn, Doctrine, FACTS, Plan, Strategy};
use crate::scenario::{self, all_settings};
use crate::source::{Fallback, Node, Source, Word, words};

words! {
    pub enum Topic {
        Scenarios = "scenarios",
        Campaigns = "campaigns",
        Plans = "plans",
        Strategies = "strategies",
        RuleSets = "rule-sets",
        Settings = "settings",
        Facts = "facts",
    }
}

impl Topic {
    /// Its files; none for what is not a kind of file.
    pub fn built_in(self) -> &'static [BuiltIn] {
        match self {
            Self::Scenarios => scenario::BUILT_IN,
            Self::Campaigns => crate::campaign::BUILT_IN,
            Self::Plans => Plan::BUILT_IN,
            Self::Strategies => Strategy::BUILT_IN,
            Self::RuleSets => scenario::RULE_SETS,
            Self::Settings | Self::Facts => &[],
        }
    }
}

/// With no topic, all built-in files.
pub fn report(topic: Option<Topic>) -> Report {
    let (title, table) = match topic {
        Some(Topic::Settings) => ("Settings, as --set KEY=VALUE takes them", settings()),
        Some(Topic::Facts) => ("Facts that a plan or a strategy may ask about a brigade", facts()),
        Some(topic) => ("Built in", built_in(&[topic])),
        None => ("Built in", built_in(Topic::ALL)),
    };
    let mut report = Report::new(title, None);
    report.blocks.push(Block::Main(table.clone()));
    report.tables.push(("list", table));
    match topic {
        Some(Topic::Settings) => report.say("For `*`, give a name, a position from 1, or `*` itself for all of them."),
        Some(Topic::Facts) => {
            report.say("A condition joins them with and, or, not, < <= == != >= >, in [a, b], + - * / and ( ).")
        }
        _ => report.blocks.push(Block::Commands(
            [
                ("Copy one, to edit it:", "idiots list strategies shrewd > mine.toml"),
                ("Every setting, with its default:", "idiots list settings"),
                ("What a plan's or a strategy's conditions may ask:", "idiots list facts"),
            ]
            .map(|(what, command)| (what.to_owned(), command.to_owned()))
            .into(),
        )),
    }
    report
}

fn built_in(topics: &[Topic]) -> Table {
    let mut table = Table::headed("list,name,about");
    for topic in topics {
        for file in topic.built_in() {
            let tree = Node::parse(&Source::built_in(file.name, file.text)).ok();
            let about = tree.and_then(|tree| tree.read::<String>("about"));
            // Failing that, a file's opening comment says what it is.
            let comment = || file.text.lines().map_while(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ");
            let about = about.unwrap_or_else(comment);
            table.push(row![topic.word(), file.name, about.split_inclusive(". ").next().map(str::trim)]);
        }
    }
    table
}

fn settings() -> Table {
    let mut table = Table::headed("key,default,values,meaning");
    for (key, setting) in all_settings() {
        let default = match setting.default {
            Fallback::Required => "(required)".to_owned(),
            Fallback::Value(value) => value.to_owned(),
            Fallback::Described(words) => format!("({words})"),
        };
        table.push(row![key, default, setting.kind.describe().replace('`', ""), setting.help]);
    }
    table
}

fn facts() -> Table {
    let mut table = Table::headed("fact,is,for,meaning");
    for fact in FACTS {
        table.push(row![
            fact.usage(),
            fact.sort.describe(),
            if fact.strategy_only { "strategies" } else { "both" },
            fact.help
        ]);
    }
    table
}
