//! `--think`, in every study that fights battles.

use crate::*;

/// A scenario of the first release, on the desk.
pub fn released(desk: &Desk, name: &str) -> String {
    let file = format!("old-{name}.toml");
    desk.write(&file, fs::read(format!("{}/tests/data/release-0.1/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap());
    file
}

fn first_score(desk: &Desk, line: &str) -> Row {
    desk.table(line).into_iter().find(|row| row["metric"] == "score").unwrap()
}

/// The benchmark `strength` holds him to these marks closely. Here a figure may miss one by four standard errors.
#[test]
fn he_beats_the_scripts_of_the_released_scenarios() {
    let desk = Desk::new();
    for (name, scripts, mark) in
        [("meeting", 0.5_f64, 0.67), ("ridge", 0.8, 0.93), ("river", 0.57, 0.68), ("kolin", 0.38, 0.82)]
    {
        let line = format!("run {} --set army.1.cinc.thinking=250 -n 300 --seed 16", released(&desk, name));
        let score = number(&first_score(&desk, &line), "value");
        let error = (mark * (1.0 - mark) / 300.0_f64).sqrt();
        assert!(score > scripts.max(mark - 4.0 * error), "{name}: {score}");
    }
}

#[test]
fn equal_thinkers_are_even_in_a_mirror_and_the_shipped_battles_are_games() {
    let desk = Desk::new();
    let even = number(&first_score(&desk, "run meeting --think=30 -n 1600"), "value");
    assert!((even - 0.5).abs() < 4.0 * 0.5 / 40.0, "{even}");
    for line in ["kolin", "ridge", "kolin --think -n 200", "ridge --think -n 200"] {
        let score = number(&first_score(&desk, &format!("run {line}")), "value");
        assert!((0.25..=0.75).contains(&score), "{line}: {score}");
    }
}

#[test]
fn think_goes_under_set_and_lowers_the_count() {
    let desk = Desk::new();
    assert_eq!(first_score(&desk, "run minimal --think=5")["n"], "1000");
    assert_eq!(first_score(&desk, "run minimal --set army.2.cinc.thinking=5")["n"], "1000");
    assert_eq!(desk.table("sweep minimal --vary army.1.cinc.thinking=0,5")[0]["n"], "1000");
    assert_eq!(desk.table("run minimal --think=0"), desk.table("run minimal"));
    let alone = desk.table("run meeting -n 20 --set army.1.cinc.thinking=250");
    assert_eq!(desk.table("run --think meeting -n 20 --set army.2.cinc.thinking=0"), alone);
    assert_ne!(desk.table("run meeting -n 20 --think"), alone);
    assert_has(&desk.refused("run meeting --think=100001"), &["--think", "0 to 100000"]);
    assert_has(&desk.refused("run meeting --set army.1.cinc.chooses=order"), &["chooses", "orders"]);
}

#[test]
fn a_result_from_scripts_says_so_and_gives_a_command_that_checks_it() {
    let desk = Desk::new();
    let studies = [
        "run",
        "compare",
        "blame",
        "campaign",
        "sensitivity",
        "sweep --vary turns=2,3",
        "tune --vary turns=2,3 --maximize score",
    ];
    for study in studies {
        let shown = desk.ok(&format!("{study} minimal -n 40 --seed 3 --set army.1.cinc.thinking=0 --no-files"));
        let mut lines = shown.lines().skip_while(|line| !line.contains("Both CinCs follow scripts."));
        let check = lines.nth(1).unwrap_or_else(|| panic!("{shown}")).trim();
        assert_has(check, &[study.split(' ').next().unwrap(), "minimal", "--seed 3", "--think"]);
        let checked = desk.ok(&format!("{} -n 4 --no-files", check.replace("--think", "--think=4")));
        assert!(checked.contains("imagining up to 4 battles") && !checked.contains("Both CinCs follow"), "{checked}");
    }
    assert_eq!(
        [desk.json("run minimal -n 4")["thinking"].clone(), desk.json("run minimal -n 4 --think")["thinking"].clone()],
        [false, true]
    );
    assert_has(&desk.expect(0, "run minimal -n 4 --format csv --no-files").1, &["Both CinCs follow scripts."]);
}

#[test]
fn his_battles_are_the_same_on_any_threads_in_shards_from_a_manifest_and_in_a_replay() {
    let (desk, study) = (Desk::new(), "ridge --think=40 --rules second-edition --seed 5");
    let line = format!("run {study} -n 24 --each");
    let whole = desk.files(desk.assert_same_on_any_threads(&line));
    (1..=3).for_each(|shard| drop(desk.ok(&format!("{line} --shard {shard}/3 --out parts"))));
    desk.ok("merge parts --out merged");
    assert!(desk.files("merged") == whole);
    for battle in rows(&desk.read("merged/battles.csv")).iter().step_by(5) {
        let replay = desk.json(&format!("replay {study} --battle {}", battle["battle"]));
        let told = [&replay["turns"], &replay["points"][0], &replay["points"][1]].map(ToString::to_string);
        assert_eq!(told, ["turns", "points_1", "points_2"].map(|column| battle[column].clone()));
    }
    for study in ["run", "blame", "campaign --length 2", "sweep --vary turns=3,4", "compare --plans assault,hold"] {
        desk.assert_repeats(&format!("{study} ridge --think=20 --set army.2.cinc.forgoes=hold -n 6"));
    }
}

#[test]
fn a_replay_gives_his_reasons_with_the_figures_of_its_table() {
    let (desk, line) = (Desk::new(), "replay kolin --set army.1.cinc.thinking=250 --brief");
    let (story, events) = (unwrapped(&desk.ok(&format!("{line} --no-files"))), desk.table(line));
    let reasons = Vec::from_iter(events.iter().filter(|row| row["event"].ends_with("-idea")));
    assert!(reasons.len() > 3 && reasons.iter().all(|row| row["army"] == "Prussia"));
    assert_eq!(story.matches("King Frederick thinks about").count(), reasons.len());
    for reason in reasons.iter().filter(|row| row["event"] == "adopts-idea") {
        let [with, without] =
            ["chance", "chance_otherwise"].map(|column| format!("{:.0}%", 100.0 * number(reason, column)));
        assert_has(&story, &[&format!(": {with}, against {without} for")]);
    }
}

#[test]
fn a_thinker_does_not_overrule_what_is_compared() {
    let desk = Desk::new();
    desk.ok("compare meeting --think=30 -n 30 --strategies silent,runner-resend --out strategies");
    let why = rows(&desk.read("strategies/why.csv"));
    let figure = |candidate, metric| number(row(&why, &[("candidate", candidate), ("metric", metric)]), "value");
    assert_eq!([figure("silent", "visits"), figure("silent", "runners"), figure("runner-resend", "visits")], [0.0; 3]);
    assert!(figure("runner-resend", "runners") > 0.0);

    let shown = desk.ok("compare meeting --think=30 -n 30 --plans opening,assault --out plans");
    assert_has(
        &shown,
        &["Ruritania follows his plan, and chooses how to deliver it", "That of Graustark thinks ahead"],
    );
    let why = rows(&desk.read("plans/why.csv"));
    assert_eq!(number(row(&why, &[("candidate", "opening"), ("metric", "on_order")]), "value"), 1.0);
}
