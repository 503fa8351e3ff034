//! What the benchmarks cannot time through the program or the library.

use std::hint::black_box;

use crate::api::Scenario;
use crate::battle::{Dice, Setup, Staff, State};
use crate::dice::Luck;

/// Copies the opening state of a scenario so many times, each into new memory. Its armies have at most 64 units.
pub fn copy_state(scenario: &Scenario, times: u64) {
    let (setup, mut staff) = (Setup::<1>::new(&scenario.0), Staff::default());
    staff.appoint(&scenario.0, Luck::default());
    let state = State::deploy(&setup, &staff, &Dice::new(&setup, Luck::default()), &mut Vec::new());
    for _ in 0..times {
        black_box(black_box(&state).clone());
    }
}
