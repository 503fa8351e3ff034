//! What is certain about the facts when a plan or a strategy is asked, so that `check` can point out dead rules.

use crate::formula::{Fact, Possible, Scope};
use crate::rules::{Conduct, Limits, span};

/// Calls `search` with all that can be true of a brigade about which the rules of `scope` are asked.
pub(super) fn with_possible<T>(scope: Scope, limits: Limits<'_>, search: impl Fn(&Possible<'_>) -> T) -> T {
    let mut mixes = Vec::new();
    for conduct in limits.rules.withdraw.among::<Conduct>() {
        // A strategy is asked only about a brigadier who is not under the wanted order.
        for &wanted in limits.rules.orders().iter().filter(|wanted| scope == Scope::Plan || conduct != **wanted) {
            for &opening in limits.rules.orders() {
                let facts = [(Fact::Order, conduct), (Fact::Wanted, wanted.into()), (Fact::Opening, opening.into())];
                mixes.push(facts.map(|(fact, word)| (fact, f64::from(word as u8))).to_vec());
            }
        }
    }
    search(&Possible { mixes, span: &|fact| span(fact, scope, limits) })
}
