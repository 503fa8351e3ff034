//! The table of an unfinished sweep, saved cell by cell so that it can be resumed.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::earlier::earlier_studies;
use super::error::{WriteError, failure};
use crate::disk::open_locked;
use crate::report::{sweep_csv_cell, sweep_csv_header};
use crate::rules::Side;
use crate::source::Word;
use crate::stats::Estimate;
use crate::study::sweep::Sweep;
use crate::study::{Figures, Metric};

const UNFINISHED: &str = "sweep.unfinished-";
const FINISHED: &str = "sweep.csv";

pub struct Checkpoint<'a> {
    sweep: &'a Sweep<'a>,
    pub file: CheckpointFile,
    /// The finished cells, in order.
    pub cells: Vec<Figures>,
}

pub struct CheckpointFile {
    /// Named for the sweep's inputs, so that other sweeps leave it alone.
    path: PathBuf,
    /// Locked, so that two sweeps cannot write one table.
    table: File,
}

/// How the sweep in a folder differs from the one that was to resume it.
pub enum OtherSweep {
    /// An unfinished sweep does not tell its version, which counts among its inputs.
    Inputs,
    Version(String),
}

impl<'a> Checkpoint<'a> {
    /// Takes up the cells that an unfinished sweep of the same inputs saved. With `resume`, it also takes those of a
    /// finished one, and refuses a `folder` that has only other sweeps.
    pub fn open(folder: &Path, sweep: &'a Sweep<'a>, resume: bool) -> Result<Result<Self, OtherSweep>, WriteError> {
        let fingerprint = sweep.fingerprint();
        let path = folder.join(format!("{UNFINISHED}{fingerprint}.csv"));
        let finished = earlier_studies(folder)?.into_iter().find_map(|study| Some((study.fingerprint?, study.version)));
        let mut names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let has_others = finished.is_some() || names.any(|name| name.to_string_lossy().starts_with(UNFINISHED));
        let earlier = match finished {
            _ if !resume || path.exists() => None,
            Some((finished, _)) if finished == fingerprint => File::open(folder.join(FINISHED)).ok(),
            Some((_, version)) if version != env!("CARGO_PKG_VERSION") => return Ok(Err(OtherSweep::Version(version))),
            _ if has_others => return Ok(Err(OtherSweep::Inputs)),
            _ => None,
        };
        let Some(table) = open_locked(&path).map_err(failure(&path))? else {
            return Err(WriteError::InTheWay { path, what: "being written by another sweep" });
        };
        let mut checkpoint = Self { sweep, file: CheckpointFile { path: path.clone(), table }, cells: Vec::new() };
        checkpoint.start(earlier).map_err(failure(&path))?;
        Ok(Ok(checkpoint))
    }

    /// Reads the cells that were saved whole, and cuts off the rest. A new file first gets the `earlier` table.
    fn start(&mut self, earlier: Option<File>) -> io::Result<()> {
        if let Some(mut earlier) = earlier {
            io::copy(&mut earlier, &mut self.file.table)?;
        }
        self.file.table.rewind()?;
        let (header, mut saved) = (sweep_csv_header(self.sweep.grid), BufReader::new(&self.file.table));
        let (mut length, mut bytes) = (header.len(), Vec::new());
        saved.by_ref().take(length as u64).read_to_end(&mut bytes)?;
        let most = if bytes == header { self.sweep.grid.size() } else { 0 };
        for _ in 0..most {
            bytes.clear();
            for _ in 0..Side::BOTH.len() * Metric::ALL.len() {
                saved.read_until(b'\n', &mut bytes)?;
            }
            // A cell counts only if it prints again as the very bytes that were read, so a half-written one does not.
            let Some(figures) = read_cell(&bytes).filter(|figures| self.bytes(figures) == bytes) else { break };
            length += bytes.len();
            self.cells.push(figures);
        }
        self.file.table.set_len(if self.cells.is_empty() { 0 } else { length as u64 })?;
        self.file.table.seek(io::SeekFrom::End(0))?;
        if self.cells.is_empty() {
            self.file.table.write_all(&header)?;
        }
        Ok(())
    }

    /// The rows of the next cell.
    fn bytes(&self, figures: &Figures) -> Vec<u8> {
        sweep_csv_cell(self.sweep.grid, self.sweep.first_scenario(), self.cells.len(), figures)
    }

    pub fn add(&mut self, figures: Figures) -> io::Result<()> {
        let bytes = self.bytes(&figures);
        self.file.table.write_all(&bytes)?;
        self.cells.push(figures);
        Ok(())
    }
}

impl CheckpointFile {
    /// For when the whole table is in place.
    pub fn remove(self) {
        drop(self.table);
        drop(fs::remove_file(self.path));
    }
}

/// The figures of the cell that `bytes` start with. Each row ends in its value, low, high and n.
fn read_cell(bytes: &[u8]) -> Option<Figures> {
    let (mut lines, mut figures) = (bytes.split(|byte| *byte == b'\n'), Figures::default());
    for side in Side::BOTH {
        for metric in &mut figures.metrics[side] {
            let mut cells = str::from_utf8(lines.next()?).ok()?.rsplit(',');
            figures.battles = cells.next()?.parse().ok()?;
            let [high, low, value] = [cells.next()?, cells.next()?, cells.next()?].map(|cell| cell.parse().ok());
            *metric = value.zip(low).zip(high).map(|((value, low), high)| Estimate { value, low, high });
        }
    }
    Some(figures)
}
