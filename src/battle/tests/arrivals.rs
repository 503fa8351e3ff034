//! Brigades that come on late, counted by hand.

use super::scene::{IDLE, plan, scene};
use crate::battle::Event;

#[test]
fn a_brigade_comes_on_at_the_start_of_its_turn_and_moves_in_it() {
    let late = scene(&["c0 hold post", "w0 assault infantry cavalry"], &["w10 hold post"]).turns(3);
    late.set(&["army.1.brigade.B.arrives=3"]).tells(
        "due|arrive|move|want B",
        &[
            "3 due B comes",
            "3 arrive r1 w0",
            "3 arrive r2 w0",
            "3 want B assault",
            "3 move r1 advance w1",
            "3 move r2 advance w2",
        ],
    );
}

#[test]
fn until_then_nobody_shoots_at_it_or_marches_on_it() {
    let ambush = scene(&["c4 assault infantry"], &["c5 hold post"]).turns(3).set(&["army.2.brigade.X.arrives=3"]);
    ambush.tells("move|fire|end", &["3 fire r0 b0 2d4", "3 end last-turn 0:0 draw"]);
}

#[test]
fn its_cinc_can_reach_it_from_that_turn_and_not_before() {
    let late = scene(&["c0 hold post", "c6 hold post"], IDLE).turns(3).set(&["army.1.brigade.B.arrives=2"]).obedient();
    let wants = plan(&[("brigade == B", "assault")], "hold");
    late.led(&wants, "runner-once").tells("send|roll", &["2 send B assault 2", "3 roll B assault>assault"]);
}

#[test]
fn a_plan_may_wait_for_it() {
    let late = scene(&["c0 hold post", "w0 hold post"], IDLE).turns(3).set(&["army.1.brigade.B.arrives=2"]);
    let wants =
        plan(&[("arrived('B') and not broken('B') and brigade == A", "assault"), ("broken('B')", "oppose")], "hold");
    late.led(&wants, "perfect").tells("decree", &["2 decree A assault"]);
}

#[test]
fn with_a_die_it_tries_in_each_turn_from_the_first() {
    let late =
        scene(&["c0 hold post"], IDLE).turns(3).set(&["army.1.brigade.A.arrives=2", "army.1.brigade.A.arrives_on=5"]);
    late.tells_each(
        "due",
        &[&["2 due A comes"], &["2 due A waits", "3 due A comes"], &["2 due A waits", "3 due A waits"]],
    );
    let faces = |wanted| {
        late.faces(|event| match event {
            Event::Due { face, comes, .. } if comes == wanted => face.map(i16::from),
            _ => None,
        })
    };
    assert_eq!([faces(false), faces(true)], [vec![1, 2, 3, 4], vec![5, 6]]);
}

#[test]
fn an_enemy_on_its_spot_puts_it_on_the_nearest_that_is_free() {
    let blocked = |blue: &[&str]| scene(&["c4 hold post"], blue).set(&["army.1.brigade.A.arrives=1"]);
    blocked(&["c4 hold post"]).tells("arrive", &["1 arrive r0 c3"]);
    blocked(&["c4 hold post", "c3 hold post"]).tells("arrive", &["1 arrive r0 c5"]);
    // It does not come on across a river that it could never cross.
    let river = ["bands = [3]", "impassable = true"];
    let beyond = blocked(&["c4 hold post", "c5 hold post"]).set(&["army.1.cinc.band=4"]).ground(&river);
    beyond.tells("arrive", &["1 arrive r0 c6"]);
    // Nor across one whose bridge is far off: c2 is as near as c6, but 8 bands away by the bridge.
    beyond.ground(&["bands = [3]", "sectors = ['e']"]).tells("arrive", &["1 arrive r0 c6"]);
}

#[test]
fn units_that_find_its_spot_full_come_on_beside_it() {
    let road = scene(&["c0 hold post", "c0 hold post post"], IDLE).ground(&["bands = [0]", "room = 2"]);
    road.set(&["army.1.brigade.B.arrives=1"]).tells("arrive", &["1 arrive r1 c0", "1 arrive r2 c1"]);
}

#[test]
fn a_lot_says_which_army_has_a_spot_that_both_want() {
    let both = scene(&["c5 hold post"], &["c5 hold post"]).set(&["army.*.brigade.1.arrives=1"]);
    both.tells_each("arrive", &[&["1 arrive r0 c5", "1 arrive b0 c6"], &["1 arrive b0 c5", "1 arrive r0 c4"]]);
}

#[test]
fn it_counts_toward_its_armys_size_from_the_start() {
    let outpost = |reserve| scene(&["c4 hold straw", reserve], &["c5 hold infantry"]).without_luck().turns(3);
    let late = ["army.1.brigade.B.arrives=3"];
    outpost("w0 hold post").set(&late).tells("end", &["1 end army-broke 0:1 Blue"]);
    outpost("w0 hold post post")
        .set(&late)
        .tells("rout|due|end", &["1 rout r0 out-of-hits", "3 due B comes", "3 end last-turn 0:1 Blue"]);
}

#[test]
fn where_opening_orders_are_rolled_he_rolls_as_he_comes_on() {
    let late =
        scene(&["c0 hold post"], IDLE).turns(2).set(&["army.1.brigade.A.arrives=2", "rules.opening_orders=rolled"]);
    late.willful("brash")
        .tells("roll A|arrive|stance A", &["2 arrive r0 c0", "2 roll A hold>assault", "2 stance A assault"]);
}

#[test]
fn with_no_enemy_on_the_field_his_distance_is_endless() {
    let alone = scene(&["c0 hold post"], IDLE).turns(2).set(&["army.2.brigade.X.arrives=2"]);
    let wants = plan(&[("enemy_distance > 100000 and gap > 100000", "assault")], "hold");
    alone.led(&wants, "perfect").tells("decree", &["1 decree A assault", "2 decree A hold"]);
}
