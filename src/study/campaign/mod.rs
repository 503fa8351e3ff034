//! `campaign`: what becomes of the brigadiers over many battles.

mod chronicle;
mod lever;
mod rolls;
mod scores;
mod tally;

pub use chronicle::{Chapter, Chronicle};
pub use lever::Lever;
pub use rolls::{RollSums, RowShares};
pub use scores::Scores;
pub use tally::{CampaignTally, Milestone};

use std::sync::{Mutex, PoisonError};

use crate::campaign::{Campaign, CampaignPlayer};
use crate::rules::{CareerRoll, Character, Rating};
use crate::stats::{Estimate, Mean, Merge, wilson};
use crate::trials::{Amount, Stop, Trials, Workload};
use tally::Tallier;

#[derive(Clone, Copy, Debug)]
pub struct Campaigns<'a> {
    pub campaign: &'a Campaign,
    pub seed: u64,
    pub amount: Amount,
}

#[derive(Clone, Debug)]
pub struct CampaignResult<'a> {
    pub campaign: &'a Campaign,
    pub seed: u64,
    pub levers: Vec<Lever>,
    pub tally: CampaignTally,
}

impl<'a> Campaigns<'a> {
    pub fn fight(self, trials: &Trials) -> Result<CampaignResult<'a>, Stop> {
        self.fight_part(self.amount.into(), trials)
    }

    pub fn fight_part(self, workload: Workload, trials: &Trials) -> Result<CampaignResult<'a>, Stop> {
        let CampaignResult { campaign, levers, tally, .. } = CampaignResult::new(self.campaign, self.seed);
        // A long campaign's tally is large, so each batch is merged into the total at once, and a thread holds only
        // one.
        let total = Mutex::new(tally);
        let locked = || total.lock().unwrap_or_else(PoisonError::into_inner);
        trials.run_until(
            workload,
            &mut (),
            |()| locked().whole_score(campaign, 0).actual.map(|score| score.reach()),
            |batch| {
                let (mut player, mut tallier) =
                    (CampaignPlayer::new(campaign, batch.interrupt), Tallier::new(campaign, &levers));
                for number in batch {
                    tallier.begin(player.begin(self.seed, number));
                    player.fight(|battle| tallier.add(battle));
                    tallier.end(number);
                }
                if !trials.share_memory() {
                    return Some(tallier.tally);
                }
                locked().merge(tallier.tally);
                None
            },
            |(), tally| {
                tally.into_iter().for_each(|tally| locked().merge(tally));
                Ok(())
            },
        )?;
        let tally = std::mem::take(&mut *locked());
        Ok(CampaignResult { campaign, seed: self.seed, levers, tally })
    }
}

impl<'a> CampaignResult<'a> {
    /// A result with no campaigns in it yet.
    pub fn new(campaign: &'a Campaign, seed: u64) -> Self {
        let levers = Lever::all(campaign);
        Self { campaign, seed, tally: CampaignTally::new(campaign, &levers), levers }
    }

    /// The officer's rating after `battle`, if no die can have affected it yet.
    fn certain_rating(&self, officer: usize, battle: usize) -> Option<Rating> {
        let officer = &self.campaign.officers[officer];
        let is_without_effect = |at: usize| at < officer.joins || self.campaign.engagements[at].career_rows.is_empty();
        officer
            .recruit
            .certain_rating(self.campaign.rules())
            .filter(|_| self.campaign.schedule().take(battle).all(is_without_effect))
    }

    /// The share of campaigns in which the officer has `rating` after `battle`. Battle 0 is the start.
    pub fn share_rated(&self, officer: usize, battle: usize, rating: Rating) -> Option<Estimate> {
        let count = self.tally.officers[officer].ratings[battle][usize::from(rating) - 1];
        exact_if(self.certain_rating(officer, battle).is_some(), wilson(count, self.tally.campaigns))
    }

    /// The share of campaigns in which the holder of the officer's post has `character` after `battle`. `None` where no
    /// character can change.
    pub fn share_with_character(&self, officer: usize, battle: usize, character: Character) -> Option<Estimate> {
        let counts = self.tally.officers[officer].characters.get(battle)?;
        let is_stated = self.campaign.officers[officer].recruit.character.is_some();
        let share = wilson(counts[self.campaign.rules().characters.position(character)], self.tally.campaigns);
        exact_if(is_stated && self.campaign.served(officer, battle) == 0, share)
    }

    pub fn mean_rating(&self, officer: usize, battle: usize) -> Option<Estimate> {
        let mut mean = Mean::default();
        self.tally.officers[officer].ratings[battle]
            .iter()
            .zip(1..)
            .for_each(|(count, rating)| mean.add_many(rating, *count));
        let certain = self.certain_rating(officer, battle).map(|rating| Estimate::exact(rating.into()));
        let (lowest, highest) = self.bounds(officer);
        certain.or(mean.between(lowest, highest))
    }

