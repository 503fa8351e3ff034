//! What is summed over campaigns. Each adds one observation to every sum, since its battles are not independent.

use serde::{Deserialize, Serialize};

use super::Lever;
use crate::campaign::{Campaign, FoughtBattle, Service};
use crate::rules::{Brigadier, CareerRoll, Lesson, Side};
use crate::source::Word;
use crate::stats::{Estimate, Highest, Mean, Ratio, merge_fields};

/// Shares of the battles that a man, or all men, served in. `passed` is a share of the rolls earned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RollSums {
    pub disobeyed: Ratio,
    pub was_routed: Ratio,
    pub earned: [Ratio; 2],
    pub passed: [Ratio; 2],
    pub changed: [Ratio; 2],
}
merge_fields!(RollSums: disobeyed, was_routed, earned, passed, changed);

/// The counts of one campaign that go into `RollSums`.
#[derive(Clone, Copy, Default)]
struct RollCounts {
    battles: u32,
    disobeyed: u32,
    was_routed: u32,
    /// For each career roll, the battles in which a man could take it, earned it, passed it, and had his rating changed
    /// by it.
    rolls: [[u32; 4]; 2],
}

impl RollCounts {
    fn add(&mut self, service: &Service, lessons: &[Lesson], rules: &crate::rules::Rules) {
        let deeds = service.exploits.deeds(rules);
        self.battles += 1;
        self.disobeyed += u32::from(deeds.disobeyed);
        self.was_routed += u32::from(deeds.was_routed);
        for (roll, [open, earned, passed, changed]) in CareerRoll::ALL.iter().zip(&mut self.rolls) {
            let lessons = || lessons.iter().filter(|lesson| lesson.fate == roll.fate());
            // An earlier row of this battle may have given him the character that this one is for.
            let is_earned = lessons().next().is_some();
            *open += u32::from(is_earned || roll.is_open_to(service.man.character, rules));
            *earned += u32::from(is_earned);
            *passed += u32::from(lessons().any(|lesson| lesson.passed));
            *changed += u32::from(lessons().any(Lesson::changed_anything));
        }
    }

