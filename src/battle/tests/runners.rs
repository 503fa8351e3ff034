//! Runners: their journeys, how many may go, and when one delivers nothing.

use super::scene::{IDLE, Scene, plan, scene, strategy};

/// The CinC wants Assault of a brigade that holds on `spot`.
fn nagging(spot: &str) -> Scene {
    scene(&[&format!("{spot} hold post")], IDLE).led("assault", "runner-resend")
}

#[test]
fn a_journey_is_distance_over_speed_and_the_turn_of_dispatch_counts() {
    for (spot, speed, turns) in [("c0", 3, 1), ("c3", 3, 1), ("c4", 3, 2), ("c6", 3, 2), ("w4", 3, 3), ("c4", 1, 4)] {
        let scene = nagging(spot).obedient().turns(5).set(&[&format!("army.1.cinc.speed={speed}")]);
        scene.tells("send|roll", &[&format!("1 send A assault {turns}"), &format!("{turns} roll A assault>assault")]);
    }
}

#[test]
fn extra_turns_slow_a_runner_and_not_the_cinc() {
    let scene = nagging("c4").obedient().turns(5).set(&["rules.runner_extra_turns=2"]);
    scene.tells("send|roll", &["1 send A assault 4", "4 roll A assault>assault"]);
    scene.led("assault", "ride-only").tells("visit", &["2 visit A assault"]);
}

/// Cavalry that gallops up a long field, two bands a turn from c4.
fn gallop() -> Scene {
    scene(&["c4 assault cavalry"], &["c29 hold post"]).set(&["field.depth=30"]).obedient()
}

#[test]
fn the_arrival_is_fixed_at_dispatch() {
    gallop()
        .led("hold", "runner-resend")
        .turns(5)
        .set(&["army.1.cinc.speed=2"])
        .tells("send|roll|move", &["1 send A hold 2", "1 move r0 advance c6", "2 roll A hold>hold"]);
}

#[test]
fn runners_who_arrive_together_roll_in_the_order_sent() {
    let scene = gallop().led(&plan(&[("turn < 3", "hold")], "oppose"), "runner-resend").turns(3);
    let scene = scene.set(&["rules.runners=one-per-turn", "army.1.cinc.band=10", "army.1.cinc.speed=2"]);
    scene.tells("send", &["1 send A hold 3", "2 send A hold 2", "3 send A oppose 1"]);
    scene.tells("roll", &["3 roll A hold>hold", "3 roll A hold>hold", "3 roll A oppose>oppose"]);
    scene.tells("stance A", &["1 stance A assault", "2 stance A assault", "3 stance A oppose"]);

    // With a die of its own for each runner, all eight mixes of passing and failing come up.
    let brash = scene.willful("brash").set(&["rules.auto_obey=3", "rules.auto_fail=3"]);
    assert_eq!(brash.stories("roll").len(), 8);
}

#[test]
fn one_runner_at_a_time_is_the_default() {
    nagging("c4").willful("cautious").turns(4).tells(
        "send|roll",
        &["1 send A assault 2", "2 roll A assault>hold", "3 send A assault 2", "4 roll A assault>hold"],
    );
}

#[test]
fn one_runner_a_turn_does_not_wait_for_the_last() {
    let scene = nagging("c4").willful("cautious").turns(3).set(&["rules.runners=one-per-turn"]);
    scene.tells("send", &["1 send A assault 2", "2 send A assault 2", "3 send A assault 2"]);
    scene.tells("roll", &["2 roll A assault>hold", "3 roll A assault>hold"]);
}

#[test]
fn one_runner_a_battle_is_one_to_each_brigadier_whatever_is_wanted_later() {
    let scene = scene(&["c3 hold post", "c4 hold post"], IDLE).willful("cautious").turns(5);
    let scene = scene.led(&plan(&[("turn < 4", "assault")], "oppose"), "runner-resend");
    scene.set(&["rules.runners=one-per-battle"]).tells("send", &["1 send A assault 1", "1 send B assault 2"]);
}

#[test]
fn a_runner_cannot_be_called_back_when_the_plan_changes() {
    let scene = nagging("c7").led(&plan(&[("turn == 1", "assault")], "hold"), "runner-resend").obedient().turns(4);
    scene.tells("send|roll", &["1 send A assault 3", "3 roll A assault>assault", "4 send A hold 3"]);
}

/// The CinC sends runners in turn 1 and then rides himself, to reach c3 in turn 2.
fn overtaking(brigades: &[&str], extra_turns: u8) -> Scene {
    let scene = scene(brigades, IDLE).led("assault", &strategy(&[("turn == 1", "runner")], "ride"));
    scene.willful("cautious").turns(3).set(&[&format!("rules.runner_extra_turns={extra_turns}")])
}

#[test]
fn a_runner_who_arrives_with_the_cinc_is_dismissed() {
    for stale in ["rules.stale_runner=rolls", "rules.stale_runner=recalled"] {
        let scene = overtaking(&["c3 hold post"], 1).set(&[stale]);
        scene.tells("visit|dismiss|roll", &["2 visit A assault", "2 dismiss A visited"]);
    }
}

#[test]
fn a_stale_runner_can_undo_a_visit() {
    overtaking(&["c3 hold post"], 2).tells("visit|dismiss|roll", &["2 visit A assault", "3 roll A assault>hold"]);
}

#[test]
fn a_visit_recalls_only_the_runners_to_that_brigadier() {
    let scene = overtaking(&["c3 hold post", "w0 hold post"], 2).set(&["rules.stale_runner=recalled"]);
    let scene = scene.led("assault", &strategy(&[("turn == 1", "runner"), ("brigade == 'A'", "ride")], "wait"));
    scene.tells("visit|dismiss|roll", &["2 visit A assault", "2 dismiss A recalled", "3 roll B assault>hold"]);
}

#[test]
fn a_runner_to_a_broken_brigade_delivers_nothing() {
    let scene = scene(&["c7 hold straw", "w0 assault post post"], &["c8 hold infantry"]).without_luck();
    scene
        .led("assault", "runner-resend")
        .turns(4)
        .tells("send|break|dismiss|roll", &["1 send A assault 3", "1 break A", "3 dismiss A brigade-broken"]);
}

#[test]
fn a_runner_needs_the_turns_that_a_cinc_halfway_across_would_need() {
    // At speed 3 the CinC pays 6 of the 9 bands toward A in two turns. He would reach A in one more. Toward B he would
    // have to turn around and pay all 9.
    let scene = scene(&["w0 hold post", "e0 hold post"], IDLE).turns(3).set(&["field.sector_width=9"]);
    let delivery = strategy(&[("turn == 3", "runner"), ("brigade == 'A'", "ride")], "wait");
    scene.led("assault", &delivery).tells("send", &["3 send A assault 1", "3 send B assault 3"]);
}
