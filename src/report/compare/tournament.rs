//! The report of `compare --tournament`.

use super::{Entry, differences_plot, headline, shown, table};
use crate::report::chart::{Axis, Heat, HeatCell, Panel, Plot};
use crate::report::phrase::{bounds, counted, percent, round_percent};
use crate::report::table::{Cell, Table, row};
use crate::report::{Block, Report, Rulings};
use crate::stats::Estimate;
use crate::study::compare::{TournamentResult, Verdict};

pub fn report(result: &TournamentResult<'_>) -> Report {
    let (scenario, count) = (&result.lineup.scenario, result.players.len());
    let title = format!("{}: a tournament of {}, seed {}", scenario.name, result.lineup.varies, result.seed);
    let mut report = Report::new(title, Some(Rulings::of_battle(scenario)));
    let entry = |player: usize| Entry {
        name: &result.players[player].name,
        score: result.overall(player),
        difference: result.difference(player),
        verdict: if player == 0 { Verdict::Baseline } else { Verdict::of(result.difference(player)) },
        battles: result.battles() * 2 * (count as u64 - 1),
        is_alike: false,
    };
    let entries: Vec<Entry<'_>> = (0..count).map(entry).collect();
    let size = format!("Each pair fought {} from each side of the table", counted(result.battles(), "battle"));
    report.say(format!("{}. By mean score against all others: {}.", finding(result), headline(&entries)));
    report.heading("The row's score against the column");
    report.blocks.push(Block::Table(shown_matrix(result)));
    let widest = pairs(count)
        .filter_map(|(player, other)| result.against(player, other))
        .map(|it| it.reach())
        .fold(0.0, f64::max);
    report.say(format!("{size}. Each 95% interval is within {:.1} points.", widest * 100.0));
    report.heading("Against all others");
    report.blocks.push(Block::Main(shown(&entries)));
    report.tables = vec![("comparison", table(&entries)), ("tournament", pairings(result))];

    let names = || result.players.iter().map(|player| player.name.clone());
    let cell =
        |score: Estimate| HeatCell { value: score.value, text: round_percent(score.value), detail: bounds(score) };
    let cells = (0..count).map(|player| (0..count).map(|other| result.against(player, other).map(cell)).collect());
    let scale = Axis { guides: vec![0.5], include: vec![0.45, 0.55], ..Axis::shares("The row's score") };
    let heat = Heat {
        x: Axis::named("Against", names()),
        y: Axis::named("Candidate", names()),
        scale,
        panels: Panel::alone(cells.collect()),
    };
    let subtitle = format!("{}. {size}; with 95% intervals.", scenario.name);
    report.chart("tournament", finding(result), subtitle.clone(), Plot::Heat(heat));
    report.chart(
        "comparison",
        headline(&entries),
        format!("Mean score against all others. {subtitle}"),
        differences_plot(&entries, &[]),
    );
    report
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count)
        .flat_map(move |player| (0..count).map(move |other| (player, other)))
        .filter(|(player, other)| player != other)
}

/// To beat all others he must pass every one of the tests, so they need no widening for their number.
fn finding(result: &TournamentResult<'_>) -> String {
    let count = result.players.len();
    let beats = |player, other| player == other || result.against(player, other).is_some_and(|score| score.low > 0.5);
    match (0..count).find(|player| (0..count).all(|other| beats(*player, other))) {
        Some(champion) => format!("{} beats every other candidate", result.players[champion].name),
        None => "No candidate clearly beats all the others".to_owned(),
    }
}

fn shown_matrix(result: &TournamentResult<'_>) -> Table {
    let count = result.players.len();
    let mut table = Table::new([String::new()].into_iter().chain((1..=count).map(|column| column.to_string())));
    for (index, player) in result.players.iter().enumerate() {
        let scores =
            (0..count).map(|other| result.against(index, other).map_or("–".to_owned(), |score| percent(score.value)));
        table.push(row![format!("{}\u{a0}{}", index + 1, player.name), ..scores]);
    }
    table
}

fn pairings(result: &TournamentResult<'_>) -> Table {
    let mut table = Table::headed(
        "candidate,opponent,score,low,high,as_first,as_first_low,as_first_high,as_second,as_second_low,as_second_high,n",
    );
    for (player, other) in pairs(result.players.len()) {
        let as_second = result.as_first(other, player).map(|it| Estimate {
            value: 1.0 - it.value,
            low: 1.0 - it.high,
            high: 1.0 - it.low,
        });
        let scores = [result.against(player, other), result.as_first(player, other), as_second]
            .into_iter()
            .flat_map(Cell::estimate);
        table.push(row![&result.players[player].name, &result.players[other].name, ..scores, result.battles()]);
    }
    table
}
