mod defaults;
mod field_rules;
mod layers;
mod limits;
mod mistakes;
mod random;

use std::path::PathBuf;

use super::army::Appointment;
use super::fixtures::{built_in, text, try_text};
use super::*;
use crate::doctrine::Doctrine;
use crate::rules::Side::{First, Second};
use crate::rules::{Character, Order, Rating};
use crate::source::Problems;
use crate::source::fixtures::{PlainProblem, briefs, report};

const MINIMAL: &str = include_str!("../../../scenarios/minimal.toml");
const RIDGE: &str = include_str!("../../../scenarios/ridge.toml");

/// The one problem that a load gave.
#[track_caller]
fn only(result: Result<Scenario, Problems>) -> PlainProblem {
    let problems = result.map(|_| ()).expect_err("it should be refused");
    let mut found = briefs(&problems);
    assert_eq!(found.len(), 1, "{}", report(&problems));
    found.remove(0)
}

/// A scenario with `top` before its armies, and `red` as the rest of the first one's table.
fn with_red(top: &str, red: &str) -> String {
    format!("{top}\n[[army]]\nname = 'Red'\n{red}\n[[army]]\nname = 'Blue'\nbrigade = [{{ units = ['infantry'] }}]\n")
}

/// `count` numbered things, with commas between.
fn several(count: usize, one: impl Fn(usize) -> String) -> String {
    (0..count).map(one).collect::<Vec<_>>().join(", ")
}

fn brigadiers(army: &Army) -> impl Iterator<Item = &Appointment> {
    army.brigadiers().map(|(_, man)| man)
}

fn ratings(army: &Army) -> Vec<Option<Rating>> {
    brigadiers(army).map(|man| man.recruit.rating).collect()
}

struct TempFolder(tempfile::TempDir);

impl TempFolder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    fn load(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<Scenario, Problems> {
        Draft::open(&self.write(name, contents), &crate::source::fixtures::context())?.scenario()
    }
}
