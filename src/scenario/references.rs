//! The names by which one part of a scenario refers to another.

use crate::rules::Side;
use crate::source::{Node, Problems, Stored, fold, position_of, suggest};

/// The side of the army that `node` names.
pub(super) fn find_army(node: &Node, armies: &[String], problems: &mut Problems) -> Option<Side> {
    Side::BOTH.get(find(node, armies, "army", problems)?).copied()
}

/// Whether every name in the list at `key` could be read. If not, an unknown name elsewhere is not worth reporting.
pub(super) fn has_all_names(table: &Node, key: &str) -> bool {
    table.is_sound(&[key]) && table.list(key).iter().all(|item| item.is_sound(&["name"]))
}

/// The position among `known` of the name in `node`. Messages call such a thing a `noun`.
pub(super) fn find(node: &Node, known: &[String], noun: &str, problems: &mut Problems) -> Option<usize> {
    let name = String::load(node)?;
    let position = position_of(&name, known);
    if position.is_none() {
        problems.add(&node.origin, format!("there is no {noun} `{name}`"), suggest(&name, known));
    }
    position
}

/// Reports each of `names` that repeats an earlier one.
pub(super) fn refuse_duplicates<'a>(names: impl Iterator<Item = &'a Node>, plural: &str, problems: &mut Problems) {
    let mut seen = std::collections::HashSet::new();
    for (node, name) in names.filter_map(|node| Some((node, node.text()?))) {
        if !seen.insert(fold(name)) {
            problems.add(&node.origin, format!("two {plural} are called `{name}`"), "give each a name of its own");
        }
    }
}
