//! The report of `odds`.

mod charts;
pub(super) mod sheet;
pub mod side_by_side;

use super::phrase::rule::{dice, plainly, responds};
use super::phrase::{a_man, capitalized, counted, man, percent, round_percent, titled};
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::formula::{Fact, Scope};
use crate::odds::{Fraction, RollOutcome, decimal};
use crate::rules::{Response, Rules};
use crate::source::{Word, listing};
use crate::study::findings::odds::{Alike, Who, alike, most_disobeyed};
use crate::study::odds::{Case, OddsResult};

const COLUMNS: &str = "rating,character,modifier,sent,outcome,numerator,denominator,probability";

pub fn report(result: &OddsResult<'_>) -> Report {
    let (rules, newcomer) = (result.rules, &result.newcomer.passed);
    let title = format!("Exact odds {}, on {}", occasion(result), dice(&rules.dice).replace("one die", "a die"));
    let mut rulings = Rulings::of_rules(rules);
    given(result).into_iter().chain(left_out(result)).for_each(|remark| rulings.remark(remark));
    let mut report = Report::new(title, Some(rulings));
    report.say(format!("{}. A new brigadier passes {}.", worst_case(result), of_his_rolls(newcomer)));
    report.blocks.extend((!rules.adjustments.is_empty()).then(|| Block::Table(shown_adjustments(result))));
    report.blocks.push(Block::Main(shown_odds(result)));
    if !result.in_person {
        let lacks_journey = result.left_out.iter().any(|(_, fact)| *fact == Fact::Journey);
        let counted_here =
            if lacks_journey { " Unlike the table above, this one takes that journey as given." } else { "" };
        report.heading("The chance that the order is in force, if he sends runners until it is");
        report.say(format!(
            "The brigadier starts under another order, and each runner takes {}.{counted_here}{} A man who retreats is under Hold from the next turn.",
            counted(result.journey, "turn"),
            lost(result)
        ));
        report.blocks.push(Block::Table(shown_resending(result)));
    }
    let odds = Table { rows: odds_rows(result).collect(), ..Table::headed(COLUMNS) };
    report.tables = vec![
        ("odds", odds),
        ("resending", resending(result)),
        ("newcomers", newcomers(result)),
        ("results", results(result)),
    ];
    if !result.left_out.is_empty() {
        let labels = result.left_out.iter().map(|(row, _)| rules.adjustments[*row].label());
        report.facts.insert("left_out".to_owned(), labels.collect());
    }
    report.sheet = sheet::sheet(rules, &result.sheet);
    charts::add(&mut report, result);
    report
}

/// A heading, and each kind of man with his chance of passing.
pub fn passing<'a>(result: &'a OddsResult<'_>) -> (String, Vec<(String, &'a Fraction)>) {
    let omitted = Vec::from_iter(result.left_out.iter().map(|(row, _)| result.rules.adjustments[*row].label()));
    let without =
        if omitted.is_empty() { String::new() } else { format!(", leaving out {}", listing(&omitted, "and")) };
    let groups = alike(&result.cases, |case| (case.man, case.sent), |a, b| a.passed == b.passed);
    (format!("Passes his roll{without}"), groups.iter().map(|group| (group_name(group), &group.roll.passed)).collect())
}

