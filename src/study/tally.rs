//! All that a run sums besides its `Summary`: by brigade, by kind of man and by turn, and the battles worth replaying.

use serde::{Deserialize, Serialize};

use super::battles::NumberedBattles;
use super::record::{ArmyRecord, Record};
use super::summary::Summary;
use crate::battle::{BrigadeId, Outcome};
use crate::rules::{Brigadier, BySide, Character, Order, Rules, Side};
use crate::scenario::Scenario;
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
    /// The exact chances of those rolls, in units of `1 / chance_unit`.
    chances: u64,
}
merge_fields!(KindSums: passed, disobeyed, chances);

/// A roll ends on one of `die` faces, or of `die − 1` if ties are rerolled, so this multiple makes every chance a whole
/// number.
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
merge_fields!(RunTally: summary, brigades, kinds, on_order, endings, highlights);

const MOST_KINDS: usize = Rules::HIGHEST_RATING as usize * Character::ALL.len();
const _: () = assert!(MOST_KINDS <= u128::BITS as usize);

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

    /// Takes in the battle that the `numbered` fought last.
    pub(super) fn add(&mut self, number: u64, numbered: &NumberedBattles<'_>, outcome: &Outcome, record: &Record) {
        self.summary.add(outcome, record);
        self.endings[usize::from(outcome.turns) - 1] += 1;
        for (side, army) in record.armies.iter() {
            for (sums, man) in self.brigades[side].iter_mut().zip(&army.brigades) {
                sums.rolls.add(man.rolls);
                sums.visits.add(man.visits);
                sums.sent.iter_mut().zip(man.sent).for_each(|(share, sent)| share.add(sent, man.rolls));
                sums.passed.add(man.passed, man.rolls);
                sums.disobeyed.add(man.disobeyed, man.rolls);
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
        // A bit for each kind of man that rolled, so that the many others can be skipped.
        let mut met = 0_u128;
        let mut totals = [[0; 3]; MOST_KINDS];
        for (side, army) in record.armies.iter() {
            for (index, (service, man)) in army.brigades.iter().zip(&numbered.staff.0[side]).enumerate() {
                let Some(man) = man.filter(|_| service.rolls > 0) else { continue };
                let kind = kind_index(man);
                let [rolls, passed, disobeyed] = totals[kind];
                totals[kind] = [rolls + service.rolls, passed + service.passed, disobeyed + service.disobeyed];
                met |= 1 << kind;
                let odds = numbered.engine.odds(BrigadeId { side, index }, man);
                let chance =
                    u32::from(odds.passing) * chance_unit(&numbered.scenario.rules) as u32 / u32::from(odds.faces);
                self.kinds[kind].chances += u64::from(service.rolls * chance);
            }
        }
        while met != 0 {
            let kind = met.trailing_zeros() as usize;
            let [rolls, passed, disobeyed] = totals[kind];
            self.kinds[kind].passed.add(passed, rolls);
            self.kinds[kind].disobeyed.add(disobeyed, rolls);
            met &= met - 1;
        }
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
