//! What comes of a roll inside a battle: willful men, modifiers, opening orders and elites.

use super::scene::{IDLE, Scene, plan, scene, strategy};
use crate::battle::{BrigadeId, Event};
use crate::rules::Side;

/// A runner reaches the brigade in turn 1 with the order `sent`, and fails to move a man of this `character`.
fn defying(brigade: &str, sent: &str, character: &str) -> Scene {
    scene(&[brigade], &["c9 hold post"]).led(sent, "runner-once").willful(character).set(&["army.1.cinc.speed=5"])
}

#[test]
fn a_willful_man_does_what_his_character_wants_and_keeps_to_it() {
    for (character, first, later) in [
        ("brash", "assault", "assault"),
        ("unsure", "oppose", "oppose"),
        ("cautious", "hold", "hold"),
        ("cowardly", "retreat", "hold"),
    ] {
        let (brigade, sent) =
            if character == "brash" { ("c5 hold post", "oppose") } else { ("c5 oppose post", "assault") };
        let story = [&format!("1 stance A {first}")[..], &format!("2 stance A {later}")];
        defying(brigade, sent, character).turns(2).tells("stance A", &story);
    }
}

#[test]
fn a_coward_retreats_one_full_move_once() {
    defying("c5 oppose cavalry infantry", "assault", "cowardly")
        .turns(3)
        .tells("move", &["1 move r0 retreat c3", "1 move r1 retreat c4"]);
}

#[test]
fn a_coward_retreats_anew_for_each_runner() {
    let scene = defying("c5 hold infantry", "assault", "cowardly").led("assault", "runner-resend");
    scene.turns(2).tells("move", &["1 move r0 retreat c4", "2 move r0 retreat c3"]);
}

#[test]
fn a_coward_stops_at_the_edge_or_an_enemy_and_does_not_rout() {
    defying("c1 hold cavalry", "assault", "cowardly").tells("move|rout", &["1 move r0 retreat c0"]);
    let cut_off = defying("c5 hold cavalry", "assault", "cowardly").set(&["army.2.brigade.X.band=3"]);
    cut_off.tells("move|rout", &["1 move r0 retreat c4"]);
}

#[test]
fn a_coward_who_saves_face_assaults() {
    let scene = defying("c5 oppose infantry", "hold", "cowardly").set(&["rules.coward_assault=6"]);
    scene.tells("roll|move", &["1 roll A hold>assault", "1 move r0 advance c6"]);
}

const ROLLED: &[&str] = &["rules.opening_orders=rolled"];

#[test]
fn opening_orders_hold_unless_they_are_rolled() {
    let scene = scene(&["c2 hold post"], IDLE).willful("brash");
    scene.tells("roll|stance A", &["1 stance A hold"]);
    scene.set(ROLLED).tells("roll|stance A", &["0 roll A hold>assault", "0 roll X hold>assault", "1 stance A assault"]);
}

#[test]
fn personal_troops_and_the_perfect_control_take_no_opening_roll() {
    let scene = scene(&["c2 hold post", "c2 hold post"], IDLE).willful("brash").set(ROLLED);
    scene.set(&["army.1.cinc.troops=A"]).tells("roll", &["0 roll B hold>assault", "0 roll X hold>assault"]);
    scene.led("opening", "perfect").tells("roll", &["0 roll X hold>assault"]);
}

#[test]
fn the_modifiers_of_rules_army_and_brigade_add_up() {
    let scene = scene(&["c2 hold post", "c2 hold post"], IDLE).set(ROLLED);
    let scene = scene.set(&["rules.auto_obey=0", "rules.auto_fail=0"]);
    let scene = scene.set(&["rules.modifier=2", "army.1.modifier=-4", "army.1.brigade.A.modifier=1"]);
    let passing = |side, index| {
        scene.faces(|event| match event {
            Event::Roll { brigade, throw, reception, .. } if reception.passed => {
                (brigade == BrigadeId { side, index }).then_some(throw.total.natural)
            }
            _ => None,
        })
    };
    // Against a rating of 3, the sums are -1, -2 and 2.
    assert_eq!(passing(Side::First, 0), [1, 2, 3, 4]);
    assert_eq!(passing(Side::First, 1), [1, 2, 3, 4, 5]);
    assert_eq!(passing(Side::Second, 0), [1]);
}

