//! The `[rules]`, `[battle]` and `[types]` of a scenario or a rule file, and how they must agree.

use std::sync::LazyLock;

use super::{Draft, Model, UnitType};
use crate::rules::{Character, Rating, Rules};
use crate::source::{Kind, Node, Problems};

/// The part of a scenario that does not depend on its armies or its field.
#[derive(Clone, Debug)]
pub struct Rulebook {
    pub rules: Rules,
    pub model: Model,
    /// In the order of the `[types]` table. One with a problem is `None`.
    pub(super) types: Vec<Option<UnitType>>,
}

impl Rulebook {
    /// The rules and the model when nothing is changed.
    pub fn defaults() -> &'static Self {
        static DEFAULTS: LazyLock<Rulebook> =
            LazyLock::new(|| Draft::rules_alone().rulebook().expect("a test loads the defaults"));
        &DEFAULTS
    }

    pub fn types(&self) -> impl Iterator<Item = &UnitType> {
        self.types.iter().flatten()
    }

    /// Reads a checked tree.
    pub(super) fn read(root: &Node, problems: &mut Problems) -> Option<Self> {
        let mut rules: Rules = root.read("rules")?;
        agree_rules(&mut rules, root.get("rules")?, problems);
        let (model, node): (Model, _) = (root.read("battle")?, root.get("battle")?);
        if model.easiest_hit > model.hardest_hit && node.is_sound(&["easiest_hit", "hardest_hit"]) {
            let cause = format!("`easiest_hit` ({}) is above `hardest_hit` ({})", model.easiest_hit, model.hardest_hit);
            problems.add(
                last_stated(node, &["easiest_hit", "hardest_hit"]),
                cause,
                "lower the one, or raise the other",
            );
        }
        Some(Self { rules, model, types: UnitType::read_all(root.get("types")?, problems) })
    }
}

/// Which of several clashing `keys` an error points at: the last that was stated, preferring one that was typed to one
/// in a file.
pub(super) fn last_stated<'a>(table: &'a Node, keys: &[&str]) -> &'a crate::source::Origin {
    let stated = keys.iter().rev().filter_map(|key| table.stated(key));
    &stated.max_by_key(|node| node.origin.source.is_flag).unwrap_or(table).origin
}

/// The ratings that a brigadier may have, in words. The `cap` is `None` where the rules are not known yet.
pub fn ratings_up_to(cap: Option<Rating>) -> String {
    let usual = || Rulebook::defaults().rules.max_rating;
    cap.map_or_else(
        || format!("a whole number from 1 to `rules.max_rating`, which is {} by default", usual()),
        |cap| Kind::Whole(1, cap.into()).describe(),
    )
}

/// If the `rating` in the table of a `man` was refused, makes its fix name the ratings that the `rules` allow him.
pub fn narrow_rating(man: &Node, rules: Option<&Rules>, problems: &mut Problems) {
    let cap = |rules: &Rules| man.read::<Character>("character").map_or(rules.max_rating, |it| it.cap(rules));
    problems.narrow(man, "rating", Rules::RATING, || ratings_up_to(rules.map(cap)));
}

fn agree_rules(rules: &mut Rules, node: &Node, problems: &mut Problems) {
    let Rules { die, auto_obey, auto_fail, coward_assault, max_rating, .. } = *rules;
    if node.is_sound(&["die"]) {
        for (key, taken) in [("auto_obey", auto_fail), ("auto_fail", auto_obey), ("coward_assault", 0)] {
            problems.narrow(node, key, Rules::FACES, || Kind::Whole(0, die.saturating_sub(taken).into()).describe());
        }
    }
    problems.narrow(node, "rating_table", Rules::RATING, || {
        ratings_up_to(node.is_sound(&["max_rating"]).then_some(max_rating))
    });
    let faces = ["auto_obey", "auto_fail", "die"];
    if auto_obey + auto_fail > die && node.is_sound(&faces) {
        let cause = format!("`auto_obey` ({auto_obey}) and `auto_fail` ({auto_fail}) overlap on a die of {die} faces");
        problems.add(last_stated(node, &faces), cause, format!("make them add up to {die} or less"));
    }
    let faces = ["coward_assault", "die"];
    if coward_assault > die && node.is_sound(&faces) {
        let cause = format!("`coward_assault` is {coward_assault}, and the die has {die} faces");
        problems.add(last_stated(node, &faces), cause, format!("use {die} or less"));
    }
    let highest = rules.rating_table.iter().copied().max().unwrap_or(1);
    if highest > max_rating && node.stated("rating_table").is_some() && node.is_sound(&["max_rating"]) {
        let cause = format!("`rating_table` gives a rating of {highest}, and `max_rating` is {max_rating}");
        problems.add(last_stated(node, &["rating_table", "max_rating"]), cause, "lower the one, or raise the other");
    }
    // If `max_rating` was lowered, the default table is cut to it.
    rules.rating_table.iter_mut().for_each(|rating| *rating = max_rating.min(*rating));
}
