use crate::*;

#[test]
fn each_step_is_the_difference_of_two_runs() {
    let desk = Desk::new();
    for metric in ["score", "disobeyed"] {
        let table = desk.table(&format!("sensitivity ridge --army 2 --metric {metric} -n 200"));
        let cells = [("army", "Graustark"), ("metric", metric)];
        let run = |set: &str| number(row(&desk.table(&format!("run ridge -n 200 {set}")), &cells), "value");
        for (setting, to) in [
            ("rules.tie", "willful"),
            ("battle.wavers_at", "0.6"),
            ("types.jaeger.range", "2"),
            ("types.infantry.fire", "3"),
        ] {
            let expected = run(&format!("--set {setting}={to}")) - run("");
            assert!(
                (number(row(&table, &[("setting", setting), ("to", to)]), "diff") - expected).abs() < 1e-9,
                "{setting}"
            );
        }
        let tested = table.iter().filter(|row| row["verdict"] != "not-tested");
        assert!(tested.clone().map(|row| -number(row, "diff").abs()).is_sorted());
        assert!(tested.into_iter().all(|row| (row["verdict"] == "too-close")
            == (number(row, "diff_low") <= 0.0 && number(row, "diff_high") >= 0.0)));
    }
}

#[test]
fn every_setting_is_listed_and_one_that_cannot_matter_has_no_effect() {
    let desk = Desk::new();
    let folder = desk.assert_same_on_any_threads("sensitivity meeting -n 101");
    let text = desk.read(&format!("{folder}/sensitivity.csv"));
    assert!(text.starts_with("setting,from,to,diff,diff_low,diff_high,verdict,n,"));
    let table = rows(&text);
    let elites = row(&table, &[("setting", "rules.elites")]);
    assert_eq!([&elites["diff"], &elites["verdict"], &elites["part"]], ["0.000000", "too-close", "rules"]);
    for (setting, to, why) in [("rules.brash_decline", "true", "career"), ("rules.runner_extra_turns", "-1", "illegal")]
    {
        let untested = row(&table, &[("setting", setting), ("to", to), ("verdict", "not-tested"), ("diff", "")]);
        assert_has(&untested["why_not_tested"], &[why]);
    }
    // The keys of house rules have no value to step until they are written. Their defaults are in parentheses.
    let mut settings = rows(&desk.ok("list settings --format csv"));
    // This one is stepped only in a scenario with objectives, as `field_rules` checks.
    settings.retain(|row| row["key"] != "battle.engage_range");
    for setting in settings.iter().filter(|row| !row["default"].starts_with('(')).map(|row| &row["key"]) {
        assert!(
            !setting.starts_with("rules.") && !setting.starts_with("battle.")
                || table.iter().any(|row| row["setting"] == *setting),
            "{setting}"
        );
    }
    desk.assert_repeats("sensitivity ridge --set army.*.brigade.*.rating=5 --metric turns -n 20");
}
