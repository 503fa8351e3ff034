use crate::dice::Total;
use crate::rules::*;
use crate::scenario::fixtures::rules;

fn man(rating: Rating, character: Character) -> Brigadier {
    Brigadier { rating, character }
}

fn verdict(brigadier: Brigadier, natural: i16, rules: &Rules) -> Verdict {
    let roll = OrderRoll::new(brigadier, Order::Hold, rules);
    roll.judge(Total { natural, doubles: false }, rules.modifier.into(), &Given::default())
}

/// A letter for each total, from the lowest: he **p**asses, is **w**illful, **a**ssaults to save face, or **r**erolls.
fn by_face(brigadier: Brigadier, switches: &[&str]) -> String {
    let rules = &rules(switches);
    let letter = |natural| match verdict(brigadier, natural, rules).response(rules) {
        Response::Reroll => 'r',
        Response::Does(Conduct::Assault) => 'a',
        Response::Obeys => 'p',
        Response::Willful => 'w',
        other => panic!("no switch gives {other:?}"),
    };
    rules.dice.naturals().into_iter().map(letter).collect()
}

/// What he does on `face`, whether he passed, and whether he disobeyed.
fn reception(brigadier: Brigadier, sent: Order, face: i16, switches: &[&str]) -> (Conduct, bool, bool) {
    let rules = &rules(switches);
    let response = verdict(brigadier, face, rules).response(rules);
    let reception = OrderRoll::new(brigadier, sent, rules).receive(response, Conduct::Hold, |_| 0);
    (reception.conduct, reception.passed, reception.disobeyed)
}

#[test]
fn with_several_dice_the_switches_count_totals() {
    assert_eq!(by_face(man(4, Character::COWARDLY), &["dice=2d6"]), "pppwwwwwwwa");
    assert_eq!(by_face(man(1, Character::UNSURE), &["dice=2d6", "auto_obey=2", "modifier=-3"]), "pppwwwwwwww");
    // These dice total 0, 5 or 10.
    assert_eq!(by_face(man(1, Character::UNSURE), &["dice=2d{0,5}", "auto_obey=2"]), "ppw");
}

#[test]
fn the_die_sets_the_faces_and_the_highest_still_fails() {
    assert_eq!(by_face(man(3, Character::UNSURE), &[]), "pppwww");
    assert_eq!(by_face(man(5, Character::UNSURE), &["die=4"]), "pppw");
    assert_eq!(by_face(man(5, Character::UNSURE), &["die=2"]), "pw");
    assert_eq!(by_face(man(4, Character::COWARDLY), &["die=10"]), "ppppwwwwwa");
}

#[test]
fn a_tie_obeys_is_willful_or_is_rolled_again() {
    assert_eq!(by_face(man(3, Character::UNSURE), &["tie=obeys"]), "pppwww");
    assert_eq!(by_face(man(3, Character::UNSURE), &["tie=willful"]), "ppwwww");
    assert_eq!(by_face(man(3, Character::UNSURE), &["tie=reroll"]), "pprwww");
}

#[test]
fn an_automatic_face_is_never_a_tie() {
    assert_eq!(by_face(man(1, Character::UNSURE), &["tie=willful"]), "pwwwww");
    assert_eq!(by_face(man(1, Character::UNSURE), &["tie=reroll"]), "pwwwww");
    assert_eq!(by_face(man(5, Character::UNSURE), &["tie=reroll", "modifier=-1"]), "pppppw");
}

#[test]
fn plus_is_harder_and_automatic_faces_are_natural() {
    assert_eq!(by_face(man(3, Character::UNSURE), &["modifier=1"]), "ppwwww");
    assert_eq!(by_face(man(3, Character::UNSURE), &["modifier=-1"]), "ppppww");
    assert_eq!(by_face(man(3, Character::UNSURE), &["modifier=1", "tie=reroll"]), "prwwww");
    assert_eq!(by_face(man(5, Character::UNSURE), &["modifier=20"]), "pwwwww");
    assert_eq!(by_face(man(1, Character::UNSURE), &["modifier=-20"]), "pppppw");
}

#[test]
fn auto_obey_counts_the_lowest_faces() {
    assert_eq!(by_face(man(1, Character::UNSURE), &["auto_obey=3"]), "pppwww");
    assert_eq!(by_face(man(1, Character::UNSURE), &["auto_obey=0", "modifier=1"]), "wwwwww");
    assert_eq!(by_face(man(1, Character::UNSURE), &["auto_obey=0", "tie=reroll"]), "rwwwww");
}

#[test]
fn auto_fail_counts_the_highest_faces() {
    assert_eq!(by_face(man(5, Character::UNSURE), &["auto_fail=3"]), "pppwww");
    assert_eq!(by_face(man(5, Character::UNSURE), &["auto_fail=0", "modifier=-1"]), "pppppp");
}

#[test]
fn a_cowards_assault_comes_before_every_other_step() {
    assert_eq!(by_face(man(2, Character::COWARDLY), &[]), "ppwwwa");
    assert_eq!(by_face(man(2, Character::COWARDLY), &["coward_assault=0"]), "ppwwww");
    assert_eq!(by_face(man(4, Character::COWARDLY), &["coward_assault=3"]), "pppaaa");
    assert_eq!(by_face(man(4, Character::COWARDLY), &["coward_assault=6"]), "aaaaaa");
    assert_eq!(by_face(man(4, Character::COWARDLY), &["auto_fail=0", "modifier=-5"]), "pppppa");
    assert_eq!(by_face(man(4, Character::CAUTIOUS), &["coward_assault=6"]), "ppppww");
}

