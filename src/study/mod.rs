//! The questions that a designer asks. A `Request` asks one, and each gives plain results.

mod army_metric;
mod battles;
pub mod blame;
mod bounds;
pub mod campaign;
pub mod careers;
pub mod check;
pub mod compare;
pub mod endings;
pub mod findings;
pub mod grid;
mod load;
pub mod odds;
pub mod play;
pub mod playtest;
mod record;
pub mod replay;
pub mod request;
pub mod run;
pub mod sensitivity;
pub mod shard;
mod summary;
pub mod sweep;
mod tally;
pub mod tune;

pub use army_metric::{ArmyMetric, Figures};
pub use load::{Loader, VariableScenario};
pub use summary::{Metric, Summary};
pub use tally::{BrigadeSums, Highlight, RunTally};

#[cfg(test)]
mod tests;
