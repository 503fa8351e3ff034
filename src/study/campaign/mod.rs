//! `campaign`: what becomes of the brigadiers over many battles.

mod chronicle;
mod lever;
mod tally;

pub use chronicle::{Chapter, Chronicle};
pub use lever::Lever;
pub use tally::{CampaignTally, RollSums, Scores};

use std::sync::{Mutex, PoisonError};

use crate::campaign::{Campaign, CampaignPlayer};
use crate::rules::{CareerRoll, Character, Fate, Rating};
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
                let (mut player, mut tallier) = (CampaignPlayer::new(campaign), Tallier::new(campaign, &levers));
                for number in batch {
                    tallier.begin(player.begin(self.seed, number));
                    player.fight(|battle| tallier.add(battle));
                    tallier.end(number);
                }
                locked().merge(tallier.tally);
            },
            |(), ()| Ok(()),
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
        officer
            .recruit
            .certain_rating(self.campaign.rules())
            .filter(|_| self.campaign.schedule().take(battle).all(|engagement| engagement < officer.joins))
    }

    /// The share of campaigns in which the officer has `rating` after `battle`. Battle 0 is the start.
    pub fn share_rated(&self, officer: usize, battle: usize, rating: Rating) -> Option<Estimate> {
        let count = self.tally.officers[officer].ratings[battle][usize::from(rating) - 1];
        let share = wilson(count, self.tally.campaigns)?;
        Some(if self.certain_rating(officer, battle).is_some() { Estimate::exact(share.value) } else { share })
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
        let rows = || self.campaign.scenarios().flat_map(|scenario| scenario.rules.careers.iter());
        let may_change = rows().any(|row| matches!(row.then.fate, Fate::Becomes | Fate::Replaced));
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
        self.tally.officers[officer].change.between(lowest - highest, highest - lowest)
    }

    /// The share of campaigns in which the officer has had a promotion by the end of `battle`.
    pub fn promoted_by(&self, officer: usize, battle: usize) -> Option<Estimate> {
        wilson(self.tally.officers[officer].first_promotions[..battle].iter().sum(), self.tally.campaigns)
    }

    /// The median number of battles that the officer serves in until his first promotion. `None` if the campaign is too
    /// short to show it.
    pub fn median_wait(&self, officer: usize) -> Option<usize> {
        let is_half = |battle: &usize| self.promoted_by(officer, *battle).is_some_and(|share| share.value >= 0.5);
        (1..=self.campaign.length()).find(is_half).map(|battle| self.campaign.served(officer, battle))
    }

    pub fn highest(&self) -> f64 {
        self.campaign.rules().max_rating.into()
    }
}
