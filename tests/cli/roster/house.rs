//! Orders under house rules, and how the history keeps those rules. The dice are counted by hand.

use super::*;

const DICE: &[&str] = &["roll", "die", "outcome", "conduct", "modifier"];

/// The club with a drunkard and a glory-hunter, under the rule set `second-edition`.
pub fn second_edition() -> Desk {
    let desk = club();
    desk.ok("roster recruit men.csv Falstaff --rules second-edition --rating-die 5 --character-die 5");
    desk.ok("roster recruit men.csv Murat --army Blue --rating 4 --character 'Glory Hunter'");
    desk
}

/// Otto is rated 7 here.
fn two_dice() -> Desk {
    let desk = club();
    desk.ok("roster battle men.csv --rules two-dice");
    desk.edit("men.csv", "Otto,2", "Otto,7");
    desk
}

fn runner(desk: &Desk, rest: &str) -> Vec<String> {
    desk.roster(&format!("runner men.csv {rest}"), DICE)
}

#[test]
fn two_typed_dice_obey_delay_ignore_and_blunder() {
    let desk = two_dice();
    let otto = |rest: &str| runner(&desk, &format!("Otto --sent assault {rest}"));
    assert_eq!(otto("--die 2,3"), ["obedience 5 obeys assault 0"]);
    assert_eq!(otto("--die 3,4"), ["obedience 7 delays 0"]);
    assert_eq!(otto("--die 3,4 --modifier 1"), ["obedience 7 disobeys 1"]);
    assert_eq!(otto("--die 4,4 --given order=oppose"), ["obedience 8 disobeys oppose 0"]);
    assert_eq!(otto("--die 4,4 --given order=assault"), ["obedience 8 ignores assault 0"]);
    assert_eq!(
        otto("--die 6,6 --elite 9 --elite 8 --elite-die 4,5,4,5"),
        ["obedience 12 disobeys hold 0", "elite 9 follows-order assault 0", "elite 9 follows-him hold 0"]
    );
    let told = desk.ok("roster runner men.csv Otto --sent assault --die 3,4");
    assert_has(&told, &["Prince Otto delays: Assault in 1 turn", "7 (4 and 3)", "\"dawdles\" decides"]);
    assert_has(&desk.read("men.history.csv"), &["2d6 shows 3 and 4; decided by dawdles"]);
    assert_has(&desk.ok("roster runner men.csv Otto --sent hold --die 5,6"), &["under some other order"]);
}

#[test]
fn any_dice_can_be_typed_and_rolled_again() {
    let desk = two_dice();
    let otto = |rest: &str| runner(&desk, &format!("Otto --sent hold {rest}"));
    assert_eq!(otto("--die 6,1,3 --set rules.dice=3d6kl2+1"), ["obedience 5 obeys hold 0"]);
    assert_eq!(otto("--die -1,9 --set rules.dice=2d{-1,0,9}"), ["obedience 8 disobeys 0"]);
    let refusal = ["no die of 2d{-1,0,9} shows 2", "-1, 0 or 9"];
    desk.assert_changes_nothing(2, "roster runner men.csv Otto --sent hold --die 2,9", &refusal);

    let rows = r#"[{name="snap",when="doubles",then="reroll"},{then="obeys"}]"#;
    desk.ok(&format!("roster battle men.csv --set rules.dice=2d6 --set 'rules.result={rows}'"));
    assert_eq!(otto("--die 2,2,1,5"), ["obedience 4 rolled-again 0", "obedience 6 obeys hold 0"]);
    desk.assert_changes_nothing(2, "roster runner men.csv Otto --sent hold --die 2,2", &["`snap`", "2,2,FACE,FACE"]);

    // One throw in 10^20 decides.
    let rows = r#"[{when="natural > 10",then="reroll"},{then="obeys"}]"#;
    let dice = otto(&format!("--set rules.dice=10d100 --set 'rules.result={rows}'"));
    assert_eq!(dice.last().unwrap(), "obedience 10 obeys hold 0");
}

#[test]
fn adjustments_count_by_what_is_given() {
    let desk = second_edition();
    assert_eq!(runner(&desk, "Otto --sent assault --die 2 --given journey=2"), ["obedience 2 obeys assault 0"]);
    assert_eq!(runner(&desk, "Otto --sent assault --die 2 --given journey=3"), ["obedience 2 disobeys hold 1"]);
    assert_eq!(runner(&desk, "Otto --sent assault --die 4 --given in_person=true"), ["obedience 4 obeys assault -2"]);
    assert_eq!(runner(&desk, "Murat --sent hold --die 2 --given journey=3"), ["obedience 2 disobeys assault 3"]);
    assert_has(&desk.read("men.history.csv"), &["stale news +1; will not be held back +2; given journey=3"]);
    let told = desk.ok("roster runner men.csv Murat --sent hold --die 2");
    assert_has(&told, &["Murat obeys", "will not be held back +2", "Left out: stale news", "journey=VALUE"]);
    let visit = "Otto --sent assault --given in_person=true --set rules.visit=obeyed";
    assert_eq!(runner(&desk, visit), ["obeys assault"]);
    assert_has(&desk.ok("roster show men.csv"), &["needs 4 or less for Assault", "the situation: stale news"]);
}

