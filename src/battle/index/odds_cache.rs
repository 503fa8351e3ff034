//! The odds of each roll for an order, counted the first time that they are needed.

use std::borrow::Cow;
use std::cell::OnceCell;

use crate::formula::Facts;
use crate::rules::{ManKind, Order, OrderRoll, RollOdds, Rules};
use crate::source::Word;

/// A roll's odds follow from the man, the order, who brings it and what is added to the dice, unless a result row asks
/// about the situation. In that case nothing is kept.
#[derive(Clone, Debug)]
pub struct OddsCache(Option<Vec<[[ByAdded; 2]; Order::ALL.len()]>>);

/// The odds for the first few amounts that were added. A formula can add many, and memory must not grow with them.
type ByAdded = [OnceCell<Box<(i32, RollOdds)>>; 16];

impl OddsCache {
    pub fn new(rules: &Rules) -> Self {
        let is_usable = !rules.results_read(&OrderRoll::is_of_the_situation);
        Self(is_usable.then(|| vec![Default::default(); ManKind::count(rules)]))
    }

    /// `added` is `roll.added(situation)`.
    #[inline(always)]
    pub fn get(&self, roll: OrderRoll<'_>, added: i32, situation: &impl Facts) -> Cow<'_, RollOdds> {
        let count = || RollOdds::new(roll, added, situation);
        let kept = self.0.as_ref().and_then(|all| {
            let by_added = &all[roll.man.position(roll.rules)][roll.sent as usize][usize::from(roll.in_person)];
            by_added.iter().map(|slot| slot.get_or_init(|| Box::new((added, count())))).find(|kept| kept.0 == added)
        });
        kept.map_or_else(|| Cow::Owned(count()), |kept| Cow::Borrowed(&kept.1))
    }
}
