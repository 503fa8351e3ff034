//! The reports of `roster`: the men as they stand, and what one entry did to them.

mod history;

pub use history::history;

use super::phrase::{capitalized, counted, man, titled};
use super::roll::{deed, need};
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::roster::{ArmyOutcome, Arrival, COLUMNS, EntryKind, EntryLine, HistoryEntry, LineOutcome, Roster, cells};
use crate::rules::{Order, OrderRoll, Rules};

const NUMBER_COLUMNS: [&str; 8] =
    ["entry", "die", "modifier", "elite_rating", "old_rating", "rating", "undoes", "format"];

pub fn show(roster: &Roster, rules: &Rules) -> Report {
    let title = format!("{} has {}", roster.name(), counted(roster.men.len() as u64, "brigadier"));
    let mut report = Report::new(title, Some(Rulings::of_rules(rules)));
    let mut table = Table::headed("army,brigadier,rating,character");
    let mut shown = Table::new(["Army", "Brigadier", "Rating", "Character", "When a runner comes, he"]);
    for man in &roster.men {
        let brigadier = man.brigadier;
        let need = need(OrderRoll::new(brigadier, Order::Hold, rules), &[]);
        table.push(row![&man.army, &man.name, brigadier.rating, Cell::word(brigadier.character)]);
        shown.push(row![&man.army, &man.name, brigadier.rating, titled(brigadier.character), need]);
    }
    report.blocks.push(Block::Main(shown));
    report.tables.push(("roster", table));
    report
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
    report.tables.push(("entry", record([entry])));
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
            let moved = |outcome, one, several| match with(outcome).collect::<Vec<_>>()[..] {
                [] => None,
                [line] => Some(format!("{} {one}", line.name)),
                ref lines => Some(format!("{} men {several}", lines.len())),
            };
            let moves = [moved(LineOutcome::Rises, "rises", "rise"), moved(LineOutcome::Falls, "falls", "fall")];
            let moves = moves.into_iter().flatten().reduce(|rises, falls| format!("{rises}, and {falls}"));
            let battle = if entry.title.is_empty() { "The battle is recorded" } else { &entry.title };
            format!("{battle}: {}", moves.as_deref().unwrap_or("no rating changes"))
        }
        _ => format!("{roster} is made, with {}", counted(with(LineOutcome::Joins).count() as u64, "brigadier")),
    };
    let mut report = of_entry(title, entry, rules);
    report.blocks.splice(0..0, result(entry).map(|result| Block::Paragraph(result + ".")));
    report
}

/// "Red beat Blue", for a battle that names its armies.
fn result(entry: &HistoryEntry) -> Option<String> {
    let [(one, outcome), (other, _)] = &entry.armies[..] else { return None };
    let verb = match outcome {
        ArmyOutcome::Wins => "beat",
        ArmyOutcome::Draws => "drew with",
        ArmyOutcome::Loses => "lost to",
    };
    Some(format!("{one} {verb} {other}"))
}

pub fn arrival(arrival: &Arrival<'_>) -> Report {
    let Arrival { ref entry, order_roll, reception } = *arrival;
    let sent = order_roll.sent;
    let name = entry.lines.first().map_or("", |line| &line.name);
    let verb = if reception.disobeyed {
        "disobeys"
    } else if reception.passed {
        "obeys"
    } else {
        "is willful"
    };
    let mut report = of_entry(format!("{name} {verb}: {}", titled(reception.conduct)), entry, order_roll.rules);
    let (man, deed) = (man(order_roll.brigadier()), deed(sent, reception, entry.number as usize));
    let story = format!("A runner brings {} to {name} ({man}), who {}. {deed}", titled(sent), need(order_roll, &[]));
    report.blocks.insert(0, Block::Paragraph(story));
    report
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
