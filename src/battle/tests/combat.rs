//! The dice of fire and melee, and each setting that changes them.

use super::scene::{Scene, scene};

const COVER: &[&str] = &["cover = true"];

/// Infantry that shoots at a post on c5.
fn shooting(spot_and_order: &str) -> Scene {
    scene(&[&format!("{spot_and_order} infantry")], &["c5 hold post"])
}

#[track_caller]
fn fires(scene: &Scene, sets: &[&str], dice: &str) {
    scene.set(sets).tells("fire", &[&format!("1 fire r0 b0 {dice}")]);
}

#[test]
fn range_sets_the_number_needed() {
    fires(&shooting("c4 hold"), &[], "2d4");
    fires(&shooting("c4 hold"), &["battle.close_hit=3"], "2d3");
    fires(&shooting("c3 hold"), &[], "2d5");
    fires(&shooting("c3 hold"), &["battle.long_hit=3"], "2d3");
    fires(&shooting("c3 hold"), &["battle.close_range=2"], "2d4");
    shooting("c2 hold").tells("fire", &[]);
}

#[test]
fn fire_reaches_into_the_next_sector() {
    shooting("w5 hold").tells("fire", &[]);
    fires(&shooting("w5 hold"), &["field.sector_width=2"], "2d5");
    fires(&shooting("w5 hold"), &["field.sector_width=1"], "2d4");
}

#[test]
fn moving_makes_fire_harder() {
    fires(&shooting("c3 assault"), &[], "2d5");
    fires(&shooting("c3 assault"), &["battle.moved_penalty=2"], "2d6");
}

#[test]
fn the_cover_of_the_target_makes_fire_harder() {
    fires(&shooting("c4 hold").place("c5", COVER), &[], "2d5");
    fires(&shooting("c4 hold").place("c5", COVER), &["battle.cover_penalty=2"], "2d6");
    fires(&shooting("c4 hold").place("c4", COVER).place("c5", &[]), &[], "2d4");
}

#[test]
fn a_six_always_hits_and_a_one_never_does() {
    fires(&shooting("c2 assault").place("c5", COVER), &[], "2d6");
    fires(&shooting("c2 assault").place("c5", COVER), &["battle.hardest_hit=5"], "2d5");
    fires(&shooting("c4 hold"), &["battle.close_hit=1"], "2d2");
    fires(&shooting("c4 hold"), &["battle.close_hit=1", "battle.easiest_hit=3"], "2d3");
}

#[test]
fn a_wavering_unit_fires_fewer_dice_from_the_next_turn() {
    let duel = scene(&["c4 hold infantry"], &["c5 hold infantry"]).without_luck().turns(2);
    let (duel, first) = (duel.set(&["types.infantry.fire=3"]), "1 fire b0 r0 3d1");
    duel.tells("fire b0", &[first, "2 fire b0 r0 2d1"]);
    duel.set(&["battle.wavering_dice=2"]).tells("fire b0", &[first, "2 fire b0 r0 1d1"]);
    duel.set(&["battle.wavering_dice=4"]).tells("fire b0", &[first]);
}

#[test]
fn fire_goes_to_the_nearest_and_spreads_by_lot() {
    scene(&["c4 hold artillery artillery"], &["c7 hold post", "c6 hold post post"])
        .tells_each("fire", &[&["1 fire r0 b1 2d5", "1 fire r1 b2 2d5"], &["1 fire r0 b2 2d5", "1 fire r1 b1 2d5"]]);
}

/// Cavalry that charges `target` on c6. Close fire always hits, so that it is known who wavers in the melee.
fn charging(others: &[&str], target: &str) -> Scene {
    let red = [&["c4 assault cavalry"], others].concat();
    scene(&red, &[&format!("c6 hold {target}")]).set(&["battle.close_hit=1", "battle.easiest_hit=1", "battle.morale=1"])
}

#[track_caller]
fn fights(scene: &Scene, sets: &[&str], charger: &str, defender: &str) {
    scene.set(sets).tells("melee", &[&format!("1 melee r0 b0 {charger}"), &format!("1 melee b0 r0 {defender}")]);
}

#[test]
fn a_charger_adds_its_impetus() {
    fights(&charging(&[], "cavalry"), &[], "5d4", "3d4");
    fights(&charging(&[], "artillery"), &["battle.melee_hit=2"], "5d2", "1d2");
}

#[test]
fn steady_infantry_is_harder_for_cavalry() {
    fights(&charging(&[], "infantry"), &[], "5d5", "3d4");
    fights(&charging(&[], "infantry"), &["battle.melee_cavalry_penalty=2"], "5d6", "3d4");
    let shaken = charging(&["c7 hold artillery"], "infantry");
    fights(&shaken, &["types.artillery.fire=3"], "5d3", "3d5");
}

#[test]
fn a_charger_shaken_by_fire_fights_worse_and_is_easier_to_hit() {
    let scene = charging(&[], "artillery").set(&["types.artillery.fire=3"]);
    fights(&scene, &[], "5d5", "1d3");
    fights(&scene, &["battle.melee_wavering_penalty=2"], "5d6", "1d3");
    fights(&scene, &["battle.melee_wavering_bonus=2"], "5d5", "1d2");
}

#[test]
fn cover_helps_only_the_defender_in_melee() {
    let scene = charging(&[], "cavalry").place("c5", COVER).place("c6", COVER);
    fights(&scene, &[], "5d5", "3d4");
    fights(&scene, &["battle.melee_cover_penalty=2"], "5d6", "3d4");
}

#[test]
fn a_charged_unit_fires_at_and_fights_its_first_charger() {
    let scene = charging(&["c8 assault cavalry"], "infantry");
    scene.tells("fire|melee", &["1 fire b0 r0 2d1", "1 melee r0 b0 5d5", "1 melee r1 b0 5d5", "1 melee b0 r0 3d4"]);
    scene.set(&["types.cavalry.hits=2"]).tells("fire|melee", &["1 fire b0 r0 2d1", "1 melee r1 b0 5d5"]);
}

#[test]
fn a_wavering_unit_that_is_charged_does_not_fire() {
    // The guns are out of its range, and the cavalry comes within it in turn 2.
    let scene = scene(&["c1 assault cavalry", "c9 hold artillery"], &["c5 hold infantry"]).without_luck().turns(2);
    let first = "1 fire b0 r0 2d1";
    scene.tells("fire b0", &[first, "2 fire b0 r0 2d1"]);
    scene.set(&["types.artillery.fire=3"]).tells("fire b0", &[first]);
}

#[test]
fn a_charger_who_is_charged_fights_only_its_own_target() {
    // If Blue moves first, r0 is charged where it stands.
    scene(&["c4 assault cavalry"], &["c5 hold post", "c2 assault cavalry"]).tells_each(
        "melee",
        &[&["1 melee r0 b0 5d5", "1 melee b1 r0 5d4"], &["1 melee r0 b1 3d4", "1 melee b1 r0 5d4"]],
    );
}
