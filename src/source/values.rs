//! `KEY=VALUES`: a list, or an inclusive range in exact decimals.

use std::collections::HashSet;

use super::key::{quoted_length, split};
use super::{Argument, Assignment, Context, DASHES, Origin, Problem, Source, fold, number_or_percent, printable, tidy};

/// The same as the limit on a sweep's cells.
pub const MOST_VALUES: usize = 100_000;
const MOST_DIGITS: usize = 15;

/// One setting, and the values that it is to take.
#[derive(Clone, Debug)]
pub struct Variation {
    /// The key as it was typed.
    pub key: String,
    pub values: Vec<Choice>,
}

#[derive(Clone, Debug)]
pub struct Choice {
    /// The value as tables show it, without quotes.
    pub label: String,
    pub number: Option<f64>,
    pub assignment: Assignment,
}

impl Variation {
    pub fn parse(text: &str, context: &Context) -> Result<Self, Problem> {
        let (_, place) = split(&Origin::whole(&Source::argument(Argument::Vary, text, context)))?;
        let key = text[..place.span.start - 1].trim();
        let mut written = Vec::new();
        for item in items(place.text()) {
            let found = range(item).unwrap_or_else(|| Ok(vec![item.to_owned()]));
            written.extend(found.map_err(|problem| problem.at(&place.within(item, 0..item.len())))?);
            if written.len() > MOST_VALUES {
                return Err(too_many().at(&place));
            }
        }
        let (mut values, mut seen) = (Vec::new(), HashSet::new());
        for value in written {
            if value.is_empty() {
                return Err(Problem::new(
                    "a value is missing",
                    "give a list, as in obeys,willful, or a range, as in -2..2",
                )
                .at(&place));
            }
            let assignment = Assignment::typed(Argument::Vary, &format!("{key}={value}"), context)?;
            let label = printable(&tidy(assignment.value().text().unwrap_or(&value)));
            let label = if ["true", "false"].contains(&fold(&label).as_str()) { fold(&label) } else { label };
            let number = number_or_percent(&label).filter(|number| number.is_finite());
            if !seen.insert(number.map_or_else(|| fold(&label), |number| (number + 0.0).to_string())) {
                return Err(Problem::new(format!("`{label}` is listed twice"), "give each value once").at(&place));
            }
            values.push(Choice {
                label: number.map_or(label, |number| (number + 0.0).to_string()),
                number,
                assignment,
            });
        }
        Ok(Self { key: key.to_owned(), values })
    }
}

fn too_many() -> Problem {
    Problem::new(
        format!("this gives more values than the limit of {MOST_VALUES}"),
        "take a longer step, or a shorter range",
    )
}

/// The parts between commas that stand outside all brackets and quotes.
fn items(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut at, mut depth) = (Vec::new(), 0, 0, 0_usize);
    while let Some(letter) = text[at..].chars().next() {
        // An apostrophe within a bare word, as in O'Hara, opens no quote.
        let may_quote = !text[..at].ends_with(char::is_alphanumeric);
        let quoted = quoted_length(&text[at..]).filter(|_| may_quote).unwrap_or(0);
        match letter {
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => found.push(text[std::mem::replace(&mut start, at + 1)..at].trim()),
            _ => {}
        }
        at += quoted.max(letter.len_utf8());
    }
    found.push(text[start..].trim());
    found
}

/// A decimal as its digits and how many of them follow the point.
fn decimal(text: &str) -> Option<(i128, u32)> {
    let text = tidy(text).replace(DASHES, "-");
    let (text, percent) = text.strip_suffix('%').map_or((text.as_str(), 0), |text| (text.trim(), 2));
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_plain = text.len() <= MOST_DIGITS && fraction.bytes().all(|byte| byte.is_ascii_digit());
    Some((format!("{whole}{fraction}").parse().ok().filter(|_| is_plain)?, fraction.len() as u32 + percent))
}

/// The text before and after the `..` of a range. `0...5` gets an empty end and is refused, since it could mean 5 or
/// .5.
pub fn range_ends(text: &str) -> Option<(&str, &str)> {
    let (from, rest) = text.split_once("..")?;
    Some((from, if rest.starts_with('.') && !from.is_empty() { "" } else { rest }))
}

