//! The kinds of file, told apart by their keys.

use super::check::newer_format;
use super::{Node, Problem, Setting, words};

words! {
    pub enum FileKind {
        Scenario = "scenario",
        Campaign = "campaign",
        Rules = "rule file",
        Plan = "plan",
        Strategy = "strategy",
    }
}

impl FileKind {
    /// `None` if no key of the file shows its kind.
    pub fn of(file: &Node) -> Option<Self> {
        let file = held(file);
        let has = |keys: &[&str]| keys.iter().any(|key| file.get(key).is_some());
        let rules_have = |key| file.list("rule").iter().any(|rule| rule.get(key).is_some());
        let signs = [
            (has(&["army"]), Self::Scenario),
            (has(&["engagement"]), Self::Campaign),
            (rules_have("want"), Self::Plan),
            (rules_have("do") || has(&["rank", "perfect"]), Self::Strategy),
            (has(&["rules", "battle", "types"]) && !has(&["field", "turns"]), Self::Rules),
        ];
        signs.into_iter().find(|(is_shown, _)| *is_shown).map(|(_, kind)| kind)
    }

    /// The content of `file`, or a problem if the file is plainly of another kind or in a later format.
    pub fn expect(self, file: &Node) -> Result<&Node, Problem> {
        // In a later format the keys may mean anything, so no other problem is worth reporting.
        if let Some(newer) = [file, held(file)].iter().find_map(|it| newer_format(it.get(Setting::FORMAT.key)?)) {
            return Err(newer);
        }
        let Some(found) = Self::of(file).filter(|found| *found != self) else { return Ok(held(file)) };
        let fix = match found {
            Self::Scenario => "give it to a command such as `idiots run`",
            Self::Campaign => "give it to `idiots campaign`, or to `idiots replay` with --campaign K",
            Self::Rules => "give it with --rules, beside a scenario",
            Self::Plan => "give it as an army's `plan`, as in --set army.1.plan=FILE",
            Self::Strategy => "give it as an army's `strategy`, as in --set army.1.strategy=FILE",
        };
        Err(Problem::new(format!("{} is a {found}, not a {self}", file.origin.source.name), fix))
    }
}

/// A manifest holds the input of its study. Any other file is its own content.
fn held(file: &Node) -> &Node {
    let input = ["scenario", "campaign", "rulebook"].into_iter().find_map(|key| file.get(key));
    file.get("version").and(input).unwrap_or(file)
}
