//! Reading one part. Its sums are believed only if so many battles could have given them.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};

use super::frames::{Reader, Writer};
use super::{Flaw, Request, Study, Subject};
use crate::campaign::Campaign;
use crate::scenario::Scenario;
use crate::stats::Pack;
use crate::study::RunTally;
use crate::study::campaign::{CampaignTally, Lever};
use crate::study::run::BattleRow;
use crate::study::sweep::Piece;
use crate::trials::Shard;

const FORMAT: u64 = 1;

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
        writer.add(&serde_json::to_vec(self)?)?;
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

fn impossible() -> Flaw {
    Flaw::absurd("no battles could have given its sums")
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
        scenario: &Scenario,
        each: bool,
        mut sink: impl FnMut(&BattleRow) -> Result<(), E>,
    ) -> Result<RunTally, E> {
        let numbers = self.label.shard.numbers(self.label.request.count);
        let (mut endings, mut wins) = (vec![0; scenario.turns.into()], [0; 2]);
        for number in numbers.clone().take_while(|_| each) {
            let battle = BattleRow::unpacked(number, self.frames.frame()?).ok_or_else(impossible)?;
            let ending = usize::from(battle.outcome.turns).checked_sub(1).and_then(|turn| endings.get_mut(turn));
            *ending.ok_or_else(impossible)? += 1;
            battle.outcome.winner.into_iter().for_each(|side| wins[side as usize] += 1);
            sink(&battle)?;
        }
        let tally = RunTally::new(scenario).filled_from(self.frames.frame()?).filter(|tally| {
            tally.is_possible(scenario, &numbers)
                && (!each || (tally.endings == endings && tally.summary.wins() == wins))
        });
        let tally = tally.ok_or_else(impossible)?;
        self.frames.end()?;
        Ok(tally)
    }

    /// The tally of a part of the campaigns.
    pub fn campaigns(mut self, campaign: &Campaign, levers: &[Lever]) -> Result<CampaignTally, Flaw> {
        let numbers = self.label.shard.numbers(self.label.request.count);
        let tally = CampaignTally::new(campaign, levers).filled_from(self.frames.frame()?);
        let tally = tally.filter(|tally| tally.is_possible(campaign, &numbers)).ok_or_else(impossible)?;
        self.frames.end().map(|()| tally)
    }

    /// Hands on the pieces of a part of a sweep of so many `cells`.
    pub fn sweep(mut self, cells: u64, mut sink: impl FnMut(Piece) -> Result<(), Flaw>) -> Result<(), Flaw> {
        for (_, numbers) in self.label.shard.pieces(cells, self.label.request.count) {
            let piece = Piece::default().filled_from(self.frames.frame()?);
            sink(piece.filter(|piece| piece.is_possible(numbers.end - numbers.start)).ok_or_else(impossible)?)?;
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
        Subject::Run(run) => part.run(&run.scenario, run.each, |_| Ok(())).map(drop),
        Subject::Sweep(sweep) => part.sweep(sweep.grid.size(), |_| Ok(())),
        Subject::Campaign(it) => part.campaigns(&it.campaign, &Lever::all(&it.campaign)).map(drop),
    }
    .map(|()| (shard, position))
}
