//! The CinC who thinks: that he keeps the rules, cannot cheat, and finds what a player would.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use proptest::prelude::any;

use super::Fought;
use super::referee::{Seen, judge};
use super::scene::{Scene, plan, scene};
use super::turns::{W, before_every_turn};
use crate::battle::{Dice, Event, Orders, Reason, Setup, State, View};
use crate::commander::{Commander, Thinker};
use crate::dice::Luck;
use crate::engine::{Engine, play_out};
use crate::rules::{Order, Side};
use crate::scenario::{Chooses, CincOption, Mind, Scenario, arbitrary, fixtures};
use crate::source::Word;
use crate::stats::Mean;

fn fight(scenario: &Scenario, luck: Luck) -> Fought {
    Fought::by(&mut Engine::new(scenario), scenario, luck)
}

/// Calls `check` on random scenarios that are small enough to think through quickly.
fn on_random_scenarios(cases: u32, check: impl Fn(Scenario, Luck)) {
    let result = arbitrary::runner(cases).run(&(arbitrary::scenario(), any::<u64>()), |(text, seed)| {
        let scenario = fixtures::text(&text, &[]);
        if scenario.turns <= 20 && scenario.armies.iter().all(|(_, army)| army.unit_count() <= 80) {
            check(scenario, Luck::seeded(seed));
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn thinkers_keep_every_rule_and_never_do_what_they_forgo() {
    let adopted = RefCell::new(BTreeSet::new());
    on_random_scenarios(600, |mut scenario, luck| {
        for side in Side::BOTH {
            let lot = |which: u64, count| luck.army(side as u64).nth(which).below(count);
            scenario.armies[side].cinc.mind = Mind {
                thinking: [0, 1, 3, 30, 120, 120][lot(0, 6)],
                chooses: Chooses::ALL[lot(1, 6).saturating_sub(3)],
                forgoes: CincOption::ALL.get(lot(2, 3 * CincOption::ALL.len())).copied(),
            };
        }
        let battle = fight(&scenario, luck);
        judge(&scenario, &battle, &mut Seen::default());
        for event in battle.events {
            let (side, used) = match event {
                Event::Ride { toward: brigade, .. } | Event::Visit { brigade, .. } => (brigade.side, CincOption::Ride),
                Event::Dispatch { brigade, .. } => (brigade.side, CincOption::Runner),
                Event::Want { brigade, wanted, conduct } if conduct.lasting() != wanted => {
                    (brigade.side, wanted.into())
                }
                Event::Reason(Reason { idea, is_adopted: true, .. }) => {
                    adopted.borrow_mut().insert(format!("{:?}", idea.act).split('(').next().unwrap().to_owned());
                    continue;
                }
                _ => continue,
            };
            assert_ne!(scenario.mind(side).forgoes, Some(used));
        }
    });
    let acts = "BackToThePlan Insist Order OrderByRunner OrderFor OrderInPerson OrderTogether Ride Runner Silence StayPut \
                WaitBeside";
    assert_eq!(Vec::from_iter(adopted.into_inner()).join(" "), acts);
}

/// Gives every order that the CinC of `side` has not yet shown on the field another value. Says whether there was a runner.
fn change_secrets(state: &mut State<W>, side: Side) -> bool {
    let other = |order: &mut Order| *order = if *order == Order::Hold { Order::Assault } else { Order::Hold };
    let army = &mut state.armies[side];
    army.cinc.wanted.iter_mut().for_each(other);
    army.cinc.attempts.iter_mut().for_each(|attempts| *attempts ^= 1);
    army.cinc.riding_to = if army.cinc.riding_to.is_some() { None } else { army.unbroken.first() };
    army.brigades
        .as_mut_slice()
        .iter_mut()
        .flat_map(|it| &mut it.delayed)
        .for_each(|delayed| other(&mut delayed.order));
    state.runners[side].iter_mut().for_each(|runner| other(&mut runner.order));
    !state.runners[side].is_empty()
}

/// A thinker who keeps his first decision, and leaves the rest of the battle to standing orders.
struct FirstDecision<'a>(Thinker<'a>, Option<(Orders, Vec<Reason>)>);

impl Commander<W> for FirstDecision<'_> {
    fn decide(&mut self, view: &View<'_, W>, luck: Luck) -> Orders {
        if self.1.is_some() {
            return view.standing_orders();
        }
        let orders = self.0.decide(view, luck);
        self.1 = Some((orders, self.0.reasons().to_vec()));
        orders
    }
}

#[test]
fn other_dice_to_come_and_other_sealed_orders_change_neither_his_decision_nor_his_reasons() {
    let (with_runners, moved_by_his_own_luck) = (Cell::new(0), Cell::new(0));
    before_every_turn(|game, state, _, _| {
        if state.turn > 8 || game.setup.scenario.turns > 20 {
            return;
        }
        let mut scenario = game.setup.scenario.clone();
        scenario.armies[Side::First].cinc.mind.thinking = 30;
        let setup = Setup::<W>::new(&scenario);
        let decide = |mut state: State<W>, dice: Luck, luck: Luck| {
            let [mut first, mut second] = Side::BOTH.map(|side| FirstDecision(Thinker::new(&scenario, side), None));
            play_out(&setup, &mut state, (&mut first, &mut second), luck, &Dice::new(&setup, dice), &mut Vec::new())
                .unwrap();
            first.1.unwrap()
        };
        let (real, mut changed) = (decide(state.clone(), game.luck, game.luck), state.clone());
        with_runners.update(|count| count + u32::from(change_secrets(&mut changed, Side::Second)));
        assert_eq!(decide(changed, game.luck.nth(1), game.luck), real);
        moved_by_his_own_luck
            .update(|count| count + u32::from(decide(state.clone(), game.luck, game.luck.nth(1)) != real));
    });
    assert!(
        with_runners.get() >= 20 && moved_by_his_own_luck.get() >= 50,
        "{with_runners:?}, {moved_by_his_own_luck:?}"
    );
}

/// One who had the battle's own dice among those that he imagines would send his runners when they are going to pass.
#[test]
fn his_runners_pass_as_often_as_the_odds_say() {
    let scenario = fixtures::built_in(
        "meeting",
        &["army.*.cinc.thinking=2", "army.*.cinc.speed=1", "army.*.cinc.runner_speed=20"],
    );
    let (mut engine, mut seen) = (Engine::new(&scenario), Seen::default());
    (1..=1500).for_each(|number| {
        judge(&scenario, &Fought::by(&mut engine, &scenario, Luck::seeded(1).battle(number)), &mut seen)
    });
    let (excess, variance) = seen.luck["obedience"];
    assert!(excess.abs() < 4.0 * variance.sqrt() && variance > 1000.0, "{excess}, with variance {variance}");
}

#[test]
fn a_reused_engine_and_an_onlooker_leave_a_thinkers_battle_as_it_was() {
    let scenario = fixtures::built_in("ridge", &["army.*.cinc.thinking=30"]);
    let mut reused = Engine::new(&scenario);
    for luck in (1..=6).map(|number| Luck::seeded(1).battle(number)) {
        let (fresh, mut events) = (fight(&scenario, luck), Vec::new());
        let (outcome, reviews) = reused.fight_reviewed(luck, &fresh.staff, &mut events);
        assert!((outcome, events, reviews.len()) == (fresh.outcome, fresh.events, outcome.turns.into()));
    }
}

#[test]
fn he_gains_on_generated_armies() {
    let lead = RefCell::new(Mean::default());
    on_random_scenarios(500, |mut scenario, luck| {
        let scripted = fight(&scenario, luck).outcome.half_points(Side::First);
        scenario.armies[Side::First].cinc.mind.thinking = 100;
        lead.borrow_mut().add(i64::from(fight(&scenario, luck).outcome.half_points(Side::First)) - i64::from(scripted));
    });
    let lead = lead.into_inner().difference_of(2, 1).unwrap();
    assert!(lead.value > 2.0 * lead.reach(), "{lead:?}");
}

/// How many of 60 battles Red wins, under his scripts and when he thinks with these `sets`.
fn wins(scene: &Scene, sets: &[&str]) -> [usize; 2] {
    [scene.clone(), scene.set(&["army.1.cinc.thinking=250"]).set(sets)].map(|scene| {
        let scenario = scene.scenario();
        let won = |number: &u64| fight(&scenario, Luck::seeded(1).battle(*number)).outcome.winner == Some(Side::First);
        (1..=60).filter(won).count()
    })
}

#[test]
fn he_orders_an_advance_on_a_prize_that_his_plan_and_his_strategy_would_leave() {
    let field = scene(&["c2 hold reed"], &["c10 hold post"]).place("c5", &["points = 1"]).turns(4);
    assert_eq!(wins(&field, &[]), [0, 60]);
    // His strategy is silent, and his plan wants nothing, so he must choose both.
    assert_eq!(
        [wins(&field, &["army.1.cinc.chooses=orders"])[1], wins(&field, &["army.1.cinc.chooses=delivery"])[1]],
        [0, 0]
    );
}

#[test]
fn he_spares_a_runner_who_would_send_a_coward_off_his_prize() {
    let field = scene(&["c5 hold reed"], &["c10 hold post"]).place("c5", &["points = 1"]).willful("cowardly");
    let field = field.led("oppose", "runner-resend").set(&["battle.place_reach=0", "army.1.cinc.speed=1"]);
    assert_eq!(wins(&field.set(&["army.1.cinc.runner_speed=9"]), &["army.1.cinc.chooses=delivery"]), [0, 60]);
}

#[test]
fn he_rides_to_wait_beside_a_man_whom_he_will_need() {
    // The order is wanted in turn 3 alone, no runner is obeyed, and the ride takes three turns.
    let field = scene(&["c3 hold reed"], &["c10 hold post"]).place("c4", &["points = 1"]).willful("cautious").turns(3);
    let field = field.led(&plan(&[("turn == 3", "assault")], "hold"), "ride-only");
    let field = field.set(&["battle.place_reach=0", "army.1.cinc.speed=1"]);
    assert_eq!(wins(&field, &["army.1.cinc.chooses=delivery"]), [0, 60]);
}
