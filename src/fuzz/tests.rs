//! The fuzzer's seeds, each with a few random changes.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use super::*;
use crate::doctrine::Strategy as Delivery;
use crate::source::fixtures::seeded;
use crate::{campaign, scenario};

/// The dictionary's lines are TOML strings too, but for `\xNN`, which stands for a byte and not a letter.
fn dictionary() -> Vec<Vec<u8>> {
    let lines = include_str!("../../tests/data/fuzz/dictionary.txt").lines().filter(|line| line.starts_with('"'));
    let word = |line: &str| line.parse::<toml::Value>().unwrap().as_str().unwrap().chars().map(|it| it as u8).collect();
    lines.map(word).collect()
}

fn lines(seeds: &str) -> Vec<Vec<u8>> {
    seeds.lines().map(Vec::from).collect()
}

fn try_changes(name: &str, seeds: Vec<Vec<u8>>, cases: u32) {
    let reader = READERS.iter().find(|(known, _)| *known == name).unwrap().1;
    seeds.iter().for_each(|seed| reader(seed));
    let changes = prop::collection::vec((any::<Index>(), 0..4_usize, prop::option::of(select(dictionary()))), 1..3);
    let outcome = TestRunner::new(seeded(cases)).run(&(select(seeds), changes), |(mut bytes, changes)| {
        for (at, lost, word) in changes {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + lost), word.unwrap_or_default());
        }
        reader(&bytes);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn any_file_is_fought_or_refused() {
    let files = [scenario::BUILT_IN, scenario::RULE_SETS, campaign::BUILT_IN, Plan::BUILT_IN, Delivery::BUILT_IN];
    try_changes("scenario", files.concat().iter().map(|file| file.text.into()).collect(), 1000);
}

#[test]
fn any_condition_is_fought_or_refused() {
    try_changes("condition", lines(include_str!("../../tests/data/fuzz/condition.txt")), 1000);
}

#[test]
fn any_key_is_fought_or_refused() {
    try_changes("key", lines(include_str!("../../tests/data/fuzz/key.txt")), 1000);
}

#[test]
fn any_values_are_fought_or_refused() {
    try_changes("values", lines(include_str!("../../tests/data/fuzz/values.txt")), 500);
}

#[test]
fn any_dice_are_thrown_or_refused() {
    try_changes("dice", lines(include_str!("../../tests/data/fuzz/dice.txt")), 500);
}

#[test]
fn any_house_rules_are_played_or_refused() {
    let with_rows = scenario::RULE_SETS[scenario::RULINGS.len()..].iter().map(|file| file.text.into());
    try_changes("rules", with_rows.collect(), 500);
}

#[test]
fn any_roster_is_played_or_refused() {
    let men: &[u8] = include_bytes!("../../tests/data/roster/club.csv");
    let both = [men, &[FILE_SEPARATOR], include_bytes!("../../tests/data/roster/club.history.csv")].concat();
    let house: &[u8] = include_bytes!("../../tests/data/roster/house.csv");
    let house = [house, &[FILE_SEPARATOR], include_bytes!("../../tests/data/roster/house.history.csv")].concat();
    try_changes("roster", vec![men.to_vec(), both, house], 200);
}

#[test]
fn any_shard_is_read_or_refused() {
    let seeds = crate::study::shard::tests::samples();
    try_changes("shard", seeds.to_vec(), 300);
}
