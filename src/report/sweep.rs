//! The report of `sweep`.

use std::sync::Arc;

use super::chart::{Axis, Heat, HeatCell, Ink, Line, Lines, Panel, Plot};
use super::metric::{COLUMNS, axis, figure, label, name, rounded, rounded_apart, rows, unit};
use super::phrase::{capitalized, counted, grouped};
use super::table::{Cell, LazyRows, Table, row};
use super::{Block, Report, Rulings};
use crate::scenario::Scenario;
use crate::source::Variation;
use crate::stats::Estimate;
use crate::study::findings::sweep::{RankedCell, Spread, SweepFindings};
use crate::study::grid::Grid;
use crate::study::sweep::SweepResult;
use crate::study::{ArmyMetric, Figures, Metric};

const MOST_SHOWN: usize = 60;
/// With more cells than that, only so many of the highest and of the lowest are shown.
const SHOWN_AT_EACH_END: usize = 10;
const MOST_PANELS: usize = 24;
/// A chart has no room for more values across, or for more rows in all its panels together.
const MOST_ACROSS: usize = 1000;
const MOST_DOWN: usize = 240;
const IF_UNCLEAR: &str = " The settings may still matter: try more battles (a larger -n), or `compare` or `sensitivity`, which pair \
                              the battles and so find smaller differences.";
const IF_UNCLEAR_IN_FORMS: &str = " The settings may still matter: try more battles, or another measure.";

/// A column for each setting, then those of `run`.
pub(super) fn columns(grid: &Grid) -> Vec<&str> {
    grid.variations.iter().map(|variation| variation.key.as_str()).chain(COLUMNS).collect()
}

/// A cell's values. A number stays a number.
pub(super) fn values(grid: &Grid, cell: &[usize]) -> Vec<Cell> {
    let choices = grid.variations.iter().zip(cell).map(|(variation, at)| &variation.values[*at]);
    choices
        .map(|choice| if choice.number.is_some() { Cell::Digits(choice.label.clone()) } else { (&choice.label).into() })
        .collect()
}

/// The rows of cell `number`. The armies' names are taken from the scenario of the `first` cell.
pub(super) fn cell_rows(grid: &Grid, first: &Scenario, number: usize, figures: &Figures) -> Vec<Vec<Cell>> {
    let values = values(grid, &grid.cell(number as u64));
    rows(first, figures).map(|row| values.iter().cloned().chain(row).collect()).collect()
}

/// The metrics that the report itself may show. The others are only in its CSV.
fn featured(army_metric: ArmyMetric) -> [Metric; 2] {
    [army_metric.metric, if army_metric.metric == Metric::Score { Metric::Disobeyed } else { Metric::Score }]
}

/// A resumed sweep has only the digits of its table, so every sweep is ranked and drawn from those.
fn round_as_printed(figures: &mut Figures, army_metric: ArmyMetric) {
    for metric in featured(army_metric) {
        let Some(Estimate { value, low, high }) = &mut figures.metrics[army_metric.side][metric as usize] else {
            continue;
        };
        for number in [value, low, high] {
            *number = Cell::Number(*number).plain().parse().unwrap_or(*number);
        }
    }
}

