use super::*;
use crate::scenario::fixtures::rules;
use crate::source::Word;

use Character::{Brash, Cautious, Cowardly, Unsure};

fn man(rating: Rating, character: Character) -> Brigadier {
    Brigadier { rating, character }
}

/// A letter for each face, from the lowest: he **p**asses, is **w**illful, **a**ssaults to save face, or **r**erolls.
fn by_face(brigadier: Brigadier, switches: &[&str]) -> String {
    let rules = &rules(switches);
    let order_roll = OrderRoll { brigadier, modifier: rules.modifier, rules };
    let letter = |face| match order_roll.judge(face) {
        None => 'r',
        Some(Verdict::SavesFace) => 'a',
        Some(verdict) if verdict.passed() => 'p',
        Some(_) => 'w',
    };
    (1..=rules.die).map(letter).collect()
}

/// What he does on `face`, whether he passed, and whether he disobeyed.
fn reception(brigadier: Brigadier, sent: Order, face: u8, switches: &[&str]) -> (Conduct, bool, bool) {
    let order_roll = OrderRoll { brigadier, modifier: 0, rules: &rules(switches) };
    let Reception { conduct, passed, disobeyed } = order_roll.receive(sent, order_roll.judge(face).unwrap());
    (conduct, passed, disobeyed)
}

#[test]
fn the_die_sets_the_faces_and_the_highest_still_fails() {
    assert_eq!(by_face(man(3, Unsure), &[]), "pppwww");
    assert_eq!(by_face(man(5, Unsure), &["die=4"]), "pppw");
    assert_eq!(by_face(man(5, Unsure), &["die=2"]), "pw");
    assert_eq!(by_face(man(4, Cowardly), &["die=10"]), "ppppwwwwwa");
}

#[test]
fn a_tie_obeys_is_willful_or_is_rolled_again() {
    assert_eq!(by_face(man(3, Unsure), &["tie=obeys"]), "pppwww");
    assert_eq!(by_face(man(3, Unsure), &["tie=willful"]), "ppwwww");
    assert_eq!(by_face(man(3, Unsure), &["tie=reroll"]), "pprwww");
}

#[test]
fn an_automatic_face_is_never_a_tie() {
    assert_eq!(by_face(man(1, Unsure), &["tie=willful"]), "pwwwww");
    assert_eq!(by_face(man(1, Unsure), &["tie=reroll"]), "pwwwww");
    assert_eq!(by_face(man(5, Unsure), &["tie=reroll", "modifier=-1"]), "pppppw");
}

#[test]
fn plus_is_harder_and_automatic_faces_are_natural() {
    assert_eq!(by_face(man(3, Unsure), &["modifier=1"]), "ppwwww");
    assert_eq!(by_face(man(3, Unsure), &["modifier=-1"]), "ppppww");
    assert_eq!(by_face(man(3, Unsure), &["modifier=1", "tie=reroll"]), "prwwww");
    assert_eq!(by_face(man(5, Unsure), &["modifier=20"]), "pwwwww");
    assert_eq!(by_face(man(1, Unsure), &["modifier=-20"]), "pppppw");
}

#[test]
fn auto_obey_counts_the_lowest_faces() {
    assert_eq!(by_face(man(1, Unsure), &["auto_obey=3"]), "pppwww");
    assert_eq!(by_face(man(1, Unsure), &["auto_obey=0", "modifier=1"]), "wwwwww");
    assert_eq!(by_face(man(1, Unsure), &["auto_obey=0", "tie=reroll"]), "rwwwww");
}

#[test]
fn auto_fail_counts_the_highest_faces() {
    assert_eq!(by_face(man(5, Unsure), &["auto_fail=3"]), "pppwww");
    assert_eq!(by_face(man(5, Unsure), &["auto_fail=0", "modifier=-1"]), "pppppp");
}

#[test]
fn a_cowards_assault_comes_before_every_other_step() {
    assert_eq!(by_face(man(2, Cowardly), &[]), "ppwwwa");
    assert_eq!(by_face(man(2, Cowardly), &["coward_assault=0"]), "ppwwww");
    assert_eq!(by_face(man(4, Cowardly), &["coward_assault=3"]), "pppaaa");
    assert_eq!(by_face(man(4, Cowardly), &["coward_assault=6"]), "aaaaaa");
    assert_eq!(by_face(man(4, Cowardly), &["auto_fail=0", "modifier=-5"]), "pppppa");
    assert_eq!(by_face(man(4, Cautious), &["coward_assault=6"]), "ppppww");
}

