//! The rolls of the reference sheet, which must serve in any situation.

use crate::formula::Fact;
use crate::odds::Throws;
use crate::rules::{Brigadier, Given, Order, OrderRoll, RowList, Rules};

/// What an umpire may have to add to a roll, besides the rules' own modifier.
pub const SHEET_MODIFIERS: [i8; 5] = [-2, -1, 0, 1, 2];

#[derive(Clone, Debug)]
pub struct SheetRoll {
    pub man: Brigadier,
    pub sent: Order,
    /// Under the author's results, one for each of `SHEET_MODIFIERS`. Under others, only that with nothing added.
    pub throws: Vec<Throws>,
}

/// Each man's roll for each order that a runner brings. The error is a fact of the situation that a result row needs.
pub(super) fn rolls(rules: &Rules) -> Result<Vec<SheetRoll>, Fact> {
    let modifiers: &[i8] = if rules.has_own(RowList::Result) { &[0] } else { &SHEET_MODIFIERS };
    let roll = |man, sent| {
        let with =
            |more: &i8| Throws::of(OrderRoll::new(man, sent, rules), (rules.modifier + more).into(), &Given::default());
        Ok(SheetRoll { man, sent, throws: modifiers.iter().map(with).collect::<Result<_, _>>()? })
    };
    rules.men().flat_map(|man| rules.orders().iter().map(move |sent| roll(man, *sent))).collect()
}
