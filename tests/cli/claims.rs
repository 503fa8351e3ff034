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
