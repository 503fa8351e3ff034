use crate::*;

#[test]
fn a_cell_equals_the_run_with_its_settings() {
    let desk = Desk::new();
    desk.write("mine.toml", desk.ok("list strategies runner-once"));
    let keys = ["army.1.strategy", "army.*.plan_params.sally_at", "types.infantry.fire"];
    let vary = format!("--vary {}=silent,mine.toml --vary {}=0.1..0.3:0.1 --vary {}=1,3", keys[0], keys[1], keys[2]);
    let folder = desk.assert_same_on_any_threads(&format!("sweep ridge {vary} -n 301 --seed 4"));
    let text = desk.read(&format!("{folder}/sweep.csv"));
    assert!(text.starts_with(&format!("{},army,metric,value,low,high,n\nsilent,0.1,1,Ruritania,win,", keys.join(","))));
    assert_eq!(rows(&text).len(), 2 * 3 * 2 * 38);
    for cell in rows(&text).chunks_mut(38) {
        let sets = keys.map(|key| format!("--set {key}={}", cell[0][key])).join(" ");
        cell.iter_mut().for_each(|row| row.retain(|column, _| !keys.contains(&column.as_str())));
        assert_eq!(cell, desk.table(&format!("run ridge {sets} -n 301 --seed 4")));
    }
    assert!(!desk.files(folder).keys().any(|name| name.contains("unfinished")));
}

#[test]
fn precision_holds_for_each_cell_and_a_negative_number_stays_a_number() {
    let desk = Desk::new();
    let table = desk.table("sweep kolin --vary army.1.modifier=-5,5 --precision 2%");
    let run = desk.table("run kolin --set army.1.modifier=5 --precision 2%");
    assert_eq!(
        [&table[41]["value"], &table[41]["n"], &table[0]["army.1.modifier"]],
        [&run[3]["value"], &run[3]["n"], "-5"]
    );
    assert_eq!(desk.json("sweep minimal --vary rules.modifier=-1..0 -n 5")["rows"][0]["rules.modifier"], -1);
}

#[test]
fn a_bad_sweep_is_refused_before_any_battle() {
    let desk = Desk::new();
    for (rest, part) in [
        ("--vary rules.modifier=2..-2", "runs backward"),
        ("--vary rules.modifier=0..2:0", "step of 0"),
        ("--vary rules.modifier=", "a value is missing"),
        ("--vary rules.modifer=0..2", "did you mean `modifier`?"),
        ("--vary rules.modifier=0..2 --metric scor", "did you mean `score`?"),
        ("--vary rules.die=6,4,8 --vary rules.auto_fail=1,4,2", "the cell rules.die=4, rules.auto_fail=4"),
        ("--vary turns=1..200 --vary battle.wavers_at=0.01..1:0.001", "200 × 991 cells"),
        ("--vary army.1.modifier=1,2 --vary army.*.modifier=3,4", "a later --vary covers `army.1.modifier`"),
        ("--vary army.1.name=Foo,Bar", "cannot be varied"),
        ("--vary rules.modifier=1...3", "lacks a number"),
        ("--vary turns=1..2 --vary turns=3..4", "varied twice"),
    ] {
        assert_has(&desk.refused(&format!("sweep ridge -n 1e9 {rest}")), &[part]);
    }
    assert!(!desk.path("output").exists());
}

#[test]
fn a_killed_sweep_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    desk.write("mine.toml", desk.ok("list strategies runner-once"));
    let line =
        "sweep ridge --vary rules.modifier=-5..4 --vary turns=6..9 --set army.1.strategy=mine.toml -n 2000 --threads 1";
    let (shown, notes) = desk.expect(0, &format!("{line} --out whole"));
    assert_has(&notes, &["40 cells and 80,000 battles"]);

    let mut child = desk.command(&format!("{line} --out it")).stderr(std::process::Stdio::null()).spawn().unwrap();
    let manifest: toml::Table = desk.read("whole/manifest.toml").parse().unwrap();
    let unfinished = format!("it/sweep.unfinished-{}.csv", manifest["fingerprint"].as_str().unwrap());
    let saved = || fs::read(desk.path(&unfinished)).unwrap_or_default();
    while saved().split(|byte| *byte == b'\n').count() < 3 * 38 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    // The kill may also fall in the middle of a number.
    let torn = saved()[..saved().len() - 2].to_vec();
    desk.write(&unfinished, &torn);

    assert_has(&desk.refused(&format!("{line} --out it --resume --seed 2")), &["other inputs"]);
    desk.write("mine.toml", desk.ok("list strategies silent"));
    assert_has(&desk.refused(&format!("{line} --out it --resume")), &["other inputs"]);
    desk.ok("sweep minimal --vary turns=1..2 -n 5 --out it");
    assert_eq!(saved(), torn);

    desk.write("mine.toml", desk.ok("list strategies runner-once"));
    let (resumed, notes) = desk.expect(0, &format!("{line} --out it --resume"));
    assert!(notes.contains("already saved") && !notes.contains("Ahead: 40"), "{notes}");
    assert!(resumed == shown && desk.files("it") == desk.files("whole"));
    assert_has(&desk.expect(0, &format!("{line} --out it --resume")).1, &["Ahead: 0 cells"]);
    assert!(desk.files("it") == desk.files("whole"));
}

