//! The sources keep to the layout of docs/architecture.md.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each imports only from those before it.
const MODULES: &[&str] = &[
    "disk",
    "source",
    "formula",
    "dice",
    "stats",
    "rules",
    "odds",
    "doctrine",
    "scenario",
    "battle",
    "commander",
    "engine",
    "campaign",
    "roster",
    "starter",
    "trials",
    "study",
    "report",
    "answer",
    "store",
    "web",
    "api",
    "cli",
    "fuzz",
    "bench_support",
];

/// A crate, and the one module that may use it.
const CONFINED: [(&str, &str); 9] = [
    ("rand", "dice"),
    ("rand_pcg", "dice"),
    ("rayon", "trials"),
    ("plotters", "report"),
    ("rust_xlsxwriter", "report"),
    ("axum", "web"),
    ("tokio", "web"),
    ("clap", "cli"),
    ("clap_complete", "cli"),
];

/// A folder of `src`, and the words that its code may not hold. Each boundary is explained in docs/architecture.md.
const BARRED: &[(&str, &[&str])] = &[
    // A commander sees a battle only through a view. The files that `IMAGINE` make states and dice of their own.
    ("commander", &["Dice", "Relief", "State", "Setup"]),
    // A copy of a state tells nothing of the dice to come.
    ("battle/state", &[": Luck", "<Luck", ": Dice", ": ArmyDice", "Relief"]),
    // The rules are written with named sets, and each `match` in them names every case.
    ("battle/phases", &["<<", "trailing_zeros", "wrapping_", " % ", " ^ ", "_ =>"]),
    // A bad index never wraps around.
    ("battle", &["wrapping_add", "% MOST_", "% (64"]),
    ("report", &["fs::", "File::", "tempfile", "disk::"]),
    ("study", &["fs::", "File::", "tempfile", "disk::"]),
    ("answer", &["fs::", "File::", "tempfile", "disk::"]),
    // Access to files is handed in.
    ("source", &["AtomicBool"]),
];

/// These play battles on copies, and so may hold every word that is barred to a commander but `Relief`.
const IMAGINE: [&str; 2] = ["commander/thinker/imagination", "commander/thinker/onlooker"];

/// These know no flag of the command line, not even in a message.
const FLAGLESS: [&str; 2] = ["scenario", "study"];

/// The files of these modules import each other in one direction only.
const WITHOUT_CIRCLES: [&str; 5] = ["formula", "battle", "commander", "answer", "cli"];

/// A file of `src`.
struct File {
    /// Its module's path, such as `["battle", "phases"]` for `battle/phases/mod.rs`.
    module: Vec<String>,
    /// Without comments.
    code: String,
}

impl File {
    fn new(path: &str, text: &str) -> Self {
        let steps = path.trim_end_matches(".rs").split(['/', '\\']).filter(|step| *step != "mod");
        let code = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
        Self { module: steps.map(str::to_owned).collect(), code }
    }

    fn name(&self) -> String {
        self.module.join("/")
    }

    /// Its code without the tests, which may take their fixtures from any module.
    fn product(&self) -> &str {
        let is_test = self.module.iter().any(|step| ["tests", "fixtures", "arbitrary", "signature"].contains(&&**step));
        if is_test { "" } else { self.code.split("\nmod tests {").next().unwrap() }
    }

    /// Every path in `code` that starts at the crate, at its parent or at one of its own modules, made whole.
    fn paths(&self, code: &str) -> Vec<Vec<String>> {
        let starts = code.match_indices("::").filter_map(|(at, _)| {
            let before = code[..at].trim_end_matches(is_in_a_name);
            (!before.ends_with("::")).then(|| &code[before.len()..])
        });
        let whole = |path: Vec<&str>| {
            let ups = path.iter().take_while(|step| **step == "super").count();
            let (base, rest) = match path[0] {
                "crate" => (&[][..], &path[1..]),
                child if ups == 0 && !self.code.contains(&format!("mod {child};")) => return None,
                _ => (&self.module[..self.module.len() - ups], &path[ups..]),
            };
            Some(base.iter().cloned().chain(rest.iter().map(ToString::to_string)).collect())
        };
        starts.flat_map(|rest| spread(rest).0).filter_map(whole).collect()
    }

