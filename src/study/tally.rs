//! What is summed over the battles of a run, and the figures that come of it.

use std::ops::Range;

use super::extent::Extent;
use super::record::{ArmyRecord, Record};
use crate::battle::{BrigadeId, Outcome, Staff};
use crate::odds::count_faces;
use crate::rules::{Brigadier, BySide, Character, Order, Rules, Side};
use crate::scenario::Scenario;
use crate::source::{Word, words};
use crate::stats::{Estimate, Highest, Mean, Ratio, sum_fields, wilson};

words! {
    pub enum Metric {
        Win = "win",
        Draw = "draw",
        Loss = "loss",
        Score = "score",
        Turns = "turns",
        UnitsRouted = "units_routed",
        Visits = "visits",
        Runners = "runners",
        RunnerRolls = "runner_rolls",
        Passed = "passed",
        Disobeyed = "disobeyed",
        Delay = "delay",
        OnOrder = "on_order",
    }
}

impl Metric {
    /// What one battle adds to the metric of `side`: so many, of so many.
    #[inline(always)]
    pub(super) fn observe(self, side: Side, outcome: &Outcome, record: &Record) -> (u32, u32) {
        let army = &record.armies[side];
        let (rolls, turns) = (|| army.total(|man| man.rolls), || army.turns[..outcome.turns.into()].iter());
        match self {
            Self::Win => ((outcome.winner == Some(side)).into(), 1),
            Self::Draw => (outcome.winner.is_none().into(), 1),
            Self::Loss => ((outcome.winner == Some(side.enemy())).into(), 1),
            Self::Score => (outcome.half_points(side).into(), 2),
            Self::Turns => (outcome.turns.into(), 1),
            Self::UnitsRouted => (outcome.routed[side], 1),
            Self::Visits => (army.total(|man| man.visits), 1),
            Self::Runners => (army.runners, 1),
            Self::RunnerRolls => (rolls(), 1),
            Self::Passed => (army.total(|man| man.passed), rolls()),
            Self::Disobeyed => (army.total(|man| man.disobeyed), rolls()),
            Self::Delay => (army.journeys, army.runners),
            Self::OnOrder => (turns().map(|turn| turn.on_order).sum(), turns().map(|turn| turn.brigades).sum()),
        }
    }