fn occasion(result: &OddsResult<'_>) -> &'static str {
    if result.in_person { "when the CinC gives an order in person" } else { "when a runner arrives" }
}

fn given(result: &OddsResult<'_>) -> Option<String> {
    (!result.given.is_empty()).then(|| format!("Given: {}.", result.given.join(", ")))
}

fn left_out(result: &OddsResult<'_>) -> Option<String> {
    let named = |(row, fact): &(usize, Fact)| {
        format!("{} (it needs {})", result.rules.adjustments[*row].label(), fact.entry().usage())
    };
    let rows = Vec::from_iter(result.left_out.iter().map(named));
    (!rows.is_empty()).then(|| format!("Left out for want of --given FACT=VALUE: {}.", rows.join(", ")))
}

/// A sentence on the runners who never arrive, if the rules lose any.
fn lost(result: &OddsResult<'_>) -> String {
    let chances = result.cases.iter().map(|case| case.lost.as_ref()).collect::<Result<Vec<_>, _>>();
    match chances.map(|chances| (chances.iter().copied().min(), chances.iter().copied().max())) {
        _ if result.rules.runner_lost.is_none() => String::new(),
        Err(fact) => format!(" Lost runners are left out, for want of --given {}=VALUE.", fact.entry().usage()),
        Ok((Some(least), Some(most))) if decimal(most) > 0.0 => {
            let [least, most] = [least, most].map(|chance| percent(decimal(chance)));
            let share = if least == most { least } else { format!("from {least} to {most}") };
            format!(" On that journey {share} of runners are lost, which this table counts and the one above does not.")
        }
        Ok(_) => " No runner is lost on that journey.".to_owned(),
    }
}

fn shown_adjustments(result: &OddsResult<'_>) -> Table {
    let (rules, mut table) = (result.rules, Table::new(["Adjustment", "If", "Adds", "In these odds"]));
    for (at, row) in rules.adjustments.iter().enumerate() {
        let holds = |case: &&Case| case.adjustments.iter().any(|(row, _)| *row == at);
        let here = match (result.left_out.iter().find(|(row, _)| *row == at), result.cases.iter().filter(holds).count())
        {
            (Some((_, fact)), 0) => format!("LEFT OUT: add --given {}=VALUE", fact.entry().usage()),
            (Some((_, fact)), _) => format!("partly LEFT OUT: add --given {}=VALUE", fact.entry().usage()),
            (None, 0) => "never holds".to_owned(),
            (None, all) if all == result.cases.len() => "counted".to_owned(),
            (None, _) => "counted where it holds".to_owned(),
        };
        table.push(row![row.label(), ..adjustment(rules, at), here]);
    }
    table
}

/// When the adjustment `at` that position holds, and what it adds.
fn adjustment(rules: &Rules, at: usize) -> [String; 2] {
    let (row, words) = (&rules.adjustments[at], |text| plainly(text, Scope::BeforeTheRoll, &rules.params, rules));
    let add = match row.then.meaning.value_knowing(&|_| None) {
        Some(number) if number.fract() == 0.0 => format!("{number:+}"),
        _ => format!("{}, rounded down", words(&row.then.text)),
    };
    [row.when.as_ref().map_or("always".to_owned(), |when| words(&when.text)), add]
}

/// "Rated 2", "Rated 2, Brash, sent Hold".
fn group_name<T>(group: &Alike<'_, T>) -> String {
    let either = |words: Vec<String>| listing(&words, "or");
    let who = match &group.who {
        Who::Usual => String::new(),
        Who::Only(characters) => format!(", {}", either(characters.iter().map(titled).collect())),
    };
    let orders = either(group.orders.iter().map(titled).collect());
    format!("Rated {}{who}{}{orders}", group.rating, if orders.is_empty() { "" } else { ", sent " })
}

/// What the result rows may make a man do, from obeying to doing as he pleases.
fn responses(rules: &Rules) -> Vec<Response> {
    let mut all = Vec::from_iter(rules.results.iter().map(|row| row.then));
    // A man who could only roll again is willful.
    all.extend(all.contains(&Response::Reroll).then_some(Response::Willful));
    all.sort_by_key(|response| match *response {
        Response::Obeys => (0, 0),
        Response::Delays(turns) => (1, turns),
        Response::Reroll => (2, 0),
        Response::Ignores => (3, 0),
        Response::Willful => (4, 0),
        Response::Does(conduct) => (5, conduct as u8),
    });
    all.dedup();
    all
}

/// "1/6 (17%)". A fraction too long to read is left to the CSV.
fn shown_chance(chance: &Fraction) -> String {
    match decimal(chance) {
        0.0 => "–".to_owned(),
        1.0 => "always".to_owned(),
        share if is_readable(chance) => format!("{chance} ({})", round_percent(share)),
        share => percent(share),
    }
}

fn is_readable(chance: &Fraction) -> bool {
    *chance.denom() < 10_000.into()
}

/// The numerator, the denominator and the decimal.
pub(in crate::report) fn exact(chance: &Fraction) -> [Cell; 3] {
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
            _ if !is_readable(chance) => format!("{} of the time", percent(decimal(chance))),
            "1" => format!("once in {}", chance.denom()),
            times => format!("{times} times in {}", chance.denom()),
        };
        format!("{who} who is sent {sent} disobeys {how_often}")
    })
}

/// "17/36 of his rolls (47.2%)".
fn of_his_rolls(chance: &Fraction) -> String {
    let share = percent(decimal(chance));
    match is_readable(chance) && !chance.is_integer() {
        true => format!("{chance} of his rolls ({share})"),
        false => format!("{share} of his rolls"),
    }
}

fn outcomes(case: &Case) -> impl Iterator<Item = (&'static str, &Fraction)> {
    let upshots = case.upshots.iter().map(|(upshot, chance)| (upshot.word(), chance));
    upshots.chain([("passed", &case.passed), ("disobeyed", &case.disobeyed)])
}

fn odds_rows(result: &OddsResult<'_>) -> impl Iterator<Item = Vec<Cell>> {
    result.cases.iter().flat_map(|case| {
        outcomes(case).map(|(outcome, chance)| row![..case_cells(result, case), outcome, ..exact(chance)])
    })
}

/// Each result row that can end a case's roll, with the lowest and the highest natural roll on which it does.
fn results(result: &OddsResult<'_>) -> Table {
    let mut table =
        Table::headed("rating,character,modifier,sent,row,he,lowest,highest,numerator,denominator,probability");
    for case in &result.cases {
        let mut verdicts = Vec::new();
        for first in case.throws.iter().filter(|it| it.response != Response::Reroll) {
            if !verdicts.contains(&first.verdict) {
                verdicts.push(first.verdict);
                let last = case.throws.iter().filter(|it| it.verdict == first.verdict).last().unwrap_or(first);
                let (label, chance) =
                    (first.verdict.label(result.rules), case.throws.chance(|it| it.verdict == first.verdict));
                let naturals = [first.total.natural, last.total.natural];
                table.push(row![
                    ..case_cells(result, case),
                    label,
                    responds(first.response),
                    ..naturals,
                    ..exact(&chance)
                ]);
            }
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
    let conducts = RollOutcome::all_under(result.rules).into_iter().map(|upshot| match upshot {
        RollOutcome::Delayed => "Delays".to_owned(),
        RollOutcome::CarriesOn => "Carries on".to_owned(),
        conduct => titled(conduct) + "s",
    });
    let columns = ["Brigadier", "Is sent"].map(String::from).into_iter().chain(conducts);
    let mut table = Table::new(columns.chain(["Passes", "Disobeys"].map(String::from)));
    let cases = by_character(result);
    for (index, case) in cases.iter().enumerate() {
        let chances = case.upshots.iter().map(|(_, chance)| chance).chain([&case.passed, &case.disobeyed]);
        table.push(row![named_once(&cases, index), titled(case.sent), ..chances.map(shown_chance)]);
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
