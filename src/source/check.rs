//! Checks a tree against its settings: reports what does not fit, tidies what does, and fills in defaults.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use super::tree::{Provenance, TableEntry};
use super::words::{LONGEST_NAME, is_control_character, tidy};
use super::{
    Fallback, Kind, Node, Origin, Problem, Problems, Setting, Source, Value, listing, number_or_percent, position_of,
    slip_in, suggest, whole_in,
};

/// Checks the table `node`, which messages call `name`.
pub fn check(node: &mut Node, name: &str, settings: &'static [Setting], problems: &mut Problems) {
    check_value(node, name, &Kind::Table(settings), problems);
}

fn check_value(node: &mut Node, key: &str, kind: &Kind, problems: &mut Problems) {
    if problems.is_full() {
        return refuse(node);
    }
    if let (Kind::Shorthand([first, ..]), Value::Text(_)) = (kind, &node.value) {
        expand(node, first);
    }
    if let Kind::OneOrMore { of, most } = *kind {
        if !matches!(node.value, Value::List(_)) {
            node.value = Value::List(vec![node.clone()]);
        }
        return check_value(node, key, &Kind::List { of, least: 1, most }, problems);
    }
    let mut holds_a_refused_name = false;
    let verdict = match (kind, &mut node.value) {
        (Kind::Table(settings) | Kind::Shorthand(settings), Value::Table(_)) => {
            check_table(node, key, settings, problems);
            Ok(())
        }
        // A document is checked once it is loaded, whichever way it was given.
        (Kind::Document(_), Value::Table(_) | Value::Text(_)) | (Kind::Verbatim | Kind::Formula, Value::Text(_)) => {
            Ok(())
        }
        (Kind::List { of, least, most }, Value::List(items)) => {
            check_count(key, items.len(), *least, *most).map(|()| {
                items.iter_mut().for_each(|item| check_value(item, key, of, problems));
            })
        }
        (Kind::Named { of, most }, Value::Table(entries)) => check_entry_count(key, entries, *most).map(|()| {
            for entry in entries.iter_mut() {
                let name = line_of_text("a name", &entry.written, LONGEST_NAME);
                match problems.note(name.map_err(|problem| problem.at(&entry.origin))) {
                    Some(name) => entry.written = name,
                    None => holds_a_refused_name = true,
                }
                check_value(&mut entry.node, &entry.written, of, problems);
            }
            check_duplicates(entries, problems);
        }),
        _ => plain_value(node, key, kind).map(|value| node.value = value),
    };
    let holds_a_refused_word = node.items().iter().any(Node::is_refused) && !holds_tables(kind);
    let fits = problems.note(verdict.map_err(|problem| problem.at(&node.origin))).is_some();
    if !fits || holds_a_refused_word || holds_a_refused_name {
        refuse(node);
    }
}

fn refuse(node: &mut Node) {
    node.value = Value::Unusable;
    node.provenance = Provenance::Refused;
}

fn holds_tables(kind: &Kind) -> bool {
    matches!(kind, Kind::List { of: Kind::Table(_) | Kind::Shorthand(_), .. })
}

/// Turns the shorthand `"artillery"` into `{ type = "artillery" }`.
pub(super) fn expand(node: &mut Node, first: &Setting) {
    let origin = node.origin.clone();
    let short = std::mem::replace(node, Node::table(&origin));
    if let Some(slot) = node.slot(first.key, &origin) {
        *slot = short;
    }
}

fn check_count(key: &str, count: usize, least: usize, most: usize) -> Result<(), Problem> {
    let entries = if count == 1 { "entry" } else { "entries" };
    let has = || format!("`{key}` has {count} {entries}");
    match count {
        _ if least == most && count != least => Err(Problem::new(has(), format!("give exactly {least}"))),
        _ if count < least => Err(Problem::new(has(), format!("give at least {least}"))),
        _ if count > most => {
            Err(Problem::new(format!("{}, over the limit of {most}", has()), format!("give at most {most}")))
        }
        _ => Ok(()),
    }
}

