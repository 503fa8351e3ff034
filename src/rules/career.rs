//! What a battle does to a brigadier's rating. His character never changes.

use super::{Brigadier, Character, Rating, Rules};
use crate::source::words;

/// What a brigadier did in one battle, as far as his career is concerned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Deeds {
    pub disobeyed: bool,
    pub was_routed: bool,
    pub routed_enemy: bool,
}

words! {
    /// The two rolls that a battle can earn a brigadier, in the order in which he takes them.
    pub enum CareerRoll {
        /// A fool may learn from defeat.
        Improving = "improving",
        /// A rash man may learn the wrong thing from victory.
        Declining = "declining",
    }
}

/// A career roll that was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lesson {
    pub roll: CareerRoll,
    pub face: u8,
    /// Whether the die called for a change. A rating that is at its cap, or at 1, stays there all the same.
    pub passed: bool,
    pub before: Rating,
    pub after: Rating,
}

impl CareerRoll {
    /// Whether a brigadier of this character can ever take this roll.
    pub fn is_open_to(self, character: Character, rules: &Rules) -> bool {
        self == Self::Improving || (rules.brash_decline && character == Character::Brash)
    }

    pub fn is_earned(self, character: Character, deeds: Deeds, rules: &Rules) -> bool {
        let outcome = if self == Self::Improving { deeds.was_routed } else { deeds.routed_enemy };
        deeds.disobeyed && outcome && self.is_open_to(character, rules)
    }

    /// The faces that always pass or fail, and `rules.modifier`, apply to the roll for an order, and not to this one.
    pub fn take(self, man: Brigadier, face: u8, rules: &Rules) -> Lesson {
        let (before, modified) = (man.rating, |modifier: i8| i16::from(face) + i16::from(modifier));
        let (passed, changed) = match self {
            Self::Improving => {
                (modified(rules.rise_modifier) <= before.into(), (before + 1).min(man.character.cap(rules)))
            }
            Self::Declining => (modified(rules.decline_modifier) > before.into(), (before - 1).max(1)),
        };
        Lesson { roll: self, face, passed, before, after: if passed { changed } else { before } }
    }
}

impl Brigadier {
    /// Takes the rolls that `deeds` have earned, each against his rating as it then stands. `die` gives the face.
    pub fn learn(&mut self, deeds: Deeds, rules: &Rules, mut die: impl FnMut(CareerRoll) -> u8) -> [Option<Lesson>; 2] {
        [CareerRoll::Improving, CareerRoll::Declining].map(|roll| {
            let lesson = roll.is_earned(self.character, deeds, rules).then(|| roll.take(*self, die(roll), rules))?;
            self.rating = lesson.after;
            Some(lesson)
        })
    }
}
