//! `campaign`: what becomes of the brigadiers over many battles.

mod chronicle;
mod lever;
mod tally;

pub use chronicle::Chronicle;
pub use lever::Lever;
pub use tally::{CampaignTally, RollSums, Scores};

use crate::campaign::{Campaign, March};
use crate::rules::Rating;
use crate::stats::{Estimate, Mean, Merge, wilson};
use crate::trials::{Amount, Stop, Trials};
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
        let (campaign, levers) = (self.campaign, Lever::all(self.campaign));
        let mut tally = CampaignTally::new(campaign, &levers);
        trials.run_until(
            self.amount,
            &mut tally,
            |tally| tally.whole_score(campaign, 0).actual.map(|score| score.reach()),
            |batch| {
                let (mut march, mut tallier) = (March::new(campaign), Tallier::new(campaign, &levers));
                for number in batch {
                    tallier.begin(march.set_out(self.seed, number));
                    march.fight(|battle| tallier.add(battle));
                    tallier.end(number);
                }
                tallier.tally
            },
            |tally, more| {
                tally.merge(more);
                Ok(())
            },
        )?;
        Ok(CampaignResult { campaign, seed: self.seed, levers, tally })
    }
}

impl CampaignResult<'_> {
    /// His rating after `battle`, where no die has had a say in it yet.
    fn certain_rating(&self, officer: usize, battle: usize) -> Option<Rating> {
        let officer = &self.campaign.officers[officer];
        officer
            .recruit
            .certain_rating(self.campaign.rules())
            .filter(|_| self.campaign.schedule().take(battle).all(|engagement| engagement < officer.joins))
    }

    /// The share of campaigns in which he has `rating` after `battle`. Battle 0 is the start.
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
        certain.or(mean.between(1.0, self.highest()))
    }

    /// His last rating less his first.
    pub fn change(&self, officer: usize) -> Option<Estimate> {
        self.tally.officers[officer].change.between(1.0 - self.highest(), self.highest() - 1.0)
    }

    /// The share of campaigns in which he has had a promotion by the end of `battle`.
    pub fn promoted_by(&self, officer: usize, battle: usize) -> Option<Estimate> {
        wilson(self.tally.officers[officer].first_promotions[..battle].iter().sum(), self.tally.campaigns)
    }

    /// The first battle by which he has had a promotion in half the campaigns, if any.
    pub fn median_wait(&self, officer: usize) -> Option<usize> {
        (1..=self.campaign.length())
            .find(|battle| self.promoted_by(officer, *battle).is_some_and(|share| share.value >= 0.5))
    }

    pub fn highest(&self) -> f64 {
        self.campaign.rules().max_rating.into()
    }
}
