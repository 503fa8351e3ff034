//! The table of an unfinished sweep, saved cell by cell so that it can be resumed.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::folder::{WriteError, failure};
use super::manifest;
use super::sweep::{cell_rows, columns};
use super::table::Table;
use crate::rules::Side;
use crate::stats::Estimate;
use crate::study::Figures;
use crate::study::sweep::Sweep;

const TABLE: &str = "sweep.unfinished.csv";
const KEY: &str = "sweep.unfinished.key";
/// Under this key a finished sweep's manifest has the fingerprint of its inputs.
pub const FINGERPRINT: &str = "fingerprint";

pub struct Checkpoint<'a> {
    sweep: &'a Sweep<'a>,
    folder: PathBuf,
    table: File,
    /// Locked, so that two sweeps cannot write one table.
    key: File,
    /// The finished cells, in order.
    pub cells: Vec<Figures>,
}

impl<'a> Checkpoint<'a> {
    /// Starts afresh, unless it is to `resume`. `None` if it is, and the sweep in `folder` had other inputs.
    pub fn open(folder: &Path, sweep: &'a Sweep<'a>, resume: bool) -> Result<Option<Self>, WriteError> {
        let (table_path, key_path, fingerprint) = (folder.join(TABLE), folder.join(KEY), sweep.fingerprint());
        let unfinished = fs::read_to_string(&key_path).ok().filter(|key| !key.is_empty());
        let finished = || {
            let manifest: toml::Table = fs::read_to_string(folder.join(manifest::FILE)).ok()?.parse().ok()?;
            Some(manifest.get(FINGERPRINT)?.as_str()?.to_owned())
        };
        if resume && unfinished.clone().or_else(finished).is_some_and(|earlier| earlier != fingerprint) {
            return Ok(None);
        }
        let open = |path: &Path| {
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failure(path))
        };
        let key = open(&key_path)?;
        if matches!(key.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(WriteError::InTheWay { path: table_path, what: "being written by another sweep" });
        }
        let mut checkpoint =
            Self { sweep, folder: folder.to_owned(), table: open(&table_path)?, key, cells: Vec::new() };
        checkpoint.start(resume && unfinished.is_some(), &fingerprint).map_err(failure(&table_path))?;
        Ok(Some(checkpoint))
    }

    /// Keeps the whole cells that it may, and cuts off the rest.
    fn start(&mut self, keeps_cells: bool, fingerprint: &str) -> io::Result<()> {
        let (header, mut saved) = (Table::new(columns(self.sweep.grid)).csv(), Vec::new());
        self.table.read_to_end(&mut saved)?;
        let mut rest = saved.strip_prefix(&header[..]).filter(|_| keeps_cells).unwrap_or_default();
        let mut length = header.len();
        // A cell counts only if it prints again as the very bytes that were read, so a torn one does not.
        while let Some(figures) = read_cell(rest).filter(|_| (self.cells.len() as u64) < self.sweep.grid.size()) {
            let bytes = self.bytes(&figures);
            let Some(after) = rest.strip_prefix(&bytes[..]) else { break };
            (rest, length) = (after, length + bytes.len());
            self.cells.push(figures);
        }
        // The old rows go before the new key comes, so that no crash leaves them under it.
        self.table.set_len(if self.cells.is_empty() { 0 } else { length as u64 })?;
        self.table.seek(io::SeekFrom::End(0))?;
        if self.cells.is_empty() {
            self.table.write_all(&header)?;
            self.table.sync_all()?;
        }
        self.key.write_all(fingerprint.as_bytes())
    }

    /// The rows of the next cell.
    fn bytes(&self, figures: &Figures) -> Vec<u8> {
        let rows = cell_rows(self.sweep, self.cells.len(), figures);
        Table { columns: Vec::new(), rows }.csv()
    }

    pub fn add(&mut self, figures: &Figures) -> io::Result<()> {
        let bytes = self.bytes(figures);
        self.table.write_all(&bytes)?;
        // As they were saved, so that a resumed sweep draws the same chart.
        self.cells.push(read_cell(&bytes).ok_or(io::ErrorKind::InvalidData)?);
        Ok(())
    }

    /// For when the whole table is in place.
    pub fn remove(self) {
        let Self { folder, table, key, .. } = self;
        drop((table, key));
        [TABLE, KEY].into_iter().for_each(|name| drop(fs::remove_file(folder.join(name))));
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
