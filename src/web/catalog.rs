//! All that the page must know before its first question: the settings, the facts, the metrics and the built-in files.

use serde_json::{Map, Value, json};

use super::document::tree_of;
use crate::doctrine::{BuiltIn, Doctrine, Plan, Strategy};
use crate::formula::{FACTS, FactEntry};
use crate::report::{label, list, meaning, plainly};
use crate::scenario::{self, Rulebook, SCENARIO};
use crate::source::{Fallback, Kind, Node, Setting, Source, Word, parsed_default};
use crate::study::Metric;
use crate::{campaign, rules::Order};

pub fn catalog() -> Value {
    let files = |all: &[BuiltIn]| all.iter().map(built_in).collect::<Value>();
    let metric = |it: &Metric| json!({ "name": it.word(), "label": label(*it), "isShare": it.is_share() });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "scenarios": files(scenario::BUILT_IN),
        "campaigns": campaign::BUILT_IN.iter().map(|file| file.name).collect::<Value>(),
        "ruleSets": files(scenario::RULE_SETS),
        "plans": files(Plan::BUILT_IN),
        "strategies": files(Strategy::BUILT_IN),
        "schema": kind(&Kind::Table(SCENARIO)),
        "facts": FACTS.iter().map(fact).collect::<Value>(),
        "metrics": Metric::ALL.iter().map(metric).collect::<Value>(),
        "orders": Map::from_iter(Order::ALL.iter().map(|order| (order.to_string(), meaning(*order).into()))),
    })
}

fn built_in(file: &BuiltIn) -> Value {
    let title = Node::parse(&Source::built_in(file.name, file.text)).ok().and_then(|it| it.read::<String>("name"));
    json!({ "name": file.name, "title": title.as_deref().unwrap_or(file.name), "about": list::about(file), "text": file.text })
}

fn fact(entry: &FactEntry) -> Value {
    let word = |it: &dyn std::fmt::Debug| format!("{it:?}").to_lowercase();
    let written = entry.name.to_owned() + if entry.takes().is_some() { "('…')" } else { "" };
    json!({
        "name": entry.name,
        "words": plainly(&written, entry.known_in[0], &[], &Rulebook::defaults().rules),
        "help": entry.help,
        "sort": word(&entry.sort),
        "takes": entry.takes().map(|sort| word(&sort)),
        "scopes": entry.known_in.iter().map(|scope| word(scope)).collect::<Value>(),
    })
}

fn setting(Setting { key, kind: its_kind, default, help }: &Setting) -> Value {
    let (value, otherwise) = match default {
        Fallback::Required => (None, None),
        Fallback::Value(text) => (Some(tree_of(&parsed_default(text))), None),
        Fallback::Described(words) => (None, Some(words)),
    };
    json!({ "key": key, "kind": kind(its_kind), "help": help, "default": value, "otherwise": otherwise })
}

fn kind(of: &Kind) -> Value {
    let table =
        |shape: &str, all: &[Setting]| json!({ "type": shape, "settings": all.iter().map(setting).collect::<Value>() });
    match *of {
        Kind::Whole(low, high) => json!({ "type": "whole", "low": low, "high": high }),
        Kind::Number(low, high) => json!({ "type": "number", "low": low, "high": high }),
        Kind::Flag => json!({ "type": "flag" }),
        Kind::Word(words) | Kind::WordOrName(words) => json!({ "type": "word", "words": words }),
        Kind::Text(_) | Kind::Verbatim => json!({ "type": "text" }),
        Kind::Formula => json!({ "type": "formula" }),
        Kind::OneOrMore { of, most } => json!({ "type": "list", "of": kind(of), "least": 1, "most": most }),
        Kind::List { of, least, most } => json!({ "type": "list", "of": kind(of), "least": least, "most": most }),
        Kind::Named { of, most } => json!({ "type": "named", "of": kind(of), "most": most }),
        Kind::Table(all) | Kind::Shorthand(all) | Kind::Document(all) => table("table", all),
    }
}
