//! What the history remembers, and in what form.

use super::*;

/// The history without these columns.
fn drop_columns(desk: &Desk, unwanted: &[&str]) {
    let text = desk.read("men.history.csv").replace('\u{feff}', "");
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    let mut writer = csv::Writer::from_path(desk.path("men.history.csv")).unwrap();
    for record in &records {
        let kept = record.iter().zip(&records[0]).filter(|(_, column)| !unwanted.contains(column));
        writer.write_record(kept.map(|(cell, _)| cell)).unwrap();
    }
}

#[test]
fn the_rules_of_its_scenario_stay_with_a_roster() {
    let desk = Desk::new();
    desk.ok("roster new men.csv --from ridge");
    let battle = "roster battle men.csv --disobeyed Plötz --routed-enemy Plötz --declining-die Plötz=6";
    let (out, err) = desk.expect(0, battle);
    assert_has(&out, &["Count von Plötz falls", "brash_decline = true"]);
    assert!(!err.contains("rulings") && !err.contains("no history"), "{err}");
}

#[test]
fn rulings_are_laid_over_the_last_and_remembered() {
    let desk = club();
    desk.ok("roster recruit men.csv Zorn --rating 8 --character brash --set rules.max_rating=8");
    assert_eq!(desk.ratings(), ["2", "4", "3", "8"]);
    let (_, err) = desk.expect(0, "roster battle men.csv --rules tie-willful");
    assert_has(&err, &["The rulings change from this entry on: tie=willful (was obeys)."]);
    let (_, err) = desk.expect(0, "roster show men.csv --set rules.die=8");
    assert_has(&err, &["For this command only: die=8 (was 6)."]);
    desk.edit("men.csv", "Otto,2", "Otto,7");
    assert_eq!(desk.roster("undo men.csv", &["rulings"]), ["tie=willful max_rating=8"]);
    desk.assert_changes_nothing(2, "roster battle men.csv --set rules.max_rating=7", &["men.csv:5", "rated 8"]);
    desk.edit("men.history.csv", "tie=willful", "tie=wilfull");
    desk.assert_changes_nothing(2, "roster show men.csv", &["men.history.csv:", "`rulings`", "wilfull"]);
}

#[test]
fn tables_are_remembered_and_the_default_one_follows_the_cap() {
    let desk = Desk::new();
    desk.ok("roster new men.csv --set rules.max_rating=4 --set rules.character_table=[brash,unsure]");
    let recruit = |cap| {
        let line = format!("recruit men.csv --army Red --rating-die 5 --character-die 2 --set rules.max_rating={cap}");
        desk.roster(&line, &["rating", "character"]).pop().unwrap()
    };
    assert_eq!([recruit(3), recruit(5)], ["3 unsure", "5 unsure"]);
}

#[test]
fn an_undo_does_not_lift_a_man_over_a_lowered_cap() {
    let desk = club();
    desk.edit("men.csv", "Gabriel,3", "Gabriel,5");
    let deeds = "--disobeyed Gabriel --routed-enemy Gabriel --declining-die Gabriel=6";
    desk.ok(&format!("roster battle men.csv {deeds} --set rules.brash_decline=true"));
    desk.assert_changes_nothing(2, "roster undo men.csv --set rules.max_rating=4", &["men.csv:4", "rated 5"]);
}

#[test]
fn a_runners_facts_have_columns() {
    let desk = club();
    desk.ok("roster runner men.csv Otto --sent assault --modifier -1 --die 5 --elite Guards=4 --elite-die 2");
    assert_has(&desk.read("men.history.csv"), &[",assault,-1,,,", ",assault,0,Guards,4,"]);
    let facts = desk.roster("history men.csv", &["format", "sent", "modifier", "elite", "elite_rating"]);
    assert_eq!(facts[3..], ["1 assault -1", "1 assault 0 Guards 4"]);
    assert!(desk.json("roster history men.csv").to_string().contains("\"modifier\":-1"));
}

#[test]
fn a_missing_optional_column_is_read_as_empty() {
    let desk = club();
    let runner = "roster runner men.csv Otto --sent assault --die 1";
    desk.ok(runner);
    drop_columns(&desk, &["format", "sent", "elite", "elite_rating"]);
    assert_has(&desk.expect(0, runner).1, &["has no column `sent`"]);
    assert_eq!(desk.roster("history men.csv", &["outcome", "sent", "modifier"])[3..], ["obeys 0", "obeys 0"]);
    drop_columns(&desk, &["rulings"]);
    desk.assert_changes_nothing(2, runner, &["has no column `rulings`"]);
}

#[test]
fn a_later_format_is_refused_as_such() {
    let desk = club();
    desk.ok("roster battle men.csv");
    desk.edit("men.history.csv", ",1,tie=", ",3,tie=");
    for unwanted in ["", "outcome"] {
        drop_columns(&desk, &[unwanted]);
        desk.assert_changes_nothing(2, "roster battle men.csv", &["men.history.csv:5", "format 3", "newer"]);
    }
}

#[test]
fn a_roster_with_no_history_says_so() {
    let desk = club();
    let (out, err) = desk.expect(0, "roster history men.csv");
    assert_has(&out, &["men.csv has no history"]);
    assert!(!out.contains("as he began"), "{out}");
    assert_has(&err, &["If it is a copy", "men.history.csv"]);
    assert_has(&desk.expect(0, "roster battle men.csv").1, &["had no history", "a new one starts"]);
    assert!(!desk.expect(0, "roster battle men.csv").1.contains("no history"));
}

#[test]
fn each_roster_has_its_own_history() {
    let desk = Desk::new();
    for (roster, history) in [("a.csv", "a.history.csv"), ("a", "a.history"), ("a.txt", "a.history.txt")] {
        desk.ok(&format!("roster new {roster}"));
        assert!(desk.path(history).exists());
        desk.assert_changes_nothing(2, &format!("roster battle {history}"), &["name of a history"]);
    }
    desk.ok("roster new a.txt.csv");
}
