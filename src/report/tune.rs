//! The report of `tune`.

use super::chart::{Axis, Ink, Panel, Plot, Row, Rows};
use super::metric::{self, COLUMNS, figure, name, rounded};
use super::phrase::{capitalized, counted, grouped};
use super::sweep::{rulings, values};
use super::table::{Table, row};
use super::{Block, Report};
use crate::source::{Word, file_text, listing};
use crate::study::CommandLine;
use crate::study::tune::{Finalist, Goal, Meets, Target, TuneResult};

pub const WINNER: &str = "tuned.toml";

/// The line to `run` a cell lacks only its settings.
pub fn report(result: &TuneResult<'_>, run: &CommandLine) -> Report {
    let tune = result.request;
    let mut report = Report::new(
        format!("{}: tuned, seed {}", tune.scenario.name, tune.seed),
        Some(rulings(tune.grid, tune.scenario)),
    );
    let finding =
        result.finalists.first().map_or("The search came upon no legal cell".to_owned(), |best| finding(result, best));
    report
        .say(format!("{finding}.{}", result.finalists.first().map(|best| shortfall(result, best)).unwrap_or_default()));
    report.blocks.push(Block::Main(shown(result)));
    let space = if tune.grid.size() == u64::MAX { "countless".to_owned() } else { grouped(tune.grid.size()) };
    let illegal = if result.cells_illegal > 0 {
        format!(", and passed over {} illegal ones", result.cells_illegal)
    } else {
        String::new()
    };
    let fresh = format!("{} each on fresh dice", counted(tune.count, "battle"));
    report.say(format!(
        "These figures are from {fresh}, with 95% intervals. The search looked at {} of {space} cells{illegal}. In all it took {} of \
         a budget of {}.",
        grouped(result.cells_tried as u64),
        counted(result.battles, "battle"),
        grouped(tune.budget)
    ));
    if tune.is_count_cut {
        report.say("The budget could not pay for as many fresh battles as -n or --precision asks.");
    }
    if let Some(best) = result.finalists.first() {
        let what = "The first of these is also written as tuned.toml, a whole scenario. This fights the same battles:"
            .to_owned();
        report
            .blocks
            .push(Block::Commands(vec![(what, run.clone().flags("--set", changes(result, best)).to_string())]));
        let scenario = file_text(&best.scenario.to_toml());
        report.documents.push((
            WINNER,
            format!("# {finding}.\n# The next `tune` into this folder replaces this file, so edit a copy.\n{scenario}"),
        ));
    }
    report.facts.insert("battles_fought".to_owned(), result.battles.into());
    report.tables.push(("tune", table(result)));
    let guides = if tune.goal.targets().is_empty() { "" } else { " The upright lines bound each target." };
    report.chart(
        "tune",
        finding,
        format!("{}: the best cells, {fresh}, with 95% intervals.{guides}", tune.scenario.name),
        plot(result),
    );
    report
}

/// Each `KEY=VALUE` in which it differs from the scenario.
fn changes(result: &TuneResult<'_>, finalist: &Finalist) -> Vec<String> {
    let settings = result.request.grid.settings(&finalist.cell).into_iter().zip(&finalist.changed);
    settings.filter(|(_, changed)| **changed).map(|(setting, _)| setting).collect()
}

fn described(result: &TuneResult<'_>, finalist: &Finalist) -> String {
    let changes = changes(result, finalist);
    if changes.is_empty() { "the scenario as it stands".to_owned() } else { listing(&changes, "and") }
}

fn finding(result: &TuneResult<'_>, best: &Finalist) -> String {
    let (tune, cell) = (result.request, described(result, best));
    let targets = if tune.goal.targets().len() == 1 { "the target" } else { "the targets" };
    let among = if (result.cells_tried as u64) < tune.grid.size() { " that was tried" } else { "" };
    match (&tune.goal, best.meets) {
        (Goal::Maximize(gauge), Meets::No) => {
            format!("{} is undefined in every cell{among}", capitalized(&name(tune.scenario, *gauge)))
        }
        (Goal::Maximize(gauge), _) => {
            let highest = best.figures.get(*gauge).map_or("undefined".to_owned(), |it| rounded(gauge.metric, it.value));
            format!("{}: the highest found is {highest}, with {cell}", capitalized(&name(tune.scenario, *gauge)))
        }
        (_, Meets::Yes) => format!("You meet {targets} with {cell}"),
        (_, Meets::Unsure) => format!("No cell{among} was shown to meet {targets}, but you may with {cell}"),
        (_, Meets::No) => format!("No cell{among} was found to meet {targets}; the nearest is {cell}"),
    }
}

