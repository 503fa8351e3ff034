//! 6. Victory, by the scenario's own rows. They are asked after places have changed hands.

use crate::battle::setup::Setup;
use crate::battle::state::State;
use crate::battle::view::View;
use crate::battle::winners_facts::WinnersFacts;
use crate::scenario::Victory;

/// Its position among the rows.
#[inline(always)]
pub fn first_that_holds<const W: usize>(setup: &Setup<'_, W>, state: &State<W>) -> Option<usize> {
    setup.scenario.victories.iter().position(|row| holds(setup, state, row))
}

#[inline(never)]
fn holds<const W: usize>(setup: &Setup<'_, W>, state: &State<W>, row: &Victory) -> bool {
    row.when.meaning.holds(&WinnersFacts(View::new(setup, state, row.winner)))
}
