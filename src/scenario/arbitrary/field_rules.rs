//! Random arrivals, objectives, exits, ground, Withdraw and victory rows, added to a random scenario.

use proptest::prelude::*;
use toml::{Table, Value};

use super::{ARMIES, sector_name};
use crate::dice::{Luck, Stream};
use crate::scenario::fixtures::try_text;

const CONDITIONS: &[&str] = &[
    "exited >= 2",
    "enemy_exited >= 1 and turn > 2",
    "turn >= 5 and lead > 0",
    "enemy_losses >= 40%",
    "losses > enemy_losses + 0.3",
    "holder('place 0') == us and turn >= 4",
    "holder('place 0') == enemy and arrived('brigade 0') and turn >= 6",
    "broken('brigade 0')",
    "broken('brigade 3')",
];

struct Lots(Stream);

impl Lots {
    fn below(&mut self, count: usize) -> usize {
        self.0.draw().below(count)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn up_to(&mut self, most: usize) -> Value {
        (1 + self.below(most) as i64).into()
    }

    fn one_of(&mut self, words: &[&str]) -> Value {
        words[self.below(words.len())].into()
    }
}

fn rows<'a>(table: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    table.as_table_mut().unwrap().entry(key).or_insert(Value::Array(Vec::new())).as_array_mut().unwrap()
}

fn set(table: &mut Value, key: &str, value: impl Into<Value>) {
    table.as_table_mut().unwrap().insert(key.to_owned(), value.into());
}

fn row<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Table::from_iter(entries.map(|(key, value)| (key.to_owned(), value))).into()
}

fn text(scenario: &Value) -> String {
    scenario.as_table().unwrap().to_string()
}

/// Much would be refused, such as a river under a brigade. So a `change` is kept only if the scenario still loads.
fn attempt(scenario: &mut Value, change: impl FnOnce(&mut Value)) {
    let mut changed = scenario.clone();
    change(&mut changed);
    if try_text(&text(&changed), &[]).is_ok() {
        *scenario = changed;
    }
}

/// The text of `scenarios`, with some of each of these rules.
pub fn with_field_rules(scenarios: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (scenarios, any::<u64>()).prop_map(|(plain, seed)| {
        let (mut scenario, lots) = (plain.parse::<Table>().unwrap().into(), &mut Lots(Luck::seeded(seed).stream()));
        add_exits(&mut scenario, lots);
        add_postings(&mut scenario, lots);
        if lots.one_in(2) {
            add_withdraw(&mut scenario, lots);
        }
        for number in 0..lots.below(9) {
            let ground = ground(&scenario, number, lots);
            attempt(&mut scenario, |scenario| rows(&mut scenario["field"], "ground").push(ground));
        }
        for number in 0..lots.below(4) {
            let (name, when, winner) = (format!("row {number}"), lots.one_of(CONDITIONS), lots.one_of(&ARMIES));
            let victory = row([("name", name.into()), ("when", when), ("winner", winner)]);
            attempt(&mut scenario, |scenario| rows(scenario, "victory").push(victory));
        }
        text(&scenario)
    })
}

fn add_exits(scenario: &mut Value, lots: &mut Lots) {
    for place in rows(&mut scenario["field"], "place") {
        if place.get("held_by").is_none() && !lots.one_in(3) {
            set(place, "exit", lots.one_of(&ARMIES));
        }
    }
}

fn add_postings(scenario: &mut Value, lots: &mut Lots) {
    let (turns, places) =
        (scenario["turns"].as_integer().unwrap() as usize, rows(&mut scenario["field"], "place").len());
    let brigades = |army: &Value| army["brigade"].as_array().unwrap().clone();
    let everyone: Vec<Value> = rows(scenario, "army").iter().flat_map(brigades).collect();
    for army in rows(scenario, "army") {
        let troops = army["cinc"].get("troops").cloned();
        for brigade in rows(army, "brigade") {
            if places > 0 && lots.one_in(2) {
                set(brigade, "objective", format!("place {}", lots.below(places)));
            }
            if lots.one_in(3) && Some(&brigade["name"]) != troops.as_ref() {
                set(brigade, "arrives", lots.up_to(turns.min(6)));
                // Where somebody else starts, so that the spot is often taken.
                let other = &everyone[lots.below(everyone.len())];
                ["sector", "band"].into_iter().for_each(|key| set(brigade, key, other[key].clone()));
                if lots.one_in(2) {
                    set(brigade, "arrives_on", lots.up_to(6));
                }
            }
        }
    }
}

