//! A brigadier's rating and character, and how a new man gets them.

use super::{Conduct, Rules};
use crate::source::words;

/// From 1 up to the cap of the brigadier's character; higher is better.
pub type Rating = u8;

words! {
    pub enum Character {
        Brash = "brash",
        Unsure = "unsure",
        Cautious = "cautious",
        Cowardly = "cowardly",
    }
}

impl Character {
    /// What a brigadier of this character does when he is willful.
    pub fn wants(self) -> Conduct {
        match self {
            Self::Brash => Conduct::Assault,
            Self::Unsure => Conduct::Oppose,
            Self::Cautious => Conduct::Hold,
            Self::Cowardly => Conduct::Retreat,
        }
    }

    /// The highest rating that a brigadier of this character can have.
    pub fn cap(self, rules: &Rules) -> Rating {
        if self == Self::Cowardly { rules.coward_max_rating.min(rules.max_rating) } else { rules.max_rating }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Brigadier {
    pub rating: Rating,
    pub character: Character,
}

/// What a scenario states of a brigadier. Whatever it leaves out is rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Recruit {
    pub rating: Option<Rating>,
    pub character: Option<Character>,
    /// If the character that is rolled has a cap below the stated rating, the rating is cut to the cap. Otherwise such
    /// a character cannot be rolled.
    pub is_cut: bool,
}

impl Recruit {
    /// The faces of the character die whose character allows the stated rating.
    pub fn characters(self, rules: &Rules) -> impl Iterator<Item = Character> + Clone {
        let suits =
            move |character: &Character| self.is_cut || self.rating.is_none_or(|rating| rating <= character.cap(rules));
        rules.character_table.iter().copied().filter(suits)
    }

    /// Whether the rules allow any such man.
    pub fn is_possible(self, rules: &Rules) -> bool {
        match self.character {
            Some(character) => self.is_cut || self.rating.is_none_or(|rating| rating <= character.cap(rules)),
            None => self.characters(rules).next().is_some(),
        }
    }

    /// The rating, if no die can affect it.
    pub fn certain_rating(self, rules: &Rules) -> Option<Rating> {
        self.rating.filter(|rating| !self.is_cut || *rating <= Character::Cowardly.cap(rules))
    }

    /// Rolls whatever was not stated. Each die is called with its number of faces, and returns a face counted from 0.
    pub fn appoint(
        self,
        rules: &Rules,
        rating_die: impl FnOnce(usize) -> usize,
        character_die: impl FnOnce(usize) -> usize,
    ) -> Brigadier {
        let rating = self.rating.unwrap_or_else(|| rules.rating_table[rating_die(rules.rating_table.len())]);
        let character = self.character.unwrap_or_else(|| {
            // With no stated rating, every character is allowed.
            if self.rating.is_none() {
                return rules.character_table[character_die(rules.character_table.len())];
            }
            let mut faces = self.characters(rules);
            // The fallback is never used: a scenario in which no face allows the rating is refused when it is loaded.
            faces.nth(character_die(faces.clone().count())).unwrap_or(Character::Cowardly)
        });
        Brigadier { rating: rating.min(character.cap(rules)), character }
    }
}
