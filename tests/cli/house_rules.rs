//! A designer's own rules, through every command that shows them.

use crate::*;

/// Two dice that always show 3 and 3, so that every sentence about them is known beforehand.
const LOADED_DICE: &str = r#"
[rules]
dice = "2d{3,3}"
max_rating = 10
[[rules.adjust]]
name = "foggy"
add = 2
[[rules.result]]
name = "snake eyes"
when = "natural == 2"
then = "obeys"
[[rules.result]]
name = "dawdles"
when = "doubles and roll == 8"
then = "delays"
turns = 2
[[rules.result]]
then = "ignores"
"#;

fn fraction(row: &Row) -> String {
    format!("{}/{}", row["numerator"], row["denominator"])
}

#[test]
fn odds_equals_every_reference_row() {
    let (desk, mut tables) = (Desk::new(), BTreeMap::new());
    for expected in rows(include_str!("../data/house-odds.csv")) {
        let given: String = expected["given"].split_whitespace().map(|fact| format!(" --given {fact}")).collect();
        let line = format!("odds --rules {}{given}", expected["rules"]);
        let table = tables.entry(line.clone()).or_insert_with(|| desk.table(&line));
        let case = ["rating", "character", "sent", "outcome"].map(|column| (column, expected[column].as_str()));
        assert_eq!(fraction(row(table, &case)), fraction(&expected), "{expected:?}");
    }
    assert_eq!(tables.len(), 4);
}

#[test]
fn odds_names_what_it_leaves_out_until_it_is_given() {
    let desk = Desk::new();
    let line = "odds --rules second-edition --rating 3 --character cautious --sent assault";
    let passed = |more: &str| fraction(row(&desk.table(&format!("{line} {more}")), &[("outcome", "passed")]));
    assert_eq!(["", "--given journey=2", "--given journey=3", "--journey 3"].map(passed), ["1/2", "1/2", "1/3", "1/3"]);
    assert_eq!(passed("--given in_person=true"), "5/6");
    assert_has(&desk.ok(&format!("{line} --no-files")), &["LEFT OUT: add --given journey=VALUE"]);
    assert_has(&desk.expect(0, &format!("{line} --no-files --format csv")).1, &["stale news (it needs journey)"]);
    assert_eq!(desk.json(line)["left_out"], serde_json::json!(["stale news"]));
    assert_has(&desk.ok(&format!("{line} --journey 3 --no-files")), &["20.0% of runners are lost"]);
    assert_has(&desk.refused(&format!("{line} --journey 3 --given journey=2")), &["stated twice"]);
    assert_has(&desk.refused("odds --given in_person=true"), &["takes no roll", "rules.visit=rolls"]);
    let asks = r#"odds --set "rules.result=[{when='under_fire',then='ignores'},{then='obeys'}]""#;
    assert_has(&desk.refused(asks), &["asks for `under_fire`", "--given"]);
}

#[test]
fn odds_shows_where_two_dice_fall_and_prints_the_rules_in_words() {
    let desk = Desk::new();
    desk.ok("odds --rules two-dice --rating 7 --character brash --sent hold --out odds");
    let results = rows(&desk.read("odds/results.csv"));
    let told = |row: &Row| format!("{} {}-{} {}", row["he"], row["lowest"], row["highest"], fraction(row));
    assert_eq!(
        Vec::from_iter(results.iter().map(told)),
        ["obeys 2-5 5/18", "obeys 1 turn late 6-7 11/36", "carries on 8-11 7/18", "is willful 12-12 1/36"]
    );
    assert_has(&desk.read("odds/dice.svg"), &["Obeys 1 turn late", "Rated 7"]);
    let sheet = ["Roll 2 dice of 6 faces", "the modified roll is at most his rating − 2", "2–5 (28%)", "8–11 (39%)"];
    assert_has(&desk.read("odds/report.html"), &sheet);
    assert_has(
        &desk.ok("check --rules second-edition ridge"),
        &["the chance is 0.1 × (the journey in turns − 1)", "rolls d6: 1–2 assaults, 3 opposes, 4–5 holds, 6 retreats"],
    );
}

#[test]
fn two_sets_of_rules_stand_side_by_side_and_repeat_from_the_manifest() {
    let desk = Desk::new();
    desk.ok("odds --rule-sets two-dice,as-is --out both");
    let differences = rows(&desk.read("both/differences.csv"));
    let change = |outcome| {
        fraction(row(&differences, &[("rating", "5"), ("character", "brash"), ("sent", "hold"), ("outcome", outcome)]))
    };
    // On 2d6 he passes 10 times in 36, and 7 of those late. On the author's die he passes 30 times.
    assert_eq!(["passed", "delayed"].map(change), ["5/9", "-7/36"]);
    let odds = rows(&desk.read("both/odds.csv"));
    assert!(odds.iter().any(|row| row["rating"] == "10") && differences.iter().all(|row| number(row, "rating") <= 5.0));
    desk.assert_repeats("odds --rule-sets two-dice,as-is --set rules.modifier=1 --rating 8");
    desk.assert_repeats("odds --rules second-edition --given journey=3");
    let visits =
        desk.table("odds --rule-sets as-is,second-edition --given in_person=true --rating 1 --character brash");
    let passed = |rules| fraction(row(&visits, &[("rules", rules), ("sent", "hold"), ("outcome", "passed")]));
    assert_eq!(["as-is", "second-edition"].map(passed), ["1/1", "1/2"]);
    assert_has(&desk.read("both/passing.svg"), &["passes at least as often under as-is"]);
    assert_has(&desk.refused("odds --rule-sets two-dice"), &["needs two sets of rules"]);
    assert_has(&desk.refused("odds --rule-sets as-is,two-dice --rating 11"), &["above the highest"]);
}

