//! Command lines that a user can copy.

use crate::source::Argument;

/// The flag that gives an `argument`.
pub fn flag(argument: Argument) -> String {
    format!("--{argument}")
}
