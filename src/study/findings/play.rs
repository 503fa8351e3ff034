//! What decided a person's game.

use super::{Sign, value_or_zero};
use crate::source::Word;
use crate::stats::Estimate;
use crate::study::play::{Cause, Review};

/// A turn in which one cause clearly moved his chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swing {
    pub turn: usize,
    pub change: Estimate,
}

/// The turn in which a `cause` moved his chance most in the direction of `sign`, if any did so clearly. Of
/// choices, only those that he made himself are looked at.
pub fn largest_swing(review: &Review<'_>, cause: Cause, sign: Sign) -> Option<Swing> {
    let turns = review.turns().filter(|turn| cause != Cause::Choices || !review.is_thinkers(*turn));
    let swings = turns.filter_map(|turn| Some(Swing { turn, change: review.change(turn, cause)? }));
    let clear = swings.filter(|swing| Sign::among(Some(swing.change), review.turns().count()) == sign);
    clear.max_by(|one, other| one.change.value.abs().total_cmp(&other.change.value.abs()))
}

/// What clearly pushed his chance from evens toward the result, from the strongest down. `None` stands for how the
/// battle was set up. What did less than half as much as the strongest is left out, and a draw has nothing.
pub fn toward_the_result(review: &Review<'_>) -> Vec<Option<Cause>> {
    let from_evens = |chance: Estimate| chance.less(Estimate::exact(0.5));
    let push = |cause: Option<Cause>| cause.map_or(review.chance(0).map(from_evens), |cause| review.total(cause));
    let sign = Sign::of(Some(from_evens(Estimate::exact(review.result()))));
    let mut causes = Vec::from_iter(Cause::ALL.iter().copied().map(Some).chain([None]));
    let (looks, size) = (causes.len(), |cause: &Option<Cause>| value_or_zero(push(*cause)).abs());
    causes.retain(|cause| sign.is_clear() && Sign::among(push(*cause), looks) == sign);
    causes.sort_by(|one, other| size(other).total_cmp(&size(one)));
    let strongest = causes.first().map_or(0.0, size);
    causes.retain(|cause| 2.0 * size(cause) >= strongest);
    causes
}
