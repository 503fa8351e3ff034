//! Plays one campaign after another, battle by battle.

use super::{Campaign, Engagement, Exploits, ExploitsObserver};
use crate::battle::{BrigadeId, Outcome, Staff};
use crate::dice::{Luck, Pool, Purpose};
use crate::engine::Engine;
use crate::rules::{Brigadier, CareerRoll, Lesson, Recruit, Rules, Side};

/// One man's battle, and what it did to him.
#[derive(Clone, Debug, PartialEq)]
pub struct Service {
    pub officer: usize,
    /// The man as he went into the battle.
    pub man: Brigadier,
    pub exploits: Exploits,
    pub lessons: Vec<Lesson>,
    luck: Luck,
}

impl Service {
    /// What this battle and these dice would do to the man under `rules`: who then holds his post, and the career rows
    /// that he earns.
    pub fn under(&self, rules: &Rules) -> (Brigadier, Vec<Lesson>) {
        let mut man = self.man;
        let die = |purpose| move |faces| self.luck.of(purpose).below(faces);
        let newcomer = || Recruit::default().appoint(rules, die(Purpose::Rating), die(Purpose::Character));
        let throw = |row: usize, dice: &Pool| dice.throw(self.luck.nth(row as u64));
        let lessons = man.learn(self.exploits.deeds(rules), rules, throw, newcomer);
        (man, lessons)
    }

    /// The first row that he earned of those that `roll` stands for.
    pub fn lesson(&self, roll: CareerRoll) -> Option<&Lesson> {
        self.lessons.iter().find(|lesson| lesson.fate == roll.fate())
    }
}

/// A battle that has just been fought.
#[derive(Clone, Copy, Debug)]
pub struct FoughtBattle<'a> {
    /// From 1.
    pub number: usize,
    /// The position of its engagement.
    pub engagement: usize,
    pub luck: Luck,
    pub staff: &'a Staff,
    pub outcome: Outcome,
    /// The outcome on the same dice, had every man kept the rating that he started the campaign with.
    pub frozen: Outcome,
    pub services: &'a [Service],
    /// All the campaign's men, after this battle's rolls.
    pub men: &'a [Brigadier],
}

pub struct CampaignPlayer<'a> {
    campaign: &'a Campaign,
    fields: Vec<(Engine<'a>, ExploitsObserver)>,
    luck: Luck,
    first: Vec<Brigadier>,
    men: Vec<Brigadier>,
    /// The battles that the holder of each post has served in.
    served: Vec<u32>,
    staff: Staff,
    frozen_staff: Staff,
    services: Vec<Service>,
}

impl<'a> CampaignPlayer<'a> {
    pub fn new(campaign: &'a Campaign) -> Self {
        let fields =
            campaign.scenarios().map(|scenario| (Engine::new(scenario), ExploitsObserver::new(scenario))).collect();
        let (luck, first, men, served, staff, frozen_staff, services) = Default::default();
        Self { campaign, fields, luck, first, men, served, staff, frozen_staff, services }
    }

    /// Rolls the men of campaign `number` of this `seed`, and returns them.
    pub fn begin(&mut self, seed: u64, number: u64) -> &[Brigadier] {
        let luck = Luck::seeded(seed).of(Purpose::Campaigns).nth(number);
        let men = self.campaign.officers.iter().zip(0..).map(|(officer, index)| {
            let die = |purpose| move |faces| luck.of(purpose).nth(index).below(faces);
            let rules = &self.campaign.engagements[officer.joins].scenario.rules;
            officer.recruit.appoint(rules, die(Purpose::Rating), die(Purpose::Character))
        });
        self.luck = luck;
        self.first.clear();
        self.first.extend(men);
        self.men.clone_from(&self.first);
        self.served.clear();
        self.served.resize(self.men.len(), 0);
        &self.first
    }

    /// Fights every battle of the campaign that was last begun.
    pub fn fight(&mut self, mut after_each: impl FnMut(FoughtBattle<'_>)) {
        for (index, number) in self.campaign.schedule().zip(1..) {
            let (engagement, (engine, observer)) = (&self.campaign.engagements[index], &mut self.fields[index]);
            let luck = self.luck.battle(number as u64);
            post(&mut self.staff, engagement, &self.men);
            post(&mut self.frozen_staff, engagement, &self.first);
            observer.clear();
            let outcome = engine.fight(luck, &self.staff, observer);
            self.services.clear();
            for side in Side::BOTH {
                for (index, officer) in
                    engagement.posts[side].iter().enumerate().filter_map(|(at, post)| Some((at, (*post)?)))
                {
                    let [won, lost] = [side, side.enemy()].map(|winner| outcome.winner == Some(winner));
                    let (man, served) = (self.men[officer], self.served[officer] + 1);
                    let exploits = Exploits { won, lost, served, ..observer.of(BrigadeId { side, index }) };
                    let luck = luck.of(Purpose::Career).nth(officer as u64);
                    let mut service = Service { officer, man, exploits, lessons: Vec::new(), luck };
                    (self.men[officer], service.lessons) = service.under(&engagement.scenario.rules);
                    self.served[officer] = if service.lessons.iter().any(Lesson::is_replacement) { 0 } else { served };
                    self.services.push(service);
                }
            }
            // If no rating has changed, the battle with frozen ratings is the one just fought.
            let frozen = if self.staff == self.frozen_staff {
                outcome
            } else {
                engine.fight(luck, &self.frozen_staff, observer)
            };
            let (staff, services, men) = (&self.staff, &self.services[..], &self.men[..]);
            after_each(FoughtBattle { number, engagement: index, luck, staff, outcome, frozen, services, men });
        }
    }
}

fn post(staff: &mut Staff, engagement: &Engagement, men: &[Brigadier]) {
    for side in Side::BOTH {
        staff.0[side].clear();
        staff.0[side].extend(engagement.posts[side].iter().map(|post| post.map(|officer| men[officer])));
    }
}
