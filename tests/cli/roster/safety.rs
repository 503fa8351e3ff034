//! A roster is its owner's only copy.

use std::fs::File;
use std::process::{Child, Stdio};

use super::*;

fn start(desk: &Desk, line: &str) -> Child {
    desk.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Checks that the history accounts for every man, with no hand edit, and gives their number.
fn men_accounted_for(desk: &Desk) -> usize {
    let lines = desk.roster("history men.csv --no-files", &["event", "outcome"]);
    let count = desk.ratings().len();
    assert!(!lines.iter().any(|line| line.starts_with("hand-edit")), "{lines:?}");
    assert_eq!(lines.iter().filter(|line| line.ends_with("joins")).count(), count);
    count
}

#[test]
fn a_killed_update_leaves_the_old_state_or_the_new() {
    let desk = club();
    desk.ok("roster battle men.csv");
    let length = |name| fs::metadata(desk.path(name)).map_or(0, |about| about.len());
    for round in 0..30 {
        let before = men_accounted_for(&desk);
        let (history, roster) = (length("men.history.csv"), length("men.csv"));
        // The kill follows a sign on disk: the draft, the longer history, or the new roster.
        let is_due = || match round % 3 {
            0 => fs::read_dir(desk.path("")).unwrap().count() > 2,
            1 => length("men.history.csv") > history,
            _ => length("men.csv") > roster,
        };
        let mut update = start(&desk, "roster recruit men.csv");
        while !is_due() && update.try_wait().unwrap().is_none() {}
        update.kill().unwrap();
        update.wait().unwrap();
        let after = men_accounted_for(&desk);
        assert!(after == before || after == before + 1);
        desk.ok("roster recruit men.csv");
        drop(fs::remove_file(desk.path("men.history.csv.trimmed")));
        assert_eq!((men_accounted_for(&desk), desk.files("").len()), (after + 1, 2));
    }
}

#[test]
fn updates_at_once_are_refused_and_none_is_lost() {
    let desk = club();
    let updates: Vec<Child> = (0..12).map(|_| start(&desk, "roster recruit men.csv")).collect();
    let statuses: Vec<_> = updates.into_iter().map(|mut update| update.wait().unwrap().code().unwrap()).collect();
    assert!(statuses.iter().all(|status| [0, 1].contains(status)), "{statuses:?}");
    assert_eq!(men_accounted_for(&desk), 3 + statuses.iter().filter(|status| **status == 0).count());

    let (before, history) = (desk.files(""), File::open(desk.path("men.history.csv")).unwrap());
    history.lock().unwrap();
    assert_has(&desk.expect(1, "roster battle men.csv").1, &["another command is using men.csv"]);
    history.unlock().unwrap();
    assert_eq!(desk.files(""), before);
}

#[test]
fn a_protected_file_is_refused() {
    for name in ["men.csv", "men.history.csv"] {
        let desk = club();
        desk.ok("roster battle men.csv");
        let mut permissions = fs::metadata(desk.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(desk.path(name), permissions).unwrap();
        desk.assert_changes_nothing(1, "roster recruit men.csv", &[name, "read-only", "nothing was changed"]);
        assert_eq!(desk.ratings(), ["2", "4", "3"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.write("shared/real.csv", MEN);
    fs::set_permissions(desk.path("shared/real.csv"), fs::Permissions::from_mode(0o660)).unwrap();
    symlink("shared/real.csv", desk.path("men.csv")).unwrap();
    desk.ok("roster recruit men.csv Zorn");
    assert!(desk.path("men.csv").is_symlink() && desk.read("shared/real.csv").contains("Zorn"));
    for name in ["shared/real.csv", "shared/real.history.csv"] {
        assert_eq!(fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777, 0o660);
    }
}

#[test]
fn a_history_that_a_spreadsheet_saved_goes_on_in_its_form() {
    let desk = club();
    desk.ok("roster battle men.csv");
    let saved = desk.read("men.history.csv").replace(',', ";").replace('\n', "\r\n").replace('\u{feff}', "");
    desk.write("men.history.csv", saved.trim_end());
    desk.ok("roster recruit men.csv Zorn --rating 1 --character brash");
    assert!(desk.read("men.history.csv").starts_with(&format!("{saved}3;recruit;;Red;Zorn;")));
    assert_eq!(men_accounted_for(&desk), 4);
}

#[test]
fn a_damaged_history_is_not_taken_for_a_torn_one() {
    for (old, new) in [(",end\n", ",\n"), ("2,battle", "2,brawl"), ("2,battle", "1,battle"), ("end\n2", "end\n\"2")] {
        let desk = club();
        desk.ok("roster battle men.csv");
        desk.ok("roster battle men.csv");
        desk.edit("men.history.csv", old, new);
        desk.assert_changes_nothing(2, "roster battle men.csv", &["men.history.csv:", "move it away"]);
    }
}

#[test]
fn an_entry_that_lost_its_last_row_is_cut_only_if_its_draft_is_there() {
    let desk = club();
    let dice = "--improving-die Otto=1 --improving-die Gabriel=1";
    desk.ok(&format!("roster battle men.csv --disobeyed Otto,Gabriel --routed Otto,Gabriel {dice}"));
    let history = desk.read("men.history.csv");
    let (kept, _) = history.trim_end().rsplit_once('\n').unwrap();
    desk.write("men.history.csv", format!("{kept}\n"));
    desk.assert_changes_nothing(2, "roster battle men.csv", &["men.history.csv:5", "may have taken effect"]);
    desk.write(".men.csv.3.draft", "");
    desk.assert_changes_nothing(2, "roster battle men.csv", &["may have taken effect"]);

    desk.write("men.history.csv", format!("{kept}end\n"));
    assert_has(&desk.expect(0, "roster show men.csv").1, &["Edited by hand: Duke Gabriel"]);

    desk.write("men.history.csv", format!("{kept}\n"));
    desk.write(".men.csv.2.draft", "");
    assert_has(&desk.expect(0, "roster battle men.csv").1, &["interrupted", "men.history.csv.trimmed"]);
    assert_eq!(desk.read("men.history.csv.trimmed").trim_end(), kept.lines().last().unwrap());
}
