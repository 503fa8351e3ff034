//! Victory rows, counted by hand.

use super::scene::{IDLE, scene};

#[test]
fn the_first_row_that_holds_ends_the_battle() {
    let quiet = scene(&["c0 hold post"], IDLE).turns(5);
    quiet.victory("Red", "turn > 5").tells("victory|end", &["5 end last-turn 0:0 draw"]);
    let rows = quiet.victory("Red", "turn >= 4").victory("Blue", "turn >= 3").victory("Red", "turn >= 3");
    rows.tells("victory|end", &["3 victory 1", "3 end victory 0:0 Blue"]);
}

#[test]
fn a_row_is_seen_from_its_winners_side_after_places_change_hands() {
    let march = scene(&["c0 assault reed"], &["c10 hold post"]).place("c3", &["points = 2"]).turns(5);
    for (winner, when) in
        [("Red", "holder(c3) == us"), ("Red", "lead == 2"), ("Blue", "holder(c3) == enemy"), ("Blue", "lead == -2")]
    {
        march.victory(winner, when).tells("end", &[&format!("2 end victory 2:0 {winner}")]);
    }
}

#[test]
fn it_comes_before_the_usual_tests_and_may_name_a_brigade_of_either_army() {
    let sacrifice = scene(&["c4 hold straw", "w0 hold post"], &["c5 hold infantry"]).without_luck().turns(2);
    sacrifice.victory("Red", "broken('B') or broken('X')").tells("end", &["1 end army-broke 0:1 Blue"]);
    for (winner, when) in
        [("Red", "losses == 50% and enemy_losses == 0"), ("Red", "broken('A')"), ("Blue", "broken('A')")]
    {
        sacrifice.victory(winner, when).tells("end", &[&format!("1 end victory 0:1 {winner}")]);
    }
}

#[test]
fn it_may_count_the_units_that_have_left_and_wait_for_those_to_come() {
    let escape = scene(&["w2 assault cavalry reed", "c0 hold post"], IDLE).place("w0", &["exit = 'Red'"]).turns(5);
    let escape = escape.set(&["army.1.brigade.A.objective=w0", "army.1.brigade.B.arrives=4"]);
    for (winner, when, turn) in
        [("Red", "exited >= 1", 1), ("Blue", "enemy_exited >= 2", 2), ("Blue", "arrived('B')", 4)]
    {
        escape.victory(winner, when).tells("end", &[&format!("{turn} end victory 0:0 {winner}")]);
    }
}
