//! Which values can be drawn, and how they are printed.

use super::text::longest;
use super::{Axis, Mark};
use crate::report::phrase::Unit;

/// False for NaN, and for values so large that sums of them could be infinite.
pub fn usable(value: f64) -> bool {
    value.abs() < 1e150
}

/// The mark with its ends in order and a missing end moved to its value. `None` if it has no value.
pub fn checked(mark: Mark) -> Option<Mark> {
    let [low, high] = [mark.low, mark.high].map(|end| if usable(end) { end } else { mark.value });
    usable(mark.value).then_some(Mark { value: mark.value, low: low.min(high), high: low.max(high) })
}

/// What a value is multiplied by in print.
pub fn unit(axis: &Axis) -> f64 {
    if axis.percent { 100.0 } else { 1.0 }
}

/// The value with its percent sign, if it has one.
pub fn print(axis: &Axis, value: f64, decimals: usize) -> String {
    bare(axis, value, decimals) + if axis.percent && !axis.signed { "%" } else { "" }
}

/// The interval in brackets, or nothing if the figure is exact or an end is unknown.
pub fn interval(axis: &Axis, mark: Mark, decimals: usize) -> String {
    if mark.low == mark.high || !usable(mark.low) || !usable(mark.high) {
        return String::new();
    }
    let (low, high) = (mark.low.min(mark.high), mark.low.max(mark.high));
    // Rounded outward if its ends would look alike, so that it still shows a width.
    // An end that is round already stays as it is, despite floating-point error.
    let steps = 10_f64.powi(decimals as i32) * unit(axis);
    let looks_alike = bare(axis, low, decimals) == bare(axis, high, decimals);
    let (low, high) = if looks_alike {
        ((low * steps + 1e-9).floor() / steps, (high * steps - 1e-9).ceil() / steps)
    } else {
        (low, high)
    };
    // A dash beside a sign is hard to read.
    let joint = if axis.signed || low < 0.0 { " to " } else { "–" };
    format!("({}{joint}{})", bare(axis, low, decimals), bare(axis, high, decimals))
}

/// One count of decimals for a column of figures, which gives the largest about three digits.
pub fn decimals(axis: &Axis, marks: &[Mark]) -> usize {
    let values = || marks.iter().flat_map(|mark| [mark.value, mark.low, mark.high]).map(|v| v.abs() * unit(axis));
    if !axis.percent && values().all(|value| value.fract() == 0.0) {
        return 0;
    }
    match longest(values()) {
        largest if axis.percent && (largest >= 1.0 || largest == 0.0) => 1,
        1000.0.. => 0,
        10.0.. => 1,
        0.1.. => 2,
        0.01.. => 3,
        _ => 4,
    }
}

fn bare(axis: &Axis, value: f64, decimals: usize) -> String {
    let size = (value * unit(axis)).abs();
    let decimals = if axis.percent { Unit::Share } else { Unit::Amount }.decimals_for(value, decimals);
    let digits = if size >= 1e15 { format!("{size:.2e}") } else { grouped(format!("{size:.decimals$}")) };
    let sign = match digits.contains(|c| matches!(c, '1'..='9')) {
        true if value < 0.0 => "−",
        true if axis.signed => "+",
        _ => "",
    };
    format!("{sign}{digits}")
}

fn grouped(mut digits: String) -> String {
    let mut at = digits.find('.').unwrap_or(digits.len());
    while at > 3 {
        at -= 3;
        digits.insert(at, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_shares_differences_and_counts() {
        let share = Axis { percent: true, ..Axis::default() };
        let points = Axis { signed: true, ..share.clone() };
        assert_eq!(print(&share, 0.618, 1), "61.8%");
        assert_eq!(interval(&share, Mark { value: 0.618, low: 0.609, high: 0.628 }, 1), "(60.9–62.8)");
        assert_eq!(interval(&share, Mark { value: 0.5, low: 0.4, high: f64::INFINITY }, 1), "");
        assert_eq!(interval(&points, Mark { value: 0.01, low: -0.012, high: 0.034 }, 1), "(−1.2 to +3.4)");
        assert_eq!(interval(&share, Mark { value: 0.0, low: 0.0, high: 0.0004 }, 1), "(0.0–0.04)");
        assert_eq!(interval(&Axis::default(), Mark { value: 1.0, low: 1.0, high: 1.004 }, 2), "(1.00–1.01)");
        assert_eq!(interval(&share, Mark { value: 1.0, low: 0.9996, high: 1.0 }, 1), "(99.96–100.0)");
        assert_eq!(print(&points, -0.0001, 1), "−0.01");
        assert_eq!(print(&points, -1e-17, 1), "0.0");
        assert_eq!(print(&Axis::default(), -1234567.5, 1), "−1,234,567.5");
    }
}
