//! Checks a roster's men against those of the scenarios, so that a man with a misspelled name is not silently left out.

use std::collections::HashSet;

use super::names::{Spelling, key};
use crate::scenario::{RosterMan, Scenario};
use crate::source::{Problem, Problems, fold, nearest, printable};

/// The most similar names that are compared for a suggestion. Among more, none would be a useful guess.
const MOST_WEIGHED: usize = 8;

/// A note for each of `men` who is in none of the `scenarios`. `roster` is the name of their file.
pub fn roll_call(roster: &str, men: &[RosterMan], scenarios: &[&Scenario]) -> Result<Vec<String>, Problems> {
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

    let (mut notes, mut problems) = (Vec::new(), Problems::default());
    for man in men.iter().filter(|man| !present.contains(&key(&man.army, &man.name))) {
        if problems.is_full() {
            break;
        }
        let spelling = Spelling::of(&man.name);
        let near: Vec<usize> = (0..names.len()).filter(|at| spelling.is_nearly(&spellings[*at])).collect();
        let alike = near.iter().filter(|at| is_lacking[**at]).map(|at| brigadiers[*at]);
        if let Some((army, name)) = alike.min_by_key(|(army, _)| fold(army) != fold(&man.army)) {
            let cause = format!("`{}` of {} is not in {field}, but `{name}` of {army} is", man.name, man.army);
            let fix = format!("if they are one man, spell him and his army alike; if not, give `{name}` a row too");
            problems.add(&man.origin, cause, fix);
        } else {
            let near: Vec<&str> = near.iter().take(MOST_WEIGHED).map(|at| names[*at]).collect();
            let nearest = nearest(&man.name, &near).map(|(_, name)| format!(" The nearest name is {name}."));
            let (line, nearest) = (man.origin.line(), nearest.unwrap_or_default());
            let note = format!("{roster}, line {line}: {} of {} is not in {field}, and sits out.", man.name, man.army);
            notes.push(printable(&(note + &nearest)));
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
    problems.finish(Some(notes))
}
