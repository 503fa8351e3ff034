//! The shipped scenarios' armies, counted and enlarged.

use std::path::Path;

use toml::{Table, Value};

use crate::measure::idiots_text;

/// A built-in scenario by its name, or a file by its path.
fn read(scenario: &str) -> Table {
    let path = shell_words::split(scenario).expect("it is one word").concat();
    let text = std::fs::read_to_string(path).unwrap_or_else(|_| idiots_text(&format!("list scenarios {scenario}")));
    text.parse().expect("it is TOML")
}

fn list<'a>(table: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    table.get_mut(key).and_then(Value::as_array_mut).expect("a scenario has that list")
}

/// The entries of every brigade's `units`.
fn entries(scenario: &mut Value) -> impl Iterator<Item = &mut Value> {
    list(scenario, "army").iter_mut().flat_map(|army| list(army, "brigade")).flat_map(|brigade| list(brigade, "units"))
}

fn count(entry: &Value) -> i64 {
    entry.get("count").and_then(Value::as_integer).unwrap_or(1)
}

pub fn units(scenario: &str) -> i64 {
    entries(&mut read(scenario).into()).map(|entry| count(entry)).sum()
}

/// Leaves the scenario in `folder` with so many `times` the units in each brigade, and gives its path as one word.
pub fn multiplied(scenario: &str, times: i64, folder: &Path) -> String {
    let mut tree = Value::from(read(scenario));
    for entry in entries(&mut tree) {
        let mut table = entry.as_table().cloned().unwrap_or_else(|| Table::from_iter([("type".into(), entry.clone())]));
        table.insert("count".into(), (count(entry) * times).into());
        *entry = table.into();
    }
    save("multiplied", &toml::to_string(&tree).expect("it is TOML"), folder)
}

/// The same for the largest armies, in which each unit moves alone. They have two `lines`, each of which starts so many
/// bands from the baseline.
pub fn of_lone_units(lines: [u8; 2], folder: &Path) -> String {
    let mut text = "field.depth = 30\nrules.oppose_when_charged = 'evades'\ntypes.infantry.hits = 40\n".to_owned();
    for (army, baseline) in [("Red", 0_u8), ("Blue", 29)] {
        text += &format!("[[army]]\nname = '{army}'\nplan = 'assault'\nstrategy = 'perfect'\n");
        for band in lines.map(|line| baseline.abs_diff(line)) {
            text += &format!("[[army.brigade]]\nname = 'At {band}'\nsector = 'center'\nband = {band}\n");
            text += "units = [{ type = 'infantry', count = 512 }]\n";
        }
    }
    save(&format!("lone-{}", lines[0]), &text, folder)
}

/// The same for two armies of so many brigades of four units, on three sectors with a place in each.
pub fn of_brigades(count: usize, folder: &Path) -> String {
    let mut text = String::new();
    for sector in ["west", "center", "east"] {
        text += &format!("[[field.place]]\nname = 'The {sector} hill'\nsector = '{sector}'\nband = 5\npoints = 1\n");
    }
    for army in ["Red", "Blue"] {
        text += &format!("[[army]]\nname = '{army}'\n");
        for number in 1..=count {
            text += &format!("[[army.brigade]]\nname = 'No. {number}'\nunits = [{{ type = 'infantry', count = 4 }}]\n");
        }
    }
    save(&format!("brigades-{count}"), &text, folder)
}

fn save(name: &str, text: &str, folder: &Path) -> String {
    let path = folder.join(format!("{name}.toml"));
    std::fs::write(&path, text).expect("there is room for a file");
    shell_words::quote(&path.to_string_lossy()).into_owned()
}
