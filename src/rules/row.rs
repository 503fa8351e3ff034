//! A row of one of the rules' tables.

use crate::formula::{Condition, Fact, Facts};
use crate::source::words;

words! {
    /// A list of rows, by its key under `[rules]`.
    pub enum RowList {
        Adjust = "adjust",
        Result = "result",
        Career = "career",
    }
}

/// A condition or a formula, with its text.
#[derive(Clone, Debug)]
pub struct Written<T> {
    pub text: String,
    pub meaning: T,
}

#[derive(Clone, Debug)]
pub struct Row<T> {
    /// Its position in its list, from 1.
    pub number: usize,
    pub name: Option<String>,
    pub when: Option<Written<Condition>>,
    pub then: T,
}

impl<T> Row<T> {
    #[inline]
    pub fn holds(&self, facts: &impl Facts) -> bool {
        self.when.as_ref().is_none_or(|when| when.meaning.holds(facts))
    }

    /// Whether its condition may ask for a fact that `counts`.
    pub fn reads(&self, counts: &impl Fn(Fact) -> bool) -> bool {
        self.when.as_ref().is_some_and(|when| when.meaning.reads(counts))
    }

    /// Its name, or else its number.
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("row {}", self.number))
    }
}
