//! Shards: a study fought in parts, on any machines, and joined to the very result of the whole.
//!
//! A shard is a label, which holds the whole study, and then integer sums: a run's battles if it lists each, and its
//! tally; the tally of campaigns; or the sums of each cell of a sweep. Nothing here touches a file.

mod divisible;
mod frames;
mod label;
mod reader;
mod saved;

pub use divisible::Divisible;
pub use frames::{FrameWriter, ShardError};
pub use label::ShardLabel;
pub use reader::{ShardReader, examine};
pub use saved::{RestoredInputs, RestoredStudy, SavedInputs, SavedScenario, SavedStudy};

#[cfg(test)]
pub mod tests;
