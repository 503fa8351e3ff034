//! Recruits, runners, battles and undoing them, with dice whose results are counted by hand.

use super::*;

const DICE: &[&str] = &["roll", "die", "typed", "outcome"];

#[test]
fn a_new_roster_has_the_scenarios_men_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.ok("roster new men.csv --from ridge --rating-die 4 --character-die 6");
    let men = desk.roster("show men.csv", &["rating", "character"]);
    assert_eq!(men, ["2 brash", "1 cautious", "3 cowardly", "4 brash", "4 unsure", "2 brash", "5 cautious"]);
    desk.assert_changes_nothing(2, "roster new men.csv", &["exists already"]);
    desk.assert_changes_nothing(2, "roster battle men.history.csv", &["name of a history"]);
    fs::remove_file(desk.path("men.csv")).unwrap();
    desk.assert_changes_nothing(2, "roster new men.csv", &["history of an earlier roster"]);
    desk.ok("roster new empty.csv");
    desk.assert_changes_nothing(2, "roster recruit empty.csv", &["--army"]);
    desk.assert_changes_nothing(2, "roster undo empty.csv", &["left to undo"]);
}

#[test]
fn recruits_follow_the_tables() {
    let desk = club();
    desk.ok("roster recruit men.csv =Zorn --army blue --rating-die 5 --character-die 1");
    let dice = desk.roster("recruit men.csv Rupert --rating 5 --character-die 1,4", DICE);
    assert_eq!(dice, ["character 1 yes rolled-again", "character 4 yes rolled", "joins"]);
    assert_eq!(desk.read("men.csv"), format!("{MEN}Blue,'=Zorn,4,cowardly,\nRed,Rupert,5,unsure,\n"));
    assert_has(&desk.read("men.history.csv"), &[",Blue,'=Zorn,rating,5,yes,"]);
    assert_has(&desk.ok("roster recruit men.csv"), &[" von ", "joins Red"]);
}

#[test]
fn a_runner_takes_modifiers_ties_and_elites() {
    let desk = club();
    let runner = |rest: &str| desk.roster(&format!("runner men.csv {rest}"), &[DICE, &["conduct"]].concat());
    assert_eq!(runner("Otto --sent assault --die 2"), ["obedience 2 yes obeys assault"]);
    assert_eq!(runner("Otto --sent assault --die 2 --modifier 1"), ["obedience 2 yes disobeys hold"]);
    assert_eq!(
        runner("Otto --sent oppose --die 4 --modifier -1 --set rules.modifier=-1"),
        ["obedience 4 yes obeys oppose"]
    );
    assert_eq!(runner("Gabriel --sent assault --die 5 --set rules.modifier=0"), ["obedience 5 yes willful assault"]);
    assert_eq!(runner("Stumm --sent hold --die 6"), ["obedience 6 yes disobeys assault"]);
    assert_eq!(
        runner("Stumm --sent hold --die 4,5 --set rules.tie=reroll"),
        ["obedience 4 yes rolled-again", "obedience 5 yes disobeys retreat"]
    );
    assert_eq!(
        runner("Otto --sent oppose --die 3 --elite Guards=4 --elite 2 --elite 3 --elite-die 4,4 --set rules.tie=obeys")
            [1..],
        ["elite 4 yes follows-order oppose", "follows-him hold", "elite 4 yes follows-him hold"]
    );
    assert_eq!(desk.read("men.csv"), MEN);
    let (_, err) = desk.expect(0, "roster battle men.csv --disobeyed Otto");
    assert_has(&err, &["Baron Stumm disobeyed a runner"]);
}

