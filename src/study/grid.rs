//! A scenario under every combination of some settings' values. Each combination is a cell.

use std::ops::Range;

use super::Summary;
use super::battles::NumberedBattles;
use crate::dice::Luck;
use crate::scenario::{Draft, Scenario, sets_thinking};
use crate::source::{Argument, Context, MOST_VALUES, Problem, Problems, Variation, fold};
use crate::stats::Merge;
use crate::trials::{Stop, Trials};

/// The most cells that a sweep fights, or that are all checked before a search.
pub const MOST_CELLS: u64 = MOST_VALUES as u64;
const MOST_KEYS: usize = 32;

/// A value's position for each variation.
pub type GridCell = Vec<usize>;

#[derive(Clone, Debug)]
pub struct Grid {
    pub draft: Draft,
    pub variations: Vec<Variation>,
    pub context: Context,
}

impl Grid {
    pub fn varies_thinking(&self) -> bool {
        self.variations.iter().any(|variation| sets_thinking(&variation.key))
    }

    /// Each of `varied` is `KEY=VALUES`. Every file that a cell needs is read now, and never again.
    pub fn new(mut draft: Draft, varied: &[String], context: &Context) -> Result<Self, Problems> {
        let (mut problems, vary) = (Problems::default(), context.name(Argument::Vary));
        let mut variations: Vec<Variation> = Vec::new();
        for text in varied {
            let Some(mut variation) = problems.note(Draft::variation(text, context)) else { continue };
            if variations.iter().any(|other| fold(&other.key) == fold(&variation.key)) {
                problems.push(Problem::new(
                    format!("`{}` is varied twice", variation.key),
                    format!("list all its values after one {vary}"),
                ));
            }
            variation.values.iter_mut().for_each(|choice| draft.read_document_in(&mut choice.assignment));
            variations.push(variation);
            if variations.iter().map(|variation| variation.values.len()).sum::<usize>() > MOST_VALUES {
                let cause = format!("the values of all {vary} flags are over the limit of {MOST_VALUES}");
                return Err(Problem::new(cause, "take longer steps, or shorter ranges").into());
            }
        }
        if variations.len() > MOST_KEYS {
            problems.push(Problem::new(format!("more than {MOST_KEYS} settings are varied"), "vary fewer"));
        }
        let grid = Self { draft: draft.with_documents_read(), variations, context: context.clone() };
        if problems.is_empty() {
            grid.refuse_covered(&mut problems);
        }
        problems.finish(Some(grid))
    }

    /// It stops counting at the largest number that it can hold.
    pub fn size(&self) -> u64 {
        self.variations.iter().fold(1, |size, variation| size.saturating_mul(variation.values.len() as u64))
    }

    /// Cells are counted from 0, with the last setting changing fastest.
    pub fn cell(&self, mut number: u64) -> GridCell {
        let mut cell = vec![0; self.variations.len()];
        for (position, variation) in cell.iter_mut().zip(&self.variations).rev() {
            let count = variation.values.len() as u64;
            (*position, number) = ((number % count) as usize, number / count);
        }
        cell
    }

    /// Each key of a cell, with its value.
    pub fn values(&self, cell: &[usize]) -> impl Iterator<Item = (&str, &str)> {
        self.variations.iter().zip(cell).map(|(variation, at)| (&*variation.key, &*variation.values[*at].label))
    }

    /// Each setting of a cell with its value, as the user knows it.
    pub fn settings(&self, cell: &[usize]) -> Vec<String> {
        self.values(cell).map(|(key, value)| self.context.setting_at(key, value)).collect()
    }

    pub fn scenario(&self, cell: &[usize]) -> Result<Scenario, Problems> {
        let choices = self.variations.iter().zip(cell).map(|(variation, at)| &variation.values[*at].assignment);
        self.draft
            .varied(choices)
            .map_err(|problems| problems.within(&format!("in the cell {}", self.settings(cell).join(", "))))
    }

    /// Refuses a setting whose values a later one covers, as `army.*.modifier` does those of `army.1.modifier`.
    fn refuse_covered(&self, problems: &mut Problems) {
        for (key, variation) in self.variations.iter().enumerate().filter(|(_, variation)| variation.values.len() > 1) {
            // Whether its two first values differ, when laid with the first values of the first `count` settings.
            let differs = |count: usize| {
                let [first, second] = [0, 1].map(|value| {
                    let laid = self.variations[..count].iter().enumerate();
                    let choices = laid.map(|(at, other)| &other.values[if at == key { value } else { 0 }].assignment);
                    self.draft.varied(choices).ok().map(|scenario| scenario.to_toml())
                });
                first.zip(second).map(|(first, second)| first != second)
            };
            if differs(key + 1) == Some(true) && differs(self.variations.len()) == Some(false) {
                let vary = self.context.name(Argument::Vary);
                let cause = format!("a later {vary} covers `{}`, whose values would never be fought", variation.key);
                problems.push(Problem::new(cause, "vary that setting once, or put the narrower key last"));
            }
        }
    }

    /// Loads every cell, and keeps none. There are at most `MOST_CELLS`.
    pub fn check_all(&self, trials: &Trials) -> Result<Result<(), Problems>, Stop> {
        // A bad value is likeliest at an end of its range, and should not wait behind a hundred thousand good cells.
        let last = self.cell(self.size() - 1);
        let ends = (0..last.len()).map(|key| (0..last.len()).map(|at| if at == key { last[at] } else { 0 }).collect());
        let corners: Vec<GridCell> = [self.cell(0)].into_iter().chain(ends).chain([last.clone()]).collect();
        if let Some(problems) = corners.iter().find_map(|cell| self.scenario(cell).err()) {
            return Ok(Err(problems));
        }
        for numbers in Vec::from_iter(0..self.size()).chunks(1024) {
            let check = |number: &u64| self.scenario(&self.cell(*number)).err();
            if let Some(problems) = trials.map(numbers, check)?.into_iter().flatten().next() {
                return Ok(Err(problems));
            }
        }
        Ok(Ok(()))
    }

    /// What every result depends on, apart from the dice.
    pub fn fingerprint(&self) -> String {
        let values = self.variations.iter().flat_map(|variation| &variation.values);
        let values: Vec<_> =
            values.map(|choice| (choice.assignment.as_typed(), choice.assignment.value().to_toml())).collect();
        format!("{} {values:?}", self.draft.fingerprint())
    }
}

/// Fights the battles with each one's numbers, on the same dice, and hands on each one's position and summary in order.
pub(super) fn fight_each(
    trials: &Trials,
    luck: Luck,
    work: &[(&Scenario, Range<u64>)],
    mut sink: impl FnMut(usize, Summary) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut summary = Summary::default();
    let ranges: Vec<Range<u64>> = work.iter().map(|(_, numbers)| numbers.clone()).collect();
    trials.run_each(
        &ranges,
        |index, batch| NumberedBattles::new(work[index].0, luck, batch.interrupt).summarize(batch),
        |index, part| {
            summary.merge(part);
            let is_whole = summary.battles == ranges[index].end - ranges[index].start;
            if is_whole { sink(index, std::mem::take(&mut summary)) } else { Ok(()) }
        },
    )
}
