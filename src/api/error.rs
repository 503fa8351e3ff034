use std::fmt;

use anstream::adapter::strip_str;

use crate::source::{Problem, Problems};

/// Why a scenario could not be loaded or run.
///
/// It prints as the command line's message does, without color: the place, the cause and the fix of each problem. The
/// wording may change with the version.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is unreadable or unsound, or a setting or an argument is not allowed.
    Input,
    /// The system refused something that the work needs, such as threads.
    System,
}

impl Error {
    pub(super) fn input(problems: impl Into<Problems>) -> Self {
        Self { kind: ErrorKind::Input, message: strip_str(&problems.into().to_string()).to_string() }
    }

    pub(super) fn system(problem: Problem) -> Self {
        Self { kind: ErrorKind::System, ..Self::input(problem) }
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
