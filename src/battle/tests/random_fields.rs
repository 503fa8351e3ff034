//! Random scenarios with arrivals, objectives, exits, ground, Withdraw and victory rows, under the referee.
//!
//! He checks that no unit stands on impassable ground or exceeds its room, that none acts or is hit unless it is on
//! the field, and that every unit is accounted for.

use std::cell::RefCell;

use proptest::prelude::{Strategy, any};

use super::Fought;
use super::referee::{Seen, judge};
use crate::battle::Event;
use crate::dice::Luck;
use crate::engine::Engine;
use crate::rules::{Order, Side};
use crate::scenario::arbitrary::{self, with_field_rules, with_house_rules};
use crate::scenario::{Scenario, fixtures};

/// Each must come up several times, or the check that goes with it proves little.
const CASES: &[&str] = &[
    "arrives",
    "arrives beside an enemy",
    "arrives beside full ground",
    "fails its roll to arrive",
    "finds no room to arrive",
    "opening roll on arrival",
    "has no enemy to go for",
    "heads for its objective",
    "stays on its objective",
    "is drawn from its objective",
    "exits",
    "exits after melee",
    "exit is not taken",
    "personal troops leave their CinC",
    "brigade-gone",
    "ground delays a runner",
    "enters ground over several turns",
    "charges into costly ground",
    "pays its way to the rear",
    "takes the last room",
    "routs with its back to impassable ground",
    "routs with its back to full ground",
    "fires at ground that covers",
    "withdraws to its exit",
    "withdraws to its baseline",
    "withdraws round ground",
    "fires under Withdraw",
    "two victory rows hold",
    "victory row comes before a break",
    "victory",
    "army-gone",
];

fn battles(scenario: &Scenario, seed: u64, count: u64) -> impl Iterator<Item = Fought> {
    let mut engine = Engine::new(scenario);
    (1..=count).map(move |number| Fought::by(&mut engine, scenario, Luck::seeded(seed).battle(number)))
}

/// Calls `check` with each scenario that loads, and a seed.
fn for_random(cases: u32, scenarios: impl Strategy<Value = String>, check: impl FnMut(&str, &Scenario, u64)) {
    let check = RefCell::new(check);
    let result = arbitrary::runner(cases).run(&(scenarios, any::<u64>()), |(text, seed)| {
        match fixtures::try_text(&text, &[]) {
            Ok(scenario) => check.borrow_mut()(&text, &scenario, seed),
            Err(problems) => assert!(problems.first_cause().contains("for ever"), "{problems}"),
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn random_battles_on_random_fields_keep_every_rule() {
    let mut seen = Seen::default();
    for_random(2000, with_field_rules(arbitrary::scenario()), |_, scenario, seed| {
        battles(scenario, seed, 2).for_each(|battle| judge(scenario, &battle, &mut seen));
    });
    let rare: Vec<_> = CASES.iter().filter(|case| seen.cases.get(*case).is_none_or(|count| *count < 5)).collect();
    assert!(rare.is_empty(), "{rare:?} hardly came up: {:#?}", seen.cases);
    for kind in ["arrival", "first to arrive"] {
        let (excess, variance) = seen.luck[kind];
        assert!(excess.abs() < 4.0 * variance.sqrt(), "{kind} dice are off by {excess}, with variance {variance}");
    }
}

#[test]
fn they_keep_them_under_house_rules_too() {
    let mut seen = Seen::default();
    for_random(400, with_field_rules(with_house_rules(arbitrary::scenario())), |_, scenario, seed| {
        battles(scenario, seed, 2).for_each(|battle| judge(scenario, &battle, &mut seen));
    });
    for case in ["opening roll on arrival", "delay ends", "withdraws to its baseline"] {
        assert!(seen.cases.contains_key(case), "{case} never came up");
    }
}

#[test]
fn cincs_who_think_keep_them_too() {
    let (mut seen, mut ideas_of_withdrawing) = (Seen::default(), 0);
    for_random(200, with_field_rules(arbitrary::scenario()), |text, _, seed| {
        let scenario = fixtures::text(text, &["army.*.cinc.thinking=24"]);
        for battle in battles(&scenario, seed, 1) {
            judge(&scenario, &battle, &mut seen);
            let withdraws = |event: &&Event| matches!(event, Event::Reason(it) if it.is_adopted && it.idea.act.order() == Some(Order::Withdraw));
            ideas_of_withdrawing += battle.events.iter().filter(withdraws).count();
        }
    });
    for case in ["arrives", "exits", "enters ground over several turns", "victory"] {
        assert!(seen.cases.contains_key(case), "{case} never came up");
    }
    assert!(ideas_of_withdrawing >= 5, "{ideas_of_withdrawing}");
}

#[test]
fn a_printed_scenario_and_a_reused_engine_give_the_same_battles() {
    for_random(200, with_field_rules(arbitrary::scenario()), |_, scenario, seed| {
        let printed = fixtures::text(&scenario.to_toml().as_table().unwrap().to_string(), &[]);
        assert_eq!(printed.to_toml(), scenario.to_toml());
        for (battle, number) in battles(scenario, seed, 3).zip(1..) {
            assert!(battle == Fought::by(&mut Engine::new(&printed), &printed, Luck::seeded(seed).battle(number)));
        }
    });
}

#[test]
fn ground_that_does_nothing_changes_no_battle() {
    for_random(300, arbitrary::scenario(), |text, scenario, seed| {
        let with_meadow = fixtures::text(text, &["field.ground=[{ name = 'Meadow' }]"]);
        assert!(battles(scenario, seed, 2).eq(battles(&with_meadow, seed, 2)));
    });
}

#[test]
fn mirror_images_score_a_half() {
    let (mut mirrors, mut with_ground, mut all) = (0, 0, [0.0; 2]);
    // If each decided battle is a toss of a coin, the lead in wins has the variance of their count.
    let is_even = |[first, second]: [f64; 2]| (first - second).abs() <= 4.0 * (first + second).sqrt();
    for_random(400, with_field_rules(arbitrary::scenario()), |text, _, seed| {
        let Some(mirror) = arbitrary::mirrored(text).map(|text| fixtures::text(&text, &[])) else { return };
        assert!(mirror.is_mirror());
        let mut wins = [0.0; 2];
        battles(&mirror, seed, 400)
            .filter_map(|battle| battle.outcome.winner)
            .for_each(|side| wins[side as usize] += 1.0);
        assert!(is_even(wins), "{wins:?}");
        Side::BOTH.into_iter().for_each(|side| all[side as usize] += wins[side as usize]);
        (mirrors, with_ground) = (mirrors + 1, with_ground + u32::from(!mirror.field.ground.is_empty()));
    });
    assert!(
        mirrors > 100 && with_ground > 50 && all[0] > 10_000.0,
        "{mirrors} mirrors, {with_ground} with ground: {all:?}"
    );
    assert!(is_even(all), "{all:?}");
}
