//! `campaign` under a designer's own career rows.

use crate::*;

/// No die has a say. A man starts Unsure and rated 2. He rises in his first battle, takes to drink in his second, which
/// cuts him to 1, and is replaced in his third by a Brash man rated 4.
const CLOCKWORK: &str = r#"
[rules]
rating_table = [4]
character_table = ["brash"]
characters.drunk = { wants = "hold", max_rating = 1 }
career = [
  { name = "blooded", when = "served == 1", then = "rises" },
  { name = "takes to drink", when = "served == 2 and character != drunk", then = "becomes", character = "drunk" },
  { when = "served == 3", then = "replaced" },
]
"#;
const CLOCKWORK_WAR: &str = "campaign minimal --length 4 --rules it.toml --set army.*.brigade.*.rating=2 \
                             --set army.*.brigade.*.character=unsure --set army.1.brigade.1.brigadier=Otto";
const OTTO: (&str, &str) = ("brigadier", "Otto");

fn column(table: &[Row], name: &str) -> Vec<String> {
    table.iter().filter(|row| row[OTTO.0] == OTTO.1).map(|row| row[name].clone()).collect()
}

fn figures(table: &[Row], name: &str) -> Vec<f64> {
    column(table, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn the_tables_follow_the_post() {
    let desk = Desk::new();
    desk.write("it.toml", CLOCKWORK);
    let said = desk.ok(&format!("{CLOCKWORK_WAR} -n 200 --out it"));
    assert_has(&said, &["Otto's post and 1 other rise.", "get a new man", "becomes Drunk", "no roll"]);
    assert!(!said.contains("improving") && !said.contains("rules.r"), "{said}");
    let table = |name: &str| rows(&desk.read(&format!("it/{name}.csv")));
    assert_eq!(figures(&table("mean-ratings"), "mean"), [2.0, 3.0, 1.0, 4.0, 5.0]);
    let held = Vec::from_iter(table("post-characters").into_iter().filter(|row| number(row, "share") == 1.0));
    assert_eq!(column(&held, "character"), ["unsure", "unsure", "drunk", "brash", "brash"]);
    assert_eq!(figures(&table("replacements"), "by_then"), [0.0, 0.0, 1.0, 1.0]);
    assert_eq!(figures(&table("promotions"), "share"), [1.0, 0.0, 0.0, 0.0]);
    let careers = table("careers");
    let ends = ["change", "never_changed", "new_character", "replaced"].map(|name| figures(&careers, name)[0]);
    assert_eq!(ends, [3.0, 0.0, 1.0, 1.0]);
    let career_rows = table("career-rows");
    assert_eq!(column(&career_rows, "row"), ["blooded", "takes to drink", "row 3"]);
    assert_eq!(column(&career_rows, "becomes"), ["", "drunk", ""]);
    // He goes into one of the four battles drunk, and cannot take to drink in that one.
    let earned = [0.5, 0.3333333333, 0.25];
    assert_eq!(figures(&career_rows, "earned"), earned);
    assert_eq!(Vec::from_iter(career_rows[..3].iter().map(|all| number(all, "earned"))), earned);
    assert_eq!(figures(&career_rows, "passed_low"), [1.0; 3]);
    assert_has(&desk.read("it/post-characters.svg"), &["100% of posts", "Drunk"]);
    assert_has(&desk.read("it/rolls.svg"), &["Takes to drink (becomes Drunk)"]);
}

#[test]
fn a_chronicle_tells_each_row_by_name_and_each_man_apart() {
    let desk = Desk::new();
    desk.write("it.toml", CLOCKWORK);
    let told = unwrapped(&desk.ok(&format!("{CLOCKWORK_WAR} --tell 1 --out it")));
    assert_has(
        &told,
        &[
            "2 of 2 posts ended higher than they began, and 0 lower, with 2 changes of character and 2 replacements",
            "Otto earns \"takes to drink\"",
            "He BECOMES Drunk, rated 1.",
            "He is REPLACED by a Brash man rated 4.",
            "Otto's successor earns \"blooded\"",
            "Unsure, then Drunk | Brash 2 3 1 | 4 5",
        ],
    );
    let table = rows(&desk.read("it/chronicle.csv"));
    assert_eq!(column(&table, "served"), ["1", "2", "3", "1"]);
    assert_eq!(column(&table, "replaced"), ["no", "no", "yes", "no"]);
    assert_eq!(column(&table, "character_after"), ["unsure", "drunk", "brash", "brash"]);
}

#[test]
fn a_row_passes_as_often_as_its_dice_say_and_the_chronicle_shows_them() {
    let desk = Desk::new();
    desk.write("it.toml", "[[rules.career]]\nname = 'luck'\ndice = '2d6'\npasses = 'roll >= 10'\nthen = 'rises'");
    let line = "campaign minimal --rules it.toml --set rules.rise_modifier=1";
    desk.ok(&format!("{line} -n 500 --out it"));
    // Two dice show 9 or more in 10 ways of 36, and 7 or more in 21. Four standard errors of 10,000 rolls are under 0.02.
    let levers = rows(&desk.read("it/levers.csv"));
    assert_eq!(Vec::from_iter(levers.iter().map(|row| &row["settings"])), ["", "rules.rise_modifier=3"]);
    let all = &rows(&desk.read("it/career-rows.csv"))[0];
    for (row, ways) in [(all, 10.0), (&levers[0], 10.0), (&levers[1], 21.0)] {
        assert!(number(row, "earned") == 1.0 && (number(row, "passed") - ways / 36.0).abs() < 0.02, "{row:?}");
    }
    let told = unwrapped(&desk.ok(&format!("{line} --tell 1 --out one")));
    let rolls = rows(&desk.read("one/career-rolls.csv"));
    assert_eq!(rolls.len(), 20);
    for roll in rolls {
        let faces = Vec::from_iter(roll["faces"].split(' ').map(|face| face.parse::<u8>().unwrap()));
        let (high, low) = (faces[0].max(faces[1]), faces[0].min(faces[1]));
        assert_eq!((number(&roll, "natural"), roll["passed"] == "yes"), ((high + low).into(), high + low >= 9));
        assert_has(&told, &[&format!("He rolls {} ({high} and {low}), modified to {}.", high + low, high + low + 1)]);
    }
}

#[test]
fn with_no_careers_nothing_is_in_doubt_and_nothing_is_offered() {
    let desk = Desk::new();
    desk.write("it.toml", "[rules]\ncareer = []");
    let said = desk.ok("campaign ridge --length 3 --rules it.toml -n 20 --out it");
    assert_has(&said, &["These rules have no careers"]);
    assert!(["promotion", "frozen"].iter().all(|word| !said.contains(word)), "{said}");
    assert!(
        said.lines().filter(|line| line.contains("idiots campaign")).all(|line| line.contains("--think")),
        "{said}"
    );
    for (file, figure) in [("careers", "change"), ("careers", "rose"), ("armies", "diff"), ("scores", "alone_diff")] {
        let is_zero = |row: &Row| ["low", "high"].iter().all(|end| number(row, &format!("{figure}_{end}")) == 0.0);
        assert!(rows(&desk.read(&format!("it/{file}.csv"))).iter().all(is_zero), "{file} {figure}");
    }
    assert_eq!(rows(&desk.read("it/levers.csv")).len(), 1);
    assert_has(&desk.ok("campaign ridge --rules it.toml --tell 1 --no-files"), &["nobody changed in 10 battles"]);
}

#[test]
fn a_row_counts_only_the_battles_whose_rules_have_it() {
    let desk = Desk::new();
    let engagement = |rows: &str| {
        let sets = "'army.1.brigade.1.brigadier=Otto', 'army.*.brigade.*.rating=2'";
        format!("[[engagement]]\nscenario = 'minimal'\nset = [{sets}, 'rules.career=[{rows}]']\n")
    };
    let (up, down) =
        (r#"{ name = "up", when = "served == 1", then = "rises" }"#, r#"{ name = "down", then = "falls" }"#);
    desk.write("war.toml", [up, "", &format!("{down}, {up}"), up].map(engagement).concat());
    desk.ok("campaign war.toml -n 10 --out it");
    assert_eq!(figures(&rows(&desk.read("it/mean-ratings.csv")), "mean"), [2.0, 3.0, 3.0, 2.0, 2.0]);
    let career_rows = rows(&desk.read("it/career-rows.csv"));
    assert_eq!(column(&career_rows, "row"), ["up", "down"]);
    assert_eq!(figures(&career_rows, "earned"), [0.3333333333, 1.0]);

    let named = |number| engagement(&format!(r#"{{ name = "row {number}", then = "falls" }}"#));
    desk.write("war.toml", (1..=64).map(named).collect::<String>());
    desk.ok("check war.toml");
    desk.write("war.toml", (1..=65).map(named).collect::<String>());
    assert_has(&desk.refused("check war.toml"), &["war.toml:194", "limit of 64 career rows"]);
}

#[test]
fn the_authors_page_gives_the_campaigns_of_no_rule_file() {
    let desk = Desk::new();
    // The page has no declining roll.
    let line = "campaign succession --set rules.brash_decline=false";
    for (study, least) in [("-n 100", 9), ("--tell 2", 1)] {
        desk.ok(&format!("{line} {study} --out usual{least}"));
        desk.ok(&format!("{line} {study} --rules authors-page --out page{least}"));
        let names =
            Vec::from_iter(desk.files(&format!("usual{least}")).into_keys().filter(|name| name.ends_with(".csv")));
        assert!(names.len() > least, "{names:?}");
        for name in names {
            let [usual, page] = ["usual", "page"].map(|folder| desk.read(&format!("{folder}{least}/{name}")));
            assert_eq!(usual, page.replace("learns from defeat", "improving"), "{name}");
        }
    }
}

#[test]
fn an_army_against_a_frozen_enemy_scores_what_it_would_if_the_rows_were_for_its_men_alone() {
    let desk = Desk::new();
    let line = "campaign meeting --length 5 -n 60 --rules it.toml --set army.*.strategy=runner-resend \
                --set rules.opening_orders=rolled --set army.*.brigade.*.rating=2 \
                --set army.1.brigade.*.character=brash --set army.2.brigade.*.character=cautious";
    let tables = |whom: &str| {
        let row = |deed, fate| format!("[[rules.career]]\nwhen = '{deed} and {whom}'\nthen = '{fate}'\n");
        desk.write("it.toml", row("routed", "rises") + &row("won and disobeyed", "falls"));
        desk.ok(&format!("{line} --out it"));
        ["armies", "scores"].map(|name| rows(&desk.read(&format!("it/{name}.csv"))))
    };
    let both = tables("served > 0");
    for (army, character) in ["brash", "cautious"].into_iter().enumerate() {
        let own = tables(&format!("character == {character}"));
        let pairs = || both.iter().zip(&own).flat_map(|(both, own)| both.iter().zip(own).skip(army).step_by(2));
        for (both, own) in pairs() {
            assert_eq!([&both["alone"], &both["alone_diff"]], [&own["score"], &own["diff"]]);
            // Two armies, or ten rows, are looked at.
            let width = |row, figure| number(row, &format!("{figure}_high")) - number(row, &format!("{figure}_low"));
            assert!(width(both, "alone_diff") > 1.1 * width(own, "diff"), "{both:?}");
        }
        assert!(pairs().any(|(both, _)| both["alone"] != both["score"] && both["alone"] != both["frozen"]));
    }
}

#[test]
fn each_built_in_set_of_house_rules_is_told_in_its_own_terms() {
    let desk = Desk::new();
    let told = desk.ok("campaign succession --rules two-dice --set rules.rise_modifier=-20 --tell 1 --no-files");
    assert_has(&told, &["learns on any total"]);
    // Its men rise on a high roll, and need not have disobeyed.
    desk.assert_same_on_any_threads("campaign succession --rules second-edition -n 30");
    let said = desk.ok("campaign succession --rules second-edition -n 30 --no-files");
    assert_has(&said, &["rules.routed=any-unit", "rules.rise_modifier=2", "falls at the head of his men"]);
    assert!(!said.contains("rules.disobeyed") && !said.contains("improving"), "{said}");
}
