//! Values as users write them.

use std::ops::RangeInclusive;

use super::{DASHES, is_blank};

/// Reads `0.3` or `30%`. The percentage is parsed as `30e-2` and not divided by 100, so that both give the very same
/// float.
pub fn number_or_percent(text: &str) -> Option<f64> {
    let text = text.trim_matches(is_blank).replace(DASHES, "-");
    text.strip_suffix('%').map_or(text.parse(), |percent| format!("{}e-2", percent.trim()).parse()).ok()
}

/// A whole number in `range`, written as `2` or `2.0`. `2.000` is refused if it could also mean two thousand.
pub fn whole_in(text: &str, range: RangeInclusive<i64>) -> Option<i64> {
    let fits = |number: f64| number.fract() == 0.0 && (*range.start() as f64..=*range.end() as f64).contains(&number);
    let number = number_or_percent(text).filter(|number| fits(*number) && !text.contains('%'))?;
    let may_be_thousands = text.trim().ends_with(".000") && (1.0..1000.0).contains(&number) && fits(number * 1000.0);
    (!may_be_thousands).then_some(number as i64)
}

/// A value as it goes after `--set KEY=`, without quotes.
pub fn bare(value: &toml::Value) -> String {
    value.to_string().replace('"', "")
}

/// Each key of the table `now` whose value is not the `usual` one, with that value as `bare` prints it.
pub fn changed<'a>(now: &'a toml::Value, usual: &toml::Value) -> impl Iterator<Item = (&'a String, String)> {
    let settings = now.as_table().into_iter().flatten();
    settings.filter(|(key, value)| usual.get(key) != Some(value)).map(|(key, value)| (key, bare(value)))
}

/// A table as the text of a file.
pub fn file_text(table: &toml::Value) -> String {
    table.as_table().map(ToString::to_string).unwrap_or_default()
}