#[test]
fn a_battle_is_one_entry_and_its_rolls_come_in_order() {
    let desk = club();
    let all = ["Otto", "Stumm", "Gabriel"].map(|man| format!("--disobeyed {man} --routed {man} --routed-enemy {man}"));
    let dice = "--improving-die Otto=2 --improving-die Stumm=1 --improving-die Gabriel=3 --declining-die Gabriel=4";
    let battle = format!("battle men.csv {} {dice} --set rules.brash_decline=true", all.join(" "));
    // Stumm is at his cap. Gabriel's 4 is above his old rating, but not above his new one.
    assert_eq!(
        desk.roster(&battle, &["entry", "roll", "outcome", "old_rating", "rating"]),
        ["2 improving rises 2 3", "2 improving stays 4 4", "2 improving rises 3 4", "2 declining stays 4 4"]
    );
    assert_eq!(desk.read("men.csv"), MEN.replace("Otto,2", "Otto,3").replace("Gabriel,3", "Gabriel,4"));
    assert_eq!(desk.roster("battle men.csv", &["rulings"]), ["tie=obeys brash_decline=true"]);
}

#[test]
fn wrong_dice_and_names_change_nothing() {
    let desk = club();
    desk.write("men.csv", format!("{MEN}Blue,Baron Stumm,1,brash\n"));
    let cases: [(&str, &[&str]); 14] = [
        ("runner men.csv Otto --sent hold --die 7", &["--die 7", "from 1 to 6"]),
        ("runner men.csv Otto --sent hold --die 0", &["from 1 to 6"]),
        ("runner men.csv Otto --sent hold --die 1,2", &["2 would go unused"]),
        ("runner men.csv Otto --sent hold --die 2 --set rules.tie=reroll", &["rolled again", "2,FACE"]),
        ("runner men.csv Otto --sent hold --die 1 --elite 4 --elite-die 3", &["3 would go unused"]),
        ("runner men.csv Oto --sent hold", &["`Prince Otto` of Red, on line 2"]),
        ("runner men.csv 'Baron Stumm' --sent hold", &["(line 3)", "(line 5)", "\"Red/Baron Stumm\""]),
        ("battle men.csv --routed Otto --improving-die Otto=1", &["unused", "both disobeyed and was routed"]),
        ("battle men.csv --routed Otto --disobeyed Otto --improving-die Otto=1 --improving-die Otto=2", &["only one"]),
        ("battle men.csv --disobeyed Gabriel --routed-enemy Gabriel --declining-die Gabriel=6", &["brash_decline"]),
        ("recruit men.csv --rating 2 --rating-die 3", &["3 would go unused"]),
        ("recruit men.csv --rating 5 --character cowardly", &["cannot be rated 5"]),
        ("recruit men.csv 'prince otto'", &["men.csv:2", "already"]),
        ("recruit men.csv --army Bleu", &["did you mean `Blue`?"]),
    ];
    cases.iter().for_each(|(line, parts)| desk.assert_changes_nothing(2, &format!("roster {line}"), parts));
    assert_eq!(desk.roster("runner men.csv blue/stumm --sent hold", &["army", "typed"]), ["Blue no"]);
}

#[test]
fn dice_are_fresh_unless_seeded() {
    // Forty elite dice come out alike by chance once in 10^31.
    let elites = "--elite 5 ".repeat(40);
    let dice =
        |desk: &Desk, seed| desk.roster(&format!("runner men.csv Otto --sent oppose --die 6 {elites}{seed}"), DICE);
    assert_ne!(dice(&club(), ""), dice(&club(), ""));
    let desk = club();
    let first = dice(&desk, "--seed 7");
    desk.ok("roster undo men.csv");
    assert_eq!(first, dice(&desk, "--seed 7"));
    assert_ne!(first, dice(&desk, "--seed 7"));
}

#[test]
fn undoing_goes_back_entry_by_entry_and_erases_nothing() {
    let desk = club();
    let defeat = "roster battle men.csv --disobeyed Otto --routed Otto --improving-die Otto=1";
    for line in [defeat, "roster recruit men.csv --rating 1", defeat] {
        desk.ok(line);
    }
    let history = desk.read("men.history.csv");
    for ratings in ["3 4 3 1", "3 4 3", "2 4 3"] {
        desk.ok("roster undo men.csv");
        assert_eq!(desk.ratings().join(" "), ratings);
    }
    assert_eq!(desk.read("men.csv"), MEN);
    assert!(desk.read("men.history.csv").starts_with(&history));
    desk.ok("roster history men.csv");
    assert_eq!(picked(&rows(&desk.read("output/men/roster/roster-ratings.csv")), &["rating"]), ["2", "4", "3"]);
}

