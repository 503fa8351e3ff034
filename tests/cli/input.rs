//! Bad input, and `check` and `list`.

use crate::*;

#[test]
fn every_problem_is_reported_at_once_and_nothing_is_written() {
    let desk = Desk::new();
    let ridge = desk.ok("list scenarios ridge");
    desk.write("bad.toml", ridge.replacen("rating = 2", "ratting = 2", 1).replacen("\"cowardly\"", "\"cowadly\"", 1));
    let line = |text| ridge.lines().position(|line| line.contains(text)).unwrap() + 1;
    let (first, second) = (format!("bad.toml:{}:", line("rating = 2")), format!("bad.toml:{}:", line("\"cowardly\"")));
    for command in ["run", "replay", "check"] {
        let message = desk.refused(&format!("{command} bad.toml --set rules.tye=willful"));
        assert_has(
            &message,
            &[&first, "did you mean `rating`?", &second, "`cowardly`?", "--set rules.tye", "`tie`?", "3 problems"],
        );
    }
    assert!(!desk.path("output").exists());
}

#[test]
fn bad_flags_name_the_fix() {
    let desk = Desk::new();
    for (line, fix) in [
        ("run rigde", "did you mean `ridge`?"),
        ("run nowhere.toml", "there is no file nowhere.toml"),
        ("run ridge -n 0", "from 1 to 1000000000"),
        ("run ridge -n 1000000001", "from 1 to 1000000000"),
        ("run ridge -n 5 --precision 1%", "cannot be used with"),
        ("run ridge --precision 0", "such as 0.005"),
        ("run ridge --seed -1", "from 0 to 9007199254740992"),
        ("run ridge --threads 0", "from 1 to"),
        ("run ridge --format jsn", "json"),
        ("run ridge --rules nowhere.toml", "there is no file"),
        ("run ridge --set army.3.plan=hold", "from 1 to 2"),
        ("replay ridge --battle 0", "from 1 to"),
        ("list plans adaptiv", "did you mean `adaptive`?"),
    ] {
        assert_has(&desk.refused(line), &[fix]);
    }
}

#[test]
fn a_copy_of_any_built_in_file_passes_check() {
    let desk = Desk::new();
    let files = rows(&desk.ok("list --format csv"));
    assert!(files.len() >= 17);
    for file in files {
        assert!(!file["about"].is_empty(), "{file:?}");
        desk.write("copy.toml", desk.ok(&format!("list {} {}", file["list"], file["name"])));
        let kind = file["list"].replace("ies", "ys");
        assert_has(&desk.ok("check copy.toml"), &[&format!("is a sound {}", kind.trim_end_matches('s'))]);
    }
}

#[test]
fn a_copied_strategy_fights_like_the_built_in_one() {
    let desk = Desk::new();
    desk.write("mine.toml", desk.ok("list strategies ride-only"));
    let with = |strategy: &str| desk.table(&format!("run ridge -n 300 --set army.1.strategy={strategy}"));
    assert_eq!(with("mine.toml"), with("ride-only"));
    assert_ne!(with("mine.toml"), with("silent"));
}

#[test]
fn a_resolved_scenario_fights_like_its_source() {
    let desk = Desk::new();
    desk.write("whole.toml", desk.ok("check minimal --resolved"));
    assert_eq!(desk.table("run whole.toml -n 300"), desk.table("run minimal -n 300"));
}

#[test]
fn check_knows_a_rule_file() {
    let desk = Desk::new();
    desk.write("house.toml", "[rules]\ntie = 'reroll'\n");
    assert_has(&desk.ok("check house.toml"), &["sound rule file", "tie = reroll"]);
}
