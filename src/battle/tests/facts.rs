//! Each fact that a plan or a strategy may ask for, on a field counted by hand.

use super::scene::{IDLE, Scene, plan, scene, strategy};
use crate::formula::FACTS;

/// The field as turn 2 begins, after one exchange in which each shot scores two hits on a target of its own.
///
/// | Brigade | Spot | Hits left |
/// |---|---|---|
/// | A | c4 | cavalry 3, 3, 3; artillery 2 and reed 2, both wavering; the straw has routed |
/// | B | c9 | 6, 6, 6, 100 |
/// | C | e8 | broken |
/// | D | w1 | 100 |
/// | X | c6 | 6, 6, 6, 6, 6, 4 |
/// | Y | c8 | 2 and 2, both wavering; the straw has routed |
/// | Z | e9 | 6 |
fn after_one_exchange() -> Scene {
    let red = [
        "c4 hold cavalry cavalry cavalry artillery reed straw",
        "c9 hold infantry infantry infantry post",
        "e8 hold straw",
        "w1 oppose post",
    ];
    let blue = [&format!("c6 hold{}", " infantry".repeat(6)), "c8 hold reed reed straw", "e9 hold infantry"];
    let scene = scene(&red, &blue).without_luck().turns(6);
    let scene = scene.place("c3", &["points = 5"]).place("e9", &["points = 2"]).place("c9", &["cover = true"]);
    scene.set(&["army.1.brigade.A.rating=2", "army.1.brigade.A.character=brash"])
}

const ON_THE_FIELD: &[(&str, &[&str])] = &[
    ("A", &["turn == 2", "turns_left == 5", "brigade == 'A'", "sector == 'c'", "from_baseline == 4"]),
    ("A", &["order == hold", "opening == hold", "rating == 2", "character == brash"]),
    ("A", &["enemy_distance == 2", "gap == 1", "not in_cover", "guarding"]),
    ("A", &["units == 5", "strength == 13 / 24", "cavalry == 3 / 5", "artillery == 1 / 5", "wavering == 2 / 5"]),
    ("A", &["odds == 131 / 38", "friends == 9", "enemies == 8", "friends_wavering == 2 / 9"]),
    ("A", &["enemies_wavering == 2 / 8", "losses == 2 / 12", "enemy_losses == 1 / 10", "lead == (5 + 1) - (2 + 2)"]),
    ("A", &["holder('c3') == us", "holder('e9') == enemy", "holder('c9') == nobody"]),
    ("A", &["distance_to('c3') == 1", "distance_to('e9') == 8"]),
    ("A", &["order_of('D') == oppose", "order_of('B') == hold", "broken('C')", "not broken('B')"]),
    ("B", &["brigade == 'B'", "in_cover", "not guarding", "enemy_distance == 1", "strength == 1", "cavalry == 0"]),
    ("D", &["sector == 'w'", "order == oppose", "enemy_distance == 8", "friends == 1", "enemies == 0"]),
    ("D", &["gap > 10000", "odds > 10000", "enemies_wavering == 0"]),
    ("X", &["from_baseline == 4", "lead == -2", "holder('c3') == enemy", "odds == 38 / 131", "losses == 1 / 10"]),
    ("X", &["rating == 3", "character == cautious", "not guarding"]),
];

/// A silent CinC wants Assault of the brigade in turn 2 if `condition` holds, and so changes nothing by asking.
#[track_caller]
fn plan_finds(scene: &Scene, brigade: &str, condition: &str) {
    let army = if brigade < "X" { 1 } else { 2 };
    for (when, order) in [(condition.to_owned(), "assault"), (format!("not ({condition})"), "hold")] {
        let plan = plan(&[(&format!("turn == 2 and ({when})"), "assault")], "hold");
        let stories = scene.set(&[&format!("army.{army}.plan={plan}")]).stories(&format!("want {brigade}"));
        let due = format!("2 want {brigade} {order}");
        assert!(stories.iter().all(|story| story[1] == due), "for {brigade}, `{condition}` is not so");
    }
}

#[test]
fn a_plan_sees_the_field_as_it_is() {
    let scene = after_one_exchange();
    for (brigade, conditions) in ON_THE_FIELD {
        conditions.iter().for_each(|condition| plan_finds(&scene, brigade, condition));
    }
}

/// As turn 2 begins, both of A's units and one of X's have left by their exits. B has come on, and C is to come.
const AFTER_ONE_MARCH: &[&str] = &[
    "arrived('A')",
    "arrived('B')",
    "not arrived('C')",
    "not broken('A')",
    "exited == 2",
    "enemy_exited == 1",
    "journey == 3",
];

