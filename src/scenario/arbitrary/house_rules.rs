//! Random house rules. They ask only for facts that the referee can work out himself.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use toml::Table;

use super::{AUTHORS, always, sometimes, table};
use crate::rules::Conduct;

const DICE: &[&str] = &["d6", "d8", "2d6", "2d4-2", "3d6kl2", "3d4kh2", "2d{0,1,1,2,4}", "d10+1", "4d3"];
const CHARACTERS: [&str; 6] = ["brash", "unsure", "cautious", "cowardly", "drunk", "glory-hunter"];

const BEFORE_THE_DICE: &[&str] = &[
    "rating <= 2",
    "character == drunk",
    "character in [brash, 'glory-hunter']",
    "sent == assault",
    "sent != hold",
    "suits",
    "in_person",
    "journey > far",
    "distance >= 3",
    "under_fire",
    "turn in [2, 3, 5, 7]",
    "units > 2",
    "order == hold",
    "brigade == 'brigade 0'",
    "order_of('brigade 0') != hold",
];
const OF_THE_DICE: &[&str] = &[
    "roll <= rating",
    "roll <= rating + 3",
    "roll > 2 * rating",
    "natural <= 3",
    "natural == 6",
    "natural >= 2",
    "doubles",
];
const RESPONSES: &[&str] = &[
    "obeys", "obeys", "delays", "delays", "willful", "willful", "ignores", "assault", "oppose", "hold", "retreat",
    "reroll",
];

fn condition(first: &'static [&'static str]) -> impl Strategy<Value = String> {
    let joined = (select(first), select(&["and", "or", "and not"][..]), select(BEFORE_THE_DICE));
    prop_oneof![2 => select(first).prop_map(String::from), 1 => joined.prop_map(|(a, joint, b)| format!("{a} {joint} {b}"))]
}

fn result(when: bool) -> impl Strategy<Value = Table> {
    let condition = prop_oneof![4 => condition(OF_THE_DICE), 1 => condition(BEFORE_THE_DICE)];
    let row = table(vec![
        ("when", always(condition)),
        ("then", always(select(RESPONSES))),
        ("turns", sometimes(0.5, 1..=3_i64)),
    ]);
    row.prop_map(move |mut row| {
        let delays = row["then"].as_str() == Some("delays");
        row.retain(|key, _| (key != "turns" || delays) && (key != "when" || when));
        row
    })
}

fn rules() -> impl Strategy<Value = Table> {
    let character = || table(vec![("wants", always(vec(select(AUTHORS.words::<Conduct>()), 1..5)))]);
    let characters = vec![
        ("drunk", always(character())),
        ("glory-hunter", always(character())),
        ("brash", sometimes(0.3, character())),
    ];
    let add = select(&["1", "-1", "2", "-3", "journey - 1", "turn / 3", "-(units / 2)", "under_fire * far"][..]);
    let adjustment = table(vec![("when", sometimes(0.8, condition(BEFORE_THE_DICE))), ("add", always(add))]);
    let results = (vec(result(true), 0..5), result(false)).prop_map(|(rows, last)| [rows, vec![last]].concat());
    table(vec![
        ("dice", sometimes(0.7, select(DICE))),
        ("visit", always(select(&["obeyed", "rolls"][..]))),
        (
            "runner_lost",
            sometimes(0.5, select(&["0.2", "0.25 * (journey - 1)", "under_fire", "distance / 10 - 0.1"][..])),
        ),
        ("params", always(table(vec![("far", always(0..=3_i64))]))),
        ("characters", always(table(characters))),
        ("character_table", always(Just(CHARACTERS.to_vec()))),
        ("adjust", sometimes(0.8, vec(adjustment, 0..4))),
        ("result", sometimes(0.8, results)),
    ])
}

/// The text of `scenarios` under random house rules. It loads, unless some man would roll for ever.
pub fn with_house_rules(scenarios: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let cinc = || table(vec![("aides", sometimes(0.3, 0..=3_i64)), ("runner_speed", sometimes(0.3, 1..=6_i64))]);
    (scenarios, rules(), [cinc(), cinc()]).prop_map(|(text, house, cincs)| {
        let mut scenario: Table = text.parse().unwrap();
        let rules = scenario["rules"].as_table_mut().unwrap();
        // These count the faces of another die.
        rules.retain(|key, _| !["auto_obey", "auto_fail", "coward_assault"].contains(&key));
        rules.extend(house);
        for (army, cinc) in scenario["army"].as_array_mut().unwrap().iter_mut().zip(cincs) {
            army["cinc"].as_table_mut().unwrap().extend(cinc);
        }
        scenario.to_string()
    })
}
