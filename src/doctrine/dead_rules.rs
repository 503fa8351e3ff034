//! What is certain about the facts when a plan or a strategy is asked, so that `check` can point out dead rules.

use crate::formula::{Fact, Names, Possible, Scope, Span};
use crate::rules::{Character, Conduct, Order, Rating, Rules};
use crate::source::Word;

/// What the scenario that uses a plan or a strategy adds to that.
#[derive(Clone, Copy)]
pub struct UsedIn<'a> {
    pub names: Names<'a>,
    pub turns: u8,
    pub max_rating: Rating,
}

/// Calls `search` with all that can be true of a brigade about which the rules of `scope` are asked.
pub(super) fn with_possible<T>(scope: Scope, used_in: Option<UsedIn<'_>>, search: impl Fn(&Possible<'_>) -> T) -> T {
    let mut mixes = Vec::new();
    for &conduct in Conduct::ALL {
        // A strategy is asked only about a brigadier who is not under the wanted order.
        for &wanted in Order::ALL.iter().filter(|wanted| scope == Scope::Plan || conduct != **wanted) {
            for &opening in Order::ALL {
                let facts = [(Fact::Order, conduct), (Fact::Wanted, wanted.into()), (Fact::Opening, opening.into())];
                mixes.push(facts.map(|(fact, word)| (fact, f64::from(word as u8))).to_vec());
            }
        }
    }
    search(&Possible { mixes, span: &|fact| span(fact, scope, used_in) })
}

fn span(fact: Fact, scope: Scope, used_in: Option<UsedIn<'_>>) -> Option<Span> {
    let whole = |low: f64, high: f64| Span { low, high, is_whole: true };
    let from = |low: f64| whole(low, f64::INFINITY);
    let one_of = |count: usize| whole(0.0, count as f64 - 1.0);
    // Without a scenario every name stands for the first, so nothing can be said of facts that involve names.
    let names = used_in.map(|scenario| scenario.names);
    // Only a plan is asked about personal troops, which have no rating and no character.
    let troops = f64::from(u8::from(scope == Scope::Plan));
    Some(match fact {
        Fact::Turn | Fact::TurnsLeft => whole(1.0, used_in.map_or(f64::INFINITY, |scenario| scenario.turns.into())),
        Fact::Rating => whole(1.0 - troops, used_in.map_or(Rules::HIGHEST_RATING, |it| it.max_rating).into()),
        Fact::Character => Span { low: -troops, ..one_of(Character::ALL.len()) },
        Fact::Brigade => one_of(names?.brigades.len()),
        Fact::Sector => one_of(names?.sectors.len()),
        Fact::Order | Fact::Opening | Fact::Wanted => one_of(Conduct::ALL.len()),
        Fact::OrderOf(_) => names.map(|_| one_of(Conduct::ALL.len()))?,
        Fact::Holder(_) => names.map(|_| one_of(3))?,
        Fact::Broken(_) => names.map(|_| one_of(2))?,
        Fact::DistanceTo(_) => names.map(|_| from(0.0))?,
        Fact::InCover | Fact::Guarding | Fact::Pinned => one_of(2),
        Fact::EnemyDistance | Fact::Gap | Fact::Units | Fact::Friends | Fact::Ride | Fact::Journey => from(1.0),
        Fact::FromBaseline | Fact::Enemies | Fact::Distance | Fact::Attempts | Fact::RunnersOut => from(0.0),
        Fact::Lead => from(f64::NEG_INFINITY),
        Fact::Odds => Span { is_whole: false, ..from(0.0) },
        Fact::Strength
        | Fact::Cavalry
        | Fact::Artillery
        | Fact::Wavering
        | Fact::FriendsWavering
        | Fact::EnemiesWavering
        | Fact::Losses
        | Fact::EnemyLosses
        | Fact::Good
        | Fact::Harm => Span { low: 0.0, high: 1.0, is_whole: false },
    })
}
