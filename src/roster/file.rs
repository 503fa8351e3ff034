//! The roster file: its men, and the same file with some of them changed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use super::entry::BrigadierChange;
use super::names::{NameKey, key};
use super::sheet::{Sheet, SheetRow, blank, whole};
use crate::rules::{Brigadier, Character, Recruit, Rules};
use crate::scenario::{RosterMan, narrow_rating};
use crate::source::{Files, Kind, MAX_FILE_BYTES, Node, Problem, Problems, Setting, Value, check};

pub const MOST_MEN: usize = 1000;

const COLUMNS: [&str; 4] = ["army", "brigadier", "rating", "character"];
const NAME: usize = 1;
const RATING: usize = 2;
const CHARACTER: usize = 3;
const MAN: &[Setting] = &[
    Setting::required(COLUMNS[0], Kind::NAME, "His army."),
    Setting::required(COLUMNS[1], Kind::NAME, "His name."),
    Setting::required(COLUMNS[2], Rules::RATING, "His rating; higher is better."),
    Setting::required(COLUMNS[3], Character::KIND, "What he does when he is willful."),
];

#[derive(Debug)]
pub struct Roster {
    pub men: Vec<RosterMan>,
    sheet: Sheet,
    /// Each man's place among the men, and among the sheet's rows.
    places: HashMap<NameKey, (usize, usize)>,
}

impl Roster {
    /// Reads the roster without its history. That needs no lock, since the file is only ever replaced whole.
    pub fn read(path: &Path, files: &dyn Files) -> Result<Self, Problems> {
        Self::parse(&files.read(path)?, &path.display().to_string(), None)
    }

    pub(super) fn empty(name: &str) -> Result<Self, Problems> {
        Self::parse(&blank(&COLUMNS), name, None)
    }

    /// The `rules`, where they are known, serve only to say which ratings are allowed.
    pub fn parse(bytes: &[u8], name: &str, rules: Option<&Rules>) -> Result<Self, Problems> {
        let sheet = Sheet::read(bytes, name, &COLUMNS)?;
        let (mut men, mut places, mut problems) = (Vec::<RosterMan>::new(), HashMap::new(), Problems::default());
        let is_a_man =
            |row: &SheetRow| row.is_unclosed || (0..COLUMNS.len()).any(|at| !sheet.value(row, at).is_empty());
        for (count, (index, row)) in sheet.rows.iter().enumerate().filter(|(_, row)| is_a_man(row)).enumerate() {
            if count == MOST_MEN {
                return Err(too_many(name).at(&sheet.place(row)).into());
            }
            let Some(man) = read_man(&sheet, row, rules, &mut problems) else { continue };
            if let Some((first, _)) = places.insert(key(&man.army, &man.name), (men.len(), index)) {
                let line = men[first].origin.line();
                let cause = format!("{} has two men called `{}`: the other is on line {line}", man.army, man.name);
                problems.add(&man.origin, cause, "rename one of them, or remove his row");
            }
            men.push(man);
        }
        problems.finish(Some(Self { men, sheet, places }))
    }

    pub fn name(&self) -> &str {
        self.sheet.name()
    }

    /// The men alone, as the text of a roster.
    pub fn plain(&self) -> Result<String, Problems> {
        let sheet = Self::empty(self.name())?.sheet;
        let rows = self.men.iter().map(|man| sheet.row_of(&cells(&man.army, &man.name, man.brigadier)));
        Ok([COLUMNS.join(",")].into_iter().chain(rows).map(|row| row + "\n").collect())
    }

    /// Whether the rules allow every man.
    pub(super) fn check(&self, rules: &Rules) -> Result<(), Problems> {
        let mut problems = Problems::default();
        for man in &self.men {
            if problems.note(check_character(man, rules)).is_none() {
                continue;
            }
            let recruit =
                Recruit { rating: Some(man.brigadier.rating), character: Some(man.brigadier.character), is_cut: false };
            problems.note(recruit.check(rules).map_err(|problem| problem.at(&man.rating_origin)));
        }
        problems.finish(Some(()))
    }

    pub(super) fn get(&self, army: &str, name: &str) -> Option<&RosterMan> {
        self.places.get(&key(army, name)).map(|(man, _)| &self.men[*man])
    }

    /// Whether this man's row has text in a column that the user added.
    pub(super) fn has_notes_on(&self, man: &RosterMan) -> bool {
        let place = self.places.get(&key(&man.army, &man.name));
        place.is_some_and(|(_, row)| self.sheet.rows[*row].has_extras)
    }

