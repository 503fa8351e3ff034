//! The CinC in person: his ride, and his personal troops.

use super::scene::{IDLE, plan, scene, strategy};
use crate::doctrine::{Doctrine, Strategy};

#[test]
fn he_rides_at_his_speed_and_a_visit_needs_no_roll() {
    let scene = scene(&["c7 hold post"], IDLE).led("assault", "ride-only").willful("cautious").turns(4);
    scene.tells("ride|visit|roll", &["1 ride A c3", "2 ride A c6", "3 ride A c7", "3 visit A assault"]);
    scene.tells("stance A assault", &["3 stance A assault", "4 stance A assault"]);
}

#[test]
fn he_crosses_first_and_counts_as_in_the_old_sector_until_he_has_paid() {
    let scene = scene(&["w4 hold post"], IDLE).led("assault", "ride-only").turns(4).set(&["field.sector_width=7"]);
    scene.tells("ride|visit", &["1 ride A c0+", "2 ride A c0+", "3 ride A w2", "4 ride A w4", "4 visit A assault"]);
}

#[test]
fn turning_around_loses_a_crossing() {
    let wishes =
        plan(&[("turn != 2 and brigade == 'A'", "assault"), ("turn == 2 and brigade == 'B'", "assault")], "hold");
    let scene = scene(&["w0 hold post", "e0 hold post"], IDLE).led(&wishes, "ride-only").set(&["field.sector_width=5"]);
    scene.turns(4).tells("ride", &["1 ride A c0+", "2 ride B c0+", "3 ride A c0+", "4 ride A w0"]);
}

#[test]
fn he_may_stay_with_a_brigadier() {
    let scene = scene(&["c2 hold post"], IDLE).led(&plan(&[("turn == 1", "assault")], "oppose"), "ride-only");
    scene.turns(2).tells("ride|visit", &["1 ride A c2", "1 visit A assault", "2 visit A oppose"]);
}

#[test]
fn he_visits_one_man_a_turn_and_draws_lots_between_equals() {
    scene(&["c1 hold post", "c1 hold post"], IDLE).led("assault", "ride-only").turns(2).tells_each(
        "visit",
        &[&["1 visit A assault", "2 visit B assault"], &["1 visit B assault", "2 visit A assault"]],
    );
}

#[test]
fn of_men_who_rank_equal_he_takes_the_nearest() {
    let scene = scene(&["c3 hold post", "c2 hold post"], IDLE).led("assault", "ride-to-worst");
    scene.tells("send|visit", &["1 send A assault 1", "1 visit B assault"]);
}

#[test]
fn he_keeps_to_his_man_unless_another_ranks_higher() {
    let wishes = plan(&[("brigade == 'A' or turn > 1", "assault")], "hold");
    let scene = scene(&["c9 hold post", "c4 hold post"], IDLE).turns(3);
    scene.led(&wishes, &strategy(&[], "ride")).tells("ride", &["1 ride A c3", "2 ride A c6", "3 ride A c9"]);
    scene.led(&wishes, "ride-only").tells("ride", &["1 ride A c3", "2 ride B c4", "3 ride A c7"]);
}

#[test]
fn a_journey_is_measured_from_where_he_stood_before_he_rode() {
    let scene = scene(&["c3 hold post", "c7 hold post"], IDLE).led("assault", "ride-to-worst");
    scene.tells("send|ride", &["1 send B assault 3", "1 ride A c3"]);
}

const PINNED: &[&str] = &["army.1.cinc.troops=A"];

#[test]
fn personal_troops_follow_the_plan_at_once_under_every_strategy() {
    for strategy in Strategy::BUILT_IN {
        let scene = scene(&["c2 hold infantry"], &["c9 hold post"]).set(PINNED).willful("cautious");
        let story = ["1 decree A assault", "1 move r0 advance c3"];
        scene.led("assault", strategy.name).tells("decree|send|visit|roll|move", &story);
    }
}

#[test]
fn a_pinned_cinc_sends_a_runner_even_to_the_man_beside_him() {
    for strategy in ["ride-only", "ride-to-worst", "shrewd"] {
        let scene = scene(&["c2 hold post", "c2 hold post"], IDLE).set(PINNED).willful("cautious");
        scene.led("assault", strategy).tells("ride|visit|send|roll", &["1 send B assault 1", "1 roll B assault>hold"]);
    }
}

#[test]
fn he_moves_with_his_troops() {
    let scene = scene(&["c0 assault cavalry", "c0 hold post"], &["c10 hold post"]).set(PINNED).turns(3);
    let scene = scene.led(&plan(&[("turn == 3", "assault")], "opening"), "runner-resend");
    scene.set(&["army.1.cinc.speed=1"]).tells("send", &["3 send B assault 4"]);
}

#[test]
fn he_recoils_with_his_troops() {
    let scene = scene(&["c5 hold reed", "c0 hold post post"], &["c7 hold infantry"]).set(PINNED).without_luck();
    let scene = scene.led(&plan(&[("turn == 2 and brigade == 'B'", "assault")], "hold"), "runner-resend").turns(2);
    scene
        .set(&["army.1.cinc.speed=1", "battle.morale=7"])
        .tells("move|send", &["1 move r0 recoil c4", "2 send B assault 4"]);
}

#[test]
fn once_his_troops_have_broken_he_rides_from_where_they_stood() {
    let scene = scene(&["c5 hold straw", "c0 hold post post"], &["c6 hold infantry"]).set(PINNED).without_luck();
    scene.led("assault", "ride-only").willful("cautious").turns(3).tells(
        "send|break|ride|visit",
        &["1 send B assault 2", "1 break A", "2 ride B c2", "3 ride B c0", "3 visit B assault"],
    );
}
