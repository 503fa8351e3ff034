//! A club of more than two armies.

use super::*;

fn four_armies() -> Desk {
    let desk = club();
    desk.write("men.csv", format!("{MEN}Green,Verdi,1,unsure,\n\"Black, Free\",Noir,2,brash,\n"));
    desk
}

/// The battle, the count of his own battles, and the rating, for each row of one man.
fn career(desk: &Desk, name: &str) -> Vec<String> {
    desk.ok("roster history men.csv");
    let mut rows = rows(&desk.read("output/men/roster/roster-ratings.csv"));
    rows.retain(|row| row["brigadier"] == name);
    picked(&rows, &["battle", "fought", "rating"])
}

#[test]
fn a_battle_counts_only_for_the_armies_that_it_names() {
    let desk = four_armies();
    assert_has(&desk.ok("roster battle men.csv --winner red --loser Blue"), &["Red beat Blue."]);
    desk.ok("roster battle men.csv --drew Green --drew 'Black, Free' --disobeyed Verdi --routed Verdi --improving-die Verdi=1");
    desk.ok("roster battle men.csv --drew Red,Green");
    desk.ok("roster battle men.csv --winner Blue --loser Green");
    desk.ok("roster undo men.csv");
    assert_has(&desk.expect(0, "roster battle men.csv").1, &["counts for the men of all 4 armies"]);

    assert_eq!(career(&desk, "Prince Otto"), ["0 0 2", "1 1 2", "3 2 2", "4 3 2"]);
    assert_eq!(career(&desk, "Verdi"), ["0 0 1", "2 1 2", "3 2 2", "4 3 2"]);
    assert_eq!(career(&desk, "Duke Gabriel"), ["0 0 3", "1 1 3", "4 2 3"]);
    let standings = "Red 1 1 0 Blue 0 0 1 Green 0 2 0 Black, Free 0 1 0";
    assert_has(&desk.ok("roster history men.csv"), &[standings, "Red drew with Green"]);
    let entries = desk.roster("history men.csv", &["entry", "army", "brigadier", "outcome"]);
    assert_eq!(
        entries[5..10],
        ["2 Red wins", "2 Blue loses", "3 Green draws", "3 Black, Free draws", "3 Green Verdi rises"]
    );
}

#[test]
fn armies_that_make_no_battle_are_refused() {
    let desk = four_armies();
    for (flags, part) in [
        ("--winner Red", "one winner and one loser"),
        ("--drew Red", "one winner and one loser"),
        ("--winner Red,Green --loser Blue", "one winner and one loser"),
        ("--winner Red --drew Blue", "one winner and one loser"),
        ("--winner Red --loser RED", "Red cannot fight itself"),
        ("--drew Red,Gren", "did you mean `Green`?"),
        ("--drew Red,Blue --routed Otto,Verdi", "Verdi serves Green, and this battle is between Red and Blue"),
    ] {
        desk.assert_changes_nothing(2, &format!("roster battle men.csv {flags}"), &[part]);
    }
}

#[test]
fn a_man_who_disobeyed_at_the_next_table_is_missed_only_in_his_own_battle() {
    let desk = four_armies();
    desk.ok("roster runner men.csv Verdi --sent hold --die 6");
    let misses_him = |flags| desk.expect(0, &format!("roster battle men.csv {flags}")).1.contains("Verdi disobeyed");
    assert_eq!(["--drew Red,Blue", "--drew Red,Green", "--drew Red,Green"].map(misses_him), [false, true, false]);
}

#[test]
fn a_history_of_the_first_version_takes_a_winner_and_keeps_its_rows() {
    let (desk, old) = (Desk::new(), include_str!("../../data/roster/club.history.csv"));
    desk.write("men.csv", include_bytes!("../../data/roster/club.csv"));
    desk.write("men.history.csv", old);
    let (_, err) = desk.expect(0, "roster battle men.csv --winner Graustark --loser Ruritania");
    assert!(!err.contains("column") && desk.read("men.history.csv").starts_with(old), "{err}");
    assert_eq!(career(&desk, "Prince Otto"), ["0 0 1", "1 1 1", "2 2 1", "3 3 1"]);
    assert_has(&desk.ok("roster history men.csv"), &["Graustark 1 0 0 Ruritania 0 0 1"]);
}
