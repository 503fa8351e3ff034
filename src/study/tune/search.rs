//! The search: a first look at many cells, then more battles for those that are still in doubt.

use std::collections::HashSet;

use super::{FINALISTS, Goal, Meets, Target, Tune};
use crate::dice::{Luck, Stream};
use crate::scenario::Scenario;
use crate::stats::{Estimate, Merge};
use crate::study::Summary;
use crate::study::grid::{GridCell, fight_each};
use crate::trials::{Stop, Trials};

/// Fewer battles than this say too little of a cell.
const LEAST_LOOK: u64 = 50;
const FIRST_LOOK: u64 = 200;
/// The limit on cells tried, since each holds its scenario in memory.
const MOST_TRIED: usize = 8192;
/// Intervals are this much wider while searching, since each cell is looked at many times.
const CAUTION: f64 = 1.4;
/// In a large grid, new cells are bred from the `PARENTS` best ones, for so many generations.
const GENERATIONS: u64 = 12;
const PARENTS: usize = 6;

struct TriedCell {
    cell: GridCell,
    scenario: Scenario,
    summary: Summary,
    /// The figure for each of the goal's metrics, with its interval widened by `CAUTION`.
    readings: Vec<Option<Estimate>>,
    merit: f64,
    meets: Meets,
}

pub(super) struct Search<'a> {
    tune: &'a Tune<'a>,
    trials: &'a Trials,
    luck: Luck,
    lots: Stream,
    budget: u64,
    entrants: Vec<TriedCell>,
    seen: HashSet<GridCell>,
    pub spent: u64,
    pub illegal: usize,
}

impl<'a> Search<'a> {
    pub fn new(tune: &'a Tune<'a>, trials: &'a Trials, luck: Luck, budget: u64) -> Self {
        Self {
            tune,
            trials,
            luck,
            lots: luck.stream(),
            budget,
            entrants: Vec::new(),
            seen: HashSet::new(),
            spent: 0,
            illegal: 0,
        }
    }

    pub fn tried(&self) -> usize {
        self.entrants.len()
    }

    /// Searches, and returns the finalists.
    pub fn run(&mut self) -> Result<Vec<(GridCell, Scenario)>, Stop> {
        let size = self.tune.grid.size();
        if size <= MOST_TRIED as u64 && size * LEAST_LOOK <= self.budget / 3 {
            let look = if size <= FINALISTS as u64 { 0 } else { FIRST_LOOK.min(self.budget / 3 / size) };
            self.enter((0..size).map(|number| self.tune.grid.cell(number)).collect(), look)?;
        } else {
            self.explore()?;
        }
        let chosen = match self.tune.goal {
            _ if self.entrants.len() <= FINALISTS => (0..self.entrants.len()).collect(),
            Goal::Maximize(_) => self.race(self.by_merit(0..self.entrants.len()))?,
            Goal::Targets(_) => self.settle()?,
        };
        Ok(chosen
            .into_iter()
            .map(|index| (self.entrants[index].cell.clone(), self.entrants[index].scenario.clone()))
            .collect())
    }

    /// Fights a first `look` of battles in each of `cells` that is new and legal.
    fn enter(&mut self, mut cells: Vec<GridCell>, look: u64) -> Result<(), Stop> {
        cells.retain(|cell| self.seen.insert(cell.clone()));
        cells.truncate(MOST_TRIED - self.entrants.len());
        let (grid, first) = (self.tune.grid, self.entrants.len());
        for (scenario, cell) in self.trials.map(&cells, |cell| grid.scenario(cell).ok())?.into_iter().zip(cells) {
            self.illegal += usize::from(scenario.is_none());
            let (summary, readings, merit, meets) = (Summary::default(), Vec::new(), 0.0, Meets::Unsure);
            self.entrants.extend(scenario.map(|scenario| TriedCell {
                cell,
                scenario,
                summary,
                readings,
                merit,
                meets,
            }));
        }
        self.fight((first..self.entrants.len()).map(|index| (index, look)).collect())
    }

