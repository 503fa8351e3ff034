//! The sources keep to the layout of docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

/// Each imports only from those before it.
const MODULES: &[&str] = &[
    "disk", "source", "formula", "dice", "stats", "rules", "odds", "doctrine", "scenario", "battle", "campaign",
    "roster", "starter", "trials", "study", "report", "answer", "store", "web", "api", "cli", "fuzz",
];

/// A crate, and the one module that may use it.
const CONFINED: [(&str, &str); 8] = [
    ("rand", "dice"),
    ("rand_pcg", "dice"),
    ("rayon", "trials"),
    ("plotters", "report"),
    ("axum", "web"),
    ("tokio", "web"),
    ("clap", "cli"),
    ("clap_complete", "cli"),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension() == Some("rs".as_ref())).collect()
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The first name of each path that goes on from `start`: `a` of `a::b`, and `a` and `d` of `{a::{b, c}, d}`.
fn names_after<'a>(start: &str, code: &'a str) -> Vec<&'a str> {
    let name = |text: &'a str| text.trim_start().split(|letter| !is_in_a_name(letter)).next().unwrap();
    let mut names = Vec::new();
    for (at, _) in code.match_indices(start).filter(|(at, _)| !code[..*at].ends_with(is_in_a_name)) {
        let (rest, mut depth) = (&code[at + start.len()..], 0);
        names.push(name(rest));
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

/// What is amiss in the file at `path` within `src`. Tests may take their fixtures from any module.
fn faults(path: &Path, text: &str) -> Vec<String> {
    let steps: Vec<&str> = path.iter().map(|step| step.to_str().unwrap().trim_end_matches(".rs")).collect();
    let (module, depth) = (steps[0], steps.iter().filter(|step| **step != "mod").count());
    let Some(rank) = MODULES.iter().position(|known| *known == module) else {
        return vec![format!("{module} has no place in the layout")];
    };
    let code: String = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
    let product = if steps.contains(&"tests") { "" } else { code.split("\nmod tests {").next().unwrap() };
    let imported = [names_after("crate::", product), names_after(&"super::".repeat(depth), product)].concat();
    let below = imported.into_iter().filter(|name| MODULES[rank + 1..].contains(name));
    let strayed =
        CONFINED.iter().filter(|(name, home)| *home != module && !names_after(&format!("{name}::"), &code).is_empty());
    below.chain(strayed.map(|(name, _)| *name)).map(|name| format!("{} uses {name}", steps.join("/"))).collect()
}

#[test]
fn imports_go_one_way_and_each_large_crate_stays_in_its_module() {
    let files = sources("src".as_ref());
    assert!(files.len() > MODULES.len());
    let modules = files.iter().filter(|path| !path.ends_with("src/lib.rs") && !path.ends_with("src/main.rs"));
    let check = |path: &PathBuf| faults(path.strip_prefix("src").unwrap(), &fs::read_to_string(path).unwrap());
    assert_eq!(modules.flat_map(check).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_way_to_break_the_layout_is_seen() {
    for (path, text, expected) in [
        ("rules/roll.rs", "use crate::battle::Event;", &["rules/roll uses battle"][..]),
        ("rules/roll.rs", "use crate::{dice::{Luck, web},\n study};", &["rules/roll uses study"]),
        ("rules/roll.rs", "let a = super::super::cli::main();", &["rules/roll uses cli"]),
        ("rules/mod.rs", "use super::odds;", &["rules/mod uses odds"]),
        ("study/tests/run.rs", "use rayon::prelude::*; use crate::cli;", &["study/tests/run uses rayon"]),
        ("study/run.rs", "use super::report; // a\n// crate::cli\noperand::new();\nmod tests { crate::cli }", &[]),
        ("extra.rs", "", &["extra has no place in the layout"]),
    ] {
        assert_eq!(faults(path.as_ref(), text), expected, "{text}");
    }
}
