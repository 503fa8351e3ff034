//! An update that is stopped at every step, and at every byte of its writes.

use std::fs;
use std::path::{Path, PathBuf};

use crate::campaign::Campaign;
use crate::roster::store::UpdateStep;
use crate::roster::{BattleAccount, Book, EntryKind, HistoryEntry, RecruitDice, RosterError, TableDice, TypedFaces};
use crate::scenario::Layers;
use crate::scenario::fixtures::{built_in, rules};

/// With letters of two bytes and cells in quotes, so that both get torn.
const OLD: &str = "army,brigadier,rating,character\nRed,Plötz,2,brash\nRed,\"Otto, Jr.\",1,cautious\n";
const NEW: &str = "army,brigadier,rating,character\nRed,Plötz,3,brash\nRed,\"Otto, Jr.\",2,cautious\n";

fn desk(roster: Option<&str>) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("men.csv");
    roster.inspect(|text| fs::write(&path, text).unwrap());
    (folder, path)
}

fn history(path: &Path) -> Vec<u8> {
    fs::read(path.with_file_name("men.history.csv")).unwrap()
}

fn trimmed_file(path: &Path) -> PathBuf {
    path.with_file_name("men.history.csv.trimmed")
}

fn lock(path: &Path) -> Book {
    Book::lock(path, &Layers::default()).unwrap()
}

/// A battle in which both men rise.
fn defeat(book: &Book) -> HistoryEntry {
    let men = ["Plötz".to_owned(), "Otto".to_owned()];
    let dice = men.clone().map(|man| (man, vec![1]));
    let account = BattleAccount { disobeyed: &men, routed: &men, improving_dice: &dice, ..BattleAccount::default() };
    account.record(book, &mut TableDice::new(Some(1), book)).unwrap()
}

fn quiet_battle(path: &Path) {
    lock(path).write(&mut HistoryEntry::new(EntryKind::Battle, Vec::new())).unwrap();
}

fn events(path: &Path) -> Vec<EntryKind> {
    Book::read(path, &Layers::default()).unwrap().entries.iter().map(|entry| entry.event).collect()
}

/// Each way in which `steps` can be cut short: between two of them, or within a write.
fn cuts(steps: &[UpdateStep]) -> Vec<Vec<UpdateStep>> {
    let mut cuts = Vec::new();
    for (done, step) in steps.iter().enumerate() {
        let parts = match step {
            UpdateStep::Append(bytes) => {
                (0..bytes.len()).map(|end| UpdateStep::Append(bytes[..end].to_vec())).collect()
            }
            UpdateStep::Draft(entry, bytes) => {
                [0, 9].map(|end| UpdateStep::Draft(*entry, bytes[..end].to_vec())).to_vec()
            }
            _ => Vec::new(),
        };
        cuts.push(steps[..done].to_vec());
        cuts.extend(parts.into_iter().map(|part| [&steps[..done], &[part]].concat()));
    }
    cuts
}

fn crash(mut book: Book, steps: &[UpdateStep]) {
    book.store.begin_history().unwrap();
    steps.iter().for_each(|step| book.store.take(step).unwrap());
}

fn steps_of_defeat(path: &Path) -> Vec<UpdateStep> {
    let book = lock(path);
    book.steps(&mut defeat(&book)).unwrap()
}

#[test]
fn house_rules_that_are_cut_anywhere_are_not_in_force() {
    let layers = Layers { sets: vec!["rules.dice=2d6".into(), "rules.params.far=2".into()], ..Layers::default() };
    let played = || {
        let (folder, path) = desk(Some(OLD));
        quiet_battle(&path);
        (folder, path)
    };
    let dice = |path: &Path| Book::read(path, &Layers::default()).unwrap().rules.dice.to_string();
    let (_folder, whole) = played();
    let mut entry = HistoryEntry::new(EntryKind::Battle, Vec::new());
    let steps = Book::lock(&whole, &layers).unwrap().steps(&mut entry).unwrap();
    crash(lock(&whole), &steps);
    assert_eq!(dice(&whole), "2d6");
    for cut in cuts(&steps) {
        let (_folder, path) = played();
        crash(lock(&path), &cut);
        assert_eq!(dice(&path), "d6");
    }
}

#[test]
fn a_first_update_cut_anywhere_leaves_the_old_state_and_can_be_made_again() {
    let (_folder, whole) = desk(Some(OLD));
    let steps = steps_of_defeat(&whole);
    crash(lock(&whole), &steps);
    assert_eq!(fs::read_to_string(&whole).unwrap(), NEW);
    assert_eq!(events(&whole), [EntryKind::Start, EntryKind::Battle]);

    for cut in cuts(&steps) {
        let (folder, path) = desk(Some(OLD));
        crash(lock(&path), &cut);
        assert_eq!(fs::read_to_string(&path).unwrap(), OLD);
        assert_eq!(events(&path), [EntryKind::Start], "{cut:?}");
        let book = lock(&path);
        let mut entry = defeat(&book);
        book.write(&mut entry).unwrap();
        assert_eq!((fs::read_to_string(&path).unwrap().as_str(), history(&path)), (NEW, history(&whole)), "{cut:?}");
        let files = 2 + usize::from(trimmed_file(&path).exists());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files, "a draft is left after {cut:?}");
    }
}

