//! The report of `odds`.

use super::chart::{Axis, Heat, HeatCell, Ink, Line, Lines, Mark, Panel, Plot};
use super::phrase::{a_man, capitalized, counted, man, percent, round_percent, titled};
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::odds::{Fraction, Upshot, decimal};
use crate::rules::{Character, Order};
use crate::source::Word;
use crate::study::findings::odds::{most_disobeyed, turns_to_an_even_chance};
use crate::study::odds::{Case, OddsResult};

pub fn report(result: &OddsResult<'_>) -> Report {
    let rules = result.rules;
    let title = format!("Exact odds when a runner arrives, on a die of {} faces", rules.die);
    let mut report = Report::new(title, Some(Rulings::of_rules(rules)));
    let newcomer = &result.newcomer_passes;
    report.say(format!(
        "{}. A new brigadier passes {newcomer} of his rolls ({}).",
        worst_case(result),
        percent(decimal(newcomer))
    ));
    report.blocks.push(Block::Main(shown_odds(result)));
    report.heading("The chance that the order is in force, if he sends runners until it is");
    report.say(format!(
        "The brigadier starts under another order, and each runner takes {}. A coward who retreats is under Hold from the next turn.",
        counted(result.journey, "turn")
    ));
    report.blocks.push(Block::Table(shown_resending(result)));
    report.tables = vec![("odds", odds(result)), ("resending", resending(result)), ("newcomers", newcomers(result))];
    report.sheet = super::sheet::sheet(rules);
    heat_map(&mut report, result);
    resending_chart(&mut report, result);
    report
}

/// The numerator, the denominator and the decimal.
pub(super) fn exact(chance: &Fraction) -> [Cell; 3] {
    [chance.numer().into(), chance.denom().into(), decimal(chance).into()]
}

fn worst_case(result: &OddsResult<'_>) -> String {
    most_disobeyed(&result.cases).map_or("None of these orders is ever disobeyed".to_owned(), |case| {
        let (sent, chance) = (titled(case.sent), &case.disobeyed);
        let who = if result.cases.len() > 1 {
            format!("At worst, {}", a_man(case.man))
        } else {
            capitalized(&a_man(case.man))
        };
        let how_often = match chance.numer().to_string().as_str() {
            _ if chance.is_integer() => "every time".to_owned(),
            "1" => format!("once in {}", chance.denom()),
            times => format!("{times} times in {}", chance.denom()),
        };
        format!("{who} who is sent {sent} disobeys {how_often}")
    })
}

fn odds(result: &OddsResult<'_>) -> Table {
    let mut table = Table::headed("rating,character,modifier,sent,outcome,numerator,denominator,probability");
    for case in &result.cases {
        let conducts = case.upshots.iter().map(|(conduct, chance)| (conduct.word(), chance));
        for (outcome, chance) in conducts.chain([("passed", &case.passed), ("disobeyed", &case.disobeyed)]) {
            table.push(row![..case_cells(result, case), outcome, ..exact(chance)]);
        }
    }
    table
}

fn case_cells(result: &OddsResult<'_>, case: &Case) -> Vec<Cell> {
    row![case.man.rating, case.man.character.word(), result.rules.modifier, case.sent.word()]
}

fn resending(result: &OddsResult<'_>) -> Table {
    let mut table = Table::headed("rating,character,modifier,sent,journey,turn,numerator,denominator,probability");
    for case in &result.cases {
        for (index, chance) in case.in_force.iter().enumerate() {
            table.push(row![..case_cells(result, case), result.journey, index + 1, ..exact(chance)]);
        }
    }
    table
}

fn newcomers(result: &OddsResult<'_>) -> Table {
    let mut table = Table::headed("rating,character,numerator,denominator,probability");
    result
        .newcomers
        .iter()
        .for_each(|(man, chance)| table.push(row![man.rating, man.character.word(), ..exact(chance)]));
    table
}

/// The cases by character, as a reader looks them up.
fn by_character<'a>(result: &'a OddsResult<'_>) -> Vec<&'a Case> {
    let mut cases: Vec<&Case> = result.cases.iter().collect();
    cases.sort_by_key(|case| (case.man.character, case.man.rating));
    cases
}

/// A man is named on his first row only.
fn named_once(cases: &[&Case], index: usize) -> String {
    let is_first = index == 0 || cases[index - 1].man != cases[index].man;
    if is_first { man(cases[index].man) } else { String::new() }
}

