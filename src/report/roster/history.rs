//! The report of `roster history`: who rose and who sank, and every entry.

use std::cmp::Ordering;

use super::{caption, die, record, result};
use crate::report::chart::{Axis, Ink, Line, Lines, Mark, Panel, Plot};
use crate::report::phrase::{counted, titled};
use crate::report::table::{Cell, Table, row};
use crate::report::{Block, Report, Rulings};
use crate::roster::{Book, Career, Careers, EntryKind};
use crate::rules::Rules;
use crate::study::findings::roster::{PastRulings, changed_character, most_moved, replaced, risen, sunk};

/// More men than this would make the chart too long to take in.
const MOST_PANELS: usize = 32;

pub fn history(book: &Book) -> Report {
    let (careers, rules) = (Careers::of(book), &book.rules);
    let headline = if book.lacks_history() {
        format!("{} has no history, so only the ratings of today are known", book.roster.name())
    } else {
        headline(&careers)
    };
    let mut report = Report::new(&headline, Some(Rulings::of_rules(rules)));
    let mut ratings = Table::headed("battle,army,brigadier,rating,by_hand,fought");
    let mut shown = Table::new(["Army", "Brigadier", "Character", "Battles", "First", "Last", "Changes"]);
    for man in &careers.men {
        man.stages
            .iter()
            .for_each(|at| ratings.push(row![at.battle, &man.army, &man.name, at.rating, at.by_hand, at.fought]));
        shown.push(row![
            &man.army,
            &man.name,
            titled(man.character),
            man.fought(),
            man.ends().0,
            man.ends().1,
            changes(man)
        ]);
    }
    report.blocks.push(Block::Table(shown));
    if !careers.armies.is_empty() {
        let mut armies = Table::new(["Army", "Won", "Drawn", "Lost"]);
        careers.armies.iter().for_each(|(army, [won, drawn, lost])| armies.push(row![army, *won, *drawn, *lost]));
        report.heading("Armies");
        report.blocks.push(Block::Table(armies));
    }
    report.heading("Entries");
    report.blocks.push(Block::Main(entries(book)));
    report.tables = vec![("entries", record(&book.entries)), ("roster-ratings", ratings)];

    if !careers.men.is_empty() {
        let (subtitle, plot) = chart(&careers, rules);
        report.chart("roster-ratings", headline, subtitle, plot);
    }
    if let Some(past) = PastRulings::of(book) {
        let played_under = match past {
            PastRulings::Throughout(rulings) => format!("Played under these rulings: {rulings}."),
            PastRulings::ChangedInPlay { latest } => {
                format!("The rulings changed in play; the history has each entry's. The latest: {latest}.")
            }
        };
        report.charts.iter_mut().for_each(|(_, chart)| chart.note.clone_from(&played_under));
        report.say(played_under + " Those below are in force now.");
    }
    report
}

/// "After 5 battles, Prince Otto has risen from 1 to 3, and 2 men have sunk".
fn headline(careers: &Careers) -> String {
    let moved = |men: Vec<&Career>, verb: &str| match men[..] {
        [] => None,
        [man] => Some(format!("{} has {verb} from {} to {}", man.name, man.ends().0, man.ends().1)),
        ref men => Some(format!("{} men have {verb}", men.len())),
    };
    let moves = match (moved(risen(&careers.men), "risen"), moved(sunk(&careers.men), "sunk")) {
        (Some(risen), Some(sunk)) => format!("{risen} and {sunk}"),
        (Some(risen), None) => format!("{risen} and nobody has sunk"),
        (None, Some(sunk)) => format!("nobody has risen and {sunk}"),
        (None, None) => "every man is rated as he began".to_owned(),
    };
    let befell = |men: Vec<&Career>, one: &dyn Fn(&Career) -> String, several: &str| match men[..] {
        [] => String::new(),
        [man] => format!("; {} {}", man.name, one(man)),
        ref men => format!("; {} men {several}", men.len()),
    };
    let became = |man: &Career| format!("became {}", man.became.last().map(|it| titled(it.1)).unwrap_or_default());
    let moves = moves
        + &befell(changed_character(&careers.men), &became, "changed character")
        + &befell(replaced(&careers.men), &|_| "was replaced".to_owned(), "were replaced");
    match careers.battles {
        0 => format!("With no battle recorded, {moves}"),
        battles => format!("After {}, {moves}", counted(battles as u64, "battle")),
    }
}