    /// Whether it lies from 0 to 1.
    pub fn is_share(self) -> bool {
        matches!(
            self,
            Self::Win | Self::Draw | Self::Loss | Self::Score | Self::Passed | Self::Disobeyed | Self::OnOrder
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct ArmySums {
    wins: u64,
    half_points: Mean,
    routed: Mean,
    visits: Mean,
    runners: Mean,
    rolls: Mean,
    passed: Ratio,
    disobeyed: Ratio,
    delay: Ratio,
    on_order: Ratio,
}
sum_fields!(ArmySums: wins, half_points, routed, visits, runners, rolls, passed, disobeyed, delay, on_order);

/// Enough for every `Metric` of both armies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub battles: u64,
    turns: Mean,
    armies: BySide<ArmySums>,
}
sum_fields!(Summary: battles, turns, armies);

impl Summary {
    pub fn add(&mut self, outcome: &Outcome, record: &Record) {
        self.battles += 1;
        self.turns.add(outcome.turns);
        for side in Side::BOTH {
            let (sums, observe) = (&mut self.armies[side], |metric: Metric| metric.observe(side, outcome, record));
            let add = |ratio: &mut Ratio, (part, whole)| ratio.add(part, whole);
            sums.wins += u64::from(observe(Metric::Win).0);
            sums.half_points.add(observe(Metric::Score).0);
            sums.routed.add(observe(Metric::UnitsRouted).0);
            sums.visits.add(observe(Metric::Visits).0);
            sums.runners.add(observe(Metric::Runners).0);
            sums.rolls.add(observe(Metric::RunnerRolls).0);
            add(&mut sums.passed, observe(Metric::Passed));
            add(&mut sums.disobeyed, observe(Metric::Disobeyed));
            add(&mut sums.delay, observe(Metric::Delay));
            add(&mut sums.on_order, observe(Metric::OnOrder));
        }
    }

    /// `None` where it is undefined, as a share of no rolls is.
    pub fn metric(&self, scenario: &Scenario, side: Side, metric: Metric) -> Option<Estimate> {
        self.metric_within(&Extent::of(scenario), side, metric)
    }

    pub(super) fn metric_within(&self, extent: &Extent, side: Side, metric: Metric) -> Option<Estimate> {
        let (sums, losses) = (&self.armies[side], self.armies[side.enemy()].wins);
        let (turns, men) = (f64::from(extent.turns), f64::from(extent.men[side]));
        let [shortest, longest] = extent.journeys[side].map(f64::from);
        match metric {
            Metric::Win => wilson(sums.wins, self.battles),
            Metric::Draw => wilson(self.battles - sums.wins - losses, self.battles),
            Metric::Loss => wilson(losses, self.battles),
            Metric::Score => sums.half_points.share_of(2),
            Metric::Turns => self.turns.between(1.0, turns),
            Metric::UnitsRouted => sums.routed.between(0.0, extent.units[side].into()),
            Metric::Visits => sums.visits.between(0.0, turns),
            Metric::Runners => sums.runners.between(0.0, men * turns),
            Metric::RunnerRolls => sums.rolls.between(0.0, men * (turns + 1.0)),
            Metric::Passed => sums.passed.share(),
            Metric::Disobeyed => sums.disobeyed.share(),
            Metric::Delay => sums.delay.between(shortest, longest),
            Metric::OnOrder => sums.on_order.share(),
        }
    }

    /// Whether so many `battles` could have left these sums.
    pub(super) fn is_possible(&self, extent: &Extent, battles: u64) -> bool {
        let (turns, [first, second]) = (i32::from(extent.turns), &self.armies.0);
        let draws = battles.checked_sub(first.wins).and_then(|rest| rest.checked_sub(second.wins));
        let is_possible = |(side, sums): (Side, &ArmySums)| {
            let (men, [shortest, longest]) = (i32::from(extent.men[side]), extent.journeys[side]);
            let counts = [
                (sums.half_points, 2),
                (sums.routed, extent.units[side].into()),
                (sums.visits, turns),
                (sums.runners, men * turns),
                (sums.rolls, men * (turns + 1)),
            ];
            counts.iter().all(|(count, most)| count.is_possible(battles, 0, *most))
                && draws.is_some_and(|draws| sums.half_points.sum() == (2 * sums.wins + draws).into())
                && is_obedience([&sums.passed, &sums.disobeyed], battles)
                && sums.rolls.sum() == sums.passed.whole().into()
                && sums.runners.sum() == sums.delay.whole().into()
                && sums.delay.is_possible(battles, longest)
                && sums.delay.part() >= sums.delay.whole() * u64::from(shortest)
                && sums.on_order.is_possible(battles, 1)
        };
        self.battles == battles && self.turns.is_possible(battles, 1, turns) && self.armies.iter().all(is_possible)
    }
}

/// Whether they could be the rolls that were passed and disobeyed in so many `battles`.
fn is_obedience([passed, disobeyed]: [&Ratio; 2], battles: u64) -> bool {
    passed.is_possible(battles, 1) && disobeyed.is_possible(battles, 1) && passed.whole() == disobeyed.whole()
}

/// One brigade over all battles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BrigadeSums {
    pub rolls: Mean,
    pub visits: Mean,
    pub passed: Ratio,
    pub disobeyed: Ratio,
    /// Orders disobeyed in a battle.
    pub disobeyed_each: Mean,
    pub broke: u64,
}
sum_fields!(BrigadeSums: rolls, visits, passed, disobeyed, disobeyed_each, broke);

/// The rolls of all men of one rating and character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KindSums {
    pub passed: Ratio,
    pub disobeyed: Ratio,
    /// The exact chances of those rolls, in units of `1 / chance_unit`.
    chances: u64,
}
sum_fields!(KindSums: passed, disobeyed, chances);

/// A roll ends on one of all faces, or of all but a tie, so this makes every chance a whole number.
fn chance_unit(rules: &Rules) -> usize {
    usize::from(rules.die) * usize::from(rules.die - 1)
}

impl KindSums {
    /// The mean exact chance of passing, over the rolls that were made.
    pub fn exact(&self, rules: &Rules) -> f64 {
        self.chances as f64 / (self.passed.whole() as f64 * chance_unit(rules) as f64)
    }
}

