//! Plans and strategies: facts in, decisions out. Both are lists of rules, compiled when they are loaded.

mod condition;
mod document;
mod fact;
mod parse;
mod plan;
mod rule;
mod shelf;
mod strategy;
mod token;

pub use document::{BuiltIn, Doctrine, PARAMS};
pub use fact::{FACTS, Fact, Facts, Holder, Names};
pub use plan::{Plan, PlanBrief};
pub use shelf::Shelf;
pub use strategy::{Action, Rank, Strategy, StrategyBrief};

#[cfg(test)]
mod tests;
