//! A designer's own career rows, with dice whose results are counted by hand.

use super::house::second_edition;
use super::*;

const LINES: &[&str] = &["brigadier", "roll", "die", "outcome", "rating", "character"];
const DEFEAT: &str = "battle men.csv --winner Blue --loser Red";

/// Stumm stays at 4 and then takes to drink. Otto rises, stays sober, and falls at the head of his men.
fn disaster(desk: &Desk) -> Vec<String> {
    let stumm = "--career-die 'Stumm:takes to drink=1' --career-die Stumm=4";
    let otto = "--improving-die Otto=3 --career-die Otto:3=6 --career-die Otto=2";
    let successor = "--successor 'Otto=Zorn, Jr.' --rating-die Otto=4 --character-die Otto=6";
    desk.roster(&format!("{DEFEAT} --routed Otto,Stumm --disobeyed Otto {stumm} {otto} {successor}"), LINES)
}

fn under(careers: &str) -> Desk {
    let desk = club();
    desk.write("own.toml", format!("[rules]\ncareer = [{careers}]"));
    desk.ok("roster runner men.csv Otto --sent hold --rules own.toml");
    desk
}

#[test]
fn men_rise_take_to_drink_and_are_replaced_and_all_is_undone() {
    let desk = second_edition();
    let before = desk.read("men.csv");
    let expected = [
        "Prince Otto career 3 rises 3 cautious",
        "Prince Otto career 2 stays 3 cautious",
        "Prince Otto career 6 replaced",
        "Zorn, Jr. rating 4 rolled",
        "Zorn, Jr. character 6 rolled",
        "Zorn, Jr. succeeds 4 glory-hunter",
        "Baron Stumm career 4 stays 4 cowardly",
        "Baron Stumm career 1 becomes 3 drunk",
    ];
    assert_eq!(disaster(&desk)[2..], expected);
    let after = before.replace("Prince Otto,2,cautious", "\"Zorn, Jr.\",4,glory-hunter");
    assert_eq!(desk.read("men.csv"), after.replace("Stumm,4,cowardly", "Stumm,3,drunk"));

    let (told, err) = desk.expect(0, "roster history men.csv");
    assert_has(&told, &["Prince Otto has risen from 2 to 3", "Baron Stumm became Drunk; Prince Otto was replaced"]);
    assert_has(&told, &["succeeded Prince Otto", "became Drunk in battle 1"]);
    assert!(!err.contains("by hand"), "{err}");
    assert_has(&desk.read("output/men/roster/roster-ratings.svg"), &["Changed character", "Replaced"]);

    desk.ok("roster undo men.csv");
    assert_eq!(desk.read("men.csv"), before);
    assert_has(&desk.ok("roster history men.csv"), &["With no battle recorded, every man is rated as he began"]);
    assert!(!desk.read("output/men/roster/roster-ratings.csv").contains("Zorn"));
}

#[test]
fn an_undo_keeps_a_successor_who_was_edited() {
    for (old, new, name) in [("Jr.\",4", "Jr.\",5", "Zorn, Jr."), ("Zorn, Jr.", "Ney", "Ney")] {
        let desk = second_edition();
        disaster(&desk);
        desk.edit("men.csv", old, new);
        desk.assert_changes_nothing(2, "roster undo men.csv", &["Zorn, Jr.", "--keep-edits"]);
        desk.ok("roster undo men.csv --keep-edits");
        let men = desk.roster("show men.csv", &["brigadier"]);
        assert_eq!(men, [name, "Baron Stumm", "Duke Gabriel", "Falstaff", "Murat", "Prince Otto"]);
        assert!(!desk.expect(0, "roster history men.csv").1.contains("Edited by hand"));
    }
}

#[test]
fn rows_reach_men_who_were_not_named_and_have_their_own_dice() {
    let desk = under(
        r#"{ when = "won", dice = "2d4", passes = "doubles or roll >= 8", then = "rises" },
        { when = "lost and rating > 2", then = "falls" }"#,
    );
    let battle = |rest: &str| desk.roster(&format!("{DEFEAT} {rest}"), LINES)[2..].to_vec();
    assert_eq!(
        battle("--career-die Gabriel=3,4"),
        ["Baron Stumm falls 3 cowardly", "Duke Gabriel career 7 stays 3 brash"]
    );
    assert_eq!(
        battle("--career-die Gabriel=3,4 --set rules.rise_modifier=1")[1],
        "Duke Gabriel career 7 rises 4 brash"
    );
    assert_eq!(battle("--career-die Gabriel=1,1"), ["Duke Gabriel career 2 rises 5 brash"]);
    assert_eq!(desk.roster("battle men.csv --drew Red,Blue", &["outcome"]), ["draws", "draws"]);
    desk.assert_changes_nothing(2, "roster battle men.csv", &["who won or lost", "--winner"]);

    desk.edit("men.csv", "Blue,", "Red,");
    assert_has(&desk.ok("roster battle men.csv --loser Red"), &["Red lost.", "Duke Gabriel falls"]);
}

#[test]
fn service_counts_his_armys_battles_and_starts_again_for_a_successor() {
    let desk = under(r#"{ name = "retires", when = "served == 2", then = "replaced" }"#);
    desk.ok("roster recruit men.csv Verdi --army Green");
    let retired = |armies: &str| {
        let lines = desk.roster(&format!("battle men.csv --drew {armies}"), &["outcome", "army"]);
        lines.iter().filter_map(|line| line.strip_prefix("replaced ")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(retired("Red,Blue"), "");
    assert_eq!(retired("Blue,Green"), "Blue");
    desk.ok("roster undo men.csv");
    assert_eq!(["Red,Green", "Red,Blue", "Red,Green"].map(retired), ["Red Red", "Blue", "Red Red Green"]);
    assert_has(&desk.ok("roster history men.csv"), &["6 men were replaced"]);
}

#[test]
fn career_dice_that_fit_no_roll_change_nothing() {
    let desk = second_edition();
    let cases: [(&str, &[&str]); 8] = [
        ("--career-die Otto=3", &["3 would go unused", "takes no career roll"]),
        ("--routed Otto --career-die Otto=3,4", &["4 would go unused", "a flag of its own"]),
        ("--routed Otto --career-die Otto=7", &["from 1 to 6"]),
        ("--routed Otto --career-die 'Otto:takes to drnk=1'", &["no career row", "`takes to drink`?"]),
        ("--routed Murat --career-die Murat=1 --career-die Murat=2", &["once for learns from defeat"]),
        ("--rating-die Otto=3", &["Prince Otto is not replaced"]),
        ("--successor Otto=Falstaff", &["two men called `Falstaff`"]),
        ("--successor Otto=Ney --set rules.career=[]", &["no career row of these rules replaces"]),
    ];
    cases.iter().for_each(|(rest, parts)| desk.assert_changes_nothing(2, &format!("roster {DEFEAT} {rest}"), parts));
}

#[test]
fn a_typed_die_that_our_own_die_made_needless_is_not_refused() {
    let desk = under(
        r#"{ when = "routed", passes = "natural >= 1", then = "replaced" }, { passes = "doubles", then = "rises" }"#,
    );
    desk.ok("roster battle men.csv --routed Otto --improving-die Otto=1");
    assert_has(&desk.read("men.history.csv"), &["not every typed die was needed"]);
}
