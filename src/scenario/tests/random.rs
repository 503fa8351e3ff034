//! Whatever the input, a load gives a scenario that can be printed and read back, or says what is wrong.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::source::fixtures::seeded;

const VALUES: &[&str] = &[
    "0",
    "1",
    "2",
    "-1",
    "5",
    "20",
    "64",
    "255",
    "256",
    "0.5",
    "nan",
    "1e99",
    "true",
    "1757-06-18",
    "''",
    "'é'",
    "'west'",
    "'Guard'",
    "'hold'",
    "'cowardly'",
    "'nobody'",
    "'infantry'",
    "'perfect'",
    "[]",
    "[1]",
    "['a']",
    "[[]]",
    "[{}]",
    "[{}, {}]",
    "{}",
    "{ name = 1 }",
    "{ rule = [] }",
    "['cavalry', 3]",
    "\"",
    "[",
    "*",
];

fn check_outcome(result: Result<Scenario, Problems>) {
    match result {
        Ok(scenario) => {
            let table = scenario.to_toml();
            assert_eq!(text(&toml::to_string(&table).unwrap(), &[]).to_toml(), table);
        }
        Err(problems) => {
            assert!(!problems.is_empty(), "it was refused for no reason");
            assert!(briefs(&problems).iter().all(|found| !found.cause.is_empty() && !found.fix.is_empty()));
            assert!(report(&problems).starts_with("error: "));
        }
    }
}

fn mutate(file: &str, (kind, at, other, value, noise): &(u8, Index, Index, &str, String)) -> String {
    let mut lines: Vec<String> = file.lines().map(str::to_owned).collect();
    let (at, other) = (at.index(lines.len()), other.index(lines.len()));
    let line = lines[at].clone();
    match kind {
        0 => lines[at].clear(),
        1 => lines.swap(at, other),
        2 => lines.insert(other, line),
        3 => lines[at].insert_str(line.floor_char_boundary(other % (line.len() + 1)), noise),
        _ => lines[at] = line.split_once('=').map_or(line.clone(), |(key, _)| format!("{key}= {value}")),
    }
    lines.join("\n") + "\n"
}

/// A real key, or the start of one, with something in place of each `*`.
fn key() -> impl Strategy<Value = String> {
    let keys: Vec<String> = all_settings().into_iter().map(|(key, _)| key).collect();
    (select(keys), select(&["*", "1", "2", "9", "Guard", "\"\""][..]), 1..12_usize)
        .prop_map(|(key, step, parts)| key.replace('*', step).split('.').take(parts).collect::<Vec<_>>().join("."))
}

fn set() -> impl Strategy<Value = String> {
    prop_oneof![
        6 => (key(), select(VALUES)).prop_map(|(key, value)| format!("{key}={value}")),
        1 => (key(), ".{0,8}").prop_map(|(key, value)| format!("{key}={value}")),
        1 => "(army|rules|turns|[.=*\"'\\\\ \né1\\[\\]{}]){0,10}",
    ]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_mutated_file_loads_or_says_why_not(
        file in select(&[RIDGE, MINIMAL][..]),
        changes in prop::collection::vec((0..8_u8, any::<Index>(), any::<Index>(), select(VALUES), ".{1,3}"), 1..4),
    ) {
        check_outcome(try_text(&changes.iter().fold(file.to_owned(), |file, change| mutate(&file, change)), &[]));
    }

    #[test]
    fn random_flags_load_or_say_why_not(file in select(&[RIDGE, MINIMAL][..]), sets in prop::collection::vec(set(), 1..3)) {
        check_outcome(try_text(file, &sets.iter().map(String::as_str).collect::<Vec<_>>()));
    }
}
