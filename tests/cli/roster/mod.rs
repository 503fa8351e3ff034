//! `roster`, used as an umpire uses it.

mod armies;
mod careers;
mod house;
mod layer;
mod memory;
mod play;
mod safety;

use crate::*;

const MEN: &str = "army,brigadier,rating,character,notes
Red,Prince Otto,2,cautious,\"owes us, still\"
Red,Baron Stumm,4,cowardly,
Blue,Duke Gabriel,3,brash,
";

/// A desk with a roster that was written by hand.
fn club() -> Desk {
    let desk = Desk::new();
    desk.write("men.csv", MEN);
    desk
}

/// Some columns of a table, with a space between cells.
fn picked(rows: &[Row], columns: &[&str]) -> Vec<String> {
    let cells = |row: &Row| columns.iter().map(|column| row[*column].as_str()).collect::<Vec<_>>().join(" ");
    rows.iter().map(|row| unwrapped(&cells(row))).collect()
}

impl Desk {
    /// Some columns of the main table of `roster line`.
    fn roster(&self, line: &str, columns: &[&str]) -> Vec<String> {
        picked(&rows(&self.ok(&format!("roster {line} --format csv"))), columns)
    }

    fn ratings(&self) -> Vec<String> {
        self.roster("show men.csv", &["rating"])
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{old}");
        self.write(name, self.read(name).replace(old, new));
    }

    /// Checks that `line` ends with `status` and says `parts`, and that it leaves every file as it was.
    fn assert_changes_nothing(&self, status: i32, line: &str, parts: &[&str]) {
        let before = self.files("");
        let (out, err) = self.expect(status, line);
        assert_has(&err, parts);
        assert!(out.is_empty() && before == self.files(""), "{line}");
    }
}

#[test]
fn the_evening_in_the_manual_goes_as_it_says() {
    let desk = Desk::new();
    let mut last = String::new();
    let examples = include_str!("../../../docs/roster.md").split("```console\n").skip(1);
    for line in examples.flat_map(|rest| rest.split("```").next().unwrap().lines()) {
        match line.strip_prefix("$ ") {
            Some(command) => last = desk.ok(command),
            None => assert_has(&last, &[line]),
        }
    }
    assert_has(&desk.read("club.csv"), &["Ruritania,Prince Otto,2,cautious"]);
}

/// These two files stand for those of users, and are never rewritten.
#[test]
fn a_roster_of_the_first_version_still_opens() {
    let desk = Desk::new();
    desk.write("men.csv", include_bytes!("../../data/roster/club.csv"));
    desk.write("men.history.csv", include_bytes!("../../data/roster/club.history.csv"));
    let mut events = desk.roster("history men.csv", &["entry", "event"]);
    events.dedup();
    let expected = "1 start, 2 runner, 3 battle, 4 hand-edit, 5 recruit, 6 battle, 7 undo, 8 battle";
    assert_eq!(events.join(", "), expected);
    let ratings = picked(
        &rows(&desk.read("output/men/roster/roster-ratings.csv")),
        &["brigadier", "battle", "rating", "by_hand"],
    );
    assert_eq!(ratings[..4], ["Plötz 0 2 no", "Plötz 1 3 no", "Plötz 1 4 yes", "Plötz 2 3 no"]);
    desk.ok("roster undo men.csv");
    assert_eq!(desk.ratings(), ["4", "1", "3"]);
}

#[test]
fn the_chart_tells_who_rose_and_shows_hand_edits() {
    let desk = club();
    desk.ok("roster battle men.csv --disobeyed Otto --routed Otto --improving-die Otto=1 --set rules.tie=willful");
    desk.edit("men.csv", "Gabriel,3", "Gabriel,1");
    desk.edit("men.csv", "Baron Stumm,4", "<b>&Co,4");
    let finding = "After 1 battle, Prince Otto has risen from 2 to 3 and Duke Gabriel has sunk from 3 to 1";
    assert_has(&desk.ok("roster history men.csv"), &[finding, "to 3 in battle 1", "to 1 by hand", "left"]);
    let svg = desk.read("output/men/roster/roster-ratings.svg");
    let chart = roxmltree::Document::parse(&svg).unwrap();
    let text: Vec<&str> = chart.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect();
    assert_has(&text.join(" "), &[finding, "Edited by hand", "<b>&Co", "tie = willful"]);
    desk.assert_repeats("roster history men.csv");
}

#[test]
fn a_broken_roster_is_refused_with_its_line() {
    let crowd: String = (0..998).map(|man| format!("Red,Man {man},1,brash\n")).collect();
    let cases: [(String, &[&str]); 9] = [
        (MEN.replace("Stumm,4", "Stumm,5"), &["men.csv:3", "a Cowardly man cannot be rated 5"]),
        (MEN.replace("Stumm,4", "Stumm,\"2,5\""), &["men.csv:3", "whole number"]),
        (MEN.replace("Stumm,4", "Stumm,"), &["men.csv:3", "has no `rating`"]),
        (MEN.replace("brash", "brsh").replace('\n', "\r"), &["men.csv:4", "did you mean `brash`?"]),
        (MEN.replace("Baron Stumm", "prince  otto"), &["men.csv:3", "the other is on line 2"]),
        (MEN.replace("still\"", "still"), &["men.csv:2", "quote in this row is not closed"]),
        (MEN.replace("rating", "ratting"), &["men.csv:1", "did you mean `rating`?"]),
        ("PK\x03\x04".to_owned(), &["workbook", "CSV UTF-8"]),
        (format!("{MEN}{crowd}"), &["men.csv:1002", "limit of 1000 men"]),
    ];
    for (text, parts) in cases {
        let desk = Desk::new();
        desk.write("men.csv", text);
        desk.assert_changes_nothing(2, "roster battle men.csv", parts);
    }
}

#[test]
fn a_refusal_names_no_range_that_the_next_would_take_back() {
    let desk = club();
    desk.edit("men.csv", "Otto,2", "Otto,0");
    desk.write("coward.csv", MEN.replace("Stumm,4", "Stumm,21"));
    desk.write("sound.csv", MEN);
    let unknown = "from 1 to `rules.max_rating`, which is 5 by default";
    for (line, range) in [
        ("roster show men.csv", "from 1 to 5"),
        ("roster show men.csv --set rules.max_rating=8", "from 1 to 8"),
        ("roster show coward.csv", "from 1 to 4"),
        ("roster recruit sound.csv --rating 0", unknown),
        ("odds --rating 0", unknown),
        ("check ridge --roster men.csv", unknown),
        ("check ridge --set army.1.brigade.Center.rating=0", "from 1 to 5"),
        ("check ridge --set army.1.brigade.Center.rating=good --set rules.max_rating=7", "from 1 to 7"),
        ("check ridge --set rules.rating_table=[1,0]", "from 1 to 5"),
        ("check ridge --set rules.auto_obey=-1", "from 0 to 5"),
        ("check ridge --set rules.coward_assault=21", "from 0 to 6"),
        ("check minimal --set army.1.brigade.1.band=-1", "from 0 to 10"),
        ("check minimal --set army.1.cinc.band=64 --set field.depth=9", "from 0 to 8"),
    ] {
        assert_has(&desk.refused(line), &[&format!("use a whole number {range}")]);
    }
}