fn shown_odds(result: &OddsResult<'_>) -> Table {
    let conducts = Upshot::all_under(result.rules).into_iter().map(|upshot| match upshot {
        Upshot::Delayed => "Delays".to_owned(),
        Upshot::CarriesOn => "Carries on".to_owned(),
        conduct => titled(conduct) + "s",
    });
    let columns = ["Brigadier", "Is sent"].map(String::from).into_iter().chain(conducts);
    let mut table = Table::new(columns.chain(["Passes", "Disobeys"].map(String::from)));
    let shown = |chance: &Fraction| match decimal(chance) {
        0.0 => "–".to_owned(),
        1.0 => "always".to_owned(),
        share => format!("{chance} ({})", round_percent(share)),
    };
    let cases = by_character(result);
    for (index, case) in cases.iter().enumerate() {
        let chances = case.upshots.iter().map(|(_, chance)| chance).chain([&case.passed, &case.disobeyed]);
        table.push(row![named_once(&cases, index), titled(case.sent), ..chances.map(shown)]);
    }
    table
}

fn shown_resending(result: &OddsResult<'_>) -> Table {
    let last = result.cases.first().map_or(0, |case| case.in_force.len());
    let turns: Vec<usize> = [1, 2, 3, 4, 6, 9, 12, 20].into_iter().filter(|turn| *turn < last).chain([last]).collect();
    let columns = ["Brigadier", "Is sent"].map(String::from).into_iter();
    let mut table = Table::new(columns.chain(turns.iter().map(|turn| format!("Turn {turn}"))));
    let cases = by_character(result);
    for (index, case) in cases.iter().enumerate() {
        let chances = turns.iter().map(|turn| round_percent(decimal(&case.in_force[turn - 1])));
        table.push(row![named_once(&cases, index), titled(case.sent), ..chances]);
    }
    table
}

fn distinct<T: Ord>(result: &OddsResult<'_>, of: impl Fn(&Case) -> T) -> Vec<T> {
    result.cases.iter().map(of).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn heat_map(report: &mut Report, result: &OddsResult<'_>) {
    let (ratings, characters) = (distinct(result, |case| case.man.rating), distinct(result, |case| case.man.character));
    let cell = |sent: Order, character: Character, rating: u8| {
        let is_it = |case: &&Case| (case.sent, case.man.character, case.man.rating) == (sent, character, rating);
        let chance = &result.cases.iter().find(is_it)?.disobeyed;
        let detail = if chance.is_integer() { String::new() } else { chance.to_string() };
        Some(HeatCell { value: decimal(chance), text: round_percent(decimal(chance)), detail })
    };
    let panel = |sent: Order| {
        let row = |character: &Character| ratings.iter().map(|rating| cell(sent, *character, *rating)).collect();
        Panel { heading: format!("Sent {}", titled(sent)), content: characters.iter().map(row).collect() }
    };
    let plot = Heat {
        x: Axis::named("Rating", ratings.iter().map(ToString::to_string)),
        y: Axis::named("Character", characters.iter().copied().map(titled)),
        scale: Axis::shares("Chance that he disobeys"),
        panels: distinct(result, |case| case.sent).into_iter().map(panel).collect(),
    };
    let subtitle = "The exact chance that a brigadier disobeys the order that a runner brings.".to_owned();
    report.chart("odds", worst_case(result), subtitle, Plot::Heat(plot));
}

fn resending_chart(report: &mut Report, result: &OddsResult<'_>) {
    let turns = result.cases.first().map_or(0, |case| case.in_force.len());
    let title = match turns_to_an_even_chance(&result.cases) {
        Some(needed) => {
            format!(
                "Even at worst, {} of resending give an even chance that the order is in force",
                counted(needed as u64, "turn")
            )
        }
        None => format!(
            "At worst, the order is still not in force after {} of resending, more often than not",
            counted(turns as u64, "turn")
        ),
    };
    let line = |case: &Case| Line {
        name: format!("Rated {}", case.man.rating),
        ink: Ink::Step(usize::from(case.man.rating) - 1, result.rules.max_rating.into()),
        dashed: false,
        points: case
            .in_force
            .iter()
            .zip(1..)
            .map(|(chance, turn)| (f64::from(turn), Mark::exact(decimal(chance))))
            .collect(),
    };
    let panel = |(sent, character): (Order, Character)| Panel {
        heading: format!("{}, sent {}", titled(character), titled(sent)),
        content: result
            .cases
            .iter()
            .filter(|case| (case.man.character, case.sent) == (character, sent))
            .map(line)
            .collect(),
    };
    let plot = Lines {
        x: Axis::counts("Turns of resending", 1, turns as f64),
        y: Axis::shares("Chance that the order is in force"),
        panels: distinct(result, |case| (case.sent, case.man.character)).into_iter().map(panel).collect(),
    };
    let subtitle =
        format!("Exact. He starts under another order, and each runner takes {}.", counted(result.journey, "turn"));
    report.chart("resending", title, subtitle, Plot::Lines(plot));
}