pub fn report(result: SweepResult<'_>, army_metric: ArmyMetric) -> Report {
    let SweepResult { grid, seed, scenario, first, mut cells } = result;
    cells.iter_mut().for_each(|figures| round_as_printed(figures, army_metric));
    let battles = cells.iter().map(|figures| figures.battles).sum::<u64>();
    let size = format!("{}, {}", counted(grid.size(), "cell"), counted(battles, "battle"));
    let mut report = Report::new(
        format!("{}: a sweep of {size}, seed {seed}", scenario.name),
        Some(Rulings::of_grid(grid, scenario)),
    );
    let findings = SweepFindings::of(cells.iter().map(|figures| figures.get(army_metric)));
    let (spread, ends, advice) = told(findings.spread(), grid, army_metric.metric);
    let headline = format!("{}: {spread}", capitalized(&name(scenario, army_metric)));
    report.say(format!("{headline}.{ends}{advice}"));

    let listed = if cells.len() > MOST_SHOWN {
        let all = grouped(grid.size());
        report.say(format!("These are the {SHOWN_AT_EACH_END} highest and the {SHOWN_AT_EACH_END} lowest of {all}."));
        findings.extremes(SHOWN_AT_EACH_END)
    } else {
        (0..cells.len()).collect()
    };
    report.blocks.push(Block::Main(shown(grid, &cells, &listed, army_metric)));
    report.say(format!(
        "All cells met the same dice. In parentheses: the 95% interval. The best of many is flattered by luck; {} confirms its \
         choice on fresh dice.",
        grid.context.flags_or_forms("`tune`", "“How can I balance it?”")
    ));
    let (plot, remark) = plot(grid, &cells, army_metric);
    let subtitle = format!("{}: {size}, on the same dice. {remark}{}", scenario.name, advice.replace('`', ""));
    report.chart("sweep", headline, subtitle, plot);
    report.tables.push(("sweep", table(Arc::clone(grid), first.clone(), cells)));
    report
}

/// It holds only the cells' figures, which take a tenth of the memory that their rows would.
fn table(grid: Arc<Grid>, first: Scenario, cells: Vec<Figures>) -> Table {
    let (table, groups) = (Table::new(columns(&grid)), cells.len());
    let rows_in_group = rows(&first, &Figures::default()).count();
    let make = Arc::new(move |number| cell_rows(&grid, &first, number, &cells[number]));
    Table { lazy_rows: Some(LazyRows { groups, rows_in_group, make }), ..table }
}

/// The headline's claim, a sentence on the two ends, and what to do if they cannot be told apart.
fn told(spread: Spread, grid: &Grid, metric: Metric) -> (String, String, &'static str) {
    let end = |(number, estimate): RankedCell| {
        format!("{} at {}", figure(metric, Some(estimate)), grid.settings(&grid.cell(number as u64)).join(", "))
    };
    let ends = |highest, lowest| format!(" The highest is {}, and the lowest {}.", end(highest), end(lowest));
    match spread {
        Spread::Undefined => ("there is nothing to count in any cell".to_owned(), String::new(), ""),
        Spread::Constant(all) => (format!("{} in every cell", figure(metric, Some(all))), String::new(), ""),
        Spread::Unclear { highest, lowest, overlap } => {
            let why = if overlap { "the intervals overlap" } else { "among so many, luck alone could give these gaps" };
            let advice = grid.context.flags_or_forms(IF_UNCLEAR, IF_UNCLEAR_IN_FORMS);
            (format!("{why}, so this sweep cannot rank the cells"), ends(highest, lowest), advice)
        }
        Spread::Partial { highest, lowest, surer: [above, below] } => {
            let gap = format!(" {} is clearly above {}.", capitalized(&end(above)), end(below));
            (
                "some cells differ, but the highest and the lowest cannot be told apart".to_owned(),
                gap + &ends(highest, lowest),
                "",
            )
        }
        Spread::Clear { highest, lowest, as_high } => {
            let [least, most] = rounded_apart(metric, [lowest.1.value, highest.1.value]);
            let doubt = match as_high as u64 {
                0 => String::new(),
                others => format!(" Of the other cells, {} may be as high as the highest.", grouped(others)),
            };
            (format!("from {least} to {most}"), ends(highest, lowest) + &doubt, "")
        }
    }
}

