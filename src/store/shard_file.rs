//! A shard's one file. It gets its name when it is whole, and shards never write each other's, so they may share a folder.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::folder::{WriteError, failure};
use crate::disk::{claim, rename};
use crate::study::shard::{Job, Label, Part, Writer};

/// The fields are dropped in this order, so that the file is removed while it is still locked.
pub struct ShardFile {
    unfinished: Unfinished,
    writer: Writer<BufWriter<File>>,
    path: PathBuf,
    /// The pieces of a sweep that it holds.
    pub saved: u64,
}

struct Unfinished {
    path: PathBuf,
    /// Nothing in it is worth going on from.
    is_litter: bool,
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        if self.is_litter {
            drop(fs::remove_file(&self.path));
        }
    }
}

impl ShardFile {
    /// Where it is once it is whole, and until then.
    pub fn paths(folder: &Path, label: &Label) -> [PathBuf; 2] {
        let name = label.request.file_name(label.shard);
        [folder.join(&name), folder.join(format!("{name}.unfinished"))]
    }

    /// A sweep takes up the pieces that were saved under the same `label`. Anything else starts afresh.
    pub fn open(folder: &Path, label: &Label) -> Result<Self, WriteError> {
        let [path, unfinished] = Self::paths(folder, label);
        if path.is_dir() {
            return Err(WriteError::InTheWay { path, what: "a folder" });
        }
        // If it is gone, another finished it between the opening and the locking.
        let Some(file) = claim(&unfinished).map_err(failure(&path))?.filter(|_| unfinished.exists()) else {
            return Err(WriteError::InTheWay { path: unfinished, what: "being written by the same shard elsewhere" });
        };
        let (writer, saved) = start(file, label).map_err(failure(&path))?;
        Ok(Self { unfinished: Unfinished { path: unfinished, is_litter: saved == 0 }, writer, path, saved })
    }

    pub fn add(&mut self, sums: &impl Serialize) -> io::Result<()> {
        self.writer.add(sums)
    }

    /// Adds a piece of a sweep, which outlives an interruption.
    pub fn save(&mut self, piece: &impl Serialize) -> io::Result<()> {
        self.add(piece)?;
        self.writer.out.flush()?;
        (self.saved, self.unfinished.is_litter) = (self.saved + 1, false);
        Ok(())
    }

    pub fn finish(mut self) -> Result<PathBuf, WriteError> {
        let out = &mut self.writer.out;
        out.flush().and_then(|()| out.get_ref().sync_all()).map_err(failure(&self.path))?;
        rename(&self.unfinished.path, &self.path).map_err(failure(&self.path))?;
        self.unfinished.is_litter = false;
        Ok(self.path)
    }
}

fn start(mut file: File, label: &Label) -> io::Result<(Writer<BufWriter<File>>, u64)> {
    let is_ours = |earlier: &Label| earlier == label && matches!(label.request.job, Job::Sweep { .. });
    let salvage = Part::open(BufReader::new(&file)).ok().filter(|part| is_ours(&part.label)).map(Part::salvage);
    file.set_len(salvage.map_or(0, |salvage| salvage.length))?;
    file.seek(io::SeekFrom::End(0))?;
    let out = BufWriter::new(file);
    let (mut writer, saved) = match salvage {
        Some(salvage) => (Writer::after(out, salvage.checksum), salvage.frames),
        None => (label.begin(out)?, 0),
    };
    writer.out.flush()?;
    Ok((writer, saved))
}
