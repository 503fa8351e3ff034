use super::*;
use crate::rules::Character;
use crate::rules::Rating;
use crate::scenario::fixtures::{rules, try_rules};
use crate::source::Context;

/// With no fact given.
fn exact(rating: Rating, character: Character, sent: Order, rules: &Rules) -> ExactRoll<'_> {
    ExactRoll::new(OrderRoll::new(Brigadier { rating, character }, sent, rules), &Given::default()).unwrap()
}

/// No runner is lost.
fn resent(roll: &ExactRoll<'_>, journey: u16, turns: u8) -> Vec<String> {
    written(in_force(roll, journey, &Fraction::default(), turns))
}

fn written(fractions: impl IntoIterator<Item = Fraction>) -> Vec<String> {
    fractions.into_iter().map(|fraction| fraction.to_string()).collect()
}

/// The chance of such a reception from a man who is yet to be rolled.
fn from_a_new_man(switches: &[&str], sent: Order, counts: fn(Reception) -> bool) -> String {
    let rules = &rules(switches);
    let men = recruits(Recruit::default(), rules).into_iter();
    let each = men.map(|(man, share)| exact(man.rating, man.character, sent, rules).chance(counts) * share);
    each.sum::<Fraction>().to_string()
}

#[test]
fn the_odds_equal_every_row_of_the_reference() {
    let mut lines = include_str!("../../tests/data/final-order.csv").lines();
    assert_eq!(lines.next(), Some("tie,character,rating,modifier,sent,assault,oppose,hold,retreat"));
    assert_eq!(lines.clone().count(), 342);
    for line in lines {
        let cells: Vec<&str> = line.split(',').collect();
        let rules = &rules(&[&format!("tie={}", cells[0]), &format!("modifier={}", cells[3])]);
        let roll = exact(cells[2].parse().unwrap(), Character::named(cells[1]), Order::parse(cells[4]).unwrap(), rules);
        let chances = roll.upshots().into_iter().map(|(_, chance)| chance);
        assert_eq!(written(chances), cells[5..], "{line}");
    }
}

#[test]
fn house_rules_give_every_row_of_their_reference_and_nothing_else() {
    let mut lines = include_str!("../../tests/data/house-odds.csv").lines();
    assert_eq!(lines.next(), Some("rules,given,rating,character,sent,outcome,numerator,denominator"));
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 582);
    for case in rows.chunk_by(|a, b| a[..5] == b[..5]) {
        let [rule_set, given, rating, character, sent, ..] = case[0][..] else { panic!("{case:?}") };
        let rules = &try_rules(Some(rule_set), &[]).unwrap();
        let given: Vec<String> = given.split_whitespace().map(String::from).collect();
        let man = Brigadier { rating: rating.parse().unwrap(), character: Character::named(character) };
        let given = Given::read(&given, rules, &Context::default()).unwrap();
        let roll = ExactRoll::new(OrderRoll::new(man, Order::parse(sent).unwrap(), rules), &given).unwrap();
        let mut ours: BTreeMap<&str, Fraction> =
            roll.upshots().into_iter().map(|(it, chance)| (it.word(), chance)).collect();
        ours.extend([("passed", roll.chance(|got| got.passed)), ("disobeyed", roll.chance(|got| got.disobeyed))]);
        ours.retain(|_, chance| *chance != Fraction::default());
        let listed = case.iter().map(|row| (row[5], format!("{}/{}", row[6], row[7]).parse().unwrap()));
        assert_eq!(ours, listed.collect(), "{:?}", &case[0][..5]);
    }
}

#[test]
fn a_fact_that_is_not_given_leaves_an_adjustment_out_and_stops_a_result() {
    let rules = &rules(&["adjust=[{ add = 1 }, { when = 'under_fire', add = 2 }]"]);
    let worked_out = exact(3, Character::BRASH, Order::Hold, rules).worked_out;
    assert_eq!((worked_out.added, worked_out.left_out), (1, vec![(1, Fact::UnderFire)]));
    let rules = &self::rules(&["result=[{ when = 'natural == 6 and turn > 3', then = 'obeys' }, { then = 'hold' }]"]);
    let roll = OrderRoll::new(Brigadier { rating: 3, character: Character::BRASH }, Order::Hold, rules);
    assert_eq!(ExactRoll::new(roll, &Given::default()).err(), Some(Fact::Turn));
}

