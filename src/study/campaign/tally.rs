//! What is summed over campaigns. Each adds one observation to every sum, since its battles are not independent.

use serde::{Deserialize, Serialize};

use super::Lever;
use super::rolls::{RollCounts, RollSums, RowCounts, RowSums, open_rows};
use super::scores::ScoreSums;
use crate::campaign::{Campaign, FoughtBattle};
use crate::rules::{Brigadier, Fate, Lesson, Side};
use crate::stats::{Highest, Mean, Ratio, merge_fields};

/// What may happen in a post.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone {
    Promotion,
    /// Its holder takes another character.
    NewCharacter,
    Replacement,
    AnyChange,
}

impl Milestone {
    const ALL: [Self; 4] = [Self::Promotion, Self::NewCharacter, Self::Replacement, Self::AnyChange];

    pub fn is_reached_by(self, lesson: &Lesson) -> bool {
        match self {
            Self::Promotion => lesson.is_promotion(),
            Self::NewCharacter => lesson.fate == Fate::Becomes && lesson.changed_anything(),
            Self::Replacement => lesson.is_replacement(),
            Self::AnyChange => lesson.changed_anything(),
        }
    }

    /// Whether the campaign has a career row that could bring it.
    pub fn is_in(self, campaign: &Campaign) -> bool {
        match self {
            Self::Promotion => campaign.has_fate(Fate::Rises),
            Self::NewCharacter => campaign.has_fate(Fate::Becomes),
            Self::Replacement => campaign.has_fate(Fate::Replaced),
            Self::AnyChange => campaign.has_careers(),
        }
    }
}

/// The sums of one post, whoever holds it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OfficerSums {
    /// For the start and after each battle, the number of campaigns in which the officer has each rating.
    pub(super) ratings: Vec<Vec<u64>>,
    /// The same for each character. It is empty where no character can change.
    pub(super) characters: Vec<Vec<u64>>,
    /// For each milestone and battle, the number of campaigns in which it was first reached there.
    pub(super) firsts: [Vec<u64>; 4],
    pub(super) change: Mean,
    /// The campaigns that he ended above and below his first rating.
    pub rose: u64,
    pub sank: u64,
    pub rolls: RollSums,
    /// For each of the campaign's career rows.
    pub rows: Vec<RowSums>,
}
merge_fields!(OfficerSums: ratings, characters, firsts, change, rose, sank, rolls, rows);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CampaignTally {
    pub campaigns: u64,
    pub officers: Vec<OfficerSums>,
    /// For the start and after each battle, the mean rating of each character's men.
    pub characters: Vec<Vec<Ratio>>,
    /// All men together, under each lever.
    pub levers: Vec<RollSums>,
    /// All men together, for each of the campaign's career rows.
    pub rows: Vec<RowSums>,
    /// The share who had a promotion, of the men who started below their cap.
    pub promoted: Ratio,
    /// For each milestone, the share of all posts that reached it.
    pub(super) reached: [Ratio; 4],
    /// For each army: over the whole campaign, and then battle by battle.
    pub(super) scores: Vec<Vec<ScoreSums>>,
    /// The campaign in which men changed most often.
    pub liveliest: Highest,
}
merge_fields!(CampaignTally: campaigns, officers, characters, levers, rows, promoted, reached, scores, liveliest);

impl CampaignTally {
    pub fn new(campaign: &Campaign, levers: &[Lever]) -> Self {
        let (length, characters) = (campaign.length(), campaign.rules().characters.count());
        let rows = vec![RowSums::default(); campaign.career_rows.len()];
        let officer = OfficerSums {
            ratings: vec![vec![0; campaign.rules().max_rating.into()]; length + 1],
            characters: vec![vec![0; characters]; if campaign.may_change_characters() { length + 1 } else { 0 }],
            firsts: Milestone::ALL.map(|_| vec![0; length]),
            rows: rows.clone(),
            ..OfficerSums::default()
        };
        Self {
            officers: vec![officer; campaign.officers.len()],
            characters: vec![vec![Ratio::default(); characters]; length + 1],
            levers: vec![RollSums::default(); levers.len()],
            rows,
            scores: vec![vec![ScoreSums::default(); length + 1]; campaign.armies.len()],
            ..Self::default()
        }
    }
}

#[derive(Clone)]
struct CareerSoFar {
    first: Brigadier,
    now: Brigadier,
    reached: [bool; 4],
    rolls: RollCounts,
    rows: Vec<RowCounts>,
}

/// Follows one campaign at a time, and adds it to the tally.
pub(super) struct Tallier<'a> {
    campaign: &'a Campaign,
    levers: &'a [Lever],
    /// For each engagement and character, the career rows that are open to him.
    open: Vec<Vec<Vec<usize>>>,
    careers: Vec<CareerSoFar>,
    lever_rolls: Vec<RollCounts>,
    half_points: Vec<[u32; 3]>,
    pub tally: CampaignTally,
}

