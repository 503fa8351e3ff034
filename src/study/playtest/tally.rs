//! What a playtest sums of one game's battles.

use serde::{Deserialize, Serialize};

use super::drama::WatchedBattles;
use super::rule_use::{RuleUse, uses_in};
use super::{Game, Playtest, Variant};
use crate::battle::{Event, Observer, Outcome};
use crate::dice::Luck;
use crate::rules::{BySide, Conduct, Order, Side};
use crate::source::Word;
use crate::stats::{Highest, Mean, Merge, Ratio, merge_fields};
use crate::study::Summary;
use crate::study::battles::NumberedBattles;
use crate::study::endings::Endings;
use crate::study::record::Record;
use crate::trials::Batch;

/// Who won each battle, from the first on. Batches are merged in order, so they are joined end to end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Winners(Vec<Option<Side>>);

impl Merge for Winners {
    fn merge(&mut self, later: Self) {
        self.0.extend(later.0);
    }
}

impl Winners {
    /// Those of `side` in each battle: 2 for a win and 1 for a draw.
    pub fn half_points(&self, side: Side) -> impl Iterator<Item = i64> {
        self.0.iter().map(move |winner| winner.map_or(1, |winner| 2 * i64::from(winner == side)))
    }

    /// The half points of `side` less those in the `other` game, in each battle that both have.
    pub fn leads_over(&self, other: &Self, side: Side) -> impl Iterator<Item = i64> {
        self.half_points(side).zip(other.half_points(side)).map(|(own, other)| own - other)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameTally {
    pub summary: Summary,
    pub winners: Winners,
    // The rest is kept only under `Scripts` and `BothThink`.
    /// 1 for each battle in which nobody on the field disobeyed, and the first of them.
    pub quiet: Mean,
    pub first_quiet: Highest,
    pub endings: Endings,
    /// For each order, the share of its rolls after which the brigadier did each thing.
    pub done: BySide<[[Ratio; Conduct::ALL.len()]; Order::ALL.len()]>,
    /// In the order of `Playtest::rules`.
    pub rules: Vec<RuleUse>,
    pub(super) watched: WatchedBattles,
}
merge_fields!(GameTally: summary, winners, quiet, first_quiet, endings, done, rules, watched);

impl GameTally {
    pub(super) fn of(playtest: &Playtest<'_>, game: &Game, batch: Batch<'_>) -> Self {
        let (scenario, mut tally, mut events) = (&game.scenario, Self::default(), Vec::new());
        let mut battles = NumberedBattles::new(scenario, Luck::seeded(playtest.seed), batch.interrupt);
        let mut record = Record::new(scenario);
        for number in batch {
            let outcome = if matches!(game.variant, Variant::Scripts | Variant::BothThink) {
                let luck = battles.begin(number);
                events.clear();
                let outcome = if playtest.is_reviewed(game.variant, number) {
                    let (outcome, reviews) = battles.engine.fight_reviewed(luck, &battles.staff, &mut events);
                    tally.watched.add(&outcome, &reviews);
                    outcome
                } else {
                    battles.engine.fight(luck, &battles.staff, &mut events)
                };
                record.clear();
                events.iter().for_each(|event| record.see(*event));
                tally.add_details(number, &outcome, &record, &events);
                let uses = uses_in(&playtest.rules, scenario, &battles.staff, &outcome, &events);
                tally.rules.merge(uses.map(|times| RuleUse::of(number, times)).collect());
                outcome
            } else {
                battles.record(number, &mut record)
            };
            tally.summary.add(&outcome, &record);
            tally.winners.0.push(outcome.winner);
        }
        tally
    }

    fn add_details(&mut self, number: u64, outcome: &Outcome, record: &Record, events: &[Event]) {
        let is_quiet = record.armies.0.iter().all(|army| army.total(|man| man.disobeyed) == 0);
        self.quiet.add(is_quiet);
        if is_quiet {
            self.first_quiet.offer(0, number);
        }
        self.endings.add(outcome);
        let mut counts = BySide([[[0; Conduct::ALL.len()]; Order::ALL.len()]; 2]);
        for event in events {
            if let Event::Roll { brigade, sent, reception, .. } = *event {
                // A man who delays will do as he was sent, though he does not yet.
                let done = if reception.passed { sent.into() } else { reception.conduct };
                counts[brigade.side][sent as usize][done as usize] += 1;
            }
        }
        for (shares, counts) in self.done.0.iter_mut().flatten().zip(counts.0.iter().flatten()) {
            shares.iter_mut().zip(counts).for_each(|(share, count)| share.add(*count, counts.iter().sum()));
        }
    }
}
