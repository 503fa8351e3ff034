//! Every share, amount and difference is printed here, so that rounding never shows a certainty or a sign that is not
//! there. Only none reads as 0, and only all as 100%.

use crate::stats::Estimate;

/// What is still 0 at this many decimals is floating-point error.
const MOST_DECIMALS: usize = 9;
const UNDEFINED: &str = "–";

/// What a figure measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 0 to 1, and printed in hundredths. So is a difference of two shares, which is in points.
    Share,
    Amount,
}

impl Unit {
    fn scale(self) -> f64 {
        if self == Self::Share { 100.0 } else { 1.0 }
    }

    fn usual_decimals(self) -> usize {
        if self == Self::Share { 1 } else { 2 }
    }

    /// The `usual` decimals, or as many more as keep `value` from reading as none or as all.
    pub fn decimals_for(self, value: f64, usual: usize) -> usize {
        let size = value.abs() * self.scale();
        let is_honest = |decimals: &usize| {
            let read: f64 = format!("{size:.decimals$}").parse().unwrap_or(size);
            read == size || !(read == 0.0 || (self == Self::Share && read == 100.0))
        };
        (usual..=MOST_DECIMALS).find(is_honest).unwrap_or(usual)
    }

    fn digits(self, value: f64, usual: usize) -> String {
        let digits = format!("{:.*}", self.decimals_for(value, usual), value * self.scale());
        match digits.parse() {
            Ok(0.0) => "0".to_owned(),
            Ok(100.0) if self == Self::Share => "100".to_owned(),
            _ => digits,
        }
    }

    /// The value and the two ends, with up to two more decimals if the ends would look alike.
    fn all_digits(self, Estimate { value, low, high }: Estimate) -> [String; 3] {
        let (usual, width) = (self.usual_decimals(), (high - low) * self.scale());
        let shows_width = |decimals: &usize| width >= 0.1_f64.powi(*decimals as i32) || width == 0.0;
        let decimals = (usual..usual + 2).find(shows_width).unwrap_or(usual + 2);
        [value, low, high].map(|number| self.digits(number, decimals))
    }

    fn with_interval(self, estimate: Option<Estimate>, dress: impl Fn(String) -> String) -> String {
        let Some([value, low, high]) = estimate.map(|it| self.all_digits(it)) else { return UNDEFINED.to_owned() };
        // Spaces that do not break keep a figure on one line.
        format!("{}\u{a0}({low}\u{a0}to\u{a0}{high})", dress(value))
    }

    /// How large a value or a difference is, with no sign and no unit: "2.1", "0.04".
    pub fn size(self, value: f64) -> String {
        self.digits(value.abs(), self.usual_decimals())
    }

    /// The same in a sentence: "2.1 points", or "0.35" for an amount.
    pub fn gap(self, difference: f64) -> String {
        self.size(difference) + if self == Self::Share { " points" } else { "" }
    }

    /// A difference with its sign: "+2.1".
    pub fn change(self, difference: f64) -> String {
        with_plus(self.digits(difference, self.usual_decimals()))
    }

    /// A difference with its sign and its interval: "+2.1 (1.5 to 2.7)".
    pub fn difference(self, estimate: Option<Estimate>) -> String {
        self.with_interval(estimate, with_plus)
    }
}

fn with_plus(digits: String) -> String {
    if digits == "0" || digits.starts_with('-') { digits } else { format!("+{digits}") }
}

/// A share with no interval. One that is nearer to none or all than its `decimals` can show says so in words.
fn lone_share(share: f64, decimals: usize) -> String {
    let (digits, step) = (format!("{:.decimals$}", share * 100.0), 0.1_f64.powi(decimals as i32));
    match digits.parse() {
        Ok(0.0) if share > 0.0 => format!("under {step:.decimals$}%"),
        Ok(100.0) if share < 1.0 => format!("over {:.decimals$}%", 100.0 - step),
        _ => format!("{}%", Unit::Share.digits(share, decimals)),
    }
}

