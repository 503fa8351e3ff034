use crate::*;

const METRICS: &str = "win draw loss score turns units_routed visits runners runner_rolls passed disobeyed delay on_order \
     orders_disobeyed quiet told_to_hold runners_lost delayed ignored";

#[test]
fn the_main_job_prints_a_verdict_and_leaves_tables_and_charts() {
    let desk = Desk::new();
    assert_has(&desk.ok("run ridge"), &["10,000 battles", "Too close to call", "Rulings: tie = obeys"]);
    assert_has(&desk.ok("run kolin --no-files"), &["Austria has the better of it"]);
    let files = desk.files("output/ridge/run");
    for name in ["outcomes", "obedience", "brigadiers", "on-order", "length"] {
        assert!(files[&format!("{name}.png")].starts_with(b"\x89PNG"));
        roxmltree::Document::parse(str::from_utf8(&files[&format!("{name}.svg")]).unwrap()).unwrap();
    }
    let summary = desk.read("output/ridge/run/summary.csv");
    assert!(summary.starts_with("army,metric,value,low,high,n\n"));
    assert_eq!(summary, desk.ok("run ridge --format csv --no-files"));
    let metrics: Vec<String> = rows(&summary).iter().map(|row| row["metric"].clone()).collect();
    assert_eq!(metrics.join(" "), format!("{METRICS} {METRICS}"));
    // Personal troops have no brigadier, and a Brash man who is only ever sent Assault cannot disobey.
    assert_eq!(rows(&desk.read("output/ridge/run/brigadiers.csv")).len(), 7);
    desk.ok("run ridge --set army.1.plan=assault --set army.1.strategy=runner-resend --out attack");
    let men = rows(&desk.read("attack/brigadiers.csv"));
    assert_eq!(number(row(&men, &[("brigadier", "Count von Plötz")]), "disobeyed"), 0.0);
}

#[test]
fn every_file_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let folder = desk.assert_same_on_any_threads("run kolin -n 4099 --each");
    assert_eq!(rows(&desk.read(&format!("{folder}/battles.csv"))).len(), 4099);
}

#[test]
fn precision_stops_at_the_first_count_that_is_close_enough() {
    let desk = Desk::new();
    let folder = desk.assert_same_on_any_threads("run meeting --precision 1.5%");
    let summary = rows(&desk.read(&format!("{folder}/summary.csv")));
    let score = row(&summary, &[("army", "Ruritania"), ("metric", "score")]);
    // An even score with 3% of draws needs 1.96² × 0.2425 / 0.015² = 4,140 battles.
    assert_eq!(score["n"], "5000");
    assert!(number(score, "high") - number(score, "low") <= 0.03);
    assert_eq!(summary, desk.table("run meeting -n 5000"));
}

#[test]
fn another_seed_gives_other_battles() {
    let desk = Desk::new();
    assert_ne!(desk.table("run ridge -n 500"), desk.table("run ridge -n 500 --seed 2"));
}

#[test]
fn json_and_markdown_hold_the_same_table() {
    let desk = Desk::new();
    let line = "run ridge -n 200 --set army.1.strategy=silent --set rules.tie=reroll";
    let (json, table) = (desk.json(line), desk.table(line));
    assert_eq!(json["rulings"]["tie"], "reroll");
    assert_eq!(json["rows"].as_array().unwrap().len(), 38);
    assert_eq!(json["rows"][3]["value"], number(&table[3], "value"));
    // A share of no rolls is undefined.
    assert!(json["rows"][9]["value"].is_null() && table[9]["value"].is_empty() && table[9]["low"].is_empty());
    let markdown = desk.ok(&format!("{line} --format markdown --no-files"));
    assert_has(
        &markdown,
        &["| army | metric | value | low | high | n |", &format!("| Ruritania | score | {} |", table[3]["value"])],
    );
}

#[test]
fn a_stalemate_a_walkover_and_one_battle_make_sense() {
    let desk = Desk::new();
    let stalemate = "minimal -n 1000 --set army.*.plan=hold --set army.*.brigade.*.order=hold";
    let walkover = "minimal -n 1000 --set army.1.brigade.1.units.1.count=40 --set army.*.strategy=perfect";
    let cases = [
        (stalemate, "A stalemate", Some(0.5)),
        (walkover, "won every battle", Some(1.0)),
        ("ridge -n 1", "One battle", None),
    ];
    for (line, verdict, expected) in cases {
        assert_has(&desk.ok(&format!("run {line} --out it")), &[verdict]);
        assert_has(&desk.read("it/outcomes.svg"), &[if expected == Some(1.0) { "Red wins 100%" } else { verdict }]);
        let summary = rows(&desk.read("it/summary.csv"));
        for row in summary.iter().filter(|row| !row["value"].is_empty()) {
            let [low, value, high] = ["low", "value", "high"].map(|column| number(row, column));
            assert!(0.0 <= low && low <= value && value <= high && low < high, "{row:?}");
        }
        assert!(expected.is_none_or(|score| number(&summary[3], "value") == score));
        for (name, bytes) in
            desk.files("it").iter().filter(|(name, _)| !name.ends_with(".png") && !name.ends_with(".xlsx"))
        {
            assert!(!String::from_utf8_lossy(bytes).replace("Number.isNaN", "").contains("NaN"), "{name}");
        }
    }
}

