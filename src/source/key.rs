//! `KEY=VALUE` on a command line, and laying it over a tree.

use std::ops::Range;
use std::sync::Arc;

use super::check::expand;
use super::tree::Standing;
use super::{Kind, Node, Origin, Problem, Setting, Source, Value, fold, suggest};

const DEEPEST_KEY: usize = 16;

#[derive(Clone, Debug)]
pub(super) enum Step {
    Name(String),
    /// Digits, from 1.
    Position(usize),
    Every,
}

/// One setting and the value to give it.
#[derive(Clone, Debug)]
pub struct Assignment {
    path: Vec<(Step, Origin)>,
    value: Node,
}

impl Assignment {
    /// Reads `text`, the argument of `flag`.
    pub fn parse(flag: &str, text: &str) -> Result<Self, Problem> {
        Self::read(&Origin::whole(&Source::flag(flag, text)))
    }

    /// Reads the text at `origin`.
    pub fn read(origin: &Origin) -> Result<Self, Problem> {
        let (path, value) = split(origin)?;
        Ok(Self { path, value: Node::parse_value(&value) })
    }

    pub fn value(&self) -> &Node {
        &self.value
    }

    /// The value, if the key ends in `last`.
    pub fn value_at(&mut self, last: &str) -> Option<&mut Node> {
        matches!(self.path.last(), Some((Step::Name(name), _)) if fold(name) == last).then_some(&mut self.value)
    }

    /// `KEY=VALUE`, if it came from a flag.
    pub fn as_typed(&self) -> Option<String> {
        let source = &self.path.first()?.1.source;
        source.is_flag.then(|| source.text.clone())
    }

    /// Whether its key starts with `table`.
    pub fn is_in(&self, table: &str) -> bool {
        matches!(self.path.first(), Some((Step::Name(name), _)) if fold(name) == table)
    }

    /// Sets the value wherever the key leads in `root`, a table of `settings`.
    pub fn apply(&self, root: &mut Node, settings: &'static [Setting]) -> Result<(), Problem> {
        let mut value = self.value.clone();
        if self.path.iter().any(|(step, _)| matches!(step, Step::Every)) {
            mark_as_wildcard(&mut value);
        }
        assign(root, &Kind::Table(settings), "the settings", &self.path, &value)
    }
}

/// A table is merged key by key, so each of its values carries the mark.
fn mark_as_wildcard(node: &mut Node) {
    node.standing = Standing::Wildcard;
    if let Value::Table(entries) = &mut node.value {
        entries.iter_mut().for_each(|entry| mark_as_wildcard(&mut entry.node));
    }
}

/// The steps of the key, and the place of whatever follows its `=`.
pub(super) fn split(whole: &Origin) -> Result<(Vec<(Step, Origin)>, Origin), Problem> {
    let text = whole.text();
    let place =
        |span: Range<usize>| Origin::new(&whole.source, whole.span.start + span.start..whole.span.start + span.end);
    let malformed = |cause: &str, span| {
        Problem::new(cause, "write KEY=VALUE, as in rules.tie=willful or army.1.brigade.\"West Wing\".order=hold")
            .at(&place(span))
    };
    let mut path = Vec::new();
    let mut start = 0;
    loop {
        start = text.len() - text[start..].trim_start().len();
        let quoted =
            quoted_length(&text[start..]).ok_or_else(|| malformed("a quote is not closed", start..text.len()))?;
        let end = text[start + quoted..]
            .find(['.', '='])
            .map(|at| start + quoted + at)
            .ok_or_else(|| malformed("this setting is given no value", 0..text.len()))?;
        let origin = place(start..end);
        let step = match text[start..end].trim_end() {
            "" => return Err(malformed("a part of the key is empty", start..end + 1)),
            "*" => Step::Every,
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => Step::Position(digits.parse().unwrap_or(0)),
            bare if quoted == 0 => Step::Name(bare.to_owned()),
            part => match toml::de::DeValue::parse(part).as_ref().map(|value| value.get_ref().as_str()) {
                Ok(Some(name)) => Step::Name(name.to_owned()),
                _ => return Err(malformed("this part of the key is not one quoted name", start..end)),
            },
        };
        path.push((step, origin));
        if path.len() > DEEPEST_KEY {
            return Err(malformed("the key has too many parts", 0..end));
        }
        if text[end..].starts_with('=') {
            return Ok((path, place(end + 1..text.len())));
        }
        start = end + 1;
    }
}

/// The length of the quoted string that `text` starts with: 0 if there is none, `None` if it never closes.
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let Some(quote) = text.chars().next().filter(|first| matches!(first, '"' | '\'')) else { return Some(0) };
    let mut escaped = false;
    for (at, letter) in text.char_indices().skip(1) {
        if letter == quote && !escaped {
            return Some(at + 1);
        }
        escaped = quote == '"' && letter == '\\' && !escaped;
    }
    None
}