#[test]
fn a_hand_edit_after_any_crash_is_kept_as_a_hand_edit() {
    let played = || {
        let (folder, path) = desk(Some(OLD));
        quiet_battle(&path);
        (folder, path)
    };
    // The very change that the lost battle would have made must not pass for that battle.
    for cut in cuts(&steps_of_defeat(&played().1)) {
        let (_folder, path) = played();
        let before = history(&path);
        crash(lock(&path), &cut);
        fs::write(&path, NEW).unwrap();
        quiet_battle(&path);
        assert_eq!(fs::read_to_string(&path).unwrap(), NEW);
        assert_eq!(
            events(&path),
            [EntryKind::Start, EntryKind::Battle, EntryKind::HandEdit, EntryKind::Battle],
            "{cut:?}"
        );
        assert!(history(&path).starts_with(&before));
    }
}

#[test]
fn a_second_crash_while_mending_the_first_does_no_harm() {
    let crashed = || {
        let (folder, path) = desk(Some(OLD));
        let steps = steps_of_defeat(&path);
        crash(lock(&path), &steps[..steps.len() - 1]);
        (folder, path)
    };
    assert!(lock(&crashed().1).was_interrupted());
    for cut in cuts(&steps_of_defeat(&crashed().1)) {
        let (_folder, path) = crashed();
        crash(lock(&path), &cut);
        quiet_battle(&path);
        assert_eq!(fs::read_to_string(&path).unwrap(), OLD);
        let book = lock(&path);
        assert_eq!(book.entries.iter().map(|entry| entry.lines.len()).collect::<Vec<_>>(), [2, 0], "{cut:?}");
    }
}

#[test]
fn a_roster_whose_making_was_cut_can_be_made_again() {
    let start = |path: &Path| {
        let book = Book::create(path, &rules(&[])).unwrap();
        let [rating, character] = [(); 2].map(|()| TypedFaces::new("", &[]));
        let dice = RecruitDice { table_dice: TableDice::new(Some(1), &book), rating, character };
        let campaign = Campaign::of_scenario(built_in("minimal", &[]), 1, String::new()).unwrap();
        (book, dice.start(Some(&campaign)).unwrap())
    };
    let (book, mut entry) = start(&desk(None).1);
    for cut in cuts(&book.steps(&mut entry).unwrap()) {
        let (_folder, path) = desk(None);
        crash(start(&path).0, &cut);
        assert!(!path.exists());
        let (book, mut entry) = start(&path);
        book.write(&mut entry).unwrap();
        assert_eq!((events(&path), lock(&path).roster.men.len()), (vec![EntryKind::Start], 2), "{cut:?}");
    }
}

#[test]
fn a_roster_saved_during_an_update_is_not_replaced() {
    let (folder, path) = desk(Some(OLD));
    quiet_battle(&path);
    let (before, book) = (history(&path), lock(&path));
    let saved = format!("{OLD}Red,Stumm,3,cowardly\n");
    fs::write(&path, &saved).unwrap();
    let mut entry = defeat(&book);
    assert!(matches!(book.write(&mut entry), Err(RosterError::Disk(_))));
    assert_eq!((fs::read_to_string(&path).unwrap(), history(&path)), (saved, before));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn of_two_first_updates_the_later_is_refused() {
    let (_folder, path) = desk(Some(OLD));
    let late = lock(&path);
    quiet_battle(&path);
    let mut entry = defeat(&late);
    assert!(matches!(late.write(&mut entry), Err(RosterError::Disk(_))));
    assert_eq!(events(&path), [EntryKind::Start, EntryKind::Battle]);
}

#[test]
fn a_runner_cut_anywhere_takes_no_effect_and_what_it_left_is_saved() {
    let played = || {
        let (folder, path) = desk(Some(OLD));
        quiet_battle(&path);
        (folder, path)
    };
    let steps = lock(&played().1).steps(&mut HistoryEntry::new(EntryKind::Runner, Vec::new())).unwrap();
    for cut in cuts(&steps) {
        let (_folder, path) = played();
        let length = history(&path).len();
        crash(lock(&path), &cut);
        let left = history(&path).split_off(length);
        quiet_battle(&path);
        assert_eq!(events(&path), [EntryKind::Start, EntryKind::Battle, EntryKind::Battle], "{cut:?}");
        assert_eq!(fs::read(trimmed_file(&path)).unwrap_or_default().trim_ascii(), left.trim_ascii(), "{cut:?}");
    }
}

#[test]
fn what_cannot_be_saved_is_not_cut() {
    let (_folder, path) = desk(Some(OLD));
    let steps = steps_of_defeat(&path);
    crash(lock(&path), &steps[..steps.len() - 1]);
    fs::create_dir(trimmed_file(&path)).unwrap();
    let before = history(&path);
    assert!(matches!(
        lock(&path).write(&mut HistoryEntry::new(EntryKind::Battle, Vec::new())),
        Err(RosterError::Disk(_))
    ));
    assert_eq!(history(&path), before);
}
