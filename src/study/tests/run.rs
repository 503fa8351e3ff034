use super::*;
use crate::battle::Dismissal;
use crate::battle::Event;
use crate::rules::{Conduct, Order, Response};
use crate::source::Word;
use crate::study::replay::Replay;

#[test]
fn simulated_obedience_agrees_with_a_hand_count() {
    // The faces that pass, and all faces, for a Cautious man rated 1 to 5.
    let cases = [
        (&[][..], [(1, 6), (2, 6), (3, 6), (4, 6), (5, 6)]),
        (&["rules.tie=willful"], [(1, 6), (1, 6), (2, 6), (3, 6), (4, 6)]),
        (&["rules.tie=reroll"], [(1, 6), (1, 5), (2, 5), (3, 5), (4, 5)]),
        (&["rules.die=10", "rules.modifier=-3", "army.*.modifier=1"], [(3, 10), (4, 10), (5, 10), (6, 10), (7, 10)]),
    ];
    for (switches, chances) in cases {
        let sets = [&["army.*.strategy=runner-resend", "army.*.brigade.*.character=cautious"], switches].concat();
        let scenario = fixtures::built_in("meeting", &sets);
        let tally = run(&scenario, 1, 4000).tally;
        assert_eq!(tally.kinds(&scenario.rules).count(), 5);
        for ((man, sums), (passing, faces)) in tally.kinds(&scenario.rules).zip(chances) {
            let exact = f64::from(passing) / f64::from(faces);
            assert!((sums.exact() - exact).abs() < 1e-12, "{switches:?} {man:?}");
            assert!(agrees(sums.passed.share().unwrap(), exact), "{switches:?} {man:?}: {:?}", sums.passed.share());
        }
    }
}

#[test]
fn simulated_obedience_agrees_with_the_exact_chance_in_every_shipped_scenario() {
    for name in shipped() {
        let scenario = fixtures::built_in(name, &["army.*.strategy=runner-resend"]);
        let tally = run(&scenario, 1, 4000).tally;
        assert!(tally.kinds(&scenario.rules).count() > 0);
        for (man, sums) in tally.kinds(&scenario.rules) {
            assert!(agrees(sums.passed.share().unwrap(), sums.exact()), "{name}: {man:?}");
        }
    }
}

const HOUSE: [&str; 3] = [
    "rules.result=[{ when = 'natural < 3', then = 'delays' }, { when = 'natural < 5', then = 'ignores' }, { then = 'obeys' }]",
    "rules.runner_lost=0.3",
    "army.*.strategy=runner-resend",
];

fn assert_covered(scenario: &Scenario, metrics: impl IntoIterator<Item = Metric>) {
    // The truth is a run a thousand times as long, on another seed.
    let truth = run(scenario, 0, 200_000);
    let samples: Vec<_> = (1..=1000).map(|seed| run(scenario, seed, 200)).collect();
    for metric in metrics {
        let truth = truth.metric(Side::First, metric).unwrap().value;
        let covered =
            samples.iter().filter(|sample| sample.metric(Side::First, metric).unwrap().contains(truth)).count();
        // Four standard errors of 1,000 repeats are 28.
        assert!((922..=978).contains(&covered), "{metric}: {covered} of 1000");
    }
}

#[test]
fn every_metrics_interval_covers_about_95_percent_of_the_time() {
    // Cut short and with no points to win, it is often drawn. A count of about 5 would cover in coarse steps.
    let scenario = fixtures::built_in(
        "ridge",
        &["army.1.strategy=runner-resend", "turns=9", "field.place.*.points=0", "battle.rout_points=0"],
    );
    // There the CinC never rides, and hardly ever sends Hold to a man who would assault.
    let missing = [Metric::Visits, Metric::ToldToHold];
    let (usual, house): (Vec<_>, Vec<_>) = Metric::ALL.iter().partition(|it| it.arises_under(&scenario.rules));
    assert_covered(&scenario, usual.into_iter().filter(|metric| !missing.contains(metric)));
    assert_covered(&fixtures::built_in("meeting", &[&HOUSE[..], &["turns=4"]].concat()), house);
    assert_covered(&fixtures::built_in("kolin", &["turns=6"]), missing);
}

