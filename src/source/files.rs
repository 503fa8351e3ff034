//! Where files come from. Loading reads only through the `Files` that it is handed.

use std::fmt::Debug;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};

use super::encoding::refuse_foreign;
use super::syntax::BACKSLASH_FIX;
use super::{Problem, slip_in};

pub const MAX_FILE_BYTES: u64 = 1 << 20;

/// A scenario keeps its `Files`, so these bounds are those that the library promises of a scenario.
pub trait Files: Debug + Send + Sync + RefUnwindSafe {
    /// The bytes of a file of at most `MAX_FILE_BYTES`.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Problem>;

    /// Whether a file or a folder has this path.
    fn exists(&self, path: &Path) -> bool;

    /// The one path that all paths to this file share. `None` if there is no such file.
    fn canonical(&self, path: &Path) -> Option<PathBuf>;

    /// Windows hides a file's ending, so Notepad's `mine.toml.txt` passes for `mine.toml`.
    fn with_hidden_ending(&self, path: &Path) -> Option<PathBuf> {
        let endings = ["toml", "txt", "toml.txt", "toml.toml", "csv", "csv.txt"];
        endings.into_iter().map(|ending| path.with_added_extension(ending)).find(|path| self.canonical(path).is_some())
    }
}

/// The files of this machine.
#[derive(Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let name = path.display().to_string();
        if path.is_dir() {
            return Err(Problem::new(format!("{name} is a folder"), "name a file inside it"));
        }
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => missing(path),
            _ => Problem::new(format!("cannot read {name}: {error}"), "check the path, and that you may read the file"),
        };
        let (mut file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
        // One byte past the limit settles it, also for a file that never ends.
        (&file).take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        // An office file lists its parts at its end, so a large one is recognized on disk.
        if bytes.len() as u64 > MAX_FILE_BYTES && file.rewind().is_ok() {
            refuse_foreign(file, &name)?;
        }
        refuse_large(&bytes, &name).map(|()| bytes)
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok().filter(|path| !path.is_dir())
    }
}

/// For input from anyone who must not reach this machine's files by naming a path.
#[derive(Debug)]
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> Result<Vec<u8>, Problem> {
        Err(Problem::new(
            "the workbench reads no files",
            "use a built-in name, or write what the file holds in its place",
        ))
    }

    fn exists(&self, _: &Path) -> bool {
        false
    }

    fn canonical(&self, _: &Path) -> Option<PathBuf> {
        None
    }
}

pub(super) fn refuse_large(bytes: &[u8], name: &str) -> Result<(), Problem> {
    if bytes.len() as u64 <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Problem::new(format!("{name} is larger than the limit of 1 MiB"), "check that it is the right file"))
}

fn missing(path: &Path) -> Problem {
    let name = path.display().to_string();
    let fix = match Disk.with_hidden_ending(path) {
        Some(found) => format!("did you mean `{}`? Windows may hide the last ending", found.display()),
        None if name.contains(char::is_control) => BACKSLASH_FIX.to_owned(),
        None => slip_in(&name).unwrap_or("check the name and the folder").to_owned(),
    };
    Problem::new(format!("there is no file {name}"), fix)
}
