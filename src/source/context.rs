//! What a front end hands to loading: its files, and its words for the parts of a request.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Files, NoFiles, printable, words};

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
    /// What the forms call each key, if the user has forms.
    forms: Option<Arc<BTreeMap<String, String>>>,
}

impl Context {
    pub fn new(files: impl Files + 'static, wording: fn(Argument) -> String) -> Self {
        Self { files: Arc::new(files), wording, forms: None }
    }

    /// For a user who fills in forms, and has never seen a key or a flag. The settings' `names` go by key.
    pub fn in_forms(self, names: &BTreeMap<String, String>) -> Self {
        let names = names.iter().map(|(key, name)| (unquoted(key), printable(name)));
        Self { forms: Some(Arc::new(names.collect())), ..self }
    }

    /// Of two wordings, the one that suits the user.
    pub fn flags_or_forms<'a>(&self, with_flags: &'a str, in_forms: &'a str) -> &'a str {
        if self.forms.is_some() { in_forms } else { with_flags }
    }

    /// What the user knows a setting as. On the command line, that is its key.
    pub fn setting<'a>(&'a self, key: &'a str) -> &'a str {
        self.name_in_forms(key).unwrap_or(key)
    }

    /// The same within a sentence, where a name needs quotes.
    pub fn quoted_setting(&self, key: &str) -> String {
        self.name_in_forms(key).map_or_else(|| key.to_owned(), |name| format!("“{name}”"))
    }

    /// The same, with a value.
    pub fn setting_at(&self, key: &str, value: &str) -> String {
        self.name_in_forms(key).map_or_else(|| format!("{key}={value}"), |name| format!("“{name}” at {value}"))
    }

    fn name_in_forms(&self, key: &str) -> Option<&str> {
        self.forms.as_ref()?.get(&unquoted(key)).map(String::as_str)
    }

    /// What the user knows an argument as. On the command line, that is its flag.
    pub fn name(&self, argument: Argument) -> String {
        (self.wording)(argument)
    }
}

/// A name in a key may be written with quotes or without.
fn unquoted(key: &str) -> String {
    key.replace('"', "")
}

/// No files, and each argument by its plain name.
impl Default for Context {
    fn default() -> Self {
        Self::new(NoFiles, |argument| argument.to_string())
    }
}
