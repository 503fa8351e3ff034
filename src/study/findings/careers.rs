//! How long men wait for a promotion, by the exact odds.

use crate::odds::Fraction;
use crate::rules::{Brigadier, Rules};
use crate::study::careers::Prospect;

/// A man's mean wait for his next promotion, in battles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait<'a> {
    Battles(&'a Fraction),
    /// He starts at his cap, and so must sink before he can rise.
    AfterAFall(&'a Fraction),
    MayNeverEnd,
    AtHisCap,
}

impl<'a> Wait<'a> {
    pub fn of(prospect: &'a Prospect, rules: &Rules) -> Self {
        let is_at_cap = prospect.man.rating == prospect.man.character.cap(rules);
        match &prospect.expected_wait {
            Some(battles) if is_at_cap => Self::AfterAFall(battles),
            Some(battles) => Self::Battles(battles),
            None if is_at_cap => Self::AtHisCap,
            None => Self::MayNeverEnd,
        }
    }
}

/// The longest wait among the lowest-rated men who are sure to be promoted in the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LongestWait<'a> {
    pub man: Brigadier,
    pub battles: &'a Fraction,
    /// Other characters were asked about, and with the same rating each waits just as long.
    pub is_shared: bool,
}

impl<'a> LongestWait<'a> {
    /// `None` if nobody can count on a promotion.
    pub fn among(prospects: &'a [Prospect]) -> Option<Self> {
        let waits = prospects.iter().filter_map(|prospect| Some((prospect.man, prospect.expected_wait.as_ref()?)));
        let lowest = waits.clone().map(|(man, _)| man.rating).min()?;
        let waits = waits.filter(|(man, _)| man.rating == lowest);
        let (man, battles) = waits.clone().rev().max_by_key(|(_, battles)| *battles)?;
        let peers = || prospects.iter().filter(|prospect| prospect.man.rating == lowest);
        let is_shared = peers().count() > 1 && peers().all(|peer| peer.expected_wait.as_ref() == Some(battles));
        Some(Self { man, battles, is_shared })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Character;
    use crate::scenario::fixtures;

    fn whole(number: u8) -> Fraction {
        Fraction::from_integer(number.into())
    }

    fn prospect((character, rating, wait): (Character, u8, Option<u8>)) -> Prospect {
        Prospect { man: Brigadier { rating, character }, spreads: Vec::new(), expected_wait: wait.map(whole) }
    }

    #[test]
    fn the_longest_wait_is_taken_among_the_lowest_rated_who_can_rise() {
        let longest = |men: [(Character, u8, Option<u8>); 4]| {
            let prospects = men.map(prospect);
            LongestWait::among(&prospects).map(|wait| (wait.man.character, wait.battles.clone(), wait.is_shared))
        };
        let (stuck, slow) = ((Character::COWARDLY, 1, None), (Character::BRASH, 3, Some(90)));
        assert_eq!(
            longest([stuck, slow, (Character::BRASH, 2, Some(20)), (Character::UNSURE, 2, Some(30))]),
            Some((Character::UNSURE, whole(30), false))
        );
        assert_eq!(
            longest([stuck, slow, (Character::BRASH, 2, Some(20)), (Character::UNSURE, 2, Some(20))]),
            Some((Character::BRASH, whole(20), true))
        );
        for third in [(Character::COWARDLY, 2, None), (Character::COWARDLY, 2, Some(10))] {
            assert_eq!(
                longest([third, slow, (Character::BRASH, 2, Some(20)), (Character::UNSURE, 2, Some(20))]),
                Some((Character::BRASH, whole(20), false))
            );
        }
        assert_eq!(longest([stuck; 4]), None);
    }

    #[test]
    fn a_man_at_his_cap_can_rise_only_after_a_fall() {
        let (rules, nine) = (fixtures::rules(&["max_rating=5"]), whole(9));
        let men = [
            (Character::BRASH, 4, Some(9)),
            (Character::BRASH, 5, Some(9)),
            (Character::UNSURE, 4, None),
            (Character::UNSURE, 5, None),
        ]
        .map(prospect);
        let expected = [Wait::Battles(&nine), Wait::AfterAFall(&nine), Wait::MayNeverEnd, Wait::AtHisCap];
        assert_eq!(men.each_ref().map(|man| Wait::of(man, &rules)), expected);
    }
}