fn shown(grid: &Grid, cells: &[Figures], listed: &[usize], army_metric: ArmyMetric) -> Table {
    let metrics = &featured(army_metric)[..if grid.variations.len() > 2 { 1 } else { 2 }];
    let settings = grid.variations.iter().map(|variation| grid.context.setting(&variation.key));
    let mut table = Table::new(settings.chain(metrics.iter().map(|metric| label(*metric))));
    for &number in listed {
        let figures =
            metrics.iter().map(|&metric| figure(metric, cells[number].get(ArmyMetric { metric, ..army_metric })));
        table.push(row![..values(grid, &grid.cell(number as u64)), ..figures]);
    }
    table
}

/// The values of a setting that a chart draws: all of them, or evenly spaced ones if there is no room for all.
struct Drawn<'a> {
    variation: &'a Variation,
    name: &'a str,
    step: usize,
}

impl<'a> Drawn<'a> {
    fn new(grid: &'a Grid, variation: &'a Variation, room: usize) -> Self {
        Self { variation, name: grid.context.setting(&variation.key), step: variation.values.len().div_ceil(room) }
    }

    fn positions(&self) -> impl Iterator<Item = usize> {
        (0..self.variation.values.len()).step_by(self.step)
    }

    fn axis(&self) -> Axis {
        Axis::named(self.name, self.positions().map(|at| self.variation.values[at].label.clone()))
    }

    fn remark(&self) -> String {
        match self.step {
            1 => String::new(),
            step => format!(" One in every {step} values of {} is drawn.", self.name),
        }
    }
}

/// The plot, and a sentence for its subtitle.
fn plot(grid: &Grid, cells: &[Figures], army_metric: ArmyMetric) -> (Plot, String) {
    let [rows, columns, others @ ..] = &grid.variations[..] else {
        let variation = &grid.variations[0];
        let drawn = Drawn::new(grid, variation, MOST_ACROSS);
        let numbers: Option<Vec<f64>> = drawn.positions().map(|at| variation.values[at].number).collect();
        let whole = numbers.iter().flatten().all(|number| number.fract() == 0.0);
        let x = if numbers.is_some() {
            Axis { label: drawn.name.to_owned(), whole, ..Axis::default() }
        } else {
            drawn.axis()
        };
        let places = numbers.unwrap_or_else(|| (0..x.names.len()).map(|at| at as f64).collect());
        let point = |(x, at): (f64, usize)| Some((x, cells[at].get(army_metric)?.into()));
        let points = places.into_iter().zip(drawn.positions()).filter_map(point);
        let panels = Panel::alone(vec![Line::new("", Ink::army(army_metric.side), points.collect())]);
        let remark = format!("With 95% intervals.{}", drawn.remark());
        return (Plot::Lines(Lines { x, y: axis(army_metric.metric), panels }), remark);
    };
    let panels: usize = others.iter().map(|variation| variation.values.len()).product();
    let (across, down) =
        (Drawn::new(grid, columns, MOST_ACROSS), Drawn::new(grid, rows, MOST_DOWN / panels.min(MOST_PANELS)));
    let heat = |figure: Estimate| {
        let detail = format!("±{}", unit(army_metric.metric).size(figure.reach()));
        HeatCell { value: figure.value, text: rounded(army_metric.metric, figure.value), detail }
    };
    let panel = |panel: usize| {
        let number = |row: usize, column: usize| (row * columns.values.len() + column) * panels + panel;
        let line =
            |row| across.positions().map(|column| cells[number(row, column)].get(army_metric).map(heat)).collect();
        Panel {
            heading: grid.settings(&grid.cell(panel as u64))[2..].join(", "),
            content: down.positions().map(line).collect(),
        }
    };
    let drawn = (0..panels.min(MOST_PANELS)).map(panel).collect();
    let cut = if panels > MOST_PANELS {
        format!(" The first {MOST_PANELS} of {panels} panels are drawn.")
    } else {
        String::new()
    };
    let plot = Plot::Heat(Heat { x: across.axis(), y: down.axis(), scale: axis(army_metric.metric), panels: drawn });
    (plot, format!("± is the reach of the 95% interval.{cut}{}{}", down.remark(), across.remark()))
}
