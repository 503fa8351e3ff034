//! A TOML document in which every value knows where it came from.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::syntax::{line_at, mended, syntax_problem};
use super::unclosed::first_unclosed;
use super::{Origin, Problem, Problems, Source, Stored, fold};

/// No setting is nested this deep, so deeper values can be dropped: their file is refused in any case.
const DEEPEST: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub value: Value,
    pub origin: Origin,
    pub provenance: Provenance,
}

/// How a value got into the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Written,
    /// Set by a key with a `*`, and so meant only for the items that it fits.
    Wildcard,
    Default,
    /// Reported as a problem already. It holds the default or the part that could be read, so that checking can go on.
    Refused,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Whole(i64),
    Number(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<TableEntry>),
    /// A date, a number too large to hold, or a value that is nested too deep or was refused.
    Unusable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableEntry {
    /// The key in the form that `fold` gives, for comparing.
    pub key: String,
    pub written: String,
    pub origin: Origin,
    pub node: Node,
}

impl Node {
    pub fn new(value: Value, origin: &Origin) -> Self {
        Self { value, origin: origin.clone(), provenance: Provenance::Written }
    }

    pub fn table(origin: &Origin) -> Self {
        Self::new(Value::Table(Vec::new()), origin)
    }

    pub fn parse(source: &Arc<Source>) -> Result<Self, Problems> {
        let text = mended(&source.text);
        let (table, errors) = DeTable::parse_recoverable(&text);
        if !errors.is_empty() && source.name.to_lowercase().ends_with(".csv") {
            let fix = "give a roster to `idiots roster`, or with --roster beside a scenario";
            return Err(Problem::new(format!("{} is a CSV file, and TOML belongs here", source.name), fix).into());
        }
        let mut problems = Problems::default();
        let mut reported = 0..0;
        let unclosed = if errors.is_empty() { None } else { first_unclosed(&text) };
        let misread_from = unclosed.as_ref().map_or(usize::MAX, |(span, _)| line_at(&text, span.start).start);
        for error in errors {
            if problems.is_full() {
                break;
            }
            let span = error.span().unwrap_or(0..0);
            // One typo sets off several errors on its line. Only the first is reported.
            if span.start < misread_from && !reported.contains(&span.start) {
                let line = line_at(&text, span.start);
                reported = line.start..line.end + 1;
                problems.push(syntax_problem(error.message(), &text[line]).at(&Origin::new(source, span)));
            }
        }
        if let Some((span, problem)) = unclosed {
            problems.push(problem.at(&Origin::new(source, span)));
        }
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        problems.finish(Some(())).map(|()| convert(&root, 0, &|span| Origin::new(source, span)))
    }

