//! What a command tells of the files and the rulings, beside its own result.

use crate::roster::{Book, HistoryEntry};

/// For a command that writes nothing.
pub fn on_reading(book: &Book) -> Vec<String> {
    let ([_, history], mut notes) = (book.files(), findings(book));
    if book.lacks_history() {
        notes.push(format!(
            "{} has no history beside it, so its battles and its rulings are unknown. If it is a copy, copy its history to {}.",
            book.roster.name(),
            history.display()
        ));
    }
    notes.extend(new_rulings(book).map(|changes| format!("For this command only: {changes}.")));
    notes
}

/// For a command that writes `entry`, to be shown once it has.
pub fn on_writing(book: &Book, entry: &HistoryEntry) -> Vec<String> {
    let ([_, history], mut notes) = (book.files(), findings(book));
    let (roster, history) = (book.roster.name(), history.display());
    notes.extend(
        book.trimmed_file().map(|file| format!("What was cut off the end of {history} is in {}.", file.display())),
    );
    if book.lacks_history() {
        notes.push(format!(
            "{roster} had no history beside it, so a new one starts from the men as they stood. If it has one elsewhere, undo this and copy that over {history}."
        ));
    }
    notes.extend(new_rulings(book).map(|changes| format!("The rulings change from this entry on: {changes}.")));
    notes.extend(book.columns_lacking(entry).iter().map(|column| {
        format!("{history} has no column `{column}`, so that is left out. Add the heading to keep it from now on.")
    }));
    notes
}

/// What has happened to the files since the last entry.
fn findings(book: &Book) -> Vec<String> {
    let crash = "The last update was interrupted, and took no effect. Enter it again if you still want it.";
    let edits = book.new_edits().into_iter().flat_map(|entry| &entry.lines);
    let edits = edits.map(|line| format!("Edited by hand: {} of {} {}.", line.name, line.army, line.details));
    book.was_interrupted().then(|| crash.to_owned()).into_iter().chain(edits).collect()
}

fn new_rulings(book: &Book) -> Option<String> {
    Some(book.new_rulings().join(", ")).filter(|changes| !changes.is_empty())
}
