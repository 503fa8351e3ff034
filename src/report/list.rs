//! The reports of `list`: what is built in, and what can be set.

use super::metric::meaning;
use super::table::{Table, row};
use super::{Block, Report, Suggestion};
use crate::doctrine::BuiltIn;
use crate::formula::{FACTS, Scope};
use crate::scenario::all_settings;
use crate::source::{Fallback, Node, Source, Word, words};
use crate::starter::Starter;
use crate::study::Metric;

words! {
    pub enum Topic {
        Scenarios = "scenarios",
        Campaigns = "campaigns",
        Plans = "plans",
        Strategies = "strategies",
        RuleSets = "rule-sets",
        Settings = "settings",
        Facts = "facts",
        Schemas = "schemas",
        Metrics = "metrics",
    }
}

impl Topic {
    /// The name and the text of each file that can be printed.
    pub fn files(self) -> Vec<(&'static str, String)> {
        match self {
            Self::Schemas => Starter::ALL.iter().map(|starter| (starter.word(), starter.schema())).collect(),
            _ => self.built_in().iter().map(|file| (file.name, file.text.to_owned())).collect(),
        }
    }

    fn built_in(self) -> &'static [BuiltIn] {
        match self {
            Self::Scenarios => Starter::Scenario.built_in(),
            Self::Campaigns => Starter::Campaign.built_in(),
            Self::Plans => Starter::Plan.built_in(),
            Self::Strategies => Starter::Strategy.built_in(),
            Self::RuleSets => Starter::Rules.built_in(),
            Self::Settings | Self::Facts | Self::Schemas | Self::Metrics => &[],
        }
    }
}

/// With no topic, all built-in files.
pub fn report(topic: Option<Topic>) -> Report {
    let (title, table) = match topic {
        Some(Topic::Settings) => ("Settings, as --set KEY=VALUE takes them", settings()),
        Some(Topic::Facts) => ("Facts that a condition may ask about a brigade", facts()),
        Some(Topic::Schemas) => ("JSON Schemas, from which an editor offers keys and marks mistakes", schemas()),
        Some(Topic::Metrics) => ("Metrics that a study measures for each army", metrics()),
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
        Some(Topic::Schemas) => {
            report.say("`idiots list schemas scenario` prints one, and `idiots new` leaves one beside each new file.")
        }
        Some(Topic::Metrics) => {
            report.say("Name one after --metric, --target or --maximize, as in army.1.quiet. A share lies from 0 to 1.")
        }
        _ => report.blocks.push(Block::Commands(
            [
                ("Read one:", "idiots list strategies shrewd"),
                ("Copy one, to edit it:", "idiots new strategy mine.toml --from shrewd"),
                ("Every setting, with its default:", "idiots list settings"),
                ("What a condition may ask:", "idiots list facts"),
                ("What a study measures:", "idiots list metrics"),
            ]
            .map(|(what, command)| Suggestion { what: what.to_owned(), line: command.to_owned(), request: None })
            .into(),
        )),
    }
    report
}

/// What a built-in file is, in a sentence.
pub fn about(file: &BuiltIn) -> Option<String> {
    let tree = Node::parse(&Source::built_in(file.name, file.text)).ok();
    // Without an `about`, a file's opening comment says what it is.
    let comment = || file.text.lines().map_while(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ");
    let about = tree.and_then(|tree| tree.read::<String>("about")).unwrap_or_else(comment);
    about.split_inclusive(". ").next().map(|sentence| sentence.trim().to_owned())
}

fn built_in(topics: &[Topic]) -> Table {
    let mut table = Table::headed("list,name,about");
    for topic in topics {
        for file in topic.built_in() {
            table.push(row![topic.word(), file.name, about(file)]);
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

fn schemas() -> Table {
    let mut table = Table::headed("name,for");
    Starter::ALL.iter().for_each(|starter| table.push(row![starter.word(), format!("a {}", starter.kind())]));
    table
}

fn metrics() -> Table {
    let mut table = Table::headed("metric,is,meaning");
    for &metric in Metric::ALL {
        table.push(row![metric.word(), if metric.is_share() { "a share" } else { "an average" }, meaning(metric)]);
    }
    table
}

fn facts() -> Table {
    let key_of = |scope| match scope {
        Scope::Plan => "plan",
        Scope::Strategy => "strategy",
        Scope::BeforeTheRoll => "adjust, runner_lost",
        Scope::Result => "result",
        Scope::Career => "career when",
        Scope::CareerRoll => "career passes",
        Scope::Victory => "victory",
    };
    let mut table = Table::headed("fact,is,for,meaning,known_in");
    for fact in FACTS {
        table.push(row![
            fact.usage(),
            fact.sort.describe(),
            match [Scope::Plan, Scope::Strategy].map(|scope| fact.known_in.contains(&scope)) {
                [true, _] => "both",
                [false, true] => "strategies",
                [false, false] => "rules",
            },
            fact.help,
            Vec::from_iter(fact.known_in.iter().map(|scope| key_of(*scope))).join(", ")
        ]);
    }
    table
}
