//! What decided a person's game.

use super::{Sign, value_or_zero};
use crate::source::Word;
use crate::stats::Estimate;
use crate::study::play::{Cause, Review};

/// A turn, by its position from 0, in which one cause clearly moved his chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swing {
    pub position: usize,
    pub change: Estimate,
}

/// The turn in which a `cause` moved his chance most in the direction of `sign`, if any did so clearly.
pub fn largest_swing(review: &Review<'_>, cause: Cause, sign: Sign) -> Option<Swing> {
    let turns = review.choices.len();
    let swings = (0..turns).filter_map(|position| Some(Swing { position, change: review.change(position, cause)? }));
    let clear = swings.filter(|swing| Sign::among(Some(swing.change), turns) == sign);
    clear.max_by(|one, other| one.change.value.abs().total_cmp(&other.change.value.abs()))
}

/// The causes that clearly pushed his chance toward the result, from the strongest down. A draw has none.
pub fn toward_the_result(review: &Review<'_>) -> Vec<Cause> {
    let sign = Sign::of(Some(Estimate::exact(review.result() - 0.5)));
    let is_toward = |cause: &Cause| sign.is_clear() && Sign::among(review.total(*cause), Cause::ALL.len()) == sign;
    let mut causes = Vec::from_iter(Cause::ALL.iter().copied().filter(is_toward));
    let size = |cause: &Cause| value_or_zero(review.total(*cause)).abs();
    causes.sort_by(|one, other| size(other).total_cmp(&size(one)));
    causes
}
