//! The questions that a designer asks. Each takes a plain request and returns plain results.

pub mod campaign;
pub mod careers;
pub mod check;
pub mod odds;
mod record;
pub mod replay;
pub mod run;
mod series;
mod tally;

pub use tally::{BrigadeSums, Highlight, Metric, RunTally};

#[cfg(test)]
mod tests;
