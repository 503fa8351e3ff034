//! The report of `compare --tournament`.

use super::{differences_plot, headline, shown, table};
use crate::report::chart::{Axis, Heat, HeatCell, Panel, Plot};
use crate::report::phrase::{Unit, bounds, counted, percent, round_percent};
use crate::report::table::{Cell, Table, row};
use crate::report::{Block, Report, Rulings};
use crate::stats::Estimate;
use crate::study::compare::TournamentResult;
use crate::study::findings::compare::{CompareFindings, champion};

pub fn report(result: &TournamentResult<'_>) -> Report {
    let (scenario, count) = (&result.lineup.scenario, result.players.len());
    let title = format!("{}: a tournament of {}, seed {}", scenario.name, result.lineup.varies, result.seed);
    let mut report = Report::new(title, Some(Rulings::of_battle(scenario)));
    let findings = CompareFindings::of_tournament(result);
    let size = format!("Each pair fought {} from each side of the table", counted(result.battles(), "battle"));
    report.say(format!("{}. By mean score against all others: {}.", winner(result), headline(&findings)));
    report.heading("The row's score against the column");
    report.blocks.push(Block::Table(shown_matrix(result)));
    let widest = result.widest_reach().unwrap_or(0.0);
    report.say(format!("{size}. Each 95% interval is within {}.", Unit::Share.gap(widest)));
    report.heading("Against all others");
    report.blocks.push(Block::Main(shown(&findings.standings)));
    report.tables = vec![("comparison", table(&findings.standings)), ("tournament", pairings(result))];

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
    report.chart("tournament", winner(result), subtitle.clone(), Plot::Heat(heat));
    report.chart(
        "comparison",
        headline(&findings),
        format!("Mean score against all others. {subtitle}"),
        differences_plot(&findings),
    );
    report
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count)
        .flat_map(move |player| (0..count).map(move |other| (player, other)))
        .filter(|(player, other)| player != other)
}

fn winner(result: &TournamentResult<'_>) -> String {
    match champion(result.players.len(), |player, other| result.against(player, other)) {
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
        let scores = [result.against(player, other), result.as_first(player, other), result.as_second(player, other)]
            .into_iter()
            .flat_map(Cell::estimate);
        table.push(row![&result.players[player].name, &result.players[other].name, ..scores, result.battles()]);
    }
    table
}