    fn settle(&mut self, sums: &mut RollSums) {
        let Self { battles, disobeyed, was_routed, rolls } = std::mem::take(self);
        sums.disobeyed.add(disobeyed, battles);
        sums.was_routed.add(was_routed, battles);
        for (roll, [open, earned, passed, changed]) in rolls.into_iter().enumerate() {
            sums.earned[roll].add(earned, open);
            sums.passed[roll].add(passed, earned);
            sums.changed[roll].add(changed, open);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OfficerSums {
    /// For the start and after each battle, the number of campaigns in which the officer has each rating.
    pub(super) ratings: Vec<Vec<u64>>,
    /// For each battle, the number of campaigns in which the officer had his first promotion there.
    pub first_promotions: Vec<u64>,
    pub(super) change: Mean,
    /// The campaigns that he ended above and below his first rating.
    pub rose: u64,
    pub sank: u64,
    pub rolls: RollSums,
}
merge_fields!(OfficerSums: ratings, first_promotions, change, rose, sank, rolls);

/// Three means in half points: the actual score, the score with ratings frozen, and their difference.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct ScoreSums {
    means: [Mean; 3],
}
merge_fields!(ScoreSums: means);

impl ScoreSums {
    fn add(&mut self, [actual, frozen]: [u32; 2]) {
        let values = [i64::from(actual), i64::from(frozen), i64::from(actual) - i64::from(frozen)];
        self.means.iter_mut().zip(values).for_each(|(mean, value)| mean.add(value));
    }

    fn scores(&self, battles: usize) -> Scores {
        let ([actual, frozen, gain], full) = (&self.means, 2 * battles as u32);
        Scores { actual: actual.share_of(full), frozen: frozen.share_of(full), gain: gain.difference_of(full, 1) }
    }
}

/// An army's score, beside its score on the same dice with all ratings frozen. Each is `None` if the army did not
/// fight.
#[derive(Clone, Copy, Debug)]
pub struct Scores {
    pub actual: Option<Estimate>,
    pub frozen: Option<Estimate>,
    pub gain: Option<Estimate>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CampaignTally {
    pub campaigns: u64,
    pub officers: Vec<OfficerSums>,
    /// For the start and after each battle, the mean rating of each character's men.
    pub characters: Vec<Vec<Ratio>>,
    /// All men together, under each lever.
    pub levers: Vec<RollSums>,
    /// The share who had a promotion, of the men who started below their cap.
    pub promoted: Ratio,
    /// For each army: over the whole campaign, and then battle by battle.
    scores: Vec<Vec<ScoreSums>>,
    /// The campaign in which ratings changed most often.
    pub liveliest: Highest,
}
merge_fields!(CampaignTally: campaigns, officers, characters, levers, promoted, scores, liveliest);

impl CampaignTally {
    pub fn new(campaign: &Campaign, levers: &[Lever]) -> Self {
        let length = campaign.length();
        let ratings = vec![vec![0; campaign.rules().max_rating.into()]; length + 1];
        let officer = OfficerSums { ratings, first_promotions: vec![0; length], ..OfficerSums::default() };
        Self {
            officers: vec![officer; campaign.officers.len()],
            characters: vec![vec![Ratio::default(); campaign.rules().characters.count()]; length + 1],
            levers: vec![RollSums::default(); levers.len()],
            scores: vec![vec![ScoreSums::default(); length + 1]; campaign.armies.len()],
            ..Self::default()
        }
    }

    /// The army's scores in `battle`, counted from 1.
    pub fn score(&self, army: usize, battle: usize) -> Scores {
        self.scores[army][battle].scores(1)
    }

    /// The army's mean scores over all the battles that it fought.
    pub fn whole_score(&self, campaign: &Campaign, army: usize) -> Scores {
        self.scores[army][0].scores(campaign.battles().filter(|battle| battle.armies.0.contains(&army)).count())
    }
}

#[derive(Clone, Copy)]
struct CareerSoFar {
    first: Brigadier,
    now: Brigadier,
    was_promoted: bool,
    rolls: RollCounts,
}

/// Follows one campaign at a time, and adds it to the tally.
pub(super) struct Tallier<'a> {
    campaign: &'a Campaign,
    levers: &'a [Lever],
    careers: Vec<CareerSoFar>,
    lever_rolls: Vec<RollCounts>,
    half_points: Vec<[u32; 2]>,
    pub tally: CampaignTally,
}

impl<'a> Tallier<'a> {
    pub fn new(campaign: &'a Campaign, levers: &'a [Lever]) -> Self {
        let (lever_rolls, half_points) =
            (vec![RollCounts::default(); levers.len()], vec![[0; 2]; campaign.armies.len()]);
        Self {
            campaign,
            levers,
            careers: Vec::new(),
            lever_rolls,
            half_points,
            tally: CampaignTally::new(campaign, levers),
        }
    }

    pub fn begin(&mut self, men: &[Brigadier]) {
        self.careers.clear();
        self.careers.extend(men.iter().map(|&man| CareerSoFar {
            first: man,
            now: man,
            was_promoted: false,
            rolls: RollCounts::default(),
        }));
        self.note_ratings(0, men);
    }

    fn note_ratings(&mut self, battle: usize, men: &[Brigadier]) {
        let known = &self.campaign.rules().characters;
        let mut characters = vec![(0, 0); known.count()];
        for ((man, career), sums) in men.iter().zip(&mut self.careers).zip(&mut self.tally.officers) {
            career.now = *man;
            sums.ratings[battle][usize::from(man.rating) - 1] += 1;
            let (ratings, count) = &mut characters[known.position(man.character)];
            (*ratings, *count) = (*ratings + u32::from(man.rating), *count + 1);
        }
        self.tally.characters[battle]
            .iter_mut()
            .zip(characters)
            .for_each(|(sums, (ratings, count))| sums.add(ratings, count));
    }

    pub fn add(&mut self, battle: FoughtBattle<'_>) {
        let engagement = &self.campaign.engagements[battle.engagement];
        for service in battle.services {
            let career = &mut self.careers[service.officer];
            career.rolls.add(service, &service.lessons, &engagement.scenario.rules);
            let is_promoted = service.lessons.iter().any(Lesson::is_promotion);
            if is_promoted && !std::mem::replace(&mut career.was_promoted, true) {
                self.tally.officers[service.officer].first_promotions[battle.number - 1] += 1;
            }
            for (lever, counts) in self.levers.iter().zip(&mut self.lever_rolls) {
                let rules = &lever.rules[battle.engagement];
                counts.add(service, &service.under(rules).1, rules);
            }
        }
        self.note_ratings(battle.number, battle.men);
        for side in Side::BOTH {
            let (army, points) =
                (engagement.armies[side], [battle.outcome, battle.frozen].map(|it| it.half_points(side).into()));
            self.tally.scores[army][battle.number].add(points);
            self.half_points[army].iter_mut().zip(points).for_each(|(sum, points)| *sum += points);
        }
    }

    pub fn end(&mut self, number: u64) {
        let tally = &mut self.tally;
        tally.campaigns += 1;
        let changes = self.lever_rolls[0].rolls.iter().map(|[.., changed]| i64::from(*changed)).sum();
        tally.liveliest.offer(changes, number);
        let hopefuls = self
            .careers
            .iter()
            .filter(|career| career.first.rating < career.first.character.cap(self.campaign.rules()));
        tally
            .promoted
            .add(hopefuls.clone().map(|career| u32::from(career.was_promoted)).sum(), hopefuls.count() as u32);
        for (career, sums) in self.careers.iter_mut().zip(&mut tally.officers) {
            let change = i64::from(career.now.rating) - i64::from(career.first.rating);
            sums.change.add(change);
            sums.rose += u64::from(change > 0);
            sums.sank += u64::from(change < 0);
            career.rolls.settle(&mut sums.rolls);
        }
        self.lever_rolls.iter_mut().zip(&mut tally.levers).for_each(|(counts, sums)| counts.settle(sums));
        self.half_points
            .iter_mut()
            .zip(&mut tally.scores)
            .for_each(|(points, sums)| sums[0].add(std::mem::take(points)));
    }
}
