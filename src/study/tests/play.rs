//! A person in command, and the review of his game.

use super::*;
use crate::commander::{Choice, Interrupt};
use crate::engine::{Briefing, Help, Played, Stand};
use crate::odds::{ExactRoll, Fraction, RollOutcome};
use crate::rules::{Given, Order};
use crate::scenario::arbitrary;
use crate::source::{Context, Word};
use crate::study::findings::Sign;
use crate::study::findings::play::{largest_swing, toward_the_result};
use crate::study::play::{Cause, Play, Review};
use crate::study::replay::Replay;

/// Plays to the end, asking the `person` in each turn.
fn game(play: &Play<'_>, mut person: impl FnMut(&Briefing) -> Choice) -> Played {
    let mut choices = Vec::new();
    loop {
        let played = play.play(&choices, Help::None, &Interrupt::default());
        let Stand::ToMove(briefing) = &played.stand else { return played };
        assert_eq!(briefing.refusal, None);
        choices.push(person(briefing));
    }
}

fn review<'a>(play: &Play<'a>, played: &Played) -> Review<'a> {
    let Stand::Over(outcome) = played.stand else { panic!("the game goes on") };
    play.review(played, outcome, Vec::new(), 1000, &Trials::on(1)).unwrap()
}

fn by_script(briefing: &Briefing) -> Choice {
    briefing.by_script.clone()
}

#[test]
fn a_person_who_makes_the_scripts_choices_gets_that_battle_of_the_run() {
    let check = |scenario: &Scenario, number, side| {
        let played = game(&Play::new(scenario, 5, number, side), by_script);
        assert!(played.events == Replay::fight(scenario, 5, number).events, "{} {number}", scenario.name);
    };
    for (name, number) in shipped().zip(1..) {
        let scenario = fixtures::under(name, Some("second-edition").filter(|_| number % 2 == 0), &[]);
        Side::BOTH.into_iter().for_each(|side| check(&scenario, number, side));
        check(&fixtures::built_in(name, &["army.2.cinc.thinking=30"]), number, Side::First);
    }
    let random = |text: String| {
        check(&fixtures::text(&text, &["army.1.cinc.thinking=0"]), 1, Side::First);
        Ok(())
    };
    arbitrary::runner(40).run(&arbitrary::scenario(), random).unwrap();
}

