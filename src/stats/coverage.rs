//! Intervals are held against made-up battles whose true figures are known.

use super::*;
use crate::dice::{Luck, Stream};

const REPEATS: u64 = 4000;

fn chance(dice: &mut Stream, share: f64) -> bool {
    (dice.draw().below(1_000_000) as f64) < share * 1e6
}

fn assert_covers(truth: f64, estimate: impl Fn(&mut Stream) -> Option<Estimate>) {
    let covers = |seed: &u64| estimate(&mut Luck::seeded(*seed).stream()).unwrap().contains(truth);
    let covered = (0..REPEATS).filter(covers).count() as f64 / REPEATS as f64;
    // Four standard errors of 4,000 repeats are 1.4 points. Whole counts overshoot by up to a point more.
    assert!((0.936..0.975).contains(&covered), "covered {covered} of the time");
}

#[test]
fn a_score_is_covered_in_the_middle_and_near_the_end() {
    for (win, draw, n) in [(0.45, 0.1, 200), (0.985, 0.01, 1000), (0.1, 0.8, 200)] {
        assert_covers(win + draw / 2.0, |dice| {
            let mut score = Mean::default();
            (0..n).for_each(|_| score.add(if chance(dice, win) { 2 } else { chance(dice, draw / (1.0 - win)).into() }));
            score.share_of(2)
        });
    }
}

#[test]
fn a_share_of_rolls_is_covered_when_one_man_rolls_again_and_again() {
    // A fool rolls 8 times and passes a sixth; an able man rolls twice and passes five sixths: 3 in 10.
    assert_covers(0.3, |dice| {
        let mut passed = Ratio::default();
        for _ in 0..100 {
            let (rolls, pass) = if chance(dice, 0.5) { (8, 1.0 / 6.0) } else { (2, 5.0 / 6.0) };
            passed.add((0..rolls).map(|_| u32::from(chance(dice, pass))).sum(), rolls);
        }
        passed.share()
    });
}

#[test]
fn a_paired_difference_is_covered_also_when_it_is_a_thousandth() {
    for (up, down, n) in [(0.2, 0.1, 200), (0.001, 0.0, 10_000), (0.006, 0.005, 2000)] {
        assert_covers(up - down, |dice| {
            let mut difference = Mean::default();
            for _ in 0..n {
                difference.add(if chance(dice, up) { 2 } else { -2 * i64::from(chance(dice, down / (1.0 - up))) });
            }
            difference.difference_of(2, 1)
        });
    }
}

#[test]
fn a_difference_of_shares_of_rolls_is_covered() {
    // A fool rolls 8 times and an able man twice. A change helps the fool alone, by a sixth: 8 / 60 in all.
    assert_covers(8.0 / 60.0, |dice| {
        let mut paired = Paired::default();
        for _ in 0..1000 {
            let (rolls, need, eased) = if chance(dice, 0.5) { (8, 1, 2) } else { (2, 5, 5) };
            let faces: Vec<u8> = (0..rolls).map(|_| dice.draw().face(6)).collect();
            let passed = |need| (faces.iter().filter(|face| **face <= need).count() as u32, rolls);
            paired.add(passed(eased), passed(need));
        }
        paired.difference(1)
    });
}

#[test]
fn a_difference_of_a_handful_of_rolls_claims_little() {
    let mut paired = Paired::default();
    (0..1000).for_each(|_| paired.add((0, 0), (0, 0)));
    (0..2).for_each(|_| paired.add((3, 3), (1, 3)));
    assert!(paired.difference(1).unwrap().contains(0.0));
}

#[test]
fn a_count_is_covered_whether_common_or_rare() {
    for (each, n) in [(0.3, 100), (0.002, 1000)] {
        assert_covers(10.0 * each, |dice| {
            let mut count = Mean::default();
            (0..n).for_each(|_| count.add((0..10).map(|_| u32::from(chance(dice, each))).sum::<u32>()));
            count.between(0.0, 10.0)
        });
    }
}

#[test]
fn battles_that_all_came_out_alike_keep_a_width() {
    let (mut draws, mut rolls) = (Mean::default(), Ratio::default());
    for _ in 0..1000 {
        draws.add(1);
        rolls.add(0, 5);
    }
    let score = draws.share_of(2).unwrap();
    assert!(score.value == 0.5 && score.low < 0.4985 && score.high > 0.5015, "{score:?}");
    // No better than 0 of 1,000, for which Wilson gives 0.0038.
    assert!((rolls.share().unwrap().high - 0.0038).abs() < 1e-4);
}

#[test]
fn one_battle_gives_the_whole_range_and_none_gives_nothing() {
    let mut turns = Mean::default();
    assert_eq!(turns.between(1.0, 12.0), None);
    turns.add(7);
    assert_eq!(turns.between(1.0, 12.0), Some(Estimate { value: 7.0, low: 1.0, high: 12.0 }));
    assert_eq!(Ratio::default().share(), None);
}