#[test]
fn a_finished_sweep_resumes_after_another_command_but_not_in_another_version() {
    let (desk, line) = (Desk::new(), "sweep minimal --vary turns=1..2 -n 5 --out it --resume");
    desk.ok(line);
    desk.ok("odds --out it");
    assert_has(&desk.expect(0, line).1, &["2 cells already saved"]);
    let mut manifest: toml::Table = desk.read("it/manifest.toml").parse().unwrap();
    (manifest["version"], manifest["fingerprint"]) = ("0.1.0".into(), "0123456789abcdef".into());
    desk.write("it/manifest.toml", manifest.to_string());
    assert_has(&desk.refused(line), &["made by version 0.1.0", "leave out --resume"]);
}

#[test]
fn the_manifest_repeats_with_defaults_that_follow_a_varied_setting() {
    let desk = Desk::new();
    desk.assert_repeats("sweep minimal --vary field.depth=7,15 --rules tie-willful -n 100");
    desk.assert_repeats("sweep ridge --vary types.infantry.fire=1,4 --set army.*.brigade.*.rating=5 -n 100");
}

/// Files for `NAMING`, and a strategy to vary.
fn desk_with_files() -> Desk {
    let desk = Desk::new();
    desk.write(
        "mine/plan.toml",
        "params = { patience = 1 }\nrule = [{ when = 'turn > patience', want = 'assault' }, { want = 'hold' }]",
    );
    desk.write("quiet.toml", desk.ok("list strategies silent"));
    desk.write("men.csv", "Notes;army;brigadier;rating;character\nowes me a pint;Ruritania;Prince Otto;4;brash\n;Far, Far Away;=Ney;1;unsure\n");
    desk
}

const NAMING: &str =
    "ridge --roster men.csv --set army.1.plan=mine/plan.toml --set army.1.plan_params.patience=3 -n 40";
const VARYING: &str = "--vary army.1.strategy=quiet.toml,shrewd";

#[test]
fn the_manifest_of_a_grid_encloses_the_files_that_flags_name() {
    let desk = desk_with_files();
    desk.assert_repeats(&format!("sensitivity {NAMING}"));
    desk.assert_repeats(&format!("tune {NAMING} {VARYING} --maximize army.1.score"));
    desk.assert_repeats(&format!("sweep {NAMING} {VARYING}"));
    let manifest: toml::Table = desk.read("first/manifest.toml").parse().unwrap();
    let enclosed = |manifest: &toml::Table| manifest["enclosed"].as_array().unwrap().clone();
    let names = Vec::from_iter(enclosed(&manifest).iter().map(|copy| copy["file"].as_str().unwrap().to_owned()));
    assert_eq!(names, ["men.csv", "mine/plan.toml", "quiet.toml"]);
    assert!(!desk.read("first/manifest.toml").contains("pint"));

    for shard in ["1/2", "2/2"] {
        desk.ok(&format!("sweep {NAMING} {VARYING} --shard {shard} --out parts"));
    }
    desk.ok("merge parts --out merged");
    assert!(desk.files("merged") == desk.files("first"));

    // The copies come before files that have changed since, and are handed on.
    desk.write("quiet.toml", desk.ok("list strategies perfect"));
    desk.write("manifest.toml", desk.read("first/manifest.toml"));
    let (_, notes) = desk.expect(0, &format!("{} --out again", manifest["repeat"].as_str().unwrap()));
    assert_has(&notes, &["where a flag names quiet.toml, the copy in the manifest is used"]);
    assert_eq!(desk.read("again/sweep.csv"), desk.read("first/sweep.csv"));
    assert_eq!(enclosed(&desk.read("again/manifest.toml").parse().unwrap()), enclosed(&manifest));
}

