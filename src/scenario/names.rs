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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_made_up_name_is_pinned() {
        // Rosters find a man by his name. Worked out apart from this code, from the published SplitMix64 and PCG steps.
        assert_eq!(made_up_name("Ruritania", "Horse", &[]), "Duke von Gimpelhausen");
        assert_eq!(made_up_name("Red", "Brigade 1", &[]), "Count von Schlummerdorf");
        assert_eq!(made_up_name(" RURITANIA", "horse", &["Prince Otto".to_owned()]), "Duke von Gimpelhausen");
    }

    #[test]
    fn a_made_up_name_is_never_one_that_is_taken() {
        let mut taken = Vec::new();
        for _ in 0..64 {
            taken.push(made_up_name("Ruritania", "Horse", &taken).to_uppercase());
        }
        assert_eq!(taken.iter().map(|name| fold(name)).collect::<std::collections::HashSet<_>>().len(), 64);
    }
}
