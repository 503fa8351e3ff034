//! A designer's own rules inside a battle: scenes counted by hand, and random rules under the referee.

use std::cell::RefCell;

use proptest::prelude::any;

use super::Fought;
use super::referee::{Seen, judge};
use super::scene::{IDLE, Scene, plan, scene, strategy};
use crate::battle::Event;
use crate::dice::Luck;
use crate::engine::Engine;
use crate::odds::{ExactRoll, Fraction, decimal};
use crate::rules::{Given, OrderRoll, Verdict};
use crate::scenario::{BUILT_IN, Scenario, arbitrary, fixtures};
use crate::source::Context;

/// One post, a runner's single turn from the CinC, that he wants to assault. `rows` are the results.
fn post_under(rows: &str) -> Scene {
    scene(&["c2 hold post"], IDLE).led("assault", "runner-resend").set(&[&format!("rules.result=[{rows}]")])
}

#[test]
fn a_man_who_delays_is_sent_no_more_runners_and_obeys_in_time() {
    let story = ["1 send A assault 1", "1 stance A hold", "2 stance A hold", "3 adopt A assault", "3 stance A assault"];
    post_under("{ then = 'delays', turns = 2 }").turns(3).tells("send|adopt|stance A", &story);
}

#[test]
fn another_order_ends_a_delay_even_if_he_ignores_it() {
    let scene = post_under("{ when = 'sent == assault', then = 'delays', turns = 2 }, { then = 'ignores' }");
    let scene = scene.led(&plan(&[("turn == 1", "assault")], "oppose"), "runner-once").turns(3);
    scene.tells("adopt|stance A", &["1 stance A hold", "2 stance A hold", "3 stance A hold"]);
}

#[test]
fn a_man_who_ignores_an_order_disobeys_and_his_elites_may_follow_it() {
    let scene = scene(&["c2 oppose post post:4"], IDLE).led("assault", "runner-once");
    let scene = scene.set(&["rules.result=[{ then = 'ignores' }]", "rules.elite_modifier=-20"]);
    scene.tells("roll|elite", &["1 roll A assault>oppose", "1 elite r1 passes"]);
}

#[test]
fn a_man_holds_until_he_adopts_his_opening_order() {
    let scene = scene(&["c2 assault post"], IDLE).turns(2).set(&["rules.opening_orders=rolled"]);
    scene.set(&["rules.result=[{ then = 'delays' }]"]).tells("stance A", &["1 stance A hold", "2 stance A assault"]);
    scene.set(&["rules.result=[{ then = 'ignores' }]"]).tells("stance A", &["1 stance A hold", "2 stance A hold"]);
}

#[test]
fn a_visit_takes_the_roll_only_if_the_rules_say_so() {
    let scene = post_under("{ when = 'in_person and journey + distance == 0', then = 'oppose' }, { then = 'hold' }");
    let scene = scene.led("assault", "ride-only");
    scene.tells("roll|stance A", &["1 stance A assault"]);
    scene.set(&["rules.visit=rolls"]).tells("roll|stance A", &["1 roll A assault>oppose", "1 stance A oppose"]);
}

#[test]
fn the_cinc_learns_of_a_lost_runner_when_he_is_due() {
    let scene = scene(&["c5 hold post"], IDLE).led("assault", "runner-resend").obedient().turns(3);
    let story = ["1 send A assault 2", "2 dismiss A lost", "3 send A assault 2"];
    scene.set(&["rules.runner_lost=journey - 1"]).tells("send|dismiss|roll", &story);
    scene.set(&["rules.runner_lost=journey - 5"]).tells("dismiss|roll", &["2 roll A assault>assault"]);
}

#[test]
fn a_drunkard_does_any_of_the_things_that_he_wants() {
    let drunk = post_under("{ then = 'willful' }");
    let drunk = drunk.set(&["rules.characters.drunk.wants=[oppose, retreat]", "army.1.brigade.A.character=Drunk"]);
    drunk.tells_each("roll", &[&["1 roll A assault>oppose"], &["1 roll A assault>retreat"]]);
}

#[test]
fn runners_may_ride_at_a_speed_of_their_own() {
    let scene = scene(&["c8 hold post"], IDLE).led("assault", "runner-once");
    scene.tells("send", &["1 send A assault 3"]);
    scene.set(&["army.1.cinc.runner_speed=4"]).tells("send", &["1 send A assault 2"]);
}

#[test]
fn the_highest_in_rank_get_the_few_aides() {
    let scene = scene(&["c1 hold post", "c5 hold post post post", "c2 hold post post"], IDLE).obedient().turns(3);
    let scene = scene.led("assault", &strategy(&[], "runner").replace("{ rule", "{ rank = 'units', rule"));
    scene.set(&["army.1.cinc.aides=1"]).tells("send", &["1 send B assault 2", "3 send C assault 1"]);
    let story = ["1 send B assault 2", "1 send C assault 1", "2 send A assault 1"];
    scene.set(&["army.1.cinc.aides=2"]).tells("send", &story);
    scene.set(&["army.1.cinc.aides=0"]).tells("send", &[]);
}

#[test]
fn a_brigade_is_under_fire_in_the_turn_after_it_is_hit() {
    let scene = scene(&["c2 hold post"], &["c3 hold infantry"]).led("assault", "runner-resend").without_luck().turns(2);
    let scene = scene.set(&["rules.result=[{ when = 'under_fire', then = 'obeys' }, { then = 'ignores' }]"]);
    scene.tells("roll A", &["1 roll A assault>hold", "2 roll A assault>assault"]);
}

