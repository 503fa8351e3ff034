//! A shard's bytes: a signature, then frames. Each frame is its length, its contents and a CRC-32. The checksum covers
//! all frames so far, so none can be lost or moved unnoticed. Every format must keep this framing, so that any version
//! can read the label of another and name it.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Raised whenever the label or the sums change their form.
pub(super) const FORMAT: u64 = 4;
const SIGNATURE: &[u8] = b"idiots shard\n";
/// Far more than the longest campaign needs. A damaged length must not fill the memory.
const LONGEST_FRAME: u32 = 1 << 28;

/// Why a shard cannot be merged. Each message follows the name of its file.
#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is damaged, or is no shard: it does not start like one")]
    Foreign,
    #[error("is damaged: it is cut short")]
    Short,
    #[error("is damaged: its checksum does not fit")]
    Checksum,
    #[error("is damaged: it goes on after its end")]
    Long,
    #[error("is damaged: {0}")]
    Invalid(String),
    #[error("was replaced while it was being merged")]
    Replaced,
    #[error("was made by version {version} (shard format {format}), and this is {} (shard format {FORMAT})", env!("CARGO_PKG_VERSION"))]
    Version { version: String, format: u64 },
}

impl ShardError {
    pub(super) fn invalid(what: &str) -> Self {
        Self::Invalid(what.to_owned())
    }
}

fn extend_checksum(checksum: u32, length: u32, contents: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(&length.to_le_bytes());
    hasher.update(contents);
    hasher.finalize()
}

/// The contents of a frame that holds `sums`.
pub(super) fn encode(sums: &impl Serialize) -> io::Result<Vec<u8>> {
    postcard::to_allocvec(sums).map_err(io::Error::other)
}

pub struct FrameWriter<W> {
    pub out: W,
    checksum: u32,
}

impl<W: Write> FrameWriter<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(SIGNATURE)?;
        Ok(Self { out, checksum: 0 })
    }

    /// Goes on after the frame that left this `checksum`.
    pub fn after(out: W, checksum: u32) -> Self {
        Self { out, checksum }
    }

    pub fn add(&mut self, contents: &[u8]) -> io::Result<()> {
        let length = u32::try_from(contents.len()).ok().filter(|length| *length <= LONGEST_FRAME);
        let length = length.ok_or(io::ErrorKind::FileTooLarge)?;
        self.checksum = extend_checksum(self.checksum, length, contents);
        [&length.to_le_bytes(), contents, &self.checksum.to_le_bytes()]
            .into_iter()
            .try_for_each(|bytes| self.out.write_all(bytes))
    }
}

pub(super) struct FrameReader<R> {
    bytes: R,
    contents: Vec<u8>,
    /// After the last sound frame.
    pub checksum: u32,
    pub position: u64,
}

impl<R: Read> FrameReader<R> {
    pub fn new(bytes: R) -> Result<Self, ShardError> {
        let mut reader = Self { bytes, contents: Vec::new(), checksum: 0, position: SIGNATURE.len() as u64 };
        if reader.array::<{ SIGNATURE.len() }>()? == SIGNATURE { Ok(reader) } else { Err(ShardError::Foreign) }
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], ShardError> {
        let mut array = [0; N];
        match self.bytes.read_exact(&mut array) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(ShardError::Short),
            read => Ok(read.map(|()| array)?),
        }
    }

    pub fn frame(&mut self) -> Result<&[u8], ShardError> {
        let length = u32::from_le_bytes(self.array()?);
        if length > LONGEST_FRAME {
            return Err(ShardError::Checksum);
        }
        self.contents.clear();
        self.bytes.by_ref().take(length.into()).read_to_end(&mut self.contents)?;
        let checksum = u32::from_le_bytes(self.array()?);
        if checksum != extend_checksum(self.checksum, length, &self.contents) {
            return Err(ShardError::Checksum);
        }
        self.checksum = checksum;
        self.position += u64::from(length) + 8;
        Ok(&self.contents)
    }

    /// The sums in the next frame.
    pub fn sums<T: DeserializeOwned>(&mut self) -> Result<T, ShardError> {
        postcard::from_bytes(self.frame()?).map_err(|_| ShardError::invalid("its sums cannot be read"))
    }

    pub fn end(mut self) -> Result<(), ShardError> {
        match self.array::<1>() {
            Err(ShardError::Short) => Ok(()),
            other => other.and(Err(ShardError::Long)),
        }
    }
}
