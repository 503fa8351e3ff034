//! A further question that a report suggests. A terminal shows its command line, and the workbench a button.

use super::{Block, Report, command};
use crate::study::request::Request;

#[derive(Debug)]
pub struct Suggestion {
    /// What its answer shows.
    pub(super) what: String,
    pub(super) line: String,
    /// `None` for a command that is no study.
    pub request: Option<Request>,
}

impl Suggestion {
    pub(super) fn new(what: impl Into<String>, request: Request) -> Self {
        Self { what: what.into(), line: command::line(&request), request: Some(request) }
    }

    /// The `request` with more `changes`, which `line` prints where they stand out.
    pub(super) fn changed(
        what: &str,
        request: &Request,
        changes: &[String],
        line: fn(&Request, &[String]) -> String,
    ) -> Self {
        let mut changed = request.clone();
        changed.subject.sets.extend_from_slice(changes);
        Self { what: what.to_owned(), line: line(request, changes), request: Some(changed) }
    }
}

impl Report {
    /// In the order in which its page shows them.
    pub fn suggestions(&self) -> impl Iterator<Item = &Suggestion> {
        self.blocks.iter().flat_map(|block| if let Block::Commands(all) = block { &all[..] } else { &[] })
    }
}
