//! What careers are worth: an army's score beside its scores on the same dice when some careers are frozen.

use serde::{Deserialize, Serialize};

use super::{CampaignTally, exact_if};
use crate::campaign::Campaign;
use crate::stats::{Estimate, Mean, merge_fields};

/// The means of `Scores`, in half points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ScoreSums {
    means: [Mean; 5],
}
merge_fields!(ScoreSums: means);

impl ScoreSums {
    /// The half points as they were, with all careers frozen, and with only the enemy's frozen.
    pub fn add(&mut self, points: [u32; 3]) {
        let [actual, frozen, alone] = points.map(i64::from);
        let values = [actual, frozen, alone, actual - frozen, alone - frozen];
        self.means.iter_mut().zip(values).for_each(|(mean, value)| mean.add(value));
    }

    /// These are one of so many `looks` at what an army's own careers are worth.
    fn scores(&self, campaign: &Campaign, battles: usize, looks: usize) -> Scores {
        let ([actual, frozen, alone, gain, gain_alone], full) = (&self.means, 2 * battles as u32);
        let difference = |mean: &Mean, looks| exact_if(!campaign.has_careers(), mean.difference_of(full, looks));
        Scores {
            actual: actual.share_of(full),
            frozen: frozen.share_of(full),
            gain: difference(gain, 1),
            alone: alone.share_of(full),
            gain_alone: difference(gain_alone, looks as u64),
        }
    }
}

/// Each is `None` if the army did not fight.
#[derive(Clone, Copy, Debug)]
pub struct Scores {
    pub actual: Option<Estimate>,
    /// With every man as he started.
    pub frozen: Option<Estimate>,
    /// `actual` less `frozen`.
    pub gain: Option<Estimate>,
    /// With careers for this army alone, and its enemies as they started.
    pub alone: Option<Estimate>,
    /// `alone` less `frozen`.
    pub gain_alone: Option<Estimate>,
}

impl CampaignTally {
    /// The army's scores in `battle`, counted from 1. The intervals of `gain_alone` hold for both armies of all battles
    /// together.
    pub fn score(&self, campaign: &Campaign, army: usize, battle: usize) -> Scores {
        self.scores[army][battle].scores(campaign, 1, 2 * campaign.length())
    }

    /// The army's mean scores over all the battles that it fought. The intervals of `gain_alone` hold for all armies
    /// together.
    pub fn whole_score(&self, campaign: &Campaign, army: usize) -> Scores {
        let battles = campaign.battles().filter(|battle| battle.armies.0.contains(&army)).count();
        self.scores[army][0].scores(campaign, battles, campaign.armies.len())
    }
}
