//! A shard's file. It gets its final name only when it is whole. Each shard has its own, so shards may share a folder.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::error::{WriteError, failure};
use crate::disk::{open_locked, rename, sync};
use crate::study::request::Study;
use crate::study::shard::{FrameWriter, ShardLabel, ShardReader, examine};

/// The fields are dropped in this order, so that the file is removed while it is still locked.
pub struct ShardFile {
    unfinished: UnfinishedFile,
    writer: FrameWriter<BufWriter<File>>,
    path: PathBuf,
    is_resumable: bool,
    /// How many cells of a sweep it holds.
    pub cells_saved: u64,
}

struct UnfinishedFile {
    path: PathBuf,
    /// True while it holds nothing that could be resumed.
    remove_on_drop: bool,
}

impl Drop for UnfinishedFile {
    fn drop(&mut self) {
        if self.remove_on_drop {
            drop(fs::remove_file(&self.path));
        }
    }
}

/// What earlier tries at a shard have left in a folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EarlierTry {
    Finished,
    /// Nothing, or an unfinished or damaged file.
    NotFinished,
    /// A shard with the same number, of other inputs.
    OtherInputs,
}

impl ShardFile {
    pub fn read(path: &Path) -> io::Result<BufReader<File>> {
        File::open(path).map(BufReader::new)
    }

    pub fn earlier_try(folder: &Path, label: &ShardLabel) -> EarlierTry {
        let [whole, unfinished] = paths(folder, label);
        let is_ours = |path| Some(ShardReader::open(Self::read(path).ok()?).ok()?.label == *label);
        let is_intact = || Self::read(&whole).is_ok_and(|bytes| examine(bytes, &mut Vec::new()).is_ok());
        match [is_ours(&whole), is_ours(&unfinished)] {
            [Some(true), _] if is_intact() => EarlierTry::Finished,
            [Some(true), _] | [_, Some(true)] | [None, None] => EarlierTry::NotFinished,
            _ => EarlierTry::OtherInputs,
        }
    }

    /// A sweep takes up the cells that were saved under the same `label`. Anything else starts afresh.
    pub fn open(folder: &Path, label: &ShardLabel) -> Result<Self, WriteError> {
        let [path, unfinished] = paths(folder, label);
        if path.is_dir() {
            return Err(WriteError::InTheWay { path, what: "a folder" });
        }
        // If the file is gone, another process finished it after we opened it and before we locked it.
        let Some(file) = open_locked(&unfinished).map_err(failure(&path))?.filter(|_| unfinished.exists()) else {
            return Err(WriteError::InTheWay { path: unfinished, what: "being written by the same shard elsewhere" });
        };
        let is_resumable = matches!(label.study.request.study, Study::Sweep(_));
        let (writer, cells_saved) = start(file, label, is_resumable).map_err(failure(&path))?;
        let unfinished = UnfinishedFile { path: unfinished, remove_on_drop: cells_saved == 0 };
        Ok(Self { unfinished, writer, path, is_resumable, cells_saved })
    }

    /// A sweep's frames are written out at once, so that they outlive an interruption.
    pub fn add(&mut self, frame: &[u8]) -> io::Result<()> {
        self.writer.add(frame)?;
        if self.is_resumable {
            self.writer.out.flush()?;
            self.cells_saved += 1;
            self.unfinished.remove_on_drop = false;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<PathBuf, WriteError> {
        let out = &mut self.writer.out;
        out.flush().and_then(|()| sync(out.get_ref())).map_err(failure(&self.path))?;
        rename(&self.unfinished.path, &self.path).map_err(failure(&self.path))?;
        self.unfinished.remove_on_drop = false;
        Ok(self.path)
    }
}

/// The file's path once it is whole, and its path until then.
fn paths(folder: &Path, label: &ShardLabel) -> [PathBuf; 2] {
    let name = label.study.file_name(label.shard);
    [folder.join(&name), folder.join(format!("{name}.unfinished"))]
}

/// A writer at the end of what can be kept of the `file`, and how many frames of sums that is.
fn start(mut file: File, label: &ShardLabel, is_resumable: bool) -> io::Result<(FrameWriter<BufWriter<File>>, u64)> {
    let earlier = ShardReader::open(BufReader::new(&file)).ok().filter(|it| is_resumable && it.label == *label);
    let intact = earlier.map(ShardReader::intact_start);
    file.set_len(intact.map_or(0, |intact| intact.length))?;
    file.seek(io::SeekFrom::End(0))?;
    let out = BufWriter::new(file);
    let (mut writer, frames) = match intact {
        Some(intact) => (FrameWriter::after(out, intact.checksum), intact.frames),
        None => (label.begin(out)?, 0),
    };
    writer.out.flush()?;
    Ok((writer, frames))
}
