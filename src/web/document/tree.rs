//! A text's values as JSON, with nothing filled in and nothing checked.

use serde_json::{Value as Json, json};

use crate::source::{Node, Value};

/// The tables whose keys are names that the user chose. They keep his spelling, and all other keys get ours.
const NAMED: [&str; 5] = ["types", "characters", "params", "plan_params", "strategy_params"];

/// What JSON cannot hold, such as a date, is `null`.
pub fn tree_of(node: &Node) -> Json {
    convert(node, false)
}

fn convert(node: &Node, is_named: bool) -> Json {
    match &node.value {
        Value::Text(text) => json!(text),
        Value::Whole(whole) => json!(whole),
        Value::Number(number) => json!(number),
        Value::Flag(flag) => json!(flag),
        Value::List(items) => items.iter().map(tree_of).collect(),
        Value::Table(_) => {
            let entries = children(node, is_named).map(|(key, child, _, is_named)| (key, convert(child, is_named)));
            Json::Object(entries.map(|(key, child)| (key.to_owned(), child)).collect())
        }
        Value::Unusable => Json::Null,
    }
}

/// Each entry's key in the tree, its value, where its key starts, and whether its own keys are names.
fn children(table: &Node, is_named: bool) -> impl Iterator<Item = (&str, &Node, usize, bool)> {
    table.entries().iter().map(move |entry| {
        let key = if is_named { &entry.written } else { &entry.key };
        (key.as_str(), &entry.node, entry.origin.span.start, !is_named && NAMED.contains(&key.as_str()))
    })
}

/// The keys and positions that lead to the innermost value, or key, at an `offset` in the text.
pub fn path_to(root: &Node, offset: usize) -> Option<Vec<Json>> {
    search(root, false, offset).map(|path| path.into_iter().rev().collect())
}

/// The same, from the inside out.
fn search(node: &Node, is_named: bool, offset: usize) -> Option<Vec<Json>> {
    let through = |step: Json, inner: Option<Vec<Json>>| inner.map(|path| [path, vec![step]].concat());
    let in_items = || node.items().iter().zip(0..).find_map(|(it, at)| through(json!(at), search(it, false, offset)));
    let in_entries = || {
        children(node, is_named).find_map(|(key, child, start, is_named)| {
            through(json!(key), search(child, is_named, offset).or((start == offset).then(Vec::new)))
        })
    };
    in_items().or_else(in_entries).or(node.origin.span.contains(&offset).then(Vec::new))
}