fn assign(node: &mut Node, kind: &Kind, name: &str, path: &[(Step, Origin)], value: &Node) -> Result<(), Problem> {
    let Some(((step, origin), rest)) = path.split_first() else {
        match kind {
            Kind::Table(_) | Kind::Named { .. } => node.overlay(value.clone()),
            _ => *node = value.clone(),
        }
        return Ok(());
    };
    let refuse = |cause: String, fix: String| Problem::new(cause, fix).at(origin);
    let no_parts = |fix: &str| refuse(format!("{name} has no part `{}`", origin.text()), fix.to_owned());
    let written = if let Step::Name(written) = step { written } else { origin.text() };
    if let (Kind::Shorthand([first, ..]), Value::Text(_)) = (kind, &node.value) {
        expand(node, first);
    }
    match kind {
        Kind::Document(_) if node.entries().is_empty() => Err(no_parts(
            "set one of its numbers through `plan_params` or `strategy_params`, or edit a copy of its file",
        )),
        Kind::Table(settings) | Kind::Shorthand(settings) | Kind::Document(settings) => {
            let key = fold(written);
            let Some(setting) = settings.iter().find(|setting| setting.key == key) else {
                let keys: Vec<&str> = settings.iter().map(|setting| setting.key).collect();
                let fix = super::check::home_of(&key, settings).unwrap_or_else(|| suggest(written, &keys));
                return Err(refuse(format!("unknown key `{written}` in {name}"), fix));
            };
            let called = |document: &Node| document.get("name").unwrap_or(document).text().map(fold);
            let is_same =
                rest.is_empty() && node.get(setting.key).and_then(called).is_some_and(|was| called(value) == Some(was));
            // On a copy, so that a key which leads nowhere leaves nothing behind.
            let mut child = node.get(setting.key).cloned().unwrap_or_else(|| Node::table(origin));
            assign(&mut child, &setting.kind, &format!("`{}`", setting.key), rest, value)?;
            *node.slot(setting.key, origin).ok_or_else(|| no_parts("make it a table in the file"))? = child;
            if rest.is_empty() && !is_same && matches!(setting.kind, Kind::Document(_)) {
                drop_params(node, setting.key, origin);
            }
            Ok(())
        }
        Kind::Named { of, .. } => match (step, &mut node.value) {
            (Step::Every, Value::Table(entries)) => {
                let each = entries.iter_mut().map(|entry| assign(&mut entry.node, of, name, rest, value));
                any_match(each).unwrap_or_else(|| Err(no_parts("give its name")))
            }
            _ => {
                let slot = node.slot(written, origin).ok_or_else(|| no_parts("make it a table in the file"))?;
                assign(slot, of, &format!("`{written}`"), rest, value)
            }
        },
        Kind::List { of, .. } => {
            let items = if let Value::List(items) = &mut node.value { items.as_mut_slice() } else { &mut [] };
            let names: Vec<String> = items.iter().filter_map(name_of).collect();
            let count = items.len();
            let chosen = items.iter_mut().enumerate().filter(|(index, item)| match step {
                Step::Every => true,
                Step::Position(position) => index + 1 == *position,
                Step::Name(name) => name_of(item).is_some_and(|own| fold(&own) == fold(name)),
            });
            any_match(chosen.map(|(_, item)| assign(item, of, name, rest, value))).unwrap_or_else(|| {
                let fix = match step {
                    _ if count == 0 => "the file lists none: add it there, or set the whole list".to_owned(),
                    Step::Name(_) if !names.is_empty() => suggest(written, &names),
                    _ => format!("use a position from 1 to {count}"),
                };
                Err(refuse(format!("no {name} matches `{written}`"), fix))
            })
        }
        _ => Err(no_parts("end the key before it")),
    }
}

/// The numbers that a file gave the `document` in `table` do not fit another that replaces it from `elsewhere`.
fn drop_params(table: &mut Node, document: &str, elsewhere: &Origin) {
    let key = format!("{document}_params");
    if table.get(&key).is_some()
        && let Some(params) = table.slot(&key, elsewhere)
    {
        params.retain(|entry| entry.origin.source.is_flag || Arc::ptr_eq(&entry.origin.source, &elsewhere.source));
    }
}

fn name_of(item: &Node) -> Option<String> {
    match &item.get("name")?.value {
        Value::Text(name) => Some(name.clone()),
        Value::Whole(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Tries every branch. A `*` is content if the key leads somewhere in one of them.
fn any_match(branches: impl Iterator<Item = Result<(), Problem>>) -> Option<Result<(), Problem>> {
    branches.reduce(|so_far, next| if next.is_ok() { next } else { so_far })
}
