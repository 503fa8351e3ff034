//! The dice that were typed for the career rolls after a battle, and which roll each belongs to.

use super::names::flag_origin;
use super::table_dice::with_commas;
use super::{Roster, TypedFaces};
use crate::rules::{CareerRoll, Rules};
use crate::scenario::RosterMan;
use crate::source::{Problem, fold, suggest};

/// Whose dice they are, as it was typed, and their faces.
pub type NamedFaces = (String, Vec<i32>);

/// What a flag gives dice for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// The career row at this position.
    Row(usize),
    /// His next row that does what this roll of the author's does.
    Like(CareerRoll),
    /// His next row.
    AnyRow,
    /// The rating of the man who replaces him.
    Rating,
    Character,
}

/// The dice of one flag.
pub(super) struct CareerDie<'a> {
    pub man: &'a RosterMan,
    pub purpose: Purpose,
    pub faces: TypedFaces,
}

impl<'a> CareerDie<'a> {
    /// Dice for `AnyRow` may name their row, as `MAN:ROW`.
    pub fn read(
        flag: &str,
        purpose: Purpose,
        (whose, faces): &NamedFaces,
        roster: &'a Roster,
        rules: &Rules,
    ) -> Result<Self, Problem> {
        let origin = flag_origin(flag, &format!("{whose}={}", with_commas(faces)));
        // Both a man's name and a row's may hold a colon.
        let mut readings = whose.match_indices(':').filter(|_| purpose == Purpose::AnyRow).map(|(at, _)| {
            Ok((
                roster.find(flag, &whose[..at])?,
                Purpose::Row(row(&whose[at + 1..], rules).map_err(|it| it.at(&origin))?),
            ))
        });
        let as_a_man = roster.find(flag, whose).map(|man| (man, purpose));
        let (man, purpose) = as_a_man.or_else(|nobody| {
            readings.clone().find(Result::is_ok).or_else(|| readings.next()).unwrap_or(Err(nobody))
        })?;
        Ok(Self { man, purpose, faces: TypedFaces::at(origin, faces) })
    }
}

/// The position of the career row with this name or number.
fn row(asked: &str, rules: &Rules) -> Result<usize, Problem> {
    let labels = Vec::from_iter(rules.careers.iter().map(|row| row.label()));
    let numbered = asked.trim().parse::<usize>().ok().filter(|number| (1..=labels.len()).contains(number));
    labels.iter().position(|label| fold(label) == fold(asked)).or(numbered.map(|number| number - 1)).ok_or_else(|| {
        let fix = if labels.is_empty() { "leave it out: they have none".to_owned() } else { suggest(asked, &labels) };
        Problem::new(format!("these rules have no career row `{}`", asked.trim()), fix)
    })
}

/// Takes out of one man's `dice` those for the first of the `purposes` that has any.
pub(super) fn take(dice: &mut Vec<CareerDie<'_>>, purposes: impl IntoIterator<Item = Purpose>) -> TypedFaces {
    let found = purposes.into_iter().find_map(|purpose| dice.iter().position(|die| die.purpose == purpose));
    found.map_or_else(TypedFaces::none, |at| dice.remove(at).faces)
}
