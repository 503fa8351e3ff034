//! An entry of the history: what one command did, line by line.

use std::collections::HashMap;

use super::Elite;
use super::names::key;
use super::table_dice::Thrown;
use crate::dice::Pool;
use crate::rules::{Brigadier, Conduct, Order};
use crate::scenario::RosterMan;
use crate::source::{fold, words};

words! {
    pub enum EntryKind {
        /// The roster was created, or a handwritten one was first opened.
        Start = "start",
        HandEdit = "hand-edit",
        Recruit = "recruit",
        Runner = "runner",
        Battle = "battle",
        Undo = "undo",
    }
}

words! {
    pub enum RollKind {
        Rating = "rating",
        Character = "character",
        Obedience = "obedience",
        Elite = "elite",
        Improving = "improving",
        Declining = "declining",
        /// Which of his character's wants a willful man takes.
        Whim = "whim",
        /// The roll of a designer's own career row.
        Career = "career",
    }
}

words! {
    pub enum LineOutcome {
        Rolled = "rolled",
        RolledAgain = "rolled-again",
        Joins = "joins",
        Leaves = "leaves",
        Obeys = "obeys",
        /// The brigadier failed his roll, but that does not count as disobeying.
        Willful = "willful",
        Disobeys = "disobeys",
        FollowsOrder = "follows-order",
        FollowsHim = "follows-him",
        Rises = "rises",
        Falls = "falls",
        Stays = "stays",
        Edited = "edited",
        /// The runner got through, where he might have been lost.
        Arrives = "arrives",
        Lost = "lost",
        Delays = "delays",
        /// The brigadier ignored the order, but that does not count as disobeying.
        Ignores = "ignores",
        Becomes = "becomes",
        /// He leaves, and his post goes to the next man of the entry who `Succeeds`.
        Replaced = "replaced",
        Succeeds = "succeeds",
    }
}

words! {
    /// How a battle ended for one army.
    pub enum ArmyOutcome {
        Wins = "wins",
        Draws = "draws",
        Loses = "loses",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Die {
    /// For a roll of several dice, their natural total.
    pub face: i32,
    pub is_typed: bool,
}

/// One roll, or one thing that happened to one man.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryLine {
    pub army: String,
    pub name: String,
    pub roll: Option<(RollKind, Die)>,
    pub outcome: LineOutcome,
    /// What the brigadier or his elite unit does, after a roll for an order.
    pub conduct: Option<Conduct>,
    /// The order that the runner brought.
    pub sent: Option<Order>,
    /// All that was added to the die.
    pub modifier: Option<i32>,
    /// The unit that the line is about, if it is not about the man himself.
    pub elite: Option<Elite>,
    /// The line in words, with anything else that affected it.
    pub details: String,
    /// The man before and after this line. `None` while he is not on the roster.
    pub before: Option<Brigadier>,
    pub after: Option<Brigadier>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HistoryEntry {
    /// From 1. It is 0 until the entry is written.
    pub number: u32,
    pub event: EntryKind,
    pub title: String,
    pub undoes: Option<u32>,
    /// As `key=value` pairs. Empty where no rule applied.
    pub rulings: String,
    /// The house rules written out, if this is the first entry to play by them.
    pub house_rules: Vec<String>,
    /// The armies that fought a battle. If none is named, the battle counts for every army.
    pub armies: Vec<(String, ArmyOutcome)>,
    pub lines: Vec<EntryLine>,
}

/// All that an entry did to one man.
#[derive(Clone, Copy, Debug)]
pub struct BrigadierChange<'a> {
    pub army: &'a str,
    pub name: &'a str,
    pub before: Option<Brigadier>,
    pub after: Option<Brigadier>,
    /// The name of the man whose post he takes.
    pub succeeds: Option<&'a str>,
}

impl EntryLine {
    /// A line about a man who is on the roster neither before nor after it.
    pub(super) fn new(army: &str, name: &str, outcome: LineOutcome, details: impl Into<String>) -> Self {
        let (army, name, details) = (army.to_owned(), name.to_owned(), details.into());
        Self {
            army,
            name,
            roll: None,
            outcome,
            conduct: None,
            sent: None,
            modifier: None,
            elite: None,
            details,
            before: None,
            after: None,
        }
    }

    /// A line that leaves `man` as he is.
    pub(super) fn on(man: &RosterMan, outcome: LineOutcome, details: impl Into<String>) -> Self {
        let brigadier = Some(man.brigadier);
        Self { before: brigadier, after: brigadier, ..Self::new(&man.army, &man.name, outcome, details) }
    }

    pub(super) fn joining(army: &str, name: &str, brigadier: Brigadier) -> Self {
        let details = format!("joins, {}", described(brigadier));
        Self { after: Some(brigadier), ..Self::new(army, name, LineOutcome::Joins, details) }
    }

    pub(super) fn with_die(self, roll: RollKind, die: Die) -> Self {
        Self { roll: Some((roll, die)), ..self }
    }

    pub(super) fn with_dice(self, roll: RollKind, thrown: &Thrown, pool: &Pool) -> Self {
        self.with_die(roll, thrown.die()).noting(thrown.described(pool))
    }

    /// The line with `notes` added to its details.
    pub(super) fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.details.extend(notes.into_iter().map(|note| format!("; {note}")));
        self
    }
}

/// Whether `army` takes part in a battle between `armies`. With none named, every army does.
pub(super) fn has_army(armies: &[(String, ArmyOutcome)], army: &str) -> bool {
    armies.is_empty() || armies.iter().any(|(named, _)| fold(named) == fold(army))
}

/// "brash and rated 2".
pub fn described(Brigadier { rating, character }: Brigadier) -> String {
    format!("{character} and rated {rating}")
}

impl HistoryEntry {
    pub(super) fn new(event: EntryKind, lines: Vec<EntryLine>) -> Self {
        let (title, rulings, house_rules, armies) = Default::default();
        Self { number: 0, event, title, undoes: None, rulings, house_rules, armies, lines }
    }

    /// Whether this is a battle that counts for the men of `army`.
    pub(super) fn is_battle_of(&self, army: &str) -> bool {
        self.event == EntryKind::Battle && has_army(&self.armies, army)
    }

    /// A change for each man whom the entry names, in the order of its lines.
    pub(super) fn changes(&self) -> Vec<BrigadierChange<'_>> {
        let (mut changes, mut places, mut vacant) = (Vec::new(), HashMap::new(), None);
        for EntryLine { army, name, before, after, outcome, .. } in &self.lines {
            let place = *places.entry(key(army, name)).or_insert(changes.len());
            if place == changes.len() {
                changes.push(BrigadierChange { army, name, before: *before, after: *after, succeeds: None });
            }
            changes[place].after = *after;
            match outcome {
                LineOutcome::Replaced => vacant = Some(name.as_str()),
                LineOutcome::Succeeds => changes[place].succeeds = vacant.take(),
                _ => {}
            }
        }
        changes
    }
}
