//! The words that the conditions of one file may use.

use std::cell::RefCell;

use super::fact::{FactEntry, Holder, Scope, Sort};
use super::params::Params;
use crate::source::{Word, fold};

/// The names that a scenario gives to brigades and to the field.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a> {
    pub brigades: &'a [String],
    pub sectors: &'a [String],
    pub places: &'a [String],
}

/// The same, owned.
#[derive(Clone, Debug, Default)]
pub struct NameLists([Vec<String>; 3]);

impl NameLists {
    pub fn names(&self) -> Names<'_> {
        let [brigades, sectors, places] = &self.0;
        Names { brigades, sectors, places }
    }
}

/// The words that the rules give to orders and characters. A fact's value is a position in one of these lists.
#[derive(Clone, Copy, Debug)]
pub struct GameWords<'a> {
    pub orders: &'a [&'a str],
    pub characters: &'a [&'a str],
}

const NAMED: [Sort; 3] = [Sort::Brigade, Sort::Sector, Sort::Place];

pub struct Vocabulary<'a> {
    pub scope: Scope,
    /// The named numbers, or `None` if they could not be read. Any word may then be one of them.
    pub(super) params: Option<&'a Params>,
    lists: Vec<WordList>,
    /// No scenario gives the names of brigades, sectors and places, so each new one joins its list.
    learns_names: bool,
}

/// The words of one sort, each as it is written and as it is compared.
struct WordList {
    sort: Sort,
    words: RefCell<Vec<(String, String)>>,
}

impl WordList {
    fn new(sort: Sort, words: &[impl AsRef<str>]) -> Self {
        let both_forms = |word: &str| (word.to_owned(), fold(word));
        Self { sort, words: RefCell::new(words.iter().map(|word| both_forms(word.as_ref())).collect()) }
    }
}

impl<'a> Vocabulary<'a> {
    /// Without `names`, any name of a brigade, sector or place is accepted.
    pub fn new(scope: Scope, game: GameWords<'_>, names: Option<Names<'_>>, params: Option<&'a Params>) -> Self {
        let Names { brigades, sectors, places } = names.unwrap_or(Names { brigades: &[], sectors: &[], places: &[] });
        let lists = vec![
            WordList::new(Sort::Flag, &["false", "true"]),
            WordList::new(Sort::Order, game.orders),
            WordList::new(Sort::Character, game.characters),
            WordList::new(Sort::Holder, Holder::WORDS),
            WordList::new(Sort::Brigade, brigades),
            WordList::new(Sort::Sector, sectors),
            WordList::new(Sort::Place, places),
        ];
        Self { scope, params, lists, learns_names: names.is_none() }
    }

    /// The same, but it accepts other names than those that it was given.
    pub fn learning_names(self) -> Self {
        Self { learns_names: true, ..self }
    }

    /// The names that it was given, and those that it has learned.
    pub fn name_lists(&self) -> NameLists {
        NameLists(NAMED.map(|sort| self.words(sort)))
    }

    fn list(&self, sort: Sort) -> Option<&WordList> {
        self.lists.iter().find(|list| list.sort == sort)
    }

    pub(super) fn words(&self, sort: Sort) -> Vec<String> {
        self.list(sort).map_or(Vec::new(), |list| list.words.borrow().iter().map(|(word, _)| word.clone()).collect())
    }

    /// Where `name` stands among the words of `sort`.
    pub(super) fn position(&self, name: &str, sort: Sort) -> Option<usize> {
        let (mut words, folded) = (self.list(sort)?.words.borrow_mut(), fold(name));
        words.iter().position(|(_, word)| *word == folded).or_else(|| {
            // A fact holds the position in one byte.
            let is_learned = self.learns_names && NAMED.contains(&sort) && words.len() <= u8::MAX.into();
            is_learned.then(|| {
                words.push((name.to_owned(), folded));
                words.len() - 1
            })
        })
    }

    pub(super) fn may_ask(&self, entry: &FactEntry) -> bool {
        entry.known_in.contains(&self.scope)
    }
}
