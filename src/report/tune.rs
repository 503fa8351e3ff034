//! The report of `tune`.

use super::chart::{Axis, Ink, Panel, Plot, Row, Rows};
use super::metric::{self, COLUMNS, figure, name, rounded};
use super::phrase::{capitalized, counted, grouped, round_percent, share};
use super::sweep::values;
use super::table::{Table, row};
use super::{Block, Report, Rulings, Suggestion};
use crate::report::command;
use crate::source::{Word, file_text, listing};
use crate::study::findings::tune::{
    DRAWS, Miss, Shortfall, TuneConclusion, TuneFindings, asks_about_draws, unasked_draws,
};
use crate::study::grid::Grid;
use crate::study::request::{Request, Study};
use crate::study::tune::{Finalist, Meets, Target, TuneResult};
use crate::trials::Amount;

pub const WINNER: &str = "tuned.toml";

pub fn report(result: &TuneResult<'_>, request: &Request) -> Report {
    let (tune, context) = (result.study, &result.study.grid.context);
    let mut report = Report::new(
        format!("{}: tuned, seed {}", tune.scenario.name, tune.seed),
        Some(Rulings::of_grid(tune.grid, tune.scenario)),
    );
    let findings = TuneFindings::of(result);
    let (headline, caveats) = match &findings {
        Some(findings) => (headline(result, findings), caveats(result, findings)),
        None => ("The search came upon no legal cell".to_owned(), String::new()),
    };
    report.say(format!("{headline}.{caveats}"));
    if let Some(draws) = findings.as_ref().and_then(|findings| unasked_draws(&tune.goal, findings.best)) {
        report.say(format!(
            "Beware: {} of its battles are drawn. For a game that someone wins, {}.",
            share(draws),
            context.flags_or_forms(
                "tune with a target for draws too, such as --target army.1.draw=0%..20%",
                "take a cell with fewer draws from the table, or vary other settings"
            )
        ));
    }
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
    if !tune.goal.targets().is_empty() {
        report.say(
            "Any of these cells may have been lucky, so a yes needs an interval that lies well within its target.",
        );
    }
    if tune.is_count_cut {
        let asked = context.flags_or_forms("-n or --precision asks", "you asked for");
        report.say(format!("The budget could not pay for as many fresh battles as {asked}."));
    }
    if let Some(TuneFindings { best, .. }) = findings {
        let run = Request { amount: Some(Amount::Count(tune.count)), ..request.follow_up(Study::Run { each: false }) };
        let what = context.flags_or_forms(
            "The first of these is also written as tuned.toml, a whole scenario. This fights the same battles:",
            "See the same battles of the first of these in full:",
        );
        let sets = Vec::from_iter(changes(tune.grid, best).map(|(key, value)| format!("{key}={value}")));
        report.blocks.push(Block::Commands(vec![Suggestion::changed(what, &run, &sets, command::tuned)]));
        let scenario = file_text(&best.scenario.to_toml());
        report.documents.push((
            WINNER,
            format!(
                "# {headline}.\n# The next `tune` into this folder replaces this file, so edit a copy.\n{scenario}"
            ),
        ));
    }
    report.facts.insert("battles_fought".to_owned(), result.battles.into());
    report.tables.push(("tune", table(result)));
    let guides = if tune.goal.targets().is_empty() { "" } else { " The upright lines bound each target." };
    report.chart(
        "tune",
        headline,
        format!("{}: the best cells, {fresh}, with 95% intervals.{guides}", tune.scenario.name),
        plot(result),
    );
    report
}

/// Each key in which the finalist differs from the scenario, with its value.
fn changes<'a>(grid: &'a Grid, finalist: &Finalist) -> impl Iterator<Item = (&'a str, &'a str)> {
    grid.values(&finalist.cell).zip(&finalist.changed).filter(|(_, changed)| **changed).map(|(setting, _)| setting)
}

fn described(result: &TuneResult<'_>, finalist: &Finalist) -> String {
    let grid = result.study.grid;
    let changes = Vec::from_iter(changes(grid, finalist).map(|(key, value)| grid.context.setting_at(key, value)));
    if changes.is_empty() { "the scenario as it stands".to_owned() } else { listing(&changes, "and") }
}

fn headline(result: &TuneResult<'_>, findings: &TuneFindings<'_>) -> String {
    let (tune, cell) = (result.study, described(result, findings.best));
    let targets = if tune.goal.targets().len() == 1 { "the target" } else { "the targets" };
    let among = if findings.tried_every_cell { "" } else { " that was tried" };
    let subject = |army_metric| capitalized(&name(tune.scenario, army_metric));
    match findings.conclusion {
        TuneConclusion::Undefined(army_metric) => format!("{} is undefined in every cell{among}", subject(army_metric)),
        TuneConclusion::Highest { army_metric, value, .. } => {
            format!(
                "{}: the highest found is {}, with {cell}",
                subject(army_metric),
                rounded(army_metric.metric, value)
            )
        }
        TuneConclusion::Targets { meets, .. } => match meets {
            Meets::Yes => format!("You meet {targets} with {cell}"),
            Meets::Unsure => format!("No cell{among} was shown to meet {targets}; the likeliest is {cell}"),
            Meets::No => format!("No cell{among} was found to meet {targets}; the nearest is {cell}"),
        },
    }
}

