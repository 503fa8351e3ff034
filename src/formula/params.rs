//! Named numbers, which a formula may use in place of digits.

use crate::source::{Kind, Node, Problems, Stored};

const KEYWORDS: [&str; 6] = ["and", "or", "not", "in", "true", "false"];

/// A table of named numbers.
pub const PARAMS: Kind = Kind::Named { of: &Kind::Number(-1e6, 1e6), most: 64 };

/// Each name is in the form that `fold` gives. If two are alike, the first counts.
pub type Params = [(String, f64)];

/// Reads the `params` of a checked table.
///
/// A number may take the name of a fact, and hides it: otherwise each new fact would break somebody's file.
pub fn named_numbers(table: &Node, problems: &mut Problems) -> Vec<(String, f64)> {
    let entries = table.get("params").map_or(&[][..], Node::entries);
    for entry in entries {
        let key = entry.key.as_str();
        if KEYWORDS.contains(&key) {
            problems.add(
                &entry.origin,
                format!("`{key}` already has a meaning in conditions"),
                format!("call it `{key}_limit`"),
            );
        } else if !key.starts_with(char::is_alphabetic)
            || !key.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        {
            let cause = format!("`{}` cannot be the name of a number", entry.written);
            problems.add(&entry.origin, cause, "start with a letter, and use only letters, digits and `_`");
        }
    }
    // A refused number is still a known name, so that its uses are not reported as well.
    entries.iter().map(|entry| (entry.key.clone(), f64::load(&entry.node).unwrap_or(0.0))).collect()
}
