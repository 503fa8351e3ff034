//! The questions that a designer asks. Each takes a plain request and returns plain results.

pub mod blame;
pub mod campaign;
pub mod careers;
pub mod check;
pub mod compare;
pub mod odds;
mod record;
pub mod replay;
pub mod run;
mod series;
mod tally;

pub use tally::{BrigadeSums, Highlight, Metric, RunTally, Summary};

#[cfg(test)]
mod tests;
