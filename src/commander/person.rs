//! The commander who is a person. His choices come from outside, and are kept so that his game can be played again.

use serde::{Deserialize, Serialize};

use crate::battle::{BrigadeId, BrigadeSet, Orders, Refusal, View};
use crate::rules::Order;

/// One turn's `Orders`, as a person gives them. Brigades go by their position in his army.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    pub wanted: Vec<Order>,
    pub ride_to: Option<usize>,
    pub runners_to: Vec<usize>,
}

impl Choice {
    /// For an army of so many `brigades`.
    pub fn of(orders: &Orders, brigades: usize) -> Self {
        let (wanted, runners_to) = (orders.wanted[..brigades].to_vec(), orders.runners_to.iter().collect());
        Self { wanted, ride_to: orders.ride_to, runners_to }
    }

    /// His orders for the turn that `view` shows, if the rules allow them.
    pub fn orders<const W: usize>(&self, view: &View<'_, W>) -> Result<Orders, Refusal> {
        let (side, mut orders) = (view.side(), Orders { ride_to: self.ride_to, ..view.standing_orders() });
        let brigades = view.setup().scenario.armies[side].brigades.len();
        let mut named = (0..self.wanted.len()).chain(self.runners_to.iter().copied()).chain(self.ride_to);
        if let Some(index) = named.find(|index| *index >= brigades) {
            return Err(Refusal::NoSuchBrigade(BrigadeId { side, index: index.min(usize::from(u8::MAX)) }));
        }
        orders.wanted[..self.wanted.len()].copy_from_slice(&self.wanted);
        orders.runners_to = BrigadeSet::before(brigades).filter(|brigade| self.runners_to.contains(&brigade));
        view.check(&orders).map(|()| orders)
    }
}
