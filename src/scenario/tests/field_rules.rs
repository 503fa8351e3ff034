//! Mistakes in arrivals, objectives, ground, Withdraw and victory rows, and old files that use their words.

use super::*;

const FERRY: &str = include_str!("../../../tests/data/field-rules/scenario.toml");

/// With `old` changed to `new`, the one problem is on the last line that starts with `at`.
#[track_caller]
fn assert_refused([old, new]: [&str; 2], at: &str, cause: &str, fix: &str) {
    assert_eq!(FERRY.matches(old).count(), 1, "{old}");
    let changed = FERRY.replace(old, new);
    let line = changed.lines().enumerate().filter(|(_, line)| line.starts_with(at)).last().unwrap().0 + 1;
    let problem = only(try_text(&changed, &[]));
    assert!(problem.line == line && problem.cause == cause && problem.fix.contains(fix), "line {line}: {problem:?}");
}

#[test]
fn nothing_starts_on_impassable_ground() {
    let cause = |subject: &str| format!("{subject} is at right 2, where `The river` is impassable");
    assert_refused(["band = 1", "band = 2"], "band = 2", &cause("`Boatmen`"), "such as a bridge");
    assert_refused(["\"left\"\nband = 3", "\"right\"\nband = 2"], "band = 2", &cause("this place"), "another `sector`");
    assert_refused(["name = \"Blue\"", "name = \"Blue\"\ncinc = { band = 2 }"], "cinc", &cause("the CinC"), "`band`");
}

#[test]
fn no_spot_starts_with_more_units_than_it_has_room_for() {
    let cause = "`Column` makes 4 units at left 2, where `The ferry` has room for 2";
    assert_refused(["band = 4", "band = 2"], "band = 2", cause, "raise that ground's `room`");
    let two_brigades = |arrives| {
        let brigade = "{ band = 1, sector = 'west', units = ['infantry', 'infantry']";
        let ground = "field.ground = [{ name = 'Lane', bands = 1, room = 3 }]";
        try_text(&with_red(ground, &format!("brigade = [{brigade} }}, {brigade}{arrives} }}]")), &[])
    };
    assert!(only(two_brigades("")).cause.starts_with("`Brigade 2` makes 4 units"));
    assert!(two_brigades(", arrives = 2").is_ok());
}

#[test]
fn a_brigade_arrives_within_the_battle_and_is_not_the_cincs_own() {
    let cause = "this brigade arrives in turn 10, and the battle ends with turn 9";
    assert_refused(["arrives = 2\nunits", "arrives = 10\nunits"], "arrives = 10", cause, "from 1 to 9");
    assert_refused(["arrives_on = 3", "arrives_on = 7"], "arrives_on", "`arrives_on` cannot be `7`", "from 1 to 6");
    let cause = "the CinC's personal troops cannot arrive late, since he starts with them";
    assert_refused(["name = \"Blue\"", "name = \"Blue\"\ncinc.troops = 'Pursuit'"], "arrives =", cause, "`troops`");
}

#[test]
fn an_objective_is_a_place_that_can_be_reached() {
    let (old, new) = ("objective = \"The landing\"", "objective = \"The lending\"");
    assert_refused([old, new], "objective", "there is no place `The lending`", "did you mean `The landing`?");
    let problem =
        only(try_text(FERRY, &["field.ground.2.impassable=true", "army.1.cinc.band=4", "army.1.brigade.2.band=3"]));
    assert_eq!(problem.cause, "impassable ground bars every way from left 4 to `The road`");
    assert!(only(try_text(MINIMAL, &["army.1.brigade.1.objective=Mill"])).fix.contains("[[field.place]]"));
}

#[test]
fn a_cinc_has_a_way_to_each_of_his_brigades() {
    let problem = only(try_text(MINIMAL, &["field.ground=[{ name = 'Wall', bands = 1, impassable = true }]"]));
    assert!(problem.cause.ends_with("from its CinC, who starts at center 0"), "{problem:?}");
}