/// Layers add up to one table, whose own place is in the lowest. So this points at the first entry too many.
fn check_entry_count(key: &str, entries: &[TableEntry], most: usize) -> Result<(), Problem> {
    check_count(key, entries.len(), 0, most).map_err(|problem| {
        let (origin, mut fix) = (&entries[most].origin, format!("remove {}", entries.len() - most));
        let layers = entries.chunk_by(|one, next| one.origin.source.name == next.origin.source.name);
        let others = layers.filter(|layer| layer[0].origin.source.name != origin.source.name);
        let others: Vec<_> =
            others.map(|layer| format!("{} from {}", layer.len(), layer[0].origin.source.name)).collect();
        if !others.is_empty() {
            fix += &format!("; the count includes {}", listing(&others, "and"));
        }
        problem.with_fix(fix).at(origin)
    })
}

fn check_duplicates(entries: &[TableEntry], problems: &mut Problems) {
    let mut seen = HashSet::new();
    for entry in entries.iter().filter(|entry| !seen.insert(&entry.key)) {
        problems.add(&entry.origin, format!("`{}` is given twice, in two spellings", entry.written), "remove one");
    }
}

fn check_table(table: &mut Node, name: &str, settings: &[Setting], problems: &mut Problems) {
    check_duplicates(table.entries(), problems);
    let Value::Table(entries) = &mut table.value else { return };
    let keys: Vec<&str> = settings.iter().map(|setting| setting.key).collect();
    let mut misspelled = Vec::new();
    for entry in entries {
        match settings.iter().find(|setting| setting.key == entry.key) {
            Some(setting) => {
                take_out_strays(&mut entry.node, setting, &keys, problems);
                check_value(&mut entry.node, setting.key, &setting.kind, problems);
            }
            None if problems.is_full() => {}
            None => {
                let fix = fix_for_misplaced_key(&entry.key, settings).unwrap_or_else(|| suggest(&entry.written, &keys));
                problems.add(&entry.origin, format!("unknown key `{}` in {}", entry.written, titled(name)), &fix);
                misspelled.extend(keys.iter().filter(|key| fix == format!("did you mean `{key}`?")).copied());
            }
        }
    }
    for setting in settings {
        let refused = match table.get(setting.key) {
            Some(node) if !node.is_refused() => {
                // With a misspelled `[type.jaeger]` beside `[types]`, the table lacks entries, so other checks must not
                // rely on it.
                let has_entries = matches!(setting.kind, Kind::Named { .. }) || holds_tables(&setting.kind);
                if has_entries
                    && misspelled.contains(&setting.key)
                    && let Some(node) = table.slot(setting.key, &table.origin.clone())
                {
                    node.provenance = Provenance::Refused;
                }
                continue;
            }
            Some(_) => true,
            None => misspelled.contains(&setting.key),
        };
        fill_in(table, name, setting, refused, problems);
    }
}

/// Reports the keys in `table` that belong among the `outer` ones. In TOML a key joins the last heading above it.
fn take_out_strays(table: &mut Node, setting: &Setting, outer: &[&str], problems: &mut Problems) {
    let (own, tables) = match (setting.kind, table) {
        (Kind::Table(own), table) => (own, vec![table]),
        (Kind::List { of: &Kind::Table(own), .. }, Node { value: Value::List(rows), .. }) => {
            (own, rows.iter_mut().collect())
        }
        (Kind::Named { of: &Kind::Table(own), .. }, Node { value: Value::Table(named), .. }) => {
            (own, named.iter_mut().map(|entry| &mut entry.node).collect())
        }
        _ => return,
    };
    for table in tables {
        table.retain(|entry| {
            let is_stray = outer.contains(&entry.key.as_str()) && own.iter().all(|own| own.key != entry.key);
            if is_stray {
                let cause = format!("`{}` does not belong in `{}`", entry.written, setting.key);
                problems.add(&entry.origin, cause, "move it up, above that heading");
            }
            !is_stray
        });
    }
}

/// The fix for a `key` that belongs one table further down, as `tie` does under `[rules]`.
pub(super) fn fix_for_misplaced_key(key: &str, settings: &[Setting]) -> Option<String> {
    settings.iter().find_map(|home| match home.kind {
        Kind::Table(inner) if inner.iter().any(|setting| setting.key == key) => {
            Some(format!("it belongs under `{0}`, as `{0}.{key}`", home.key))
        }
        Kind::List { of: Kind::Table(inner), .. } if inner.iter().any(|it| it.key == key && holds_tables(&it.kind)) => {
            Some(format!("write [[{}.{key}]]", home.key))
        }
        _ => None,
    })
}