/// The values of `item`, if it is meant as a range. A path such as `../plan.toml` is not.
fn range(item: &str) -> Option<Result<Vec<String>, Problem>> {
    let (from, rest) = range_ends(item)?;
    let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
    if decimal(from).is_none() && decimal(to).is_none() && item != ".." {
        return None;
    }
    let refuse = |cause: &str, fix: &str| Some(Err(Problem::new(format!("the range `{item}` {cause}"), fix)));
    let [Some(first), Some(last), Some(stride)] = [from, to, step.unwrap_or("1")].map(decimal) else {
        return refuse("lacks a number", "write FROM..TO or FROM..TO:STEP, as in -2..2 or 0.2..0.3:0.025");
    };
    let places = first.1.max(last.1).max(stride.1);
    let [first, last, stride] = [first, last, stride].map(|(digits, own)| digits * 10_i128.pow(places - own));
    let one = 10_i128.pow(places);
    match () {
        () if stride <= 0 => refuse("has a step of 0 or less", "use a step above 0"),
        () if last < first => refuse("runs backward", &format!("write {to}..{from}")),
        () if step.is_none() && (last - first) % one != 0 => {
            refuse("needs a step", &format!("add one, as in {item}:0.1"))
        }
        () if (last - first) / stride >= MOST_VALUES as i128 => Some(Err(too_many())),
        () => {
            let print = |value: i128| {
                let digits = format!("{}.{:02$}", value.abs() / one, value.abs() % one, places as usize);
                format!("{}{}", if value < 0 { "-" } else { "" }, digits.trim_end_matches('0').trim_end_matches('.'))
            };
            Some(Ok((0..=(last - first) / stride).map(|steps| print(first + steps * stride)).collect()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::fixtures::seeded;

    fn labels(values: &str) -> Result<Vec<String>, String> {
        let parsed =
            Variation::parse(&format!("a.b={values}"), &Context::default()).map_err(|problem| problem.cause)?;
        Ok(parsed.values.into_iter().map(|choice| choice.label).collect())
    }

    #[test]
    fn ranges_are_exact_and_lists_keep_their_brackets() {
        for (values, expected) in [
            ("0.1..0.3:0.1", &["0.1", "0.2", "0.3"][..]),
            ("-2..1", &["-2", "-1", "0", "1"]),
            ("-0.05..0.05:0.05", &["-0.05", "0", "0.05"]),
            ("10..35:10,100", &["10", "20", "30", "100"]),
            ("20%..30%:5%", &["0.2", "0.25", "0.3"]),
            ("3..3", &["3"]),
            ("–2 .. −1, \"0\", 1.0, 25 %, TRUE", &["-2", "-1", "0", "1", "0.25", "true"]),
            ("obeys, willful", &["obeys", "willful"]),
            ("[1,2],[3, 4],\"a,b\",O'Hara,d'Arc", &["[1,2]", "[3, 4]", "a,b", "O'Hara", "d'Arc"]),
            ("../a.toml,b/../c.toml", &["../a.toml", "b/../c.toml"]),
        ] {
            assert_eq!(labels(values).unwrap(), expected, "{values}");
        }
    }

    #[test]
    fn a_bad_range_or_list_is_named() {
        for (values, cause) in [
            ("3..1", "runs backward"),
            ("1..3:0", "step of 0"),
            ("1..3:-1", "step of 0"),
            ("1..", "lacks a number"),
            ("..", "lacks a number"),
            ("0.1..0.3", "needs a step"),
            ("0..999999999999", "limit of 100000"),
            ("", "is missing"),
            ("1,,2", "is missing"),
            ("1,1.0", "listed twice"),
            ("0.5,50%", "listed twice"),
            ("0...5", "lacks a number"),
        ] {
            assert!(labels(values).unwrap_err().contains(cause), "{values}");
        }
    }

    proptest::proptest! {
        #![proptest_config(seeded(2000))]
        #[test]
        fn any_text_gives_values_or_a_problem(values in "[-0-9.:,%\\[\\]'\" aé]{0,9}") {
            assert!(labels(&values).map_or_else(|cause| !cause.is_empty(), |labels| !labels.is_empty()));
        }
    }
}
