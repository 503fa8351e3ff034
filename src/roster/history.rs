//! The history file: entries as rows of a CSV, to which rows are only ever added.
//!
//! The last cell of an entry says `end`, so an incomplete entry can be recognized. It is put down to a crash only if
//! its update's draft file still exists, since a row may also have been deleted by hand.

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::entry::{ArmyOutcome, Die, EntryKind, EntryLine, HistoryEntry};
use super::sheet::{MOST_ROWS, Sheet, SheetRow, blank, too_many_rows, whole};
use super::{Elite, rulings};
use crate::rules::{Brigadier, Character, Rating, Rules};
use crate::scenario::Layers;
use crate::source::{Problem, Word, encoding_of, position_of, refuse_foreign, tidy};

pub const MOST_BYTES: u64 = 32 << 20;

/// Raised when an older program would misread the rows. A new optional column does not call for that.
///
/// Format 2 adds house rules. Each entry is written in the lowest format that holds it, so a history without them
/// stays open to version 0.1.
const FORMAT: u32 = 2;

pub const COLUMNS: [&str; 23] = [
    "entry",
    "event",
    "title",
    "army",
    "brigadier",
    "roll",
    "die",
    "typed",
    "outcome",
    "conduct",
    "sent",
    "modifier",
    "elite",
    "elite_rating",
    "details",
    "old_rating",
    "rating",
    "old_character",
    "character",
    "undoes",
    "format",
    "rulings",
    "end",
];
/// No rating and no ruling depends on these columns, so a history may lack them.
const OPTIONAL: [&str; 8] = ["title", "conduct", "sent", "modifier", "elite", "elite_rating", "details", "format"];
const END: &str = "end";
/// The `outcome` of a row whose `rulings` are one line of the house rules.
const HOUSE_RULE: &str = "house-rule";
pub const REMEDY: &str = "put back a copy of the history, or move it away to start a new one; the roster is not harmed";

#[derive(Debug)]
pub struct History {
    sheet: Sheet,
    /// How many bytes of the file hold entries that took effect.
    pub length: u64,
    /// What must be written after those bytes before a new row: the header, or a line end.
    lead: Vec<u8>,
    /// Whether an update that was stopped left something after them.
    pub was_interrupted: bool,
    /// The rules of the last entry that records any.
    pub rules: Option<Rules>,
    /// The entry in which their house rules are written out, if they have any.
    pub house_entry: Option<u32>,
}

