//! All that a run sums besides its `Summary`: by brigade, by kind of man and by turn, and the battles worth replaying.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::battles::NumberedBattles;
use super::endings::Endings;
use super::record::{ArmyRecord, Record};
use super::summary::Summary;
use crate::battle::Outcome;
use crate::rules::{Brigadier, BySide, Chance, ManKind, Order, Rules, Side};
use crate::scenario::{MOST_BRIGADES, Scenario};
use crate::source::{Word, words};
use crate::stats::{Highest, Mean, Ratio, merge_fields};

/// One brigade over all battles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BrigadeSums {
    pub rolls: Mean,
    pub visits: Mean,
    /// The share of his rolls that were for each `Order`.
    pub sent: [Ratio; Order::ALL.len()],
    pub passed: Ratio,
    pub disobeyed: Ratio,
    /// Orders disobeyed in a battle.
    pub disobeyed_each: Mean,
    pub broke: u64,
}
merge_fields!(BrigadeSums: rolls, visits, sent, passed, disobeyed, disobeyed_each, broke);

/// The rolls of all men of one rating and character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KindSums {
    pub passed: Ratio,
    pub disobeyed: Ratio,
    /// The exact chances of those rolls, in the steps of a `Chance`.
    chances: u128,
}
merge_fields!(KindSums: passed, disobeyed, chances);

impl KindSums {
    /// The mean exact chance of passing, over the rolls that were made.
    pub fn exact(&self) -> f64 {
        self.chances as f64 / (self.passed.whole() as f64 * f64::from(Chance::STEPS))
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunTally {
    pub summary: Summary,
    pub brigades: BySide<Vec<BrigadeSums>>,
    /// By rating, and within that by character.
    kinds: Vec<KindSums>,
    /// The share of brigades on the wanted order, for each turn.
    pub on_order: BySide<Vec<Ratio>>,
    /// How many battles ended in each turn.
    pub last_turns: Vec<u64>,
    pub endings: Endings,
    highlights: BySide<[Highest; Highlight::ALL.len()]>,
}
merge_fields!(RunTally: summary, brigades, kinds, on_order, last_turns, endings, highlights);

impl RunTally {
    pub fn new(scenario: &Scenario) -> Self {
        let turns = usize::from(scenario.turns);
        Self {
            brigades: BySide::new(|side| vec![BrigadeSums::default(); scenario.armies[side].brigades.len()]),
            kinds: vec![KindSums::default(); ManKind::count(&scenario.rules)],
            on_order: BySide::new(|_| vec![Ratio::default(); turns]),
            last_turns: vec![0; turns],
            ..Self::default()
        }
    }

    /// Takes in the battle that `numbered` fought last.
    pub(super) fn add(&mut self, number: u64, numbered: &NumberedBattles<'_>, outcome: &Outcome, record: &Record) {
        self.summary.add(outcome, record);
        self.last_turns[usize::from(outcome.turns) - 1] += 1;
        self.endings.add(outcome);
        for (side, army) in record.armies.iter() {
            for (sums, man) in self.brigades[side].iter_mut().zip(&army.brigades) {
                sums.rolls.add(man.rolls);
                sums.visits.add(man.visits);
                // A share of no rolls adds nothing.
                if man.rolls > 0 {
                    let sent = &man.sent[..numbered.scenario.rules.orders().len()];
                    sums.sent.iter_mut().zip(sent.iter().copied()).for_each(|(share, sent)| share.add(sent, man.rolls));
                    sums.passed.add(man.passed, man.rolls);
                    sums.disobeyed.add(man.disobeyed, man.rolls);
                }
                sums.disobeyed_each.add(man.disobeyed);
                sums.broke += u64::from(man.broke);
            }
            let turns = self.on_order[side].iter_mut().zip(&army.turns[..outcome.turns.into()]);
            turns.for_each(|(sums, turn)| sums.add(turn.on_order, turn.brigades));
            self.add_highlights(number, side, outcome, army);
        }
        self.add_kinds(numbered, record);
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
    fn add_kinds(&mut self, numbered: &NumberedBattles<'_>, record: &Record) {
        let mut totals = ArrayVec::<(usize, [u32; 3]), { 2 * MOST_BRIGADES }>::new();
        let rules = &numbered.scenario.rules;
        for (side, army) in record.armies.iter() {
            for (service, man) in army.brigades.iter().zip(&numbered.staff.0[side]) {
                let Some(man) = man.as_ref().filter(|_| service.rolls > 0) else { continue };
                let (kind, counts) =
                    (man.kind(rules).position(rules), [service.rolls, service.passed, service.disobeyed]);
                match totals.iter_mut().find(|(met, _)| *met == kind) {
                    Some((_, sums)) => sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count),
                    None => totals.push((kind, counts)),
                }
                self.kinds[kind].chances += u128::from(service.chances);
            }
        }
        for &(kind, [rolls, passed, disobeyed]) in &totals {
            self.kinds[kind].passed.add(passed, rolls);
            self.kinds[kind].disobeyed.add(disobeyed, rolls);
        }
    }

    /// Each kind of man that made a roll, by rating and then by character.
    pub fn kinds(&self, rules: &Rules) -> impl Iterator<Item = (Brigadier, &KindSums)> {
        let kinds = rules.men().map(|man| (man, &self.kinds[man.kind(rules).position(rules)]));
        kinds.filter(|(_, sums)| sums.passed.whole() > 0)
    }

    /// The battle, and its count of disobeyed orders or of turns.
    pub fn highlight(&self, side: Side, highlight: Highlight) -> Option<(u64, u64)> {
        self.highlights[side][highlight as usize].get().map(|(measure, number)| (number, measure.unsigned_abs()))
    }
}
