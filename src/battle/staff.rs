//! The men at the head of the brigades.

use super::event::BrigadeId;
use crate::dice::{Luck, Purpose};
use crate::rules::{Brigadier, BySide, Order, OrderRoll, Side};
use crate::scenario::Scenario;

/// A brigadier for each brigade of a scenario but personal troops.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Staff(pub BySide<Vec<Option<Brigadier>>>);

impl Staff {
    /// Takes the scenario's men, and rolls what it leaves out.
    pub fn appoint(&mut self, scenario: &Scenario, luck: Luck) {
        for side in Side::BOTH {
            let luck = luck.army(side as u64);
            let [ratings, characters] = [Purpose::Rating, Purpose::Character].map(|purpose| luck.of(purpose));
            let men = scenario.armies[side].brigades.iter().enumerate().map(|(index, brigade)| {
                let die = |luck: Luck| move |faces| luck.nth(index as u64).below(faces);
                let recruit = brigade.brigadier.as_ref()?.recruit;
                Some(recruit.appoint(&scenario.rules, die(ratings), die(characters)))
            });
            self.0[side].clear();
            self.0[side].extend(men);
        }
    }

    /// The roll that the brigadier of `brigade` makes when a runner brings `sent`. Personal troops have none.
    pub fn order_roll<'a>(&self, scenario: &'a Scenario, brigade: BrigadeId, sent: Order) -> Option<OrderRoll<'a>> {
        let (man, modifier) = (self.0[brigade.side][brigade.index]?, scenario.modifier(brigade.side, brigade.index));
        Some(OrderRoll { modifier, ..OrderRoll::new(man, sent, &scenario.rules) })
    }
}
