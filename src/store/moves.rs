//! Several renames that are made all, or not at all.

use std::io;
use std::path::{Path, PathBuf};

/// No file is at `to` when its turn comes, so a move can be undone.
#[derive(Debug)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

#[derive(Debug)]
pub struct FailedMove<'a> {
    pub failed: &'a Move,
    pub cause: io::Error,
    /// Whether all the moves before it were undone.
    pub is_undone: bool,
}

/// Makes the `moves` in order. If one fails, those before it are undone, the last first. The undoing stops at its own
/// first failure, so the files are always as some number of the first moves leaves them.
pub fn move_all(moves: &[Move], mut rename: impl FnMut(&Path, &Path) -> io::Result<()>) -> Result<(), FailedMove<'_>> {
    for (done, next) in moves.iter().enumerate() {
        if let Err(cause) = rename(&next.from, &next.to) {
            let is_undone = moves[..done].iter().rev().all(|made| rename(&made.to, &made.from).is_ok());
            return Err(FailedMove { failed: next, cause, is_undone });
        }
    }
    Ok(())
}