#[test]
fn the_odds_of_a_briefing_are_those_of_odds_for_that_situation() {
    let scenario = fixtures::under("river", Some("second-edition"), &["rules.params.far=1"]);
    let (rules, mut checked) = (&scenario.rules, 0);
    for number in 1..=4 {
        let play = Play::new(&scenario, 1, number, Side::First);
        game(&play, |briefing| {
            let ways = briefing.brigades.iter().flat_map(|it| [(it, &it.runner, false), (it, &it.visit, true)]);
            for (brigade, errand, in_person) in ways {
                let Ok(errand) = errand else { continue };
                let stated = [format!("in_person={in_person}"), format!("journey={}", errand.turns)];
                let given = Given::read(&stated[..if in_person { 1 } else { 2 }], rules, &Context::default()).unwrap();
                for forecast in &errand.forecasts {
                    let id = crate::battle::BrigadeId { side: Side::First, index: brigade.index };
                    let exact =
                        ExactRoll::new(play.staff.order_roll(&scenario, id, forecast.sent).unwrap(), &given).unwrap();
                    for (upshot, chance) in exact.upshots() {
                        let shown = forecast.receptions.iter().filter(|(it, _)| RollOutcome::of(*it) == upshot);
                        assert_eq!(shown.map(|(_, chance)| chance).sum::<Fraction>(), chance);
                        checked += 1;
                    }
                }
            }
            by_script(briefing)
        });
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn the_parts_of_a_review_lead_from_each_chance_to_the_next_and_to_the_result() {
    for (name, thinking) in [("ridge", 0), ("kolin", 30), ("flank-march", 0), ("rearguard", 30)] {
        let scenario = fixtures::under(name, Some("rolled-openings"), &[&format!("army.2.cinc.thinking={thinking}")]);
        let play = Play::new(&scenario, 1, 1, Side::First);
        let played = game(&play, |it| if it.turn % 3 == 0 { it.carrying_on.clone() } else { by_script(it) });
        let review = review(&play, &played);
        let value = |estimate: Option<Estimate>| estimate.unwrap().value;
        let mut chance = value(review.chance(0));
        let all: f64 = Cause::ALL.iter().map(|cause| value(review.total(*cause))).sum();
        assert!((chance + all - review.result()).abs() < 1e-9, "{name}");
        for turn in review.turns() {
            assert!((chance - value(review.chance(turn))).abs() < 1e-9, "{name} {turn}");
            chance += Cause::ALL.iter().map(|cause| value(review.change(turn, *cause))).sum::<f64>();
        }
        assert!((chance - review.result()).abs() < 1e-9, "{name}");
    }
}

#[test]
fn the_opening_chance_is_the_score_of_a_run_and_the_scripts_choices_cost_nothing() {
    // Every man of these is stated, so all their battles have the same opening chance. Kolin's opening orders are rolled.
    for (name, number) in [("ridge", 1), ("kolin", 4), ("kolin", 5)] {
        let scenario = fixtures::built_in(name, &[]);
        let play = Play::new(&scenario, 1, number, Side::First);
        let review = review(&play, &game(&play, by_script));
        assert!(agrees(review.chance(0).unwrap(), score_of(&scenario) / 100.0), "{name} {number}");
        assert_eq!([Cause::Choices, Cause::Enemy].map(|it| review.total(it)), [Some(Estimate::exact(0.0)); 2]);
    }
}

/// Red wins by staying in his fort until nightfall. A brigade that leaves it cannot be called back.
const FORT: &str = r#"
turns = 10
field = { sectors = ["road"], place = [{ name = "Fort", sector = "road", band = 3, cover = true, points = 3, held_by = "Red" }] }
[[army]]
name = "Red"
plan = "hold"
strategy = "silent"
cinc = { band = 3 }
brigade = [{ band = 3, order = "hold", units = [{ type = "infantry", count = 2 }] }]
[[army]]
name = "Blue"
plan = "hold"
brigade = [{ band = 7, order = "hold", units = [{ type = "infantry", count = 5 }] }]
"#;

#[test]
fn a_review_names_the_turn_of_a_planted_blunder() {
    let scenario = fixtures::text(FORT, &[]);
    for (number, turn) in (1..=8).zip([1, 2, 3, 4].into_iter().cycle()) {
        let play = Play::new(&scenario, 1, number, Side::First);
        let blunder = Choice { wanted: vec![Order::Assault], ride_to: Some(0), runners_to: Vec::new() };
        let played = game(&play, |it| if it.turn == turn { blunder.clone() } else { by_script(it) });
        let swing = largest_swing(&review(&play, &played), Cause::Choices, Sign::Negative).unwrap();
        assert!(swing.turn == usize::from(turn) && swing.change.high < -0.5, "{turn}: {swing:?}");
    }
}

#[test]
fn a_roll_that_decides_the_battle_is_charged_to_the_brigadier() {
    // He holds on a 1 or a 2, and otherwise sallies to his doom. The enemy holds whatever he rolls.
    let men = ["army.1.brigade.1.rating=2", "army.1.brigade.1.character=brash", "army.2.brigade.1.character=cautious"];
    let hopeless = ["rules.opening_orders=rolled", "army.2.brigade.1.units.1.count=40", "army.2.brigade.1.band=8"];
    let (scenario, mut results) = (fixtures::text(FORT, &[men, hopeless].concat()), Vec::new());
    for number in 1..=10 {
        let play = Play::new(&scenario, 1, number, Side::First);
        let review = review(&play, &game(&play, by_script));
        assert!(agrees(review.chance(0).unwrap(), 1.0 / 3.0));
        assert!(agrees(review.change(0, Cause::Rolls).unwrap(), review.result() - 1.0 / 3.0));
        assert_eq!(toward_the_result(&review)[0], Some(Cause::Rolls));
        results.push(review.result());
    }
    assert!(results.contains(&0.0) && results.contains(&1.0));
}