/// The rows of an entry, as text under `COLUMNS`. One with no lines still has a row.
///
/// Each army of a battle has a row with no brigadier, which version 0.1 skips. So neither version needs a new column.
/// Nor do house rules, each line of which has such a row too.
pub fn cells(entry: &HistoryEntry) -> Vec<[String; COLUMNS.len()]> {
    fn text(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let (count, format) = (row_count(entry) - entry.house_rules.len(), format_of(entry));
    let row = |index: usize| {
        let (army, is_last) = (entry.armies.get(index), index + 1 == count);
        let line = index.checked_sub(entry.armies.len()).and_then(|index| entry.lines.get(index));
        let roll = line.and_then(|line| line.roll);
        let elite = line.and_then(|line| line.elite.as_ref());
        let (before, after) = line.map_or((None, None), |line| (line.before, line.after));
        [
            entry.number.to_string(),
            entry.event.to_string(),
            entry.title.clone(),
            text(line.map(|line| &line.army).or(army.map(|(army, _)| army))),
            text(line.map(|line| &line.name)),
            text(roll.map(|(roll, _)| roll)),
            text(roll.map(|(_, die)| die.face)),
            text(roll.map(|(_, die)| if die.is_typed { "yes" } else { "no" })),
            text(line.map(|line| line.outcome.word()).or(army.map(|(_, outcome)| outcome.word()))),
            text(line.and_then(|line| line.conduct)),
            text(line.and_then(|line| line.sent)),
            text(line.and_then(|line| line.modifier)),
            text(elite.map(|elite| &elite.name)),
            text(elite.map(|elite| elite.rating)),
            text(line.map(|line| &line.details)),
            text(before.map(|man| man.rating)),
            text(after.map(|man| man.rating)),
            text(before.map(|man| man.character)),
            text(after.map(|man| man.character)),
            text(entry.undoes),
            format.to_string(),
            entry.rulings.clone(),
            text(is_last.then_some(END)),
        ]
    };
    let house_row = |rule: &String| {
        let shared = |(column, cell)| {
            if ["entry", "event", "title", "undoes", "format"].contains(&column) { cell } else { String::new() }
        };
        let mut first = COLUMNS.into_iter().zip(row(0)).map(shared);
        let mut cells: [String; COLUMNS.len()] = std::array::from_fn(|_| first.next().unwrap_or_default());
        (cells[index_of("outcome")], cells[index_of("rulings")]) = (HOUSE_RULE.to_owned(), rule.clone());
        cells
    };
    entry.house_rules.iter().map(house_row).chain((0..count).map(row)).collect()
}

fn row_count(entry: &HistoryEntry) -> usize {
    entry.house_rules.len() + (entry.armies.len() + entry.lines.len()).max(1)
}

fn format_of(entry: &HistoryEntry) -> u32 {
    let mut men = entry.lines.iter().flat_map(|line| [line.before, line.after]).flatten();
    let is_authors = men.all(|man| Character::WORDS.contains(&man.character.word()));
    if is_authors && rulings::suit_first_format(&entry.rulings) { 1 } else { FORMAT }
}

impl History {
    /// Reads the file and its entries. `was_stopped` says, for an entry's number, whether its update was interrupted.
    pub fn read(
        bytes: &[u8],
        name: &str,
        was_stopped: impl Fn(u32) -> bool,
    ) -> Result<(Self, Vec<HistoryEntry>), Problem> {
        // An office file ends in zeros, and is no longer recognized once they are cut off.
        refuse_foreign(std::io::Cursor::new(bytes), name).map_err(|problem| problem.with_fix(REMEDY))?;
        let (header, bytes) = (blank(&COLUMNS), without_torn_end(bytes));
        if header.starts_with(bytes) {
            let sheet = Sheet::read(&header, name, &COLUMNS)?;
            let history =
                Self { sheet, length: 0, lead: header, was_interrupted: false, rules: None, house_entry: None };
            return Ok((history, Vec::new()));
        }
        let sheet = Sheet::read_with_optional(bytes, name, &COLUMNS, &OPTIONAL).map_err(|problem| {
            // A later format may have other columns, and is not to be taken for damage.
            let later = Sheet::read(bytes, name, &["format"]).ok().and_then(|sheet| check_format(&sheet, 0).err());
            later.unwrap_or(problem.with_fix(REMEDY))
        })?;
        check_format(&sheet, index_of("format"))?;
        let rows: Vec<RowReader<'_>> = sheet.rows.iter().map(|row| RowReader { sheet: &sheet, row }).collect();
        let (ended, torn) = rows.split_at(rows.iter().rposition(RowReader::is_end).map_or(0, |last| last + 1));

        let (mut entries, mut ends) = (Vec::<HistoryEntry>::new(), vec![sheet.header.span.end]);
        for rows in ended.split_inclusive(RowReader::is_end) {
            let last = &rows[rows.len() - 1];
            entries.push(last.entry(rows, entries.last().map_or(0, |entry| entry.number))?);
            ends.push(last.row.span.end);
        }
        // Rows after the last whole entry are dropped only if they look like the start of the next one.
        let next = entries.last().map_or(0, |entry| entry.number) + 1;
        if let Some(stray) = torn.iter().find(|row| !row.may_begin(&next.to_string())) {
            return Err(Problem::new("this row is part of no entry", REMEDY).at(&sheet.place(stray.row)));
        }
        if let Some(last) = torn.last() {
            // The first entry, or a hand edit, is written in one update with the entry after it, whose number the draft
            // has.
            let may_share_a_draft =
                [EntryKind::Start, EntryKind::HandEdit].iter().any(|it| it.to_string().starts_with(last.text("event")));
            if !(was_stopped(next) || may_share_a_draft && was_stopped(next + 1)) {
                return Err(last.unended(next));
            }
        }
        let ends_in_a_stopped_entry = torn.is_empty() && entries.pop_if(|entry| was_stopped(entry.number)).is_some();

        let (end, line_end) = (ends[entries.len()], sheet.line_end());
        let (end, lead) =
            if sheet.text[end..].starts_with(line_end) { (end + line_end.len(), "") } else { (end, line_end) };
        let (length, lead) = (sheet.file_of(&sheet.text[..end])?.len() as u64, sheet.encode(lead)?);
        let was_interrupted = ends_in_a_stopped_entry || !torn.is_empty();
        let kept = &ended[..ended.partition_point(|row| row.row.span.end <= end)];
        let last = kept.iter().rfind(|row| row.is_end() && !row.text("rulings").is_empty());
        let (rules, house_entry) = last.map(|row| row.rules(kept)).transpose()?.unzip();
        Ok((Self { sheet, length, lead, was_interrupted, rules, house_entry: house_entry.flatten() }, entries))
    }

    /// The columns that `entry` has something for, and the file lacks.
    pub fn columns_lacking(&self, entry: &HistoryEntry) -> Vec<&'static str> {
        let rows = cells(entry);
        let is_lost = |at: usize| !self.sheet.has_column(at) && rows.iter().any(|row| !row[at].is_empty());
        OPTIONAL.into_iter().filter(|column| is_lost(index_of(column))).collect()
    }

    /// The bytes that add `entries` to the file, in its own form.
    pub fn addition(&self, entries: &[HistoryEntry]) -> Result<Vec<u8>, Problem> {
        let rows = entries.iter().flat_map(cells).map(|row| self.sheet.row_of(&row) + self.sheet.line_end());
        if self.sheet.rows.len() + entries.iter().map(row_count).sum::<usize>() > MOST_ROWS {
            return Err(too_many_rows(self.sheet.name()));
        }
        let bytes = [self.lead.clone(), self.sheet.encode(&rows.collect::<String>())?].concat();
        if self.length + bytes.len() as u64 > MOST_BYTES { Err(too_long(self.sheet.name())) } else { Ok(bytes) }
    }
}

