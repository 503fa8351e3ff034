//! What studies leave on disk: output folders, manifests, a sweep's checkpoint, and shard files.

mod checkpoint;
mod folder;
mod manifest;
mod shard_file;
mod shard_search;

pub use checkpoint::{Checkpoint, CheckpointFile};
pub use folder::{Folder, WriteError};
pub use manifest::Manifest;
pub use shard_file::{EarlierTry, ShardFile};
pub use shard_search::find_shards;
