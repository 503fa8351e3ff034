//! Wavering, morale, breaking, places and victory.

use super::scene::{IDLE, Scene, scene};
use crate::battle::Event;

/// Infantry on c4 that scores two hits a turn on Blue's brigade on c6.
fn under_fire(units: &str) -> Scene {
    scene(&["c4 hold infantry"], &[&format!("c6 hold {units}")]).without_luck()
}

#[test]
fn a_unit_wavers_at_its_share_of_hits_lost() {
    let scene = under_fire("post").turns(4).set(&["types.post.hits=10"]);
    scene.tells("waver", &["3 waver b0"]);
    scene.set(&["types.post.hits=8"]).tells("waver", &["2 waver b0"]);
    scene.set(&["battle.wavers_at=0.2"]).tells("waver", &["1 waver b0"]);
}

#[test]
fn a_wavering_unit_needs_the_morale_number_to_stand() {
    let standing = |scene: Scene| {
        scene.faces(|event| match event {
            Event::Morale { face, stands: true, .. } => Some(face.into()),
            _ => None,
        })
    };
    let scene = scene(&["c5 hold infantry"], &["c6 hold reed"]).set(&["battle.close_hit=1", "battle.easiest_hit=1"]);
    assert_eq!(standing(scene.set(&["battle.morale=6"])), [6]);
    assert_eq!(standing(scene), [4, 5, 6]);
}

const FLEES: &[&str] = &["battle.morale=7"];

#[test]
fn a_unit_that_fails_retreats_and_is_not_tested_again_unless_hit() {
    let scene = under_fire("reed").set(FLEES).turns(2);
    scene.tells("morale|move", &["1 morale b0 fails", "1 move b0 recoil c7"]);
    scene.set(&["types.reed.move=2"]).tells("move", &["1 move b0 recoil c8"]);
    scene.set(&["battle.retreat_moves=4"]).tells("move", &["1 move b0 recoil c10"]);
}

#[test]
fn a_unit_that_cannot_retreat_in_full_routs() {
    let story = ["1 rout b0 cannot-retreat"];
    under_fire("reed").set(FLEES).set(&["types.reed.move=5"]).tells("move|rout", &story);
    under_fire("reed").set(FLEES).set(&["types.reed.move=0"]).tells("move|rout", &story);
    scene(&["c4 hold infantry", "c7 hold post"], &["c6 hold reed"])
        .without_luck()
        .set(FLEES)
        .tells("move|rout", &story);
}

#[test]
fn a_unit_out_of_hits_routs_without_a_roll() {
    under_fire("reed").turns(3).tells("morale|rout", &["1 morale b0 passes", "2 rout b0 out-of-hits"]);
}

#[test]
fn a_brigade_breaks_at_its_share_and_the_rest_rout_with_it() {
    let four = under_fire("straw straw straw straw").turns(5).set(&["battle.army_breaks_at=1"]);
    four.tells("break|end", &["2 break X", "2 end army-broke 4:0 Red"]);
    four.set(&["battle.brigade_breaks_at=0.75"]).tells("break", &["3 break X"]);
    under_fire("straw straw straw").turns(5).tells("break", &["2 break X"]);
}

#[test]
fn an_army_breaks_at_its_share() {
    let four = under_fire("straw straw straw straw").turns(5).set(&["battle.brigade_breaks_at=1"]);
    four.tells("end", &["2 end army-broke 2:0 Red"]);
    four.set(&["battle.army_breaks_at=0.75"]).tells("end", &["3 end army-broke 3:0 Red"]);
}

#[test]
fn a_broken_army_loses_whatever_the_points() {
    let scene = under_fire("straw").place("w9", &["points = 9", "held_by = 'Blue'"]);
    scene.tells("end", &["1 end army-broke 1:9 Red"]);
}

#[test]
fn fire_is_all_at_once_and_points_decide_if_both_armies_break() {
    let scene = under_fire("infantry").turns(3).set(&["types.infantry.hits=2"]);
    scene.tells("end", &["1 end both-broke 1:1 draw"]);
    scene.place("w9", &["points = 2", "held_by = 'Blue'"]).tells("end", &["1 end both-broke 1:3 Blue"]);
}

#[test]
fn after_the_last_turn_routs_and_places_are_counted() {
    let scene = under_fire("straw straw straw straw straw").turns(2).place("w9", &["points = 3", "held_by = 'Blue'"]);
    scene.tells("end", &["2 end last-turn 2:3 Blue"]);
    scene.set(&["battle.rout_points=2"]).tells("end", &["2 end last-turn 4:3 Red"]);
    scene.set(&["field.place.1.points=2"]).tells("end", &["2 end last-turn 2:2 draw"]);
}

#[test]
fn a_place_is_taken_from_within_reach() {
    let from = |spot: &str| scene(&[&format!("{spot} hold post")], IDLE).place("c5", &[]);
    from("c4").tells("take", &["1 take Red"]);
    from("c3").tells("take", &[]);
    from("c3").set(&["battle.place_reach=2"]).tells("take", &["1 take Red"]);
    from("c4").set(&["battle.place_reach=0"]).tells("take", &[]);
}

#[test]
fn a_contested_place_stays_with_its_holder_until_he_is_gone() {
    let scene = under_fire("reed").place("c5", &["points = 3", "held_by = 'Blue'"]);
    scene.tells("take|end", &["1 end last-turn 0:3 Blue"]);
    scene.turns(2).tells("take|end", &["2 take Red", "2 end army-broke 4:0 Red"]);
}

#[test]
fn a_place_is_kept_after_marching_on() {
    let scene = scene(&["c0 assault cavalry"], &["c10 hold post"]).place("c2", &["points = 3"]).turns(3);
    scene.tells("take|end", &["1 take Red", "3 end last-turn 3:0 Red"]);
}
