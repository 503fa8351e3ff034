//! When a name changes or goes, all that refers to it follows.

use serde::Deserialize;
use serde_json::Value;

use crate::formula::{Sort, renamed};
use crate::source::fold;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "of", rename_all = "kebab-case")]
enum Named {
    Army,
    Sector,
    Place,
    /// `army` is a position from 0.
    Brigade {
        army: usize,
    },
}

#[derive(Debug, Deserialize)]
pub struct Rename {
    #[serde(flatten)]
    named: Named,
    from: String,
    /// `None` if it is gone. A condition that names it then stays, and is reported.
    to: Option<String>,
}

/// Where conditions and formulas are, other than in an army or a victory row.
const RULES: [&str; 4] = ["rules.runner_lost", "rules.adjust.*.when", "rules.adjust.*.add", "rules.result.*.when"];
const IN_AN_ARMY: [&str; 3] = ["plan.rule.*.when", "strategy.rule.*.when", "strategy.rank"];

impl Rename {
    pub fn apply(&self, tree: &mut Value) {
        let everywhere = |tree: &mut Value, sort| {
            visit(tree, "army.*", &mut |army| self.in_conditions(army, &IN_AN_ARMY, sort));
            self.in_conditions(tree, &RULES, sort);
            self.in_conditions(tree, &["victory.*.when"], sort);
        };
        match self.named {
            Named::Army => {
                self.in_tables(
                    tree,
                    &[("field.place.*", "held_by"), ("field.place.*", "exit"), ("victory.*", "winner")],
                );
            }
            Named::Sector => {
                let pieces = ["field.place.*", "army.*.cinc", "army.*.brigade.*"].map(|tables| (tables, "sector"));
                self.in_tables(tree, &[&pieces[..], &[("field.ground.*", "sectors")]].concat());
                everywhere(tree, Sort::Sector);
            }
            Named::Place => {
                self.in_tables(tree, &[("army.*.brigade.*", "objective")]);
                everywhere(tree, Sort::Place);
            }
            Named::Brigade { army } => self.of_a_brigade(tree, army),
        }
    }

    /// The other army may have a brigade of the same name, which keeps it.
    fn of_a_brigade(&self, tree: &mut Value, position: usize) {
        let Some(army) = tree.get_mut("army").and_then(|armies| armies.get_mut(position)) else { return };
        self.in_tables(army, &[("cinc", "troops")]);
        self.in_conditions(army, &IN_AN_ARMY, Sort::Brigade);
        let (own, mut has_namesake) = (army["name"].as_str().map(fold), false);
        visit(tree, "victory.*", &mut |row| {
            if row["winner"].as_str().map(fold) == own {
                self.in_conditions(row, &["when"], Sort::Brigade);
            }
        });
        visit(tree, "army.*.brigade.*.name", &mut |name| has_namesake |= self.is_it(name));
        if !has_namesake {
            self.in_conditions(tree, &RULES, Sort::Brigade);
        }
    }

    fn is_it(&self, name: &Value) -> bool {
        name.as_str().is_some_and(|name| fold(name) == fold(&self.from))
    }

    /// Each of the `uses` is the path to some tables, and their key that holds a name or a list of names.
    fn in_tables(&self, tree: &mut Value, uses: &[(&str, &str)]) {
        let follow =
            |name: &Value| if self.is_it(name) { self.to.clone().map(Value::from) } else { Some(name.clone()) };
        for (path, key) in uses {
            visit(tree, path, &mut |table| {
                let Some(table) = table.as_object_mut() else { return };
                let followed = match table.get(*key) {
                    Some(Value::Array(names)) => Some(names.iter().filter_map(follow).collect()),
                    name => name.and_then(follow),
                };
                match followed {
                    Some(names) => table.insert((*key).to_owned(), names),
                    None => table.shift_remove(*key),
                };
            });
        }
    }

    fn in_conditions(&self, tree: &mut Value, paths: &[&str], sort: Sort) {
        for path in paths {
            visit(tree, path, &mut |value| {
                if let (Value::String(text), Some(to)) = (value, &self.to) {
                    *text = renamed(text, sort, &self.from, to);
                }
            });
        }
    }
}

/// Calls `each` with every value that a `path` of keys leads to. A `*` stands for every item of a list.
fn visit(tree: &mut Value, path: &str, each: &mut dyn FnMut(&mut Value)) {
    match path.split_once('.').unwrap_or((path, "")) {
        ("", _) => each(tree),
        ("*", rest) => tree.as_array_mut().into_iter().flatten().for_each(|item| visit(item, rest, each)),
        (key, rest) => tree.get_mut(key).into_iter().for_each(|child| visit(child, rest, each)),
    }
}