#[test]
fn the_summary_equals_a_count_of_the_replayed_events() {
    let holding = ["army.*.plan=hold", "army.*.strategy=runner-once", "rules.disobeyed=failed-roll"];
    for scenario in [
        fixtures::built_in("ridge", &[]),
        fixtures::built_in("meeting", &holding),
        fixtures::built_in("meeting", &HOUSE),
    ] {
        assert_summary_equals_events(&scenario);
    }
}

fn assert_summary_equals_events(scenario: &Scenario) {
    let replays: Vec<_> = (1..=50).map(|number| Replay::fight(scenario, 7, number)).collect();
    let result = run(scenario, 7, 50);
    for side in Side::BOTH {
        let count = |counts: &dyn Fn(Event) -> u16| -> f64 {
            replays.iter().flat_map(|replay| &replay.events).map(|event| f64::from(counts(*event))).sum()
        };
        macro_rules! count {
            ($($pattern:tt)+) => { count(&|event| matches!(event, $($pattern)+).into()) };
        }
        macro_rules! battles_with {
            ($($pattern:tt)+) => {
                replays.iter().filter(|it| it.events.iter().any(|event| matches!(*event, $($pattern)+))).count() as f64
            };
        }
        let rolls = count!(Event::Roll { brigade, .. } if brigade.side == side);
        let runners = count!(Event::Dispatch { brigade, .. } if brigade.side == side);
        let lost = count!(Event::Dismiss { brigade, why: Dismissal::Lost, .. } if brigade.side == side);
        let journeys = count(&|event| match event {
            Event::Dispatch { brigade, journey, .. } if brigade.side == side => journey,
            _ => 0,
        });
        let on_order = count!(Event::Stance { brigade, wanted, conduct } if brigade.side == side && conduct == wanted);
        let wins = |winner| replays.iter().filter(|replay| replay.outcome.winner == winner).count() as f64 / 50.0;
        let expected: [f64; Metric::ALL.len()] = [
            wins(Some(side)),
            wins(None),
            wins(Some(side.enemy())),
            wins(Some(side)) + wins(None) / 2.0,
            count!(Event::Turn(_)) / 50.0,
            count!(Event::Rout { unit, .. } if unit.side == side) / 50.0,
            count!(Event::Visit { brigade, .. } if brigade.side == side) / 50.0,
            runners / 50.0,
            rolls / 50.0,
            count!(Event::Roll { brigade, reception, .. } if brigade.side == side && reception.passed) / rolls,
            count!(Event::Roll { brigade, reception, .. } if brigade.side == side && reception.disobeyed) / rolls,
            journeys / runners,
            on_order / count!(Event::Stance { brigade, .. } if brigade.side == side),
            count!(Event::Roll { brigade, reception, .. } if brigade.side == side && reception.disobeyed) / 50.0,
            1.0 - battles_with!(Event::Roll { brigade, reception, .. } if brigade.side == side && reception.disobeyed)
                / 50.0,
            battles_with!(Event::Roll { brigade, sent: Order::Hold, reception, .. }
                if brigade.side == side && reception.conduct == Conduct::Assault && !reception.passed)
                / 50.0,
            // In these scenarios every roll is for a runner.
            lost / (lost + rolls),
            count!(Event::Roll { brigade, reception, .. }
                if brigade.side == side && reception.response == Response::Delays(1))
                / rolls,
            count!(Event::Roll { brigade, reception, .. }
                if brigade.side == side && reception.response == Response::Ignores)
                / rolls,
        ];
        for (metric, expected) in Metric::ALL.iter().zip(expected) {
            assert!((result.metric(side, *metric).unwrap().value - expected).abs() < 1e-12, "{metric}");
        }
    }
}
