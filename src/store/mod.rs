//! What studies leave on disk: output folders, manifests, a sweep's checkpoint, and shard files.

mod checkpoint;
mod earlier;
mod error;
mod folder;
mod manifest;
mod moves;
mod shard_file;
mod shard_search;

pub use checkpoint::{Checkpoint, CheckpointFile, OtherSweep};
pub use error::WriteError;
pub use folder::Folder;
pub use manifest::Manifest;
pub use shard_file::{EarlierTry, ShardFile};
pub use shard_search::find_shards;
