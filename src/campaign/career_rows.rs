//! The career rows of a whole campaign, whose battles may have different rules.

use super::Campaign;
use crate::rules::{Career, Character, Fate, Row, RowList};

/// The sums for each brigadier and row must fit in memory.
pub(super) const MOST_CAREER_ROWS: usize = 64;

/// Rows of different battles are one row if they have the same name and do the same.
#[derive(Clone, Debug, PartialEq)]
pub struct CareerRow {
    pub label: String,
    pub fate: Fate,
    pub becomes: Option<Character>,
}

impl Campaign {
    /// The position of a battle's `row` among the campaign's, to which it is added if it is new.
    pub(super) fn list_career_row(&mut self, row: &Row<Career>) -> usize {
        let row = CareerRow { label: row.label(), fate: row.then.fate, becomes: row.then.becomes };
        self.career_rows.iter().position(|known| *known == row).unwrap_or_else(|| {
            self.career_rows.push(row);
            self.career_rows.len() - 1
        })
    }

    pub fn has_careers(&self) -> bool {
        !self.career_rows.is_empty()
    }

    /// Whether any battle has a row with this fate.
    pub fn has_fate(&self, fate: Fate) -> bool {
        self.career_rows.iter().any(|row| row.fate == fate)
    }

    /// Whether the holder of a post may come to have another character.
    pub fn may_change_characters(&self) -> bool {
        self.has_fate(Fate::Becomes) || self.has_fate(Fate::Replaced)
    }

    /// Whether the designer wrote the career rows of any battle himself.
    pub fn has_own_careers(&self) -> bool {
        self.scenarios().any(|scenario| scenario.rules.has_own(RowList::Career))
    }

    /// Whether every character may earn the campaign's `row` in every battle.
    pub fn is_always_open(&self, row: usize) -> bool {
        self.engagements.iter().all(|engagement| {
            let rules = &engagement.scenario.rules;
            let own = engagement.career_rows.iter().position(|position| *position == row);
            own.is_some_and(|own| rules.characters.iter().all(|it| rules.careers[own].is_open_to(it, rules)))
        })
    }

    /// Whether the campaign's `row` takes a roll in any battle.
    pub fn takes_a_roll(&self, row: usize) -> bool {
        let mut rows =
            self.engagements.iter().flat_map(|it| it.career_rows.iter().zip(it.scenario.rules.careers.iter()));
        rows.any(|(position, own)| *position == row && own.then.passes.is_some())
    }
}
