//! Ways over and round ground, counted by hand.

use super::scene::{IDLE, Scene, plan, scene};

/// A river along band 5, with a bridge in the west.
fn with_river(scene: Scene, bridge: &str) -> Scene {
    scene.ground(&["bands = [5]", "impassable = true"]).ground(&["sectors = ['w']", "bands = [5]", bridge])
}

fn wood(scene: Scene, band: u8, cost: u8) -> Scene {
    scene.ground(&["sectors = 'c'", &format!("bands = {band}"), &format!("cost = {cost}")])
}

#[test]
fn costly_ground_is_paid_for_over_several_turns() {
    wood(scene(&["c2 assault reed"], &["c10 hold post"]), 3, 3).turns(4).tells(
        "move",
        &["1 move r0 advance c2+", "2 move r0 advance c2+", "3 move r0 advance c3", "4 move r0 advance c4"],
    );
}

#[test]
fn a_unit_goes_round_only_if_that_is_cheaper() {
    // From c2 to c4 is the wood's cost and 1 more. Round by the west is 3 + 2 + 3.
    let march = |cost| wood(scene(&["c2 assault cavalry"], &["c10 hold post"]), 3, cost).turns(2);
    march(6).tells("move", &["1 move r0 advance c2+", "2 move r0 advance c2+"]);
    march(8).tells("move", &["1 move r0 advance c2+", "2 move r0 advance w3"]);
}

#[test]
fn a_unit_crosses_a_river_by_the_bridge() {
    let horse = with_river(scene(&["c4 assault cavalry"], &["c9 hold post"]), "").turns(5);
    // It pays 3 to w4, 2 to w6, and 3 back to c6. Then it has 2 bands left of its 10.
    horse.tells(
        "move",
        &[
            "1 move r0 advance c4+",
            "2 move r0 advance w5",
            "3 move r0 advance w6+",
            "4 move r0 advance c6",
            "5 move r0 advance c8",
        ],
    );
}

#[test]
fn with_no_way_across_it_goes_to_the_bank_and_fires_over() {
    let banks = scene(&["c2 assault infantry"], &["c6 hold post"]).ground(&["bands = [5]", "impassable = true"]);
    banks.set(&["army.2.cinc.band=10"]).turns(3).tells(
        "move|fire|charge",
        &["1 move r0 advance c3", "2 move r0 advance c4", "2 fire r0 b0 2d6", "3 fire r0 b0 2d5"],
    );
}

#[test]
fn a_bridge_takes_only_so_many_at_a_time() {
    let column = with_river(scene(&["w4 assault reed reed reed"], &["w10 hold post"]), "room = 2").turns(2);
    column.tells(
        "move",
        &[
            "1 move r0 advance w5",
            "1 move r1 advance w5",
            "2 move r0 advance w6",
            "2 move r1 advance w6",
            "2 move r2 advance w5",
        ],
    );
    // Nor can horse ride through a bridge that is full.
    with_river(scene(&["w4 assault cavalry", "w5 hold post"], &["w10 hold post"]), "room = 1").tells("move", &[]);
}

#[test]
fn a_cinc_and_his_runners_go_round_too() {
    // From c0 to c6 is 6 bands, and by the bridge 12.
    let beyond = with_river(scene(&["c6 hold post"], IDLE), "").obedient().turns(4);
    beyond.led("assault", "runner-once").tells("send|roll", &["1 send A assault 4", "4 roll A assault>assault"]);
    beyond
        .led("assault", "ride-only")
        .tells("ride|visit", &["1 ride A c3", "2 ride A c4+", "3 ride A w6", "4 ride A c6", "4 visit A assault"]);
}

#[test]
fn a_plan_may_send_an_order_early() {
    let timed = plan(&[("turn + journey > 6", "assault")], "hold");
    let staff = with_river(scene(&["c6 hold post", "c1 hold post"], IDLE), "").obedient().turns(6);
    staff.led(&timed, "runner-once").tells(
        "send|roll",
        &["3 send A assault 4", "6 send B assault 1", "6 roll A assault>assault", "6 roll B assault>assault"],
    );
}

#[test]
fn a_charge_pays_for_the_ground_on_its_way_but_not_for_its_targets() {
    let charge = |band| wood(scene(&["c3 assault cavalry"], &["c5 hold post"]), band, 2);
    charge(5).tells("move|charge", &["1 move r0 charge c4", "1 charge r0 b0"]);
    charge(4).tells("move|charge", &["1 move r0 advance c4"]);
}

#[test]
fn ground_gives_cover() {
    let volley = |cover| scene(&["c4 hold infantry"], &["c5 hold post"]).ground(&["bands = [5]", cover]);
    volley("cover = true").tells("fire", &["1 fire r0 b0 2d5"]);
    volley("cover = false").tells("fire", &["1 fire r0 b0 2d4"]);
}

#[test]
fn a_unit_that_gives_way_routs_with_its_back_to_a_river_but_not_to_a_wood() {
    let beaten =
        scene(&["c6 hold reed", "w0 hold post post"], &["c7 hold infantry"]).without_luck().set(&["battle.morale=7"]);
    with_river(beaten.clone(), "").tells("move|rout", &["1 rout r0 cannot-retreat"]);
    wood(beaten, 5, 2).tells("move|rout", &["1 move r0 recoil c6+"]);
}
