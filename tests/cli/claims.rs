//! What reports say, held against cases in which the truth is known.

use crate::*;

#[test]
fn a_ruling_that_varies_is_not_given_as_in_force() {
    let desk = Desk::new();
    for line in [
        "sweep minimal --vary rules.tie=willful,reroll",
        "sweep minimal --vary rules.tie=willful",
        r#"sweep minimal --vary 'rules={tie="obeys"},{tie="obeys",die=6},{tie="willful"}'"#,
        "tune minimal --vary rules.tie=willful,reroll --maximize score",
        "compare minimal --rule-sets as-is,tie-willful",
    ] {
        let rulings = &desk.json(&format!("{line} -n 1"))["rulings"];
        assert!(rulings["tie"].is_null() && rulings["die"] == 6, "{line}: {rulings}");
    }
    let said = desk.ok("sweep minimal --vary rules.tie=willful,reroll --set battle.morale=3 -n 1 --out it");
    assert_has(&said, &["Rulings: those not varied at their defaults", "author's rules, with morale = 3"]);
    assert_has(&desk.read("it/report.html"), &[">varies<"]);
    assert_eq!(desk.json("sweep minimal --vary army.1.modifier=1,2 -n 1")["rulings"]["modifier"], 0);
}

#[test]
fn exact_odds_that_are_not_certain_do_not_read_as_certain() {
    let desk = Desk::new();
    // He stays at 4 only if he fails seven rolls running.
    let said = desk.ok("odds --improving 1 --rating 4 --character unsure --length 7 --no-files");
    assert_has(&said, &["under 0.1% over 99.9%"]);
}

#[test]
fn one_battle_in_thousands_is_not_rounded_away() {
    let desk = Desk::new();
    let said =
        desk.ok(r#"run minimal --set 'army.1.brigade.1.units=[{type="infantry",count=6}]' -n 2500 --seed 4 --out it"#);
    let wins = number(row(&rows(&desk.read("it/summary.csv")), &[("army", "Red"), ("metric", "win")]), "value");
    assert_eq!(wins, 2499.0 / 2500.0);
    // Wilson's interval is from 99.774% to 99.993%.
    assert_has(&said, &["Red wins 99.96% (99.8 to 99.99) of the battles"]);
    assert_has(&desk.read("it/outcomes.svg"), &["99.96%", "0.04%"]);
}

#[test]
fn between_mirror_images_a_rule_is_told_by_what_it_moves() {
    let desk = Desk::new();
    let said = desk.ok("sensitivity meeting -n 200 --out it");
    assert_has(
        &said,
        &["One step of the command rules moves the", "the score of Ruritania stays at 50%", "rules.opening_orders"],
    );
    assert_has(&desk.read("it/sensitivity.svg"), &["rules.opening_orders"]);
    // More rolls leave fewer battles in which nobody disobeys.
    let step = [("metric", "quiet"), ("setting", "rules.opening_orders"), ("to", "rolled")];
    assert_eq!(row(&rows(&desk.read("it/other-metrics.csv")), &step)["verdict"], "lower");

    let said = desk.ok("compare meeting --rule-sets as-is,tie-willful -n 3000 --no-files");
    assert_has(&said, &["tie-willful moves the", "the score stays at 50%", "Rolls that ended in disobedience"]);
    assert!(!said.contains("too close to call"), "{said}");
    // Nobody there is elite.
    let said = desk.ok("compare meeting --rule-sets as-is,no-elites -n 200 --no-files");
    assert_has(&said, &["No rule set clearly changes the game"]);
    for line in
        ["compare meeting --plans hold,assault", "compare ridge --rule-sets", "sensitivity meeting --metric win"]
    {
        assert!(!desk.ok(&format!("{line} -n 5 --no-files")).contains("mirror"), "{line}");
    }
}

#[test]
fn a_balance_that_comes_of_draws_is_shown_as_that() {
    let desk = Desk::new();
    // In one turn the armies do not meet.
    let line = "tune minimal --vary turns=1 --target army.1.score=45%..55% -n 200";
    assert_has(
        &desk.ok(&format!("{line} --out it")),
        &["You meet", "Beware: 100% (98.1 to 100) of its battles are drawn", "Draws"],
    );
    assert_has(&desk.read("it/tune.svg"), &["100% drawn"]);
    assert!(!desk.ok(&format!("{line} --target army.1.draw=90%..100% --no-files")).contains("Beware"));
    let decided = desk.ok("tune kolin --vary rules.modifier=0 --maximize score -n 200 --no-files");
    assert!(decided.contains("Draws") && !decided.contains("Beware"), "{decided}");
}

#[test]
fn what_is_undefined_is_said_in_words() {
    let desk = Desk::new();
    for study in
        ["sensitivity minimal --metric passed", "tune minimal --vary turns=5,6 --target army.1.passed=0.4..0.6"]
    {
        let said = unwrapped(&desk.ok(&format!("{study} -n 50 --set army.1.strategy=silent --no-files")));
        assert!(said.contains("nothing to count") && !said.contains("–."), "{said}");
    }
}

#[test]
fn rivals_that_are_alike_share_one_sentence() {
    let said = unwrapped(&Desk::new().ok("compare minimal -n 50 --set army.1.plan=opening --no-files"));
    assert_eq!(said.matches("every battle ended as it did").count(), 1, "{said}");
}

#[test]
fn one_campaign_decides_no_mans_fate() {
    let said = Desk::new().ok("campaign kolin -n 1 --length 20 --set army.*.brigade.*.rating=3 --no-files");
    assert_has(&said, &["Too few campaigns to say who rises or sinks"]);
}

#[test]
fn a_wait_is_not_given_for_a_man_who_cannot_rise() {
    // A Cowardly man's cap is 4.
    let said = Desk::new().ok("odds --improving 1 --rating 4 --no-files");
    assert!(said.contains("man rated 4 waits") && !said.contains("A man rated 4"), "{said}");
}