/// "2 in battle 1, 4 by hand".
fn changes(man: &Career) -> String {
    let joined = Some(man.stages[0].battle).filter(|battle| *battle > 0).map(|battle| match &man.succeeds {
        Some(other) => format!("succeeded {other} after battle {battle}"),
        None => format!("joined after battle {battle}"),
    });
    let moves = man.stages.windows(2).filter(|pair| pair[0].rating != pair[1].rating).map(|pair| match pair[1] {
        stage if stage.by_hand => (stage.battle, format!("to {} by hand", stage.rating)),
        stage => (stage.battle, format!("to {} in battle {}", stage.rating, stage.battle)),
    });
    let became = man.became.iter().map(|&(battle, it)| (battle, format!("became {} in battle {battle}", titled(it))));
    let mut moves = Vec::from_iter(became.chain(moves));
    moves.sort_by_key(|(battle, _)| *battle);
    let left = match &man.replaced {
        Some((battle, other)) => Some(format!("replaced by {other} after battle {battle}")),
        None => man.has_left.then(|| "left".to_owned()),
    };
    Vec::from_iter(joined.into_iter().chain(moves.into_iter().map(|(_, words)| words)).chain(left)).join(", ")
}

fn entries(book: &Book) -> Table {
    let (mut table, undone) = (Table::new(["Entry", "Event", "Brigadier", "Die", "What came of it"]), book.undone());
    for entry in &book.entries {
        let fate = if undone.contains(&entry.number) { " (undone)" } else { "" };
        let mut head = Some((entry.number, caption(entry) + fate));
        let house = (!entry.house_rules.is_empty()).then(|| "new house rules, which entries.csv has whole".to_owned());
        for remark in house.into_iter().chain(result(entry)) {
            let (number, event) = head.take().unzip();
            table.push(row![number, event, Cell::Empty, Cell::Empty, remark]);
        }
        for index in 0..entry.lines.len().max(1) {
            let (line, (number, event)) = (entry.lines.get(index), head.take().unzip());
            let quiet = (entry.event == EntryKind::Battle).then_some("nobody earned a roll");
            let details = line.map(|line| line.details.as_str()).or(quiet);
            table.push(row![number, event, line.map(|line| &line.name), line.and_then(die), details]);
        }
    }
    table
}

/// A small plot for each man, since whole ratings would hide one another in one plot.
fn chart(careers: &Careers, rules: &Rules) -> (String, Plot) {
    let (men, all) = (most_moved(&careers.men, MOST_PANELS), careers.men.len());
    let whose = if careers.armies.is_empty() { "" } else { " that his army fought" };
    let mut subtitle = format!("Each man's rating after each battle{whose}; battle 0 is the start.");
    if men.len() < all {
        subtitle += &format!(" These are the {MOST_PANELS} of the {all} men who moved the most.");
    }
    let panel = |man: &Career| {
        let left = match man.replaced {
            Some(_) => ", replaced",
            None if man.has_left => ", left",
            None => "",
        };
        Panel {
            heading: format!("{} ({},\u{a0}{}{left})", man.name, man.army, titled(man.character)),
            content: lines(man),
        }
    };
    let x = Axis::counts("Battle", 0, careers.battles.max(1) as u32);
    let y = Axis::counts("Rating", 1, rules.max_rating);
    (subtitle, Plot::Lines(Lines { x, y, panels: men.into_iter().map(panel).collect() }))
}

/// A line of the man's ratings, and a mark on each hand edit, which is drawn between two battles, and on each
/// battle that changed his character or cost him his post.
fn lines(man: &Career) -> Vec<Line> {
    let (name, ink) = match man.gain().cmp(&0) {
        Ordering::Greater => ("Rose", Ink::Series(0)),
        Ordering::Less => ("Sank", Ink::Series(1)),
        Ordering::Equal => ("Rated as he began", Ink::Neutral),
    };
    let line = |name: &str, ink, points| Line { name: name.to_owned(), ink, dashed: false, points };
    let (mut points, mut edits) = (Vec::new(), Vec::new());
    for stages in man.stages.chunk_by(|one, next| one.battle == next.battle) {
        // An edit may follow a battle that he had no part in.
        let missed = usize::from(stages[0].by_hand);
        for (index, stage) in (missed..).zip(stages) {
            let point =
                (stage.battle as f64 + index as f64 / (missed + stages.len()) as f64, Mark::exact(stage.rating.into()));
            points.push(point);
            edits.extend(stage.by_hand.then(|| line("Edited by hand", Ink::Series(2), vec![point])));
            let is_his = |battle: usize| index == 0 && battle == stage.battle;
            if man.replaced.as_ref().is_some_and(|(battle, _)| is_his(*battle)) {
                edits.push(line("Replaced", Ink::Series(4), vec![point]));
            } else if man.became.iter().any(|(battle, _)| is_his(*battle)) {
                edits.push(line("Changed character", Ink::Series(3), vec![point]));
            }
        }
    }
    [vec![line(name, ink, points)], edits].concat()
}
