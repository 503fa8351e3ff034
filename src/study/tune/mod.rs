//! `tune`: which settings give the game that the designer wants.
//!
//! The search has dice of its own. The best cells are then fought afresh, on the dice of `run`, and only those figures
//! are reported: the search's own would flatter whichever cell was lucky.

mod goal;
mod search;

pub use goal::{Goal, Meets, Target};

use super::Figures;
use super::grid::{Grid, GridCell, MOST_CELLS, fight_each};
use crate::dice::{Luck, Purpose};
use crate::scenario::Scenario;
use crate::source::Problems;
use crate::stats::Estimate;
use crate::trials::{Stop, Trials};
use search::Search;

const FINALISTS: usize = 5;

#[derive(Debug)]
pub struct Tune<'a> {
    pub grid: &'a Grid,
    pub scenario: &'a Scenario,
    pub goal: Goal,
    pub seed: u64,
    /// The battles that confirm each finalist.
    pub count: u64,
    /// Whether the budget made that fewer than was asked.
    pub is_count_cut: bool,
    /// The most battles in all.
    pub budget: u64,
    /// For each setting, the position of the value that the scenario has, if that is among them.
    home: Vec<Option<usize>>,
}

#[derive(Clone, Debug)]
pub struct Finalist {
    pub cell: GridCell,
    pub scenario: Scenario,
    pub figures: Figures,
    pub meets: Meets,
    /// For each setting, whether it differs from the scenario's.
    pub changed: Vec<bool>,
}

#[derive(Debug)]
pub struct TuneResult<'a> {
    pub study: &'a Tune<'a>,
    /// The best first.
    pub finalists: Vec<Finalist>,
    pub cells_tried: usize,
    /// The illegal cells that the search met, where the grid was too large to check beforehand.
    pub cells_illegal: usize,
    /// The search and the confirmation together.
    pub battles: u64,
}

impl<'a> Tune<'a> {
    /// Checks every cell, if there are few enough, and else every value. Without a `budget`, it takes a fifth of the
    /// battles of a full sweep, within 30 to 100 times the `count`.
    pub fn new(
        (grid, scenario): (&'a Grid, &'a Scenario),
        goal: Goal,
        seed: u64,
        (count, budget): (u64, Option<u64>),
        trials: &Trials,
    ) -> Result<Result<Self, Problems>, Stop> {
        let is_enumerable = grid.size() <= MOST_CELLS;
        if is_enumerable && let Err(problems) = grid.check_all(trials)? {
            return Ok(Err(problems));
        }
        let (unchanged, mut home) = (scenario.to_toml(), Vec::new());
        for variation in &grid.variations {
            let is_home = |choice: &crate::source::Choice| {
                grid.draft.varied([&choice.assignment]).map(|it| it.to_toml() == unchanged)
            };
            let alone = trials.map(&variation.values, is_home)?;
            // In a grid that was checked whole, a value may need another setting's to be legal.
            if let Some(Err(problems)) = alone.iter().find(|it| it.is_err() && !is_enumerable) {
                return Ok(Err(problems.clone()));
            }
            home.push(alone.iter().position(|it| matches!(it, Ok(true))));
        }
        let budget = budget.unwrap_or((grid.size() / 5).clamp(30, 100) * count.max(100));
        let affordable = budget / (2 * grid.size().min(FINALISTS as u64));
        let (count, is_count_cut) = (count.min(affordable), affordable < count);
        Ok(Ok(Self { grid, scenario, goal, seed, count, is_count_cut, budget, home }))
    }

    fn changed(&self, cell: &[usize]) -> impl Iterator<Item = bool> {
        self.home.iter().zip(cell).map(|(home, at)| *home != Some(*at))
    }

    /// For each setting, whether the cell changes it. A value that equals the scenario's still counts, if another of
    /// the cell's values would have moved its default.
    fn really_changed(&self, cell: &[usize], scenario: &Scenario) -> Vec<bool> {
        let (mut changed, whole) = (vec![true; cell.len()], scenario.to_toml());
        for (key, _) in self.changed(cell).enumerate().filter(|(_, changed)| !changed) {
            changed[key] = false;
            let laid = self.grid.variations.iter().zip(cell).zip(&changed).filter(|(_, changed)| **changed);
            let without = self.grid.draft.varied(laid.map(|((variation, at), _)| &variation.values[*at].assignment));
            changed[key] = !without.is_ok_and(|without| without.to_toml() == whole);
        }
        changed
    }

    /// How many settings a cell changes, and by how many steps of those that are numbers.
    fn changes(&self, cell: &[usize]) -> (usize, usize) {
        let numbers = self
            .grid
            .variations
            .iter()
            .zip(&self.home)
            .zip(cell)
            .filter(|((it, _), at)| it.values[**at].number.is_some());
        let steps = numbers.map(|((_, home), at)| home.map_or(0, |home| home.abs_diff(*at))).sum();
        (self.changed(cell).filter(|changed| *changed).count(), steps)
    }

    pub fn fight(&'a self, trials: &Trials) -> Result<TuneResult<'a>, Stop> {
        trials.expect(self.budget);
        let kept_back = self.count * self.grid.size().min(FINALISTS as u64);
        let mut search =
            Search::new(self, trials, Luck::seeded(self.seed).of(Purpose::Search), self.budget - kept_back);
        let chosen = search.run()?;
        let work: Vec<_> = chosen.iter().map(|(_, scenario)| (scenario, 1..self.count + 1)).collect();
        let mut finalists = Vec::new();
        fight_each(trials, Luck::seeded(self.seed), &work, |index, summary| {
            let (cell, scenario) = chosen[index].clone();
            let figures = Figures::of(&summary, &scenario);
            let judge = |target: &Target, figure| target.is_confirmed(figure, &scenario, chosen.len());
            let meets = self.goal.is_met(&self.readings(&figures), judge);
            let changed = self.really_changed(&cell, &scenario);
            finalists.push(Finalist { cell, scenario, figures, meets, changed });
            Ok(())
        })?;
        let merit = |finalist: &Finalist| self.goal.merit(&self.readings(&finalist.figures));
        let counts_changes =
            |it: &Finalist| !self.goal.targets().is_empty() && it.meets != Meets::No && merit(it) >= 0.0;
        let changes = |it: &Finalist| {
            if counts_changes(it) {
                (it.changed.iter().filter(|changed| **changed).count(), self.changes(&it.cell).1)
            } else {
                (usize::MAX, 0)
            }
        };
        finalists.sort_by(|a, b| {
            let by_merit = merit(b).total_cmp(&merit(a)).then(self.changes(&a.cell).cmp(&self.changes(&b.cell)));
            (a.meets, changes(a)).cmp(&(b.meets, changes(b))).then(by_merit)
        });
        let battles = search.spent + self.count * finalists.len() as u64;
        Ok(TuneResult { study: self, finalists, cells_tried: search.tried(), cells_illegal: search.illegal, battles })
    }

    /// The figure for each of the goal's metrics.
    pub fn readings(&self, figures: &Figures) -> Vec<Option<Estimate>> {
        self.goal.army_metrics().into_iter().map(|army_metric| figures.get(army_metric)).collect()
    }
}