    /// Fights so many more battles in each of these cells, as far as the budget goes.
    fn fight(&mut self, mut more: Vec<(usize, u64)>) -> Result<(), Stop> {
        more.retain_mut(|(_, count)| {
            *count = (*count).min(self.budget - self.spent);
            self.spent += *count;
            *count > 0
        });
        let work = more.iter().map(|&(index, count)| {
            let TriedCell { scenario, summary, .. } = &self.entrants[index];
            (scenario, summary.battles + 1..summary.battles + 1 + count)
        });
        let mut summaries = Vec::new();
        fight_each(self.trials, self.luck, &work.collect::<Vec<_>>(), |_, summary| {
            summaries.push(summary);
            Ok(())
        })?;
        let goal = &self.tune.goal;
        for ((index, _), summary) in more.into_iter().zip(summaries) {
            let entrant = &mut self.entrants[index];
            entrant.summary.merge(summary);
            let read = goal
                .army_metrics()
                .into_iter()
                .map(|army_metric| entrant.summary.metric(&entrant.scenario, army_metric.side, army_metric.metric));
            // An interval that stops at the least or the most possible is not widened past it.
            let widened = |it: Estimate| it.stretched(CAUTION).within(0.0, if it.high == 1.0 { 1.0 } else { f64::MAX });
            entrant.readings = read.map(|figure| figure.map(widened)).collect();
            (entrant.merit, entrant.meets) =
                (goal.merit(&entrant.readings), goal.is_met(&entrant.readings, Target::is_met));
        }
        Ok(())
    }

    fn battles(&self, index: usize) -> u64 {
        self.entrants[index].summary.battles
    }

    /// Those of `indices` that have been fought, the best first; among equals, the least changed.
    fn by_merit(&self, indices: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut sorted: Vec<usize> = indices.filter(|index| self.battles(*index) > 0).collect();
        sorted.sort_by_cached_key(|index| self.tune.changes(&self.entrants[*index].cell));
        sorted.sort_by(|a, b| self.entrants[*b].merit.total_cmp(&self.entrants[*a].merit));
        sorted
    }

    /// Like `by_merit`, with the least changed first among the cells that seem to meet the targets.
    fn by_promise(&self) -> Vec<usize> {
        let mut sorted = self.by_merit(0..self.entrants.len());
        let seems_to_meet = |index: usize| !self.tune.goal.targets().is_empty() && self.entrants[index].merit >= 0.0;
        sorted.sort_by_cached_key(|&index| {
            if seems_to_meet(index) { self.tune.changes(&self.entrants[index].cell) } else { (usize::MAX, 0) }
        });
        sorted
    }

    /// Successive halving: each round has an equal share of what is left, and the worse half drops out.
    fn race(&mut self, mut field: Vec<usize>) -> Result<Vec<usize>, Stop> {
        loop {
            let rounds = u64::from((field.len().div_ceil(FINALISTS)).next_power_of_two().ilog2());
            if rounds == 0 {
                return Ok(field);
            }
            // No cell needs many more battles in the search than will later confirm it.
            let each = ((self.budget - self.spent) / rounds / field.len() as u64).min(2 * self.tune.count);
            let level = field.iter().map(|index| self.battles(*index)).min().unwrap_or(0) + each;
            self.fight(field.iter().map(|index| (*index, level.saturating_sub(self.battles(*index)))).collect())?;
            field = self.by_merit(field.into_iter());
            let ends = |index: &usize| self.entrants[*index].readings[0].map_or((0.0, 0.0), |it| (it.low, it.high));
            let is_beaten = |index: &&usize| self.tune.goal.targets().is_empty() && ends(index).1 < ends(&field[0]).0;
            let in_doubt = field.len() - field.iter().filter(is_beaten).count();
            field.truncate(field.len().div_ceil(2).min(in_doubt).max(FINALISTS));
        }
    }

