use super::*;
use crate::rules::Character::{self, Brash, Cautious, Cowardly, Unsure};
use crate::rules::Rating;
use crate::scenario::fixtures::rules;

fn order_roll(rating: Rating, character: Character, rules: &Rules) -> OrderRoll<'_> {
    OrderRoll { brigadier: Brigadier { rating, character }, modifier: 0, rules }
}

fn written(fractions: impl IntoIterator<Item = Fraction>) -> Vec<String> {
    fractions.into_iter().map(|fraction| fraction.to_string()).collect()
}

/// The chance of such a reception from a man who is yet to be rolled.
fn from_a_new_man(switches: &[&str], sent: Order, counts: fn(Reception) -> bool) -> String {
    let rules = &rules(switches);
    let men = recruits(Recruit::default(), rules).into_iter();
    let each = men.map(|(man, share)| chance(order_roll(man.rating, man.character, rules), sent, counts) * share);
    each.sum::<Fraction>().to_string()
}

#[test]
fn the_odds_equal_every_row_of_the_reference() {
    let mut lines = include_str!("../../tests/data/final-order.csv").lines();
    assert_eq!(lines.next(), Some("tie,character,rating,modifier,sent,assault,oppose,hold,retreat"));
    assert_eq!(lines.clone().count(), 342);
    for line in lines {
        let cells: Vec<&str> = line.split(',').collect();
        let rules = &rules(&[&format!("tie={}", cells[0])]);
        let plain = order_roll(cells[2].parse().unwrap(), Character::parse(cells[1]).unwrap(), rules);
        let order_roll = OrderRoll { modifier: cells[3].parse().unwrap(), ..plain };
        let chances = conducts(order_roll, Order::parse(cells[4]).unwrap()).map(|(_, chance)| chance);
        assert_eq!(written(chances), cells[5..], "{line}");
    }
}

#[test]
fn new_brigadiers_have_the_reference_ratings() {
    let men = recruits(Recruit::default(), &rules(&[]));
    let share = |rating| men.iter().filter(|(man, _)| man.rating == rating).map(|(_, share)| share).sum();
    assert_eq!(written((1..=5).map(share)), ["1/3", "1/6", "1/6", "7/36", "5/36"]);
}

#[test]
fn new_brigadiers_act_as_in_the_reference() {
    assert_eq!(from_a_new_man(&[], Order::Assault, |got| got.conduct == Conduct::Assault), "121/216");
    assert_eq!(from_a_new_man(&[], Order::Hold, |got| got.conduct == Conduct::Assault), "13/108");
    assert_eq!(from_a_new_man(&[], Order::Hold, |got| got.conduct == Conduct::Retreat), "5/72");
}

#[test]
fn the_tie_ruling_sets_how_often_a_new_man_passes() {
    let passes = |tie| from_a_new_man(&[tie], Order::Oppose, |got| got.passed);
    assert_eq!(["tie=obeys", "tie=willful", "tie=reroll"].map(passes), ["95/216", "71/216", "23/60"]);
}

#[test]
fn what_is_stated_of_a_recruit_is_not_rolled() {
    let men = |rating, character| {
        let men = recruits(Recruit { rating, character, is_cut: false }, &rules(&[])).into_iter();
        men.map(|(man, share)| format!("{} {}: {share}", man.character, man.rating)).collect::<Vec<_>>()
    };
    assert_eq!(men(Some(2), Some(Cautious)), ["cautious 2: 1"]);
    assert_eq!(men(Some(5), None), ["brash 5: 1/5", "unsure 5: 2/5", "cautious 5: 2/5"]);
    assert_eq!(men(None, Some(Cowardly)), ["cowardly 1: 1/3", "cowardly 2: 1/6", "cowardly 3: 1/6", "cowardly 4: 1/3"]);
}

