//! Reading one part.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};

use super::frames::{FORMAT, Reader, Writer};
use super::{Flaw, Request, Study, Subject};
use crate::study::RunTally;
use crate::study::campaign::CampaignTally;
use crate::study::run::BattleRow;
use crate::study::sweep::Piece;
use crate::trials::Shard;

/// What every format's label starts with. The battles that a seed gives may change with the version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stamp {
    format: u64,
    version: String,
}

impl Stamp {
    fn ours() -> Self {
        Self { format: FORMAT, version: env!("CARGO_PKG_VERSION").to_owned() }
    }
}

/// A part's first frame, in JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    #[serde(flatten)]
    stamp: Stamp,
    pub shard: Shard,
    pub request: Request,
}

impl Label {
    pub fn new(shard: Shard, request: Request) -> Self {
        Self { stamp: Stamp::ours(), shard, request }
    }

    /// Starts a part, to which the packed sums are then added.
    pub fn begin<W: Write>(&self, out: W) -> std::io::Result<Writer<W>> {
        let mut writer = Writer::new(out)?;
        writer.add_bytes(&serde_json::to_vec(self)?)?;
        Ok(writer)
    }
}

/// A part whose label has been read.
pub struct Part<R> {
    pub label: Label,
    frames: Reader<R>,
}

/// How far an unfinished part is sound.
#[derive(Clone, Copy, Debug)]
pub struct Salvage {
    /// After the label.
    pub frames: u64,
    pub length: u64,
    pub checksum: u32,
}

impl<R: Read> Part<R> {
    pub fn open(bytes: R) -> Result<Self, Flaw> {
        let mut frames = Reader::new(bytes)?;
        let (text, garbled) = (frames.frame()?, |_| Flaw::absurd("its label makes no sense"));
        let stamp: Stamp = serde_json::from_slice(text).map_err(garbled)?;
        if stamp != Stamp::ours() {
            return Err(Flaw::Version { version: stamp.version, format: stamp.format });
        }
        let label: Label = serde_json::from_slice(text).map_err(garbled)?;
        if label.shard.is_legal() {
            Ok(Self { label, frames })
        } else {
            Err(Flaw::absurd("its number is out of range"))
        }
    }

    pub fn salvage(mut self) -> Salvage {
        let frames = std::iter::from_fn(|| self.frames.frame().ok().map(drop)).count() as u64;
        Salvage { frames, length: self.frames.position, checksum: self.frames.checksum }
    }

    /// The tally of a part of a run. If it keeps `each` battle, they go to `sink` one by one.
    pub fn run<E: From<Flaw>>(
        mut self,
        each: bool,
        mut sink: impl FnMut(&BattleRow) -> Result<(), E>,
    ) -> Result<RunTally, E> {
        for _ in self.label.shard.numbers(self.label.request.count).take_while(|_| each) {
            sink(&self.frames.sums()?)?;
        }
        let tally = self.frames.sums()?;
        self.frames.end()?;
        Ok(tally)
    }

    /// The tally of a part of the campaigns.
    pub fn campaigns(mut self) -> Result<CampaignTally, Flaw> {
        let tally = self.frames.sums()?;
        self.frames.end().map(|()| tally)
    }

    /// Hands on the pieces of a part of a sweep of so many `cells`.
    pub fn sweep(mut self, cells: u64, mut sink: impl FnMut(Piece)) -> Result<(), Flaw> {
        for _ in self.label.shard.pieces(cells, self.label.request.count) {
            sink(self.frames.sums()?);
        }
        self.frames.end()
    }
}

/// Reads all of a part from its `bytes`, and nothing else. It gives the shard, and its study's position among `studies`,
/// to which a new one is added.
pub fn examine(bytes: impl Read, studies: &mut Vec<Study>) -> Result<(Shard, usize), Flaw> {
    let part = Part::open(bytes)?;
    let (shard, request) = (part.label.shard, &part.label.request);
    let position = studies.iter().position(|study| study.request == *request).unwrap_or(studies.len());
    if position == studies.len() {
        studies.push(Study::restore(request.clone())?);
    }
    match &studies[position].subject {
        Subject::Run(run) => part.run(run.each, |_| Ok(())).map(drop),
        Subject::Sweep(sweep) => part.sweep(sweep.grid.size(), drop),
        Subject::Campaign(_) => part.campaigns().map(drop),
    }
    .map(|()| (shard, position))
}
