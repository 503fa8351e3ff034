//! A roster together with its history. Opening the two finds any hand edits.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::entry::{EntryKind, EntryLine, HistoryEntry, LineOutcome, described};
use super::history::History;
use super::names::key;
use super::store::{Access, RosterError, RosterFiles, UpdateStep};
use super::{Roster, rulings};
use crate::rules::Rules;
use crate::scenario::Layers;
use crate::source::{Problem, Problems};

#[derive(Debug)]
pub struct Book {
    pub roster: Roster,
    /// The rules of the last entry, with whatever this command lays over them.
    pub rules: Rules,
    /// The history's entries, and then one for any hand edits that it does not have yet.
    pub entries: Vec<HistoryEntry>,
    /// How many of the entries are in the history file.
    recorded: usize,
    history: History,
    /// What the history holds after its last whole entry, which the next update cuts off.
    tail: Option<Vec<u8>>,
    pub(super) store: RosterFiles,
}

impl Book {
    /// Opens the roster for reading. Nothing is written, and no lock is kept.
    pub fn read(path: &Path, layers: &Layers) -> Result<Self, RosterError> {
        let mut book = Self::open(path, Access::Read, |last| rulings::under(layers, last))?;
        book.store.release();
        Ok(book)
    }

    /// Opens the roster to write one entry. No other command can use it until the book is dropped.
    pub fn lock(path: &Path, layers: &Layers) -> Result<Self, RosterError> {
        Self::open(path, Access::Update, |last| rulings::under(layers, last))
    }

    /// An empty roster. Its files are created when its first entry is written.
    pub fn create(path: &Path, rules: &Rules) -> Result<Self, RosterError> {
        let book = Self::open(path, Access::Create, |_| Ok(rules.clone()))?;
        if book.recorded > 0 {
            let cause = format!("{} holds the history of an earlier roster", book.store.history.display());
            return Err(Problem::new(cause, "choose another name, or move that file away").into());
        }
        Ok(book)
    }

    /// `rules` turns the rulings of the last entry into the rules in force.
    fn open(
        path: &Path,
        access: Access,
        rules: impl FnOnce(Option<&Rules>) -> Result<Rules, Problems>,
    ) -> Result<Self, RosterError> {
        let (store, bytes) = RosterFiles::open(path, access)?;
        let was_stopped = |entry| store.draft(entry).exists();
        let (history, entries) = History::read(&bytes, &store.history.display().to_string(), was_stopped)?;
        let rules = rules(history.rules.as_ref())?;
        let parse = |bytes: &Vec<u8>| Roster::parse(bytes, &store.name, Some(&rules));
        let roster = store.found.as_ref().map_or_else(|| Roster::empty(&store.name), parse)?;
        roster.check(&rules)?;
        let tail = bytes.get(history.length as usize..).filter(|tail| !tail.trim_ascii().is_empty()).map(Vec::from);
        let mut book = Self { roster, rules, recorded: entries.len(), entries, history, tail, store };
        let edits = book.hand_edits();
        if !edits.is_empty() {
            let event = if book.entries.is_empty() { EntryKind::Start } else { EntryKind::HandEdit };
            book.entries.push(HistoryEntry { number: book.next_number(), ..HistoryEntry::new(event, edits) });
        }
        Ok(book)
    }

    /// A line for each man who is not as the history last left him.
    fn hand_edits(&self) -> Vec<EntryLine> {
        let lines = self.entries.iter().flat_map(|entry| &entry.lines);
        let mut latest: BTreeMap<_, _> = lines.map(|line| (key(&line.army, &line.name), line)).collect();
        let mut edits = Vec::new();
        for man in &self.roster.men {
            match latest.remove(&key(&man.army, &man.name)).and_then(|line| line.after) {
                None => edits.push(EntryLine::joining(&man.army, &man.name, man.brigadier)),
                Some(was) if was != man.brigadier => {
                    let details = format!("was {}, and is now {}", described(was), described(man.brigadier));
                    edits.push(EntryLine { before: Some(was), ..EntryLine::on(man, LineOutcome::Edited, details) });
                }
                Some(_) => {}
            }
        }
        let leaving = |last: &EntryLine| EntryLine {
            before: last.after,
            ..EntryLine::new(&last.army, &last.name, LineOutcome::Leaves, "is no longer on the roster")
        };
        edits.extend(latest.into_values().filter(|last| last.after.is_some()).map(leaving));
        edits
    }

