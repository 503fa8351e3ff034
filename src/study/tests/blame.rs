use super::*;
use crate::battle::{BrigadeId, Event, Relief, Staff};
use crate::dice::Luck;
use crate::engine::Engine;
use crate::study::blame::{Blame, BlameResult};
use crate::study::replay::Replay;

fn blame(scenario: &Scenario, side: Side, count: u64, is_sampled: bool) -> BlameResult<'_> {
    Blame { scenario, side, seed: 1, amount: Amount::Count(count) }.fight_with(&Trials::on(1), is_sampled).unwrap()
}

fn value(cost: Option<Estimate>) -> f64 {
    cost.unwrap().value
}

fn orderings(men: &[usize]) -> Vec<Vec<usize>> {
    let starting_with = |at: usize| {
        let rest = orderings(&[&men[..at], &men[at + 1..]].concat());
        rest.into_iter().map(move |rest| [vec![men[at]], rest].concat())
    };
    if men.is_empty() { vec![Vec::new()] } else { (0..men.len()).flat_map(starting_with).collect() }
}

/// Owen values by their definition: every battle under every relief, and every ordering that keeps the men together.
#[test]
fn costs_equal_the_definition_and_only_courses_that_differ_are_fought() {
    let scenario = fixtures::built_in("ridge", &["army.*.strategy=runner-resend", "rules.opening_orders=rolled"]);
    for side in Side::BOTH {
        let men: Vec<usize> = scenario.armies[side].brigadiers().map(|(brigade, _)| brigade).collect();
        let (mut delay, mut costs, mut courses) = (0.0, [0.0; 4], 0);
        for number in 1..=60 {
            let (luck, mut staff, mut logs) = (Luck::seeded(1).battle(number), Staff::default(), Vec::new());
            staff.appoint(&scenario, luck);
            let scores = [false, true].map(|prompt| {
                std::array::from_fn::<f64, 16, _>(|obedient| {
                    let (relief, mut events) = (Relief { prompt, obedient: obedient as u64 }, Vec::new());
                    let outcome = Engine::new(&scenario).fight_relieved(luck, &staff, (side, relief), &mut events);
                    logs.extend((!logs.contains(&events)).then_some(events));
                    f64::from(outcome.half_points(side)) / 2.0 / 60.0
                })
            });
            courses += logs.len() as u64;
            let weight = 1.0 / (2 * orderings(&men).len()) as f64;
            for (ordering, delay_is_first) in
                orderings(&men).iter().flat_map(|ordering| [(ordering, false), (ordering, true)])
            {
                let (row, mut obedient) = (scores[usize::from(delay_is_first)], 0);
                for man in ordering {
                    costs[*man] += weight * (row[obedient | 1 << man] - row[obedient]);
                    obedient |= 1 << man;
                }
                let before = if delay_is_first { 0 } else { obedient };
                delay += weight * (scores[1][before] - scores[0][before]);
            }
        }
        let result = blame(&scenario, side, 60, false);
        assert!(delay != 0.0 && (value(result.delay()) - delay).abs() < 1e-9);
        assert!(
            men.iter().enumerate().all(|(at, man)| (value(result.cost_of(at)) - costs[*man]).abs() < 1e-9),
            "{costs:?}"
        );
        assert_eq!(result.tally.fights, courses);
    }
}

#[test]
fn the_parts_add_up_and_sampling_agrees_with_enumeration() {
    let scenario = fixtures::built_in("kolin", &["army.1.strategy=runner-once"]);
    let [exact, sampled] = [false, true].map(|is_sampled| blame(&scenario, Side::First, 800, is_sampled));
    for result in [&exact, &sampled] {
        let men: f64 = (0..5).map(|man| value(result.cost_of(man))).sum();
        assert!((men - value(result.willfulness())).abs() < 1e-12);
        assert!((value(result.delay()) + men - value(result.total())).abs() < 1e-12);
        assert!((value(result.relieved()) - value(result.score()) - value(result.total())).abs() < 1e-12);
    }
    assert!((0..5).all(|man| agrees(sampled.cost_of(man).unwrap(), value(exact.cost_of(man)))));
    assert_eq!(exact.score(), run(&scenario, 1, 800).metric(Side::First, Metric::Score));
}

#[test]
fn without_delay_or_willfulness_resending_is_perfect_command() {
    let [resend, perfect] =
        ["runner-resend", "perfect"].map(|name| fixtures::built_in("river", &[&format!("army.1.strategy={name}")]));
    assert_eq!(
        blame(&resend, Side::First, 100, true).relieved(),
        run(&perfect, 1, 100).metric(Side::First, Metric::Score)
    );
}

/// Red wins if the Mule marches to the hill, and he never will. The others are no trouble.
const ONE_FOOL: &str = r#"
turns = 3
rules.auto_obey = 0
field.sector_width = 20
field.place = [
  { name = "hill", sector = "center", band = 4, points = 5 },
  { name = "camp", sector = "center", band = 10, points = 1 },
]
[[army]]
name = "Red"
plan.rule = [{ when = "brigade == Idle", want = "opening" }, { want = "assault" }]
strategy = "runner-resend"
cinc.speed = 255
brigade = [
  { name = "Keen", character = "brash", sector = "west", band = 0, units = ["infantry"] },
  { name = "Mule", character = "cautious", modifier = 20, sector = "center", band = 0, order = "hold", units = ["infantry"] },
  { name = "Idle", sector = "east", band = 0, order = "hold", units = ["infantry"] },
]
[[army]]
name = "Blue"
plan = "hold"
brigade = [{ sector = "center", band = 10, order = "hold", units = ["infantry"] }]
"#;

#[test]
fn the_one_man_who_loses_the_battle_gets_all_the_blame() {
    let scenario = fixtures::text(ONE_FOOL, &[]);
    for is_sampled in [false, true] {
        let result = blame(&scenario, Side::First, 200, is_sampled);
        assert_eq!(
            [result.total(), result.delay(), result.cost_of(0), result.cost_of(1), result.cost_of(2)].map(value),
            [1.0, 0.0, 0.0, 1.0, 0.0]
        );
        assert_eq!((result.tally.men[1].spoiled, result.tally.fights), (200, 400));
    }
}

#[test]
fn a_fool_who_saves_a_bad_plan_has_a_negative_cost() {
    // Now he holds the hill, and the order would march him off it into thirty battalions.
    let sets = [
        "turns=6",
        "field.place.hill.band=1",
        "army.1.brigade.Mule.band=1",
        "army.2.brigade.1.units=[{type='infantry',count=30}]",
        "army.2.brigade.1.band=5",
        "battle.rout_points=9",
    ];
    let scenario = fixtures::text(ONE_FOOL, &sets);
    let result = blame(&scenario, Side::First, 200, false);
    assert!(result.cost_of(1).unwrap().high < -0.9, "{:?}", result.cost_of(1));
}

#[test]
fn a_twin_is_the_same_battle_until_he_obeys() {
    let scenario = fixtures::text(ONE_FOOL, &[]);
    let what_if =
        |index| Replay::fight(&scenario, 1, 1).what_if(BrigadeId { side: Side::First, index }, &Default::default());
    assert!(matches!(what_if(1).parting(), Some((1, Event::Roll { brigade: BrigadeId { index: 1, .. }, .. }))));
    assert_eq!(
        [what_if(1).real.outcome.winner, what_if(1).twin.outcome.winner],
        [Some(Side::Second), Some(Side::First)]
    );
    assert!(what_if(0).parting().is_none() && what_if(0).twin.events == what_if(0).real.events);
}
