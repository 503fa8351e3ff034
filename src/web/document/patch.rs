//! Writes the difference between two trees into a TOML document. Whatever is the same keeps its place, its spelling
//! and its comments.

use serde_json::{Map, Value as Json};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use crate::source::fold;

/// These read best on one line.
const INLINE: [&str; 4] = ["units", "params", "plan_params", "strategy_params"];

/// `old` is the tree of the `document`.
pub fn patch(document: &mut DocumentMut, old: &Json, new: &Json) {
    let mut patcher = Patcher { has_moved_tables: false };
    patcher.table(document.as_table_mut(), old, new, false);
    if patcher.has_moved_tables {
        put_in_order(document.as_table_mut(), &mut 0);
    }
}

struct Patcher {
    has_moved_tables: bool,
}

impl Patcher {
    fn table(&mut self, table: &mut dyn TableLike, old: &Json, new: &Json, is_inline: bool) {
        let none = Map::new();
        let [old, new] = [old, new].map(|tree| tree.as_object().unwrap_or(&none));
        let as_written = |table: &dyn TableLike, key: &str| {
            table.iter().map(|(written, _)| written).find(|written| fold(written) == fold(key)).map(str::to_owned)
        };
        for key in old.keys().filter(|key| !new.contains_key(*key)) {
            as_written(table, key).and_then(|key| table.remove(&key));
        }
        for (key, now) in new.iter().filter(|(key, now)| old.get(*key).is_none_or(|was| !is_same(was, now))) {
            let written = as_written(table, key).unwrap_or_else(|| key.clone());
            let kept = old.get(key).zip(table.get_mut(&written));
            if !kept.is_some_and(|(was, item)| self.item(item, was, now, key, is_inline)) {
                // A key is spaced in one way before a value, and in another in a heading.
                table.remove(&written);
                table.insert(&written, fresh(now, key, is_inline));
                self.has_moved_tables |= !is_inline && has_headings(now, key);
            }
        }
    }

    /// False, with nothing changed, if the item needs another shape.
    fn item(&mut self, item: &mut Item, old: &Json, new: &Json, key: &str, is_inline: bool) -> bool {
        let had_entries = old.is_object() || old.as_array().is_some_and(|rows| !rows.is_empty());
        match (item, new) {
            (Item::Table(table), Json::Object(entries)) => {
                self.table(table, old, new, false);
                // A table with no heading of its own would vanish with its last entry.
                if entries.is_empty() {
                    table.set_implicit(false);
                    table.set_dotted(false);
                }
            }
            (Item::ArrayOfTables(tables), Json::Array(rows)) if has_headings(new, "") => self.tables(tables, old, rows),
            (Item::Value(value), _) if is_inline || had_entries || !has_headings(new, key) => {
                self.value(value, old, new)
            }
            _ => return false,
        }
        true
    }

    fn tables(&mut self, tables: &mut ArrayOfTables, old: &Json, rows: &[Json]) {
        let before = Vec::from_iter(std::mem::take(tables));
        let sources = sources(old, rows);
        self.has_moved_tables |= sources.iter().enumerate().any(|(at, source)| *source != Some(at));
        for (row, source) in rows.iter().zip(sources) {
            tables.push(source.map_or_else(
                || fresh_table(row),
                |at| {
                    let mut table = before[at].clone();
                    self.table(&mut table, &old[at], row, false);
                    table
                },
            ));
        }
    }

    fn value(&mut self, value: &mut Value, old: &Json, new: &Json) {
        let is_one_line = !value.clone().decorated("", "").to_string().contains('\n');
        match (&mut *value, new) {
            _ if is_same(old, new) => {}
            (Value::InlineTable(table), Json::Object(_)) => {
                self.table(table, old, new, true);
                if is_one_line {
                    table.fmt();
                }
            }
            (Value::Array(array), Json::Array(items)) => {
                self.list(array, old, items);
                if is_one_line {
                    array.fmt();
                }
            }
            _ => {
                let decor = value.decor().clone();
                *value = fresh_value(new);
                *value.decor_mut() = decor;
            }
        }
    }

