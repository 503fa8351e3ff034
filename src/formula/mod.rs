//! The one expression language: conditions and formulas over the facts of a battle, and lists of rules made of them.
//!
//! It knows no rule of the game. The words for orders and characters are handed to it in a `Vocabulary`.

mod expression;
mod fact;
mod flowchart;
mod params;
mod parse;
mod reach;
mod rule;
mod token;
mod vocabulary;

pub use expression::{Condition, Formula, TOLERANCE};
pub use fact::{FACTS, Fact, FactEntry, Facts, Holder, Scope, Sort};
pub use flowchart::{Checklist, Flowchart};
pub use params::{PARAMS, Params, named_numbers};
pub use reach::{Dead, Possible, Span, dead_rules};
pub use rule::Rule;
pub use token::{Token, mentions, pieces, renamed};
pub use vocabulary::{GameWords, NameLists, Names, Vocabulary};
