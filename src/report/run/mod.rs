//! The report of `run`: the verdict, and the figures behind it.

mod charts;
mod tables;

pub use tables::{battle_columns, battle_row};

use super::metric::{figure, label};
use super::phrase::{counted, recruit, share};
use super::table::{Table, row};
use super::{Block, Report, Rulings, Suggestion};
use crate::battle::Ending;
use crate::doctrine::Doctrine;
use crate::rules::{Opening, Side};
use crate::source::Word;
use crate::stats::wilson;
use crate::study::findings::run::{Balance, NotableBattle, anyone_failed_a_roll, most_disobedient, worth_replaying};
use crate::study::request::{ReplayOptions, Request, Study};
use crate::study::run::RunResult;
use crate::study::{Highlight, Metric};

pub fn report(result: &RunResult<'_>, request: &Request) -> Report {
    let scenario = result.scenario;
    let title = format!("{}: {}, seed {}", scenario.name, counted(result.battles(), "battle"), result.seed);
    let mut report = Report::new(title, Some(Rulings::of_battle(scenario)));
    report.say(verdict(result));
    report.say(Side::BOTH.map(|side| friction(result, side)).join(" "));
    report.blocks.push(Block::Main(side_by_side(result)));
    let opening = if scenario.rules.opening_orders == Opening::Rolled {
        " The rolls include those for opening orders."
    } else {
        ""
    };
    report.say(format!("In parentheses: the 95% interval.{opening}"));
    if anyone_failed_a_roll(result) {
        report.say("A failed roll is not always disobedience: a willful man may do as he was asked anyway.");
    }
    let has_more_endings = !scenario.victories.is_empty() || scenario.field.places.iter().any(|it| it.exit.is_some());
    if has_more_endings {
        report.heading("How the battles ended");
        report.blocks.push(Block::Table(endings(result)));
    }
    let highlights = highlights(result, request);
    if !highlights.is_empty() {
        report.heading("Worth replaying");
        report.blocks.push(Block::Commands(highlights));
    }
    report.tables = vec![
        ("summary", tables::summary(result)),
        ("brigadiers", tables::brigadiers(result)),
        ("obedience", tables::obedience(result)),
        ("on-order", tables::on_order(result)),
        ("length", tables::length(result)),
    ];
    report.tables.extend(has_more_endings.then(|| ("endings", tables::endings(result))));
    charts::add_all(&mut report, result);
    report
}

fn verdict(result: &RunResult<'_>) -> String {
    let balance = Balance::of(result);
    let side = balance.favorite().unwrap_or(Side::First);
    let [name, enemy] = [side, side.enemy()].map(|side| &result.scenario.armies[side].name);
    let figure = |metric| share(result.metric(side, metric));
    let opening = match balance {
        Balance::WonEveryBattle(_) => format!("{name} won every battle."),
        Balance::Stronger(_) => format!("{name} has the better of it."),
        Balance::TooFewBattles => "One battle cannot show who is the stronger.".to_owned(),
        Balance::Stalemate => "A stalemate: every battle was drawn.".to_owned(),
        Balance::TooClose => "Too close to call: neither army is clearly the stronger.".to_owned(),
    };
    let (wins, losses, draws) = (figure(Metric::Win), figure(Metric::Loss), figure(Metric::Draw));
    format!("{opening} {name} wins {wins} of the battles and {enemy} {losses}; {draws} are drawn.")
}

fn friction(result: &RunResult<'_>, side: Side) -> String {
    let name = &result.scenario.armies[side].name;
    let Some(disobeyed) = result.metric(side, Metric::Disobeyed) else {
        return format!("No brigadier of {name} had to roll for an order.");
    };
    let worst = most_disobedient(result, [side]).map(|man| {
        format!(" {} ({}) disobeyed the most orders.", man.appointment.name, recruit(man.appointment.recruit))
    });
    format!(
        "The brigadiers of {name} disobeyed {} of the orders that they rolled for.{}",
        share(disobeyed),
        worst.unwrap_or_default()
    )
}

fn side_by_side(result: &RunResult<'_>) -> Table {
    let armies = &result.scenario.armies.0;
    let mut table = Table::new(["", &armies[0].name, &armies[1].name]);
    let doctrines = armies.iter().map(|army| format!("{}, {}", army.plan.name(), army.strategy.name()));
    table.push(row!["Plan, strategy", ..doctrines]);
    for &metric in Metric::ALL.iter().filter(|metric| metric.arises_under(&result.scenario.rules)) {
        table.push(row![label(metric), ..Side::BOTH.map(|side| figure(metric, result.metric(side, metric)))]);
    }
    table
}

fn endings(result: &RunResult<'_>) -> Table {
    let (mut table, scenario) = (Table::new(["Winner", "How", "Battles"]), result.scenario);
    for (way, battles) in result.tally.endings.iter() {
        let how = match (way.victory, way.ending) {
            (Some(row), _) => &scenario.victories[usize::from(row)].name,
            (None, Ending::ArmyBroke) => "The enemy broke",
            (None, Ending::BothBroke) => "On points, when both armies broke",
            (None, Ending::ArmyGone) => "On points, when an army had left the field",
            (None, Ending::LastTurn | Ending::Victory) => "On points, after the last turn",
        };
        let winner = way.winner.map_or("Nobody", |side| &scenario.armies[side].name);
        table.push(row![winner, how, share(wilson(battles, result.battles()))]);
    }
    table
}

fn highlights(result: &RunResult<'_>, request: &Request) -> Vec<Suggestion> {
    let told = |NotableBattle { number, side, highlight, count }| {
        let measure = match highlight {
            Highlight::SwiftVictory => format!("in {}", counted(count, "turn")),
            Highlight::DisobedientVictory | Highlight::DisobedientDefeat => {
                format!("with {} disobeyed", counted(count, "order"))
            }
        };
        let replay = Study::Replay(ReplayOptions { battle: Some(number), ..ReplayOptions::default() });
        let what = format!("The {highlight} of {}, {measure}:", result.scenario.armies[side].name);
        Suggestion::new(what, request.follow_up(replay))
    };
    worth_replaying(result).into_iter().map(told).collect()
}
