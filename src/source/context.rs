//! What a front end hands to loading: its files, and its words for the parts of a request.

use std::sync::Arc;

use super::{Files, NoFiles, words};

words! {
    /// A part of a request that a message may have to name.
    pub enum Argument {
        Rules = "rules",
        Roster = "roster",
        Set = "set",
        Vary = "vary",
        Target = "target",
        Maximize = "maximize",
        Strategies = "strategies",
        Plans = "plans",
        RuleSets = "rule-sets",
        Tournament = "tournament",
        Each = "each",
        Battle = "battle",
        Length = "length",
        Rating = "rating",
        Character = "character",
        Improving = "improving",
        Declining = "declining",
        Both = "both",
        Given = "given",
    }
}

/// Every `Source` keeps its context, so a file that it names is read in the same way.
#[derive(Clone, Debug)]
pub struct Context {
    pub files: Arc<dyn Files>,
    wording: fn(Argument) -> String,
}

impl Context {
    pub fn new(files: impl Files + 'static, wording: fn(Argument) -> String) -> Self {
        Self { files: Arc::new(files), wording }
    }

    /// What the user knows an argument as. On the command line, that is its flag.
    pub fn name(&self, argument: Argument) -> String {
        (self.wording)(argument)
    }
}

/// No files, and each argument by its plain name.
impl Default for Context {
    fn default() -> Self {
        Self::new(NoFiles, |argument| argument.to_string())
    }
}