#[test]
fn undoing_does_not_clobber_a_hand_edit() {
    let desk = club();
    let both = ["Otto", "Gabriel"].map(|man| format!("--disobeyed {man} --routed {man} --improving-die {man}=1"));
    desk.ok(&format!("roster battle men.csv {}", both.join(" ")));
    desk.edit("men.csv", "Otto,3", "Otto,5");
    desk.edit("men.csv", "Stumm,4", "Stumm,1");
    desk.assert_changes_nothing(2, "roster undo men.csv", &["men.csv:2", "hand edit of Prince Otto", "--keep-edits"]);
    desk.ok("roster undo men.csv --keep-edits");
    assert_eq!(desk.ratings(), ["5", "1", "3"]);

    desk.ok("roster recruit men.csv Zorn --rating 1 --character brash");
    desk.edit("men.csv", "Zorn,1,brash,", "Zorn,1,brash,painted at last");
    desk.assert_changes_nothing(2, "roster undo men.csv", &["hand edit of Zorn"]);
    desk.ok("roster undo men.csv --keep-edits");
    assert_has(&desk.ok("roster history men.csv"), &["Red Zorn Brash 0 1 1"]);
}

#[test]
fn undoing_stops_at_a_renamed_man() {
    let desk = club();
    desk.ok("roster battle men.csv --disobeyed Otto,Gabriel --routed Otto,Gabriel --improving-die Otto=1 --improving-die Gabriel=1");
    desk.edit("men.csv", "Prince Otto", "King Otto");
    desk.assert_changes_nothing(2, "roster undo men.csv", &["Prince Otto of Red", "renamed", "--keep-edits"]);
    assert_has(&desk.ok("roster undo men.csv --keep-edits"), &["renamed or removed"]);
    assert_eq!(desk.ratings(), ["3", "4", "3"]);
    assert!(!desk.expect(0, "roster history men.csv").1.contains("Edited by hand"));
}

#[test]
fn a_battle_entered_twice_is_pointed_out() {
    let desk = club();
    let notes = |name| desk.expect(0, &format!("roster battle men.csv {name}")).1;
    for name in ["", "", "--name Zenda"] {
        assert!(!notes(name).contains("both count"));
    }
    desk.ok("roster undo men.csv");
    assert!(!notes("--name Zenda").contains("both count"));
    assert_has(&notes("--name zenda"), &["Entry 6 is a battle called zenda too", "idiots roster undo men.csv"]);
}

#[test]
fn commas_part_men_unless_they_are_in_a_name() {
    let desk = club();
    desk.ok("roster recruit men.csv 'Otto, Jr.'");
    let named = |men| desk.roster(&format!("battle men.csv --disobeyed '{men}'"), &["brigadier"]);
    assert_eq!(named("Prince Otto, Stumm"), ["Prince Otto", "Baron Stumm"]);
    assert_eq!(named("Otto, Jr."), ["Otto, Jr."]);
    desk.assert_changes_nothing(2, "roster battle men.csv --routed Stumm,Gabrel", &["`Gabrel`", "`Duke Gabriel`"]);
    desk.assert_changes_nothing(2, "roster battle men.csv --improving-die Stumm=1,Gabriel=2", &["repeat the flag"]);
}

#[test]
fn a_new_roster_takes_all_the_men_of_a_campaign() {
    let desk = Desk::new();
    assert_has(&desk.ok("roster new men.csv --from succession"), &["opening_orders = rolled"]);
    let mut officers = picked(&desk.table("campaign succession -n 2"), &["army", "brigadier"]);
    let mut men = desk.roster("show men.csv", &["army", "brigadier"]);
    officers.sort();
    officers.dedup();
    men.sort();
    assert_eq!(men, officers);
}
