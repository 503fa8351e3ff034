//! The fourth order, counted by hand.

use super::scene::{IDLE, Scene, scene};

fn withdrawing(red: &[&str], blue: &[&str]) -> Scene {
    scene(red, blue).set(&["rules.withdraw=true"])
}

#[test]
fn a_unit_makes_a_full_move_each_turn_until_it_is_on_its_baseline() {
    withdrawing(&["c3 withdraw cavalry"], &["e8 withdraw reed"])
        .turns(3)
        .tells("move r0", &["1 move r0 withdraw c1", "2 move r0 withdraw c0"]);
    withdrawing(&["c3 hold post"], &["e8 withdraw reed"])
        .turns(3)
        .tells("move", &["1 move b0 withdraw e9", "2 move b0 withdraw e10"]);
}

#[test]
fn it_heads_for_its_objective_only_if_that_is_its_exit() {
    let bound =
        |keys| withdrawing(&["c3 withdraw cavalry"], IDLE).place("c5", keys).set(&["army.1.brigade.A.objective=c5"]);
    bound(&["exit = 'Red'"]).tells("move|exit", &["1 move r0 withdraw c5", "1 exit r0"]);
    bound(&[]).tells("move|exit", &["1 move r0 withdraw c1"]);
}

#[test]
fn it_fires_as_it_goes_and_never_charges() {
    withdrawing(&["c4 withdraw infantry"], &["c5 hold post"])
        .tells("move|fire", &["1 move r0 withdraw c3", "1 fire r0 b0 2d6"]);
    withdrawing(&["c4 withdraw cavalry"], &["c3 hold post"]).tells("move|charge", &[]);
}

#[test]
fn it_finds_the_bridge_on_its_way_home() {
    let river = withdrawing(&["c6 withdraw cavalry"], IDLE).ground(&[
        "sectors = ['w', 'c']",
        "bands = [5]",
        "impassable = true",
    ]);
    river.turns(3).tells("move", &["1 move r0 withdraw c6+", "2 move r0 withdraw e5", "3 move r0 withdraw e3"]);
}

#[test]
fn it_can_be_sent_and_a_character_may_want_it() {
    let post = withdrawing(&["c2 hold reed"], IDLE).turns(2);
    let goes = ["1 move r0 withdraw c1", "2 move r0 withdraw c0"];
    post.obedient().led("{ rule = [{ want = 'withdraw' }] }", "runner-once").tells("move", &goes);
    let timid = post.willful("unsure").set(&["rules.characters.unsure.wants=withdraw"]).led("assault", "runner-once");
    timid.tells("roll|move", &["1 roll A assault>withdraw", goes[0], goes[1]]);
}

#[test]
fn a_cinc_who_thinks_withdraws_what_his_plan_would_leave_standing() {
    // Only Withdraw takes a unit past an enemy who is within `engage_range`, and only the exit wins.
    let trapped =
        withdrawing(&["c2 hold reed"], &["c4 hold post"]).place("c0", &["exit = 'Red'", "points = 1"]).turns(2);
    let trapped = trapped.set(&["army.1.brigade.A.objective=c0"]).led("hold", "perfect");
    trapped.tells("exit|end", &["2 end last-turn 0:0 draw"]);
    trapped.set(&["army.1.cinc.thinking=100"]).tells("exit|end", &["2 exit r0", "2 end army-gone 1:0 Red"]);
}
