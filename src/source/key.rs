//! `KEY=VALUE` on a command line, and laying it over a tree.

use std::ops::Range;
use std::sync::Arc;

use super::check::expand;
use super::tree::Provenance;
use super::words::{CURLY_FIX, CURLY_QUOTES, LONGEST_NAME};
use super::{
    Argument, Context, Kind, MAX_FILE_BYTES, Node, Origin, Problem, Setting, Source, Value, fold, slip_in, suggest,
};

const DEEPEST_KEY: usize = 16;
const LONGEST_KEY: usize = 1000;

#[derive(Clone, Debug)]
pub(super) enum KeyPart {
    Name(String),
    /// Digits, from 1.
    Position(usize),
    Every,
}

/// One setting and the value to give it.
#[derive(Clone, Debug)]
pub struct Assignment {
    path: Vec<(KeyPart, Origin)>,
    value: Node,
    /// The length of `KEY=VALUE` in bytes.
    length: usize,
}

impl Assignment {
    /// Reads `text`, which names no file. Messages call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problem> {
        Self::read(&Origin::whole(&Source::flag(name, text)))
    }

    /// Reads what was typed for an `argument` of a request.
    pub fn typed(argument: Argument, text: &str, context: &Context) -> Result<Self, Problem> {
        Self::read(&Origin::whole(&Source::argument(argument, text, context)))
    }

    /// Reads the text at `origin`.
    pub fn read(origin: &Origin) -> Result<Self, Problem> {
        let (path, value) = split(origin)?;
        refuse_stray_quotes(value.text().trim()).map_err(|problem| problem.at(&value))?;
        Ok(Self { path, value: Node::parse_value(&value), length: origin.span.len() })
    }

    pub fn value(&self) -> &Node {
        &self.value
    }

    /// The value, if the key ends in `last`.
    pub fn value_at(&mut self, last: &str) -> Option<&mut Node> {
        (self.last_name()? == last).then_some(&mut self.value)
    }

    /// The tables that this assignment gives for the list `key`: the whole list, or one item of it.
    pub fn tables_for(&mut self, key: &str) -> &mut [Node] {
        match (self.is_in(key), self.path.len(), &mut self.value) {
            (true, 1, Node { value: Value::List(tables), .. }) => tables,
            (true, 2, table) => std::slice::from_mut(table),
            _ => &mut [],
        }
    }

    /// The last part of the key, in the form that `fold` gives, if that part is a name.
    pub fn last_name(&self) -> Option<String> {
        if let (KeyPart::Name(name), _) = self.path.last()? { Some(fold(name)) } else { None }
    }

    /// `KEY=VALUE`, if it came from a flag.
    pub fn as_typed(&self) -> Option<String> {
        let source = &self.path.first()?.1.source;
        source.is_flag.then(|| source.text.clone())
    }

    /// Whether its key starts with `table`.
    pub fn is_in(&self, table: &str) -> bool {
        matches!(self.path.first(), Some((KeyPart::Name(name), _)) if fold(name) == table)
    }

    /// Sets the value wherever the key leads in `root`, a table of `settings`.
    ///
    /// `spent` counts the bytes of all changes to `root` as if each `*` were written out, since a short key with
    /// several can grow the tree enormously.
    pub fn apply(&self, root: &mut Node, settings: &'static [Setting], spent: &mut usize) -> Result<(), Problem> {
        let mut value = self.value.clone();
        if self.path.iter().any(|(step, _)| matches!(step, KeyPart::Every)) {
            mark_as_wildcard(&mut value);
        }
        let mut assigner = Assigner { value: &value, length: self.length, spent };
        let outcome = assigner.assign(root, &Kind::Table(settings), "the settings", &self.path);
        if assigner.is_over_limit() {
            let cause = "the changes are over the limit of 1 MiB, with each `*` written out";
            return Err(Problem::new(cause, "write them into the scenario").at(&self.path[0].1));
        }
        outcome
    }
}

