//! Taking an entry back, by a new entry.

use super::Book;
use super::entry::{BrigadierChange, EntryKind, EntryLine, HistoryEntry, LineOutcome, described};
use crate::rules::{Brigadier, Recruit};
use crate::source::{Problem, Problems, fold};

impl Book {
    /// The entry that undoes the last recruit, runner or battle that still stands.
    ///
    /// It is refused if that entry changed a man who has since been edited, renamed or removed by hand. With
    /// `keep_edits`, that man is left as he is.
    pub fn undo(&self, keep_edits: bool) -> Result<HistoryEntry, Problems> {
        let last = self.standing().next_back().ok_or_else(|| {
            let cause = format!("{} has no recruit, runner or battle left to undo", self.roster.name());
            Problem::new(cause, "to change anything else, edit the file")
        })?;
        let (mut lines, mut problems, changes) = (Vec::new(), Problems::default(), last.changes());
        for &BrigadierChange { army, name, before, after, succeeds } in
            changes.iter().filter(|it| it.before != it.after)
        {
            let is_back = |name| self.roster.get(army, name).is_some();
            if after.is_none() && !is_back(name) {
                // He was replaced, and comes back with his successor's lines.
                continue;
            }
            let is_predecessor = |it: &&BrigadierChange<'_>| Some(it.name) == succeeds && fold(it.army) == fold(army);
            let predecessor = changes.iter().find(is_predecessor).filter(|it| !is_back(it.name));
            let predecessor = predecessor.and_then(|it| Some((it.name, it.before?)));
            if let Some((old_name, was)) = predecessor {
                problems.note(self.allow_back(old_name, was));
                let back = |outcome, deed| {
                    let details = format!("{deed}, {}", described(was));
                    EntryLine { after: Some(was), ..EntryLine::new(army, old_name, outcome, details) }
                };
                // The user's own columns stay with the post, so they are no edit of the successor.
                if let Some(man) = self.roster.get(army, name).filter(|man| Some(man.brigadier) == after) {
                    lines.push(EntryLine {
                        after: None,
                        ..EntryLine::on(man, LineOutcome::Replaced, "leaves the roster")
                    });
                    lines.push(back(LineOutcome::Succeeds, "has his post back"));
                    continue;
                }
                lines.push(back(LineOutcome::Joins, "is back on the roster"));
            }
            let Some(man) = self.roster.get(army, name) else {
                // The man may have been renamed, and still have the rating that the entry gave him.
                if !keep_edits {
                    let (number, roster) = (last.number, self.roster.name());
                    let cause = format!(
                        "entry {number} changed {name} of {army}, who was since renamed or removed in {roster}"
                    );
                    let fix =
                        "add --keep-edits to undo the rest and leave him as he is, or put him back as he was first";
                    problems.push(Problem::new(cause, fix));
                }
                lines.push(EntryLine::new(
                    army,
                    name,
                    LineOutcome::Stays,
                    "was renamed or removed by hand, and is left so",
                ));
                continue;
            };
            // A man whose change was already reversed by hand needs nothing more.
            if Some(man.brigadier) == before {
                continue;
            }
            let is_edited = Some(man.brigadier) != after || (before.is_none() && self.roster.has_notes_on(man));
            if is_edited && !keep_edits {
                let cause = format!("undoing entry {} would lose a later hand edit of {name}", last.number);
                let fix = "add --keep-edits to undo the rest and leave him as he is, or take the edit back first";
                problems.add(&man.origin, cause, fix);
            }
            lines.push(match before {
                _ if is_edited => EntryLine::on(man, LineOutcome::Stays, "stays as he was edited by hand"),
                None => EntryLine { after: None, ..EntryLine::on(man, LineOutcome::Leaves, "leaves the roster") },
                Some(was) => {
                    problems.note(self.allow_back(name, was).map_err(|problem| problem.at(&man.rating_origin)));
                    let now = man.brigadier;
                    let (outcome, details) = if was.character == now.character {
                        let outcome = if was.rating > now.rating { LineOutcome::Rises } else { LineOutcome::Falls };
                        (outcome, format!("goes back from {} to {}", now.rating, was.rating))
                    } else {
                        (LineOutcome::Becomes, format!("goes back to {}", described(was)))
                    };
                    EntryLine { after: before, ..EntryLine::on(man, outcome, details) }
                }
            });
        }
        let subject = match last.lines.first() {
            Some(line) if last.event != EntryKind::Battle => &line.name,
            _ => &last.title,
        };
        let title = if subject.is_empty() { last.event.to_string() } else { format!("{}: {subject}", last.event) };
        problems.finish(Some(HistoryEntry {
            title,
            undoes: Some(last.number),
            ..HistoryEntry::new(EntryKind::Undo, lines)
        }))
    }

    /// A cap may have been lowered since the man was like that, and a roster over its cap would not open.
    fn allow_back(&self, name: &str, was: Brigadier) -> Result<(), Problem> {
        self.rules.characters.check(was.character)?;
        let restored = Recruit { rating: Some(was.rating), character: Some(was.character), is_cut: false };
        let fix = format!("the undo gives {name} that rating back: raise the cap again with --set");
        restored.check(&self.rules).map_err(|problem| problem.with_fix(fix))
    }
}
