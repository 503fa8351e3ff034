//! The built-in plans and strategies at work.

use super::scene::{IDLE, Scene, plan, scene};

/// Four men under Hold, of whom the CinC wants Assault.
///
/// | Brigade | Journey | Good | Harm | (1 - good) / journey |
/// |---|---|---|---|---|
/// | A | 1 | 5/6 | 0 | 1/6 |
/// | B | 2 | 1/6 | 0 | 5/12 |
/// | C | 3 | 1/6 | 5/6 | 5/18 |
/// | D | 3 | 1/2 | 1/2 | 1/6 |
fn four_men(strategy: &str) -> Scene {
    let scene = scene(&["c2 hold post", "c5 hold post", "c7 hold post", "c9 hold post"], IDLE).led("assault", strategy);
    let scene = scene.set(&["army.1.brigade.A.rating=5", "army.1.brigade.B.rating=1", "army.1.brigade.C.rating=1"]);
    scene.set(&["army.1.brigade.C.character=unsure", "army.1.brigade.D.character=unsure"])
}

const DEEDS: &str = "decree|send|ride|visit";
const RUNNERS: [&str; 4] = ["1 send A assault 1", "1 send B assault 2", "1 send C assault 3", "1 send D assault 3"];

#[test]
fn silent_does_nothing() {
    four_men("silent").tells(&format!("{DEEDS}|want A|stance A"), &["1 want A assault", "1 stance A hold"]);
}

#[test]
fn the_runner_strategies_stay_put_and_send_to_all() {
    four_men("runner-once").tells(DEEDS, &RUNNERS);
    four_men("runner-resend").tells(DEEDS, &RUNNERS);
}

#[test]
fn runner_once_sends_again_only_when_the_wanted_order_changes() {
    let wishes = plan(&[("turn in [3, 4]", "oppose")], "assault");
    let scene = scene(&["c3 hold post"], IDLE).led(&wishes, "runner-once").willful("cautious").turns(6);
    scene.tells("send", &["1 send A assault 1", "3 send A oppose 1", "5 send A assault 1"]);
}

#[test]
fn runner_resend_sends_until_the_order_is_adopted() {
    let scene = scene(&["c3 hold post"], IDLE).led("assault", "runner-resend").turns(3);
    let [first, second, third] = ["1 send A assault 1", "2 send A assault 1", "3 send A assault 1"];
    scene.willful("cautious").tells("send", &[first, second, third]);
    scene.obedient().tells("send", &[first]);
}

#[test]
fn ride_only_goes_to_the_nearest_and_sends_no_runner() {
    four_men("ride-only").tells(DEEDS, &["1 ride A c2", "1 visit A assault"]);
}

#[test]
fn ride_to_worst_weighs_the_need_against_the_journey() {
    four_men("ride-to-worst").tells(DEEDS, &[RUNNERS[0], RUNNERS[2], RUNNERS[3], "1 ride B c3"]);
    // Rated 3, A ranks 1/2.
    four_men("ride-to-worst").set(&["army.1.brigade.A.rating=3"]).tells("ride", &["1 ride A c2"]);
}

#[test]
fn shrewd_weighs_the_need_and_the_brigade_against_the_ride() {
    // A ranks 1/6, and B 5/24.
    four_men("shrewd").tells("ride", &["1 ride B c3"]);
    // Rated 4, A ranks 1/3, which would not be enough for ride-to-worst.
    four_men("shrewd").set(&["army.1.brigade.A.rating=4"]).tells("ride", &["1 ride A c2"]);
    scene(&["c1 hold post", "c2 hold post post"], IDLE).led("assault", "shrewd").tells("ride", &["1 ride B c2"]);
    scene(&["c1 hold post", "c2 hold cavalry"], IDLE).led("assault", "shrewd").tells("ride", &["1 ride B c2"]);
}

