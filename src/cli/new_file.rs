//! The name of a file that a command makes for the user, and why it could not be made.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use crate::disk::remedy;
use crate::source::Problem;

/// `path`, always with an ending. Without one, commands would take its name for that of a built-in file. `example` is
/// the name to suggest if `path` is a folder.
pub fn toml_path(path: &Path, example: &str) -> Result<PathBuf, Problem> {
    let written = path.to_string_lossy();
    if path.file_name().is_none() || written.ends_with(std::path::is_separator) {
        let fix = format!("name the file, as in {}", path.join(example).display());
        return Err(Problem::new(format!("{written} is a folder"), fix));
    }
    let has_ending = path.extension().is_some_and(|ending| !ending.is_empty());
    Ok(if has_ending { path.to_owned() } else { path.with_extension("toml") })
}

/// Windows answers that access is denied where a folder has the name.
pub fn is_taken(path: &Path, error: &io::Error) -> bool {
    error.kind() == ErrorKind::AlreadyExists || path.is_dir()
}

pub fn refusal(path: &Path, error: &io::Error) -> Failure {
    let name = path.display();
    match error.kind() {
        _ if is_taken(path, error) => {
            Problem::new(format!("{name} exists already"), "give another name: no file is ever overwritten").into()
        }
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            Problem::new(format!("there is no folder for {name}"), "make the folder first").into()
        }
        _ => Failure::Other(Problem::new(format!("cannot write {name}: {error}"), remedy(error))),
    }
}
