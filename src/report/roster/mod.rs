//! The reports of `roster`: the men as they stand, and what one entry did to them.

mod arrival;
mod history;

use std::collections::{BTreeMap, BTreeSet};

pub use arrival::arrival;
pub use history::history;

use super::phrase::rule::{befalls, dice, plainly};
use super::phrase::{capitalized, counted, man, titled};
use super::roll::need;
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::formula::Scope;
use crate::roster::{ArmyOutcome, COLUMNS, EntryKind, EntryLine, HistoryEntry, LineOutcome, Roster, adjustment, cells};
use crate::rules::{Brigadier, Given, OrderRoll, RowList, Rules};
use crate::source::listing;

const NUMBER_COLUMNS: [&str; 8] =
    ["entry", "die", "modifier", "elite_rating", "old_rating", "rating", "undoes", "format"];

pub fn show(roster: &Roster, rules: &Rules) -> Report {
    let title = format!("{} has {}", roster.name(), counted(roster.men.len() as u64, "brigadier"));
    let mut report = Report::new(title, Some(Rulings::of_rules(rules)));
    let mut table = Table::headed("army,brigadier,rating,character");
    let mut shown = Table::new(["Army", "Brigadier", "Rating", "Character", "When a runner comes, he"]);
    let (mut known, mut left_out) = (BTreeMap::new(), BTreeSet::new());
    for man in &roster.men {
        let brigadier = man.brigadier;
        let need = known.entry(brigadier).or_insert_with(|| needs(brigadier, rules, &mut left_out)).as_str();
        table.push(row![&man.army, &man.name, brigadier.rating, Cell::word(brigadier.character)]);
        shown.push(row![&man.army, &man.name, brigadier.rating, titled(brigadier.character), need]);
    }
    report.blocks.push(Block::Main(shown));
    if !left_out.is_empty() {
        let names = Vec::from_iter(left_out.into_iter().map(|row| adjustment(row, rules)));
        report.say(format!("That leaves out what depends on the situation: {}.", listing(&names, "and")));
    }
    add_career_rows(&mut report, rules);
    report.tables.push(("roster", table));
    report
}

/// What a man needs, order by order if that matters. Adjustments that need a situation are added to `left_out`.
fn needs(brigadier: Brigadier, rules: &Rules, left_out: &mut BTreeSet<usize>) -> String {
    let mut needs: Vec<(String, Vec<String>)> = Vec::new();
    for &sent in rules.orders() {
        let (roll, mut adjustments) = (OrderRoll::new(brigadier, sent, rules), Vec::new());
        for row in 0..rules.adjustments.len() {
            match Given::default().answer(|facts| roll.adjustment(row, facts)) {
                Ok(add) => adjustments.extend(add.map(|add| (row, add))),
                Err(_) => drop(left_out.insert(row)),
            }
        }
        let need = need(roll, &adjustments);
        match needs.iter_mut().find(|(known, _)| *known == need) {
            Some((_, orders)) => orders.push(titled(sent)),
            None => needs.push((need, vec![titled(sent)])),
        }
    }
    match &needs[..] {
        [(need, _)] => need.clone(),
        _ => Vec::from_iter(needs.iter().map(|(need, orders)| format!("{need} for {}", listing(orders, "or"))))
            .join("; "),
    }
}

/// A designer's own career rows, so that the table knows what to throw for.
fn add_career_rows(report: &mut Report, rules: &Rules) {
    if !rules.has_own(RowList::Career) || rules.careers.is_empty() {
        return;
    }
    let mut table = Table::new(["Career row", "If", "He rolls", "Then"]);
    let words = |text: &str, scope| plainly(text, scope, &rules.params, rules);
    for row in rules.careers.iter() {
        let when = row.when.as_ref().map_or("he serves in a battle".to_owned(), |it| words(&it.text, Scope::Career));
        let roll = row.then.passes.as_ref().map(|passes| {
            let modifier = Some(row.then.modifier(rules)).filter(|it| *it != 0).map(|it| format!(" at {it:+}"));
            let (dice, passes) = (dice(&row.then.dice), words(&passes.text, Scope::CareerRoll));
            format!("{dice}{}, and passes if {passes}", modifier.unwrap_or_default())
        });
        table.push(row![row.label(), when, roll, befalls(&row.then)]);
    }
    report.blocks.push(Block::Table(table));
}

