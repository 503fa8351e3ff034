//! The report of `run`: the verdict, and the figures behind it.

mod charts;
mod tables;

pub use tables::{BATTLE_COLUMNS, battle_row};

use super::metric::{figure, label};
use super::phrase::{counted, recruit, share};
use super::table::{Table, row};
use super::{Block, Report, Rulings};
use crate::doctrine::Doctrine;
use crate::rules::{Opening, Side};
use crate::scenario::Appointment;
use crate::source::Word;
use crate::stats::{Estimate, wilson};
use crate::study::CommandLine;
use crate::study::run::RunResult;
use crate::study::{BrigadeSums, Highlight, Metric};

/// The line to `replay` a battle of this run lacks only --battle.
pub fn report(result: &RunResult<'_>, replay: &CommandLine) -> Report {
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
    if Side::BOTH.iter().any(|side| result.metric(*side, Metric::Passed).is_some_and(|passed| passed.value < 1.0)) {
        report.say("A failed roll is not always disobedience: a willful man may do as he was asked anyway.");
    }
    let highlights = highlights(result, replay);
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
    charts::add_all(&mut report, result);
    report
}

/// The army whose score is surely above a half.
fn favorite(result: &RunResult<'_>) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| result.metric(*side, Metric::Score).is_some_and(|score| score.low > 0.5))
}

fn verdict(result: &RunResult<'_>) -> String {
    let side = favorite(result).unwrap_or(Side::First);
    let [name, enemy] = [side, side.enemy()].map(|side| &result.scenario.armies[side].name);
    let figure = |metric| share(result.metric(side, metric));
    let is_all = |metric| result.metric(side, metric).is_some_and(|it| it.value == 1.0);
    let opening = match favorite(result) {
        Some(_) if is_all(Metric::Win) => format!("{name} won every battle."),
        Some(_) => format!("{name} has the better of it."),
        None if result.battles() == 1 => "One battle cannot show who is the stronger.".to_owned(),
        None if is_all(Metric::Draw) => "A stalemate: every battle was drawn.".to_owned(),
        None => "Too close to call: neither army is clearly the stronger.".to_owned(),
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

/// A brigadier, with his figures.
struct Man<'a> {
    army: &'a str,
    brigade: &'a str,
    appointment: &'a Appointment,
    sums: &'a BrigadeSums,
}

impl Man<'_> {
    /// In a battle.
    fn orders_disobeyed(&self, result: &RunResult<'_>) -> Option<Estimate> {
        self.sums.disobeyed_each.between(0.0, f64::from(result.scenario.turns) + 1.0)
    }

    fn broke(&self, result: &RunResult<'_>) -> Option<Estimate> {
        wilson(self.sums.broke, result.battles())
    }
}

fn men<'a>(result: &'a RunResult<'_>, side: Side) -> impl Iterator<Item = Man<'a>> {
    let army = &result.scenario.armies[side];
    army.brigadiers().map(move |(index, appointment)| Man {
        army: &army.name,
        brigade: &army.brigades[index].name,
        appointment,
        sums: &result.tally.brigades[side][index],
    })
}

/// The man who disobeyed the most orders, if his interval is clear of all others.
fn most_disobedient<'a>(result: &'a RunResult<'_>, sides: impl IntoIterator<Item = Side>) -> Option<Man<'a>> {
    let mut all: Vec<Man<'_>> = sides.into_iter().flat_map(|side| men(result, side)).collect();
    all.sort_by_key(|man| man.sums.disobeyed.part());
    let worst = all.pop()?;
    let least = worst.orders_disobeyed(result)?.low;
    (least > 0.0 && all.iter().filter_map(|man| man.orders_disobeyed(result)).all(|others| others.high < least))
        .then_some(worst)
}

fn side_by_side(result: &RunResult<'_>) -> Table {
    let armies = &result.scenario.armies.0;
    let mut table = Table::new(["", &armies[0].name, &armies[1].name]);
    let doctrines = armies.iter().map(|army| format!("{}, {}", army.plan.name(), army.strategy.name()));
    table.push(row!["Plan, strategy", ..doctrines]);
    for &metric in Metric::ALL {
        table.push(row![label(metric), ..Side::BOTH.map(|side| figure(metric, result.metric(side, metric)))]);
    }
    table
}

fn highlights(result: &RunResult<'_>, replay: &CommandLine) -> Vec<(String, String)> {
    let wishes = [
        (Side::First, Highlight::DisobedientVictory),
        (Side::First, Highlight::DisobedientDefeat),
        (Side::Second, Highlight::DisobedientVictory),
        (favorite(result).unwrap_or(Side::First), Highlight::SwiftVictory),
    ];
    let mut found: Vec<(String, String)> = Vec::new();
    for (side, highlight) in wishes {
        let Some((number, count)) = result.tally.highlight(side, highlight) else { continue };
        let measure = match highlight {
            Highlight::SwiftVictory => format!("in {}", counted(count, "turn")),
            _ => format!("with {} disobeyed", counted(count, "order")),
        };
        let command = replay.clone().flag("--battle", number).to_string();
        if found.iter().all(|(_, known)| *known != command) {
            found.push((format!("The {highlight} of {}, {measure}:", result.scenario.armies[side].name), command));
        }
    }
    found
}
