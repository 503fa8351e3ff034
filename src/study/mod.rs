//! The questions that a designer asks. Each takes a plain request and returns plain results.

pub mod odds;
mod record;
pub mod replay;
pub mod run;
mod tally;

pub use tally::{BrigadeSums, Highlight, Metric, RunTally};

#[cfg(test)]
mod tests;