fn range(target: &Target) -> String {
    let end = |end: f64| {
        if target.army_metric.metric.is_share() { format!("{}%", (end * 1e8).round() / 1e6) } else { end.to_string() }
    };
    format!("{} to {}", end(target.low), end(target.high))
}

/// A sentence for each target that the best cell misses or may miss, or one for the runners-up that may be as good.
fn caveats(result: &TuneResult<'_>, findings: &TuneFindings<'_>) -> String {
    let tune = result.study;
    let sentence = |Shortfall { target, found, miss }: &Shortfall| {
        let (range, what) = (range(target), name(tune.scenario, target.army_metric));
        let figure = figure(target.army_metric.metric, *found);
        match miss {
            _ if found.is_none() => format!(" It has nothing to count for {what}."),
            Miss::Certain => format!(" It misses {range} for {what}, with {figure}."),
            Miss::Possible => format!(" It may miss {range} for {what}, with {figure}."),
            Miss::ByLuck => format!(" It may miss {range} for {what}: {figure} is too near an end to rule out luck."),
        }
    };
    match &findings.conclusion {
        TuneConclusion::Undefined(_) | TuneConclusion::Highest { as_good: 0, .. } => String::new(),
        TuneConclusion::Highest { as_good, .. } => {
            format!(" {} may be as good.", counted(*as_good as u64, "other cell"))
        }
        TuneConclusion::Targets { meets, shortfalls } => {
            let context = &tune.grid.context;
            let advice = match meets {
                Meets::Unsure if tune.is_count_cut => context.flags_or_forms(" A larger --budget may settle it.", ""),
                Meets::Unsure => {
                    context.flags_or_forms(" More battles (a larger -n) may settle it.", " More battles may settle it.")
                }
                Meets::No => " Try wider ranges, or let other settings change.",
                Meets::Yes => "",
            };
            shortfalls.iter().map(sentence).chain([advice.to_owned()]).collect()
        }
    }
}

fn keys<'a>(result: &TuneResult<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    result.study.grid.variations.iter().map(|variation| variation.key.as_str())
}

fn shown(result: &TuneResult<'_>) -> Table {
    let (tune, mut army_metrics) = (result.study, result.study.goal.army_metrics());
    let has_targets = !tune.goal.targets().is_empty();
    let mut columns =
        Vec::from_iter(["Rank", "Changes"].into_iter().chain(has_targets.then_some("Meets")).map(String::from));
    columns.extend(army_metrics.iter().map(|army_metric| capitalized(&name(tune.scenario, *army_metric))));
    if !asks_about_draws(&tune.goal) {
        columns.push(metric::label(DRAWS.metric).to_owned());
        army_metrics.push(DRAWS);
    }
    let mut table = Table::new(columns);
    for (finalist, rank) in result.finalists.iter().zip(1_usize..) {
        let figures =
            army_metrics.iter().map(|army_metric| figure(army_metric.metric, finalist.figures.get(*army_metric)));
        table.push(row![rank, described(result, finalist), ..has_targets.then(|| finalist.meets.word()), ..figures]);
    }
    table
}

fn table(result: &TuneResult<'_>) -> Table {
    let mut table = Table::new(["rank"].into_iter().chain(keys(result)).chain(["meets"]).chain(COLUMNS));
    for (finalist, rank) in result.finalists.iter().zip(1_usize..) {
        for figures in metric::rows(&finalist.scenario, &finalist.figures) {
            table.push(row![rank, ..values(result.study.grid, &finalist.cell), finalist.meets.word(), ..figures]);
        }
    }
    table
}

fn plot(result: &TuneResult<'_>) -> Plot {
    let tune = result.study;
    let axis = |(at, army_metric): (usize, crate::study::ArmyMetric)| {
        let ends = tune.goal.targets().get(at).map_or(Vec::new(), |target| vec![target.low, target.high]);
        Axis {
            label: capitalized(&name(tune.scenario, army_metric)),
            percent: army_metric.metric.is_share(),
            include: ends.clone(),
            guides: ends,
            ..Axis::default()
        }
    };
    let row = |(finalist, rank): (&Finalist, usize)| {
        let (ink, verdict) =
            [(Ink::Series(0), "meets"), (Ink::Neutral, "unsure"), (Ink::Series(1), "misses")][finalist.meets as usize];
        let verdict = (!tune.goal.targets().is_empty()).then(|| verdict.to_owned());
        let draws = unasked_draws(&tune.goal, finalist).map(|draws| format!("{} drawn", round_percent(draws.value)));
        let detail = Vec::from_iter([format!("rank {rank}")].into_iter().chain(verdict).chain(draws)).join("; ");
        Row { detail, ..Row::new(described(result, finalist), ink, tune.readings(&finalist.figures)) }
    };
    let groups = Panel::alone(result.finalists.iter().zip(1..).map(row).collect());
    Plot::Rows(Rows {
        axes: tune.goal.army_metrics().into_iter().enumerate().map(axis).collect(),
        groups,
        ..Rows::default()
    })
}
