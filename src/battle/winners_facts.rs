//! The facts that a victory row asks for.

use super::state::ArmyState;
use super::view::View;
use crate::formula::{Fact, Facts};

/// The field as the winner of a row sees it.
pub(super) struct WinnersFacts<'a, const W: usize>(pub View<'a, W>);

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
            Fact::TurnsLeft => (view.setup.scenario.turns - view.turn() + 1).into(),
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
