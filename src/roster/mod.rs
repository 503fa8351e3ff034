//! The brigadiers of a real table: a roster that its owner may edit, and the history of what became of them.
//!
//! The roster has the men as they are now, and the history has how they got there. Any difference between the two is
//! taken for a hand edit.

mod arrival;
mod battle;
mod book;
mod career_dice;
mod careers;
mod entry;
mod file;
mod history;
mod lessons;
mod names;
mod recruit;
mod roll_call;
mod rulings;
mod sheet;
mod store;
mod table_dice;
mod undo;

pub use arrival::{Arrival, DecidingRoll, Elite, Ending, Road, RunnerAccount, adjustment};
pub use battle::BattleAccount;
pub use book::Book;
pub use career_dice::NamedFaces;
pub use careers::{Career, Careers};
pub use entry::{ArmyOutcome, EntryKind, EntryLine, HistoryEntry, LineOutcome};
pub use file::Roster;
pub use history::{COLUMNS, cells};
pub use names::name_from_flag;
pub use recruit::RecruitDice;
pub use roll_call::roll_call;
pub use store::RosterError;
pub use table_dice::{TableDice, TypedFaces};

#[cfg(test)]
mod tests;
