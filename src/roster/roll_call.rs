//! Checks a roster's men against those of the scenarios, so that a man with a misspelled name is not silently left out.

use std::collections::HashSet;

use super::file::check_character;
use super::names::{Spelling, key};
use crate::scenario::{RosterMan, Scenario};
use crate::source::{Problem, Problems, fold, listing, nearest, printable};

/// The most similar names that are compared for a suggestion. Among more, none would be a useful guess.
const MOST_WEIGHED: usize = 8;
/// The most men that the note names.
const MOST_NAMED: usize = 5;

/// One note on all of `men` who are in none of the `scenarios`. `roster` is the name of their file.
pub fn roll_call(roster: &str, men: &[RosterMan], scenarios: &[&Scenario]) -> Result<Option<String>, Problems> {
    let mut present = HashSet::new();
    let armies = scenarios.iter().flat_map(|scenario| &scenario.armies.0);
    let brigadiers: Vec<(&str, &str)> = armies
        .flat_map(|army| army.brigadiers().map(|(_, man)| (army.name.as_str(), man.name.as_str())))
        .filter(|(army, name)| present.insert(key(army, name)))
        .collect();
    let names: Vec<&str> = brigadiers.iter().map(|(_, name)| *name).collect();
    let listed: HashSet<_> = men.iter().map(|man| key(&man.army, &man.name)).collect();
    let spellings: Vec<Spelling> = names.iter().map(|name| Spelling::of(name)).collect();
    let is_lacking: Vec<bool> = brigadiers.iter().map(|(army, name)| !listed.contains(&key(army, name))).collect();
    let field = if scenarios.len() == 1 { "the scenario" } else { "any scenario" };

    let (mut absent, mut problems) = (Vec::new(), Problems::default());
    for man in men.iter().filter(|man| !present.contains(&key(&man.army, &man.name))) {
        if problems.is_full() {
            break;
        }
        // The men who are present were checked with their scenario.
        let checks = scenarios.iter().map(|scenario| check_character(man, &scenario.rules));
        problems.note(checks.reduce(Result::or).unwrap_or(Ok(())));
        let spelling = Spelling::of(&man.name);
        let near: Vec<usize> = (0..names.len()).filter(|at| spelling.is_nearly(&spellings[*at])).collect();
        let alike = near.iter().filter(|at| is_lacking[**at]).map(|at| brigadiers[*at]);
        if let Some((army, name)) = alike.min_by_key(|(army, _)| fold(army) != fold(&man.army)) {
            let cause = format!("`{}` of {} is not in {field}, but `{name}` of {army} is", man.name, man.army);
            let fix = format!("if they are one man, spell him and his army alike; if not, give `{name}` a row too");
            problems.add(&man.origin, cause, fix);
        } else {
            let near: Vec<&str> = near.iter().take(MOST_WEIGHED).map(|at| names[*at]).collect();
            absent.push((man, nearest(&man.name, &near).map(|(_, name)| *name)));
        }
    }
    if problems.is_empty() && listed.is_disjoint(&present) {
        let first = men.first();
        let like = first.and_then(|man| nearest(&man.name, &names)).map(|(_, name)| *name);
        let example = brigadiers.iter().find(|(_, name)| like.is_none_or(|like| like == *name));
        let fix = example.map_or("leave out --roster: there is no brigadier here".to_owned(), |(army, name)| {
            format!("men are matched by army and name, such as `{name}` of {army}; `idiots check` lists them all")
        });
        let problem = Problem::new(format!("no man of {roster} is in {field}"), fix);
        problems.push(if let Some(man) = first { problem.at(&man.origin) } else { problem });
    }
    problems.finish(Some((!absent.is_empty()).then(|| note(roster, men.len(), absent, field))))
}

/// Each of the `absent` comes with the brigadier of the `field` whose name is like his, if there is one.
fn note(roster: &str, men: usize, mut absent: Vec<(&RosterMan, Option<&str>)>, field: &str) -> String {
    // A likely typo is named first.
    absent.sort_by_key(|(_, like)| like.is_none());
    let name = |(man, like): &(&RosterMan, Option<&str>)| {
        let like = like.map(|like| format!(" (the nearest name is {like})")).unwrap_or_default();
        format!("{} of {}{like}", man.name, man.army)
    };
    let (count, mut names) = (absent.len(), absent.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>());
    names.extend((count > MOST_NAMED).then(|| format!("{} more", count - MOST_NAMED)));
    let (is, sits) = if count == 1 { ("is", "sits") } else { ("are", "sit") };
    let names = listing(&names, "and");
    printable(&format!("note: {count} of the {men} men of {roster} {is} not in {field}, and {sits} out: {names}."))
}
