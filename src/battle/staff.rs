//! The men at the head of the brigades.

use super::event::BrigadeId;
use crate::dice::{Luck, Purpose};
use crate::rules::{Brigadier, BySide, OrderRoll, Side};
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

    /// The roll that the brigadier of `brigade` makes when a runner arrives.
    pub fn order_roll<'a>(&self, scenario: &'a Scenario, brigade: BrigadeId) -> Option<OrderRoll<'a>> {
        order_roll(scenario, brigade, self.0[brigade.side][brigade.index])
    }
}

/// The roll that `brigadier` makes at the head of `brigade`. Personal troops have no brigadier, and take no roll.
#[inline]
pub(super) fn order_roll(
    scenario: &Scenario,
    brigade: BrigadeId,
    brigadier: Option<Brigadier>,
) -> Option<OrderRoll<'_>> {
    let army = &scenario.armies[brigade.side];
    let modifier = scenario.rules.modifier + army.modifier + army.brigades[brigade.index].brigadier.as_ref()?.modifier;
    Some(OrderRoll { brigadier: brigadier?, modifier, rules: &scenario.rules })
}