#[test]
fn each_verdict_names_the_step_that_decided() {
    let verdicts = |switches: &[&str]| {
        let rules = &rules(switches);
        (1..=6).map(|face| verdict(man(3, Character::BRASH), face, rules).label(rules)).collect::<Vec<_>>()
    };
    assert_eq!(verdicts(&[]), ["always-passes", "below", "tie-passes", "above", "above", "always-fails"]);
    assert_eq!(verdicts(&["tie=willful"])[2], "tie-fails");
}

#[test]
fn a_willful_man_does_what_his_character_wants() {
    let conducts = [Character::BRASH, Character::UNSURE, Character::CAUTIOUS, Character::COWARDLY]
        .map(|kind| reception(man(1, kind), Order::Oppose, 3, &[]).0);
    assert_eq!(conducts, [Conduct::Assault, Conduct::Oppose, Conduct::Hold, Conduct::Retreat]);
    assert_eq!(conducts.map(Conduct::lasting), [Order::Assault, Order::Oppose, Order::Hold, Order::Hold]);
}

#[test]
fn disobeying_is_doing_something_else_or_any_failed_roll() {
    // The man, the order, the face; then what he does, whether he passed, and whether it differs from the order.
    for (brigadier, sent, face, conduct, passed, differs) in [
        (man(2, Character::BRASH), Order::Hold, 2, Conduct::Hold, true, false),
        (man(2, Character::BRASH), Order::Hold, 3, Conduct::Assault, false, true),
        (man(2, Character::BRASH), Order::Assault, 3, Conduct::Assault, false, false),
        (man(2, Character::COWARDLY), Order::Hold, 3, Conduct::Retreat, false, true),
        (man(2, Character::COWARDLY), Order::Hold, 6, Conduct::Assault, false, true),
        (man(2, Character::COWARDLY), Order::Assault, 6, Conduct::Assault, false, false),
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
            let switches = [("die", die), ("auto_obey", auto_obey), ("auto_fail", auto_fail), ("max_rating", 20)];
            let switches = switches.map(|(key, value)| format!("{key}={value}"));
            let rules = &rules(&[&switches.each_ref().map(String::as_str)[..], &[&format!("tie={tie}")]].concat());
            for (brigadier, added) in rules.men().flat_map(|man| [-60, -1, 0, 1, 60].map(|added| (man, added))) {
                let (roll, nothing) = (OrderRoll::new(brigadier, Order::Hold, rules), Given::default());
                let judged = rules.dice.totals().iter().map(|(total, _)| (*total, roll.judge(*total, added, &nothing)));
                let faces: Vec<_> = judged.filter(|(_, verdict)| verdict.response(rules) != Response::Reroll).collect();
                let draw = |drawn| {
                    RollOdds::new(roll, added, &nothing).draw(|count| {
                        assert_eq!(count, faces.len() as u128, "{roll:?}");
                        drawn
                    })
                };
                assert!(!faces.is_empty(), "{roll:?}");
                assert_eq!((0..faces.len() as u128).map(draw).collect::<Vec<_>>(), faces, "{roll:?}");
            }
        }
    }
}

#[test]
fn an_elite_unit_rolls_only_if_it_outranks_its_brigadier() {
    let rolls = |switches: &[&str]| [2, 3, 4].map(|elite| elite_rolls(elite, 3, &rules(switches)));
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
    assert_eq!(ratings(Character::BRASH, &[]), [1, 2, 3, 4, 5, 1]);
    assert_eq!(ratings(Character::BRASH, &["rating_table=[5, 2, 2]"]), [5, 2, 2]);
    assert_eq!(
        characters(1, &[]),
        [
            Character::COWARDLY,
            Character::CAUTIOUS,
            Character::CAUTIOUS,
            Character::UNSURE,
            Character::UNSURE,
            Character::BRASH
        ]
    );
    assert_eq!(characters(1, &["character_table=[brash, cowardly]"]), [Character::BRASH, Character::COWARDLY]);
}

#[test]
fn a_rolled_rating_is_cut_to_his_cap() {
    assert_eq!(ratings(Character::COWARDLY, &[]), [1, 2, 3, 4, 4, 1]);
    assert_eq!(ratings(Character::COWARDLY, &["coward_max_rating=2"]), [1, 2, 2, 2, 2, 1]);
    assert_eq!(ratings(Character::BRASH, &["coward_max_rating=2"]), [1, 2, 3, 4, 5, 1]);
    assert_eq!(ratings(Character::BRASH, &["max_rating=3"]), [1, 2, 3, 3, 3, 1]);
    assert_eq!(ratings(Character::COWARDLY, &["max_rating=3"]), [1, 2, 3, 3, 3, 1]);
    assert_eq!(ratings(Character::BRASH, &["max_rating=9", "rating_table=[9]"]), [9]);
}

#[test]
fn a_man_rated_above_the_cowards_cap_is_no_coward() {
    assert_eq!(
        characters(5, &[]),
        [Character::CAUTIOUS, Character::CAUTIOUS, Character::UNSURE, Character::UNSURE, Character::BRASH]
    );
    assert_eq!(characters(4, &[])[0], Character::COWARDLY);
    assert_eq!(characters(5, &["coward_max_rating=5"])[0], Character::COWARDLY);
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