#[test]
fn each_verdict_names_the_step_that_decided() {
    let verdicts = |switches: &[&str]| {
        let order_roll = OrderRoll { brigadier: man(3, Brash), modifier: 0, rules: &rules(switches) };
        order_roll.faces().map(|(_, verdict)| verdict.word()).collect::<Vec<_>>()
    };
    assert_eq!(verdicts(&[]), ["always-passes", "below", "tie-passes", "above", "above", "always-fails"]);
    assert_eq!(verdicts(&["tie=willful"])[2], "tie-fails");
}

#[test]
fn a_willful_man_does_what_his_character_wants() {
    let conducts = [Brash, Unsure, Cautious, Cowardly].map(|kind| reception(man(1, kind), Order::Oppose, 3, &[]).0);
    assert_eq!(conducts, [Conduct::Assault, Conduct::Oppose, Conduct::Hold, Conduct::Retreat]);
    assert_eq!(conducts.map(Conduct::lasting), [Order::Assault, Order::Oppose, Order::Hold, Order::Hold]);
}

#[test]
fn disobeying_is_doing_something_else_or_any_failed_roll() {
    // The man, the order, the face; then what he does, whether he passed, and whether it differs from the order.
    for (brigadier, sent, face, conduct, passed, differs) in [
        (man(2, Brash), Order::Hold, 2, Conduct::Hold, true, false),
        (man(2, Brash), Order::Hold, 3, Conduct::Assault, false, true),
        (man(2, Brash), Order::Assault, 3, Conduct::Assault, false, false),
        (man(2, Cowardly), Order::Hold, 3, Conduct::Retreat, false, true),
        (man(2, Cowardly), Order::Hold, 6, Conduct::Assault, false, true),
        (man(2, Cowardly), Order::Assault, 6, Conduct::Assault, false, false),
    ] {
        assert_eq!(reception(brigadier, sent, face, &[]), (conduct, passed, differs));
        assert_eq!(reception(brigadier, sent, face, &["disobeyed=failed-roll"]), (conduct, passed, !passed));
    }
}

#[test]
fn rolling_gives_exactly_the_faces_that_the_odds_count() {
    let automatic = [(0, 0), (1, 1), (2, 0)];
    for (die, tie) in [2, 6, 20].into_iter().flat_map(|die| ["obeys", "willful", "reroll"].map(|tie| (die, tie))) {
        for (auto_obey, auto_fail) in automatic {
            let rules = &Rules { die, auto_obey, auto_fail, ..rules(&[&format!("tie={tie}")]) };
            for brigadier in (1..=20).flat_map(|rating| [man(rating, Brash), man(rating, Cowardly)]) {
                for modifier in [-60, -1, 0, 1, 60] {
                    let order_roll = OrderRoll { brigadier, modifier, rules };
                    let faces: Vec<_> = order_roll.faces().collect();
                    let roll = |drawn| {
                        order_roll.roll(|count| {
                            assert_eq!(count, faces.len(), "{order_roll:?}");
                            drawn
                        })
                    };
                    assert!(!faces.is_empty(), "{order_roll:?}");
                    assert_eq!((0..faces.len()).map(roll).collect::<Vec<_>>(), faces, "{order_roll:?}");
                }
            }
        }
    }
}

#[test]
fn an_elite_unit_rolls_only_if_it_outranks_its_brigadier() {
    let rolls = |switches: &[&str]| [2, 3, 4].map(|elite| elite_rolls(elite, man(3, Brash), &rules(switches)));
    assert_eq!(rolls(&[]), [false, false, true]);
    assert_eq!(rolls(&["elite_must_outrank=false"]), [true; 3]);
    assert_eq!(rolls(&["elites=false"]), [false; 3]);
    assert_eq!(rolls(&["elites=false", "elite_must_outrank=false"]), [false; 3]);
}

