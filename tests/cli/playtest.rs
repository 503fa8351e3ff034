//! `playtest`, on small games that were built to have each flaw, and on one that was built to have none.

use crate::*;

/// Two equal armies of two brigades, with a prize between them. Its CinCs think little, so that it is quickly tested.
const SMALL: &str = r#"
turns = 6
[rules]
opening_orders = "rolled"
[field]
sectors = ["west", "east"]
depth = 7
place = [{ name = "Mill", sector = "west", band = 3, points = 2 }, { name = "Farm", sector = "east", band = 3, points = 3 }]
[[army]]
name = "Red"
cinc = { thinking = 20 }
brigade = [{ sector = "west", band = 1, units = ["infantry", "infantry"] }, { sector = "east", band = 1, units = ["infantry"] }]
[[army]]
name = "Blue"
cinc = { thinking = 20 }
brigade = [{ sector = "west", band = 5, units = ["infantry", "infantry"] }, { sector = "east", band = 5, units = ["infantry"] }]
"#;

/// Each finding as `finding army subject`, without the parts that are empty.
fn findings(desk: &Desk, line: &str) -> Vec<String> {
    let json = desk.json(&format!("playtest {line}"));
    let told = |row: &serde_json::Value| {
        Vec::from_iter(["finding", "army", "subject"].iter().filter_map(|key| row[key].as_str())).join(" ")
    };
    json["findings"].as_array().unwrap().iter().map(told).collect()
}

fn small_desk() -> Desk {
    let desk = Desk::new();
    desk.write("small.toml", SMALL);
    desk
}

#[test]
fn each_flaw_is_found_in_a_game_built_to_have_it_and_in_no_sound_one() {
    let desk = small_desk();
    let sound = desk.json("playtest small.toml");
    assert_eq!(sound["findings"], serde_json::json!([]));
    let is_open = |flaw: &str| sound["open"].as_array().unwrap().iter().any(|row| row["finding"] == flaw);
    assert!(!["lopsided", "rests-on-scripts", "drawn", "quiet", "never-comes-up"].into_iter().any(is_open), "{sound}");
    for (sets, finding) in [
        (&["army.2.brigade.*.units=[{type='infantry',count=4}]"][..], "lopsided Blue"),
        (&["army.1.plan=hold"], "rests-on-scripts Red"),
        (&["field.place=[]", "turns=2"], "drawn"),
        (&["rules.result=[{then='obeys'}]"], "quiet"),
        (&["rules.adjust=[{name='Far',when='journey>9',add=1}]"], "never-comes-up Far"),
        (&["rules.runner_extra_turns=20"], "worthless-option Red runner"),
        (&["rules.result=[{when='natural<4',then='obeys'},{then='willful'}]"], "rating-does-not-count Red unsure"),
    ] {
        let sets: String = sets.iter().map(|set| format!(" --set \"{set}\"")).collect();
        let found = findings(&desk, &format!("small.toml{sets}"));
        assert!(found.contains(&finding.to_owned()), "{sets}: {found:?}");
    }
}

#[test]
fn the_released_kolin_is_lopsided_and_rests_on_scripts() {
    let desk = Desk::new();
    let shown = desk.ok(&format!("playtest {} --think=60 -n 500 --out it", thinking::released(&desk, "kolin")));
    let found = rows(&desk.read("it/findings.csv"));
    assert_eq!(
        Vec::from_iter(found[..2].iter().map(|row| [&row["finding"], &row["army"]])),
        [["lopsided", "Austria"], ["rests-on-scripts", "Prussia"]]
    );
    assert!(number(&found[0], "low") > 0.75 && number(&found[1], "high") < -0.1);
    let first_screen = shown.lines().take(6).collect::<Vec<_>>().join(" ");
    assert_has(
        &first_screen,
        &["Change this first: the game is lopsided in favor of Austria.", "give Prussia more units"],
    );
}

#[test]
fn its_commands_run_and_its_battles_show_what_it_says() {
    let desk = small_desk();
    let flaws = "--set \"rules.result=[{then='obeys'}]\" --set rules.runner_extra_turns=20 --set army.1.plan=hold";
    let shown = desk.ok(&format!("playtest small.toml {flaws} --seed 4 --no-files"));
    let lines = Vec::from_iter(shown.lines().map(str::trim));
    let commands = Vec::from_iter(lines.windows(2).filter(|pair| pair[1].starts_with("idiots ")));
    assert!(commands.len() >= 10, "{shown}");
    for pair in commands {
        let printed = desk.ok(&format!("{} --no-files", pair[1]));
        assert!(!pair[0].starts_with("Red wins") || printed.contains("\nRed wins"), "{pair:?}");
        assert!(!pair[0].contains("nobody disobeys") || !printed.contains("DISOBEYS"), "{pair:?}");
    }
    assert_has(
        &shown,
        &[
            "A battle in which nobody disobeys:",
            "Try `visit = \"rolls\"`.",
            "Red wins without it:",
            "Red wins with such men rated 1:",
        ],
    );
}

#[test]
fn its_figures_are_those_of_runs_and_it_repeats_on_any_threads() {
    let desk = small_desk();
    let folder = desk.assert_same_on_any_threads("playtest small.toml -n 60 --army Blue");
    let table = |name: &str| rows(&desk.read(&format!("{folder}/{name}.csv")));
    let run = |row: &Row, flags: &str| {
        let figures = desk.table(&format!("run small.toml -n {} {flags}", row["n"]));
        self::row(&figures, &[("army", "Blue"), ("metric", "score")])["value"].clone()
    };
    for (players, flags) in [("scripts", "--think=0"), ("thinks", "--set army.1.cinc.thinking=0"), ("both-think", "")] {
        let main = table("playtest");
        let score = row(&main, &[("army", "Blue"), ("players", players), ("measure", "score")]);
        assert_eq!(score["value"], run(score, flags), "{players}");
    }
    let (men, skill) = (table("men"), table("skill"));
    let fools = row(&men, &[("players", "both-think"), ("character", "cowardly"), ("rating", "2")]);
    assert_eq!(fools["score"], run(fools, "--set army.2.brigade.*.rating=2 --set army.2.brigade.*.character=cowardly"));
    let best = row(&skill, &[("thinking", "80"), ("enemy_thinking", "20")]);
    assert_eq!(best["score"], run(best, "--set army.2.cinc.thinking=80"));
    let open = table("open");
    assert!(
        !open.is_empty() && open.iter().all(|row| row["needs"].is_empty() || number(row, "needs") > number(row, "n"))
    );
    desk.assert_repeats("playtest small.toml -n 20 --army Blue --rules second-edition");
}

#[test]
fn one_battle_and_an_army_with_no_brigadier_are_enough() {
    let desk = Desk::new();
    assert_has(
        &desk.ok("playtest minimal -n 1 --think=2"),
        &["found nothing wrong for certain. It suspects", "still open"],
    );
    assert_has(&desk.refused("playtest minimal --think=0"), &["needs CinCs who think"]);
    desk.ok("playtest minimal -n 3 --think=8 --set \"army.*.cinc.troops=Brigade 1\"");
}
