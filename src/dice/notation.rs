//! Dice as players write them: `d6`, `2d6`, `d10+1`, `3d6kh2`, `2d{2,3,3,4,4,5}`.

use super::pool::{Keep, MOST_DICE, MOST_FACES, Pool};
use crate::source::{DASHES, Problem, is_blank};

/// No face, and no number added, lies farther from 0.
const LARGEST_NUMBER: i16 = 100;
const FORMS: &str = "write dice as in d6, 2d6, d10+1, 3d6kh2 (keep the highest 2), 3d6kl2 or 2d{2,3,3,4,4,5}";

impl Pool {
    /// Letter case and spaces do not matter.
    pub fn parse(written: &str) -> Result<Self, Problem> {
        let text = written.replace(is_blank, "").replace(DASHES, "-").to_lowercase();
        let unreadable = || Problem::new(format!("the dice `{}` cannot be read", written.trim()), FORMS);
        let (count, rest) = text.split_once('d').ok_or_else(unreadable)?;
        let (die, rest) = match rest.strip_prefix('{') {
            Some(inside) => rest.split_at(inside.find('}').ok_or_else(unreadable)? + 2),
            None => split_digits(rest),
        };
        let (keep, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let whole = |digits: &str| whole_number(digits).ok_or_else(unreadable);

        let count = if count.is_empty() { 1 } else { whole(count)? };
        let count = within(count, 1, MOST_DICE.into(), "dice")? as u8;
        let faces: Vec<i64> = match die.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            Some(list) => list.split(',').map(whole).collect::<Result<_, _>>()?,
            None => (1..=within(whole(die)?, 2, MOST_FACES as i64, "faces")?).collect(),
        };
        within(faces.len() as i64, 2, MOST_FACES as i64, "faces")?;
        let kept = |digits: &str| match whole(digits)? {
            kept if (1..=count.into()).contains(&kept) => Ok(kept as u8),
            kept => Err(Problem::new(format!("these dice keep {kept} of {count}"), format!("keep from 1 to {count}"))),
        };
        let keep = match keep.split_at_checked(2) {
            _ if keep.is_empty() => Keep::Highest(count),
            Some(("kh", digits)) => Keep::Highest(kept(digits)?),
            Some(("kl", digits)) => Keep::Lowest(kept(digits)?),
            _ => return Err(unreadable()),
        };
        let plus = if plus.is_empty() { 0 } else { small(whole(plus)?)? };
        Ok(Self::new(count, faces.into_iter().map(small).collect::<Result<_, _>>()?, keep, plus))
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()))
}

/// A number too long to hold counts as the largest, so that it is refused for its size.
fn whole_number(text: &str) -> Option<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    let too_long =
        |error: std::num::ParseIntError| matches!(error.kind(), PosOverflow | NegOverflow).then_some(i64::MAX);
    text.parse().map_or_else(too_long, Some)
}

fn within(count: i64, least: i64, most: i64, what: &str) -> Result<i64, Problem> {
    let cause = match count {
        _ if count < least => format!("there are too few {what}"),
        _ if count > most => format!("the {what} are over the limit of {most}"),
        _ => return Ok(count),
    };
    Err(Problem::new(cause, format!("use from {least} to {most} {what}")))
}

fn small(number: i64) -> Result<i16, Problem> {
    let fitting = i16::try_from(number).ok().filter(|number| (-LARGEST_NUMBER..=LARGEST_NUMBER).contains(number));
    fitting.ok_or_else(|| {
        let fix = format!("keep each face, and what is added, from -{LARGEST_NUMBER} to {LARGEST_NUMBER}");
        Problem::new(format!("a number in these dice is over the limit of {LARGEST_NUMBER}"), fix)
    })
}

/// In the shortest form that `parse` reads.
impl std::fmt::Display for Pool {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let count = if self.count() > 1 { self.count().to_string() } else { String::new() };
        let die = match self.has_usual_faces() {
            true => self.faces().len().to_string(),
            false => format!("{{{}}}", self.faces().iter().map(i16::to_string).collect::<Vec<_>>().join(",")),
        };
        let keep = match self.keep() {
            keep if keep.count() == self.count() => String::new(),
            Keep::Highest(kept) => format!("kh{kept}"),
            Keep::Lowest(kept) => format!("kl{kept}"),
        };
        let plus = if self.plus() == 0 { String::new() } else { format!("{:+}", self.plus()) };
        write!(out, "{count}d{die}{keep}{plus}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_read_however_they_are_typed() {
        for (written, read) in [
            ("d6", "d6"),
            ("1D6", "d6"),
            (" 2 d 6 ", "2d6"),
            ("d10 + 1", "d10+1"),
            ("d10\u{a0}–\u{a0}1", "d10-1"),
            ("3D6KH2", "3d6kh2"),
            ("3d6kl2+0", "3d6kl2"),
            ("3d6kh3", "3d6"),
            ("2d{5, 4, 4, 3, 3, 2}", "2d{2,3,3,4,4,5}"),
            ("4d{-1,0,+1}kh2-3", "4d{-1,0,1}kh2-3"),
            ("d{2,1,3}", "d3"),
            ("10d100", "10d100"),
        ] {
            assert_eq!(Pool::parse(written).unwrap().to_string(), read);
        }
    }

    #[test]
    fn bad_dice_are_refused_with_their_cause() {
        for (written, cause) in [
            ("", "cannot be read"),
            ("6", "cannot be read"),
            ("2d", "cannot be read"),
            ("2d6k1", "cannot be read"),
            ("2d6kh", "cannot be read"),
            ("2d6+d4", "cannot be read"),
            ("2d6+1+1", "cannot be read"),
            ("d{1,2", "cannot be read"),
            ("d{}", "cannot be read"),
            ("d{1,,2}", "cannot be read"),
            ("d6é", "cannot be read"),
            ("0d6", "too few dice"),
            ("-1d6", "too few dice"),
            ("d1", "too few faces"),
            ("d{3}", "too few faces"),
            ("11d6", "limit of 10"),
            ("d101", "limit of 100"),
            ("d99999999999999999999999", "limit of 100"),
            ("d{1,101}", "limit of 100"),
            ("d6-101", "limit of 100"),
            ("2d6kh3", "keep 3 of 2"),
            ("2d6kl0", "keep 0 of 2"),
        ] {
            let problem = Pool::parse(written).unwrap_err();
            assert!(problem.cause().contains(cause), "{written}: {}", problem.cause());
        }
    }
}
