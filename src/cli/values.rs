//! Reading the values of flags, as people type them.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use num_traits::Zero;

use crate::odds::Fraction;
use crate::rules::{Character, Order, Rating, Rules, Withdraw};
use crate::scenario::ratings_up_to;
use crate::source::{Word, number_or_percent, tidy, whole_in};
use crate::trials::{HIGHEST_SEED, MOST_TRIALS};

/// The precision that a score of 50% reaches after `MOST_TRIALS`.
const FINEST_PRECISION: f64 = 0.000_031;

/// Takes one of a type's words, in any letter case.
#[derive(Clone)]
pub struct WordParser<T> {
    /// Those that help and errors list.
    offered: Vec<&'static str>,
    value: PhantomData<T>,
}

pub fn word<T: Word>() -> WordParser<T> {
    WordParser { offered: T::WORDS.to_vec(), value: PhantomData }
}

impl<T: Word + Send + Sync> TypedValueParser for WordParser<T> {
    type Value = T;

    fn parse_ref(&self, command: &clap::Command, arg: Option<&clap::Arg>, value: &OsStr) -> Result<T, clap::Error> {
        // clap's own parser words the refusal, with the choices and the nearest of them.
        let refusal = || PossibleValuesParser::new(&self.offered).parse_ref(command, arg, value).err();
        T::parse(&value.to_string_lossy())
            .ok_or_else(|| refusal().unwrap_or(clap::Error::new(clap::error::ErrorKind::InvalidValue)))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.offered.iter().map(PossibleValue::new)))
    }
}

/// Takes any order, and offers the author's three. The rules then say whether there is a fourth.
pub fn order() -> WordParser<Order> {
    WordParser { offered: Withdraw { is_on: false }.words::<Order>(), value: PhantomData }
}

/// Takes any name, since the rules may define it, and offers the author's four.
#[derive(Clone)]
pub struct CharacterParser;

impl TypedValueParser for CharacterParser {
    type Value = Character;

    fn parse_ref(&self, _: &clap::Command, _: Option<&clap::Arg>, value: &OsStr) -> Result<Character, clap::Error> {
        Ok(Character::named(&value.to_string_lossy()))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Character::WORDS.iter().map(PossibleValue::new)))
    }
}

/// Takes a whole number in `range`, also as `100_000`, `100,000`, `100 000` or `1e5`.
pub fn whole<T: TryFrom<u64>>(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let text = tidy(text);
        let groups: Vec<&str> = text.split([',', '_', ' ']).collect();
        let digits = if groups[1..].iter().all(|group| group.len() == 3) { groups.concat() } else { String::new() };
        // Floats are exact only below 2^53.
        let exact = 0..=(*range.end()).min(HIGHEST_SEED - 1) as i64;
        let number = digits.parse().ok().or_else(|| whole_in(&digits, exact).map(|number| number as u64));
        let fitting = number.filter(|number| range.contains(number)).and_then(|number| number.try_into().ok());
        fitting.ok_or_else(|| {
            let doubt = if text.ends_with(".000") { ", with no point, which may stand for thousands" } else { "" };
            format!("use a whole number from {} to {}{doubt}", range.start(), range.end())
        })
    }
}

/// Takes a brigadier's rating. His cap is checked once the rules are known.
pub fn rating(text: &str) -> Result<Rating, String> {
    whole(1..=Rules::HIGHEST_RATING.into())(text).map_err(|_| format!("use {}", ratings_up_to(None)))
}

/// Takes `0.005` or `0.5%`.
pub fn precision(text: &str) -> Result<f64, String> {
    match number_or_percent(text) {
        Some(share) if (FINEST_PRECISION..=0.5).contains(&share) => Ok(share),
        Some(share) if share > 0.0 && share < FINEST_PRECISION => {
            Err(format!("that could take more than the limit of {MOST_TRIALS} battles; use {FINEST_PRECISION} or more"))
        }
        _ => Err("use a share above 0 and up to 0.5, such as 0.005, or a percentage, such as 0.5%".to_owned()),
    }
}

/// Takes an exact chance: `1/4`, `0.25` or `25%`.
pub fn chance(text: &str) -> Result<Fraction, String> {
    let number = |text: &str| {
        let (whole, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let digits: u32 = format!("{whole}{decimals}").parse().ok().filter(|_| decimals.len() <= 9)?;
        Some(Fraction::new(digits.into(), 10_u32.pow(decimals.len() as u32).into()))
    };
    let (part, whole) =
        text.split_once('/').or(text.trim().strip_suffix('%').map(|part| (part, "100"))).unwrap_or((text, "1"));
    let parts = number(part).zip(number(whole)).filter(|(part, whole)| part <= whole && !whole.is_zero());
    parts
        .map(|(part, whole)| part / whole)
        .ok_or("use a chance from 0 to 1, such as 1/4, 0.25 or 25%, of at most 9 digits".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them_and_never_guessed() {
        let read = whole::<u64>(0..=HIGHEST_SEED);
        assert_eq!(
            ["100000", "100,000", "100_000", "100\u{202f}000", "1e5"].map(|text| read(text).unwrap()),
            [100_000; 5]
        );
        assert_eq!(read("9007199254740992"), Ok(1 << 53));
        for text in ["1,5", "1.5", "10.000", "-1", "", "nan", "9007199254740993", "9007199254740993.0"] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_chance_is_exact() {
        assert_eq!(
            ["1/4", "0.25", "25%", ".1", "12.5%"].map(|text| chance(text).unwrap().to_string()),
            ["1/4", "1/4", "1/4", "1/10", "1/8"]
        );
        assert!(["2", "0/0", "-1/2", "1/", "", "0.1234567891", "1e-3"].iter().all(|text| chance(text).is_err()));
    }

    #[test]
    fn precision_is_a_share_or_a_percentage() {
        assert_eq!([precision("0.005"), precision("0.5%")], [Ok(0.005), Ok(0.005)]);
        assert!(["0", "5", "nan", "1e-9", "-1%"].iter().all(|text| precision(text).is_err()));
    }
}