const ELITES_PASS: &[&str] = &["rules.elite_modifier=-20"];

/// Under a man rated 3 who will not assault: a plain unit, one that outranks him, and one that does not.
fn guards() -> Scene {
    defying("c5 hold infantry infantry:4 infantry:3", "assault", "cautious").set(ELITES_PASS)
}

#[test]
fn an_elite_unit_rolls_if_it_outranks_its_brigadier() {
    guards().tells("elite|move", &["1 elite r1 passes", "1 move r1 advance c6"]);
    guards().set(&["rules.elite_must_outrank=false"]).tells("elite", &["1 elite r1 passes", "1 elite r2 passes"]);
}

#[test]
fn the_elite_rule_can_be_turned_off() {
    guards().set(&["rules.elites=false"]).tells("roll|elite|move", &["1 roll A assault>hold"]);
}

#[test]
fn elites_do_not_roll_when_their_brigadier_obeys() {
    guards().obedient().tells("roll|elite", &["1 roll A assault>assault"]);
}

#[test]
fn an_elite_roll_takes_its_own_modifier_and_no_other() {
    let passing = |sets: &[&str]| {
        guards().set(sets).faces(|event| match event {
            Event::EliteRoll { throw, follows_order: true, .. } => Some(throw.total.natural),
            _ => None,
        })
    };
    assert_eq!(passing(&["rules.elite_modifier=0", "rules.modifier=3", "army.1.modifier=2"]), [1, 2, 3, 4]);
    assert_eq!(passing(&["rules.elite_modifier=1"]), [1, 2, 3]);
    assert_eq!(passing(&["rules.elite_modifier=-2"]), [1, 2, 3, 4, 5, 6]);
    assert_eq!(passing(&["rules.elite_modifier=-3", "rules.die=8", "rules.auto_fail=8"]), [1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn each_elite_unit_has_its_own_die() {
    let scene = defying("c5 hold post:4 post:4", "assault", "cautious").set(&["rules.elite_modifier=1"]);
    assert_eq!(scene.stories("elite").len(), 4);
}

#[test]
fn an_elite_unit_keeps_the_order_until_the_next_reaches_its_brigadier() {
    let delivery = strategy(&[("turn == 1", "runner"), ("turn == 3", "ride")], "wait");
    let scene = guards().led(&plan(&[("turn < 3", "assault")], "oppose"), &delivery).turns(3);
    // Under Oppose it stays at c7, its longest range.
    scene.tells("visit|move r1", &["1 move r1 advance c6", "2 move r1 advance c7", "3 visit A oppose"]);
}

#[test]
fn a_coward_who_is_sent_hold_disobeys_and_an_elite_that_fails_retreats_with_him() {
    let scene = defying("c5 oppose infantry infantry:4", "hold", "cowardly");
    scene.set(ELITES_PASS).tells("elite|move", &["1 elite r1 passes", "1 move r0 retreat c4"]);
    let story = ["1 elite r1 fails", "1 move r0 retreat c4", "1 move r1 retreat c4"];
    scene.set(&["rules.elite_modifier=20"]).tells("elite|move", &story);
}

#[test]
fn a_brash_man_who_is_sent_assault_disobeys_only_if_a_failed_roll_counts() {
    let scene = defying("c5 hold infantry:4", "assault", "brash").set(ELITES_PASS);
    scene.tells("roll|elite", &["1 roll A assault>assault"]);
    scene.set(&["rules.disobeyed=failed-roll"]).tells("roll|elite", &["1 roll A assault>assault", "1 elite r0 passes"]);
}

#[test]
fn a_brigadier_is_with_his_first_unit_that_follows_him_or_else_his_first() {
    // The elite unit is at c6 after turn 1, one band beyond a runner's first turn.
    for (brigade, second) in
        [("c5 hold infantry:4 infantry", "2 send A assault 1"), ("c5 hold infantry:4", "2 send A assault 2")]
    {
        let scene = defying(brigade, "assault", "cautious").led("assault", "runner-resend").set(ELITES_PASS);
        scene.turns(2).tells("send", &["1 send A assault 1", second]);
    }
}