fn check_format(sheet: &Sheet, column: usize) -> Result<(), Problem> {
    let later = |row| Some((row, whole::<u32>(sheet.value(row, column)).filter(|format| *format > FORMAT)?));
    sheet.rows.iter().find_map(later).map_or(Ok(()), |(row, format)| {
        let cause =
            format!("this row of the history is in format {format}, and this program reads up to format {FORMAT}");
        Err(Problem::new(cause, "use a newer version of idiots").at(&sheet.origin(row, column)))
    })
}

pub fn too_long(name: &str) -> Problem {
    Problem::new(format!("{name} has reached the limit of {} MiB", MOST_BYTES >> 20), "move it away to start a new one")
}

/// Drops the partial character that a crash can leave at the end of a file, or the zeros that a power cut can.
fn without_torn_end(bytes: &[u8]) -> &[u8] {
    if [UTF_16LE, UTF_16BE].contains(&encoding_of(bytes).0) {
        return &bytes[..bytes.len() & !1];
    }
    let bytes = &bytes[..bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)];
    match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_none() => &bytes[..error.valid_up_to()],
        _ => bytes,
    }
}

/// Reads one row's cells by the names of their columns.
struct RowReader<'a> {
    sheet: &'a Sheet,
    row: &'a SheetRow,
}

fn index_of(column: &str) -> usize {
    COLUMNS.iter().position(|known| *known == column).expect("the tests read every column")
}

fn rating(text: &str) -> Option<Rating> {
    whole(text).filter(|rating| (1..=Rules::HIGHEST_RATING).contains(rating))
}

