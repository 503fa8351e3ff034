//! Reading one shard. Sums that pass their checksum are believed.

use std::io::Read;

use super::frames::{FrameReader, ShardError};
use super::label::ShardLabel;
use super::saved::{RestoredInputs, RestoredStudy};
use crate::study::RunTally;
use crate::study::campaign::CampaignTally;
use crate::study::run::BattleRow;
use crate::study::sweep::CellSums;
use crate::trials::Shard;

/// A shard whose label has been read.
pub struct ShardReader<R> {
    pub label: ShardLabel,
    frames: FrameReader<R>,
}

/// The start of an unfinished shard, up to its last whole frame.
#[derive(Clone, Copy, Debug)]
pub struct IntactStart {
    /// Not counting the label.
    pub frames: u64,
    pub length: u64,
    pub checksum: u32,
}

impl<R: Read> ShardReader<R> {
    pub fn open(bytes: R) -> Result<Self, ShardError> {
        let mut frames = FrameReader::new(bytes)?;
        Ok(Self { label: ShardLabel::parse(frames.frame()?)?, frames })
    }

    pub fn intact_start(mut self) -> IntactStart {
        let frames = std::iter::from_fn(|| self.frames.frame().ok().map(drop)).count() as u64;
        IntactStart { frames, length: self.frames.position, checksum: self.frames.checksum }
    }

    /// The tally of a shard of a run. If the run lists `each` battle, they go to `sink` one by one.
    pub fn run<E: From<ShardError>>(
        mut self,
        each: bool,
        mut sink: impl FnMut(&BattleRow) -> Result<(), E>,
    ) -> Result<RunTally, E> {
        for _ in self.label.shard.numbers(self.label.study.count()).take_while(|_| each) {
            sink(&self.frames.sums()?)?;
        }
        let tally = self.frames.sums()?;
        self.frames.end()?;
        Ok(tally)
    }

    /// The tally of a shard of campaigns.
    pub fn campaigns(mut self) -> Result<CampaignTally, ShardError> {
        let tally = self.frames.sums()?;
        self.frames.end().map(|()| tally)
    }

    /// Hands on the sums in a shard of a sweep of so many `cells`.
    pub fn sweep(mut self, cells: u64, mut sink: impl FnMut(CellSums)) -> Result<(), ShardError> {
        for _ in self.label.shard.pieces(cells, self.label.study.count()) {
            sink(self.frames.sums()?);
        }
        self.frames.end()
    }
}

/// Reads a shard to its end, to see that it is whole. It gives the shard, and the position of its study among
/// `studies`, to which a new study is added.
pub fn examine(bytes: impl Read, studies: &mut Vec<RestoredStudy>) -> Result<(Shard, usize), ShardError> {
    let reader = ShardReader::open(bytes)?;
    let (shard, saved) = (reader.label.shard, &reader.label.study);
    let position = studies.iter().position(|study| study.saved == *saved).unwrap_or(studies.len());
    if position == studies.len() {
        studies.push(saved.clone().restore()?);
    }
    match &studies[position].inputs {
        RestoredInputs::Run { each, .. } => reader.run(*each, |_| Ok(())).map(drop),
        RestoredInputs::Sweep(sweep) => reader.sweep(sweep.grid.size(), drop),
        RestoredInputs::Campaign(_) => reader.campaigns().map(drop),
    }
    .map(|()| (shard, position))
}