    /// Its lines that only pass on the names of its own modules, and the rest of its product.
    fn exports_and_rest(&self) -> (String, String) {
        let is_export = |line: &&str| line.starts_with("pub") && line.split(' ').nth(1) == Some("use");
        self.product().split_inclusive(';').map(str::trim_start).partition(is_export)
    }
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The paths at the start of `text`, such as `a::b` and `a::c::d` of `a::{b, c::d}`, and the text after them.
fn spread(text: &str) -> (Vec<Vec<&str>>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut paths = Vec::new();
        loop {
            let (more, after) = spread(rest);
            paths.extend(more);
            let end = after.find([',', '}']).unwrap();
            rest = &after[end + 1..];
            if after[end..].starts_with('}') {
                return (paths, rest);
            }
        }
    }
    let (name, rest) = text.split_at(text.find(|letter| !is_in_a_name(letter)).unwrap_or(text.len()));
    match rest.strip_prefix("::").map(spread) {
        Some((tails, rest)) => (tails.into_iter().map(|tail| [vec![name], tail].concat()).collect(), rest),
        None => (vec![vec![name]], rest),
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] });
    files.filter(|path| path.extension() == Some("rs".as_ref())).collect()
}

fn sources() -> Vec<File> {
    let read = |path: &PathBuf| {
        File::new(path.strip_prefix("src").unwrap().to_str().unwrap(), &fs::read_to_string(path).unwrap())
    };
    let mut files: Vec<File> = files_in("src".as_ref()).iter().map(read).collect();
    files.retain(|file| file.module != ["lib"] && file.module != ["main"]);
    for folder in BARRED.iter().map(|(folder, _)| folder).chain(&FLAGLESS).chain(&WITHOUT_CIRCLES) {
        assert!(files.iter().any(|file| file.name() == *folder), "there is no {folder}");
    }
    files
}

/// What is amiss in one file.
fn faults(file: &File) -> Vec<String> {
    let (module, product) = (file.module[0].as_str(), file.product());
    let Some(rank) = MODULES.iter().position(|known| *known == module) else {
        return vec![format!("{module} has no place in the layout")];
    };
    let mut used: Vec<String> = file.paths(product).into_iter().map(|mut path| path.remove(0)).collect();
    used.retain(|name| MODULES[rank + 1..].contains(&name.as_str()));

    let names_crate = |name: &str| {
        file.code.match_indices(&format!("{name}::")).any(|(at, _)| !file.code[..at].ends_with(is_in_a_name))
    };
    used.extend(CONFINED.iter().filter(|(name, home)| *home != module && names_crate(name)).map(|it| it.0.to_owned()));

    let barred = BARRED.iter().filter(|(folder, _)| file.name().starts_with(folder)).flat_map(|(_, words)| *words);
    let barred = barred.filter(|word| !IMAGINE.contains(&&*file.name()) || **word == "Relief");
    used.extend(barred.filter(|word| product.contains(**word)).map(|word| format!("`{word}`")));

    let is_flag = |word: &&str| *word == "-n" || word.strip_prefix("--").is_some_and(|it| it.starts_with(is_in_a_name));
    let words = product.split([' ', '"', '`', '(']).filter(|_| FLAGLESS.contains(&module));
    used.extend(words.filter(is_flag).map(str::to_owned));
    used.into_iter().map(|name| format!("{} uses {name}", file.name())).collect()
}

/// The file that defines what `path` names, through any `pub use` on the way.
fn home<'a>(files: &'a [File], path: &[String]) -> Option<&'a File> {
    let file = files.iter().filter(|file| path.starts_with(&file.module)).max_by_key(|file| file.module.len())?;
    let exported = file.paths(&file.exports_and_rest().0);
    match exported.iter().find(|export| export.last() == path.get(file.module.len())) {
        Some(export) if export != path => home(files, export),
        _ => Some(file),
    }
}