impl RowReader<'_> {
    fn text(&self, column: &str) -> &str {
        self.sheet.value(self.row, index_of(column))
    }

    fn is_end(&self) -> bool {
        self.text("end").eq_ignore_ascii_case(END) && !self.row.is_unclosed
    }

    fn may_begin(&self, entry: &str) -> bool {
        let (number, is_one_line) =
            (self.text("entry"), !self.sheet.text[self.row.span.clone()].contains(['\n', '\r']));
        is_one_line && (number == entry || (self.row.width == 1 && entry.starts_with(number)))
    }

    fn unended(&self, entry: u32) -> Problem {
        let cause = format!("entry {entry} stops without `end`, and it may have taken effect");
        let fix = "put back its missing rows; or keep it as it is, by writing `end` in this row's `end` column; or \
                   delete all its rows. A rating that is then unaccounted for counts as a hand edit";
        Problem::new(cause, fix).at(&self.sheet.place(self.row))
    }

    fn is_house_rule(&self) -> bool {
        self.text("outcome").eq_ignore_ascii_case(HOUSE_RULE)
    }

    /// The rules of this row, and the entry among `all` rows that has their house rules.
    fn rules(&self, all: &[Self]) -> Result<(Rules, Option<u32>), Problem> {
        let (written, mut house) = (self.text("rulings"), toml::Table::new());
        let at_rulings = |row: &Self, cause: String, fix| {
            Problem::new(cause, fix).at(&row.sheet.origin(row.row, index_of("rulings")))
        };
        let house_entry = rulings::house_entry(written);
        let number = house_entry.and_then(whole::<u32>);
        for row in
            all.iter().filter(|row| number.is_some() && row.is_house_rule() && whole(row.text("entry")) == number)
        {
            rulings::add_house_line(&mut house, row.text("rulings"))
                .ok_or_else(|| at_rulings(row, "this house rule of the history cannot be read".to_owned(), REMEDY))?;
        }
        if let Some(entry) = house_entry.filter(|_| house.is_empty()) {
            let cause = format!("the history has lost the house rules of entry {entry}");
            let fix =
                "put back that entry's rows; or delete `house_rules_of_entry` here, and give the rules with --rules";
            return Err(at_rulings(self, cause, fix));
        }
        let rules = rulings::read(written, &house, &Layers::default()).map_err(|problems| {
            let fix = match house_entry {
                None => "write them as key=value with spaces between, as in `tie=obeys max_rating=6`",
                Some(_) => "mend this cell, or the `house-rule` rows of the entry that it names",
            };
            at_rulings(self, format!("the history's `rulings` cannot be used: {}", problems.first_cause()), fix)
        })?;
        Ok((rules, number))
    }

    fn misfit(&self, column: &str) -> Problem {
        let found = if self.text(column).is_empty() { "empty".to_owned() } else { format!("`{}`", self.text(column)) };
        let origin = self.sheet.origin(self.row, index_of(column));
        Problem::new(format!("the history's `{column}` cannot be {found} here"), REMEDY).at(&origin)
    }

    fn required<T>(&self, column: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, Problem> {
        parse(self.text(column)).ok_or_else(|| self.misfit(column))
    }

    fn optional<T>(&self, column: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Problem> {
        (!self.text(column).is_empty()).then(|| self.required(column, parse)).transpose()
    }

    /// The entry of `rows`, of which this is the last. It comes after entry number `previous`.
    fn entry(&self, rows: &[Self], previous: u32) -> Result<HistoryEntry, Problem> {
        let own = self.required("entry", |text| whole(text).filter(|own| (previous + 1..1 << 31).contains(own)))?;
        if let Some(stray) = rows.iter().find(|row| whole(row.text("entry")) != Some(own)) {
            return Err(stray.misfit("end"));
        }
        self.optional("format", |text| whole::<u32>(text).filter(|format| *format > 0))?;
        let (others, lines): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.text("brigadier").is_empty());
        let house_rules = others.iter().filter(|row| row.is_house_rule()).map(|row| row.text("rulings").to_owned());
        Ok(HistoryEntry {
            house_rules: house_rules.collect(),
            number: own,
            event: self.required("event", Word::parse)?,
            title: tidy(self.text("title")),
            undoes: self.optional("undoes", whole)?,
            rulings: self.text("rulings").to_owned(),
            armies: others.into_iter().filter_map(Self::army).collect(),
            lines: lines.into_iter().map(Self::line).collect::<Result<_, _>>()?,
        })
    }

    fn army(&self) -> Option<(String, ArmyOutcome)> {
        Some((tidy(self.text("army")), Word::parse(self.text("outcome"))?))
    }

    fn line(&self) -> Result<EntryLine, Problem> {
        let with_die = |roll| {
            let is_typed = self.required("typed", |text| position_of(text, &["no", "yes"]))? == 1;
            Ok::<_, Problem>((roll, Die { face: self.required("die", whole)?, is_typed }))
        };
        Ok(EntryLine {
            army: tidy(self.text("army")),
            name: tidy(self.text("brigadier")),
            roll: self.optional("roll", Word::parse)?.map(with_die).transpose()?,
            outcome: self.required("outcome", Word::parse)?,
            conduct: self.optional("conduct", Word::parse)?,
            sent: self.optional("sent", Word::parse)?,
            modifier: self.optional("modifier", whole)?,
            elite: self
                .optional("elite_rating", rating)?
                .map(|rating| Elite { name: tidy(self.text("elite")), rating }),
            details: self.text("details").to_owned(),
            before: self.brigadier("old_rating", "old_character")?,
            after: self.brigadier("rating", "character")?,
        })
    }

    fn brigadier(&self, rated: &str, character: &str) -> Result<Option<Brigadier>, Problem> {
        let rating = self.optional(rated, rating)?;
        // The rules of an earlier entry need not be those of today, so a name is held only against its format.
        let is_known = |name: &Character| {
            Character::WORDS.contains(&name.word()) || !name.word().is_empty() && whole(self.text("format")) != Some(1)
        };
        let named = |name: &str| Some(Character::named(&tidy(name))).filter(is_known);
        rating.map(|rating| Ok(Brigadier { rating, character: self.required(character, named)? })).transpose()
    }
}