    /// Doubles the battles of each cell that may or may not meet the targets, unless two less changed cells surely do.
    fn settle(&mut self) -> Result<Vec<usize>, Stop> {
        loop {
            let changes = |index: &usize| self.tune.changes(&self.entrants[*index].cell);
            let order = self.by_promise();
            let sure: Vec<usize> =
                order.iter().copied().filter(|index| self.entrants[*index].meets == Meets::Yes).collect();
            let to_beat = sure.get(1).map(changes);
            let is_open = |index: &usize| {
                self.entrants[*index].meets == Meets::Unsure
                    && self.battles(*index) < self.tune.count
                    && to_beat.is_none_or(|to_beat| changes(index) < to_beat)
            };
            // Each round spends half of the remaining budget, so that the most promising cells can be looked at again.
            let mut room = (self.budget - self.spent).div_ceil(2);
            let open = order.iter().copied().filter(is_open).map(|index| (index, self.battles(index)));
            let more: Vec<_> =
                open.take_while(|(_, count)| room.checked_sub(*count).inspect(|left| room = *left).is_some()).collect();
            if !more.is_empty() {
                self.fight(more)?;
            } else if self.entrants[order[0]].merit < 0.0 {
                return self.race(order.into_iter().take(8 * FINALISTS).collect());
            } else {
                // The least changed may fail when confirmed, so two places go to cells that are safely within.
                let safest = self.by_merit(order.iter().copied());
                let wishes = order.iter().take(FINALISTS - 2).chain(sure.first()).chain(safest.first()).chain(&order);
                let mut seen = HashSet::new();
                return Ok(wishes.copied().filter(|index| seen.insert(*index)).take(FINALISTS).collect());
            }
        }
    }

    /// For a space too large to look at whole: a scatter of cells, and then neighbors of the best, on half the budget.
    fn explore(&mut self) -> Result<(), Stop> {
        let look = (self.budget / 2 / MOST_TRIED as u64).max(FIRST_LOOK.min(self.budget / 200)).max(1);
        let cells = self.budget / 2 / look;
        let home: GridCell = self.tune.home.iter().map(|home| home.unwrap_or(0)).collect();
        let sizes: Vec<usize> = self.tune.grid.variations.iter().map(|variation| variation.values.len()).collect();
        let mut scatter = vec![home.clone()];
        // One small change is the answer that a designer most wants, so those come first.
        let reach = sizes.iter().copied().max().unwrap_or(0);
        let steps = (1..reach)
            .flat_map(|step| (0..sizes.len()).flat_map(move |key| [(key, step as isize), (key, -(step as isize))]));
        let singles = steps.filter_map(|(key, step)| {
            let at = home[key].checked_add_signed(step).filter(|at| *at < sizes[key])?;
            Some([&home[..key], &[at], &home[key + 1..]].concat())
        });
        scatter.extend(singles.take((cells / 5) as usize));
        for turn in scatter.len() as u64..cells / 3 {
            let anywhere = sizes.iter().map(|size| self.lots.draw().below(*size)).collect();
            scatter.push(if turn % 3 == 0 { self.neighbor(&home, &anywhere) } else { anywhere });
        }
        self.enter(scatter, look)?;
        for _ in 0..GENERATIONS {
            // The leaders are looked at again first, or the luckiest would breed and not the best.
            let leaders = self.by_promise().into_iter().take(2 * PARENTS);
            self.fight(leaders.map(|index| (index, look)).take((cells / 6 / GENERATIONS) as usize).collect())?;
            let parents: Vec<GridCell> =
                self.by_promise().iter().take(PARENTS).map(|index| self.entrants[*index].cell.clone()).collect();
            let mut children = Vec::new();
            for turn in (0..cells / 2 / GENERATIONS).take_while(|_| !parents.is_empty()) {
                let mate = if turn % 4 == 0 { &home } else { &parents[self.lots.draw().below(parents.len())] };
                children.push(self.neighbor(&parents[turn as usize % parents.len()], mate));
            }
            self.enter(children, look)?;
        }
        Ok(())
    }

    /// `cell` with one setting taken from `mate` or moved a short way, and with more if that cell has been seen.
    fn neighbor(&mut self, cell: &GridCell, mate: &GridCell) -> GridCell {
        let mut next = cell.clone();
        for _ in 0..8 {
            let key = self.lots.draw().below(cell.len());
            let size = self.tune.grid.variations[key].values.len();
            let stride = 1 << self.lots.draw().below(size.ilog2().max(1) as usize);
            next[key] = match self.lots.draw().below(3) {
                0 => mate[key],
                1 => next[key].saturating_sub(stride),
                _ => (next[key] + stride).min(size - 1),
            };
            if next != *cell && !self.seen.contains(&next) {
                break;
            }
        }
        next
    }
}