fn add_withdraw(scenario: &mut Value, lots: &mut Lots) {
    set(&mut scenario["rules"], "withdraw", true);
    if scenario["rules"].get("characters").is_none() && lots.one_in(2) {
        let wants = row([("wants", vec!["withdraw", "oppose"].into())]);
        set(&mut scenario["rules"], "characters", row([("unsure", wants)]));
    }
    for army in rows(scenario, "army") {
        if lots.one_in(2) {
            let when = lots.one_of(&["turn + journey > 4", "wavering > 0 or exited > 0", "not arrived('brigade 0')"]);
            let otherwise = row([("want", lots.one_of(&["opening", "assault", "oppose"]))]);
            set(
                army,
                "plan",
                row([("rule", vec![row([("when", when), ("want", "withdraw".into())]), otherwise].into())]),
            );
        }
        for brigade in rows(army, "brigade").iter_mut().filter(|_| lots.one_in(4)) {
            set(brigade, "order", "withdraw");
        }
    }
}

/// It lies near a brigade, so that it is often in somebody's way.
fn ground(scenario: &Value, number: usize, lots: &mut Lots) -> Value {
    let (field, brigades) = (&scenario["field"], scenario["army"][lots.below(2)]["brigade"].as_array().unwrap());
    let (sectors, depth) = (field["sectors"].as_array().unwrap().len(), field["depth"].as_integer().unwrap());
    let first = brigades[lots.below(brigades.len())]["band"].as_integer().unwrap() + lots.below(5) as i64 - 2;
    let bands = Vec::from_iter((first..=first + lots.below(2) as i64).map(|band| band.clamp(0, depth - 1)));
    let mut ground = row([("name", format!("ground {number}").into()), ("bands", bands.into())]);
    let some = Vec::from_iter((0..sectors as i64).filter(|_| !lots.one_in(3)).map(sector_name));
    if !some.is_empty() {
        set(&mut ground, "sectors", some);
    }
    match lots.below(5) {
        0 | 1 => set(&mut ground, "impassable", true),
        2 => set(&mut ground, "room", lots.up_to(4)),
        _ => set(&mut ground, "cost", lots.up_to(4)),
    }
    if lots.one_in(4) {
        set(&mut ground, "cover", true);
    }
    ground
}

/// The first army of a scenario against its own reflection, with each place and piece of ground reflected too. It has
/// no victory rows. `None` if that does not load, as when the two armies would start on one spot.
pub fn mirrored(scenario: &str) -> Option<String> {
    let mut scenario: Value = scenario.parse::<Table>().unwrap().into();
    let last = scenario["field"]["depth"].as_integer().unwrap() - 1;
    let reflect = |table: &Value| {
        let mut twin = table.clone();
        for (key, value) in twin.as_table_mut().unwrap() {
            match (key.as_str(), &*value) {
                ("band", Value::Integer(band)) => *value = (last - band).into(),
                ("objective", Value::String(place)) => *value = format!("twin {place}").into(),
                ("held_by" | "exit", Value::String(army)) => *value = ARMIES[usize::from(army == ARMIES[0])].into(),
                _ => {}
            }
        }
        twin
    };
    for place in rows(&mut scenario["field"], "place").clone() {
        let mut twin = reflect(&place);
        set(&mut twin, "name", format!("twin {}", place["name"].as_str().unwrap()));
        rows(&mut scenario["field"], "place").push(twin);
    }
    for ground in rows(&mut scenario["field"], "ground") {
        let twins =
            Vec::from_iter(rows(ground, "bands").iter().map(|band| Value::from(last - band.as_integer().unwrap())));
        rows(ground, "bands").extend(twins);
    }
    let mut twin = scenario["army"][0].clone();
    set(&mut twin, "name", ARMIES[1]);
    twin["cinc"] = reflect(&twin["cinc"]);
    rows(&mut twin, "brigade").iter_mut().for_each(|brigade| *brigade = reflect(brigade));
    scenario["army"][1] = twin;
    rows(&mut scenario, "victory").clear();
    Some(text(&scenario)).filter(|text| try_text(text, &[]).is_ok())
}
