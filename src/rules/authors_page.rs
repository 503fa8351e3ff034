//! The author's page, as the switches edit it. It is written in the same rows as a designer's own rules, and is the
//! only place that knows his four characters.

use super::switches::Tie;
use super::{Character, Conduct, Fate, Profile, Response, Switches};
use crate::dice::Pool;

pub(super) fn characters(switches: &Switches) -> Vec<Profile> {
    let profile = |character, wants| Profile {
        character,
        wants: vec![wants],
        cap: switches.max_rating,
        cap_key: "max_rating".to_owned(),
        about: None,
    };
    let mut coward = profile(Character::COWARDLY, Conduct::Retreat);
    coward.lower_cap(switches.coward_max_rating, "coward_max_rating");
    vec![
        profile(Character::BRASH, Conduct::Assault),
        profile(Character::UNSURE, Conduct::Oppose),
        profile(Character::CAUTIOUS, Conduct::Hold),
        coward,
    ]
}

/// Each row's name, condition and response. Scripts know these names from the `detail` of a replay's events.
pub(super) fn results(switches: &Switches, dice: &Pool) -> Vec<(&'static str, Option<String>, Response)> {
    let naturals = dice.naturals();
    let lowest = |count: u8| naturals.iter().take(count.into()).next_back();
    let highest = |count: u8| naturals.iter().rev().take(count.into()).next_back();
    let saves_face =
        highest(switches.coward_assault).map(|from| format!("character == cowardly and natural >= {from}"));
    let rows = [
        ("saves-face", saves_face, Response::Does(Conduct::Assault)),
        ("always-passes", lowest(switches.auto_obey).map(|to| format!("natural <= {to}")), Response::Obeys),
        ("always-fails", highest(switches.auto_fail).map(|from| format!("natural >= {from}")), Response::Willful),
        ("below", Some("roll < rating".to_owned()), Response::Obeys),
        ("above", Some("roll > rating".to_owned()), Response::Willful),
    ];
    let tie = match switches.tie {
        Tie::Obeys => ("tie-passes", None, Response::Obeys),
        Tie::Willful => ("tie-fails", None, Response::Willful),
        Tie::Reroll => ("tie", None, Response::Reroll),
    };
    rows.into_iter().filter(|(_, when, _)| when.is_some()).chain([tie]).collect()
}

/// Each row's name, what earns it, what passes its roll, and what then happens.
pub(super) fn careers(switches: &Switches) -> Vec<(&'static str, &'static str, &'static str, Fate)> {
    // A fool may learn from defeat, and a rash man the wrong thing from victory.
    let improving = ("improving", "disobeyed and routed", "roll <= rating", Fate::Rises);
    let declining = ("declining", "character == brash and disobeyed and routed_enemy", "roll > rating", Fate::Falls);
    [improving].into_iter().chain(switches.brash_decline.then_some(declining)).collect()
}

impl Profile {
    /// No character's cap is above `max_rating`.
    pub(super) fn lower_cap(&mut self, cap: super::Rating, key: &str) {
        if cap < self.cap {
            (self.cap, self.cap_key) = (cap, key.to_owned());
        }
    }
}
