//! A battle's one document. The forms see its text as a `tree`, and hand back a changed tree, which `patch` writes
//! into the text.

mod describe;
mod patch;
mod rename;
mod tree;

pub use tree::tree_of;

use serde::Deserialize;
use serde_json::Value;
use toml_edit::DocumentMut;

use super::host::context;
use super::subject::Sketch;
use crate::scenario::{Draft, SCENARIO};
use crate::source::{Argument, Assignment, FileKind, Node, Problem, Problems, Source, mended, printable};
use rename::Rename;

/// Changes to the text. They are made in this order.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Edit {
    /// The whole tree as it is to be.
    tree: Option<Value>,
    /// Names that have changed in that tree, and must change wherever they are used.
    renames: Vec<Rename>,
    /// A built-in rule set to lay over the rules.
    rule_set: Option<String>,
    /// Each is `KEY=VALUE`.
    sets: Vec<String>,
    /// Whether one of those that fits nothing is kept as a comment, and not refused.
    keeps_misfits: bool,
}

impl Edit {
    /// The changed text, and its description.
    pub fn reply(&self, sketch: &Sketch) -> Result<Value, Problems> {
        let sketch = sketch.with_text(self.apply(&sketch.text)?);
        let mut reply = describe::describe(&sketch);
        reply["text"] = sketch.text.into();
        Ok(reply)
    }

    pub fn apply(&self, text: &str) -> Result<String, Problems> {
        let mut text = text.to_owned();
        if let Some(tree) = &self.tree {
            let mut tree = tree.clone();
            self.renames.iter().for_each(|rename| rename.apply(&mut tree));
            text = rewritten(&text, |_| Ok(tree))?;
        }
        if let Some(name) = &self.rule_set {
            let mut rules = Draft::rule_file(name.as_ref(), &context())?;
            rules.retain(|entry| ["rules", "battle", "types"].contains(&entry.key.as_str()));
            text = rewritten(&text, |mut node| {
                node.overlay(rules);
                Ok(tree_of(&node))
            })?;
        }
        for set in &self.sets {
            let assigned = rewritten(&text, |mut node| {
                Assignment::typed(Argument::Set, set, &context())?.apply(&mut node, SCENARIO, &mut 0)?;
                Ok(tree_of(&node))
            });
            text = match assigned {
                Err(_) if self.keeps_misfits => {
                    format!("{text}\n# This change could not be made: {}\n", printable(set))
                }
                assigned => assigned?,
            };
        }
        Ok(text)
    }
}

/// The scenario in a `text`, and whether that text is a manifest which holds it.
fn scenario_in(text: &str) -> Result<(Node, bool), Problems> {
    let file = Node::parse(&Source::in_memory("the text", text, &context()))?;
    let scenario = FileKind::Scenario.expect(&file)?;
    Ok((scenario.clone(), !std::ptr::eq(scenario, &file)))
}

/// The `text`, with its scenario changed to the tree that `change` makes of it.
fn rewritten(text: &str, change: impl FnOnce(Node) -> Result<Value, Problem>) -> Result<String, Problems> {
    let (node, is_held) = scenario_in(text)?;
    let (old, text) = (tree_of(&node), mended(&node.origin.source.text));
    let new = change(node)?;
    // The opening comment is about the whole file, and not about the key that happens to follow it.
    let is_comment = |line: &&str| line.trim_start().starts_with('#') && line.ends_with('\n');
    let (opening, rest) = text.split_at(text.split_inclusive('\n').take_while(is_comment).map(str::len).sum());
    let unreadable = |error: toml_edit::TomlError| Problem::new(error.message(), "mend the text itself");
    let mut document: DocumentMut = rest.parse().map_err(unreadable)?;
    let held = |tree: Value| if is_held { serde_json::json!({ "scenario": tree }) } else { tree };
    patch::patch(&mut document, &held(old), &held(new));
    Ok(format!("{opening}{document}"))
}
