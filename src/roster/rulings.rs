//! The rules as the history keeps them.
//!
//! Every entry has its switches, as `key=value` pairs with spaces between. House rules are too long for that, so they
//! are written out once, in the entry that first plays by them, and each entry's pairs give that entry's number.

use toml::{Table, Value};

use crate::rules::{Rules, Switches};
use crate::scenario::{Draft, Layers, Rulebook};
use crate::source::{Assignment, Node, Origin, Problems, Source, Stored, listing};

/// The key of the pair that gives the entry with the house rules.
const HOUSE_KEY: &str = "house_rules_of_entry=";
const SOURCE_NAME: &str = "the roster's rulings";

/// A switch's value, with no spaces. Quotes stay only where a name, such as `true`, would be misread without them.
fn compact(value: &Value) -> String {
    let quoted = value.to_string().replace(' ', "");
    let bare = quoted.replace('"', "");
    if bare.parse::<Value>().is_ok_and(|read| read != *value) { quoted } else { bare }
}

/// Each key of `now` whose value is not that of `other`, with both values.
fn differences(now: &Switches, other: &Switches) -> Vec<(&'static str, String, String)> {
    let tables = [now.store(), other.store()];
    let difference = |key| {
        let [now, other] = tables.each_ref().map(|table| table.get(key).map(compact));
        (now != other).then_some((key, now?, other?))
    };
    Rules::SETTINGS.iter().map(|setting| setting.key).filter_map(difference).collect()
}

/// The switches that are not at their defaults, and the entry that has the house rules, if there are any. `tie` is
/// always written, since an empty cell means that no rule applied.
pub fn written(rules: &Rules, house_entry: Option<u32>) -> String {
    let mut usual = Switches { tie: rules.tie, ..Rulebook::defaults().rules.switches().clone() };
    // A `rating_table` that is only the default cut to `max_rating` is left out, so that it follows a later
    // `max_rating` too.
    usual.rating_table.iter_mut().for_each(|rating| *rating = rules.max_rating.min(*rating));
    let others = differences(rules, &usual).into_iter().map(|(key, value, _)| format!(" {key}={value}"));
    let house = house_entry.map(|entry| format!(" {HOUSE_KEY}{entry}"));
    format!("tie={}{}", rules.tie, others.chain(house).collect::<String>())
}

/// What the `written` pairs give for the number of the entry with the house rules.
pub fn house_entry(written: &str) -> Option<&str> {
    written.split_whitespace().find_map(|pair| pair.strip_prefix(HOUSE_KEY))
}

/// Whether version 0.1 knows all of the `written` pairs.
pub fn suit_first_format(written: &str) -> bool {
    !written.split_whitespace().any(|pair| pair.starts_with(HOUSE_KEY) || pair.starts_with("visit="))
}

/// The house rules as lines of TOML. Each row, character and named number has its own, so that none outgrows a cell.
pub fn house_lines(rules: &Rules) -> Vec<String> {
    let parts = |value: &Value| match value {
        Value::Array(rows) if !rows.is_empty() => rows.iter().map(|row| format!("[{}]", on_one_line(row))).collect(),
        Value::Table(named) if !named.is_empty() => named.iter().map(|it| format!("{{ {} }}", pair(it))).collect(),
        _ => vec![on_one_line(value)],
    };
    let lines = |(key, value)| parts(value).into_iter().map(move |part| format!("{key} = {part}"));
    rules.house().iter().flat_map(lines).collect()
}

/// The toml crate would break text that has a line end over several lines, and a history's row must stay on one.
fn on_one_line(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(on_one_line)).join(", ")),
        Value::Table(table) => format!("{{ {} }}", Vec::from_iter(table.iter().map(pair)).join(", ")),
        _ => value.to_string(),
    }
}

fn pair((key, value): (&String, &Value)) -> String {
    let is_bare = key.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    format!("{} = {}", if is_bare { key.clone() } else { quoted(key) }, on_one_line(value))
}

/// TOML reads JSON's escapes, and needs one more.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// Adds one of the `house_lines` to `house`. `None` if it cannot be read.
pub fn add_house_line(house: &mut Table, line: &str) -> Option<()> {
    for (key, value) in line.parse::<Table>().ok().filter(|table| !table.is_empty())? {
        match (house.get_mut(&key), value) {
            (Some(Value::Array(rows)), Value::Array(more)) => rows.extend(more),
            (Some(Value::Table(named)), Value::Table(more)) => named.extend(more),
            (Some(_), _) => return None,
            (None, value) => drop(house.insert(key, value)),
        }
    }
    Some(())
}

/// The switches that were `written` and the `house` rules, with `layers` over them.
pub fn read(written: &str, house: &Table, layers: &Layers) -> Result<Rules, Problems> {
    let mut draft = Draft::rules_alone();
    let file = Table::from_iter([("rules".to_owned(), house.clone().into())]);
    draft.lay(&Node::parse(&Source::built_in(SOURCE_NAME, &file.to_string()))?);
    for pair in written.split_whitespace().filter(|pair| !pair.starts_with(HOUSE_KEY)) {
        let source = Source::built_in(SOURCE_NAME, &format!("rules.{pair}"));
        draft.assign(&Assignment::read(&Origin::whole(&source))?)?;
    }
    Ok(draft.with(layers).rulebook()?.rules)
}

/// The rules of the `last` entry, if any has rules, with `layers` over them.
pub fn under(layers: &Layers, last: Option<&Rules>) -> Result<Rules, Problems> {
    let last = last.unwrap_or(&Rulebook::defaults().rules);
    read(&written(last, None), last.house(), layers)
}

/// "tie=willful (was obeys)", for each switch that differs, and then "new house rules for dice and result".
pub fn changes(now: &Rules, before: &Rules) -> Vec<String> {
    let switches = differences(now, before).into_iter().map(|(key, now, was)| format!("{key}={now} (was {was})"));
    let keys = Rules::SETTINGS.iter().map(|setting| setting.key);
    let keys = Vec::from_iter(keys.filter(|key| now.house().get(*key) != before.house().get(*key)));
    switches.chain((!keys.is_empty()).then(|| format!("new house rules for {}", listing(&keys, "and")))).collect()
}
