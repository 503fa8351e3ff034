//! Plays one campaign after another, battle by battle.

use super::{Campaign, Engagement, Exploits, ExploitsObserver};
use crate::battle::{BrigadeId, Outcome, Staff};
use crate::commander::Interrupt;
use crate::dice::{Luck, Pool, Purpose};
use crate::engine::Engine;
use crate::rules::{Brigadier, BySide, CareerRoll, Lesson, Recruit, Rules, Side};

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
    /// The outcome on the same dice, had every man stayed as he started the campaign.
    pub frozen: Outcome,
    /// For each side, the outcome on the same dice had its army alone had careers since the start.
    pub alone: BySide<Outcome>,
    pub services: &'a [Service],
    /// All the campaign's men, after this battle's rolls.
    pub men: &'a [Brigadier],
}

/// The man in each of the campaign's posts.
#[derive(Default)]
struct Holders {
    men: Vec<Brigadier>,
    /// The battles that each has served in.
    served: Vec<u32>,
}

impl Holders {
    fn start(&mut self, men: &[Brigadier]) {
        men.clone_into(&mut self.men);
        self.served.clear();
        self.served.resize(men.len(), 0);
    }

    /// Tries the career rows on each man of one `side` of a battle, and hands each service to `keep`.
    fn learn(&mut self, engagement: &Engagement, side: Side, luck: Luck, twin: &Twin, mut keep: impl FnMut(Service)) {
        let [won, lost] = [side, side.enemy()].map(|winner| twin.outcome.is_some_and(|it| it.winner == Some(winner)));
        for (index, officer) in engagement.posts[side].iter().enumerate().filter_map(|(at, post)| Some((at, (*post)?)))
        {
            let (man, served) = (self.men[officer], self.served[officer] + 1);
            let exploits = Exploits { won, lost, served, ..twin.observer.of(BrigadeId { side, index }) };
            let luck = luck.of(Purpose::Career).nth(officer as u64);
            let mut service = Service { officer, man, exploits, lessons: Vec::new(), luck };
            (self.men[officer], service.lessons) = service.under(&engagement.scenario.rules);
            self.served[officer] = if service.lessons.iter().any(Lesson::is_replacement) { 0 } else { served };
            keep(service);
        }
    }
}

/// One battle as it went under one staff.
struct Twin {
    staff: Staff,
    outcome: Option<Outcome>,
    observer: ExploitsObserver,
}

/// Fights one engagement's battles, each under several staffs on the same dice.
struct Battlefield<'a> {
    engagement: &'a Engagement,
    engine: Engine<'a>,
    twins: [Twin; TWINS],
}

/// Both armies have careers; neither has; the first alone has; the second alone has.
const TWINS: usize = 4;

impl<'a> Battlefield<'a> {
    fn new(engagement: &'a Engagement, interrupt: &Interrupt) -> Self {
        let scenario = &engagement.scenario;
        let twin = |_| Twin { staff: Staff::default(), outcome: None, observer: ExploitsObserver::new(scenario) };
        Self { engagement, engine: Engine::new(scenario).interrupted_by(interrupt), twins: std::array::from_fn(twin) }
    }

    /// Each of `staffs` gives the men from whom each side's posts are filled. Equal staffs share one battle.
    fn fight(&mut self, luck: Luck, staffs: [[&[Brigadier]; 2]; TWINS]) -> [(&Twin, Outcome); TWINS] {
        let mut fought = 0;
        let positions = staffs.map(|men| {
            let (earlier, rest) = self.twins.split_at_mut(fought);
            let twin = &mut rest[0];
            for (side, men) in Side::BOTH.into_iter().zip(men) {
                twin.staff.0[side].clear();
                twin.staff.0[side].extend(self.engagement.posts[side].iter().map(|post| post.map(|at| men[at])));
            }
            earlier.iter().position(|earlier| earlier.staff == twin.staff).unwrap_or_else(|| {
                twin.observer.clear();
                twin.outcome = Some(self.engine.fight(luck, &twin.staff, &mut twin.observer));
                fought += 1;
                fought - 1
            })
        });
        positions.map(|at| (&self.twins[at], self.twins[at].outcome.expect("it was just fought")))
    }
}

pub struct CampaignPlayer<'a> {
    campaign: &'a Campaign,
    fields: Vec<Battlefield<'a>>,
    luck: Luck,
    first: Vec<Brigadier>,
    holders: Holders,
    /// Each army's men as they would be if all its enemies stayed as they started. Those battles go otherwise, so these
    /// men have careers of their own.
    alone: Holders,
    services: Vec<Service>,
}

impl<'a> CampaignPlayer<'a> {
    pub fn new(campaign: &'a Campaign, interrupt: &Interrupt) -> Self {
        let fields = campaign.engagements.iter().map(|engagement| Battlefield::new(engagement, interrupt)).collect();
        let (luck, first, holders, alone, services) = Default::default();
        Self { campaign, fields, luck, first, holders, alone, services }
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
        self.holders.start(&self.first);
        self.alone.start(&self.first);
        &self.first
    }

    /// Fights every battle of the campaign that was last begun.
    pub fn fight(&mut self, mut after_each: impl FnMut(FoughtBattle<'_>)) {
        for (index, number) in self.campaign.schedule().zip(1..) {
            let (engagement, luck) = (&self.campaign.engagements[index], self.luck.battle(number as u64));
            let (now, first, alone) = (&self.holders.men[..], &self.first[..], &self.alone.men[..]);
            let [(real, outcome), (_, frozen), one, other] =
                self.fields[index].fight(luck, [[now, now], [first, first], [alone, first], [first, alone]]);
            let alone = BySide([one, other]);
            self.services.clear();
            for side in Side::BOTH {
                self.holders.learn(engagement, side, luck, real, |service| self.services.push(service));
                self.alone.learn(engagement, side, luck, alone[side].0, drop);
            }
            let (staff, services, men) = (&real.staff, &self.services[..], &self.holders.men[..]);
            let alone = BySide::new(|side| alone[side].1);
            after_each(FoughtBattle { number, engagement: index, luck, staff, outcome, frozen, alone, services, men });
        }
    }
}
