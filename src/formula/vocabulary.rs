//! The words that the conditions of one file may use.

use super::fact::{FactEntry, Holder, Sort};
use crate::source::{Word, fold};

pub const KEYWORDS: [&str; 6] = ["and", "or", "not", "in", "true", "false"];

/// The names that a scenario gives to one army's brigades and to the field.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a> {
    pub brigades: &'a [String],
    pub sectors: &'a [String],
    pub places: &'a [String],
}

/// The words that the rules give to orders and characters. A fact's value is a position in one of these lists.
#[derive(Clone, Copy, Debug)]
pub struct GameWords<'a> {
    pub orders: &'a [&'a str],
    pub characters: &'a [&'a str],
}

/// Where a condition stands, which decides the facts that it may ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Plan,
    Strategy,
}

pub struct Vocabulary<'a> {
    scope: Scope,
    /// The named numbers, or `None` if they could not be read. Any word may then be one of them.
    pub(super) params: Option<&'a [(String, f64)]>,
    lists: Vec<WordList<'a>>,
}

/// The words of one sort, as they are written and as they are compared.
struct WordList<'a> {
    sort: Sort,
    words: Vec<&'a str>,
    folded: Vec<String>,
}

impl<'a> Vocabulary<'a> {
    /// Without `names`, any name of a brigade, sector or place is accepted.
    pub fn new(
        scope: Scope,
        game: GameWords<'a>,
        names: Option<Names<'a>>,
        params: Option<&'a [(String, f64)]>,
    ) -> Self {
        let mut lists = vec![
            (Sort::Flag, vec!["false", "true"]),
            (Sort::Order, game.orders.to_vec()),
            (Sort::Character, game.characters.to_vec()),
            (Sort::Holder, Holder::WORDS.to_vec()),
        ];
        if let Some(Names { brigades, sectors, places }) = names {
            let named = [(Sort::Brigade, brigades), (Sort::Sector, sectors), (Sort::Place, places)];
            lists.extend(named.map(|(sort, names)| (sort, names.iter().map(String::as_str).collect())));
        }
        let list = |(sort, words): (Sort, Vec<&'a str>)| WordList {
            sort,
            folded: words.iter().copied().map(fold).collect(),
            words,
        };
        Self { scope, params, lists: lists.into_iter().map(list).collect() }
    }

    fn list(&self, sort: Sort) -> Option<&WordList<'a>> {
        self.lists.iter().find(|list| list.sort == sort)
    }

    pub(super) fn words(&self, sort: Sort) -> &[&'a str] {
        self.list(sort).map_or(&[], |list| &list.words)
    }

    /// Where `name` stands among the words of `sort`. If there is no list to check it against, it is accepted.
    pub(super) fn position(&self, name: &str, sort: Sort) -> Option<usize> {
        let Some(list) = self.list(sort) else { return Some(0) };
        let name = fold(name);
        list.folded.iter().position(|word| *word == name)
    }

    pub(super) fn may_ask(&self, entry: &FactEntry) -> bool {
        self.scope == Scope::Strategy || !entry.strategy_only
    }
}