/// The files that lie on a circle of imports, or between two.
fn circles(files: &[File]) -> Vec<String> {
    let mut imports = Vec::new();
    for file in files.iter().filter(|file| WITHOUT_CIRCLES.contains(&file.module[0].as_str())) {
        let homes = file.paths(&file.exports_and_rest().1).into_iter().filter_map(|path| home(files, &path));
        imports.extend(homes.filter(|other| other.module != file.module).map(|other| (file.name(), other.name())));
    }
    // An import is on no circle if nothing leads to it, or nothing leads on from it.
    loop {
        let all = imports.clone();
        imports.retain(|(from, to)| all.iter().any(|it| it.1 == *from) && all.iter().any(|it| it.0 == *to));
        if imports.len() == all.len() {
            return imports.into_iter().map(|(from, _)| from).collect::<BTreeSet<_>>().into_iter().collect();
        }
    }
}

#[test]
fn every_file_keeps_to_its_boundaries() {
    assert_eq!(sources().iter().flat_map(faults).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(circles(&sources()), [""; 0]);
}

#[test]
fn every_way_to_cross_a_boundary_is_seen() {
    for (path, text, expected) in [
        ("rules/roll.rs", "use crate::battle::Event;", &["rules/roll uses battle"][..]),
        ("rules/roll.rs", "use crate::{dice::{Luck, web},\n study};", &["rules/roll uses study"]),
        ("rules/roll.rs", "let a = super::super::cli::main();", &["rules/roll uses cli"]),
        ("rules/mod.rs", "use super::odds;", &["rules uses odds"]),
        ("formula/parse.rs", "use crate::rules::Order;", &["formula/parse uses rules"]),
        ("study/tests/run.rs", "use rayon::prelude::*; use crate::cli;", &["study/tests/run uses rayon"]),
        ("study/run.rs", "use super::report; // a\n// crate::cli\noperand::new();\nmod tests { crate::cli }", &[]),
        (
            "study/run.rs",
            r#"problem("try `--seed 2` or -n 5", a--1, "---")"#,
            &["study/run uses --seed", "study/run uses -n"],
        ),
        ("commander/script.rs", "use crate::battle::Dice;", &["commander/script uses `Dice`"]),
        ("battle/state/unit.rs", "struct Unit { next: Luck }", &["battle/state/unit uses `: Luck`"]),
        (
            "battle/phases/fire.rs",
            "match order { _ => 1 << 2 }",
            &["battle/phases/fire uses `<<`", "battle/phases/fire uses `_ =>`"],
        ),
        ("report/run/mod.rs", "std::fs::write(path, page)", &["report/run uses `fs::`"]),
        ("answer/run.rs", "use crate::disk::rename;", &["answer/run uses `disk::`"]),
        ("extra.rs", "", &["extra has no place in the layout"]),
    ] {
        assert_eq!(faults(&File::new(path, text)), expected, "{text}");
    }
}

#[test]
fn a_circle_is_seen_however_it_is_written() {
    let circle = |parent: &str, first: &str, second: &str| {
        let parent = format!("mod a;\nmod b;\npub use a::{{A, Other}};\n{parent}");
        circles(&[File::new("cli/mod.rs", &parent), File::new("cli/a.rs", first), File::new("cli/b.rs", second)])
    };
    assert_eq!(circle("fn main() { a::run() }", "use super::b::B;", ""), [""; 0]);
    assert_eq!(circle("", "use super::b::B;", "use crate::cli::a::A;"), ["cli/a", "cli/b"]);
    assert_eq!(circle("", "use super::b::B;", "use super::{A};"), ["cli/a", "cli/b"]);
    assert_eq!(circle("fn main() { b::run() }", "", "fn run() { super::main() }"), ["cli", "cli/b"]);
}