#[test]
fn a_plan_sees_who_has_come_and_gone() {
    let scene = scene(&["w1 assault reed reed", "c7 hold post", "c1 hold post"], &["e9 assault reed", "w10 hold post"]);
    let scene = scene.place("w0", &["exit = 'Red'"]).place("e10", &["exit = 'Blue'"]).turns(3);
    let scene = scene.set(&["army.1.brigade.A.objective=w0", "army.2.brigade.X.objective=e10"]);
    let scene = scene.set(&["army.1.brigade.B.arrives=1", "army.1.brigade.C.arrives=3"]);
    AFTER_ONE_MARCH.iter().for_each(|condition| plan_finds(&scene, "B", condition));
}

#[test]
fn the_present_order_is_not_the_opening_one() {
    let scene = scene(&["c2 hold post"], IDLE).willful("unsure").turns(2).set(&["rules.opening_orders=rolled"]);
    plan_finds(&scene, "A", "order == oppose and order_of('A') == oppose and opening == hold");
}

#[test]
fn personal_troops_have_no_rating_and_no_character() {
    let scene = scene(&["c2 hold post"], IDLE).turns(2).set(&["army.1.cinc.troops=A"]);
    plan_finds(&scene, "A", "rating == 0 and character not in [brash, unsure, cautious, cowardly]");
}

/// In turn 4 the CinC, at speed 2, has paid 2 of the 5 bands toward an Unsure man rated 2, who holds on w4. He sent
/// Oppose in turn 2 and Assault in turn 3, and a runner takes one turn extra.
const ON_DELIVERY: &[&str] = &[
    "wanted == assault",
    "distance == 9",
    "ride == 4",
    "journey == 5",
    "good == 2 / 6",
    "harm == 4 / 6",
    "attempts == 1",
    "runners_out == 2",
    "not pinned",
];

/// He sends A a runner in turn 4 if `condition` holds.
#[track_caller]
fn strategy_finds(sets: &[&str], condition: &str) {
    let scene = scene(&["w4 hold post", "c0 hold post"], IDLE).turns(4);
    let scene = scene.set(&["field.sector_width=5", "army.1.cinc.speed=2", "rules.runner_extra_turns=1"]);
    let scene =
        scene.set(&["rules.runners=one-per-turn", "rules.rating_table=[2]", "rules.character_table=['unsure']"]);
    let wishes = plan(&[("brigade == 'B'", "hold"), ("turn < 3", "oppose")], "assault");
    for (when, is_sent) in [(condition.to_owned(), true), (format!("not ({condition})"), false)] {
        let delivery = strategy(&[("turn == 1", "ride"), ("turn < 4", "runner"), (&when, "runner")], "wait");
        for story in scene.led(&wishes, &delivery).set(sets).stories("send") {
            assert_eq!(story.iter().any(|line| line.starts_with("4 ")), is_sent, "`{condition}` is not so");
        }
    }
}

#[test]
fn a_strategy_knows_what_a_delivery_takes() {
    ON_DELIVERY.iter().for_each(|condition| strategy_finds(&[], condition));
    strategy_finds(&["army.1.cinc.troops=B"], "pinned");
}

#[test]
fn good_and_harm_follow_the_character_and_the_modifiers() {
    strategy_finds(&["army.1.brigade.A.character=cautious"], "good == 2 / 6 and harm == 0");
    strategy_finds(&["army.1.brigade.A.character=brash"], "good == 1 and harm == 0");
    strategy_finds(&["army.1.brigade.A.character=cowardly"], "good == 3 / 6 and harm == 3 / 6");
    strategy_finds(&["army.1.modifier=-2"], "good == 4 / 6 and harm == 2 / 6");
}

#[test]
fn every_fact_is_counted_here() {
    let conditions =
        ON_THE_FIELD.iter().flat_map(|(_, conditions)| *conditions).chain(ON_DELIVERY).chain(AFTER_ONE_MARCH);
    let asked: Vec<&str> =
        conditions.filter_map(|text| text.trim_start_matches("not ").split([' ', '(']).next()).collect();
    // The referee counts those that only the rules may ask for.
    for fact in FACTS.iter().filter(|fact| fact.known_in.contains(&crate::formula::Scope::Strategy)) {
        assert!(asked.contains(&fact.name), "no condition asks for `{}`", fact.name);
    }
}