words! {
    /// Why a battle is worth replaying.
    pub enum Highlight {
        DisobedientVictory = "most disobedient victory",
        DisobedientDefeat = "most disobedient defeat",
        SwiftVictory = "swiftest victory",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunTally {
    pub summary: Summary,
    pub brigades: BySide<Vec<BrigadeSums>>,
    /// By rating, and within that by character.
    kinds: Vec<KindSums>,
    /// The share of brigades on the wanted order, for each turn.
    pub on_order: BySide<Vec<Ratio>>,
    /// How many battles ended in each turn.
    pub endings: Vec<u64>,
    highlights: BySide<[Highest; Highlight::ALL.len()]>,
}
sum_fields!(RunTally: summary, brigades, kinds, on_order, endings, highlights);

fn kind_index(man: Brigadier) -> usize {
    usize::from(man.rating - 1) * Character::ALL.len() + man.character as usize
}

impl RunTally {
    pub fn new(scenario: &Scenario) -> Self {
        let turns = usize::from(scenario.turns);
        Self {
            brigades: BySide::new(|side| vec![BrigadeSums::default(); scenario.armies[side].brigades.len()]),
            kinds: vec![KindSums::default(); usize::from(scenario.rules.max_rating) * Character::ALL.len()],
            on_order: BySide::new(|_| vec![Ratio::default(); turns]),
            endings: vec![0; turns],
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, number: u64, scenario: &Scenario, staff: &Staff, outcome: &Outcome, record: &Record) {
        self.summary.add(outcome, record);
        self.endings[usize::from(outcome.turns) - 1] += 1;
        for (side, army) in record.armies.iter() {
            for (sums, man) in self.brigades[side].iter_mut().zip(&army.brigades) {
                sums.rolls.add(man.rolls);
                sums.visits.add(man.visits);
                sums.passed.add(man.passed, man.rolls);
                sums.disobeyed.add(man.disobeyed, man.rolls);
                sums.disobeyed_each.add(man.disobeyed);
                sums.broke += u64::from(man.broke);
            }
            let turns = self.on_order[side].iter_mut().zip(&army.turns[..outcome.turns.into()]);
            turns.for_each(|(sums, turn)| sums.add(turn.on_order, turn.brigades));
            self.add_highlights(number, side, outcome, army);
        }
        self.add_kinds(scenario, staff, record);
    }

    fn add_highlights(&mut self, number: u64, side: Side, outcome: &Outcome, army: &ArmyRecord) {
        let mut offer = |highlight: Highlight, measure: i64| {
            self.highlights[side][highlight as usize].offer(measure, number);
        };
        let (won, disobeyed) = (outcome.winner == Some(side), army.total(|man| man.disobeyed));
        if won {
            offer(Highlight::SwiftVictory, -i64::from(outcome.turns));
        }
        if disobeyed > 0 && outcome.winner.is_some() {
            offer(if won { Highlight::DisobedientVictory } else { Highlight::DisobedientDefeat }, disobeyed.into());
        }
    }

    /// Men of one kind in one battle are summed first, since the battle is the independent sample.
    fn add_kinds(&mut self, scenario: &Scenario, staff: &Staff, record: &Record) {
        let men = || {
            let all = record.armies.iter().flat_map(|(side, army)| {
                army.brigades.iter().enumerate().map(move |(index, service)| (BrigadeId { side, index }, service))
            });
            all.filter(|(_, service)| service.rolls > 0)
                .filter_map(|(brigade, service)| Some((staff.summons(scenario, brigade)?, service)))
        };
        let mut totals = [[0; 3]; Rules::HIGHEST_RATING as usize * Character::ALL.len()];
        for (summons, service) in men() {
            let kind = kind_index(summons.brigadier);
            let [rolls, passed, disobeyed] = totals[kind];
            totals[kind] = [rolls + service.rolls, passed + service.passed, disobeyed + service.disobeyed];
            // Passing does not depend on the order sent.
            let (passing, faces) = count_faces(summons, Order::Hold, |reception| reception.passed);
            self.kinds[kind].chances +=
                u64::from(service.rolls) * (passing * chance_unit(&scenario.rules) / faces) as u64;
        }
        for (sums, [rolls, passed, disobeyed]) in self.kinds.iter_mut().zip(totals).filter(|(_, totals)| totals[0] > 0)
        {
            sums.passed.add(passed, rolls);
            sums.disobeyed.add(disobeyed, rolls);
        }
    }

    /// Whether the battles with these `numbers` could have left it.
    pub(super) fn is_possible(&self, scenario: &Scenario, numbers: &Range<u64>) -> bool {
        let (battles, turns) = (numbers.end - numbers.start, i32::from(scenario.turns));
        let brigade = |sums: &BrigadeSums| {
            [sums.rolls, sums.visits, sums.disobeyed_each].iter().all(|count| count.is_possible(battles, 0, turns + 1))
                && is_obedience([&sums.passed, &sums.disobeyed], battles)
                && sums.rolls.sum() == sums.passed.whole().into()
                && sums.disobeyed_each.sum() == sums.disobeyed.part().into()
                && sums.broke <= battles
        };
        let kind = |sums: &KindSums| {
            is_obedience([&sums.passed, &sums.disobeyed], battles)
                && sums.chances <= sums.passed.whole() * chance_unit(&scenario.rules) as u64
        };
        let endings = || self.endings.iter().map(|count| i128::from(*count));
        let measures = -i64::from(turns)..=u16::MAX.into();
        self.summary.is_possible(&Extent::of(scenario), battles)
            && self.brigades.0.iter().flatten().all(brigade)
            && self.kinds.iter().all(kind)
            && self.on_order.0.iter().flatten().all(|turn| turn.is_possible(battles, 1))
            && endings().sum::<i128>() == battles.into()
            && endings().zip(1..).map(|(count, turn): (i128, i128)| count * turn).sum::<i128>()
                == self.summary.turns.sum()
            && self.highlights.0.iter().flatten().all(|battle| battle.is_possible(numbers, measures.clone()))
    }

    pub(super) fn wins(&self) -> [u64; 2] {
        self.summary.armies.0.each_ref().map(|sums| sums.wins)
    }

    /// Each kind of man that made a roll, by rating and then by character.
    pub fn kinds(&self) -> impl Iterator<Item = (Brigadier, &KindSums)> {
        let men = (1..).flat_map(|rating| Character::ALL.iter().map(move |&character| Brigadier { rating, character }));
        self.kinds.iter().zip(men).filter(|(sums, _)| sums.passed.whole() > 0).map(|(sums, man)| (man, sums))
    }

    /// The battle, and its count of disobeyed orders or of turns.
    pub fn highlight(&self, side: Side, highlight: Highlight) -> Option<(u64, u64)> {
        self.highlights[side][highlight as usize].get().map(|(measure, number)| (number, measure.unsigned_abs()))
    }
}
