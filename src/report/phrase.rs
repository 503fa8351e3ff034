//! Figures and names as they read in a sentence.

use crate::rules::{Brigadier, Character, Recruit};
use crate::scenario::{Field, Spot};
use crate::source::Word;
use crate::stats::Estimate;

/// "12,345".
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "1 turn", "2 turns".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "die") => format!("{count} dice"),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

/// "Assault", "Brash": the rules write orders and characters with a capital.
pub fn titled(word: impl Word) -> String {
    capitalized(word.word())
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// "61.8%".
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// "62%", for a title. Only none and all are 0% and 100%.
pub fn round_percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "under 1%".to_owned(),
        100.0 if share < 1.0 => "over 99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// "-0.0" is "0.0".
fn unsigned_zero(digits: String) -> String {
    if digits.contains(|digit| matches!(digit, '1'..='9')) { digits } else { digits.replace('-', "") }
}

/// More than the `usual` decimals, if the ends of an interval times `scale` would look alike with those.
pub fn decimals_for(Estimate { low, high, .. }: Estimate, scale: f64, usual: usize) -> usize {
    let shows_width = |decimals: &usize| (high - low) * scale >= 0.1_f64.powi(*decimals as i32) || high == low;
    (usual..usual + 2).find(shows_width).unwrap_or(usual + 2)
}

/// The value and its interval times `scale`.
fn with_interval(estimate: Estimate, scale: f64, decimals: usize, unit: &str) -> String {
    let Estimate { value, low, high } = estimate;
    let decimals = decimals_for(estimate, scale, decimals);
    let [value, low, high] = [value, low, high].map(|number| {
        if number == 0.0 { "0".to_owned() } else { unsigned_zero(format!("{:.decimals$}", number * scale)) }
    });
    // Spaces that do not break keep a figure on one line.
    format!("{value}{unit}\u{a0}({low}\u{a0}to\u{a0}{high})")
}

/// "61.8% (60.9 to 62.8)", or a dash for what is undefined.
pub fn share(estimate: impl Into<Option<Estimate>>) -> String {
    estimate.into().map_or("–".to_owned(), |estimate| with_interval(estimate, 100.0, 1, "%"))
}

/// "9.41 (9.37 to 9.45)", or a dash for what is undefined.
pub fn amount(estimate: impl Into<Option<Estimate>>) -> String {
    estimate.into().map_or("–".to_owned(), |estimate| with_interval(estimate, 1.0, 2, ""))
}

fn signed(estimate: Option<Estimate>, scale: f64, decimals: usize) -> String {
    let sign = |it: Estimate| if it.value > 0.0 { "+" } else { "" };
    estimate.map_or("–".to_owned(), |it| format!("{}{}", sign(it), with_interval(it, scale, decimals, "")))
}

/// A difference of shares: "+2.1 (1.5 to 2.7)".
pub fn points(estimate: Option<Estimate>) -> String {
    signed(estimate, 100.0, 1)
}

/// A difference of counts.
pub fn signed_amount(estimate: Option<Estimate>) -> String {
    signed(estimate, 1.0, 2)
}

/// "60.9–62.8": the interval of a share.
pub fn bounds(estimate: Estimate) -> String {
    let decimals = decimals_for(estimate, 100.0, 1);
    format!("{:.decimals$}–{:.decimals$}", estimate.low * 100.0, estimate.high * 100.0)
}

/// A figure that is never negative, shortened for a crowded table: "61.8% (60.9–62.8)".
pub fn briefly(figure: String) -> String {
    figure.replace("\u{a0}to\u{a0}", "–")
}

/// "an Unsure man rated 2".
pub fn a_man(Brigadier { rating, character }: Brigadier) -> String {
    format!("{} {} man rated {rating}", if character == Character::Unsure { "an" } else { "a" }, titled(character))
}

/// "Brash, rated 2".
pub fn man(Brigadier { rating, character }: Brigadier) -> String {
    recruit(Recruit { rating: Some(rating), character: Some(character), is_cut: false })
}

pub fn recruit(recruit: Recruit) -> String {
    match (recruit.character.map(titled), recruit.rating) {
        (Some(character), Some(rating)) => format!("{character}, rated {rating}"),
        (Some(character), None) => format!("{character}, rating rolled"),
        (None, Some(rating)) => format!("rated {rating}, character rolled"),
        (None, None) => "a newcomer".to_owned(),
    }
}

/// "west 4".
pub fn spot(field: &Field, spot: Spot) -> String {
    format!("{} {}", field.sectors[usize::from(spot.sector)], spot.band)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well() {
        assert_eq!(
            [counted(1_u8, "die"), counted(2_u8, "die"), counted(1_234_567_u32, "battle")],
            ["1 die", "2 dice", "1,234,567 battles"]
        );
        assert_eq!([0.0, 0.001, 0.618, 0.999].map(round_percent), ["0%", "under 1%", "62%", "over 99%"]);
        let narrow = Estimate { value: 0.5, low: 0.4997, high: 0.5003 };
        assert_eq!(share(narrow).replace('\u{a0}', " "), "50.00% (49.97 to 50.03)");
    }
}