#[test]
fn shrewd_sends_no_runner_who_is_likelier_to_do_harm_than_good() {
    let scene = scene(&["c1 oppose post post post", "c2 oppose post"], IDLE).led("assault", "shrewd");
    // A Cautious man rated 3 obeys as often as he halts.
    scene.tells("send", &["1 send B assault 1"]);
    scene.set(&["army.1.brigade.B.rating=2"]).tells("send", &[]);
}

#[test]
fn shrewd_risks_a_runner_to_an_idle_man_who_is_no_coward() {
    four_men("shrewd").tells("send", &[RUNNERS[0], RUNNERS[2], RUNNERS[3]]);
    four_men("shrewd").set(&["army.1.brigade.C.character=cowardly"]).tells("send", &[RUNNERS[0], RUNNERS[3]]);
}

#[test]
fn shrewd_leaves_a_distant_brigade_to_come_up_until_the_lines_meet() {
    let sends = |brigade, enemy, story: &[&str]| {
        scene(&["c1 hold post post", brigade], &[enemy]).led("assault", "shrewd").tells("send", story);
    };
    sends("c4 oppose post", "c7 hold post", &[]);
    sends("c4 oppose post", "c6 hold post", &["1 send B assault 2"]);
    sends("c3 oppose post", "c7 hold post", &["1 send B assault 1"]);
}

#[test]
fn shrewd_is_as_careful_when_pinned() {
    let scene = scene(&["c0 assault post", "c3 oppose post"], IDLE).willful("cautious").set(&["army.1.cinc.troops=A"]);
    scene.led("assault", "ride-to-worst").tells(DEEDS, &["1 send B assault 1"]);
    scene.led("assault", "shrewd").tells(DEEDS, &[]);
}

#[test]
fn perfect_gives_every_order_at_once() {
    let story = ["1 decree A assault", "1 decree B assault", "1 decree C assault", "1 decree D assault"];
    four_men("perfect").tells(&format!("{DEEDS}|roll"), &story);
}

#[test]
fn the_fixed_plans_want_one_order() {
    for order in ["assault", "oppose", "hold"] {
        let scene = scene(&["c2 hold post", "c2 assault post"], IDLE).led(order, "silent");
        scene.tells("want A|want B", &[&format!("1 want A {order}"), &format!("1 want B {order}")]);
    }
}

#[test]
fn a_man_who_has_strayed_is_wanted_back_by_opening_and_left_alone_by_present() {
    let scene = scene(&["c2 oppose post"], IDLE).willful("brash").set(&["rules.opening_orders=rolled"]);
    scene.led("opening", "silent").tells("want A", &["1 want A oppose"]);
    scene.led(&plan(&[], "present"), "silent").tells("want A", &["1 want A assault"]);
}

/// In the first of five turns, when there is no hurry yet.
#[track_caller]
fn adaptive_wants(scene: &Scene, order: &str) {
    let stories = scene.led("adaptive", "silent").turns(5).stories("want A");
    assert!(stories.iter().all(|story| story[0] == format!("1 want A {order}")), "{stories:?}");
}

#[test]
fn adaptive_holds_cover_before_all_else() {
    adaptive_wants(&scene(&["c2 hold cavalry"], IDLE).place("c2", &["cover = true"]), "hold");
    adaptive_wants(&scene(&["c2 hold infantry"], IDLE).place("c3", &["cover = true"]), "oppose");
}

const OURS: &[&str] = &["points = 1", "held_by = 'Red'"];

const THEIRS: &[&str] = &["points = 1", "held_by = 'Blue'"];

