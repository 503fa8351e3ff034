//! The report of `compare`: a verdict, the differences, and why.

pub mod tournament;

use super::chart::{Axis, Ink, Panel, Plot, Row, Rows};
use super::metric::{figure, label};
use super::phrase::{counted, grouped, points, share};
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::source::{Word, listing};
use crate::stats::Estimate;
use crate::study::Metric;
use crate::study::compare::{CompareResult, Lineup, Varies, Verdict};

const COLUMNS: &str = "candidate,score,low,high,diff,diff_low,diff_high,verdict,n";
const WHY: [(Metric, &str); 5] = [
    (Metric::Visits, "Visits"),
    (Metric::Runners, "Runners"),
    (Metric::Delay, "Journey"),
    (Metric::Disobeyed, "Disobeyed"),
    (Metric::OnOrder, "On order"),
];

/// One line of the main table.
struct Entry<'a> {
    name: &'a str,
    score: Option<Estimate>,
    difference: Option<Estimate>,
    verdict: Verdict,
    battles: u64,
    /// Every battle ended as the baseline's did.
    is_alike: bool,
}

fn table(entries: &[Entry<'_>]) -> Table {
    let mut table = Table::headed(COLUMNS);
    for it in entries {
        table.push(row![
            it.name,
            ..Cell::estimate(it.score),
            ..Cell::estimate(it.difference),
            it.verdict.word(),
            it.battles
        ]);
    }
    table
}

fn shown(entries: &[Entry<'_>]) -> Table {
    let mut table = Table::new(["Candidate", "Score", "Points above the baseline", "Verdict", "Battles"]);
    for it in entries {
        let difference = if it.verdict == Verdict::Baseline { String::new() } else { points(it.difference) };
        table.push(row![it.name, share(it.score), difference, it.verdict.word(), grouped(it.battles)]);
    }
    table
}

fn lead(entry: &Entry<'_>) -> f64 {
    entry.difference.map_or(0.0, |difference| difference.value)
}

/// Those with one verdict, the furthest from the baseline first.
fn judged<'a>(entries: &'a [Entry<'a>], verdict: Verdict) -> Vec<&'a Entry<'a>> {
    let mut found: Vec<&Entry<'_>> = entries.iter().filter(|entry| entry.verdict == verdict).collect();
    found.sort_by(|a, b| lead(b).abs().total_cmp(&lead(a).abs()));
    found
}

/// Whoever has the highest score among `entries`.
fn highest(entries: &[&Entry<'_>]) -> String {
    let score = |entry: &Entry<'_>| entry.score.map_or(0.0, |score| score.value);
    let most = entries.iter().map(|entry| score(entry)).fold(0.0, f64::max);
    listing(&entries.iter().filter(|entry| score(entry) == most).map(|entry| entry.name).collect::<Vec<_>>(), "and")
}

/// The finding in a line. It claims no order among rivals, which were held against the baseline alone.
fn headline(entries: &[Entry<'_>]) -> String {
    let baseline = entries[0].name;
    let names = |entries: &[&Entry<'_>]| listing(&entries.iter().map(|entry| entry.name).collect::<Vec<_>>(), "and");
    let (better, worse) = (judged(entries, Verdict::Better), judged(entries, Verdict::Worse));
    match (&better[..], worse.len()) {
        ([one], _) => format!("{} is better than {baseline}, by {:.1} points", one.name, lead(one) * 100.0),
        ([_, _] | [_, _, _], _) => format!("{} are better than {baseline}", names(&better)),
        ([_, ..], _) => format!("{} candidates are better than {baseline}", better.len()),
        ([], 1) if entries.len() == 2 => {
            format!("{} is worse than {baseline}, by {:.1} points", worse[0].name, -lead(worse[0]) * 100.0)
        }
        ([], count) if count == entries.len() - 1 => format!("{baseline} is better than every other candidate"),
        ([], 0) if entries.iter().all(|entry| entry.is_alike) => {
            format!("No difference: every candidate's battles ended as those of {baseline} did")
        }
        ([], 0) => format!("Too close to call: no candidate clearly differs from {baseline}"),
        ([], _) => format!("No candidate is clearly better than {baseline}"),
    }
}

fn differences_plot(entries: &[Entry<'_>], controls: &[Entry<'_>]) -> Plot {
    let rows = |entries: &[Entry<'_>], is_control: bool| {
        let row = |entry: &Entry<'_>| {
            let ink = match entry.verdict {
                Verdict::Better if !is_control => Ink::Series(0),
                Verdict::Worse if !is_control => Ink::Series(1),
                _ => Ink::Neutral,
            };
            let verdict =
                if is_control { String::new() } else { format!("{}; ", entry.verdict.word().replace('-', " ")) };
            let detail = format!("{verdict}scores {}", share(entry.score));
            Row { detail, ..Row::new(entry.name, ink, [entry.difference]) }
        };
        entries.iter().map(row).collect()
    };
    let groups = vec![
        Panel { heading: String::new(), content: rows(entries, false) },
        Panel { heading: "The control, outside the rules".to_owned(), content: rows(controls, true) },
    ];
    Plot::Rows(Rows {
        axes: vec![Axis::points(&format!("Points of score above {}", entries[0].name))],
        groups,
        ..Rows::default()
    })
}

fn subject(lineup: &Lineup) -> String {
    let (scenario, army) = (&lineup.scenario, &lineup.scenario.armies[lineup.side].name);
    format!("{}: {} for {army}", scenario.name, lineup.varies.word().replace('-', " "))
}

pub fn report(result: &CompareResult<'_>) -> Report {
    let lineup = result.lineup;
    let entry = |index: usize| Entry {
        name: &lineup.candidates[index].name,
        score: result.metric(index, Metric::Score),
        difference: result.difference(index),
        verdict: result.verdict(index),
        battles: result.battles(index),
        is_alike: result.is_like_the_baseline(index),
    };
    let of_kind = |is_control| {
        (0..lineup.candidates.len()).filter(move |index| lineup.candidates[*index].is_control == is_control)
    };
    let [entries, controls] = [false, true].map(|is_control| of_kind(is_control).map(entry).collect::<Vec<_>>());
    let mut rulings = Rulings::of_battle(&lineup.candidates[0].scenario);
    if lineup.varies == Varies::RuleSets {
        lineup.candidates[1..]
            .iter()
            .for_each(|other| rulings.add_other(&other.name, &other.scenario, &lineup.candidates[0].scenario));
    }
    let mut report = Report::new(format!("{}, seed {}", subject(lineup), result.seed), Some(rulings));
    let doubts =
        of_kind(false).filter(|index| result.verdict(*index) == Verdict::TooClose).map(|index| doubt(result, index));
    let better = judged(&entries, Verdict::Better);
    let top = (better.len() > 1).then(|| {
        format!(
            "Of these, {} scored highest, but they were not tested against each other: for that, list one of them first.",
            highest(&better)
        )
    });
    report.say([format!("{}.", headline(&entries))].into_iter().chain(top).chain(doubts).collect::<Vec<_>>().join(" "));
    report.blocks.push(Block::Main(shown(&entries)));
    for control in &controls {
        let (score, difference) = (share(control.score), points(control.difference));
        report.say(format!(
            "The control: with every order obeyed at once, the army scores {score}, which is {difference} points."
        ));
    }
    let looks = if result.looks > 1 { " and for each time that the battles could have stopped" } else { "" };
    report.say(format!(
        "All fought on the same dice. In parentheses: the 95% interval. Those of the differences allow for the number of \
         candidates{looks}, so that all hold together."
    ));
    if entries.iter().any(|entry| entry.battles < entries[0].battles) {
        report.say("A candidate that stopped early is held against the same first battles of the baseline, and not against its whole score.");
    }
    report.heading("Why");
    report.blocks.push(Block::Table(shown_why(result)));
    report.say("Visits and runners are per battle, the journey is in turns, and disobeyed is a share of rolls.");

    report.tables = vec![("comparison", table(&entries)), ("why", why(result))];
    if !controls.is_empty() {
        report.facts.insert("control".to_owned(), table(&controls).json_rows().next().into());
        report.tables.push(("control", table(&controls)));
    }
    let subtitle =
        format!("{}, up to {} each on the same dice.", subject(lineup), counted(result.battles(0), "battle"));
    let intervals = "The intervals hold together 95 times in 100.";
    report.chart(
        "comparison",
        headline(&entries),
        format!("{subtitle} {intervals}"),
        differences_plot(&entries, &controls),
    );
    why_chart(&mut report, result, &subtitle);
    report
}

/// How large a difference that is too close to call could be.
fn doubt(result: &CompareResult<'_>, index: usize) -> String {
    let (name, baseline) = (&result.lineup.candidates[index].name, &result.lineup.candidates[0].name);
    match result.difference(index) {
        _ if result.is_like_the_baseline(index) => {
            format!(
                "With {name}, every battle ended as it did with {baseline}: what sets them apart may never come into play, or --rules or a --set may have made them alike."
            )
        }
        Some(difference @ Estimate { low, high, .. }) => {
            let decimals = super::phrase::decimals_for(difference, 100.0, 1);
            format!(
                "{name} is too close to call: it could be up to {:.decimals$} points better, or {:.decimals$} worse.",
                high * 100.0,
                -low * 100.0
            )
        }
        None => String::new(),
    }
}

fn shown_why(result: &CompareResult<'_>) -> Table {
    let mut table = Table::new([""].into_iter().chain(WHY.map(|(_, heading)| heading)));
    for (index, candidate) in result.lineup.candidates.iter().enumerate() {
        table.push(row![
            &candidate.name,
            ..WHY.map(|(metric, _)| super::phrase::briefly(figure(metric, result.metric(index, metric))))
        ]);
    }
    table
}

fn why(result: &CompareResult<'_>) -> Table {
    let mut table = Table::headed("candidate,metric,value,low,high,n");
    for (index, candidate) in result.lineup.candidates.iter().enumerate() {
        for &metric in Metric::ALL {
            table.push(row![
                &candidate.name,
                metric.word(),
                ..Cell::estimate(result.metric(index, metric)),
                result.battles(index)
            ]);
        }
    }
    table
}

fn why_chart(report: &mut Report, result: &CompareResult<'_>, subtitle: &str) {
    let candidates = &result.lineup.candidates;
    let rivals = (0..candidates.len()).filter(|index| !candidates[*index].is_control);
    let on_order = rivals.filter_map(|index| result.metric(index, Metric::OnOrder)).map(|share| share.value);
    let [least, most] =
        [f64::min, f64::max].map(|pick| super::phrase::round_percent(on_order.clone().reduce(pick).unwrap_or(0.0)));
    let range = if least == most { least } else { format!("from {least} to {most}") };
    let row = |(index, candidate): (usize, &crate::study::compare::Candidate)| {
        let ink = if candidate.is_control { Ink::Neutral } else { Ink::Series(0) };
        Row {
            missing: "–".to_owned(),
            ..Row::new(&candidate.name, ink, WHY.map(|(metric, _)| result.metric(index, metric)))
        }
    };
    let axes =
        WHY.map(|(metric, _)| Axis { label: label(metric).to_owned(), percent: metric.is_share(), ..Axis::default() });
    let groups = Panel::alone(candidates.iter().enumerate().map(row).collect());
    let title = format!("The brigades are under the wanted order {range} of the time");
    let plot = Plot::Rows(Rows { axes: axes.into(), bars: true, groups, ..Rows::default() });
    report.chart("why", title, format!("{subtitle} Whiskers are 95% intervals."), plot);
}