/// Refuses curly or unclosed quotes around a value. They would pass for part of the text, as the quotes of `"Mad" Jack`
/// rightly do.
fn refuse_stray_quotes(value: &str) -> Result<(), Problem> {
    let is_quote = |letter| letter == '"' || CURLY_QUOTES.contains(&letter);
    let is_open = value.starts_with(['"', '“', '„', '«']) && value.matches(is_quote).count() == 1;
    let is_wrapped = value.starts_with(is_quote) && value.ends_with(is_quote);
    match () {
        () if is_wrapped && !(value.starts_with('"') && value.ends_with('"')) || is_open && !value.starts_with('"') => {
            Err(Problem::new("this value is in curly quotes", CURLY_FIX))
        }
        () if is_open => Err(Problem::new("a quote is not closed", "close it, or remove it")),
        () => Ok(()),
    }
}

/// Marks the values within a table too, since tables are merged key by key.
fn mark_as_wildcard(node: &mut Node) {
    node.provenance = Provenance::Wildcard;
    if let Value::Table(entries) = &mut node.value {
        entries.iter_mut().for_each(|entry| mark_as_wildcard(&mut entry.node));
    }
}

/// The parts of the key, and the place of whatever follows its `=`.
pub(super) fn split(whole: &Origin) -> Result<(Vec<(KeyPart, Origin)>, Origin), Problem> {
    let text = whole.text();
    let place =
        |span: Range<usize>| Origin::new(&whole.source, whole.span.start + span.start..whole.span.start + span.end);
    let malformed = |cause: &str, span| {
        let usual = "write KEY=VALUE, as in rules.tie=willful or army.1.brigade.\"West Wing\".order=hold";
        Problem::new(cause, slip_in(text).unwrap_or(usual)).at(&place(span))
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
            "*" => KeyPart::Every,
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                KeyPart::Position(digits.parse().unwrap_or(0))
            }
            bare if quoted == 0 => KeyPart::Name(bare.to_owned()),
            part => match toml::de::DeValue::parse(part).as_ref().map(|value| value.get_ref().as_str()) {
                Ok(Some(name)) => KeyPart::Name(name.to_owned()),
                _ => return Err(malformed("this part of the key is not one quoted name", start..end)),
            },
        };
        path.push((step, origin));
        if path.len() > DEEPEST_KEY {
            return Err(malformed(&format!("the key has too many parts, over the limit of {DEEPEST_KEY}"), 0..end));
        }
        if text[..end].chars().count() > LONGEST_KEY {
            return Err(malformed(&format!("the key is over the limit of {LONGEST_KEY} characters"), 0..end));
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

/// Carries out one assignment, by following its key through a tree.
struct Assigner<'a> {
    value: &'a Node,
    length: usize,
    spent: &'a mut usize,
}