#[test]
fn a_replay_shows_each_die_each_adjustment_and_the_row_that_decided() {
    let desk = Desk::new();
    desk.write("loaded.toml", LOADED_DICE);
    let line = "replay meeting --rules loaded.toml --set army.*.strategy=runner-resend";
    let story = "He rolls 6 (3 and 3), which comes to 8 (foggy +2). The row \"dawdles\" decides, since the dice show \
                 doubles and the modified roll is 8. He will obey in 2 turns.";
    assert_has(&desk.ok(&format!("{line} --brief --no-files")), &[story, "at last obeys"]);
    let events = desk.table(line);
    let first = |event: &str| events.iter().find(|row| row["event"] == event).unwrap();
    assert_eq!(["detail", "add"].map(|column| &first("adjust")[column]), ["foggy", "2"]);
    assert_eq!(["face", "faces", "add", "detail"].map(|column| &first("roll")[column]), ["6", "3 3", "2", "dawdles"]);
    assert_eq!(number(first("delay-ends"), "turn"), number(first("roll"), "turn") + 2.0);
}

#[test]
fn a_switch_that_the_rows_leave_idle_is_reported() {
    let desk = Desk::new();
    let idle = "`tie` has no effect, since the rules have result rows of their own.";
    for line in ["odds --set rules.tie=willful", "sweep minimal -n 5 --vary rules.tie=obeys,willful"] {
        assert_has(&desk.ok(&format!("{line} --rules two-dice --no-files")), &[idle]);
    }
    assert!(!desk.ok("odds --rules two-dice --no-files").contains("tie"));
    let varied =
        "sweep minimal -n 1 --no-files --rules two-dice --vary rules.tie=obeys,willful --vary rules.dice=2d6,3d4";
    assert_has(&desk.ok(varied), &[idle]);
    let typo = desk.ok("sweep minimal -n 1 --no-files --rules second-edition --vary rules.params.rsk=0,0.5");
    assert_has(&typo, &["`params.rsk` has no effect, since no formula here uses it."]);
    assert!(!typo.contains("`params.risk`"));
    let cap = desk.ok("odds --no-files --set rules.characters.brash.max_rating=9");
    assert_has(&cap, &["`characters.brash.max_rating` has no effect, since `rules.max_rating` is lower."]);
}

#[test]
fn a_number_of_the_rules_hides_no_fact_from_a_plan() {
    let desk = Desk::new();
    let usual = desk.table("run kolin -n 100");
    assert_eq!(desk.table("run kolin -n 100 --set rules.params.cavalry=1 --set rules.params.harm=1"), usual);
}

#[test]
fn ratings_that_were_meant_for_one_die_draw_a_note() {
    let desk = Desk::new();
    let noted = |line: &str| desk.expect(0, &format!("run {line} -n 1 --no-files")).1.contains("may not suit 2d6");
    assert_eq!(["kolin --rules two-dice", "meeting --rules two-dice", "kolin"].map(noted), [true, false, false]);
    assert!(noted("meeting --set rules.dice=2d6"));
    for line in ["compare kolin --rule-sets as-is,two-dice", "campaign succession --rules two-dice"] {
        assert_has(&desk.expect(0, &format!("{line} -n 2 --no-files")).1, &["may not suit 2d6"]);
    }
}

#[test]
fn the_share_of_lost_runners_is_the_chance_that_was_written() {
    let table = Desk::new().table("run kolin -n 50 --set rules.runner_lost=1 --set army.1.strategy=runner-resend");
    assert_eq!(number(row(&table, &[("army", "Prussia"), ("metric", "runners_lost")]), "value"), 1.0);
}