#[test]
fn an_elite_roll_heeds_its_own_modifier_alone() {
    let following = |elite, switches: &[&str]| {
        let rules = rules(switches);
        (1..=6).filter(|face| elite_follows_order(elite, *face, &rules)).collect::<Vec<_>>()
    };
    assert_eq!(following(4, &[]), [1, 2, 3, 4]);
    assert_eq!(following(4, &["modifier=2", "tie=willful", "auto_fail=4"]), [1, 2, 3, 4]);
    assert_eq!(following(4, &["elite_modifier=1"]), [1, 2, 3]);
    assert_eq!(following(4, &["elite_modifier=-2"]), [1, 2, 3, 4, 5, 6]);
    assert_eq!(following(4, &["elite_modifier=4"]), [0; 0]);
}

/// The rating that each face gives a man of that character.
fn ratings(character: Character, switches: &[&str]) -> Vec<Rating> {
    let (recruit, rules) = (Recruit { rating: None, character: Some(character), is_cut: false }, rules(switches));
    let on = |face| recruit.appoint(&rules, |_| face, |_| panic!("his character is stated")).rating;
    (0..rules.rating_table.len()).map(on).collect()
}

/// The character that each face gives a man of that rating.
fn characters(rating: Rating, switches: &[&str]) -> Vec<Character> {
    let (recruit, rules) = (Recruit { rating: Some(rating), character: None, is_cut: false }, rules(switches));
    let faces = recruit.characters(&rules).count();
    let on = |face| {
        let die = |count| {
            assert_eq!(count, faces);
            face
        };
        recruit.appoint(&rules, |_| panic!("his rating is stated"), die).character
    };
    (0..faces).map(on).collect()
}

#[test]
fn a_new_man_is_read_off_the_tables() {
    assert_eq!(ratings(Brash, &[]), [1, 2, 3, 4, 5, 1]);
    assert_eq!(ratings(Brash, &["rating_table=[5, 2, 2]"]), [5, 2, 2]);
    assert_eq!(characters(1, &[]), [Cowardly, Cautious, Cautious, Unsure, Unsure, Brash]);
    assert_eq!(characters(1, &["character_table=[brash, cowardly]"]), [Brash, Cowardly]);
}

#[test]
fn a_rolled_rating_is_cut_to_his_cap() {
    assert_eq!(ratings(Cowardly, &[]), [1, 2, 3, 4, 4, 1]);
    assert_eq!(ratings(Cowardly, &["coward_max_rating=2"]), [1, 2, 2, 2, 2, 1]);
    assert_eq!(ratings(Brash, &["coward_max_rating=2"]), [1, 2, 3, 4, 5, 1]);
    assert_eq!(ratings(Brash, &["max_rating=3"]), [1, 2, 3, 3, 3, 1]);
    assert_eq!(ratings(Cowardly, &["max_rating=3"]), [1, 2, 3, 3, 3, 1]);
    assert_eq!(ratings(Brash, &["max_rating=9", "rating_table=[9]"]), [9]);
}

#[test]
fn a_man_rated_above_the_cowards_cap_is_no_coward() {
    assert_eq!(characters(5, &[]), [Cautious, Cautious, Unsure, Unsure, Brash]);
    assert_eq!(characters(4, &[])[0], Cowardly);
    assert_eq!(characters(5, &["coward_max_rating=5"])[0], Cowardly);
}

#[test]
fn runners_are_limited_by_the_ruling() {
    // None yet; one on the road; one who has arrived.
    let allowed = |ruling| [(0, 0), (1, 1), (0, 1)].map(|(out, sent)| may_send_runner(out, sent, &rules(ruling)));
    assert_eq!(allowed(&[]), [true, false, true]);
    assert_eq!(allowed(&["runners=one-per-turn"]), [true, true, true]);
    assert_eq!(allowed(&["runners=one-per-battle"]), [true, false, false]);
}

#[test]
fn a_journey_is_rounded_up_and_takes_at_least_a_turn() {
    let (distances, slow) = ([0, 1, 3, 4, 6, 7], rules(&["runner_extra_turns=2"]));
    assert_eq!(distances.map(|distance| ride_turns(distance, 3)), [1, 1, 1, 2, 2, 3]);
    assert_eq!(distances.map(|distance| journey_turns(distance, 3, &rules(&[]))), [1, 1, 1, 2, 2, 3]);
    assert_eq!(distances.map(|distance| journey_turns(distance, 3, &slow)), [3, 3, 3, 4, 4, 5]);
    // Corner to corner of the largest field: 63 + 31 × 64.
    assert_eq!(journey_turns(2047, 1, &slow), 2049);
}