    /// The mean rating of all men of one `character` after `battle`. `None` if there are none.
    pub fn character_rating(&self, character: Character, battle: usize) -> Option<Estimate> {
        self.tally.characters[battle][self.campaign.rules().characters.position(character)].between(1.0, self.highest())
    }

    /// The lowest and the highest rating that the officer can ever have.
    fn bounds(&self, officer: usize) -> (f64, f64) {
        let (recruit, rules) = (self.campaign.officers[officer].recruit, self.campaign.rules());
        let may_change = self.campaign.may_change_characters();
        let characters =
            || rules.characters.iter().filter(|it| may_change || recruit.character.is_none_or(|own| own == *it));
        let may_fall =
            |character| self.campaign.scenarios().any(|it| CareerRoll::Declining.is_open_to(character, &it.rules));
        let lowest = recruit.certain_rating(rules).filter(|_| !may_change && !characters().any(may_fall));
        (lowest.unwrap_or(1).into(), characters().map(|character| character.cap(rules)).max().unwrap_or(1).into())
    }

    /// The officer's last rating less his first.
    pub fn change(&self, officer: usize) -> Option<Estimate> {
        let (lowest, highest) = self.bounds(officer);
        let change = self.tally.officers[officer].change.between(lowest - highest, highest - lowest);
        exact_if(!self.campaign.has_careers(), change)
    }

    /// The shares of campaigns that the officer's post ends above its first rating, and below.
    pub fn ends(&self, officer: usize) -> [Option<Estimate>; 2] {
        let sums = &self.tally.officers[officer];
        [sums.rose, sums.sank].map(|count| self.share_of_campaigns(Milestone::AnyChange, count))
    }

    /// It is exact if the rules cannot bring the `milestone` on which the `count` depends.
    fn share_of_campaigns(&self, milestone: Milestone, count: u64) -> Option<Estimate> {
        exact_if(!milestone.is_in(self.campaign), wilson(count, self.tally.campaigns))
    }

    fn firsts(&self, milestone: Milestone, officer: usize) -> &[u64] {
        &self.tally.officers[officer].firsts[milestone as usize]
    }

    /// The share of campaigns in which the officer's post first reaches the milestone in `battle`, counted from 1.
    pub fn reached_in(&self, milestone: Milestone, officer: usize, battle: usize) -> Option<Estimate> {
        self.share_of_campaigns(milestone, self.firsts(milestone, officer)[battle - 1])
    }

    /// The share of campaigns in which it has done so by the end of `battle`.
    pub fn reached_by(&self, milestone: Milestone, officer: usize, battle: usize) -> Option<Estimate> {
        let share = self.share_of_campaigns(milestone, self.firsts(milestone, officer)[..battle].iter().sum());
        exact_if(battle == 0, share)
    }

    /// The share of campaigns in which it never does.
    pub fn never_reached(&self, milestone: Milestone, officer: usize) -> Option<Estimate> {
        self.share_of_campaigns(milestone, self.tally.campaigns - self.firsts(milestone, officer).iter().sum::<u64>())
    }

    /// The share of all posts that reach the milestone within a campaign.
    pub fn posts_reaching(&self, milestone: Milestone) -> Option<Estimate> {
        exact_if(!milestone.is_in(self.campaign), self.tally.reached[milestone as usize].share())
    }

    /// How one of the campaign's career rows fares with an officer, or with all of them together.
    pub fn row_shares(&self, row: usize, officer: Option<usize>) -> RowShares {
        let shares = officer.map_or(&self.tally.rows, |officer| &self.tally.officers[officer].rows)[row].shares();
        RowShares { passed: exact_if(!self.campaign.takes_a_roll(row), shares.passed), ..shares }
    }

    /// The median number of battles that the officer serves in until his first promotion. `None` if the campaign is too
    /// short to show it.
    pub fn median_wait(&self, officer: usize) -> Option<usize> {
        let is_half = |battle: &usize| {
            self.reached_by(Milestone::Promotion, officer, *battle).is_some_and(|share| share.value >= 0.5)
        };
        (1..=self.campaign.length()).find(is_half).map(|battle| self.campaign.served(officer, battle))
    }

    pub fn highest(&self) -> f64 {
        self.campaign.rules().max_rating.into()
    }
}

/// Drops the interval of a figure on which no die has a say.
fn exact_if(is_certain: bool, figure: Option<Estimate>) -> Option<Estimate> {
    figure.map(|figure| if is_certain { Estimate::exact(figure.value) } else { figure })
}