#[test]
fn a_drunkard_rolls_for_his_whim() {
    let desk = second_edition();
    // He wants assault, assault, oppose, hold, hold and retreat.
    let drunk = |whim| runner(&desk, &format!("Falstaff --sent hold --die 4 --whim-die {whim}"));
    assert_eq!(drunk(3), ["obedience 4 disobeys oppose 0", "whim 3 rolled"]);
    assert_eq!(drunk(5), ["obedience 4 willful hold 0", "whim 5 rolled"]);
    let ours = rows(&desk.ok("roster runner men.csv Falstaff --sent hold --die 4 --format csv"));
    let wants = ["assault", "assault", "oppose", "hold", "hold", "retreat"];
    assert_eq!(ours[0]["conduct"], wants[ours[1]["die"].parse::<usize>().unwrap() - 1]);
}

#[test]
fn a_runner_may_be_lost() {
    let desk = second_edition();
    let outcomes = |rest: &str| desk.roster(&format!("runner men.csv Otto --sent hold {rest}"), &["outcome"]);
    // The risk is a tenth for each turn after the first.
    assert_eq!(outcomes("--given journey=11"), ["lost"]);
    assert_eq!(outcomes("--given journey=3 --lost"), ["lost"]);
    assert_has(&desk.read("men.history.csv"), &["the risk was 100%, drawn by", "the risk was 20%, settled at"]);
    for rest in ["--given journey=1", "--given journey=11 --arrived", "--given journey=11 --die 1", ""] {
        assert!(matches!(&outcomes(rest)[..], [only] if only != "lost"), "{rest}");
    }
    assert_eq!(outcomes("--set rules.runner_lost=1e-12")[0], "arrives");
}

