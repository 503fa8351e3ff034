//! How units move under each order.

use super::scene::{Scene, scene};

/// One Red brigade against a post.
fn against(spot: &str, brigade: &str) -> Scene {
    scene(&[brigade], &[&format!("{spot} hold post")])
}

#[test]
fn hold_fires_and_never_moves() {
    let scene = against("c5", "c4 hold infantry cavalry").turns(2);
    scene.tells("move|charge|fire", &["1 fire r0 b0 2d4", "2 fire r0 b0 2d4"]);
}

#[test]
fn infantry_closes_and_then_fires_and_charges_by_turns() {
    let scene = against("c5", "c2 assault infantry").turns(5);
    scene.tells("move", &["1 move r0 advance c3", "2 move r0 advance c4"]);
    scene.tells(
        "fire|charge",
        &["1 fire r0 b0 2d6", "2 fire r0 b0 2d5", "3 charge r0 b0", "4 fire r0 b0 2d4", "5 charge r0 b0"],
    );
}

#[test]
fn the_volleys_before_a_charge_can_be_set() {
    let scene = against("c5", "c4 assault infantry").turns(3);
    scene
        .set(&["battle.volleys_before_charge=0"])
        .tells("charge", &["1 charge r0 b0", "2 charge r0 b0", "3 charge r0 b0"]);
    scene.set(&["battle.volleys_before_charge=2"]).tells("charge", &["3 charge r0 b0"]);
}

#[test]
fn cavalry_charges_as_soon_as_the_enemy_is_within_its_move() {
    against("c7", "c5 assault cavalry").tells("move|charge", &["1 move r0 charge c6", "1 charge r0 b0"]);
    against("c7", "c4 assault cavalry").turns(2).tells("move|charge", &["1 move r0 advance c6", "2 charge r0 b0"]);
}

#[test]
fn assault_closes_to_the_next_band_however_wide_close_range_is() {
    // Stopping at the edge of close range, infantry would never be within its move of the enemy.
    let scene = against("c5", "c2 assault infantry").turns(3).set(&["battle.close_range=2"]);
    scene.tells("move|charge", &["1 move r0 advance c3", "2 move r0 advance c4", "3 charge r0 b0"]);
}

#[test]
fn artillery_never_charges_and_cannot_move_and_fire() {
    let story = ["1 move r0 advance c4", "2 fire r0 b0 2d4", "3 fire r0 b0 2d4"];
    against("c5", "c3 assault artillery").turns(3).tells("move|fire|charge", &story);
}

#[test]
fn infantry_charges_a_wavering_enemy_without_a_volley() {
    // The guns shake b0 in turn 1, while r0 comes up with nothing fired at close range.
    let scene = scene(&["c3 assault infantry", "c1 hold artillery"], &["c5 hold post"]).without_luck().turns(2);
    let scene = scene.set(&["battle.volleys_before_charge=5"]);
    scene.tells("waver|charge", &[]);
    scene.set(&["types.post.hits=8"]).tells("waver|charge", &["1 waver b0", "2 charge r0 b0"]);
}

#[test]
fn a_wavering_enemy_comes_before_the_nearest_unless_another_is_between() {
    let open = scene(&["c5 assault cavalry", "c1 hold infantry"], &["c6 hold post", "c3 hold reed"]);
    open.without_luck().turns(2).tells("waver|charge", &["1 charge r0 b0", "1 waver b1", "2 charge r0 b1"]);
    let screened = scene(&["c5 assault cavalry", "c9 hold infantry"], &["c6 hold post", "c7 hold reed"]);
    screened.without_luck().turns(2).tells("waver|charge", &["1 charge r0 b0", "1 waver b1", "2 charge r0 b0"]);
}

#[test]
fn friends_spread_over_equally_near_enemies_by_lot() {
    scene(&["c5 assault cavalry cavalry"], &["c6 hold post post"])
        .tells_each("charge", &[&["1 charge r0 b0", "1 charge r1 b1"], &["1 charge r0 b1", "1 charge r1 b0"]]);
    for brigade in ["c5 assault infantry infantry", "c5 oppose infantry infantry"] {
        scene(&[brigade], &["c1 hold post", "c9 hold post"]).tells_each(
            "move",
            &[&["1 move r0 advance c4", "1 move r1 advance c6"], &["1 move r0 advance c6", "1 move r1 advance c4"]],
        );
    }
}

#[test]
fn either_army_may_move_first_and_a_charged_unit_does_not_move() {
    scene(&["c4 assault cavalry"], &["c6 assault cavalry"]).set(&["battle.morale=1"]).tells_each(
        "move|charge",
        &[&["1 move r0 charge c5", "1 charge r0 b0"], &["1 move b0 charge c5", "1 charge b0 r0"]],
    );
}

