use crate::*;

/// Every man is Cautious and rated 2, so on a d6 he passes (2 − modifier) / 6 of his rolls, from 1/6 to 5/6.
const ALIKE: &str =
    "minimal --set army.*.brigade.*.rating=2 --set army.*.brigade.*.character=cautious --rules rolled-openings";

fn best(table: &[Row], columns: &[&str]) -> String {
    assert_eq!(table[0]["rank"], "1");
    columns.iter().map(|column| table[0][*column].as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn it_finds_the_modifier_that_exact_odds_predict() {
    let desk = Desk::new();
    for (range, modifier) in
        [("0.62..0.71", "-2 yes"), ("45%..55%", "-1 yes"), ("0.3..0.37", "0 yes"), ("0.1..0.2", "1 yes")]
    {
        let table =
            desk.table(&format!("tune {ALIKE} --vary rules.modifier=-8..8 --target army.1.passed={range} -n 3000"));
        assert_eq!(best(&table, &["rules.modifier", "meets"]), modifier);
    }
}

#[test]
fn the_fewest_changes_rank_first_and_the_winner_runs_as_it_is() {
    let desk = Desk::new();
    // A half comes of any two modifiers that sum to -1, or to -2 with a willful tie.
    let vary = "--vary rules.modifier=-3..3 --vary army.1.modifier=0..2 --vary rules.tie=obeys,willful";
    let line = format!("tune {ALIKE} {vary} --target army.Red.passed=0.45..0.55 -n 2000 --seed 3");
    let folder = desk.assert_same_on_any_threads(&line);
    let text = desk.read(&format!("{folder}/tune.csv"));
    assert!(text.starts_with(
        "rank,rules.modifier,army.1.modifier,rules.tie,meets,army,metric,value,low,high,n\n1,-1,0,obeys,yes,"
    ));
    let run = desk.table(&format!("run {folder}/tuned.toml -n 2000 --seed 3"));
    assert!(run.iter().zip(&rows(&text)).all(|(run, tuned)| run["value"] == tuned["value"]));
    desk.assert_repeats(&line);
}

#[test]
fn where_no_cell_will_do_it_names_the_nearest_and_its_miss() {
    let desk = Desk::new();
    let line = format!(
        "tune {ALIKE} --vary rules.modifier=-2..6 --target army.1.passed=0.9..1 --target army.1.turns=1..12 -n 1000"
    );
    assert_has(
        &desk.ok(&format!("{line} --no-files")),
        &["No cell was found to meet", "nearest is rules.modifier=-2", "misses 90% to 100% for the pass rate"],
    );
    assert_eq!(best(&desk.table(&line), &["meets"]), "no");
}

#[test]
fn it_climbs_a_space_of_millions_within_its_budget() {
    let desk = Desk::new();
    // On a d20 he passes (rating − modifiers) / 20, up to 19/20. Only the last four settings matter.
    let idle =
        "--vary rules.elite_modifier=-20..20 --vary rules.rise_modifier=-20..20 --vary rules.decline_modifier=-20..20";
    let vary = "--vary rules.modifier=-3..3 --vary army.1.modifier=-3..3 --vary army.1.brigade.1.modifier=-3..3 --vary army.1.brigade.1.rating=1..5";
    let line = format!("tune {ALIKE} --set rules.die=20 --set turns=2 {idle} {vary} -n 2000 --budget 300000");
    let found = desk.json(&format!("{line} --maximize army.1.passed"));
    assert!(found["battles_fought"].as_u64().unwrap() <= 300_000);
    // The best is (5 + 9) / 20, and one step short of it 13 / 20.
    assert!(found["rows"][9]["value"].as_f64().unwrap() > 0.675, "{}", found["rows"][9]);
}

#[test]
fn it_comes_within_a_point_of_the_best_for_a_fifth_of_a_sweeps_battles() {
    let desk = Desk::new();
    // 200 cells, whose exact pass rates are (rating − modifiers) / 20. One is best, and three are a step behind.
    let vary = "--vary rules.modifier=-4..3 --vary army.1.modifier=-2..2 --vary army.1.brigade.1.rating=1..5";
    let finds_it = |seed: &u32| {
        let found = desk.json(&format!(
            "tune {ALIKE} --set rules.die=20 --set turns=1 {vary} --maximize army.1.passed --seed {seed}"
        ));
        assert!(found["battles_fought"].as_u64().unwrap() <= 400_000);
        ["rules.modifier", "army.1.modifier", "army.1.brigade.1.rating"].map(|key| &found["rows"][0][key])
            == [-4, -2, 5]
    };
    assert!((1..=10).filter(finds_it).count() >= 9);
}

#[test]
fn a_bad_goal_is_refused() {
    let desk = Desk::new();
    for (rest, part) in [
        ("", "required"),
        ("--target army.1.win=45..55", "45%..55%"),
        ("--target army.1.win=0.6..0.4", "runs backward"),
        ("--target army.1.win=0.5", "LOW..HIGH"),
        ("--target army.3.win=0.4..0.6", "no army `3`"),
        ("--maximize army.1.wins", "did you mean `win`?"),
    ] {
        assert_has(&desk.refused(&format!("tune ridge --vary turns=5..6 {rest}")), &[part]);
    }
}

#[test]
fn one_small_change_is_found_in_a_huge_space() {
    let wide = "--vary battle.morale=1..7 --vary battle.close_hit=1..7 --vary battle.long_hit=1..7 --vary turns=2..60";
    let line = format!(
        "tune {ALIKE} {wide} --vary rules.modifier=-9..9 --target army.1.passed=0.42..0.58 --budget 40000 --no-files"
    );
    assert_has(&Desk::new().ok(&line), &["You meet the target with rules.modifier=-1.", "The budget could not pay"]);
}

#[test]
fn a_value_that_keeps_a_default_from_moving_is_a_change() {
    let shown = Desk::new()
        .ok("tune ridge --vary types.infantry.move=2 --vary types.jaeger.move=1 --maximize score -n 100 --no-files");
    assert_has(&shown, &["--set types.infantry.move=2 --set types.jaeger.move=1"]);
}
