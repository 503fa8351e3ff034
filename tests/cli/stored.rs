//! The files of format 1 open whole, for good. They stand for those of users, and are never rewritten.

use toml::{Value, toml};

use crate::*;

fn desk() -> Desk {
    let desk = Desk::new();
    for file in fs::read_dir("tests/data/format-1").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), desk.path("").join(file.file_name())).unwrap();
    }
    desk
}

impl Desk {
    fn written(&self, file: &str) -> Value {
        toml::from_str(&self.read(file)).unwrap()
    }

    fn understood(&self, line: &str) -> Value {
        toml::from_str(&self.ok(&format!("check {line} --resolved"))).unwrap()
    }
}

/// Checks that `whole` has every value of `part`. It may have more keys, since a later version may have more settings.
fn assert_holds(whole: &Value, part: &Value) {
    match (whole, part) {
        (Value::Table(whole), Value::Table(part)) => {
            part.iter().for_each(|(key, part)| assert_holds(whole.get(key).unwrap_or_else(|| panic!("no {key}")), part))
        }
        (Value::Array(whole), Value::Array(part)) if whole.len() == part.len() => {
            whole.iter().zip(part).for_each(|(whole, part)| assert_holds(whole, part))
        }
        (Value::Float(whole), Value::Integer(part)) => assert_eq!(*whole, *part as f64),
        _ => assert_eq!(whole, part),
    }
}

fn without(mut table: Value, keys: &[&str]) -> Value {
    table.as_table_mut().unwrap().retain(|key, _| !keys.contains(&key));
    table
}

#[test]
fn a_rule_file() {
    let desk = desk();
    let written = without(desk.written("rules.toml"), &["format", "name", "about"]);
    assert_holds(&desk.understood("rules.toml"), &written);
    assert_holds(&desk.understood("minimal --rules rules.toml"), &written);
}

#[test]
fn a_plan_and_a_strategy() {
    let desk = desk();
    for file in ["plan.toml", "strategy.toml"] {
        assert_holds(&desk.understood(file), &without(desk.written(file), &["format"]));
    }
}

#[test]
fn a_scenario() {
    let desk = desk();
    let mut expected = desk.written("scenario.toml");
    // What is understood in another form than it is written in.
    let red = &mut expected["army"][0];
    *red = without(red.clone(), &["plan_params", "strategy_params"]);
    red["plan"] = without(desk.written("plan.toml"), &["format"]);
    red["plan"]["params"]["nerve"] = 2.5.into();
    red["strategy"] = without(desk.written("strategy.toml"), &["format"]);
    red["strategy"]["params"]["patience"] = 3.into();
    red["brigade"][1] = without(red["brigade"][1].clone(), &["cut_to_cap"]);
    red["brigade"][1]["rating"] = 3.into();
    for (army, brigade, entry) in [(0, 0, 2), (0, 1, 0), (1, 0, 0), (1, 1, 0)] {
        let unit = &mut expected["army"][army]["brigade"][brigade]["units"][entry];
        *unit = toml::Table::from_iter([("type".to_owned(), unit.clone()), ("count".to_owned(), 1.into())]).into();
    }
    assert_holds(&desk.understood("scenario.toml"), &expected);
    assert_eq!(row(&desk.table("run scenario.toml -n 50"), &[("army", "Blue"), ("metric", "win")])["n"], "50");
}

#[test]
fn a_scenario_with_arrivals_objectives_ground_and_victory_rows() {
    let desk = Desk::new();
    desk.write("ferry.toml", include_str!("../data/field-rules/scenario.toml"));
    assert_holds(&desk.understood("ferry.toml"), &desk.written("ferry.toml"));
    assert_eq!(row(&desk.table("run ferry.toml -n 50"), &[("army", "Blue"), ("metric", "win")])["n"], "50");
}

#[test]
fn a_campaign() {
    let desk = desk();
    let campaign = desk.understood("campaign.toml");
    let expected = toml! {
        name = "The River War"
        about = "Every key of a campaign, and every way to name a scenario."
        engagement = [
            { repeat = 2, scenario = { name = "The Ford", turns = 7, army = [{ brigade = [{}, { order = "oppose" }] }, {}] } },
            { repeat = 1, scenario = { name = "The Ford", turns = 9, army = [{ brigade = [{}, { order = "hold" }] }, {}] } },
            { repeat = 1, scenario = { name = "minimal", army = [{ name = "Red" }, { name = "Green" }] } },
            { repeat = 1, scenario = { name = "Skirmish", army = [{ name = "Red" }, { name = "Blue" }] } },
        ]
    };
    assert_holds(&campaign, &expected.into());
    let laid_over = without(desk.written("campaign.toml"), &["format", "name", "about", "engagement"]);
    campaign["engagement"].as_array().unwrap().iter().for_each(|it| assert_holds(&it["scenario"], &laid_over));
    let start = [("battle", "0"), ("brigadier", "Count von Plötz"), ("rating", "6")];
    assert_eq!(number(row(&desk.table("campaign campaign.toml -n 5"), &start), "share"), 1.0);
}

#[test]
fn a_manifest() {
    let desk = desk();
    let stored = desk.written("manifest.toml");
    assert_holds(&desk.understood("manifest.toml"), &stored["scenario"]);

    // It repeats its study, and its folder is still known as that study's own.
    desk.write("it/manifest.toml", desk.read("manifest.toml"));
    desk.write("it/summary.csv", "old");
    desk.ok(&format!("{} --out it", stored["repeat"].as_str().unwrap()));
    assert_holds(&desk.written("it/manifest.toml"), &without(stored, &["version", "files", "format"]));
    assert_eq!(rows(&desk.read("it/battles.csv")).len(), 12);
    assert_eq!(rows(&desk.read("it/summary.csv"))[0]["n"], "12");
}

#[test]
fn a_rule_file_with_house_rules() {
    let desk = Desk::new();
    desk.write("rules.toml", include_str!("../data/0.2/house-rules.toml"));
    assert_holds(&desk.understood("minimal --rules rules.toml")["rules"], &desk.written("rules.toml")["rules"]);
}

#[test]
fn the_manifests_of_a_playtest_and_of_a_comparison_in_several_scenarios() {
    for manifest in [include_str!("../data/0.2/playtest.toml"), include_str!("../data/0.2/compare.toml")] {
        let desk = Desk::new();
        desk.write("manifest.toml", manifest);
        let stored = desk.written("manifest.toml");
        desk.ok(&format!("{} --out it", stored["repeat"].as_str().unwrap()));
        assert_holds(&desk.written("it/manifest.toml"), &without(stored, &["version", "files", "checksums", "format"]));
    }
}