fn range(target: &Target) -> String {
    let end = |end: f64| {
        if target.gauge.metric.is_share() { format!("{}%", (end * 1e8).round() / 1e6) } else { end.to_string() }
    };
    format!("{} to {}", end(target.low), end(target.high))
}

/// A sentence for each target that it misses or may miss, or for a runner-up that is as good.
fn shortfall(result: &TuneResult<'_>, best: &Finalist) -> String {
    let tune = result.request;
    if let Goal::Maximize(gauge) = tune.goal {
        let overlaps = |other: &&Finalist| {
            other.figures.get(gauge).zip(best.figures.get(gauge)).is_some_and(|(it, best)| it.high >= best.low)
        };
        let level = result.finalists[1..].iter().filter(overlaps).count();
        return if level > 0 {
            format!(" The next {} may be as good.", if level == 1 { "one".to_owned() } else { level.to_string() })
        } else {
            String::new()
        };
    }
    let sentence = |target: &Target| {
        let (found, what) = (best.figures.get(target.gauge), name(tune.scenario, target.gauge));
        let verb = [None, Some("may miss"), Some("misses")][target.is_met(found) as usize]?;
        Some(format!(" It {verb} {} for {what}, with {}.", range(target), figure(target.gauge.metric, found)))
    };
    let more = match best.meets {
        Meets::Unsure if tune.is_count_cut => " A larger --budget may settle it.",
        Meets::Unsure => " A larger -n may settle it.",
        Meets::Yes | Meets::No => "",
    };
    tune.goal.targets().iter().filter_map(sentence).chain([more.to_owned()]).collect()
}

fn keys<'a>(result: &TuneResult<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    result.request.grid.variations.iter().map(|variation| variation.key.as_str())
}

fn shown(result: &TuneResult<'_>) -> Table {
    let (tune, gauges) = (result.request, result.request.goal.gauges());
    let has_targets = !tune.goal.targets().is_empty();
    let figures = gauges.iter().map(|gauge| capitalized(&name(tune.scenario, *gauge)));
    let mut table = Table::new(
        ["Rank", "Changes"].map(String::from).into_iter().chain(has_targets.then(|| "Meets".to_owned())).chain(figures),
    );
    for (finalist, rank) in result.finalists.iter().zip(1_usize..) {
        let figures = gauges.iter().map(|gauge| figure(gauge.metric, finalist.figures.get(*gauge)));
        table.push(row![rank, described(result, finalist), ..has_targets.then(|| finalist.meets.word()), ..figures]);
    }
    table
}

fn table(result: &TuneResult<'_>) -> Table {
    let mut table = Table::new(["rank"].into_iter().chain(keys(result)).chain(["meets"]).chain(COLUMNS));
    for (finalist, rank) in result.finalists.iter().zip(1_usize..) {
        for figures in metric::rows(&finalist.scenario, &finalist.figures) {
            table.push(row![rank, ..values(result.request.grid, &finalist.cell), finalist.meets.word(), ..figures]);
        }
    }
    table
}

fn plot(result: &TuneResult<'_>) -> Plot {
    let tune = result.request;
    let axis = |(at, gauge): (usize, crate::study::Gauge)| {
        let ends = tune.goal.targets().get(at).map_or(Vec::new(), |target| vec![target.low, target.high]);
        Axis {
            label: capitalized(&name(tune.scenario, gauge)),
            percent: gauge.metric.is_share(),
            include: ends.clone(),
            guides: ends,
            ..Axis::default()
        }
    };
    let row = |(finalist, rank): (&Finalist, usize)| {
        let (ink, verdict) = [(Ink::Series(0), "meets"), (Ink::Neutral, "may meet"), (Ink::Series(1), "misses")]
            [finalist.meets as usize];
        let detail =
            if tune.goal.targets().is_empty() { format!("rank {rank}") } else { format!("rank {rank}; {verdict}") };
        Row { detail, ..Row::new(described(result, finalist), ink, tune.readings(&finalist.figures)) }
    };
    let groups = Panel::alone(result.finalists.iter().zip(1..).map(row).collect());
    Plot::Rows(Rows { axes: tune.goal.gauges().into_iter().enumerate().map(axis).collect(), groups, ..Rows::default() })
}
