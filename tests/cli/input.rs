//! Bad input, and `check` and `list`.

use crate::*;

#[test]
fn every_problem_is_reported_at_once_and_nothing_is_written() {
    let desk = Desk::new();
    let ridge = desk.ok("list scenarios ridge");
    desk.write("bad.toml", ridge.replacen("rating = 2", "ratting = 2", 1).replacen("\"cowardly\"", "\"cowadly\"", 1));
    let line = |text| ridge.lines().position(|line| line.contains(text)).unwrap() + 1;
    let (first, second) = (format!("bad.toml:{}:", line("rating = 2")), format!("bad.toml:{}:", line("\"cowardly\"")));
    for command in ["run", "replay", "check"] {
        let message = desk.refused(&format!("{command} bad.toml --set rules.tye=willful"));
        assert_has(
            &message,
            &[&first, "did you mean `rating`?", &second, "`cowardly`?", "--set rules.tye", "`tie`?", "3 problems"],
        );
    }
    assert!(!desk.path("output").exists());
}

#[test]
fn bad_flags_name_the_fix() {
    let desk = Desk::new();
    for (line, fix) in [
        ("run rigde", "did you mean `ridge`?"),
        ("run nowhere.toml", "there is no file nowhere.toml"),
        ("run ridge -n 0", "from 1 to 1000000000"),
        ("run ridge -n 1000000001", "from 1 to 1000000000"),
        ("run ridge -n 5 --precision 1%", "cannot be used with"),
        ("run ridge --precision 0", "such as 0.005"),
        ("run ridge --seed -1", "from 0 to 9007199254740992"),
        ("run ridge --threads 0", "from 1 to"),
        ("run ridge --format jsn", "json"),
        ("run ridge --rules nowhere.toml", "there is no file"),
        ("run ridge --set army.3.plan=hold", "from 1 to 2"),
        ("replay ridge --battle 0", "from 1 to"),
        ("list plans adaptiv", "did you mean `adaptive`?"),
    ] {
        assert_has(&desk.refused(line), &[fix]);
    }
}

#[test]
fn a_newcomers_slips_get_the_fix_that_he_needs() {
    let desk = Desk::new();
    let minimal = desk.ok("list scenarios minimal");
    let plan = |when: &str| format!("[[rule]]\nwhen = '{when}'\nwant = 'hold'\n[[rule]]\nwant = 'assault'");
    for (text, fix) in [
        (format!("[rules]\nturns = 10\n{minimal}"), "move it up"),
        (minimal.replace("\"cavalry\"", "\"2 cavalry\""), "{ type = \"cavalry\", count = 2 }"),
        (minimal.replace("[[army.brigade]]", "[[brigade]]"), "write [[army.brigade]]"),
        (format!("```toml\n{minimal}```"), "Markdown fence"),
        (format!("name = \"C:\\Users\"\n{minimal}"), "forward slashes"),
        (plan("strength < 50"), "did you mean `50%`?"),
        (plan("character is brash"), "write `==`"),
        (plan("character == cowardly or brash"), "in [cowardly, brash]"),
    ] {
        desk.write("mine.toml", text);
        assert_has(&desk.refused("check mine.toml"), &[fix]);
    }
    assert_has(&desk.refused("run mine"), &["did you mean `mine.toml`?"]);
    assert_has(&desk.refused("run mine.toml"), &["is a plan, not a scenario"]);
    assert_has(&desk.refused("run ridge --set army.1.strategy=mine.toml"), &["is a plan, not a strategy"]);
    assert_has(&desk.expect(0, "run minimal -n 1 --no-files --set army.2.brigade.1.band=1").1, &["its own side"]);
}

#[test]
fn named_numbers_go_with_their_strategy() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        desk.ok("list scenarios ridge").replacen("cinc =", "strategy_params.caution = 2\ncinc =", 1),
    );
    let table = |rest: &str| desk.table(&format!("run -n 200 {rest}"));
    assert_eq!(table("mine.toml --set army.1.strategy=silent"), table("ridge --set army.1.strategy=silent"));
    assert_eq!(table("mine.toml"), table("ridge --set army.*.strategy_params.caution=2"));
    assert_has(&desk.refused("run ridge --set army.*.strategy_params.cation=2"), &["did you mean `caution`?"]);
}

#[test]
fn a_rating_for_all_keeps_the_cowards_and_cuts_theirs() {
    let desk = Desk::new();
    desk.assert_repeats("run meeting -n 300 --set army.*.brigade.*.rating=5");
    let kinds: Vec<String> = rows(&desk.read("first/obedience.csv"))
        .iter()
        .map(|row| format!("{} {}", row["character"], row["rating"]))
        .collect();
    assert_eq!(kinds, ["cowardly 4", "brash 5", "unsure 5", "cautious 5"]);
}

#[test]
fn a_report_says_what_was_changed() {
    let shown = Desk::new()
        .ok("run minimal -n 5 --no-files --set types.cavalry.move=3 --set battle.morale=5 --set army.1.cinc.speed=9");
    assert_has(&shown, &["with morale = 5, cavalry move = 3.", "Also set: army.1.cinc.speed=9."]);
}

#[test]
fn a_copy_of_any_built_in_file_passes_check() {
    let desk = Desk::new();
    let files = rows(&desk.ok("list --format csv"));
    assert!(files.len() >= 17);
    for file in files {
        assert!(!file["about"].is_empty(), "{file:?}");
        desk.write("copy.toml", desk.ok(&format!("list {} {}", file["list"], file["name"])));
        let kind = file["list"].replace("ies", "ys").replace("-set", " file");
        assert_has(&desk.ok("check copy.toml"), &[&format!("is a sound {}", kind.trim_end_matches('s'))]);
    }
}

