//! Plans and strategies: facts in, decisions out. Both are lists of rules, compiled when they are loaded.

mod dead_rules;
mod document;
mod load_cache;
mod plan;
mod strategy;

pub use document::{BuiltIn, Doctrine, Document};
pub use load_cache::LoadCache;
pub use plan::{Plan, ReducedPlan, Want};
pub use strategy::{Action, Rank, ReducedStrategy, Strategy};

#[cfg(test)]
mod tests;