fn titled(name: &str) -> String {
    if name.contains(' ') { name.to_owned() } else { format!("`{name}`") }
}

/// Puts the default where `setting` is missing or refused.
fn fill_in(table: &mut Node, name: &str, setting: &Setting, refused: bool, problems: &mut Problems) {
    let origin = table.get(setting.key).unwrap_or(table).origin.clone();
    let mut node = match setting.default {
        Fallback::Value(text) => {
            let mut node = Node::new(parsed_default(text).value, &origin);
            check_value(&mut node, setting.key, &setting.kind, problems);
            node
        }
        Fallback::Required if !refused => {
            problems.add(&origin, format!("{} has no `{}`", titled(name), setting.key), how_to_add(setting));
            return fill_in(table, name, setting, true, problems);
        }
        Fallback::Described(_) if !refused => return,
        Fallback::Required | Fallback::Described(_) => Node::new(Value::Unusable, &origin),
    };
    node.provenance = if refused { Provenance::Refused } else { Provenance::Default };
    if let Some(slot) = table.slot(setting.key, &origin) {
        *slot = node;
    }
}

/// Parses a setting's default. The result is cached, since a sweep fills it in for every cell.
pub fn parsed_default(text: &'static str) -> Node {
    thread_local!(static PARSED: RefCell<BTreeMap<&'static str, Node>> = RefCell::default());
    let parse = || Node::parse_value(&Origin::whole(&Source::built_in("the defaults", text)));
    PARSED.with_borrow_mut(|parsed| parsed.entry(text).or_insert_with(parse).clone())
}

fn how_to_add(setting: &Setting) -> String {
    let mut letters = setting.help.trim_end_matches('.').chars();
    let help: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
    match setting.kind {
        Kind::Word(_) | Kind::Whole(..) | Kind::Number(..) | Kind::Formula => {
            format!("add `{}`: {help} ({})", setting.key, setting.kind.describe())
        }
        _ => format!("add `{}`: {help}", setting.key),
    }
}

fn number_in(node: &Node) -> Option<f64> {
    match &node.value {
        Value::Whole(whole) => Some(*whole as f64),
        Value::Number(number) => Some(*number),
        Value::Text(text) => number_or_percent(text),
        _ => None,
    }
}

fn line_of_text(what: &str, text: &str, longest: usize) -> Result<String, Problem> {
    let text = tidy(text);
    match text.chars().count() {
        0 => Err(Problem::new(format!("{what} is empty"), "write something, or leave it out")),
        length if length > longest => {
            Err(Problem::new(format!("{what} has {length} characters, over the limit of {longest}"), "shorten it"))
        }
        _ if text.contains(is_control_character) => {
            Err(Problem::new(format!("{what} holds a control character"), "remove it"))
        }
        _ => Ok(text),
    }
}

/// A number, flag, word or text in the one form that the rest of the program reads.
fn plain_value(node: &Node, key: &str, kind: &Kind) -> Result<Value, Problem> {
    let value = match (kind, &node.value) {
        (Kind::Whole(low, high), Value::Whole(whole)) => (low..=high).contains(&whole).then_some(Value::Whole(*whole)),
        (Kind::Whole(low, high), Value::Text(text)) => whole_in(text, *low..=*high).map(Value::Whole),
        (Kind::Whole(low, high), Value::Number(_)) => {
            whole_in(&node.origin.text().replace('_', ""), *low..=*high).map(Value::Whole)
        }
        (Kind::Number(low, high), _) => {
            number_in(node).filter(|number| (*low..=*high).contains(number)).map(Value::Number)
        }
        (Kind::Flag, Value::Flag(flag)) => Some(Value::Flag(*flag)),
        (Kind::Flag, Value::Text(text)) => position_of(text, &["false", "true"]).map(|index| Value::Flag(index == 1)),
        (Kind::Word(words), Value::Text(text)) => {
            position_of(text, words).map(|index| Value::Text(words[index].into()))
        }
        (Kind::WordOrName(_), Value::Text(text)) if slip_in(text).is_none() => {
            line_of_text(&format!("`{key}`"), text, LONGEST_NAME).ok().map(Value::Text)
        }
        (Kind::Formula, Value::Whole(whole)) => Some(Value::Text(whole.to_string())),
        (Kind::Formula, Value::Number(number)) if number.is_finite() => Some(Value::Text(number.to_string())),
        (Kind::Text(longest), Value::Text(text)) => {
            Some(Value::Text(line_of_text(&format!("`{key}`"), text, *longest)?))
        }
        // A bare word may happen to read as a date or a number.
        (Kind::Text(longest), Value::Whole(_) | Value::Number(_) | Value::Flag(_) | Value::Unusable)
            if node.origin.source.is_flag =>
        {
            Some(Value::Text(line_of_text(&format!("`{key}`"), node.origin.text(), *longest)?))
        }
        (Kind::Text(_), Value::Whole(whole)) => Some(Value::Text(whole.to_string())),
        (Kind::Verbatim, Value::Whole(_) | Value::Number(_) | Value::Flag(_)) => {
            Some(Value::Text(node.origin.text().into()))
        }
        _ => None,
    };
    value.ok_or_else(|| misfit(node, key, kind))
}

/// A problem if `format` is later than this version can read.
pub(super) fn newer_format(format: &Node) -> Option<Problem> {
    let number = number_in(format).filter(|number| *number > 1.0 && number.is_finite())?;
    let cause = format!("this file is in format {number}, and this version reads format 1");
    Some(Problem::new(cause, "install a newer version of this program").at(&format.origin))
}

fn misfit(node: &Node, key: &str, kind: &Kind) -> Problem {
    let found = match &node.value {
        Value::List(_) => "a list".to_owned(),
        Value::Table(_) => "a table".to_owned(),
        Value::Text(text) if text.trim().is_empty() => "empty".to_owned(),
        Value::Text(text) => format!("`{text}`"),
        _ => format!("`{}`", node.origin.text()),
    };
    if let Some(newer) = newer_format(node).filter(|_| key == Setting::FORMAT.key && matches!(kind, Kind::Whole(..))) {
        return newer;
    }
    let fix = match (kind, &node.value) {
        (Kind::Whole(..), Value::Text(text)) if text.contains(',') => format!("use {}, with no comma", kind.describe()),
        (Kind::Whole(..) | Kind::Number(..) | Kind::Flag, Value::Text(text)) if let Some(fix) = slip_in(text) => {
            format!("{fix}; use {}", kind.describe())
        }
        (Kind::Whole(_, 1000..), Value::Number(_)) if node.origin.text().ends_with(".000") => {
            format!("write it without the point, which may stand for thousands; use {}", kind.describe())
        }
        (Kind::Word(words) | Kind::WordOrName(words), Value::Text(text)) => suggest(text, words),
        (Kind::List { of: Kind::Table(_), .. }, _) => "start each entry with double brackets: [[…]]".into(),
        (Kind::Table(_) | Kind::Named { .. }, Value::List(_)) => "start the table with single brackets: […]".into(),
        (Kind::Table(_) | Kind::Named { .. }, _) if ["rules", "battle", "types"].contains(&key) => {
            let heading = if key == "types" { "types.NAME" } else { key };
            format!(
                "for a rule file, add --rules FILE to the command; or write the settings under a heading [{heading}]"
            )
        }
        (Kind::Table([first, ..]), _) => format!("write its settings in braces, as in {{ {} = … }}", first.key),
        (Kind::Named { .. }, _) => "write its entries in braces, as in { NAME = … }".into(),
        (Kind::Shorthand([first, ..]), _) => {
            format!("use a name in \"quotes\", or settings in braces, as in {{ {} = … }}", first.key)
        }
        (Kind::List { of: Kind::Shorthand(_), .. }, _) => {
            "use a list in [brackets], each a name in \"quotes\" or settings in { braces }".into()
        }
        (Kind::Document(_), _) => "use a built-in name or a path, in \"quotes\"".into(),
        _ => format!("use {}", kind.describe()),
    };
    Problem::new(format!("`{key}` cannot be {found}"), fix)
}
