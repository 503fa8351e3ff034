use super::*;
use crate::dice::Luck;
use crate::scenario::{Draft, Layers};
use crate::study::compare::{Candidate, Compare, CompareResult, CompareVerdict, Lineup, Tournament, Varies};

fn lineup(name: &str, strategies: &[&str]) -> Lineup {
    let names: Vec<String> = strategies.iter().map(ToString::to_string).collect();
    Lineup::of(
        &Draft::open(name.as_ref(), &Default::default()).unwrap(),
        &Layers::default(),
        None,
        Some((Varies::Strategies, &names)),
    )
    .unwrap()
}

fn compare(lineup: &Lineup, count: u64, until_decided: bool) -> CompareResult<'_> {
    Compare { lineup, seed: 1, amount: Amount::Count(count), until_decided }.fight(&Trials::on(1)).unwrap()
}

#[test]
fn pairing_needs_fewer_battles_than_independent_runs() {
    let lineup = lineup("ridge", &["runner-once", "runner-resend"]);
    let result = compare(&lineup, 10_000, false);
    let variance = |estimate: Option<Estimate>| (estimate.unwrap().high - estimate.unwrap().low).powi(2);
    let gain = (variance(result.metric(0, Metric::Score)) + variance(result.metric(1, Metric::Score)))
        / variance(result.difference(1));
    assert!(gain >= 1.5, "{gain}");
}

#[test]
fn equal_candidates_on_different_dice_are_seldom_told_apart() {
    // A short skirmish that either army may win.
    let sets = ["army.*.brigade.1.units=[cavalry]", "army.*.plan=assault", "army.*.strategy=perfect", "turns=3"];
    let scenario = fixtures::built_in("minimal", &sets);
    assert!((25.0..75.0).contains(&score_of(&scenario)));
    let (trials, repeats) = (Trials::on(1), 400);
    for (count, until_decided) in [(2, false), (6, false), (6, true)] {
        let twin = Candidate { name: String::new(), scenario: scenario.clone(), is_control: false, file: None };
        let lineup = Lineup { candidates: vec![twin; count], ..lineup("minimal", &[]) };
        let amount = Amount::Count(if until_decided { 2000 } else { 500 });
        let is_fooled = |seed: &u64| {
            let compare = Compare { lineup: &lineup, seed: 0, amount, until_decided };
            let result = compare.fight_on(&trials, |candidate| Luck::seeded(*seed).nth(candidate as u64)).unwrap();
            (1..count).any(|candidate| result.verdict(candidate) != CompareVerdict::TooClose)
        };
        let fooled = (0..repeats).filter(is_fooled).count();
        println!("{count} candidates, until decided {until_decided}: fooled {fooled} times in {repeats}");
        // 5% of 400 is 20, with a standard error of 4.4. With no widening, six candidates would give about 70.
        assert!((1..=37).contains(&fooled), "{count} candidates: {fooled} of {repeats}");
    }
}

#[test]
fn a_settled_candidate_stops_and_the_baseline_goes_on() {
    let mut lineup = lineup("ridge", &["ride-only", "silent"]);
    assert_eq!(compare(&lineup, 5000, true).battles(0), 500);
    lineup.candidates.push(lineup.candidates[0].clone());
    let result = compare(&lineup, 5000, true);
    assert_eq!([0, 1, 2].map(|index| result.battles(index)), [5000, 500, 5000]);
    assert_eq!([1, 2].map(|index| result.verdict(index)), [CompareVerdict::Worse, CompareVerdict::TooClose]);
    // Its difference is from the baseline's first 500 battles.
    assert_eq!(result.difference(1).unwrap().value, compare(&lineup, 500, false).difference(1).unwrap().value);
}

#[test]
fn a_tournaments_scores_are_those_of_runs_from_both_sides() {
    let names = ["silent", "ride-only", "runner-once"];
    let lineup = lineup("ridge", &names);
    let result =
        Tournament::new(&lineup, &Default::default()).unwrap().fight(1, Amount::Count(300), &Trials::on(1)).unwrap();
    let first_scores = |first: usize, second: usize| {
        let sets = [format!("army.1.strategy={}", names[first]), format!("army.2.strategy={}", names[second])];
        run(&fixtures::built_in("ridge", &[&sets[0], &sets[1]]), 1, 300)
            .metric(Side::First, Metric::Score)
            .unwrap()
            .value
    };
    for player in 0..3 {
        let scores = [1, 2].map(|step| (player + step) % 3).map(|other| {
            let expected = (first_scores(player, other) + 1.0 - first_scores(other, player)) / 2.0;
            assert!((result.against(player, other).unwrap().value - expected).abs() < 1e-12);
            expected
        });
        assert!((result.overall(player).unwrap().value - (scores[0] + scores[1]) / 2.0).abs() < 1e-12);
        assert_eq!(result.against(player, player), None);
    }
}
