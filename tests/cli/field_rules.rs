//! Arrivals, objectives, exits, ground, Withdraw and victory rows, as a designer meets them.

use crate::*;

const FERRY: &str = include_str!("../data/field-rules/scenario.toml");

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("ferry.toml", FERRY);
    desk
}

#[test]
fn check_shows_each_of_them_and_says_whose_rules_they_are() {
    assert_has(
        &desk().ok("check ferry.toml"),
        &[
            "Exit for",
            "is impassable",
            "costs 2 to enter, has room for 2 units",
            "The column is across",
            "in turn 2",
            "on 3+",
            "Objective",
            "Withdraw is our own fourth order",
            "victory rows are ours too",
        ],
    );
    assert_has(
        &desk().ok("check ferry.toml --set rules.params.enough=9"),
        &["\"The column is across\" can never hold"],
    );
}

#[test]
fn check_notes_a_plan_that_would_call_back_a_withdrawal() {
    for (plan, is_noted) in [("adaptive", true), ("hold", true), ("opening", false)] {
        let shown = unwrapped(&desk().ok(&format!("check ferry.toml --set army.1.plan={plan}")));
        assert_eq!(shown.contains("its CinC will call it back"), is_noted, "{plan}");
    }
}

#[test]
fn the_story_and_the_events_tell_a_battle_that_can_be_counted_by_hand() {
    // Nobody hinders the column. From band 4, two units are on the ferry in turn 3, and on the road in turn 5. The other
    // two have paid 1 toward the ferry when it fills. They board in turn 4, as it empties, and are a turn behind.
    let line = "replay ferry.toml --set army.1.strategy=silent --set army.2.brigade.1.arrives=9 --no-files";
    let desk = desk();
    let story = desk.ok(line);
    assert_has(&story, &["Boatmen comes on at right 1", "Red WINS: The column is across", "Pursuit never arrived"]);
    assert_has(&story, &["Red wins in turn 6: The column is across", "leave the field by The road (2 points a unit)"]);
    let events = rows(&desk.ok(&format!("{line} --format csv")));
    let turns =
        |event: &str| Vec::from_iter(events.iter().filter(|it| it["event"] == event).map(|it| it["turn"].as_str()));
    assert_eq!([turns("arrive"), turns("exit"), turns("victory")], [vec!["2"], vec!["5", "5", "6", "6"], vec!["6"]]);
}

#[test]
fn tables_gain_columns_at_the_end_and_only_where_they_are_used() {
    let desk = desk();
    let header = |scenario: &str, table: &str| {
        desk.ok(&format!("run {scenario} -n 30 --each --out out"));
        desk.read(&format!("out/{table}.csv")).lines().next().unwrap().to_owned()
    };
    for (table, more) in
        [("brigadiers", ",sent_withdraw,sent_withdraw_low,sent_withdraw_high"), ("battles", ",victory")]
    {
        assert_eq!(header("minimal", table) + more, header("ferry.toml", table));
    }
    let battles = rows(&desk.read("out/battles.csv"));
    assert_eq!([&battles[0]["ending"], &battles[0]["victory"]], ["victory", "The column is across"]);
}

#[test]
fn with_withdraw_off_no_report_names_it() {
    let desk = Desk::new();
    for line in ["odds", "run ridge -n 20", "replay ridge", "sensitivity minimal -n 20"] {
        let shown = desk.ok(&format!("{line} --set rules.withdraw=false --out out"));
        let files = desk.files("out").into_iter().filter(|(name, _)| name.ends_with(".csv") || name.ends_with(".html"));
        for text in files.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).chain([shown]) {
            assert!(!text.replace("rules.withdraw=false", "").to_lowercase().contains("withdraw"), "{line}");
        }
        fs::remove_dir_all(desk.path("out")).unwrap();
    }
    assert!(!(desk.ok("odds --help") + &desk.ok("roster runner --help")).contains("withdraw"));
    assert_has(&desk.refused("odds --sent withdraw"), &["no order `withdraw`", "--set rules.withdraw=true"]);
}

#[test]
fn odds_and_the_roster_know_the_fourth_order() {
    let desk = Desk::new();
    let rules = "--set rules.withdraw=true --set rules.characters.unsure.wants=withdraw";
    let odds = desk.table(&format!("odds --rating 2 --character unsure {rules}"));
    // He passes on a 1 or a 2, and otherwise withdraws.
    for (sent, fraction) in [("hold", ["2", "3"]), ("withdraw", ["1", "1"])] {
        let found = row(&odds, &[("sent", sent), ("outcome", "withdraw")]);
        assert_eq!([&found["numerator"], &found["denominator"]], fraction);
    }
    desk.write("club.csv", "army,brigadier,rating,character\nRed,Otto,2,unsure\n");
    assert_has(&desk.refused("roster runner club.csv Otto --sent withdraw --die 1"), &["no order `withdraw`"]);
    assert_has(&desk.ok(&format!("roster runner club.csv Otto --sent hold --die 5 {rules}")), &["withdraws"]);
    // The history remembers the rules.
    assert_has(&desk.ok("roster runner club.csv Otto --sent withdraw --die 1"), &["obeys"]);
}