#[test]
fn what_house_rules_do_not_allow_changes_nothing() {
    let (desk, asking) = (second_edition(), r#"--set 'rules.result=[{when="under_fire",then="hold"},{then="obeys"}]'"#);
    let cases: [(&str, &[&str]); 12] = [
        ("Otto --die 7 --rules two-dice", &["takes 2 dice", "not their total"]),
        ("Otto --die 3,7 --rules two-dice", &["from 1 to 6"]),
        ("Otto --die 3,4,5 --rules two-dice", &["5 would go unused"]),
        (&format!("Otto {asking}"), &["`under_fire`", "--given"]),
        ("Otto --given jorney=3", &["`journey`"]),
        ("Otto --given journey=1 --lost", &["no runner can be lost"]),
        ("Otto --given journey=2 --lost --die 3", &["3 would go unused"]),
        ("Otto --given in_person=true --die 3 --set rules.visit=obeyed", &["takes no roll"]),
        ("Otto --die 6 --whim-die 1", &["wants only one thing"]),
        ("Falstaff --die 1 --whim-die 1", &["not willful"]),
        ("Falstaff --die 6 --whim-die 7", &["from 1 to 6"]),
        ("Falstaff --die 6 --elite 5 --elite-die 1", &["--whim-die"]),
    ];
    for (rest, parts) in cases {
        desk.assert_changes_nothing(2, &format!("roster runner men.csv --sent hold {rest}"), parts);
    }
}

#[test]
fn a_character_needs_the_rules_that_define_it() {
    let desk = second_edition();
    assert_eq!(desk.roster("show men.csv", &["rating", "character"])[3..], ["3 drunk", "4 glory-hunter"]);
    desk.assert_changes_nothing(2, "roster recruit men.csv --character drnk", &["--character drnk", "`drunk`?"]);
    desk.assert_changes_nothing(2, "roster recruit men.csv --rating 4 --character-die 5", &["a Drunk man cannot"]);
    desk.write("copy.csv", desk.read("men.csv"));
    desk.assert_changes_nothing(2, "roster show copy.csv", &["copy.csv:5:16", "no character `drunk`", "--rules"]);
    desk.ok("roster show copy.csv --rules second-edition");

    for (rows, line) in [("Prince Otto,2,drunk", 2), ("Prince Otto,2,brash\nRuritania,Falstaff,2,drunk", 3)] {
        desk.write("ridge.csv", format!("army,brigadier,rating,character\nRuritania,{rows}\n"));
        assert_has(&desk.refused("check ridge --roster ridge.csv"), &[&format!("ridge.csv:{line}"), "`drunk`"]);
        desk.ok("run ridge --roster ridge.csv --rules second-edition -n 10");
    }
}

#[test]
fn house_rules_are_written_once_and_again_when_they_change() {
    let desk = second_edition();
    let (_, err) = desk.expect(0, "roster runner men.csv Otto --sent hold --die 1 --set rules.params.far=5");
    assert_has(&err, &["from this entry on: new house rules for params."]);
    desk.ok("roster undo men.csv --rules second-edition --set rules.params.far=5");
    let history = rows(&desk.ok("roster history men.csv --format csv"));
    let (house, others): (Vec<_>, Vec<_>) = history.into_iter().partition(|row| row["outcome"] == "house-rule");
    // The runner's risk, two named numbers, two characters, three adjustments and three career rows.
    assert_eq!(picked(&house, &["entry"]), [["2"; 11], ["4"; 11]].concat());
    assert!(others.last().unwrap()["rulings"].ends_with("visit=rolls house_rules_of_entry=4"));
    assert_eq!(picked(&others, &["format"]).concat()[..4], *"1112");
    assert_eq!(runner(&desk, "Otto --sent assault --die 2 --given journey=5"), ["obedience 2 obeys assault 0"]);
    desk.assert_repeats("roster history men.csv");

    let whole = desk.read("men.history.csv");
    desk.edit("men.history.csv", "far = 5", "far = = 5");
    desk.assert_changes_nothing(2, "roster show men.csv", &["men.history.csv:", "house rule of the history cannot"]);
    desk.write("men.history.csv", whole.replace("of_entry=4", "of_entry=3"));
    desk.assert_changes_nothing(2, "roster show men.csv", &["lost the house rules of entry 3"]);
}

#[test]
fn odd_text_in_house_rules_comes_back_as_it_was() {
    let desk = club();
    let rules = r#"[rules]
        character_table = ["true", "inf"]
        career = []
        characters = { true = { wants = "hold", about = "“So”, he says; C:\\x" }, inf.wants = "hold", "Tête Brûlée".wants = "assault" }
        [[rules.adjust]]
        name = "=1+1, \"odd\""
        when = """
            sent == hold
            and rating > 1"""
        add = "-1/2"
    "#;
    desk.write("odd.toml", rules);
    let rulings = |flags: &str| {
        let json = desk.ok(&format!("roster battle men.csv {flags} --format json"));
        serde_json::from_str::<serde_json::Value>(&json).unwrap()["rulings"].clone()
    };
    let first = rulings("--rules odd.toml");
    let (_, err) = desk.expect(0, "roster battle men.csv --rules odd.toml");
    assert!(!err.contains("rulings change"), "{err}");
    assert!(first["adjust"].is_array());
    assert_eq!(rulings(""), first);
    assert!(desk.read("men.history.csv").lines().skip(1).all(|line| line.starts_with(char::is_numeric)));
    assert_eq!(runner(&desk, "Otto --sent hold --die 3"), ["obedience 3 obeys hold -1"]);
}

#[test]
fn a_history_of_the_first_version_takes_house_rules_and_keeps_its_rows() {
    let (desk, old) = (Desk::new(), include_str!("../../data/roster/club.history.csv"));
    desk.write("men.csv", include_bytes!("../../data/roster/club.csv"));
    desk.write("men.history.csv", old);
    let (_, err) = desk.expect(0, "roster battle men.csv --rules two-dice");
    assert!(!err.contains("column") && desk.read("men.history.csv").starts_with(old), "{err}");
    assert_eq!(runner(&desk, "Plötz --sent hold --die 1,2"), ["obedience 3 delays 0"]);
}

/// These two files stand for those of users, and are never rewritten.
#[test]
fn a_roster_of_the_second_format_still_opens() {
    let desk = Desk::new();
    desk.write("men.csv", include_bytes!("../../data/roster/house.csv"));
    desk.write("men.history.csv", include_bytes!("../../data/roster/house.history.csv"));
    let (told, err) = desk.expect(0, "roster history men.csv");
    assert_has(&told, &["Baron Stumm became Drunk; Prince Otto was replaced"]);
    assert!(!err.contains("by hand"), "{err}");
    // The last entry's rules make news stale after one turn.
    assert_eq!(runner(&desk, "Murat --sent assault --die 4 --given journey=2"), ["obedience 4 willful assault 1"]);
    desk.ok("roster undo men.csv");
    desk.ok("roster undo men.csv");
    assert!(desk.read("men.csv").starts_with(MEN));
}
