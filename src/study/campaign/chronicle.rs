//! One campaign of many, with everything kept.

use crate::battle::{Outcome, Staff};
use crate::campaign::{Campaign, CampaignPlayer, Service};
use crate::commander::Interrupt;
use crate::dice::Luck;
use crate::rules::Brigadier;
use crate::scenario::Scenario;
use crate::study::replay::Replay;

#[derive(Clone, Debug)]
pub struct Chapter<'a> {
    pub scenario: &'a Scenario,
    pub outcome: Outcome,
    /// The outcome had no man changed since the start.
    pub frozen: Outcome,
    pub services: Vec<Service>,
    /// All men, after this battle's rolls.
    pub men: Vec<Brigadier>,
    luck: Luck,
    staff: Staff,
}

#[derive(Clone, Debug)]
pub struct Chronicle<'a> {
    pub campaign: &'a Campaign,
    pub seed: u64,
    pub number: u64,
    /// All men, as they start.
    pub first: Vec<Brigadier>,
    pub chapters: Vec<Chapter<'a>>,
}

impl<'a> Chronicle<'a> {
    /// Campaign `number` of those with this `seed`.
    pub fn fight(campaign: &'a Campaign, seed: u64, number: u64, interrupt: &Interrupt) -> Self {
        let (mut player, mut chapters) = (CampaignPlayer::new(campaign, interrupt), Vec::new());
        let first = player.begin(seed, number).to_vec();
        player.fight(|battle| {
            chapters.push(Chapter {
                scenario: &campaign.engagements[battle.engagement].scenario,
                outcome: battle.outcome,
                frozen: battle.frozen,
                services: battle.services.to_vec(),
                men: battle.men.to_vec(),
                luck: battle.luck,
                staff: battle.staff.clone(),
            });
        });
        Self { campaign, seed, number, first, chapters }
    }

    /// Replays this campaign's `battle`, counted from 1. `None` if there is no such battle.
    pub fn replay(&self, battle: u64, interrupt: &Interrupt) -> Option<Replay<'a>> {
        let chapter = self.chapters.get(usize::try_from(battle).ok()?.checked_sub(1)?)?;
        let replay = Replay::with_staff(chapter.scenario, chapter.luck, chapter.staff.clone(), interrupt);
        Some(Replay { seed: self.seed, number: battle, campaign: Some(self.number), ..replay })
    }
}
