//! The tables that `run` leaves.

use crate::report::metric;
use crate::report::table::{Cell, Table, row};
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::source::Word;
use crate::stats::wilson;
use crate::study::Figures;
use crate::study::findings;
use crate::study::run::{BattleRow, RunResult};

pub(super) fn summary(result: &RunResult<'_>) -> Table {
    let figures = Figures::of(&result.tally.summary, result.scenario);
    Table { rows: metric::rows(result.scenario, &figures).collect(), ..Table::new(metric::COLUMNS) }
}

pub(super) fn brigadiers(result: &RunResult<'_>) -> Table {
    let mut table = Table::headed(
        "army,brigade,brigadier,rating,character,runner_rolls,runner_rolls_low,runner_rolls_high,passed,passed_low,passed_high,\
         disobeyed,disobeyed_low,disobeyed_high,broke,broke_low,broke_high,visits,visits_low,visits_high,\
         orders_disobeyed,orders_disobeyed_low,orders_disobeyed_high,n",
    );
    let orders = result.scenario.rules.orders();
    table.columns.extend(orders.iter().flat_map(|order| ["", "_low", "_high"].map(|end| format!("sent_{order}{end}"))));
    for (side, army) in result.scenario.armies.iter() {
        for man in findings::run::brigadiers(result, side) {
            let (recruit, sums) = (man.appointment.recruit, man.sums);
            let figures =
                [man.rolls, sums.passed.share(), sums.disobeyed.share(), man.broke, man.visits, man.orders_disobeyed];
            table.push(row![
                &army.name,
                man.brigade,
                &man.appointment.name,
                recruit.rating,
                recruit.character.map(Cell::word),
                ..figures.into_iter().flat_map(Cell::estimate),
                result.battles(),
                ..orders.iter().flat_map(|order| Cell::estimate(man.sent(*order)))
            ]);
        }
    }
    table
}

pub(super) fn obedience(result: &RunResult<'_>) -> Table {
    let mut table = Table::headed(
        "rating,character,total_rolls,passed,passed_low,passed_high,passed_exact,disobeyed,disobeyed_low,disobeyed_high,n",
    );
    for (man, sums) in result.tally.kinds(&result.scenario.rules) {
        table.push(row![
            man.rating,
            man.character.word(),
            sums.passed.whole(),
            ..Cell::estimate(sums.passed.share()),
            sums.exact(),
            ..Cell::estimate(sums.disobeyed.share()),
            result.battles()
        ]);
    }
    table
}

pub(super) fn on_order(result: &RunResult<'_>) -> Table {
    let mut table = Table::headed("army,turn,on_order,low,high,n");
    for (side, army) in result.scenario.armies.iter() {
        for (index, brigades) in result.tally.on_order[side].iter().enumerate() {
            let reached: u64 = result.tally.last_turns[index..].iter().sum();
            table.push(row![&army.name, index + 1, ..Cell::estimate(brigades.share()), reached]);
        }
    }
    table
}

pub(super) fn length(result: &RunResult<'_>) -> Table {
    let mut table = Table::headed("turns,share,low,high,n");
    for (index, count) in result.tally.last_turns.iter().enumerate() {
        table.push(row![index + 1, ..Cell::estimate(wilson(*count, result.battles())), result.battles()]);
    }
    table
}

pub(super) fn endings(result: &RunResult<'_>) -> Table {
    let (mut table, scenario) = (Table::headed("winner,ending,victory,share,low,high,n"), result.scenario);
    for (way, battles) in result.tally.endings.iter() {
        table.push(row![
            way.winner.map(|side| &scenario.armies[side].name),
            way.ending.word(),
            way.victory.map(|row| &scenario.victories[usize::from(row)].name),
            ..Cell::estimate(wilson(battles, result.battles())),
            result.battles()
        ]);
    }
    table
}

/// A column that ends in 1 or 2 is about the first or the second army.
const BATTLE_COLUMNS: [&str; 12] = [
    "battle",
    "winner",
    "turns",
    "ending",
    "points_1",
    "points_2",
    "units_routed_1",
    "units_routed_2",
    "runner_rolls_1",
    "runner_rolls_2",
    "orders_disobeyed_1",
    "orders_disobeyed_2",
];

/// With victory rows, one more names the row that ended the battle.
pub fn battle_columns(scenario: &Scenario) -> Vec<&'static str> {
    BATTLE_COLUMNS.into_iter().chain((!scenario.victories.is_empty()).then_some("victory")).collect()
}

pub fn battle_row(scenario: &Scenario, battle: &BattleRow) -> Vec<Cell> {
    let outcome = &battle.outcome;
    let counts = [outcome.points, outcome.routed, battle.rolls, battle.disobeyed];
    let victory = outcome.victory.map(|row| &scenario.victories[usize::from(row)].name);
    row![
        battle.number,
        outcome.winner.map(|side| &scenario.armies[side].name),
        outcome.turns,
        outcome.ending.word(),
        ..counts.into_iter().flat_map(|count| Side::BOTH.map(|side| count[side])),
        ..(!scenario.victories.is_empty()).then_some(victory)
    ]
}
