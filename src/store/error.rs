//! Why results could not be stored.

use std::io;
use std::path::{Path, PathBuf};

use crate::report::ChartError;

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("cannot write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    /// The earlier results could not all be put back either. Any that had left are in the folder `kept`.
    #[error("cannot write {}: {cause}; the folder is left incomplete, {}", path.display(), whereabouts(kept.as_deref()))]
    Incomplete { path: PathBuf, cause: io::Error, kept: Option<PathBuf> },
    #[error("{} is in the way: it is {what}", path.display())]
    InTheWay { path: PathBuf, what: &'static str },
    #[error(transparent)]
    Chart(#[from] ChartError),
}

fn whereabouts(kept: Option<&Path>) -> String {
    match kept {
        Some(kept) => format!("and any earlier files that it lacks are in {}", kept.display()),
        None => "but every earlier file is still in it".to_owned(),
    }
}

pub(super) fn failure(path: &Path) -> impl Fn(io::Error) -> WriteError + use<> {
    let path = path.to_owned();
    move |cause| WriteError::Io { path: path.clone(), cause }
}
