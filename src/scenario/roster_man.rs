//! The roster's layer: men who bring their own rating and character to a scenario.

use std::collections::HashSet;

use super::Army;
use crate::rules::Brigadier;
use crate::source::{Node, Origin, Value, fold};

/// A man of a roster.
#[derive(Clone, Debug)]
pub struct RosterMan {
    pub army: String,
    pub name: String,
    pub brigadier: Brigadier,
    /// Where the roster has his name.
    pub origin: Origin,
    pub rating_origin: Origin,
    pub character_origin: Origin,
}

impl RosterMan {
    /// For each of `men`, whether he is a brigadier of one of the `armies`.
    pub(super) fn attendance(men: &[Self], armies: &[Army]) -> Vec<bool> {
        if men.is_empty() {
            return Vec::new();
        }
        let present: HashSet<_> = armies
            .iter()
            .flat_map(|army| army.brigadiers().map(|(_, man)| (fold(&army.name), fold(&man.name))))
            .collect();
        men.iter().map(|man| present.contains(&(fold(&man.army), fold(&man.name)))).collect()
    }

    /// If the brigadier called `name` is one of `men`, a copy of his `brigade` with the roster's rating and character.
    ///
    /// This is done late, since a brigadier's name may be made up or changed by a setting. A value that the user typed
    /// wins over the roster's.
    pub(super) fn lay(men: &[Self], army: &str, name: &str, brigade: &Node) -> Option<Node> {
        let (army, name) = (fold(army), fold(name));
        let man = men.iter().find(|man| fold(&man.name) == name && fold(&man.army) == army)?;
        let Brigadier { rating, character } = man.brigadier;
        let mut brigade = brigade.clone();
        let (rating, character) = (Value::Whole(rating.into()), Value::Text(character.to_string()));
        // A campaign's own `set` is no argument of the request, and lies below the roster.
        let is_typed = |node: &Node| node.origin.source.argument.is_some();
        for (key, value) in [("rating", rating), ("character", character), ("cut_to_cap", Value::Flag(false))] {
            let origin = if key == "character" { &man.character_origin } else { &man.rating_origin };
            if !brigade.stated(key).is_some_and(is_typed) {
                *brigade.slot(key, origin)? = Node::new(value, origin);
            }
        }
        Some(brigade)
    }
}
