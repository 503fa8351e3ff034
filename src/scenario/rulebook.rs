//! The `[rules]`, `[battle]` and `[types]` of a scenario or a rule file, and how they must agree.

use std::sync::LazyLock;

use super::{Draft, Model, UnitType};
use crate::rules::{Character, Rating, Rules};
use crate::source::{Kind, Node, Problems, last_stated};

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
        let rules = Rules::read(root.get("rules")?, None, problems)?;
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
    let cap = |rules: &Rules| {
        let character = man.read::<Character>("character").filter(|it| rules.characters.check(*it).is_ok());
        character.map_or(rules.max_rating, |it| it.cap(rules))
    };
    problems.narrow(man, "rating", Rules::RATING, || ratings_up_to(rules.map(cap)));
}
