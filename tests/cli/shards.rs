use std::process::{Child, Stdio};

use crate::*;

/// Runs all `of` shards at once, with more `flags`.
fn run_shards(desk: &Desk, line: &str, of: usize, flags: &str) {
    let start = |number| {
        let mut command = desk.command(&format!("{line} --shard {number}/{of} {flags}"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for child in Vec::from_iter((1..=of).map(start)) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stdout.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

/// The shards of `line` are merged on a desk that has none of its files, and must give all that it gives whole.
fn assert_merges_to_the_whole(desk: &Desk, line: &str, splits: &[usize]) {
    let (shown, whole) = (desk.ok(&format!("{line} --out whole")), desk.files("whole"));
    assert!(whole.contains_key("report.html") && whole.contains_key("manifest.toml"));
    for &of in splits {
        let (elsewhere, folder) = (Desk::new(), format!("parts-{of}"));
        run_shards(desk, line, of, &format!("--out {folder} --threads {}", of % 3 + 1));
        let parts = desk.files(&folder);
        assert_eq!(parts.len(), of, "{:?}", parts.keys());
        // Neither their names nor their order says which is which.
        let mut folders = Vec::from_iter((0..of).map(|at| format!("d{}", (at + 1) % of)));
        folders.iter().zip(parts.values()).for_each(|(name, bytes)| elsewhere.write(&format!("{name}/a.shard"), bytes));
        folders.reverse();
        assert_eq!(elsewhere.ok(&format!("merge {} --out merged", folders.join(" "))), shown, "{line}: {of}");
        let merged = elsewhere.files("merged");
        assert_eq!(Vec::from_iter(merged.keys()), Vec::from_iter(whole.keys()));
        whole.iter().for_each(|(name, bytes)| assert!(merged[name] == *bytes, "{line}: {of}: {name}"));
    }
}

/// Flags that read a file of each kind. The scenario is `my  ridge.toml`, and has its name from that.
fn own_files(desk: &Desk) -> &'static str {
    let ridge = include_str!("../../scenarios/ridge.toml");
    let name = ridge.lines().find(|line| line.starts_with("name")).unwrap();
    desk.write("my  ridge.toml", ridge.replacen(name, "", 1));
    desk.write("mine.toml", desk.ok("list strategies runner-once"));
    desk.write("house.toml", "[rules]\ntie = 'willful'\nopening_orders = 'rolled'\n[battle]\nwavers_at = 0.37");
    desk.write("men.csv", "army,brigadier,rating,character\nRuritania,Prince Otto,1,brash\n");
    "'my  ridge.toml' --rules house.toml --roster men.csv --set army.2.strategy=mine.toml --set army.2.brigade.*.rating=5 --seed 7"
}

#[test]
fn the_shards_of_a_run_give_the_bytes_of_the_whole() {
    let desk = Desk::new();
    assert_merges_to_the_whole(&desk, &format!("run {} -n 1003 --each", own_files(&desk)), &[1, 7]);
    assert_eq!(rows(&desk.read("whole/battles.csv")).len(), 1003);
    assert_merges_to_the_whole(&Desk::new(), "run minimal -n 3", &[8]);
}

#[test]
fn the_shards_of_a_sweep_give_the_bytes_of_the_whole() {
    let desk = Desk::new();
    let vary = "--vary army.1.strategy=silent,mine.toml --vary turns=3,9 --vary army.*.cinc.speed=1,6";
    let line = format!("sweep {} {vary} -n 101 --metric army.2.delay", own_files(&desk));
    assert_merges_to_the_whole(&desk, &line, &[3, 8, 19]);
    assert_merges_to_the_whole(&Desk::new(), "sweep minimal --vary army.1.name==Foo --vary turns=1,2 -n 1", &[5]);
    // More cells than are loaded at a time.
    let many = "sweep minimal --vary turns=1..3 --vary battle.wavers_at=0.01..0.8:0.001 -n 2";
    let desk = Desk::new();
    run_shards(&desk, many, 2, "");
    assert!(
        desk.ok("merge output/minimal/sweep --no-files --format csv")
            == desk.ok(&format!("{many} --no-files --format csv"))
    );
}

#[test]
fn the_shards_of_a_campaign_give_the_bytes_of_the_whole() {
    let desk = Desk::new();
    assert_merges_to_the_whole(&desk, &format!("campaign {} --length 3 -n 4", own_files(&desk)), &[6]);
    let desk = Desk::new();
    desk.write("war.toml", include_str!("../../scenarios/succession.toml"));
    assert_merges_to_the_whole(&desk, "campaign war.toml -n 100 --set army.1.modifier=1", &[3]);
    assert_merges_to_the_whole(&Desk::new(), "campaign succession -n 40 --rules fortunes-of-war", &[3]);
}

#[test]
fn shards_and_their_merge_go_where_the_whole_would() {
    let (desk, line) = (Desk::new(), "run minimal -n 50 --each");
    run_shards(&desk, line, 3, "");
    let notes = desk.expect(0, &format!("{line} --shard 2/3")).1;
    assert_has(&notes.replace('\\', "/"), &["shard 2 of 3, with 17 battles", "idiots merge output/minimal/run"]);
    assert!(!notes.contains("name their folders"), "{notes}");
    assert_eq!(Vec::from_iter(desk.files("output/minimal/run/shard-2-of-3").into_keys()), ["run-2-of-3.shard"]);

    let json = desk.json("run minimal -n 50");
    for named in ["output/minimal/run", "output/minimal/run/shard-*", "output/minimal/run/*-of-3"] {
        assert_eq!(desk.json(&format!("merge {named}")), json);
    }
    assert_eq!(desk.files("output/minimal/run").len(), 3);
    // Its own results do not get in the way of a second merge.
    (0..2).for_each(|_| drop(desk.ok("merge output/minimal/run")));
    desk.ok(&format!("{line} --out whole"));
    let mut merged = desk.files("output/minimal/run");
    merged.retain(|name, _| !name.starts_with("shard-"));
    assert!(merged == desk.files("whole"));
}

#[test]
fn a_shard_that_cannot_be_is_refused() {
    let desk = Desk::new();
    for command in ["run minimal", "sweep minimal --vary turns=1,2", "campaign minimal"] {
        for (flags, part) in [
            ("--shard 1/2", "needs -n"),
            ("--shard 1/2 --precision 1%", "cannot go with --precision"),
            ("--shard 1/2 -n 9 --no-files", "leave out --no-files"),
            ("--shard 1/2 -n 9 --open", "--open"),
        ] {
            assert_has(&desk.refused(&format!("{command} {flags}")), &[part]);
        }
    }
    for shard in ["0/2", "3/2", "1/0", "1", "-1/2", "1/2/3", "a/b", "1/100001"] {
        assert_has(&desk.refused(&format!("run minimal -n 9 --shard {shard}")), &["K from 1 to N"]);
    }
    assert_has(&desk.refused("campaign minimal -n 9 --shard 1/2 --tell 1"), &["--tell"]);
    assert!(!desk.path("output").exists());
}

#[test]
fn missing_doubled_and_damaged_parts_are_all_named_and_the_advice_mends_them() {
    let (desk, line) = (Desk::new(), "run minimal -n 90 --seed 3 --each");
    run_shards(&desk, line, 9, "");
    let file = |number: u8| format!("output/minimal/run/shard-{number}-of-9/run-{number}-of-9.shard");
    let bytes = |number| fs::read(desk.path(&file(number))).unwrap();
    desk.write(&file(1), &bytes(1)[..bytes(1).len() - 1]);
    let mut flipped = bytes(2);
    flipped[bytes(2).len() - 9] ^= 4;
    desk.write(&file(2), flipped);
    desk.write(&file(3), "");
    desk.write("spare/copy.shard", bytes(4));
    [5, 7, 8, 9].into_iter().for_each(|number| fs::remove_file(desk.path(&file(number))).unwrap());

    let message = desk.refused("merge output/minimal/run/shard-* spare nowhere --out merged").replace('\\', "/");
    let parts = [
        &format!("{} is damaged: it is cut short", file(1))[..],
        &format!("{} is damaged: its checksum", file(2)),
        &format!("{} is damaged", file(3)),
        &format!("shard 4 of 9 is given twice: as {} and as spare/copy.shard", file(4)),
        "shard-5-of-9 holds no finished shard",
        "shards 5,7-9 of 9 are missing",
        "the folder nowhere is missing",
    ];
    assert_has(&message, &parts);
    assert!(!desk.path("merged").exists());

    for advice in message.lines().filter_map(|line| Some(line.split_once(": idiots ")?.1)) {
        let numbers = if advice.contains("K/9") { &["5", "7", "8", "9"][..] } else { &[""] };
        numbers.iter().for_each(|number| drop(desk.ok(&advice.replace('K', number))));
    }
    assert_eq!(desk.table("merge output/minimal/run"), desk.table("run minimal -n 90 --seed 3"));
    assert_has(&desk.refused("merge output/minimal/run output/minimal/run/shard-6-of-9"), &["6 of 9 is given twice"]);
    assert_has(&desk.refused("merge spare/copy.shard"), &["shards 1-3,5-9 of 9 are missing"]);
}

#[test]
fn the_advice_leaves_a_missing_shard_where_the_merge_looks() {
    let desk = Desk::new();
    let notes = desk.expect(0, "run minimal -n 9 --shard 1/2 --out parts").1;
    assert_has(&notes, &["idiots merge parts", "name their folders too"]);
    let message = desk.refused("merge parts");
    desk.ok(message.lines().find_map(|line| Some(line.split_once(": idiots ")?.1)).unwrap());
    assert_eq!(desk.table("merge parts"), desk.table("run minimal -n 9"));
    let replacing = desk.expect(0, "run minimal -n 9 --seed 2 --shard 1/2 --out parts").1;
    assert_has(&replacing, &["shard 1 of 2 of other inputs"]);
}

#[test]
fn a_file_that_was_edited_between_shards_gets_the_blame() {
    let desk = Desk::new();
    for (number, turns) in [(1, 5), (2, 6)] {
        desk.write("it.toml", format!("turns = {turns}\n{}", desk.ok("list scenarios minimal")));
        desk.ok(&format!("run it.toml -n 9 --shard {number}/2"));
    }
    assert_has(&desk.refused("merge output/it/run"), &["`turns` is 6, not 5", "a file was changed"]);
}

#[test]
fn a_part_of_another_study_is_named_with_what_differs() {
    let run = "run ridge -n 30";
    let sweep = "sweep ridge -n 5 --vary army.1.strategy=silent,mine.toml";
    let campaign = "campaign ridge -n 3 --length 2";
    let others = [
        (run, "run ridge -n 30 --seed 2", "the seed is 2, not 1"),
        (run, "run ridge -n 31", "the count is 31, not 30"),
        (run, "run ridge -n 30 --each", "--each is on, not off"),
        (run, "run ridge -n 30 --rules tie-willful", "`rules.tie` is willful, not obeys"),
        (run, "run ridge -n 30 --set army.2.brigade.1.modifier=1", "`army.2.brigade.1.modifier` is 1, not 0"),
        (run, "run minimal -n 30", "the scenario is"),
        (run, "campaign ridge -n 30", "the command is campaign, not run"),
        (sweep, "sweep ridge -n 5 --vary turns=1,2", "--vary is turns=1,2, not"),
        (sweep, &format!("{sweep} --metric win"), "the metric is army.1.win, not army.1.score"),
        (sweep, sweep, "a file that --vary names differs"),
        (campaign, "campaign ridge -n 3 --length 3", "the length is 3, not 2"),
    ];
    for (usual, other, difference) in others {
        let desk = Desk::new();
        desk.write("mine.toml", desk.ok("list strategies runner-once"));
        [2, 3].into_iter().for_each(|number| drop(desk.ok(&format!("{usual} --shard {number}/3 --out usual"))));
        desk.write("mine.toml", desk.ok("list strategies shrewd"));
        desk.ok(&format!("{other} --shard 1/3 --out odd"));
        let message = desk.refused("merge odd usual");
        assert_has(&message, &["error: odd", "-1-of-3.shard does not match usual", difference]);
        assert_eq!(message, desk.refused("merge usual odd"));
    }
    let desk = Desk::new();
    run_shards(&desk, run, 2, "");
    desk.ok(&format!("{run} --shard 3/3"));
    assert_has(
        &desk.refused("merge output/ridge/run"),
        &["run-3-of-3.shard does not match", "shards is 3, not 2", "two studies"],
    );
}

#[test]
fn the_same_inputs_may_lie_in_other_places() {
    let desk = Desk::new();
    for (number, file) in [(1, "a/it.toml"), (2, "b/it.toml")] {
        desk.write(file, include_str!("../../scenarios/ridge.toml"));
        desk.ok(&format!("run {file} -n 200 --shard {number}/2"));
    }
    assert_eq!(desk.ok("merge output/it/run --no-files"), desk.ok("run a/it.toml -n 200 --no-files"));
}

/// Starts `line`, and waits until its `file` has more than so many `bytes`.
fn start_until(desk: &Desk, line: &str, file: &str, bytes: u64) -> Child {
    let mut child = desk.command(line).stderr(Stdio::null()).spawn().unwrap();
    while !fs::metadata(desk.path(file)).is_ok_and(|about| about.len() > bytes) {
        assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child
}

#[test]
fn a_killed_shard_is_missing_until_it_is_run_again_and_cannot_run_twice_at_once() {
    let (desk, endless) = (Desk::new(), "run minimal -n 1e9 --each --shard 1/2 --out it --threads 1");
    let mut child = start_until(&desk, endless, "it/run-1-of-2.shard.unfinished", 50_000);
    let twin = desk.command(endless).output().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_has(&String::from_utf8_lossy(&twin.stderr), &["being written by the same shard"]);

    desk.ok("run minimal -n 20 --each --shard 2/2 --out it");
    assert_has(&desk.refused("merge it"), &["shard 1 of 2 is missing or unfinished", "-n 20 --each --shard 1/2"]);
    desk.ok("run minimal -n 20 --each --shard 1/2 --out it");
    assert_eq!(Vec::from_iter(desk.files("it").into_keys()), ["run-1-of-2.shard", "run-2-of-2.shard"]);
    assert_eq!(desk.table("merge it"), desk.table("run minimal -n 20"));
}

#[test]
fn a_shard_of_a_sweep_resumes_to_the_same_bytes() {
    let (desk, line) = (Desk::new(), "sweep ridge --vary rules.modifier=-5..4 -n 50 --shard 2/2");
    desk.ok(&format!("{line} --out whole"));
    let whole = &desk.files("whole")["sweep-2-of-2.shard"];
    // As a kill would leave it, in the middle of the last of its five cells.
    desk.write("it/sweep-2-of-2.shard.unfinished", &whole[..whole.len() - 20]);
    assert_has(&desk.refused(&format!("{line} --out it --resume --seed 2")), &["other inputs"]);
    assert_has(
        &desk.expect(0, &format!("{line} --out it --resume")).1,
        &["4 cells already saved. Ahead: 1 cell and 50"],
    );
    assert!(desk.files("it") == desk.files("whole"));
    assert_has(&desk.expect(0, &format!("{line} --out it --resume")).1, &["Ahead: 0 cells"]);

    desk.write("it/sweep-2-of-2.shard", &whole[..whole.len() - 1]);
    assert_has(&desk.expect(0, &format!("{line} --out it --resume")).1, &["Ahead: 5 cells"]);
    assert!(desk.files("it") == desk.files("whole"));
}

#[test]
fn a_shard_of_the_first_release_is_refused_for_its_format() {
    let desk = Desk::new();
    desk.write("old/run-1-of-1.shard", include_bytes!("../data/shard-format-1/run-1-of-1.shard"));
    assert_has(&desk.refused("merge old"), &["made by version 0.1.0 (shard format 1)", "one version of the program"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_whose_name_is_not_unicode_can_be_fought_in_shards() {
    use std::os::unix::ffi::OsStrExt;
    let (desk, name) = (Desk::new(), std::ffi::OsStr::from_bytes(b"G\xf6rz.toml"));
    fs::write(desk.path("").join(name), desk.ok("list scenarios ridge")).unwrap();
    assert!(desk.command("run -n 20 --shard 1/1 --out it").arg(name).output().unwrap().status.success());
    assert_eq!(desk.table("merge it"), desk.table("run ridge -n 20"));
}