impl Assigner<'_> {
    fn is_over_limit(&self) -> bool {
        *self.spent as u64 > MAX_FILE_BYTES
    }

    fn assign(&mut self, node: &mut Node, kind: &Kind, name: &str, path: &[(KeyPart, Origin)]) -> Result<(), Problem> {
        if self.is_over_limit() {
            return Ok(());
        }
        let before = *self.spent;
        let outcome = self.follow(node, kind, name, path);
        // Each branch of a `*` is counted once, at the level where it ends.
        *self.spent = (*self.spent).max(before + self.length);
        outcome
    }

    fn follow(&mut self, node: &mut Node, kind: &Kind, name: &str, path: &[(KeyPart, Origin)]) -> Result<(), Problem> {
        let Some(((step, origin), rest)) = path.split_first() else {
            match kind {
                Kind::Table(settings) => {
                    remove_replaced_documents(node, self.value, settings);
                    node.overlay(self.value.clone());
                }
                Kind::Named { .. } => node.overlay(self.value.clone()),
                _ => *node = self.value.clone(),
            }
            return Ok(());
        };
        let refuse = |cause: String, fix: String| Problem::new(cause, fix).at(origin);
        let no_parts = |fix: &str| refuse(format!("{name} has no part `{}`", origin.text()), fix.to_owned());
        let written = if let KeyPart::Name(written) = step { written } else { origin.text().trim_end() };
        if let (Kind::Shorthand([first, ..]), Value::Text(_)) = (kind, &node.value) {
            expand(node, first);
        }
        let key = fold(written);
        // A missing table is added only once the rest of the key has proved valid.
        let enter = |assigner: &mut Self, node: &mut Node, kind: &Kind, title: &str| {
            let name = format!("`{title}`");
            if let Some(child) = node.get_mut(&key) {
                return assigner.assign(child, kind, &name, rest);
            }
            let mut child = Node::table(origin);
            assigner.assign(&mut child, kind, &name, rest)?;
            *node.slot(title, origin).ok_or_else(|| no_parts("make it a table in the file"))? = child;
            Ok(())
        };
        match kind {
            Kind::Document(_) if node.entries().is_empty() => Err(no_parts(
                "set one of its numbers through `plan_params` or `strategy_params`, or edit a copy of its file",
            )),
            Kind::Table(settings) | Kind::Shorthand(settings) | Kind::Document(settings) => {
                let Some(setting) = settings.iter().find(|setting| setting.key == key) else {
                    let keys: Vec<&str> = settings.iter().map(|setting| setting.key).collect();
                    let fix =
                        super::check::fix_for_misplaced_key(&key, settings).unwrap_or_else(|| suggest(written, &keys));
                    return Err(refuse(format!("unknown key `{written}` in {name}"), fix));
                };
                let is_another = rest.is_empty()
                    && matches!(setting.kind, Kind::Document(_))
                    && !is_same_document(node.get(setting.key), self.value);
                enter(self, node, &setting.kind, setting.key)?;
                if is_another {
                    drop_params(node, setting.key, origin);
                }
                Ok(())
            }
            Kind::Named { of, .. } => match (step, &mut node.value) {
                (KeyPart::Every, Value::Table(entries)) => {
                    let each = entries.iter_mut().map(|entry| self.assign(&mut entry.node, of, name, rest));
                    any_match(each).unwrap_or_else(|| Err(no_parts("give its name")))
                }
                _ => enter(self, node, of, written),
            },
            // A list that is too long will be refused in any case, so it is not searched.
            Kind::List { most, .. } if node.items().len() > *most => Ok(()),
            Kind::List { of, .. } => {
                let items = if let Value::List(items) = &mut node.value { items.as_mut_slice() } else { &mut [] };
                if let KeyPart::Name(_) = step {
                    // Overlong names are refused only later, so searching them counts toward the limit too.
                    let names = items.iter().filter_map(|item| item.get("name")?.text());
                    *self.spent += names.map(str::len).filter(|length| *length > LONGEST_NAME).sum::<usize>();
                }
                let chosen = items.iter_mut().enumerate().filter(|(index, item)| match step {
                    KeyPart::Every => true,
                    KeyPart::Position(position) => index + 1 == *position,
                    KeyPart::Name(_) => name_of(item).is_some_and(|own| fold(&own) == key),
                });
                any_match(chosen.map(|(_, item)| self.assign(item, of, name, rest))).unwrap_or_else(|| {
                    let names: Vec<String> = items.iter().filter_map(name_of).collect();
                    let fix = match step {
                        _ if items.is_empty() => "the file lists none: add it there, or set the whole list".to_owned(),
                        KeyPart::Name(_) if !names.is_empty() => suggest(written, &names),
                        _ => format!("use a position from 1 to {}", items.len()),
                    };
                    Err(refuse(format!("no {name} matches `{written}`"), fix))
                })
            }
            _ => Err(no_parts("end the key before it")),
        }
    }
}

/// Removes each plan or strategy from `table` that `top` replaces. Merging two plans key by key would give neither.
fn remove_replaced_documents(table: &mut Node, top: &Node, settings: &[Setting]) {
    for setting in settings.iter().filter(|setting| matches!(setting.kind, Kind::Document(_))) {
        let Some(document) = top.get(setting.key) else { continue };
        if !is_same_document(table.get(setting.key), document) {
            drop_params(table, setting.key, &top.origin);
        }
        table.retain(|entry| entry.key != setting.key);
    }
}

fn is_same_document(old: Option<&Node>, new: &Node) -> bool {
    let called = |document: &Node| document.get("name").unwrap_or(document).text().map(fold);
    old.and_then(called).is_some_and(|was| called(new) == Some(was))
}

/// Drops the named numbers that a file gave the `document` in `table`, since they do not fit its replacement from
/// `elsewhere`.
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

/// Tries every branch. A key with a `*` succeeds if it fits at least one of them.
fn any_match(branches: impl Iterator<Item = Result<(), Problem>>) -> Option<Result<(), Problem>> {
    branches.reduce(|so_far, next| if next.is_ok() { next } else { so_far })
}