    /// TOML keeps a comment at the end of a line with whatever comes next. Here it stays with the item before it.
    fn list(&mut self, array: &mut Array, old: &Json, items: &[Json]) {
        let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
        let (mut before, mut last_gap) = (Vec::from_iter(array.iter().cloned()), text(Some(array.trailing())));
        if let Some(last) = before.last_mut().filter(|_| !array.trailing_comma()) {
            last_gap.insert_str(0, &text(last.decor().suffix()));
            last.decor_mut().set_suffix("");
        }
        let gaps = Vec::from_iter(before.iter().map(|item| text(item.decor().prefix())).chain([last_gap]));
        // Each gap is the end of one line, and what leads up to the next item.
        let gaps = Vec::from_iter(gaps.iter().map(|gap| gap.split_at(gap.find('\n').unwrap_or(0))));
        let joined = |remark: &str, lead: &str| match remark.is_empty() || lead.starts_with('\n') {
            true => format!("{remark}{lead}"),
            false => format!("{remark}\n {lead}"),
        };
        let mut remark = gaps[0].0;
        array.clear();
        for (item, source) in items.iter().zip(sources(old, items)) {
            let mut kept = source.map_or_else(|| fresh_value(item), |at| before[at].clone());
            source.inspect(|at| self.value(&mut kept, &old[at], item));
            kept.decor_mut().set_prefix(joined(remark, source.map_or("\n  ", |at| gaps[at].1)));
            remark = source.map_or("", |at| gaps[at + 1].0);
            array.push_formatted(kept);
        }
        array.set_trailing(joined(remark, gaps[before.len()].1));
    }
}

/// JavaScript cannot tell 2 from 2.0.
fn is_same(one: &Json, other: &Json) -> bool {
    match (one, other) {
        (Json::Number(one), Json::Number(other)) => one.as_f64() == other.as_f64(),
        (Json::Array(one), Json::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        (Json::Object(one), Json::Object(other)) => {
            one.len() == other.len() && one.iter().all(|(key, one)| other.get(key).is_some_and(|it| is_same(one, it)))
        }
        _ => one == other,
    }
}

/// For each of the `new` items, which of the `old` it was, so that its comments go with it. That is an equal one, else
/// one of the same name, else the next that is left.
fn sources(old: &Json, new: &[Json]) -> Vec<Option<usize>> {
    let old = old.as_array().map_or(&[][..], Vec::as_slice);
    let (mut sources, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    let has_its_name = |was: &Json, now: &Json| was.get("name").is_some() && was.get("name") == now.get("name");
    for is_it in [is_same, has_its_name, |_: &Json, _: &Json| true] {
        for (source, now) in sources.iter_mut().zip(new).filter(|(source, _)| source.is_none()) {
            *source = (0..old.len()).find(|at| !is_taken[*at] && is_it(&old[*at], now));
            source.inspect(|at| is_taken[*at] = true);
        }
    }
    sources
}

/// Whether a value is best written under `[headings]`.
fn has_headings(tree: &Json, key: &str) -> bool {
    let are_tables = |rows: &Vec<Json>| !rows.is_empty() && rows.iter().all(Json::is_object);
    !INLINE.contains(&key) && (tree.is_object() || tree.as_array().is_some_and(are_tables))
}

fn fresh(tree: &Json, key: &str, is_inline: bool) -> Item {
    match tree {
        _ if is_inline || !has_headings(tree, key) => fresh_value(tree).into(),
        Json::Array(rows) => Item::ArrayOfTables(rows.iter().map(fresh_table).collect()),
        _ => {
            let mut table = fresh_table(tree);
            table.set_implicit(!table.is_empty());
            table.into()
        }
    }
}

fn fresh_table(tree: &Json) -> Table {
    tree.as_object().into_iter().flatten().map(|(key, child)| (key, fresh(child, key, false))).collect()
}

fn fresh_value(tree: &Json) -> Value {
    match tree {
        Json::Null => "".into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or(f64::NAN).into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => Array::from_iter(items.iter().map(fresh_value)).into(),
        Json::Object(entries) => InlineTable::from_iter(entries.iter().map(|(key, it)| (key, fresh_value(it)))).into(),
    }
}

/// Headings are printed by their positions, and a brigade belongs to whichever army's heading is above it.
fn put_in_order(table: &mut Table, next: &mut isize) {
    table.set_position(Some(*next));
    *next += 1;
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => put_in_order(inner, next),
            Item::ArrayOfTables(rows) => rows.iter_mut().for_each(|row| put_in_order(row, next)),
            Item::Value(_) | Item::None => {}
        }
    }
}