/// "61.8%", "over 99.9%".
pub fn percent(share: f64) -> String {
    lone_share(share, 1)
}

/// "62%" or "under 1%", for a title.
pub fn round_percent(share: f64) -> String {
    lone_share(share, 0)
}

/// "61.8% (60.9 to 62.8)", or a dash for what is undefined.
pub fn share(estimate: impl Into<Option<Estimate>>) -> String {
    Unit::Share.with_interval(estimate.into(), |value| value + "%")
}

/// "9.41 (9.37 to 9.45)", or a dash for what is undefined.
pub fn amount(estimate: impl Into<Option<Estimate>>) -> String {
    Unit::Amount.with_interval(estimate.into(), |value| value)
}

/// A difference of shares: "+2.1 (1.5 to 2.7)".
pub fn points(estimate: Option<Estimate>) -> String {
    Unit::Share.difference(estimate)
}

/// "60.9–62.8": the interval of a share.
pub fn bounds(estimate: Estimate) -> String {
    let [_, low, high] = Unit::Share.all_digits(estimate);
    format!("{low}–{high}")
}

/// A figure that is never negative, shortened for a crowded table: "61.8% (60.9–62.8)".
pub fn briefly(figure: String) -> String {
    figure.replace("\u{a0}to\u{a0}", "–")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Luck;

    fn told(print: fn(Option<Estimate>) -> String, [value, low, high]: [f64; 3]) -> String {
        print(Some(Estimate { value, low, high })).replace('\u{a0}', " ")
    }

    #[test]
    fn only_none_and_all_read_as_certain() {
        assert_eq!([0.0, 0.001, 0.618, 0.999, 1.0].map(round_percent), ["0%", "under 1%", "62%", "over 99%", "100%"]);
        assert_eq!([0.0, 1e-30, 0.618, 0.9996, 1.0].map(percent), ["0%", "under 0.1%", "61.8%", "over 99.9%", "100%"]);
        // Wilson's intervals for 2,499, 1 and 2,500 of 2,500.
        assert_eq!(told(share, [0.9996, 0.997738, 0.999929]), "99.96% (99.8 to 99.99)");
        assert_eq!(told(share, [0.0004, 0.000071, 0.002262]), "0.04% (0.01 to 0.2)");
        assert_eq!(told(share, [1.0, 0.998466, 1.0]), "100% (99.8 to 100)");
    }

    #[test]
    fn a_difference_shows_on_which_side_of_zero_it_lies() {
        assert_eq!(told(points, [0.013, -0.0004, 0.027]), "+1.3 (-0.04 to 2.7)");
        assert_eq!(told(points, [0.013, 0.0004, 0.027]), "+1.3 (0.04 to 2.7)");
        assert_eq!(told(points, [-0.0002, -0.01, 0.01]), "-0.02 (-1.0 to 1.0)");
        assert_eq!(told(|it| Unit::Amount.difference(it), [-1e-17, -0.5, 0.5]), "0 (-0.50 to 0.50)");
        assert_eq!([0.021, -0.00004, -0.0].map(|it| Unit::Share.change(it)), ["+2.1", "-0.004", "0"]);
        assert_eq!([Unit::Share.gap(-0.0003), Unit::Amount.gap(0.35)], ["0.03 points", "0.35"]);
    }

    #[test]
    fn a_narrow_interval_still_shows_its_width() {
        assert_eq!(told(share, [0.5, 0.4997, 0.5003]), "50.00% (49.97 to 50.03)");
    }

    #[test]
    fn what_is_read_back_has_the_sign_and_the_doubt_of_the_figure() {
        let mut dice = Luck::seeded(1).stream();
        for _ in 0..2000 {
            let small = (1 + dice.draw().below(999)) as f64 / 10_f64.powi(3 + dice.draw().below(7) as i32);
            for value in [small, -small, 1.0 - small] {
                let read: f64 = Unit::Share.change(value).parse().unwrap();
                assert!(read * value > 0.0 && read.abs() < 100.0 && (read - value * 100.0).abs() < 0.0501, "{value}");
            }
        }
    }
}
