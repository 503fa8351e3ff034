//! Who rose, who sank, and how fast men learn. A man is given by his position among the campaign's officers.

use super::Sign;
use super::significance::{contenders, stands_above};
use crate::rules::{CareerRoll, Character};
use crate::stats::Estimate;
use crate::study::campaign::{CampaignResult, Lever, RollSums};

/// A man whose mean rating moves by less than this has stayed as he was.
pub const NOTABLE_CHANGE: f64 = 0.25;
/// If the interval of the share promoted reaches further than this, the pace is unknown.
const WIDEST_USEFUL_REACH: f64 = 0.15;

/// How fast brigadiers learn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// Too few campaigns were fought to say.
    Unknown,
    Never,
    Hardly,
    Slowly,
    Readily,
}

impl Pace {
    /// From the share who were `promoted`, of the men who started below their cap.
    pub fn of(promoted: Estimate) -> Self {
        match promoted.value {
            _ if promoted.reach() > WIDEST_USEFUL_REACH => Self::Unknown,
            0.0 => Self::Never,
            ..0.15 => Self::Hardly,
            ..0.5 => Self::Slowly,
            _ => Self::Readily,
        }
    }
}

/// What becomes of a man, on average over all campaigns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Rose,
    Sank,
    /// He ends with a low rating, and has not gained a whole one.
    StayedAFool,
    Stayed,
    /// Too few campaigns were fought to say.
    Unknown,
}

/// One man's means over all campaigns.
#[derive(Clone, Copy, Debug)]
struct MeanCareer {
    change: Estimate,
    last_rating: Estimate,
    /// Then he is a fool in some campaigns and able in others, and his mean says neither.
    is_rating_rolled: bool,
}

#[derive(Clone, Debug)]
pub struct Fates {
    careers: Vec<MeanCareer>,
    /// Half the highest rating.
    pub fools_are_below: f64,
}

impl Fates {
    pub fn of(result: &CampaignResult<'_>) -> Self {
        let or_zero = |mean: Option<Estimate>| mean.unwrap_or(Estimate::exact(0.0));
        let careers = result.campaign.officers.iter().enumerate().map(|(index, officer)| MeanCareer {
            change: or_zero(result.change(index)),
            last_rating: or_zero(result.mean_rating(index, result.campaign.length())),
            is_rating_rolled: officer.recruit.rating.is_none(),
        });
        Self { careers: careers.collect(), fools_are_below: result.highest() / 2.0 }
    }

    fn fate(&self, officer: usize) -> Fate {
        let MeanCareer { change, last_rating, is_rating_rolled } = self.careers[officer];
        let (men, is_notable) = (self.careers.len(), change.value.abs() >= NOTABLE_CHANGE);
        let is_below =
            |mean: Estimate, limit| Sign::among(Some(mean.less(Estimate::exact(limit))), men) == Sign::Negative;
        match Sign::among(Some(change), men) {
            Sign::Negative if is_notable => Fate::Sank,
            _ if !is_rating_rolled && is_below(last_rating, self.fools_are_below) && is_below(change, 1.0) => {
                Fate::StayedAFool
            }
            Sign::Positive if is_notable => Fate::Rose,
            _ if change.low.abs().max(change.high.abs()) >= NOTABLE_CHANGE => Fate::Unknown,
            _ => Fate::Stayed,
        }
    }

    /// Those who rose or sank come with the most changed first, and those who stayed with the lowest rated first.
    pub fn men_who(&self, fate: Fate) -> Vec<usize> {
        let mut men: Vec<usize> = (0..self.careers.len()).filter(|officer| self.fate(*officer) == fate).collect();
        let key = |officer: usize| match fate {
            Fate::Rose | Fate::Sank => -self.careers[officer].change.value.abs(),
            Fate::StayedAFool | Fate::Stayed | Fate::Unknown => self.careers[officer].last_rating.value,
        };
        men.sort_by(|a, b| key(*a).total_cmp(&key(*b)));
        men
    }

    /// The largest change of a mean rating, and its man if it is clearly the largest. `None` if nobody's moved.
    pub fn largest_change(&self) -> Option<(f64, Option<usize>)> {
        let size = |change: Estimate| if change.value < 0.0 { Estimate::exact(0.0).less(change) } else { change };
        let largest = contenders(&Vec::from_iter(self.careers.iter().map(|career| Some(size(career.change)))));
        let change = self.careers[*largest.first()?].change.value;
        (change != 0.0).then_some((change, (largest.len() == 1).then_some(largest[0])))
    }
}

/// The share of all careers that end at the rating at which they began.
pub fn share_unchanged(result: &CampaignResult<'_>) -> f64 {
    let tally = &result.tally;
    let changed: u64 = tally.officers.iter().map(|sums| sums.rose + sums.sank).sum();
    1.0 - changed as f64 / (tally.campaigns as f64 * tally.officers.len().max(1) as f64)
}

/// The character whose mean rating came out best and the one that came out worst, with their changes, if those clearly
/// differ.
pub fn best_and_worst_characters(result: &CampaignResult<'_>) -> Option<[(Character, Estimate); 2]> {
    let trend = |character: Character| {
        let first_rating = result.character_rating(character, 0)?;
        // A man who starts high tends to end high, so taking the two as independent errs on the side of doubt.
        Some((character, result.character_rating(character, result.campaign.length())?.less(first_rating)))
    };
    clear_extremes(&Vec::from_iter(result.campaign.rules().characters.iter().filter_map(trend)))
}