#[test]
fn resending_allows_for_delays_and_lost_runners() {
    // Of six faces he obeys on one, obeys two turns later on two, and ignores it on three.
    let rows = "{ when = 'natural == 1', then = 'obeys' }, { when = 'natural <= 3', then = 'delays', turns = 2 }";
    let rules = &rules(&[&format!("result=[{rows}, {{ then = 'ignores' }}]")]);
    let roll = exact(3, Character::BRASH, Order::Hold, rules);
    // Turn 2 adds 1/2 × 1/6. Turn 3 adds the first turn's delay of 1/3, and 1/4 × 1/6.
    assert_eq!(resent(&roll, 1, 3), ["1/6", "1/4", "5/8"]);
    // With half the runners lost, another is sent three times in four: 1/12, and then 3/4 × 1/12 more.
    assert_eq!(written(in_force(&roll, 1, &simplest(0.1 * 5.0), 2)), ["1/12", "7/48"]);
    assert_eq!(written([0.1 * 3.0, 1.0 / 3.0, 0.0, 1.0].map(simplest)), ["3/10", "1/3", "0", "1"]);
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
    assert_eq!(men(Some(2), Some(Character::CAUTIOUS)), ["cautious 2: 1"]);
    assert_eq!(men(Some(5), None), ["brash 5: 1/5", "unsure 5: 2/5", "cautious 5: 2/5"]);
    assert_eq!(
        men(None, Some(Character::COWARDLY)),
        ["cowardly 1: 1/3", "cowardly 2: 1/6", "cowardly 3: 1/6", "cowardly 4: 1/3"]
    );
}

#[test]
fn the_longest_tables_are_counted_exactly() {
    let ratings = format!("rating_table=[{}5]", "1,".repeat(999));
    let rules = rules(&[&ratings, &format!("character_table=[{}{}]", "cowardly,".repeat(750), "brash,".repeat(250))]);
    let (men, shares): (Vec<_>, Vec<_>) = recruits(Recruit::default(), &rules).into_iter().unzip();
    let men: Vec<_> = men.iter().map(|man| (man.rating, man.character)).collect();
    assert_eq!(men, [(1, Character::BRASH), (1, Character::COWARDLY), (4, Character::COWARDLY), (5, Character::BRASH)]);
    assert_eq!(written(shares), ["999/4000", "2997/4000", "3/4000", "1/4000"]);
}

#[test]
fn a_rerolled_tie_leaves_five_faces() {
    let rules = rules(&["tie=reroll"]);
    let disobeys = exact(3, Character::BRASH, Order::Hold, &rules).chance(|got| got.disobeyed);
    assert_eq!((disobeys.to_string().as_str(), decimal(&disobeys)), ("3/5", 0.6));
}

/// For an Unsure man rated 2 who is sent Assault: each runner succeeds one time in three.
fn resending(runners: &str, journey: u16, turns: u8) -> Vec<String> {
    resent(&exact(2, Character::UNSURE, Order::Assault, &rules(&[&format!("runners={runners}")])), journey, turns)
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
    let holding = |switches, journey| resent(&exact(2, Character::COWARDLY, Order::Hold, &rules(switches)), journey, 4);
    assert_eq!(holding(&[], 1), ["1/3", "8/9", "53/54", "323/324"]);
    assert_eq!(holding(&[], 2), ["0", "1/3", "5/6", "8/9"]);
    assert_eq!(holding(&["runners=one-per-battle"], 1), ["1/3", "5/6", "5/6", "5/6"]);
}

#[test]
fn a_failed_roll_that_gives_the_order_sent_puts_it_in_force() {
    assert_eq!(resent(&exact(1, Character::BRASH, Order::Assault, &rules(&[])), 2, 3), ["0", "1", "1"]);
}
