//! A brigadier's character, and what the rules in force say of it.

use std::sync::Arc;

use super::{Conduct, Rating};
use crate::source::{Kind, Node, Problem, Stored, fold, suggest};

const NAME_BYTES: usize = 47;
const OWN: u8 = u8::MAX;

/// A character's name, in the one spelling that we print, such as `glory-hunter`.
///
/// It is held in place, so that a brigadier can be copied and shown without the rules that define him.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Character {
    /// Its position among the author's four, which come first in any rules, or else `OWN`. With this, most battles
    /// never search for a name.
    place: u8,
    name: [u8; NAME_BYTES],
}

impl Character {
    /// The author's four, which all rules have.
    pub const WORDS: &[&str] = &["brash", "unsure", "cautious", "cowardly"];
    pub const BRASH: Self = Self::spelled(Self::WORDS[0], 0);
    pub const UNSURE: Self = Self::spelled(Self::WORDS[1], 1);
    pub const CAUTIOUS: Self = Self::spelled(Self::WORDS[2], 2);
    pub const COWARDLY: Self = Self::spelled(Self::WORDS[3], 3);
    pub const KIND: Kind = Kind::WordOrName(Self::WORDS);
    pub(super) const LONGEST_NAME: usize = 20;

    const fn spelled(word: &str, place: u8) -> Self {
        let mut bytes = [0; NAME_BYTES];
        bytes.split_at_mut(word.len()).0.copy_from_slice(word.as_bytes());
        Self { place, name: bytes }
    }

    /// However it was typed. A name that is too long is cut, and no rules define the stump.
    pub fn named(name: &str) -> Self {
        let word = fold(name).replace('_', "-").replace('\0', "\u{fffd}");
        let place = Self::WORDS.iter().position(|authors| *authors == word).map_or(OWN, |place| place as u8);
        Self::spelled(&word[..word.floor_char_boundary(NAME_BYTES)], place)
    }

    pub fn word(&self) -> &str {
        str::from_utf8(&self.name).expect("it was cut between letters").trim_end_matches('\0')
    }

    /// "Brash": the rules write a character with a capital.
    pub fn titled(&self) -> String {
        let mut letters = self.word().chars();
        letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
    }

    /// "an Unsure man".
    pub fn a_man(&self) -> String {
        format!("{} {} man", if self.word().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }, self.titled())
    }

    /// Whether rules may define a character of this name.
    pub(super) fn is_short_enough(&self) -> bool {
        self.word().chars().count() <= Self::LONGEST_NAME && self.word().len() + char::MAX_LEN_UTF8 <= NAME_BYTES
    }
}

impl std::fmt::Display for Character {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.word())
    }
}

impl std::fmt::Debug for Character {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.word())
    }
}

impl Stored for Character {
    fn load(node: &Node) -> Option<Self> {
        node.text().map(Self::named)
    }

    fn store(&self) -> toml::Value {
        self.word().into()
    }
}

impl serde::Serialize for Character {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.word())
    }
}

impl<'de> serde::Deserialize<'de> for Character {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(|name| Self::named(&name))
    }
}

/// What the rules say of one character.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub character: Character,
    /// What such a man does when he is willful: one of these, drawn each time. Never empty.
    pub wants: Vec<Conduct>,
    /// His highest rating.
    pub cap: Rating,
    /// The key under `[rules]` that sets the cap.
    pub cap_key: String,
    pub about: Option<String>,
}

/// The characters in force, in their order.
#[derive(Clone, Debug, PartialEq)]
pub struct Characters(Arc<[Profile]>);

impl Characters {
    pub(super) fn new(mut profiles: Vec<Profile>) -> Self {
        profiles.sort_by_key(|profile| profile.character);
        Self(profiles.into())
    }

    pub fn profiles(&self) -> &[Profile] {
        &self.0
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Character> + Clone {
        self.0.iter().map(|profile| profile.character)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn words(&self) -> Vec<&str> {
        self.0.iter().map(|profile| profile.character.word()).collect()
    }

    /// Refuses a character that nobody defined. Whatever reads one must call this before it is used.
    pub fn check(&self, character: Character) -> Result<(), Problem> {
        if self.iter().any(|known| known == character) {
            return Ok(());
        }
        let others = suggest(character.word(), &self.words());
        let joint = if others.ends_with('?') { " If not," } else { "; or" };
        let fix = format!("{others}{joint} define it under [rules.characters]");
        Err(Problem::new(format!("there is no character `{character}`"), fix))
    }

    #[inline]
    pub fn position(&self, character: Character) -> usize {
        if character.place == OWN { self.search(&character) } else { character.place.into() }
    }

    #[inline(never)]
    fn search(&self, character: &Character) -> usize {
        self.0
            .iter()
            .position(|profile| profile.character == *character)
            .expect("a character is checked when it is read")
    }

    #[inline]
    pub fn of(&self, character: Character) -> &Profile {
        &self.0[self.position(character)]
    }
}

impl Character {
    /// The highest rating that a brigadier of this character can have.
    #[inline]
    pub fn cap(self, rules: &super::Rules) -> Rating {
        rules.characters.of(self).cap
    }
}
