//! The odds of each roll for an order, counted the first time that they are needed.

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

    /// The odds, if they have been counted before. `added` is what is added to the dice.
    #[inline(always)]
    pub fn kept(&self, roll: OrderRoll<'_>, added: i32) -> Option<&RollOdds> {
        let mut counted = self.slots(roll)?.iter().map_while(OnceCell::get);
        counted.find(|kept| kept.0 == added).map(|kept| &kept.1)
    }

    /// Counts the odds, and keeps them if it can. `added` is `roll.added(situation)`.
    #[cold]
    fn count(&self, roll: OrderRoll<'_>, added: i32, situation: &impl Facts) -> RollOdds {
        let odds = RollOdds::new(roll, added, situation);
        if let Some(free) = self.slots(roll).and_then(|slots| slots.iter().find(|slot| slot.get().is_none())) {
            free.get_or_init(|| Box::new((added, odds.clone())));
        }
        odds
    }

    /// What `ask` makes of the odds, whether they are kept or not.
    #[inline(always)]
    pub fn ask<T>(&self, roll: OrderRoll<'_>, added: i32, situation: &impl Facts, ask: impl Fn(&RollOdds) -> T) -> T {
        match self.kept(roll, added) {
            Some(odds) => ask(odds),
            None => ask(&self.count(roll, added, situation)),
        }
    }

    #[inline(always)]
    fn slots(&self, roll: OrderRoll<'_>) -> Option<&ByAdded> {
        Some(&self.0.as_ref()?[roll.man.position(roll.rules)][roll.sent as usize][usize::from(roll.in_person)])
    }
}