    /// One value as it is given on a command line: TOML, or else a bare word.
    pub fn parse_value(origin: &Origin) -> Self {
        let text = origin.text().trim();
        let plain = mended(text);
        let start = origin.within(text, 0..0).span.start + plain.len() - plain.trim_start().len();
        let place = |span: Range<usize>| Origin::new(&origin.source, start + span.start..start + span.end);
        match DeValue::parse(plain.trim()) {
            Ok(value) => convert(&value, 0, &place),
            Err(_) => match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                // A shell takes the quotes off a list of words.
                Some(words) if !words.contains(['[', '{', '"']) => {
                    let item = |word: &str| {
                        let quoted = word.trim().strip_prefix('\'').and_then(|word| word.strip_suffix('\''));
                        Self::new(Value::Text(quoted.unwrap_or(word.trim()).to_owned()), origin)
                    };
                    Self::new(Value::List(words.trim_end().split_terminator(',').map(item).collect()), origin)
                }
                _ => Self::new(Value::Text(text.to_owned()), origin),
            },
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn entries(&self) -> &[TableEntry] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    pub fn is_wildcard(&self) -> bool {
        self.provenance == Provenance::Wildcard
    }

    pub fn is_refused(&self) -> bool {
        self.provenance == Provenance::Refused
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    /// The value at `key`, if the user gave it and it passed its check.
    pub fn stated(&self, key: &str) -> Option<&Self> {
        self.get(key).filter(|node| matches!(node.provenance, Provenance::Written | Provenance::Wildcard))
    }

    /// Whether neither this table nor the values at `keys` were refused, so that other values can be checked against
    /// them.
    pub fn is_sound(&self, keys: &[&str]) -> bool {
        !self.is_refused() && !keys.iter().any(|key| self.get(key).is_some_and(Self::is_refused))
    }

    /// The checked value at `key`.
    pub fn read<T: Stored>(&self, key: &str) -> Option<T> {
        self.get(key).and_then(T::load)
    }

    /// The items of the list at `key`.
    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// Where `key` was given, or else where this table was.
    pub fn origin_of(&self, key: &str) -> &Origin {
        &self.stated(key).unwrap_or(self).origin
    }

    /// The value at `key`, made as an empty table if it is missing. `None` if this is no table.
    pub fn slot(&mut self, key: &str, origin: &Origin) -> Option<&mut Self> {
        let Value::Table(entries) = &mut self.value else { return None };
        let folded = fold(key);
        let index = entries.iter().position(|entry| entry.key == folded).unwrap_or_else(|| {
            entries.push(TableEntry {
                key: folded,
                written: key.to_owned(),
                origin: origin.clone(),
                node: Self::table(origin),
            });
            entries.len() - 1
        });
        Some(&mut entries[index].node)
    }

    /// The value at `key`, if it is there.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Table(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.node)
    }

    /// Keeps only those entries of a table that are `wanted`.
    pub fn retain(&mut self, wanted: impl FnMut(&TableEntry) -> bool) {
        if let Value::Table(entries) = &mut self.value {
            entries.retain(wanted);
        }
    }

    /// Lays `top` over this: tables merge key by key, and anything else is replaced.
    pub fn overlay(&mut self, top: Self) {
        match (&mut self.value, top.value) {
            (Value::Table(entries), Value::Table(over)) => {
                let mut below: HashMap<String, usize> =
                    entries.iter().map(|entry| entry.key.clone()).zip(0..).collect();
                for entry in over {
                    // A second spelling of the same key stays a separate entry, so that it is reported as a duplicate.
                    match below.remove(&entry.key) {
                        Some(index) => entries[index].node.overlay(entry.node),
                        None => entries.push(entry),
                    }
                }
            }
            (_, value) => *self = Self { value, ..top },
        }
    }

    /// The plain TOML value, without what was refused.
    pub fn to_toml(&self) -> Option<toml::Value> {
        Some(match &self.value {
            Value::Text(text) => text.as_str().into(),
            Value::Whole(whole) => (*whole).into(),
            Value::Number(number) => (*number).into(),
            Value::Flag(flag) => (*flag).into(),
            Value::List(items) => toml::Value::Array(items.iter().filter_map(Self::to_toml).collect()),
            Value::Table(entries) => toml::Value::Table(
                entries.iter().filter_map(|entry| Some((entry.key.clone(), entry.node.to_toml()?))).collect(),
            ),
            Value::Unusable => return None,
        })
    }
}

/// Which of several clashing `keys` an error points at: the last that was stated, preferring one that was typed to one
/// in a file.
pub fn last_stated<'a>(table: &'a Node, keys: &[&str]) -> &'a Origin {
    let stated = keys.iter().rev().filter_map(|key| table.stated(key));
    &stated.max_by_key(|node| node.origin.source.is_flag).unwrap_or(table).origin
}

fn convert(spanned: &Spanned<DeValue<'_>>, depth: usize, place: &dyn Fn(Range<usize>) -> Origin) -> Node {
    let value = match spanned.get_ref() {
        _ if depth > DEEPEST => Value::Unusable,
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).map_or(Value::Unusable, Value::Whole)
        }
        DeValue::Float(number) => number.as_str().parse().map_or(Value::Unusable, Value::Number),
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::Datetime(_) => Value::Unusable,
        DeValue::Array(items) => Value::List(items.iter().map(|item| convert(item, depth + 1, place)).collect()),
        DeValue::Table(table) => Value::Table(
            table
                .iter()
                .map(|(key, value)| TableEntry {
                    key: fold(key.get_ref()),
                    written: key.get_ref().to_string(),
                    origin: place(key.span()),
                    node: convert(value, depth + 1, place),
                })
                .collect(),
        ),
    };
    Node::new(value, &place(spanned.span()))
}