#[test]
fn every_study_takes_them_and_repeats_from_its_manifest() {
    let desk = desk();
    desk.write("war.toml", "engagement = [{ scenario = 'ferry.toml', repeat = 2 }]");
    for line in [
        "run ferry.toml -n 30",
        "replay ferry.toml",
        "compare ferry.toml -n 30",
        "blame ferry.toml -n 30",
        "sweep ferry.toml --vary army.2.brigade.1.arrives=1..3 --vary field.ground.2.room=1,2 -n 30",
        "campaign war.toml -n 10",
    ] {
        desk.assert_repeats(line);
    }
    desk.assert_same_on_any_threads("run rearguard -n 3000");
    let steps = |scenario: &str| desk.ok(&format!("sensitivity {scenario} -n 10 --no-files --format csv"));
    assert!(steps("ferry.toml").contains("engage_range") && !steps("minimal").contains("engage_range"));
}

/// Each file is beside a twin that has other words in place of those that now have a meaning.
#[test]
fn files_that_used_the_new_words_as_names_mean_what_they_did() {
    let scenario = r#"
        rules.params = { exited = 3, enemy_exited = 5, arrived = 2 }
        rules.adjust = [{ when = "turn > exited and sector == withdraw", add = "arrived" }]
        field.sectors = ["withdraw", "journey"]
        [[army]]
        name = "Red"
        strategy = "runner-resend"
        plan.params = { journey = 2 }
        plan.rule = [
          { when = "turn == exited or turn == enemy_exited", want = "hold" },
          { when = "turn <= journey and brigade == Arrived", want = "oppose" },
          { want = "assault" },
        ]
        brigade = [{ name = "Arrived", brigadier = "A", units = ["infantry"] }, { name = "Exited", brigadier = "B", units = ["cavalry"] }]
        [[army]]
        name = "Blue"
        plan.rule = [{ when = "sector == journey or sector in [withdraw] and turn > 4", want = "assault" }, { want = "hold" }]
        brigade = [{ units = ["infantry"] }, { units = ["infantry"] }]
    "#;
    let bare = "rules.params = {}\n".to_owned()
        + &scenario
            .lines()
            .skip(3)
            .collect::<Vec<_>>()
            .join("\n")
            .replace("turn == exited or turn == enemy_exited", "broken(Exited)");
    let desk = Desk::new();
    let battles = |text: &str| {
        desk.write("it.toml", text);
        desk.ok("run it.toml -n 300 --no-files --format csv")
    };
    for text in [scenario, &bare] {
        let words = ["xited", "rrived", "withdraw", "journey"];
        let twin = words.iter().fold(text.to_owned(), |text, word| text.replace(word, &format!("{word}s")));
        assert_eq!(battles(text), battles(&twin));
    }
}

#[test]
fn a_run_says_how_its_battles_ended_and_night_falls_in_the_last_turn() {
    let desk = Desk::new();
    let shown = desk.ok("run rearguard --set turns=8 -n 300 --each --out it");
    assert_has(&shown, &["How the battles ended", "Graustark Night finds the army on the wrong bank"]);
    let (endings, battles) = (rows(&desk.read("it/endings.csv")), rows(&desk.read("it/battles.csv")));
    let counted = |ending: &Row| {
        let is_so = |battle: &&Row| ["winner", "ending", "victory"].iter().all(|key| battle[*key] == ending[*key]);
        let count = battles.iter().filter(is_so).count();
        assert!((number(ending, "share") - count as f64 / 300.0).abs() < 1e-9, "{ending:?}");
        count
    };
    assert_eq!(endings.iter().map(counted).sum::<usize>(), 300);
}

#[test]
fn check_notes_a_victory_row_that_asks_for_what_cannot_be() {
    for when in ["holder('The road to Strelsau') == us", "not arrived('Guns')"] {
        let shown = Desk::new().ok(&format!("check rearguard --set \"victory.1.when={when}\""));
        assert_has(&shown, &["can never"]);
    }
    assert!(!unwrapped(&Desk::new().ok("check rearguard")).contains("can never"));
}

#[test]
fn a_playtest_names_the_victory_row_that_tips_a_game_and_the_one_that_never_holds() {
    let line = "playtest rearguard --set \"victory.1.when=exited >= 0\" --think=8 --no-files";
    let shown = Desk::new().ok(line);
    assert_has(&shown, &["most often wins by “The army is saved”", "Night finds the army on the wrong bank”"]);
}