#[test]
fn the_manifest_encloses_a_file_that_is_named_inside_a_varied_table() {
    let desk = desk_with_files();
    desk.assert_repeats(r#"sweep ridge -n 40 --vary 'army.1={plan="mine/plan.toml"},{strategy="quiet.toml"}'"#);
    let armies = |plan| {
        let army = |name| format!(r#"{{name="{name}",plan="{plan}",brigade=[{{name="A",units=["infantry"]}}]}}"#);
        format!("[{},{}]", army("Red"), army("Blue"))
    };
    desk.assert_repeats(&format!("sweep minimal -n 40 --vary 'army={},{}'", armies("mine/plan.toml"), armies("hold")));
}

#[test]
fn a_plan_or_strategy_in_an_armys_table_replaces_the_old_one_whole() {
    let desk = desk_with_files();
    // It has no `rank`, which the army's own strategy has.
    desk.write("rider.toml", "rule = [{ do = 'ride' }]");
    let figures = |line: String| Vec::from_iter(desk.table(&line).iter().map(|row| row["value"].clone()));
    for (key, values) in [("strategy", ["rider.toml", "perfect"]), ("plan", ["mine/plan.toml", "hold"])] {
        let [first, second] = values.map(|value| format!(r#"{{{key}="{value}"}}"#));
        assert_eq!(
            figures(format!("sweep meeting -n 200 --vary 'army.1={first},{second}'")),
            figures(format!("sweep meeting -n 200 --vary army.1.{key}={}", values.join(","))),
        );
    }
    desk.write("borrower.toml", "rule = [{ when = 'turn > horse_gap', want = 'assault' }, { want = 'hold' }]");
    assert_has(&desk.refused(r#"sweep meeting --vary 'army.*={plan="borrower.toml"},{plan="hold"}'"#), &["horse_gap"]);
}

#[test]
fn a_plan_in_an_armys_table_keeps_only_the_numbers_that_were_meant_for_it() {
    let desk = desk_with_files();
    let army = |name, rest| format!("[[army]]\nname = '{name}'\nbrigade = [{{ units = ['infantry'] }}]\n{rest}\n");
    desk.write("late.toml", army("Red", "plan = 'mine/plan.toml'\nplan_params.patience = 50") + &army("Blue", ""));
    let run = |flags: &str| desk.table(&format!("run late.toml -n 50 {flags}"));
    assert_ne!(run(""), run("--set army.1.plan_params.patience=1"));
    assert_eq!(run(r#"--set 'army.1={plan="./mine/plan.toml"}'"#), run(""));
    assert_eq!(run(r#"--set 'army.1={plan="assault"}'"#), run("--set army.1.plan=assault"));
    desk.assert_repeats(r#"sweep late.toml -n 50 --vary turns=9,12 --set 'army.1={plan="mine/plan.toml"}'"#);
}

#[cfg(target_os = "linux")]
#[test]
fn the_manifest_has_a_scenario_that_can_be_read_only_once() {
    let (desk, (reader, mut writer)) = (Desk::new(), std::io::pipe().unwrap());
    std::io::Write::write_all(&mut writer, desk.ok("list scenarios minimal").as_bytes()).unwrap();
    drop(writer);
    let output = desk.command("sweep /dev/stdin --vary turns=1..2 -n 5 --out it").stdin(reader).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(desk.table("sweep it/manifest.toml --vary turns=1..2 -n 5"), rows(&desk.read("it/sweep.csv")));
}

#[test]
fn overlapping_intervals_are_not_taken_for_no_difference() {
    let desk = Desk::new();
    let said =
        desk.ok(&format!("sweep {} --vary rules.modifier=-2,2 -n 20 --out few", thinking::released(&desk, "ridge")));
    assert_has(&said, &["the intervals overlap", "may still matter", "a larger -n", "`compare` or `sensitivity`"]);
    assert_has(&desk.read("few/sweep.svg"), &["the intervals overlap"]);
    assert!(!desk.ok("sweep ridge --vary turns=1,12 --metric turns -n 20 --no-files").contains("overlap"));
}

#[test]
fn setting_the_plan_that_is_there_keeps_its_numbers_also_in_the_repeat() {
    for name in ["", "name = 'Wary'\n"] {
        let desk = Desk::new();
        desk.write("p.toml", format!("{name}{}", desk.ok("list plans adaptive")));
        let own = "plan = 'p.toml'\nplan_params = { horse_gap = 1 }";
        desk.write("s.toml", desk.ok("list scenarios meeting").replacen("plan = \"adaptive\"", own, 1));
        let (line, set) = ("sweep s.toml --vary rules.modifier=0,1 -n 200", "--set army.1.plan=p.toml");
        assert_eq!(desk.table(&format!("{line} {set}")), desk.table(line));
        desk.assert_repeats(&format!("{line} {set}"));
    }
}

#[test]
fn a_setting_with_too_many_values_to_draw_is_thinned_in_the_chart_alone() {
    let desk = Desk::new();
    // 3,000 rows would be too tall for a PNG.
    desk.ok("sweep minimal -n 1 --set turns=1 --vary battle.wavers_at=0.0101..0.31:0.0001 --vary rules.die=6 --out it");
    let chart = desk.read("it/sweep.svg");
    assert_has(&chart, &["One in every 13 values", "0.0114"]);
    let table = rows(&desk.read("it/sweep.csv"));
    assert_eq!((table.len(), table[table.len() - 1]["battle.wavers_at"].as_str()), (3000 * 38, "0.31"));
    assert_has(&desk.read("it/report.html"), &["the first 600 of its 114000 rows"]);
}

/// The release needed 14 KB a cell.
#[cfg(target_os = "linux")]
#[test]
fn ten_thousand_cells_fit_in_100_mb() {
    let desk = Desk::new();
    desk.ok_within(100, "sweep ridge -n 1 --threads 1 --vary army.1.plan_params.sally_at=1..10000 --out it");
    assert!(desk.read("it/sweep.csv").lines().last().unwrap().starts_with("10000,"));
}