/// The characters whose men are rated highest and lowest at the end, with those ratings, if they clearly differ. Where men
/// change character, the first and the last mean are of different men, and their difference is nobody's career.
pub fn highest_and_lowest_characters(result: &CampaignResult<'_>) -> Option<[(Character, Estimate); 2]> {
    let last = |character| Some((character, result.character_rating(character, result.campaign.length())?));
    clear_extremes(&Vec::from_iter(result.campaign.rules().characters.iter().filter_map(last)))
}

fn clear_extremes(figures: &[(Character, Estimate)]) -> Option<[(Character, Estimate); 2]> {
    let by_value = |a: &&(_, Estimate), b: &&(_, Estimate)| a.1.value.total_cmp(&b.1.value);
    let (best, worst) = (*figures.iter().max_by(by_value)?, *figures.iter().min_by(by_value)?);
    stands_above(best.1, worst.1, figures.len()).then_some([best, worst])
}

/// What all armies' careers add to one army's score, if that is clearly not 0.
pub fn clear_gain(result: &CampaignResult<'_>, army: usize) -> Option<Estimate> {
    // What one of two armies gains the other loses, so that is one look.
    let looks = if result.campaign.armies.len() == 2 { 1 } else { result.campaign.armies.len() };
    result.tally.whole_score(result.campaign, army).gain.filter(|gain| Sign::among(Some(*gain), looks).is_clear())
}

/// What an army's own careers add to its score against a frozen enemy, if that is clearly not 0.
pub fn clear_gain_alone(result: &CampaignResult<'_>, army: usize) -> Option<Estimate> {
    // Its interval already allows for the other armies.
    result.tally.whole_score(result.campaign, army).gain_alone.filter(|gain| Sign::of(Some(*gain)).is_clear())
}

/// The lever that raised the most ratings in the battles that were fought, unless none raised more than the rules as they
/// stand. Under a designer's own rows, a lever may well raise fewer.
pub fn kindest_lever<'a>(result: &'a CampaignResult<'_>) -> Option<(&'a Lever, &'a RollSums)> {
    let rises = |sums: &RollSums| sums.of(CareerRoll::Improving).changed.part();
    let kindest = result.levers.iter().zip(&result.tally.levers).max_by_key(|(_, sums)| rises(sums));
    kindest.filter(|(_, sums)| rises(sums) > rises(&result.tally.levers[0]))
}

/// The number of the campaign in which men changed most often, and how often. `None` if none ever changed.
pub fn liveliest(result: &CampaignResult<'_>) -> Option<(u64, u64)> {
    let (changes, number) = result.tally.liveliest.get()?;
    (changes > 0).then_some((number, changes.unsigned_abs()))
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;

    #[test]
    fn the_pace_follows_the_share_promoted_once_that_is_known_well_enough() {
        let paces = [0.0, 0.14, 0.15, 0.49, 0.5].map(|share| Pace::of(about(share, 0.1).unwrap()));
        assert_eq!(paces, [Pace::Never, Pace::Hardly, Pace::Slowly, Pace::Slowly, Pace::Readily]);
        assert_eq!(Pace::of(about(0.5, 0.2).unwrap()), Pace::Unknown);
    }

    /// From each man's first and last mean rating, and whether the first is rolled. Each mean is good to within `reach`.
    fn fates(reach: f64, men: &[(f64, f64, bool)]) -> Fates {
        let career = |&(first, last_rating, is_rating_rolled): &(f64, f64, bool)| MeanCareer {
            change: about(last_rating - first, reach).unwrap(),
            last_rating: about(last_rating, reach).unwrap(),
            is_rating_rolled,
        };
        Fates { careers: men.iter().map(career).collect(), fools_are_below: 2.5 }
    }

    #[test]
    fn a_fool_has_risen_only_once_he_gains_a_whole_rating() {
        let fates = fates(
            0.01,
            &[
                (3.0, 3.25, false),
                (1.0, 2.0, false),
                (1.0, 1.75, false),
                (1.0, 1.0, false),
                (2.0, 1.75, false),
                (4.0, 3.0, false),
                (4.0, 4.125, false),
                (2.0, 2.0, true),
            ],
        );
        let men = [Fate::Rose, Fate::Sank, Fate::StayedAFool, Fate::Stayed].map(|fate| fates.men_who(fate));
        assert_eq!(men, [[1, 0], [5, 4], [3, 2], [7, 6]]);
        // One man gains a whole rating, and another loses one.
        assert_eq!(fates.largest_change(), Some((1.0, None)));
    }

    #[test]
    fn no_fate_is_told_that_may_be_luck() {
        let men = [(3.0, 3.5, false), (3.0, 3.0, false), (2.0, 2.125, false), (5.0, 3.0, false)];
        let fates = fates(0.5, &men);
        assert_eq!([Fate::Sank, Fate::Unknown].map(|fate| fates.men_who(fate)), [vec![3], vec![2, 1, 0]]);
        assert_eq!(fates.largest_change(), Some((-2.0, Some(3))));
    }

    #[test]
    fn no_change_is_the_largest_if_nobody_moves() {
        assert_eq!(fates(0.01, &[(3.0, 3.0, false)]).largest_change(), None);
    }

    #[test]
    fn characters_are_told_apart_only_by_a_wide_gap() {
        let extremes = |reach| {
            let trend = |(character, change)| (character, about(change, reach).unwrap());
            let trends = [(Character::BRASH, -0.5), (Character::UNSURE, 0.5), (Character::COWARDLY, 0.0)].map(trend);
            clear_extremes(&trends).map(|ends| ends.map(|(character, _)| character))
        };
        assert_eq!([extremes(0.25), extremes(0.5)], [Some([Character::UNSURE, Character::BRASH]), None]);
    }
}