#[test]
fn mistakes_in_ground_and_exits_are_told_once() {
    assert_refused(["[\"left\"]", "[\"lift\"]"], "sectors = [\"lift", "there is no sector `lift`", "`left`?");
    assert_refused(["[3, 4]", "[3, 8]"], "bands = [3", "band 8 is off a field of depth 8", "from 0 to 7");
    assert_refused(["cost = 2", "cost = 0"], "cost", "`cost` cannot be `0`", "from 1 to 20");
    let cause = "`The ferry` has no effect, since later ground takes its place on every spot";
    let covered = ["sectors = [\"left\", \"right\"]\nbands = [3, 4]", "sectors = 'left'\nbands = 2"];
    assert_refused(covered, "name = \"The ferry", cause, "move it down");
    assert_refused(["exit = \"Red\"", "exit = \"Rad\""], "exit", "there is no army `Rad`", "`Red`?");
    assert_refused(["exit = \"Red\"", "exit = 'Red'\nheld_by = 'Red'"], "held_by", "an exit cannot be held", "remove");
}

#[test]
fn a_victory_row_names_an_army_and_asks_about_whole_armies() {
    assert_refused(
        ["winner = \"Blue\"", "winner = \"Green\""],
        "winner",
        "there is no army `Green`",
        "`Red` or `Blue`",
    );
    let when = |new, cause, fix| assert_refused(["exited >= enough", new], &format!("when = \"{new}"), cause, fix);
    when("gap < 2", "`gap` is not known in a victory row", "idiots list facts");
    when("exited >= 50%", "`exited` is a number of units, and not a share", "whole number");
    when("arrived", "`arrived` needs a name", "arrived('BRIGADE')");
    when("broken('Colum')", "`Colum` is not a brigade", "`Column`?");
}

#[test]
fn withdraw_is_refused_and_never_suggested_while_it_is_off() {
    let uses = |word| {
        [
            format!("army.1.brigade.1.order={word}"),
            format!("army.1.plan={{ rule = [{{ want = '{word}' }}] }}"),
            format!("army.1.plan={{ rule = [{{ when = 'order == {word}', want = 'hold' }}, {{ want = 'hold' }}] }}"),
            format!("rules.characters.brash.wants=[hold, {word}]"),
            format!("army.1.cinc.forgoes={word}"),
            format!("rules.result=[{{ then = '{word}' }}]"),
        ]
    };
    for (set, unknown) in uses("withdraw").iter().zip(uses("zzz")) {
        assert!(only(try_text(MINIMAL, &[set])).fix.contains("`withdraw = true`"), "{set}");
        assert!(try_text(MINIMAL, &[set, "rules.withdraw=true"]).is_ok(), "{set}");
        assert!(!only(try_text(MINIMAL, &[&unknown])).fix.contains("withdraw"), "{unknown}");
        assert!(only(try_text(MINIMAL, &[&unknown, "rules.withdraw=true"])).fix.contains("withdraw"), "{unknown}");
    }
}

#[test]
fn ground_and_victory_rows_have_limits() {
    let field = |count| {
        let ground =
            several(count, |at| format!("{{ name = 'g{at}', sectors = 's{}', bands = {} }}", at % 32, at / 32));
        with_red(&format!("[field]\nsectors = [{}]\nground = [{ground}]", several(32, |at| format!("'s{at}'"))), RED)
    };
    let victories = |count| {
        with_red(
            &format!(
                "victory = [{}]",
                several(count, |at| format!("{{ name = 'v{at}', when = 'turn > 9', winner = 'Red' }}"))
            ),
            RED,
        )
    };
    const RED: &str = "brigade = [{ units = ['infantry'] }]";
    assert_eq!((text(&field(256), &[]).field.ground.len(), text(&victories(64), &[]).victories.len()), (256, 64));
    assert_eq!(only(try_text(&field(257), &[])).cause, "`ground` has 257 entries, over the limit of 256");
    assert_eq!(only(try_text(&victories(65), &[])).cause, "`victory` has 65 entries, over the limit of 64");
}

#[test]
fn rows_and_exits_that_can_never_count_are_noted() {
    assert_eq!((text(FERRY, &[]).dead_victories(), text(FERRY, &[]).oddity()), (Vec::new(), None));
    for set in ["rules.params.enough=5", "victory.1.when=turn > 9", "army.1.brigade.1.objective=The landing"] {
        assert_eq!(text(FERRY, &[set]).dead_victories(), [(0, crate::formula::Dead::NeverHolds)], "{set}");
    }
    let oddity = text(FERRY, &["army.1.brigade.1.objective=The landing"]).oddity().unwrap();
    assert!(oddity.starts_with("No unit can leave by The road"), "{oddity}");
}