#[test]
fn oppose_advances_to_its_longest_range() {
    against("c6", "c2 oppose infantry").turns(4).tells("move", &["1 move r0 advance c3", "2 move r0 advance c4"]);
    against("c6", "c1 oppose artillery").turns(4).tells("move", &["1 move r0 advance c2"]);
}

#[test]
fn oppose_without_a_firearm_stands_off() {
    let scene = against("c6", "c0 oppose cavalry").turns(4);
    scene.tells("move", &["1 move r0 advance c2", "2 move r0 advance c3"]);
    scene.set(&["battle.standoff=5"]).tells("move", &["1 move r0 advance c1"]);
}

#[test]
fn oppose_keeps_out_of_close_range_however_wide_that_is() {
    let wide = ["battle.close_range=2"];
    against("c6", "c2 oppose infantry").turns(3).set(&wide).tells("move", &["1 move r0 advance c3"]);
    against("c6", "c4 oppose infantry").turns(3).set(&wide).tells("move", &["1 move r0 fall-back c3"]);
}

#[test]
fn oppose_falls_back_a_move_and_stops_at_the_edge() {
    against("c6", "c5 oppose cavalry").tells("move", &["1 move r0 fall-back c3"]);
    against("c2", "c1 oppose cavalry").tells("move|rout", &["1 move r0 fall-back c0"]);
    against("c1", "c0 oppose cavalry").tells("move|rout", &[]);
    scene(&["c4 hold post"], &["c5 oppose cavalry"]).tells("move", &["1 move b0 fall-back c7"]);
}

#[test]
fn oppose_falls_back_short_if_only_that_leaves_close_range() {
    scene(&["c5 oppose cavalry"], &["c6 hold post", "c2 hold post"]).tells("move", &["1 move r0 fall-back c4"]);
}

#[test]
fn a_unit_crosses_first_over_several_turns() {
    against("c8", "w5 assault infantry").turns(4).tells(
        "move",
        &["1 move r0 advance w5+", "2 move r0 advance w5+", "3 move r0 advance c5", "4 move r0 advance c6"],
    );
    against("c9", "w5 assault cavalry").turns(2).tells("move", &["1 move r0 advance w5+", "2 move r0 advance c6"]);
}

#[test]
fn a_unit_between_two_flanks_carries_on_the_way_it_started() {
    let scene = scene(&["c2 assault cavalry"], &["w9 hold post", "e9 hold post"]).turns(2);
    let begun = "1 move r0 advance c2+";
    scene.tells_each("move", &[&[begun, "2 move r0 advance w3"], &[begun, "2 move r0 advance e3"]]);
}

#[test]
fn a_unit_whose_way_out_is_barred_comes_out_a_band_back_or_waits() {
    let through = |enemy, brigade| against(enemy, brigade).turns(4).set(&["field.sector_width=2"]);
    through("c5", "w5 assault infantry").tells("move", &["1 move r0 advance w5+", "2 move r0 advance c4"]);
    through("c6", "w5 oppose infantry").tells("move", &["1 move r0 advance w5+", "2 move r0 advance c4"]);
    through("c0", "w0 assault infantry").tells("move", &["1 move r0 advance w0+", "2 move r0 advance w0+"]);
}

const EVADES: &[&str] = &["rules.oppose_when_charged=evades"];

#[test]
fn a_charged_unit_under_oppose_is_caught_unless_it_may_evade() {
    let scene = scene(&["c4 assault cavalry"], &["c6 oppose infantry"]).set(&["battle.morale=1"]);
    let caught = ["1 move r0 charge c5", "1 charge r0 b0"];
    scene.tells("move|charge", &caught);
    scene.set(EVADES).tells("move|charge", &["1 move b0 evade c7", "1 move r0 advance c6"]);
    scene.set(EVADES).set(&["army.2.brigade.X.order=hold"]).tells("move|charge", &caught);
}

#[test]
fn a_charge_that_still_reaches_lands_and_nobody_evades_twice() {
    let fast = |red| scene(red, &["c6 oppose infantry"]).set(EVADES).set(&["types.cavalry.move=3", "battle.morale=1"]);
    fast(&["c4 assault cavalry"])
        .tells("move|charge", &["1 move b0 evade c7", "1 move r0 charge c6", "1 charge r0 b0"]);
    fast(&["c3 assault cavalry", "c4 assault cavalry"])
        .tells("move|charge", &["1 move b0 evade c7", "1 move r0 advance c6", "1 move r1 charge c6", "1 charge r1 b0"]);
}
