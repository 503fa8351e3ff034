//! Ruritanian names for brigadiers who come without one.

use crate::dice::{Luck, Purpose};
use crate::source::{fold, position_of};

const TITLES: [&str; 10] =
    ["Baron", "Count", "Prince", "Duke", "Margrave", "Landgrave", "Archduke", "Viscount", "Burgrave", "Graf"];
const STEMS: [&str; 24] = [
    "Dunkel",
    "Schnitzel",
    "Pumper",
    "Krumm",
    "Zwiebel",
    "Nebel",
    "Strudel",
    "Knödel",
    "Wirr",
    "Gurken",
    "Hasen",
    "Brumm",
    "Tölpel",
    "Eulen",
    "Stolper",
    "Grübel",
    "Polter",
    "Schlummer",
    "Wackel",
    "Rüben",
    "Zauder",
    "Prunk",
    "Gimpel",
    "Trödel",
];
const ENDINGS: [&str; 12] =
    ["berg", "stein", "heim", "dorf", "bach", "hausen", "feld", "wald", "burg", "witz", "thal", "au"];

/// A name that depends only on the army's and the brigade's, and is none of those `taken`.
pub fn made_up_name(army: &str, brigade: &str, taken: &[String]) -> String {
    let mut luck = Luck::of_text(&format!("{}/{}", fold(army), fold(brigade))).of(Purpose::Name).stream();
    loop {
        let mut one_of = |parts: &[&'static str]| parts[luck.draw().below(parts.len())];
        let name = format!("{} von {}{}", one_of(&TITLES), one_of(&STEMS), one_of(&ENDINGS));
        if position_of(&name, taken).is_none() {
            return name;
        }
    }
}
