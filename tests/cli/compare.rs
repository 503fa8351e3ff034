use crate::*;

fn column(table: &[Row], name: &str) -> String {
    table.iter().map(|row| row[name].as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn with_no_list_it_takes_the_built_in_strategies_and_shows_the_control_apart() {
    let desk = Desk::new();
    let folder = desk.assert_same_on_any_threads("compare ridge --army graustark -n 601");
    let text = desk.read(&format!("{folder}/comparison.csv"));
    assert!(text.starts_with("candidate,score,low,high,diff,diff_low,diff_high,verdict,n\n"));
    assert_eq!(column(&rows(&text), "candidate"), "runner-resend silent runner-once ride-only ride-to-worst shrewd");
    assert_eq!(column(&rows(&desk.read(&format!("{folder}/control.csv"))), "candidate"), "perfect");
    for row in &rows(&text)[1..] {
        assert_eq!(row["verdict"] == "too-close", number(row, "diff_low") <= 0.0 && number(row, "diff_high") >= 0.0);
    }
    desk.assert_same_on_any_threads("compare ridge -n 2500 --until-decided");
    desk.assert_same_on_any_threads("compare minimal --plans --tournament -n 203");
}

#[test]
fn a_candidates_score_is_that_of_run() {
    let desk = Desk::new();
    desk.write("house.toml", "[rules]\nmodifier = 2\n[types.cavalry]\nmelee = 5");
    for (list, candidates, flag) in [
        ("--strategies", ["silent", "ride-only"], "--set army.2.strategy="),
        ("--plans", ["hold", "assault"], "--set army.2.plan="),
        ("--rule-sets", ["as-is", "house.toml"], "--rules "),
    ] {
        let table = desk.table(&format!("compare meeting --army 2 -n 400 --seed 6 {list} {}", candidates.join(",")));
        for (found, candidate) in table.iter().zip(candidates) {
            let run = desk.table(&format!("run meeting -n 400 --seed 6 {flag}{candidate}"));
            let score = row(&run, &[("army", "Graustark"), ("metric", "score")]);
            assert_eq!(
                [&found["score"], &found["low"], &found["high"]],
                [&score["value"], &score["low"], &score["high"]]
            );
        }
        let difference = number(&table[1], "score") - number(&table[0], "score");
        assert!(difference != 0.0 && (number(&table[1], "diff") - difference).abs() < 1e-9);
    }
}

#[test]
fn two_candidates_that_behave_alike_differ_by_exactly_0() {
    let desk = Desk::new();
    desk.write("shrewd.toml", desk.ok("list strategies shrewd"));
    let line = "compare ridge --strategies shrewd,shrewd.toml -n 500";
    let table = desk.table(line);
    assert_eq!(
        (column(&table, "candidate"), column(&table, "verdict")),
        ("shrewd shrewd.toml".into(), "baseline too-close".into())
    );
    assert!(number(&table[1], "diff") == 0.0 && number(&table[1], "diff_high") > 0.0);
    assert_has(&desk.ok(&format!("{line} --no-files")), &["every battle ended as it did with shrewd"]);
}

#[test]
fn a_bad_list_is_refused_before_any_battle() {
    let desk = Desk::new();
    desk.write("mine.toml", "[[rule]]\nwhen = \"brigade == 'Horse'\"\ndo = 'ride'");
    desk.write("bad.toml", "[[rule]]\ndo = 'rid'");
    for (rest, parts) in [
        ("--strategies silent,shrewd,Silent", &["named twice"][..]),
        ("--strategies mine.toml,./mine.toml", &["named twice"]),
        ("--strategies shrwed,bad.toml", &["did you mean `shrewd`?", "bad.toml:2"]),
        ("--strategies silent", &["needs several candidates"]),
        ("--rule-sets as-is,mine.toml", &["is a strategy, not a rule file"]),
        ("--rule-sets --tournament", &["cannot fight each other"]),
        ("--strategies silent,mine.toml --tournament", &["not a brigade of this army"]),
        ("--army Ruritanya", &["did you mean `Ruritania`?"]),
        ("--plans hold,assault --strategies silent,shrewd", &["cannot be used with"]),
    ] {
        assert_has(&desk.refused(&format!("compare ridge -n 1e9 {rest}")), parts);
    }
    assert!(!desk.path("output").exists());
}

#[test]
fn the_manifests_repeat() {
    let desk = Desk::new();
    desk.write("house.toml", "[rules]\nmodifier = 2");
    desk.write("mine.toml", desk.ok("list strategies runner-once").replace("tries = 1", "tries = 2"));
    desk.assert_repeats("compare ridge -n 1500 --until-decided");
    desk.assert_repeats("compare kolin --plans -n 100");
    desk.assert_repeats("compare ridge --army 2 --rule-sets tie-willful,house.toml --precision 5%");
    desk.assert_repeats("compare ridge --strategies silent,mine.toml --tournament -n 100");
}

#[test]
fn an_edited_copy_never_stands_in_for_the_built_in_one() {
    let desk = Desk::new();
    desk.write("d/shrewd.toml", desk.ok("list strategies silent"));
    let line = "compare ridge -n 200 --set army.1.strategy=d/shrewd.toml";
    let (all, plain) = (desk.table(line), desk.table("compare ridge -n 200"));
    let score = |table: &[Row], name: &str| row(table, &[("candidate", name)])["score"].clone();
    assert_eq!(
        [score(&all, "shrewd (own)"), score(&all, "shrewd")],
        [score(&plain, "silent"), score(&plain, "shrewd")]
    );
    assert_eq!(desk.table(&format!("{line} --strategies shrewd,d/shrewd.toml"))[0]["score"], score(&plain, "shrewd"));
}

#[test]
fn a_tiny_doubt_is_not_rounded_to_nothing() {
    // On this field the elite unit's roll changes hardly a battle.
    let desk = Desk::new();
    let said =
        desk.ok(&format!("compare {} --rule-sets as-is,no-elites --no-files", thinking::released(&desk, "ridge")));
    assert!(said.contains("too close to call") && !said.contains("0.0 points"), "{said}");
}

#[test]
fn a_rule_set_that_lacks_a_unit_type_is_named() {
    let desk = Desk::new();
    desk.write("house.toml", "[types.guards]\nbased_on = 'infantry'");
    desk.write("other.toml", "[types.guards]\nbased_on = 'cavalry'");
    let line = "compare ridge -n 50 --set army.1.brigade.1.units.1.type=guards";
    let said = desk.refused(&format!("{line} --rule-sets as-is,house.toml"));
    assert_has(&said, &["no unit type `guards`, with the candidate `as-is`", "[types.guards]", "--rules"]);
    assert!(!said.contains("house.toml"), "{said}");
    desk.assert_repeats(&format!("{line} --rule-sets other.toml,house.toml"));
    let alike = desk.ok(&format!("{line} --rules house.toml --rule-sets as-is,house.toml --no-files"));
    assert_has(&alike, &["--rules or a --set may have made them alike"]);
}

#[test]
fn the_highest_of_several_better_candidates_is_named_but_not_crowned() {
    let (desk, line) = (Desk::new(), "compare ridge --strategies silent,runner-resend,perfect -n 2000");
    let table = desk.table(line);
    assert_eq!(column(&table, "verdict"), "baseline better better");
    assert!(number(&table[2], "score") > number(&table[1], "score"));
    let said = desk.ok(&format!("{line} --no-files"));
    assert_has(&said, &["Of these, perfect scored highest, but they were not tested against each other"]);
}

#[test]
fn over_several_scenarios_it_says_where_a_verdict_holds_and_where_it_turns() {
    let (desk, flags) = (Desk::new(), "--strategies runner-resend,ride-only,silent -n 4000");
    let shown = desk.ok(&format!("compare meeting river {flags} --out both"));
    let turns =
        "The verdict on ride-only reverses: it is better in Meeting at the Crossroads; worse in The Long River.";
    assert_has(
        &shown,
        &[turns, "silent is worse than runner-resend in both scenarios.", "idiots compare meeting river"],
    );
    let verdicts = rows(&desk.read("both/verdicts.csv"));
    assert_eq!(Vec::from_iter(verdicts.iter().map(|row| &row["verdict"])), ["turns", "always-worse"]);

    // Each scenario has the battles that it would have alone, and a wider interval for having company.
    let (both, alone) = (rows(&desk.read("both/comparison.csv")), desk.table(&format!("compare river {flags}")));
    let (among, alone) = (row(&both, &[("scenario", "The Long River"), ("candidate", "ride-only")]), &alone[1]);
    assert_eq!([&among["score"], &among["diff"]], [&alone["score"], &alone["diff"]]);
    assert!(number(among, "diff_low") < number(alone, "diff_low"));
}

#[test]
fn a_comparison_over_several_scenarios_repeats_from_its_manifest() {
    let desk = Desk::new();
    desk.assert_repeats("compare ridge kolin ridge -n 40");
    let table = rows(&desk.read("first/comparison.csv"));
    assert_eq!(row(&table, &[("scenario", "The Ridge at Zenda (2)"), ("verdict", "baseline")])["candidate"], "shrewd");
    desk.assert_repeats("compare ridge meeting --plans assault,hold --tournament --army Graustark --precision 5%");
    assert_has(&desk.refused("compare ridge kolin --army Ruritania"), &["there is no army `Ruritania`", "kolin"]);
    assert_has(&desk.refused("compare ridge nowhere"), &["nowhere"]);
}

#[test]
fn what_would_change_the_question_unasked_is_refused() {
    let desk = Desk::new();
    desk.ok("compare ridge --plans assault,hold -n 10 --out old");
    assert_has(&desk.refused("compare old/manifest.toml river"), &["candidates of its own", "name the candidates"]);
    let overruled = desk.refused("compare ridge --think --set army.1.cinc.chooses=delivery");
    assert_has(&overruled, &["would overrule the strategies", "`chooses` to `orders`"]);
}
