//! A request that is fought in shards, and their merge.

mod difference;
mod merge;
mod prepare;
mod survey;

pub use merge::merge;
pub use prepare::prepare_shard;
pub use survey::{ExaminedFile, survey};
