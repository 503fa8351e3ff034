//! What a study does to its folder.

use crate::*;

#[test]
fn a_rerun_removes_what_it_no_longer_makes_and_touches_nothing_else() {
    let desk = Desk::new();
    desk.write("it/notes.csv", "mine");
    desk.ok("run minimal -n 20 --each --out it");
    desk.ok("run minimal -n 30 --out it");
    assert!(!desk.path("it/battles.csv").exists());
    desk.write("it/battles.csv", "mine too");
    desk.ok("run minimal -n 40 --out it");
    desk.ok("odds --rating 1 --out it");
    assert_eq!([desk.read("it/notes.csv"), desk.read("it/battles.csv")], ["mine", "mine too"]);
    assert_eq!(rows(&desk.read("it/summary.csv"))[0]["n"], "40");
}

#[test]
fn two_commands_can_share_a_folder() {
    let desk = Desk::new();
    desk.ok("run minimal -n 20 --each --seed 7 --out it");
    desk.ok("replay minimal --out it");
    assert_has(&desk.read("it/manifest-run.toml"), &["seed = 7"]);
    desk.ok("run minimal -n 30 --out it");
    let has = |name: &str| desk.files("it").contains_key(name);
    assert_eq!(
        ["battles.csv", "manifest-run.toml", "story.txt", "manifest-replay.toml"].map(has),
        [false, false, true, true]
    );
}

#[test]
fn one_command_never_replaces_anothers_results() {
    let desk = Desk::new();
    desk.ok("run minimal -n 5 --out it");
    desk.write("it/manifest.toml", desk.read("it/manifest.toml").replace("command = \"run\"", "command = \"other\""));
    let before = desk.files("it");
    assert_has(&desk.expect(1, "run minimal -n 6 --out it").1, &["a result of another command"]);
    assert!(desk.files("it") == before);
}

#[test]
fn runs_that_race_for_a_folder_do_not_mix() {
    let desk = Desk::new();
    let start = |count| desk.ok(&format!("run minimal -n {count} --out it"));
    std::thread::scope(|scope| (11..15).for_each(|count| drop(scope.spawn(move || start(count)))));
    let count = &rows(&desk.read("it/summary.csv"))[0]["n"];
    assert_eq!(&rows(&desk.read("it/length.csv"))[0]["n"], count);
    assert_has(&desk.read("it/manifest.toml"), &[&format!("count = {count}")]);
}

#[test]
fn a_failed_run_leaves_earlier_results_as_they_were() {
    let desk = Desk::new();
    desk.ok("run minimal -n 20 --out it");
    fs::remove_file(desk.path("it/length.png")).unwrap();
    fs::create_dir(desk.path("it/length.png")).unwrap();
    let before = desk.files("it");
    desk.refused("run minimal --set turns=0 --out it");
    assert_has(&desk.expect(1, "run minimal -n 30 --out it").1, &["length.png is in the way", "--out"]);
    assert!(desk.files("it") == before);
}

#[test]
fn a_users_own_files_are_never_replaced() {
    let desk = Desk::new();
    desk.write("it/manifest.toml", "cargo = 'tea'");
    assert_has(&desk.expect(1, "run minimal -n 5 --out it").1, &["not a manifest that this program wrote"]);
    desk.write("club/brigadiers.csv", "mine");
    assert_has(&desk.expect(1, "run minimal -n 5 --out club").1, &["brigadiers.csv is in the way"]);
    assert_eq!(desk.files("club").into_values().collect::<Vec<_>>(), [b"mine"]);
    desk.write("summary.csv", desk.ok("list scenarios minimal"));
    assert_has(&desk.expect(1, "run summary.csv -n 5 --out .").1, &["an input of this study"]);
    assert_has(&desk.expect(1, "run minimal -n 5 --out summary.csv").1, &["a file, not a folder"]);
    assert_eq!(desk.read("summary.csv"), desk.ok("list scenarios minimal"));
}

#[test]
fn check_writes_the_resolved_file_itself_and_overwrites_nothing() {
    let desk = Desk::new();
    let (out, err) = desk.expect(0, "check kolin --resolved --out mine");
    assert_eq!((out.as_str(), err.as_str()), ("", "Wrote mine.toml.\n"));
    assert_eq!(desk.read("mine.toml"), desk.ok("check kolin --resolved"));
    assert_has(&desk.read("mine.toml"), &["Hülsen"]);
    let before = desk.files("");
    assert_has(&desk.refused("check mine.toml --set turns=3 --resolved --out mine.toml"), &["exists already"]);
    assert_has(&desk.refused("check kolin --resolved --out nowhere/it.toml"), &["there is no folder"]);
    assert_has(&desk.refused("check kolin --out other.toml"), &["--resolved"]);
    desk.refused("check kolin --set turns=0 --resolved --out other.toml");
    assert!(desk.files("") == before);
}

#[test]
fn a_page_or_workbook_that_is_the_users_is_noticed_before_the_first_battle() {
    for (name, aside) in [("tables.xlsx", "tables-run.xlsx"), ("report.html", "report-run.html")] {
        let desk = Desk::new();
        let stops_at = |command: &str, name: &str| {
            let before = desk.files("it");
            let said = desk.expect(1, &format!("{command} minimal -n 1e9 --out it")).1;
            assert_has(&said, &[&format!("{name} is in the way"), "changed since"]);
            assert!(desk.files("it") == before);
        };
        let [path, aside_path] = [name, aside].map(|name| format!("it/{name}"));
        desk.write(&path, "mine");
        stops_at("run", name);
        fs::remove_file(desk.path(&path)).unwrap();
        desk.ok("run minimal -n 5 --out it");
        desk.write(&path, "edited");
        stops_at("run", name);

        // One that was edited after it was set aside outlives a rerun.
        fs::remove_file(desk.path(&path)).unwrap();
        desk.ok("odds --out it");
        desk.write(&aside_path, "edited");
        desk.ok("run minimal -n 6 --out it");
        assert_eq!(desk.read(&aside_path), "edited");
        stops_at("blame", aside);
    }
}
