//! How often career rows are earned and passed.

use serde::{Deserialize, Serialize};

use crate::campaign::Service;
use crate::rules::{CareerRoll, Lesson, Rules};
use crate::source::Word;
use crate::stats::{Estimate, Ratio, merge_fields};

/// For each character, the positions of the career rows that such a man may earn.
pub(super) fn open_rows(rules: &Rules) -> Vec<Vec<usize>> {
    let open = |character| (0..rules.careers.len()).filter(move |at| rules.careers[*at].is_open_to(character, rules));
    rules.characters.iter().map(|character| open(character).collect()).collect()
}

/// The battles of one campaign in which a row was open to a man, was earned, passed, and changed something.
#[derive(Clone, Copy, Default)]
pub(super) struct RowCounts {
    open: u32,
    earned: u32,
    passed: u32,
    pub changed: u32,
}

impl RowCounts {
    /// Counts one battle, with the `lessons` that the row gave.
    pub fn add<'a>(&mut self, is_open: bool, lessons: impl Iterator<Item = &'a Lesson> + Clone) {
        let is_earned = lessons.clone().next().is_some();
        // An earlier row of this battle may have given him the character that this one is for.
        self.open += u32::from(is_open || is_earned);
        self.earned += u32::from(is_earned);
        self.passed += u32::from(lessons.clone().any(|lesson| lesson.passed));
        self.changed += u32::from(lessons.clone().any(Lesson::changed_anything));
    }
}

impl std::iter::Sum for RowCounts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, one| Self {
            open: sum.open + one.open,
            earned: sum.earned + one.earned,
            passed: sum.passed + one.passed,
            changed: sum.changed + one.changed,
        })
    }
}

/// The sums behind `RowShares`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RowSums {
    earned: Ratio,
    passed: Ratio,
    pub changed: Ratio,
}
merge_fields!(RowSums: earned, passed, changed);

/// `earned` and `changed` are shares of the battles in which the row was open to the man, and `passed` is a share of
/// those that earned it.
#[derive(Clone, Copy, Debug)]
pub struct RowShares {
    pub earned: Option<Estimate>,
    pub passed: Option<Estimate>,
    pub changed: Option<Estimate>,
}

impl RowSums {
    pub(super) fn add(&mut self, RowCounts { open, earned, passed, changed }: RowCounts) {
        self.earned.add(earned, open);
        self.passed.add(passed, earned);
        self.changed.add(changed, open);
    }

    pub fn shares(&self) -> RowShares {
        RowShares { earned: self.earned.share(), passed: self.passed.share(), changed: self.changed.share() }
    }
}

/// Shares of the battles that a man, or all men, served in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RollSums {
    pub disobeyed: Ratio,
    pub was_routed: Ratio,
    rolls: [RowSums; 2],
}
merge_fields!(RollSums: disobeyed, was_routed, rolls);

impl RollSums {
    /// All the rows that this roll stands for, taken as one.
    pub fn of(&self, roll: CareerRoll) -> &RowSums {
        &self.rolls[roll as usize]
    }
}

/// The counts of one campaign that go into `RollSums`.
#[derive(Clone, Copy, Default)]
pub(super) struct RollCounts {
    battles: u32,
    disobeyed: u32,
    was_routed: u32,
    rolls: [RowCounts; 2],
}

impl RollCounts {
    /// `open` has the rows that were open to the man as he went into the battle.
    pub fn add(&mut self, service: &Service, lessons: &[Lesson], open: &[usize], rules: &Rules) {
        let deeds = service.exploits.deeds(rules);
        self.battles += 1;
        self.disobeyed += u32::from(deeds.disobeyed);
        self.was_routed += u32::from(deeds.was_routed);
        for (roll, counts) in CareerRoll::ALL.iter().zip(&mut self.rolls) {
            let is_open = open.iter().any(|row| rules.careers[*row].then.fate == roll.fate());
            counts.add(is_open, lessons.iter().filter(|lesson| lesson.fate == roll.fate()));
        }
    }

    /// Adds the campaign to the `sums`, and starts again.
    pub fn settle(&mut self, sums: &mut RollSums) {
        let Self { battles, disobeyed, was_routed, rolls } = std::mem::take(self);
        sums.disobeyed.add(disobeyed, battles);
        sums.was_routed.add(was_routed, battles);
        sums.rolls.iter_mut().zip(rolls).for_each(|(sums, counts)| sums.add(counts));
    }
}
