//! A brigadier's rating and character, and how a new man gets them.

use super::{Character, Rules};
use crate::source::{Problem, listing};

/// From 1 up to the cap of the brigadier's character; higher is better.
pub type Rating = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Brigadier {
    pub rating: Rating,
    pub character: Character,
}

/// A brigadier in two bytes, as a battle holds him. His character is its position among those in force.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ManKind {
    pub rating: Rating,
    pub character: u8,
}

impl Brigadier {
    #[inline]
    pub fn kind(&self, rules: &Rules) -> ManKind {
        ManKind { rating: self.rating, character: rules.characters.position(self.character) as u8 }
    }
}

impl ManKind {
    pub fn brigadier(self, rules: &Rules) -> Brigadier {
        Brigadier { rating: self.rating, character: rules.characters.profiles()[usize::from(self.character)].character }
    }

    /// How many kinds `position` tells apart.
    pub fn count(rules: &Rules) -> usize {
        usize::from(rules.max_rating) * rules.characters.count()
    }

    /// Its place among all kinds, by rating and then by character.
    #[inline]
    pub fn position(self, rules: &Rules) -> usize {
        usize::from(self.rating - 1) * rules.characters.count() + usize::from(self.character)
    }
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
        self.rating.filter(|rating| !self.is_cut || self.characters(rules).all(|it| *rating <= it.cap(rules)))
    }

    /// Refuses a man whom the rules do not allow.
    pub fn check(self, rules: &Rules) -> Result<(), Problem> {
        self.character.map_or(Ok(()), |character| rules.characters.check(character))?;
        let Some(rating) = self.rating else { return Ok(()) };
        let profile = self.character.map(|character| rules.characters.of(character));
        let (man, cap, key) = match profile.filter(|profile| profile.cap < rules.max_rating) {
            Some(profile) => (profile.character.a_man(), profile.cap, profile.cap_key.as_str()),
            None => ("a brigadier".to_owned(), rules.max_rating, "max_rating"),
        };
        if rating > cap {
            let fix = format!("use a rating from 1 to {cap}, or raise `rules.{key}`");
            Err(Problem::new(format!("{man} cannot be rated {rating}"), fix))
        } else if !self.is_possible(rules) {
            let listed = rules.characters.iter().filter(|it| rules.character_table.contains(it)).map(|it| it.titled());
            let listed = listing(&Vec::from_iter(listed), "and");
            let cause = format!("`character_table` gives only {listed} men, who cannot be rated {rating}");
            Err(Problem::new(cause, "state his `character`, or lower his rating"))
        } else {
            Ok(())
        }
    }

    /// Rolls whatever was not stated. Each die is called with its number of faces, and returns a face counted from 0.
    #[inline]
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
            faces.nth(character_die(faces.clone().count())).expect("a rating that no face allows is refused at load")
        });
        Brigadier { rating: rating.min(character.cap(rules)), character }
    }
}
