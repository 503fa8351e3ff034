//! Taking an entry back, by a new entry.

use super::Book;
use super::entry::{Change, Entry, Event, Line, Outcome};
use crate::source::{Problem, Problems};

impl Book {
    /// The entry that undoes the last recruit, runner or battle that still stands.
    ///
    /// A man whom it changed, and who was edited by hand since, stops it. With `keep_edits` he is left as he is.
    pub fn undo(&self, keep_edits: bool) -> Result<Entry, Problems> {
        let last = self.standing().next_back().ok_or_else(|| {
            let cause = format!("{} has no recruit, runner or battle left to undo", self.roster.name());
            Problem::new(cause, "to change anything else, edit the file")
        })?;
        let (mut lines, mut problems) = (Vec::new(), Problems::default());
        for Change { army, name, before, after } in last.changes().into_iter().filter(|it| it.before != it.after) {
            // One who was struck off by hand stays so, and one who was put back by hand needs nothing more.
            let Some(man) = self.roster.get(army, name).filter(|man| Some(man.brigadier) != before) else { continue };
            let is_edited = Some(man.brigadier) != after || (before.is_none() && self.roster.has_notes_on(man));
            if is_edited && !keep_edits {
                let cause = format!("undoing entry {} would lose a later hand edit of {name}", last.number);
                let fix = "add --keep-edits to undo the rest and leave him as he is, or take the edit back first";
                problems.add(&man.origin, cause, fix);
            }
            lines.push(match before {
                _ if is_edited => Line::on(man, Outcome::Stays, "stays as he was edited by hand"),
                None => Line { after: None, ..Line::on(man, Outcome::Leaves, "leaves the roster") },
                Some(was) => {
                    let outcome = if was.rating > man.brigadier.rating { Outcome::Rises } else { Outcome::Falls };
                    let details = format!("goes back from {} to {}", man.brigadier.rating, was.rating);
                    Line { after: before, ..Line::on(man, outcome, details) }
                }
            });
        }
        let subject = match last.lines.first() {
            Some(line) if last.event != Event::Battle => &line.name,
            _ => &last.title,
        };
        let title = if subject.is_empty() { last.event.to_string() } else { format!("{}: {subject}", last.event) };
        problems.finish(Some(Entry { title, undoes: Some(last.number), ..Entry::new(Event::Undo, lines) }))
    }
}