#[test]
fn adaptive_sends_in_the_horse_if_it_is_behind_and_the_lines_are_near_in_its_sector() {
    let even = |red: &[&str]| scene(red, &["c7 hold post post", "w7 hold post"]);
    let behind = |red: &[&str]| even(red).place("e10", THEIRS);
    adaptive_wants(&behind(&["c1 hold cavalry", "c3 hold post", "w6 hold post"]), "oppose");
    adaptive_wants(&behind(&["c1 hold cavalry", "c4 hold post"]), "assault");
    adaptive_wants(&even(&["c1 hold cavalry", "c4 hold post"]), "oppose");
    adaptive_wants(&behind(&["c4 hold cavalry cavalry infantry"]), "assault");
    adaptive_wants(&behind(&["c4 hold cavalry infantry"]), "oppose");
}

#[test]
fn adaptive_guards_a_place_that_is_near_ours_and_worth_points() {
    let scene = scene(&["c5 oppose infantry"], IDLE);
    adaptive_wants(&scene.place("c4", OURS), "hold");
    adaptive_wants(&scene.place("c3", OURS), "oppose");
    adaptive_wants(&scene.place("c4", &["held_by = 'Red'"]), "oppose");
    adaptive_wants(&scene.place("c4", THEIRS), "oppose");
}

#[test]
fn adaptive_halts_nobody_at_a_place_once_the_enemy_is_near() {
    adaptive_wants(&scene(&["c5 oppose infantry"], &["c8 hold post"]).place("c4", OURS), "oppose");
    adaptive_wants(&scene(&["c5 hold infantry"], &["c8 hold post"]).place("c4", OURS), "hold");
}

#[test]
fn adaptive_meets_an_attack_and_presses_its_own() {
    adaptive_wants(&scene(&["c5 oppose infantry"], &["c7 hold post"]), "oppose");
    adaptive_wants(&scene(&["c6 oppose infantry"], &["c7 hold post"]), "assault");
    adaptive_wants(&scene(&["c4 assault infantry"], &["c7 hold post"]), "assault");
    adaptive_wants(&scene(&["c3 assault infantry"], &["c7 hold post"]), "oppose");
}

#[test]
fn adaptive_attacks_at_odds_of_3_to_2_from_musket_range() {
    let blue = ["c7 hold reed reed"];
    adaptive_wants(&scene(&["c5 oppose infantry cavalry"], &blue), "oppose");
    adaptive_wants(&scene(&["c5 oppose infantry infantry"], &blue), "assault");
    adaptive_wants(&scene(&["c4 assault infantry infantry"], &blue), "oppose");
}

#[test]
fn adaptive_attacks_in_the_last_four_turns_unless_it_is_ahead() {
    let scene = scene(&["c5 hold post"], &["c7 hold post"]).led("adaptive", "silent").turns(5);
    let story = |last| {
        [(1, "oppose"), (2, last), (3, last), (4, last), (5, last)]
            .map(|(turn, order)| format!("{turn} want A {order}"))
    };
    assert_eq!(scene.stories("want A"), [story("assault").to_vec()].into());
    assert_eq!(scene.place("e0", OURS).stories("want A"), [story("oppose").to_vec()].into());
}

#[test]
fn adaptive_stands_off_with_guns_until_the_enemy_closes() {
    let blue = ["c7 hold straw"];
    adaptive_wants(&scene(&["c5 oppose infantry infantry artillery"], &blue), "oppose");
    adaptive_wants(&scene(&["c6 oppose infantry infantry artillery"], &blue), "assault");
    adaptive_wants(&scene(&["c5 oppose infantry infantry infantry artillery"], &blue), "assault");
    adaptive_wants(&scene(&["c5 oppose infantry cavalry artillery"], &blue), "assault");
}

#[test]
fn adaptive_sallies_once_one_in_four_wavers() {
    for (enemies, then) in [(12, "2 want A assault"), (13, "2 want A hold")] {
        let scene = scene(&["c5 hold infantry infantry infantry"], &[&format!("c7 hold{}", " reed".repeat(enemies))]);
        let scene = scene.place("c4", OURS).without_luck().led("adaptive", "silent").turns(2);
        scene.tells("want A", &["1 want A hold", then]);
    }
}