    fn next_number(&self) -> u32 {
        self.entries.last().map_or(1, |entry| entry.number + 1)
    }

    /// The roster and its history.
    pub fn files(&self) -> [PathBuf; 2] {
        [self.store.roster.clone(), self.store.history.clone()]
    }

    pub fn was_interrupted(&self) -> bool {
        self.history.was_interrupted
    }

    /// The file to which an update will move the history's unfinished end, if it has one.
    pub fn trimmed_file(&self) -> Option<PathBuf> {
        self.tail.as_ref().map(|_| self.store.trimmed_file())
    }

    /// Whether the roster came with no entry: it was written by hand, or copied alone.
    pub fn lacks_history(&self) -> bool {
        self.recorded == 0 && self.store.found.is_some()
    }

    /// How the rules in force differ from those of the last entry.
    pub fn new_rulings(&self) -> Vec<String> {
        self.history.rules.as_ref().map(|last| rulings::changes(&self.rules, last)).unwrap_or_default()
    }

    /// The number of the entry that has the house rules in force. If they are new, that is the next one.
    fn house_entry(&self) -> Option<u32> {
        let is_known = self.history.rules.as_ref().is_some_and(|last| last.house() == self.rules.house());
        let entry = self.history.house_entry.filter(|_| is_known).unwrap_or(self.next_number());
        (!self.rules.house().is_empty()).then_some(entry)
    }

    /// The rules in force, as the next entry's `rulings` would have them.
    pub fn written_rulings(&self) -> String {
        rulings::written(&self.rules, self.house_entry())
    }

    /// The columns that `entry` has something for, and the history lacks.
    pub fn columns_lacking(&self, entry: &HistoryEntry) -> Vec<&'static str> {
        self.history.columns_lacking(entry)
    }

    /// The hand edits made since the last entry.
    pub fn new_edits(&self) -> Option<&HistoryEntry> {
        self.entries.get(self.recorded).filter(|entry| entry.event == EntryKind::HandEdit)
    }

    /// The numbers of the entries that were undone.
    pub fn undone(&self) -> HashSet<u32> {
        self.entries.iter().filter_map(|entry| entry.undoes).collect()
    }

    /// The recruits, runners and battles that have not been undone.
    pub fn standing(&self) -> impl DoubleEndedIterator<Item = &HistoryEntry> {
        let undone = self.undone();
        let is_play =
            |entry: &HistoryEntry| matches!(entry.event, EntryKind::Recruit | EntryKind::Runner | EntryKind::Battle);
        self.entries.iter().filter(move |entry| is_play(entry) && !undone.contains(&entry.number))
    }

    /// The steps that write `entry`, which gets its number and its rulings here.
    pub(super) fn steps(&self, entry: &mut HistoryEntry) -> Result<Vec<UpdateStep>, Problem> {
        entry.number = self.next_number();
        entry.rulings = self.written_rulings();
        if self.house_entry() == Some(entry.number) {
            entry.house_rules = rulings::house_lines(&self.rules);
        }
        // A runner's entry does not change the roster, so it can be recorded while a spreadsheet has that file open.
        let roster = (entry.event != EntryKind::Runner).then(|| self.roster.rewritten(&entry.changes())).transpose()?;
        let addition =
            self.history.addition(&[&self.entries[self.recorded..], std::slice::from_ref(entry)].concat())?;
        Ok(RosterFiles::steps(self.history.length, self.tail.clone(), addition, entry.number, roster))
    }

    /// Writes `entry` into the history and its changes into the roster, or else neither.
    pub fn write(mut self, entry: &mut HistoryEntry) -> Result<(), RosterError> {
        let steps = self.steps(entry)?;
        self.store.write(self.history.length, &steps)
    }
}