#[test]
fn names_stay_text_everywhere() {
    let desk = Desk::new();
    let names = r#"--set "army.1.name='=1+1'" --set 'army.2.name=</script><img src=x> & "Sons"'"#;
    let markdown = desk.ok(&format!("run minimal -n 50 {names} --each --out it --format markdown"));
    assert!(markdown.lines().filter(|line| !line.starts_with("    ")).all(|line| !line.contains('<')), "{markdown}");
    assert_eq!(rows(&desk.read("it/summary.csv"))[0]["army"], "'=1+1");
    assert!(rows(&desk.read("it/battles.csv")).iter().any(|battle| battle["winner"] == "'=1+1"));
    let svg = desk.read("it/on-order.svg");
    let chart = roxmltree::Document::parse(&svg).unwrap();
    assert!(chart.descendants().any(|node| node.text().map(str::trim) == Some("</script><img src=x> & \"Sons\"")));
    assert_eq!(desk.json(&format!("run minimal -n 5 {names}"))["rows"][0]["army"], "=1+1");
}

#[test]
fn the_manifest_repeats_the_run_with_no_other_file() {
    let desk = Desk::new();
    desk.write("mine.toml", desk.ok("list strategies runner-once"));
    desk.write("house.toml", "[rules]\ntie = 'willful'\n[types.cavalry]\nmove = 3\n");
    let layers = "--rules house.toml --set army.1.strategy=mine.toml --set army.1.strategy_params.tries=2";
    desk.assert_repeats(&format!("run kolin --precision 3% --seed 9007199254740992 --each {layers}"));
    desk.assert_repeats(&format!("replay ridge --battle 77 {layers}"));
    desk.assert_repeats("odds --rules house.toml --rating 2,3 --journey 2");
}

#[test]
fn a_failed_roll_is_told_apart_from_disobedience() {
    let said = |strategy| Desk::new().ok(&format!("run ridge -n 50 --no-files --set army.*.strategy={strategy}"));
    assert_has(&said("runner-resend"), &["a willful man may do as he was asked anyway"]);
    assert!(!said("silent").contains("a willful man"));
}

#[test]
fn every_study_knows_how_often_the_fun_happens() {
    let desk = Desk::new();
    let listed: Vec<String> =
        rows(&desk.ok("list metrics --format csv")).iter().map(|row| row["metric"].clone()).collect();
    assert_eq!(listed.join(" "), METRICS);
    // Red's one roll is for his opening Hold. He is Brash, so he assaults unless he rolls his rating or less.
    let one_roll = "minimal --set rules.opening_orders=rolled --set turns=1 --set army.1.strategy=silent \
        --set army.1.brigade.1.order=hold --set army.1.brigade.1.character=brash --set army.1.brigade.1.rating=2";
    let sweep = desk.table(&format!("sweep {one_roll} --vary rules.modifier=-2,0 -n 2000"));
    for (modifier, fails) in [("-2", 2.0 / 6.0), ("0", 4.0 / 6.0)] {
        for (metric, exact) in [("orders_disobeyed", fails), ("quiet", 1.0 - fails), ("told_to_hold", fails)] {
            let found = row(&sweep, &[("rules.modifier", modifier), ("army", "Red"), ("metric", metric)]);
            // Four standard errors of 2,000 battles are 0.042.
            assert!((number(found, "value") - exact).abs() < 0.042, "{found:?}");
        }
    }
    let target = "--target army.1.orders_disobeyed=0.45..0.55";
    assert_eq!(desk.table(&format!("tune {one_roll} --vary rules.modifier=-2..1 {target}"))[0]["rules.modifier"], "-1");
    desk.ok(&format!("compare {one_roll} --rule-sets as-is,tie-willful -n 20 --out compared"));
    assert_has(&desk.read("compared/why.csv"), &["orders_disobeyed", "quiet", "told_to_hold"]);
    assert_has(&desk.ok(&format!("sensitivity {one_roll} --metric quiet -n 20 --no-files")), &["quiet battles"]);
}

#[test]
fn the_chart_of_brigadiers_shows_why_a_fool_seems_sound() {
    let desk = Desk::new();
    // Each rolls once, for his opening order. Rated 1 and Cautious, he fails 5 times in 6, and then holds.
    let brigade = |order| {
        format!(
            "{{ brigadier = '{order}', rating = 1, character = 'cautious', order = '{order}', units = ['infantry'] }}"
        )
    };
    let army = |name| {
        format!(
            "[[army]]\nname = '{name}'\nstrategy = 'silent'\nbrigade = [{}, {}]\n",
            brigade("hold"),
            brigade("assault")
        )
    };
    desk.write("fools.toml", format!("turns = 1\nrules.opening_orders = 'rolled'\n{}{}", army("Red"), army("Blue")));
    desk.ok("run fools.toml -n 400 --out out");
    let men = rows(&desk.read("out/brigadiers.csv"));
    let sent = |name| {
        let man = row(&men, &[("army", "Red"), ("brigadier", name)]);
        ["sent_assault", "sent_oppose", "sent_hold"].map(|column| number(man, column))
    };
    assert_eq!([sent("hold"), sent("assault")], [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);

    let svg = desk.read("out/brigadiers.svg");
    let chart = roxmltree::Document::parse(&svg).unwrap();
    let text: Vec<&str> = chart.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect();
    assert_has(
        &text.join(" "),
        &["Rolls a battle", "mostly sent Hold", "mostly sent Assault", "what he would do anyway"],
    );
    // The man who is sent Hold never disobeys, but the chart shows that he fails. Four standard errors are 7.5.
    let row = text.iter().map(|text| text.trim()).skip_while(|text| *text != "hold");
    let failed: f64 = row.filter_map(|text| text.strip_suffix('%')?.parse().ok()).next().unwrap();
    assert!((failed - 500.0 / 6.0).abs() < 7.5, "{failed}");
}
