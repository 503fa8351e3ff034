//! Objectives and exits, counted by hand.

use super::Fought;
use super::scene::{IDLE, Scene, plan, scene};
use crate::battle::Ending;
use crate::dice::Luck;
use crate::engine::Engine;
use crate::rules::Side;
use crate::scenario::fixtures;

fn bound_for(scene: Scene, spot: &str, keys: &[&str]) -> Scene {
    scene.place(spot, keys).set(&[&format!("army.1.brigade.A.objective={spot}")])
}

#[test]
fn a_unit_heads_for_its_objective_and_stays_there() {
    for order in ["assault", "oppose"] {
        // The crossing to the west takes 3 of its first 4 bands.
        let march = bound_for(scene(&[&format!("c2 {order} cavalry")], IDLE), "w5", &[]).turns(5);
        march.tells("move", &["1 move r0 advance c2+", "2 move r0 advance w3", "3 move r0 advance w5"]);
    }
    bound_for(scene(&["c2 hold cavalry"], IDLE), "w5", &[]).tells("move", &[]);
}

#[test]
fn an_enemy_across_a_river_draws_it_off_only_if_the_bridge_is_near() {
    let bank = bound_for(scene(&["c4 assault cavalry"], &["c6 hold post"]), "c4", &[]).turns(3);
    let bridged = |sector: &str| bank.ground(&["bands = [5]", "impassable = true"]).ground(&["bands = [5]", sector]);
    bridged("sectors = ['w']").tells("move|charge", &[]);
    bridged("sectors = ['c']").turns(1).tells("move|charge", &["1 move r0 charge c5", "1 charge r0 b0"]);
}

#[test]
fn an_enemy_within_engage_range_draws_it_off() {
    let lured = |enemy| bound_for(scene(&["c5 assault reed"], &[enemy]), "c0", &[]);
    lured("c8 hold post").tells("move", &["1 move r0 advance c6"]);
    lured("c9 hold post").tells("move", &["1 move r0 advance c4"]);
    lured("c9 hold post").set(&["battle.engage_range=4"]).tells("move", &["1 move r0 advance c6"]);
    lured("c6 hold post").set(&["battle.engage_range=0"]).tells("move|charge", &["1 move r0 advance c4"]);
}

#[test]
fn under_oppose_it_keeps_out_of_close_range_on_its_way() {
    let past = |order: &str| bound_for(scene(&[&format!("c2 {order} cavalry")], &["c5 hold post"]), "c9", &[]);
    past("oppose").set(&["battle.engage_range=0"]).turns(2).tells("move", &["1 move r0 advance c3"]);
    past("assault").set(&["battle.engage_range=0"]).turns(2).tells("move", &["1 move r0 advance c4"]);
}

#[test]
fn each_unit_that_reaches_its_exit_leaves_and_earns_its_points() {
    let escape = bound_for(scene(&["w2 assault cavalry infantry"], IDLE), "w0", &["exit = 'Red'", "points = 5"]);
    escape
        .turns(9)
        .tells("exit|gone|take|rout|end", &["1 exit r0", "2 exit r1", "2 gone A", "2 end army-gone 10:0 Red"]);
}

#[test]
fn nobody_else_leaves_there_or_holds_it() {
    let road = scene(&["w1 assault reed", "w0 hold post"], IDLE).turns(2);
    bound_for(road.clone(), "w0", &["exit = 'Red'", "points = 5"])
        .tells("exit|take|end", &["1 exit r0", "2 end last-turn 5:0 Red"]);
    bound_for(road, "w0", &["exit = 'Blue'", "points = 5"]).tells("exit|take|end", &["2 end last-turn 0:0 draw"]);
}

#[test]
fn an_army_that_has_left_loses_on_points_and_one_with_more_to_come_fights_on() {
    let flight = |red: &[&str]| {
        bound_for(scene(red, IDLE), "w0", &["exit = 'Red'", "points = 1"]).place("e10", &["points = 2"]).turns(4)
    };
    flight(&["w1 assault reed"]).tells("end", &["1 end army-gone 1:2 Blue"]);
    flight(&["w1 assault reed", "c0 hold post"])
        .set(&["army.1.brigade.B.arrives=4"])
        .tells("end", &["4 end last-turn 1:2 Blue"]);
}

#[test]
fn a_runner_finds_the_brigade_gone() {
    let gone = bound_for(scene(&["c8 assault reed", "w0 hold post"], IDLE), "c7", &["exit = 'Red'"]).turns(3);
    let recall = plan(&[("brigade == A", "oppose"), ("exited == 1 and not broken('A')", "assault")], "hold");
    gone.led(&recall, "runner-once").obedient().tells(
        "send|dismiss|exit",
        &["1 send A oppose 3", "1 exit r0", "2 send B assault 1", "3 dismiss A brigade-gone"],
    );
}

#[test]
fn cavalry_with_an_open_road_takes_it() {
    let open_road = r#"
        turns = 30
        field.place = [{ name = "Exit", sector = "west", band = 10, points = 100, exit = "Red" }]
        [[army]]
        name = "Red"
        plan = "assault"
        strategy = "perfect"
        brigade = [{ sector = "west", band = 2, order = "assault", objective = "Exit", units = [{ type = "cavalry", count = 3 }] }]
        [[army]]
        name = "Blue"
        plan = "hold"
        brigade = [{ sector = "east", band = 8, order = "hold", units = [{ type = "infantry", count = 6 }] }]
    "#;
    let scenario = fixtures::text(open_road, &[]);
    for number in 1..=50 {
        let outcome = Fought::by(&mut Engine::new(&scenario), &scenario, Luck::seeded(1).battle(number)).outcome;
        // Eight bands at two a turn, and 100 points for each of three units.
        assert_eq!(
            (outcome.winner, outcome.ending, outcome.turns, outcome.points.0),
            (Some(Side::First), Ending::ArmyGone, 4, [300, 0])
        );
    }
}