#[test]
fn a_copied_strategy_fights_like_the_built_in_one() {
    let desk = Desk::new();
    desk.write("mine.toml", desk.ok("list strategies ride-only"));
    let with = |strategy: &str| desk.table(&format!("run ridge -n 300 --set army.1.strategy={strategy}"));
    assert_eq!(with("mine.toml"), with("ride-only"));
    assert_ne!(with("mine.toml"), with("silent"));
}

#[test]
fn a_resolved_scenario_fights_like_its_source() {
    let desk = Desk::new();
    desk.write("whole.toml", desk.ok("check minimal --resolved"));
    assert_eq!(desk.table("run whole.toml -n 300"), desk.table("run minimal -n 300"));
}

#[test]
fn check_knows_a_rule_file() {
    let desk = Desk::new();
    desk.write("house.toml", "[rules]\ntie = 'reroll'\n");
    assert_has(&desk.ok("check house.toml"), &["sound rule file", "tie = reroll"]);
}

#[test]
fn a_newcomers_slip_gets_its_real_fix() {
    let desk = Desk::new();
    desk.write("war.toml", "rules = 'house.toml'\nengagement = ['ridge']");
    desk.write("mine.toml", "[params]\nnerve = 2\n[[rule]]\nwhen = 'rating <= nerve'\ndo = 'ride'");
    let (mine, full_key) = ("--set army.2.strategy=mine.toml", "did you mean `army.2.strategy_params.nerve`?");
    for (line, part) in [
        ("campaign war.toml", "add --rules FILE to the command; or write the settings under a heading [rules]"),
        ("run ridge --set rules=house.toml", "--rules FILE"),
        ("run ridge --set army.1.cinc=Ney", "in braces, as in { name = … }"),
        ("run ridge --set 'army.1.brigade.1.units.1.type=Old Guard'", "[types.\"Old Guard\"]"),
        (&format!("sweep ridge {mine} --vary nerve=1..5"), full_key),
        (&format!("campaign succession {mine} --set nerve=1"), full_key),
        (&format!("run ridge {mine} --set army.2.Nerve=1"), full_key),
        (&format!("run ridge {mine} --set army.3.strategy_params.nerve=1"), "use a position from 1 to 2"),
    ] {
        assert_has(&desk.refused(line), &[part]);
    }
}

#[test]
fn check_notes_a_rule_that_can_never_decide() {
    let desk = Desk::new();
    desk.write("dead.toml", "[[rule]]\nwhen = 'order == wanted and rating <= 2'\ndo = 'ride'\n[[rule]]\ndo = 'runner'");
    let alone = unwrapped(&desk.ok("check dead.toml"));
    assert_has(&alone, &["is a sound strategy", "Note: rule 1 of the strategy dead can never hold."]);
    assert!(!alone.contains("rule 2"));

    // Only the scenario shows that there is no turn 30.
    let rule = |when| format!("[[rule]]\nwhen = \"{when}\"\nwant = 'hold'\n");
    desk.write("late.toml", ["turn == 30", "turn < 5", "turn == 2"].map(rule).concat() + "[[rule]]\nwant = 'oppose'");
    assert!(!desk.ok("check late.toml").contains("rule 1 "));
    assert_has(
        &unwrapped(&desk.ok("check ridge --set army.2.plan=late.toml")),
        &["rule 1 of the plan late, as Graustark uses it in", "can never hold", "rule 3 of", "an earlier rule always"],
    );
    for sound in ["meeting", "ridge", "kolin", "river", "minimal", "succession"] {
        assert!(!desk.ok(&format!("check {sound}")).contains("Note: rule"), "{sound}");
    }
}

#[test]
fn a_cinc_can_be_given_troops_without_editing_the_file() {
    let desk = Desk::new();
    let first_army =
        |line: &str| desk.ok(&format!("check {line} --resolved")).parse::<toml::Table>().unwrap()["army"][0].clone();
    // The file puts him in band 0, and the Horse in band 1.
    let led = desk.ok("list scenarios meeting").replacen("band = 0, speed", "band = 1, troops = 'Horse', speed", 1);
    desk.write("led.toml", led);
    assert_eq!(first_army("meeting --set army.1.cinc.troops=Horse"), first_army("led.toml"));
    // The brigadier whom the file names makes way.
    let kolin = first_army("kolin");
    let (name, man) = (kolin["brigade"][0]["name"].as_str().unwrap(), kolin["brigade"][0].get("brigadier"));
    let led = first_army(&format!("kolin --set 'army.1.cinc.troops={name}'"));
    assert!(man.is_some() && led["brigade"][0].get("brigadier").is_none());
    // He follows his troops when they are moved, even if the file states where he is.
    let moved = first_army("led.toml --set army.1.brigade.Horse.band=3");
    assert_eq!((moved["brigade"][3]["band"].as_integer(), moved["cinc"].get("band")), (Some(3), None));
    desk.assert_repeats("sweep meeting -n 2 --set army.1.cinc.troops=Horse --vary turns=2,3");
    desk.assert_repeats("sweep meeting -n 2 --vary army.1.cinc.troops=Horse,Center");
    // Two changes that contradict each other are still refused.
    let refusal = desk.refused("run meeting --set army.1.cinc.troops=Horse --set army.1.cinc.band=0");
    assert_has(&refusal, &["must start where they do", "army.1.cinc.band=0"]);
}
