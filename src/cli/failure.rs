//! Why a command failed, and its exit status.

use std::process::ExitCode;

use super::console::note;
use crate::disk::remedy;
use crate::roster::RosterError;
use crate::source::{Problem, Problems};
use crate::store::WriteError;
use crate::trials::Stop;

pub enum Failure {
    /// Bad arguments or files: status 2.
    Input(Problems),
    /// Anything else: status 1.
    Other(Problem),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Input(problems) => (problems.to_string(), 2),
            Self::Other(problem) => (problem.to_string(), 1),
        };
        note(&message);
        ExitCode::from(status)
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Input(problems)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Input(problem.into())
    }
}

const ELSEWHERE: &str = "or else choose another folder with --out, or use --no-files";

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        let fix = match &error {
            WriteError::Io { cause, .. } | WriteError::Incomplete { cause, .. } => {
                format!("{}; {ELSEWHERE}", remedy(cause))
            }
            WriteError::InTheWay { .. } => format!("move it; {ELSEWHERE}"),
            WriteError::Chart(_) => "use --no-files to get the table alone".to_owned(),
        };
        Self::Other(Problem::new(error.to_string(), fix))
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        let fix = match &stop {
            Stop::Cancelled => "nothing was written, and earlier results are as they were".to_owned(),
            Stop::Threads(..) => "ask for fewer with --threads".to_owned(),
            Stop::Sink(cause) => format!("{}; {ELSEWHERE}", remedy(cause)),
        };
        Self::Other(Problem::new(stop.to_string(), fix))
    }
}

impl From<RosterError> for Failure {
    fn from(refusal: RosterError) -> Self {
        match refusal {
            RosterError::Input(problems) => Self::Input(problems),
            RosterError::Disk(problem) => Self::Other(problem),
        }
    }
}
