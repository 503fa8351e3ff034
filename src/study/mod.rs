//! The questions that a designer asks. Each takes a plain request and returns plain results.

pub mod blame;
pub mod campaign;
pub mod careers;
pub mod check;
mod command_line;
pub mod compare;
mod extent;
pub mod findings;
mod gauge;
pub mod grid;
pub mod odds;
mod record;
pub mod replay;
pub mod run;
pub mod sensitivity;
mod series;
pub mod shard;
mod summary;
pub mod sweep;
mod tally;
pub mod tune;

pub use command_line::CommandLine;
pub use gauge::{Figures, Gauge};
pub use summary::{Metric, Summary};
pub use tally::{BrigadeSums, Highlight, RunTally};

#[cfg(test)]
mod tests;