#[test]
fn a_roll_sees_the_field_as_the_turn_began() {
    let scene = scene(&["c2 hold post", "c2 hold post"], IDLE).led("assault", "runner-resend").turns(2);
    let rows =
        "rules.result=[{ when = \"brigade == A or order_of(A) == assault\", then = 'obeys' }, { then = 'ignores' }]";
    let story = ["1 roll A assault>assault", "1 roll B assault>hold", "2 roll B assault>assault"];
    scene.set(&[rows]).tells("roll", &story);
}

#[test]
fn the_authors_page_written_out_gives_the_same_battles() {
    for file in BUILT_IN {
        let [plain, written] = [None, Some("authors-page")].map(|rules| fixtures::under(file.name, rules, &[]));
        let mut engines = [Engine::new(&plain), Engine::new(&written)];
        for luck in (1..=50).map(|number| Luck::seeded(1).battle(number)) {
            let told = |engine, scenario| {
                let mut battle = Fought::by(engine, scenario, luck);
                for event in &mut battle.events {
                    // The two tables number their rows differently.
                    if let Event::Roll { verdict, .. } = event {
                        *verdict = Verdict::Row(0);
                    }
                }
                battle
            };
            let [first, second] = &mut engines;
            assert!(told(first, &plain) == told(second, &written), "{}", file.name);
        }
    }
}

/// `None` for rules under which some man would roll for ever. Nothing else about random rules is refused.
fn loaded(text: &str) -> Option<Scenario> {
    let refused = |problems: &crate::source::Problems| {
        assert!(problems.first_cause().ends_with("for ever"), "{problems}\n{text}")
    };
    fixtures::try_text(text, &[]).inspect_err(refused).ok()
}

fn fight_under_the_referee(scenario: &Scenario, seed: u64, battles: u64, seen: &mut Seen) {
    let mut engine = Engine::new(scenario);
    for number in 1..=battles {
        judge(scenario, &Fought::by(&mut engine, scenario, Luck::seeded(seed).battle(number)), seen);
    }
}

#[test]
fn battles_under_random_rules_keep_every_rule() {
    const CASES: [&str; 9] = [
        "lost",
        "visit takes a roll",
        "delay ends",
        "new order ends a delay",
        "delaying man is left alone",
        "ignores the order that he is under",
        "rolls for ever",
        "aides run short",
        "elite follows the order",
    ];
    let seen = RefCell::new(Seen::default());
    let scenarios = arbitrary::with_house_rules(arbitrary::scenario());
    let result = arbitrary::runner(1000).run(&(scenarios, any::<u64>()), |(text, seed)| {
        loaded(&text).inspect(|scenario| fight_under_the_referee(scenario, seed, 3, &mut seen.borrow_mut()));
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    let seen = seen.into_inner();
    let rare: Vec<_> = CASES.iter().filter(|case| seen.cases.get(*case).is_none_or(|count| *count < 5)).collect();
    assert!(rare.is_empty(), "{rare:?} hardly came up: {:#?}", seen.cases);
    for kind in ["obedience", "elite", "lost"] {
        let (excess, variance) = seen.luck[kind];
        assert!(excess.abs() < 4.0 * variance.sqrt(), "{kind} dice are off by {excess}, with variance {variance}");
    }
}

/// Two fixed men a side, whose orders change every turn.
const RESTLESS: &str = r#"
turns = 4
rules = {}
[[army]]
name = "Red"
strategy = "ride-to-worst"
plan.rule = [{ when = "order == hold", want = "oppose" }, { want = "hold" }]
cinc = {}
brigade = [
  { name = "brigade 0", rating = 2, character = "drunk", units = ["infantry"] },
  { name = "brigade 1", rating = 3, character = "cowardly", modifier = 1, band = 4, units = ["infantry"] },
]
[[army]]
name = "Blue"
strategy = "runner-resend"
plan.rule = [{ when = "order == hold", want = "assault" }, { want = "hold" }]
cinc = {}
brigade = [{ name = "brigade 0", rating = 4, character = "brash", band = 6, units = ["artillery"] }]
"#;

#[test]
fn under_random_rules_the_rolls_agree_with_the_exact_odds_in_each_situation() {
    let compared = RefCell::new(0);
    let scenarios = arbitrary::with_house_rules(proptest::strategy::Just(RESTLESS.to_owned()));
    let result = arbitrary::runner(40).run(&(scenarios, any::<u64>()), |(text, seed)| {
        let Some(scenario) = loaded(&text) else { return Ok(()) };
        let (rules, mut seen) = (&scenario.rules, Seen { rolls: Some(Default::default()), ..Seen::default() });
        fight_under_the_referee(&scenario, seed, 400, &mut seen);
        for ((man, modifier, sent, facts), counts) in seen.rolls.unwrap() {
            let given = Given::read(&facts, rules, &Context::default()).unwrap();
            let exact = ExactRoll::new(OrderRoll { modifier, ..OrderRoll::new(man, sent, rules) }, &given).unwrap();
            assert!(exact.worked_out.left_out.is_empty(), "{facts:?}");
            assert_eq!(exact.upshots().into_iter().map(|(_, chance)| chance).sum::<Fraction>().to_string(), "1");
            let rolls = f64::from(counts.values().map(|(count, _)| count).sum::<u32>());
            for (upshot, chance) in exact.upshots() {
                let (chance, (count, referees)) = (decimal(&chance), counts.get(&upshot).copied().unwrap_or_default());
                assert!((chance - referees).abs() < 1e-12, "{upshot} of {man:?}, sent {sent} with {facts:?}");
                // Below this, a count is too far from normal for four standard errors to mean much.
                let variance = rolls * chance * (1.0 - chance);
                if variance >= 20.0 {
                    assert!((f64::from(count) - rolls * chance).abs() < 4.0 * variance.sqrt(), "{upshot} {facts:?}");
                    *compared.borrow_mut() += 1;
                }
            }
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(*compared.borrow() >= 100, "{compared:?}");
}