#[test]
fn the_longest_tables_are_counted_exactly() {
    let rules = Rules {
        rating_table: [vec![1; 999], vec![5]].concat(),
        character_table: [vec![Cowardly; 750], vec![Brash; 250]].concat(),
        ..rules(&[])
    };
    let (men, shares): (Vec<_>, Vec<_>) = recruits(Recruit::default(), &rules).into_iter().unzip();
    let men: Vec<_> = men.iter().map(|man| (man.rating, man.character)).collect();
    assert_eq!(men, [(1, Brash), (1, Cowardly), (4, Cowardly), (5, Brash)]);
    assert_eq!(written(shares), ["999/4000", "2997/4000", "3/4000", "1/4000"]);
}

#[test]
fn a_rerolled_tie_leaves_five_faces() {
    let rules = rules(&["tie=reroll"]);
    assert_eq!(count_faces(order_roll(3, Brash, &rules), Order::Hold, |got| got.disobeyed), (3, 5));
    assert_eq!(decimal(&chance(order_roll(3, Brash, &rules), Order::Hold, |got| got.disobeyed)), 0.6);
}

/// For an Unsure man rated 2 who is sent Assault: each runner succeeds one time in three.
fn resending(runners: &str, journey: u16, turns: u8) -> Vec<String> {
    written(in_force(order_roll(2, Unsure, &rules(&[&format!("runners={runners}")])), Order::Assault, journey, turns))
}

#[test]
fn one_runner_at_a_time_gives_a_roll_each_journey() {
    assert_eq!(resending("one-at-a-time", 1, 3), ["1/3", "5/9", "19/27"]);
    assert_eq!(resending("one-at-a-time", 2, 6), ["0", "1/3", "1/3", "5/9", "5/9", "19/27"]);
}

#[test]
fn one_runner_a_battle_gives_one_roll() {
    assert_eq!(resending("one-per-battle", 1, 3), ["1/3", "1/3", "1/3"]);
    assert_eq!(resending("one-per-battle", 3, 7), ["0", "0", "1/3", "1/3", "1/3", "1/3", "1/3"]);
}

#[test]
fn with_a_runner_each_turn_a_late_one_can_undo_an_early_one() {
    assert_eq!(resending("one-per-turn", 1, 3), ["1/3", "5/9", "19/27"]);
    // Up to turn 4 the last roll alone counts. No runner comes in turn 5 if the second passed (1/3); the order then
    // stands if the first passed too, or else the third (1/3 + 2/3 × 1/3). So 1/3 × 5/9 + 2/3 × 1/3.
    assert_eq!(resending("one-per-turn", 2, 5), ["0", "1/3", "1/3", "1/3", "11/27"]);
}

#[test]
fn a_runner_who_comes_after_the_last_turn_does_nothing() {
    for runners in ["one-at-a-time", "one-per-turn", "one-per-battle"] {
        assert_eq!(resending(runners, 3, 3), ["0", "0", "1/3"]);
        assert_eq!(resending(runners, 2067, 200), ["0"; 200]);
    }
}

#[test]
fn a_coward_who_is_sent_hold_holds_the_turn_after_he_retreats() {
    // Of six faces he holds on two, retreats on three and assaults on one. Only the last brings another runner.
    let holding =
        |switches, journey| written(in_force(order_roll(2, Cowardly, &rules(switches)), Order::Hold, journey, 4));
    assert_eq!(holding(&[], 1), ["1/3", "8/9", "53/54", "323/324"]);
    assert_eq!(holding(&[], 2), ["0", "1/3", "5/6", "8/9"]);
    assert_eq!(holding(&["runners=one-per-battle"], 1), ["1/3", "5/6", "5/6", "5/6"]);
}

#[test]
fn a_failed_roll_that_gives_the_order_sent_puts_it_in_force() {
    assert_eq!(written(in_force(order_roll(1, Brash, &rules(&[])), Order::Assault, 2, 3)), ["0", "1", "1"]);
}
