//! `--roster` on a study.

use super::*;

fn with_men(rows: &str) -> Desk {
    let desk = Desk::new();
    desk.write("men.csv", format!("army,brigadier,rating,character\n{rows}"));
    desk
}

/// The rating and the character of one man in the last run.
fn as_fought(desk: &Desk, name: &str) -> String {
    let men = rows(&desk.read("output/ridge/run/brigadiers.csv"));
    let man = row(&men, &[("brigadier", name)]);
    format!("{} {}", man["rating"], man["character"])
}

#[test]
fn the_roster_lies_over_the_scenario_and_under_set() {
    let desk = with_men("ruritania,PRINCE OTTO,6,brash\nRuritania,Rupert,4,unsure\n");
    desk.write("wide.toml", "[rules]\nmax_rating = 6");
    assert_has(&desk.refused("run ridge --roster men.csv"), &["men.csv:2", "cannot be rated 6"]);

    let run = "run ridge -n 20 --rules wide.toml --roster men.csv";
    let (out, err) = desk.expect(0, run);
    assert_eq!([as_fought(&desk, "Prince Otto"), as_fought(&desk, "Baron Stumm")], ["6 brash", "3 cowardly"]);
    assert_has(&out, &["idiots replay ridge --rules wide.toml --roster men.csv"]);
    assert_has(&err, &["1 of the 2 men of men.csv is not in the scenario, and sits out: Rupert of Ruritania."]);
    assert!(!err.contains("nearest name"), "{err}");

    desk.ok(&format!("{run} --set army.1.brigade.Center.rating=2 --set army.1.brigade.Horse.brigadier=Rupert"));
    assert_eq!([as_fought(&desk, "Prince Otto"), as_fought(&desk, "Rupert")], ["2 brash", "4 unsure"]);
    desk.assert_repeats(run);
}

#[test]
fn those_who_sit_out_are_counted_once_and_in_every_report() {
    let strangers: String = (1..=7).map(|man| format!("France,Marshal {man},3,brash\n")).collect();
    let desk = with_men(&format!("Ruritania,Prince Otto,2,brash\n{strangers}"));
    desk.write("war.toml", "engagement = ['minimal', 'ridge']");
    let count = "Of the roster's 8 men, 7 sit out.";
    for study in [
        "check ridge",
        "replay ridge --brief --no-files",
        "compare ridge -n 4 --no-files",
        "blame ridge -n 4 --no-files",
        "sweep ridge -n 4 --vary turns=3,4 --no-files",
        "tune ridge -n 4 --vary turns=3,4 --target army.1.score=0.4..0.6 --no-files",
        "sensitivity ridge -n 2 --set turns=2 --no-files",
        "campaign war.toml -n 4 --no-files",
        "run ridge -n 4",
    ] {
        let (out, err) = desk.expect(0, &format!("{study} --roster men.csv"));
        assert_has(&out, &[count]);
        assert_has(&err, &["7 of the 8 men of men.csv are not in", "Marshal 5 of France and 2 more."]);
        assert_eq!(err.matches(" out").count() - err.matches(" output").count(), 1, "{err}");
    }
    assert_has(&desk.read("output/ridge/run/report.html"), &["8 men, 7 sit out."]);
    desk.ok("run ridge -n 4 --roster men.csv --shard 1/1 --out shards");
    assert_has(&desk.ok("merge shards --no-files"), &[count]);
}

#[test]
fn a_made_up_name_matches() {
    let desk = Desk::new();
    desk.ok("roster new men.csv --from ridge --rating-die 2 --character-die 4");
    let (_, err) = desk.expect(0, "run ridge -n 20 --roster men.csv");
    assert!(!err.contains("sits out"), "{err}");
    assert_eq!(as_fought(&desk, &desk.roster("show men.csv", &["brigadier"])[3]), "2 unsure");
}

#[test]
fn a_near_miss_or_no_match_at_all_is_refused() {
    let otto = "Ruritania,Prince Otto,2,brash\n";
    let cases: [(String, &[&str]); 4] = [
        (format!("{otto}Ruritania,Count von Plotz,2,brash"), &["men.csv:3", "`Count von Plötz` of Ruritania is"]),
        (format!("{otto}Ruritana,Baron Stumm,2,brash"), &["men.csv:3", "`Baron Stumm` of Ruritania is"]),
        ("France,Ney,2,brash".to_owned(), &["men.csv:2", "no man of men.csv is in the scenario"]),
        (String::new(), &["no man of men.csv is in the scenario"]),
    ];
    for (rows, parts) in cases {
        for command in ["run", "replay", "check"] {
            with_men(&rows).assert_changes_nothing(2, &format!("{command} ridge --roster men.csv"), parts);
        }
    }
    let desk = with_men(&format!("{otto}Ruritania,Prince Otto II,1,brash"));
    assert_has(
        &desk.expect(0, "check ridge --roster men.csv").1,
        &["Prince Otto II of Ruritania (the nearest name is Prince Otto)"],
    );
}

#[test]
fn a_study_does_not_write_over_its_roster() {
    let desk = with_men("Ruritania,Prince Otto,2,brash\n");
    desk.write("brigadiers.csv", desk.read("men.csv"));
    assert_has(&desk.expect(1, "run ridge -n 20 --roster brigadiers.csv --out .").1, &["an input"]);
    assert_eq!(desk.read("brigadiers.csv"), desk.read("men.csv"));
}

#[test]
fn a_campaign_starts_from_the_roster_and_a_man_need_be_in_only_one_battle() {
    let desk = with_men("Ruritania,Prince Otto,4,brash\n");
    desk.write("war.toml", "engagement = ['minimal', 'ridge']");
    let line = "campaign war.toml -n 20 --roster men.csv";
    let start = [("battle", "0"), ("brigadier", "Prince Otto"), ("rating", "4")];
    assert_eq!(number(row(&desk.table(line), &start), "share"), 1.0);
    assert_eq!(desk.expect(0, "check war.toml --roster men.csv").1, "");
    desk.assert_repeats(line);
    desk.write("men.csv", desk.read("men.csv").replace("Otto", "Oto"));
    assert_has(&desk.refused(line), &["men.csv:2", "not in any scenario"]);
}
