//! Reads the characters in force: the author's four, with the designer's changes and additions.

use crate::rules::{Character, Characters, Conduct, Profile, Switches, authors_page};
use crate::source::{Node, Problem, Problems};

/// One that a `node` names.
pub fn character(node: &Node, characters: &Characters) -> Result<Character, Problem> {
    let character = Character::named(node.text().unwrap_or_default());
    characters.check(character).map(|()| character).map_err(|problem| problem.at(&node.origin))
}

pub fn characters(switches: &Switches, table: &Node, problems: &mut Problems) -> Characters {
    let mut profiles = authors_page::characters(switches);
    for entry in table.get("characters").map_or(&[][..], Node::entries) {
        let character = Character::named(&entry.written);
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '-';
        if !character.is_short_enough() {
            let cause = format!("this name is over the limit of {} letters", Character::LONGEST_NAME);
            problems.add(&entry.origin, cause, "shorten it, and say the rest in `about`");
        } else if !character.word().starts_with(char::is_alphabetic) || !character.word().chars().all(is_word) {
            let cause = format!("`{}` cannot be the name of a character", entry.written);
            problems.add(&entry.origin, cause, "start with a letter, and use only letters, digits, spaces and hyphens");
        }
        let authors = profiles.extract_if(.., |profile| profile.character == character).next();
        let wants = entry.node.read("wants").or_else(|| Some(authors.as_ref()?.wants.clone()));
        if wants.is_none() && entry.node.is_sound(&["wants"]) {
            let fix = "add `wants`: assault, oppose, hold or retreat, or a list of them";
            problems.add(&entry.origin, format!("the new character `{character}` has no `wants`"), fix);
        }
        let (cap, cap_key) = (switches.max_rating, "max_rating".to_owned());
        let wants = wants.unwrap_or_else(|| vec![Conduct::Hold]);
        let mut profile = Profile { character, wants, cap, cap_key, about: entry.node.read("about") };
        match (entry.node.read("max_rating"), authors) {
            (Some(own), _) => profile.lower_cap(own, &format!("characters.{character}.max_rating")),
            (None, Some(authors)) => profile.lower_cap(authors.cap, &authors.cap_key),
            (None, None) => {}
        }
        profiles.push(profile);
    }
    Characters::new(profiles)
}
