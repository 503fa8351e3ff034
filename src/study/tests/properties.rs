//! The properties that keep the battle model from being noise. `docs/battle.md` lists them.

use super::*;
use crate::rules::Character;

const FIELDS: [&str; 2] = ["meeting", "ridge"];
const ORDERS: [&str; 3] = ["assault", "oppose", "hold"];

fn with_strategy(name: &str, strategy: &str) -> f64 {
    score(name, &[&format!("army.1.strategy={strategy}")])
}

fn plan_against(plan: &str, other: &str) -> f64 {
    score("meeting", &["army.*.strategy=perfect", &format!("army.1.plan={plan}"), &format!("army.2.plan={other}")])
}

#[test]
fn a_mirror_image_is_fair() {
    let meeting = fixtures::built_in("meeting", &[]);
    let score = run(&meeting, 1, 60_000).metric(Side::First, Metric::Score).unwrap();
    assert!(agrees(score, 0.5), "{score:?}");
}

#[test]
fn listing_the_brigades_in_reverse_moves_the_score_by_under_5_points() {
    for name in FIELDS {
        let mut scenario = fixtures::built_in(name, &[]);
        let before = score_of(&scenario);
        scenario.armies[Side::First].brigades.reverse();
        let after = score_of(&scenario);
        assert!((after - before).abs() < 5.0, "{name}: {before} and {after}");
    }
}

#[test]
fn no_order_is_always_right() {
    for order in ORDERS {
        let scores: Vec<f64> =
            ORDERS.iter().filter(|other| **other != order).map(|other| plan_against(order, other)).collect();
        assert!(scores.iter().any(|score| *score <= 55.0), "{order}: {scores:?}");
    }
}

#[test]
fn judgment_pays() {
    for order in ORDERS {
        let score = plan_against("adaptive", order);
        assert!(score >= 60.0, "against {order}: {score}");
    }
}

#[test]
fn friction_costs() {
    for name in FIELDS {
        for (better, worse) in [("perfect", "runner-resend"), ("shrewd", "silent")] {
            let lead = with_strategy(name, better) - with_strategy(name, worse);
            assert!(lead >= 10.0, "{name}: {better} leads {worse} by {lead}");
        }
    }
}

#[test]
fn ratings_count() {
    for name in FIELDS {
        let rated =
            |rating| score(name, &["army.1.strategy=runner-resend", &format!("army.1.brigade.*.rating={rating}")]);
        let scores = [1, 2, 3, 4].map(rated);
        assert!(scores.is_sorted_by(|a, b| a < b) && scores[3] - scores[0] >= 8.0, "{name}: {scores:?}");
    }
}

#[test]
fn battles_end() {
    for name in shipped() {
        let drawn = run(&fixtures::built_in(name, &[]), 1, 4000).metric(Side::First, Metric::Draw).unwrap();
        assert!(drawn.high < 0.15, "{name}: {drawn:?}");
    }
}

#[test]
fn strategy_is_a_real_choice() {
    let strategies = ["silent", "runner-once", "runner-resend", "ride-only", "ride-to-worst"];
    let score = |name, strategy| {
        let scenario = fixtures::built_in(name, &[&format!("army.1.strategy={strategy}")]);
        100.0 * run(&scenario, 1, 40_000).metric(Side::First, Metric::Score).unwrap().value
    };
    let scores: Vec<[f64; 5]> = shipped().map(|name| strategies.map(|strategy| score(name, strategy))).collect();
    for (index, strategy) in strategies.iter().enumerate() {
        // By more than sampling error could explain: four standard errors of a difference are at most 1.42 points.
        let is_beaten = |scores: &[f64; 5]| scores.iter().any(|other| *other > scores[index] + 1.5);
        assert!(scores.iter().any(is_beaten), "{strategy} is best everywhere: {scores:?}");
    }
}

#[test]
fn every_character_shows() {
    let mut shown = Vec::new();
    for name in shipped() {
        let scenario = fixtures::built_in(name, &[]);
        let tally = run(&scenario, 1, 4000).tally;
        for character in scenario.rules.characters.iter() {
            let kinds = tally.kinds(&scenario.rules).filter(|(man, _)| man.character == character);
            let (disobeyed, rolls) = kinds.fold((0, 0), |(part, whole), (_, sums)| {
                (part + sums.disobeyed.part(), whole + sums.disobeyed.whole())
            });
            shown.extend((rolls >= 1000 && disobeyed * 5 >= rolls).then_some(character));
        }
    }
    assert!(Character::WORDS.iter().all(|word| shown.contains(&Character::named(word))), "{shown:?}");
}

#[test]
fn scores_agree_with_two_independent_implementations() {
    // They had the `ridge`, `adaptive` and `shrewd` that are kept as test data.
    let (plan, shrewd) = ("army.*.plan=tests/data/trial-plan.toml", "tests/data/trial-strategy.toml");
    let strategies = ["silent", "runner-once", "runner-resend", "ride-only", "ride-to-worst", shrewd, "perfect"];
    let table = [
        ("meeting", shrewd, [33, 37, 43, 63, 48, 50, 62]),
        ("tests/data/release-0.1/ridge.toml", "runner-resend", [36, 47, 38, 74, 60, 62, 79]),
    ];
    for (name, opponent, expected) in table {
        for (strategy, expected) in strategies.iter().zip(expected) {
            let score =
                score(name, &[plan, &format!("army.1.strategy={strategy}"), &format!("army.2.strategy={opponent}")]);
            assert!((score - f64::from(expected)).abs() <= 3.0, "{name}, {strategy}: {score}");
        }
    }
}

#[test]
fn a_brash_man_ruins_the_plan_at_kolin() {
    let steady = score("kolin", &["army.1.brigade.Right Wing.character=cautious"]);
    assert!(steady - score("kolin", &[]) >= 10.0);
}