#[test]
fn natural_slips_get_their_own_fix() {
    let desk = Desk::new();
    for (text, fix) in [
        ("[rules]\ndie = '2d6'", "dice = \"2d6\""),
        ("[[rules.adjust]]\nadd = 1\nvisit = 'rolls'", "move it up"),
        ("[rules.characters.drunk]\nwants = 'hold'\ncharacter_table = ['drunk']", "move it up"),
        ("[rules]\nrunner_lost = '1 in 6'", "as 1/6"),
        ("[[rules.career]]\npasses = '6'\nthen = 'rises'", "`natural == 6`"),
        ("[[rules.adjust]]\nadd = 0.5", "use a whole number"),
    ] {
        desk.write("slip.toml", text);
        assert_has(&desk.refused("check slip.toml"), &[fix]);
    }
    desk.write(
        "idle.toml",
        "[rules.characters.drunk]\nwants = 'hold'\n[[rules.career]]\npasses = 'roll > 6'\nthen = 'rises'",
    );
    let nobody = "`characters.drunk` has no effect, since no brigadier here has that character.";
    assert_has(&desk.ok("check kolin --rules idle.toml"), &["can never apply", nobody]);
    assert_has(&desk.ok("compare kolin -n 2 --no-files --rule-sets as-is,idle.toml"), &[nobody]);
    assert_has(&desk.refused("compare succession"), &["is a campaign"]);
}

#[test]
fn a_replay_shows_the_die_of_a_whim() {
    let desk = Desk::new();
    desk.write(
        "whim.toml",
        "[rules]\nresult = [{ then = 'willful' }]\ncharacters.brash.wants = ['hold', 'assault', 'oppose']",
    );
    let sets = "--set army.*.brigade.*.character=brash --set army.*.strategy=runner-resend";
    let story = unwrapped(&desk.ok(&format!("replay meeting --rules whim.toml {sets} --brief --no-files")));
    let whims = Vec::from_iter(story.split("His whim is a ").skip(1));
    assert!(whims.len() > 3);
    for told in whims {
        let deed = ["holds", "assaults", "opposes"][told[..1].parse::<usize>().unwrap() - 1];
        assert!(told.split_once(", and ").unwrap().1.starts_with(deed), "{told}");
    }
}

#[test]
fn exact_careers_are_refused_for_rows_that_the_two_chances_do_not_describe() {
    let desk = Desk::new();
    let always = r#"odds --improving 0 --set "rules.career=[{passes='natural==1',then='rises'}]""#;
    assert_has(&desk.refused(always), &["idiots campaign"]);
    assert_eq!(desk.table("odds --improving 1/4 --rules authors-page"), desk.table("odds --improving 1/4"));
}

#[test]
fn sensitivity_steps_the_designers_own_numbers() {
    let desk = Desk::new();
    let steps = |rules: &str, setting: &str| {
        let table = desk.table(&format!("sensitivity minimal -n 4 --rules {rules}"));
        let step = |row: &Row| format!("{} {}", row["to"], row["why_not_tested"]).trim().to_owned();
        let mut steps = Vec::from_iter(table.iter().filter(|row| row["setting"] == setting).map(step));
        steps.sort();
        steps
    };
    assert_eq!(steps("second-edition", "rules.params.risk"), ["0.0", "0.2"]);
    assert_eq!(steps("second-edition --set rules.params.risk=0", "rules.params.risk"), ["0.1"]);
    assert_eq!(steps("second-edition", "rules.adjust.\"stale news\".add"), ["0", "2"]);
    assert_eq!(steps("two-dice", "rules.result.dawdles.turns")[1], "2");
    assert_eq!(steps("two-dice", "rules.die")[0], "5 it has no effect, since `dice` takes its place");
}

#[test]
fn every_study_repeats_under_house_rules_on_any_threads() {
    let desk = Desk::new();
    for study in [
        "run ridge --rules two-dice",
        "blame ridge --rules second-edition",
        "compare ridge --rule-sets second-edition,two-dice",
        "sweep ridge --rules second-edition --vary rules.params.risk=0,0.3 --vary rules.adjust.2.add=1..2",
        "sweep ridge --vary rules.dice=d6,2d3,3d4kl2",
    ] {
        desk.assert_repeats(&format!("{study} -n 60"));
    }
    desk.assert_same_on_any_threads("run kolin --rules second-edition -n 3000");
}

#[test]
fn blame_counts_an_ignored_order_as_willfulness_and_a_late_or_lost_one_as_delay() {
    let desk = Desk::new();
    let costs = |rules: &str| {
        let sets = format!("--set army.1.strategy=runner-resend --set army.1.cinc.runner_speed=60 {rules}");
        let table = desk.table(&format!("blame ridge -n 300 {sets}"));
        ["delay", "willfulness"]
            .map(|cause| table.iter().find(|row| row.values().any(|it| it == cause)).unwrap().clone())
    };
    let is_nothing = |rules| costs(rules).map(|row| number(&row, "cost") == 0.0);
    assert_eq!(is_nothing(r#"--set "rules.result=[{then='obeys'}]""#), [true, true]);
    assert_eq!(is_nothing(r#"--set "rules.result=[{then='ignores'}]""#), [true, false]);
    assert_eq!(is_nothing(r#"--set "rules.result=[{then='delays',turns=3}]""#), [false, true]);
    assert_eq!(is_nothing(r#"--set "rules.result=[{then='obeys'}]" --set rules.runner_lost=1"#), [false, true]);
}
