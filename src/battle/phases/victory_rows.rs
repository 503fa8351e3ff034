//! 6. Victory, by the scenario's own rows. They are asked after places have changed hands.

use crate::battle::setup::Setup;
use crate::battle::state::{ArmyState, State};
use crate::battle::view::View;
use crate::formula::{Fact, Facts};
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

/// The field as the winner of a row sees it.
struct WinnersFacts<'a, const W: usize>(View<'a, W>);

impl<const W: usize> WinnersFacts<'_, W> {
    /// A row's brigades count through the winner's army, and then on through the enemy's.
    fn army_and_brigade(&self, named: u8) -> (&ArmyState<W>, usize) {
        let View { own, enemy, .. } = self.0;
        usize::from(named).checked_sub(own.brigades.len()).map_or((own, named.into()), |brigade| (enemy, brigade))
    }
}

impl<const W: usize> Facts for WinnersFacts<'_, W> {
    fn get(&self, fact: Fact) -> f64 {
        let view @ View { own, enemy, .. } = &self.0;
        match fact {
            Fact::Turn => view.turn().into(),
            Fact::Losses => own.losses(),
            Fact::EnemyLosses => enemy.losses(),
            Fact::Lead => view.lead_in_points(),
            Fact::Exited => own.units_exited() as f64,
            Fact::EnemyExited => enemy.units_exited() as f64,
            Fact::Holder(place) => (view.holder(place.into()) as u8).into(),
            Fact::Broken(named) => {
                let (army, brigade) = self.army_and_brigade(named);
                army.has_broken(brigade).into()
            }
            Fact::Arrived(named) => {
                let (army, brigade) = self.army_and_brigade(named);
                (!army.to_come.has(brigade)).into()
            }
            _ => unreachable!("a victory row that asks for {fact:?} is refused when it is read"),
        }
    }
}
