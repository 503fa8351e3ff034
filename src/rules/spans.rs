//! The values that each fact can take where it is asked for, so that `check` can point out dead rules and rows.

use super::{Conduct, Rating, Rules};
use crate::formula::{Fact, Names, Scope, Span};

/// What is known of the game in which a condition is asked.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub rules: &'a Rules,
    pub max_rating: Rating,
    /// These two are known only in a scenario.
    pub names: Option<Names<'a>>,
    pub turns: Option<u8>,
}

impl<'a> Limits<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        Self { rules, max_rating: rules.max_rating, names: None, turns: None }
    }
}

/// `None` if nothing can be said of the fact.
pub fn span(fact: Fact, scope: Scope, limits: Limits<'_>) -> Option<Span> {
    let whole = |low: f64, high: f64| Span { low, high, is_whole: true };
    let from = |low: f64| whole(low, f64::INFINITY);
    let one_of = |count: usize| whole(0.0, count as f64 - 1.0);
    // Only a plan is asked about personal troops, which have no rating and no character.
    let troops = f64::from(u8::from(scope == Scope::Plan));
    // The rules' rows serve both armies, and say no more of a brigade that only the enemy has.
    let names = limits.names.filter(|_| matches!(scope, Scope::Plan | Scope::Strategy));
    let conducts = one_of(limits.rules.withdraw.among::<Conduct>().count());
    Some(match fact {
        Fact::Turn | Fact::TurnsLeft => whole(1.0, limits.turns.map_or(f64::INFINITY, f64::from)),
        Fact::Rating => whole(1.0 - troops, limits.max_rating.into()),
        Fact::Character => Span { low: -troops, ..one_of(limits.rules.characters.count()) },
        Fact::Brigade => one_of(names?.brigades.len()),
        Fact::Sector => one_of(names?.sectors.len()),
        Fact::Order | Fact::Opening | Fact::Wanted | Fact::Sent => conducts,
        Fact::OrderOf(_) => names.map(|_| conducts)?,
        Fact::Holder(_) => one_of(3),
        Fact::Journey if matches!(scope, Scope::Plan | Scope::Strategy) => from(1.0),
        Fact::EnemyDistance | Fact::Gap | Fact::Units | Fact::Friends | Fact::Ride | Fact::Served => from(1.0),
        Fact::FromBaseline | Fact::Enemies | Fact::Attempts | Fact::RunnersOut => from(0.0),
        Fact::Journey | Fact::Distance | Fact::DistanceTo(_) | Fact::Exited | Fact::EnemyExited => from(0.0),
        Fact::Lead | Fact::Natural | Fact::Roll => from(f64::NEG_INFINITY),
        Fact::Odds => Span { is_whole: false, ..from(0.0) },
        Fact::InCover
        | Fact::Guarding
        | Fact::Pinned
        | Fact::Broken(_)
        | Fact::Arrived(_)
        | Fact::Doubles
        | Fact::Suits
        | Fact::InPerson
        | Fact::UnderFire
        | Fact::Disobeyed
        | Fact::Routed
        | Fact::RoutedEnemy
        | Fact::Won
        | Fact::Lost => one_of(2),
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