/// The rows of the history's own file, without the mark that ends an entry.
fn record<'a>(entries: impl IntoIterator<Item = &'a HistoryEntry>) -> Table {
    let columns = &COLUMNS[..COLUMNS.len() - 1];
    let mut table = Table::new(columns.iter().copied());
    let cell = |(column, text): (&&str, String)| match text {
        _ if text.is_empty() => Cell::Empty,
        _ if NUMBER_COLUMNS.contains(column) => Cell::Digits(text),
        _ => Cell::Text(text),
    };
    entries.into_iter().flat_map(cells).for_each(|row| table.push(columns.iter().zip(row).map(cell).collect()));
    table
}

/// "improving: 4 (typed)".
fn die(line: &EntryLine) -> Option<String> {
    line.roll.map(|(roll, die)| format!("{roll}:\u{a0}{}{}", die.face, if die.is_typed { "\u{a0}(typed)" } else { "" }))
}

/// A report whose main table is `entry`.
fn of_entry(title: String, entry: &HistoryEntry, rules: &Rules) -> Report {
    let mut report = Report::new(title, Some(Rulings::of_rules(rules)));
    let mut shown = Table::new(["Army", "Brigadier", "Die", "What came of it"]);
    entry.lines.iter().for_each(|line| shown.push(row![&line.army, &line.name, die(line), &line.details]));
    report.blocks.extend((!entry.lines.is_empty()).then_some(Block::Main(shown)));
    // The report's rulings have the house rules already.
    report.tables.push(("entry", record([&HistoryEntry { house_rules: Vec::new(), ..entry.clone() }])));
    report
}

/// What any entry but a runner's did to the roster called `roster`.
pub fn entry(entry: &HistoryEntry, roster: &str, rules: &Rules) -> Report {
    let with = |outcome| entry.lines.iter().filter(move |line| line.outcome == outcome);
    let newcomer = with(LineOutcome::Joins).next().and_then(|line| Some((line, line.after?)));
    let title = match (entry.event, entry.undoes, newcomer) {
        (_, Some(undone), _) => format!("Entry {undone} ({}) is undone", entry.title),
        (EntryKind::Recruit, _, Some((line, brigadier))) => {
            format!("{} joins {}: {}", line.name, line.army, man(brigadier))
        }
        (EntryKind::Battle, ..) => {
            let moved = |outcome, one: &str, several| {
                // Several rows may move one man.
                let mut lines: Vec<_> = with(outcome).collect();
                lines.dedup_by_key(|line| (line.army.as_str(), line.name.as_str()));
                match lines[..] {
                    [] => None,
                    [line] => Some(format!("{} {one}", line.name)),
                    _ => Some(format!("{} men {several}", lines.len())),
                }
            };
            let character =
                with(LineOutcome::Becomes).filter_map(|line| line.after).next_back().map(|it| titled(it.character));
            let moves = [
                moved(LineOutcome::Rises, "rises", "rise"),
                moved(LineOutcome::Falls, "falls", "fall"),
                moved(LineOutcome::Becomes, &format!("becomes {}", character.unwrap_or_default()), "change character"),
                moved(LineOutcome::Replaced, "is replaced", "are replaced"),
            ];
            let moves = match &Vec::from_iter(moves.into_iter().flatten())[..] {
                [first @ .., last] if !first.is_empty() => Some(format!("{}, and {last}", first.join(", "))),
                few => few.first().cloned(),
            };
            let battle = if entry.title.is_empty() { "The battle is recorded" } else { &entry.title };
            format!("{battle}: {}", moves.as_deref().unwrap_or("no rating changes"))
        }
        _ => format!("{roster} is made, with {}", counted(with(LineOutcome::Joins).count() as u64, "brigadier")),
    };
    let mut report = of_entry(title, entry, rules);
    report.blocks.splice(0..0, result(entry).map(|result| Block::Paragraph(result + ".")));
    if entry.event == EntryKind::Battle {
        add_career_rows(&mut report, rules);
    }
    report
}

/// "Red beat Blue", for a battle that names its armies.
fn result(entry: &HistoryEntry) -> Option<String> {
    let ((one, outcome), others) = entry.armies.split_first()?;
    let (verb, alone) = match outcome {
        ArmyOutcome::Wins => ("beat", "won"),
        ArmyOutcome::Draws => ("drew with", "drew"),
        ArmyOutcome::Loses => ("lost to", "lost"),
    };
    Some(others.first().map_or(format!("{one} {alone}"), |(other, _)| format!("{one} {verb} {other}")))
}

/// "Battle: Zenda", "Undo of entry 4".
fn caption(entry: &HistoryEntry) -> String {
    let event = capitalized(&entry.event.to_string().replace('-', " "));
    match entry.undoes {
        Some(undone) => format!("Undo of entry {undone}"),
        None if entry.title.is_empty() => event,
        None => format!("{event}: {}", entry.title),
    }
}