impl<'a> Tallier<'a> {
    pub fn new(campaign: &'a Campaign, levers: &'a [Lever]) -> Self {
        Self {
            campaign,
            levers,
            open: campaign.scenarios().map(|scenario| open_rows(&scenario.rules)).collect(),
            careers: Vec::new(),
            lever_rolls: vec![RollCounts::default(); levers.len()],
            half_points: vec![[0; 3]; campaign.armies.len()],
            tally: CampaignTally::new(campaign, levers),
        }
    }

    pub fn begin(&mut self, men: &[Brigadier]) {
        self.careers.clear();
        self.careers.extend(men.iter().map(|&man| CareerSoFar {
            first: man,
            now: man,
            reached: [false; 4],
            rolls: RollCounts::default(),
            rows: vec![RowCounts::default(); self.campaign.career_rows.len()],
        }));
        self.note_men(0, men);
    }

    fn note_men(&mut self, battle: usize, men: &[Brigadier]) {
        let known = &self.campaign.rules().characters;
        let mut characters = vec![(0, 0); known.count()];
        for ((man, career), sums) in men.iter().zip(&mut self.careers).zip(&mut self.tally.officers) {
            let character = known.position(man.character);
            career.now = *man;
            sums.ratings[battle][usize::from(man.rating) - 1] += 1;
            if let Some(counts) = sums.characters.get_mut(battle) {
                counts[character] += 1;
            }
            let (ratings, count) = &mut characters[character];
            (*ratings, *count) = (*ratings + u32::from(man.rating), *count + 1);
        }
        self.tally.characters[battle]
            .iter_mut()
            .zip(characters)
            .for_each(|(sums, (ratings, count))| sums.add(ratings, count));
    }

    pub fn add(&mut self, battle: FoughtBattle<'_>) {
        let engagement = &self.campaign.engagements[battle.engagement];
        let rules = &engagement.scenario.rules;
        for service in battle.services {
            let (career, lessons) = (&mut self.careers[service.officer], &service.lessons[..]);
            let open = &self.open[battle.engagement][rules.characters.position(service.man.character)];
            career.rolls.add(service, lessons, open, rules);
            for (row, position) in engagement.career_rows.iter().enumerate() {
                career.rows[*position].add(open.contains(&row), lessons.iter().filter(|lesson| lesson.row == row));
            }
            let firsts = &mut self.tally.officers[service.officer].firsts;
            for ((milestone, reached), firsts) in Milestone::ALL.iter().zip(&mut career.reached).zip(firsts) {
                if lessons.iter().any(|lesson| milestone.is_reached_by(lesson)) && !std::mem::replace(reached, true) {
                    firsts[battle.number - 1] += 1;
                }
            }
            self.lever_rolls[0].add(service, lessons, open, rules);
            for (lever, counts) in self.levers.iter().zip(&mut self.lever_rolls).skip(1) {
                let rules = &lever.rules[battle.engagement];
                counts.add(service, &service.under(rules).1, open, rules);
            }
        }
        self.note_men(battle.number, battle.men);
        for side in Side::BOTH {
            let army = engagement.armies[side];
            let points = [battle.outcome, battle.frozen, battle.alone[side]].map(|it| it.half_points(side).into());
            self.tally.scores[army][battle.number].add(points);
            self.half_points[army].iter_mut().zip(points).for_each(|(sum, points)| *sum += points);
        }
    }

    pub fn end(&mut self, number: u64) {
        let tally = &mut self.tally;
        tally.campaigns += 1;
        let hopefuls = self
            .careers
            .iter()
            .filter(|career| career.first.rating < career.first.character.cap(self.campaign.rules()));
        let promoted = hopefuls.clone().filter(|career| career.reached[Milestone::Promotion as usize]);
        tally.promoted.add(promoted.count() as u32, hopefuls.count() as u32);
        for (milestone, sums) in tally.reached.iter_mut().enumerate() {
            let posts = self.careers.iter().filter(|career| career.reached[milestone]);
            sums.add(posts.count() as u32, self.careers.len() as u32);
        }
        let mut changes = 0;
        for (row, sums) in tally.rows.iter_mut().enumerate() {
            let all: RowCounts = self.careers.iter().map(|career| career.rows[row]).sum();
            changes += i64::from(all.changed);
            sums.add(all);
        }
        tally.liveliest.offer(changes, number);
        for (career, sums) in self.careers.iter_mut().zip(&mut tally.officers) {
            let change = i64::from(career.now.rating) - i64::from(career.first.rating);
            sums.change.add(change);
            sums.rose += u64::from(change > 0);
            sums.sank += u64::from(change < 0);
            career.rolls.settle(&mut sums.rolls);
            sums.rows.iter_mut().zip(&career.rows).for_each(|(sums, counts)| sums.add(*counts));
        }
        self.lever_rolls.iter_mut().zip(&mut tally.levers).for_each(|(counts, sums)| counts.settle(sums));
        self.half_points
            .iter_mut()
            .zip(&mut tally.scores)
            .for_each(|(points, sums)| sums[0].add(std::mem::take(points)));
    }
}
