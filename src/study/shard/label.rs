//! A shard's first frame, in JSON: which shard it is, and of what.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::frames::{FORMAT, FrameWriter, ShardError};
use super::saved::SavedStudy;
use crate::trials::Shard;

/// Every format's label has these keys. The battles that a seed gives may change with the version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct MadeBy {
    format: u64,
    version: String,
}

impl MadeBy {
    fn this_program() -> Self {
        Self { format: FORMAT, version: env!("CARGO_PKG_VERSION").to_owned() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShardLabel {
    #[serde(flatten)]
    made_by: MadeBy,
    pub shard: Shard,
    pub study: SavedStudy,
}

impl ShardLabel {
    pub fn new(shard: Shard, study: SavedStudy) -> Self {
        Self { made_by: MadeBy::this_program(), shard, study }
    }

    /// Starts a shard, to which the sums are then added.
    pub fn begin<W: Write>(&self, out: W) -> io::Result<FrameWriter<W>> {
        let mut writer = FrameWriter::new(out)?;
        writer.add(&serde_json::to_vec(self)?)?;
        Ok(writer)
    }

    pub(super) fn parse(json: &[u8]) -> Result<Self, ShardError> {
        let garbled = |_| ShardError::invalid("its label makes no sense");
        let made_by: MadeBy = serde_json::from_slice(json).map_err(garbled)?;
        if made_by != MadeBy::this_program() {
            return Err(ShardError::Version { version: made_by.version, format: made_by.format });
        }
        serde_json::from_slice(json).map_err(garbled)
    }
}