    /// The file's bytes after `changes`: men join below the last man, leave, or change. A man who takes
    /// another's post takes his row, so that the user's own columns stay.
    pub(super) fn rewritten(&self, changes: &[BrigadierChange<'_>]) -> Result<Vec<u8>, Problem> {
        let sheet = &self.sheet;
        let last = self.places.values().map(|(_, row)| *row).max();
        let foot = last.map_or(&sheet.header, |row| &sheet.rows[row]).span.end;
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        let mut count = self.men.len();
        let row_of =
            |army, name| self.places.get(&key(army, name)).map(|(man, row)| (&self.men[*man], &sheet.rows[*row]));
        let vacated: HashSet<_> = changes.iter().filter_map(|it| Some(key(it.army, it.succeeds?))).collect();
        for change in changes {
            match (row_of(change.army, change.succeeds.unwrap_or(change.name)), change.after) {
                (None, Some(after)) => {
                    let values = cells(change.army, change.name, after);
                    edits.push((foot..foot, format!("{}{}", sheet.line_end(), sheet.row_of(&values))));
                    count += 1;
                }
                (Some(_), None) if vacated.contains(&key(change.army, change.name)) => {}
                (Some((_, row)), None) => edits.push((sheet.whole_line(row), String::new())),
                (Some((man, row)), Some(after)) => {
                    let name = if change.succeeds.is_some() { change.name } else { &man.name };
                    let (old, new) = (cells(&man.army, &man.name, man.brigadier), cells(&man.army, name, after));
                    let changed = (0..COLUMNS.len()).filter(|column| old[*column] != new[*column]);
                    edits.extend(changed.map(|column| (sheet.origin(row, column).span, sheet.cell_of(&new[column]))));
                }
                (None, None) => {}
            }
        }
        edits.sort_by_key(|(span, _)| span.start);
        let mut text = sheet.text.clone();
        edits.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
        let bytes = sheet.file_of(&text)?;
        // A file that would be too large to open again is not written.
        if count > MOST_MEN {
            return Err(too_many(self.name()));
        }
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Problem::new(format!("{} would pass the limit of 1 MiB", self.name()), "shorten its notes"));
        }
        Ok(bytes)
    }
}

fn cells(army: &str, name: &str, Brigadier { rating, character }: Brigadier) -> [String; COLUMNS.len()] {
    [army.into(), name.into(), rating.to_string(), character.to_string()]
}

/// Refuses a man whose character the `rules` do not define.
pub(super) fn check_character(man: &RosterMan, rules: &Rules) -> Result<(), Problem> {
    rules.characters.check(man.brigadier.character).map_err(|problem| {
        let fix = format!("{}, in a file that you give with --rules", problem.fix());
        problem.with_fix(fix).at(&man.character_origin)
    })
}

fn too_many(name: &str) -> Problem {
    Problem::new(format!("{name} cannot hold more than the limit of {MOST_MEN} men"), "move some to another roster")
}

fn read_man(sheet: &Sheet, row: &SheetRow, rules: Option<&Rules>, problems: &mut Problems) -> Option<RosterMan> {
    let place = sheet.place(row);
    if row.is_unclosed {
        problems.add(&place, "a quote in this row is not closed", "close it at the end of its cell, or remove it");
        return None;
    }
    if sheet.is_lumped(row) {
        let fix = "part it into cells with the header's separator; in Excel, use Text to Columns";
        problems.add(&place, "this whole row is in one cell", fix);
        return None;
    }
    let mut node = Node::table(&place);
    for (column, setting) in MAN.iter().enumerate() {
        let (text, origin) = (sheet.value(row, column), sheet.origin(row, column));
        if text.is_empty() {
            let fix = format!(
                "each row is one man: fill in his {}, or remove the row",
                setting.key.replace("brigadier", "name")
            );
            problems.add(&place, format!("this row has no `{}`", setting.key), fix);
            return None;
        }
        let value = whole(text).filter(|_| column == RATING).map_or_else(|| Value::Text(text.to_owned()), Value::Whole);
        *node.slot(setting.key, &origin)? = Node::new(value, &origin);
    }
    check(&mut node, "this row", MAN, problems);
    narrow_rating(&node, rules, problems);
    Some(RosterMan {
        army: node.read("army")?,
        name: node.read("brigadier")?,
        brigadier: Brigadier { rating: node.read("rating")?, character: node.read("character")? },
        origin: sheet.origin(row, NAME),
        rating_origin: sheet.origin(row, RATING),
        character_origin: sheet.origin(row, CHARACTER),
    })
}
