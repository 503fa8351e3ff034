//! From values to distances along an axis, with ticks on round numbers.

use super::Axis;
use super::number::{print, unit, usable};
use super::text::{TICK, longest};

/// Rounding error, as a share of a step, that does not earn another tick.
const SLACK: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Horizontal, ending where the data end.
    Exact,
    /// Horizontal, ending on ticks if that wastes little room.
    Level,
    /// Vertical, ending on ticks if that wastes little room.
    Upright,
}

#[derive(Clone, Debug)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub length: f64,
    /// In rising order.
    pub ticks: Vec<(f64, String)>,
    /// The ticks are names, each in the middle of its own slot.
    pub named: bool,
}

impl Scale {
    /// Covers the values, and whatever else the axis asks for, with `margin` more at each end.
    pub fn new(axis: &Axis, values: &[f64], margin: f64, length: f64, layout: Layout) -> Self {
        let all = || values.iter().chain(&axis.include).chain(&axis.guides).copied().filter(|&value| usable(value));
        let (low, high) = (all().reduce(f64::min).unwrap_or(0.0), all().reduce(f64::max).unwrap_or(0.0));
        if !axis.names.is_empty() {
            let slots = Self::slots(&axis.names, axis.names.len(), length);
            return Self { low: slots.low.min(low - margin), high: slots.high.max(high + margin), ..slots };
        }
        if layout == Layout::Exact && low == high && (low * unit(axis)).fract() == 0.0 {
            // A lone position stands in the middle, with no ticks for positions that were never tried.
            let reach = low.abs().max(1.0);
            let ticks = vec![(low, print(axis, low, 0))];
            return Self { low: low - reach, high: high + reach, length, ticks, named: false };
        }
        let (low, high) = opened(axis, low - margin, high + margin);

        let mut best = Self { low, high, length, ticks: Vec::new(), named: false };
        for (step, decimals) in steps(axis, high - low) {
            let scale = Self::stepped(axis, (low, high), step, decimals, length, layout);
            if scale.ticks.len() < 2 && !best.ticks.is_empty() {
                break;
            }
            best = scale;
            let room = match layout {
                Layout::Upright => (length / 9.0).max(26.0),
                _ => (length / 24.0).max(longest(best.ticks.iter().map(|tick| TICK.width(&tick.1))) * 1.5 + 12.0),
            };
            if best.span(step) >= room {
                break;
            }
        }
        best
    }

    /// Equal slots for the positions 0 to `count - 1`.
    pub fn slots(names: &[String], count: usize, length: f64) -> Self {
        let ticks = names.iter().enumerate().map(|(index, name)| (index as f64, name.clone())).collect();
        Self { low: -0.5, high: count as f64 - 0.5, length, ticks, named: true }
    }

    fn stepped(axis: &Axis, (low, high): (f64, f64), step: f64, decimals: usize, length: f64, layout: Layout) -> Self {
        let (least, most) = limits(axis);
        let waste = if layout == Layout::Exact { 0.0 } else { (high - low) * 0.3 };
        let outward = |end: f64, round: f64| if (round - end).abs() <= waste { round } else { end };
        let low = outward(low, ((low / step + SLACK).floor() * step).max(least.min(low)));
        let high = outward(high, ((high / step - SLACK).ceil() * step).min(most.max(high)));
        let first = (low.max(least) / step - SLACK).ceil() as i64;
        let last = (high.min(most) / step + SLACK).floor() as i64;
        let ticks = (first..=last).map(|count| count as f64 * step).map(|v| (v, print(axis, v, decimals))).collect();
        Self { low, high, length, ticks, named: false }
    }

    /// The distance of a value from the low end.
    pub fn at(&self, value: f64) -> f64 {
        self.span(value - self.low).clamp(0.0, self.length)
    }

    /// The length of a difference.
    pub fn span(&self, difference: f64) -> f64 {
        difference / (self.high - self.low) * self.length
    }
}

/// A share has no ticks outside 0 to 100%.
fn limits(axis: &Axis) -> (f64, f64) {
    if axis.percent && !axis.signed { (0.0, 1.0) } else { (f64::NEG_INFINITY, f64::INFINITY) }
}

/// Widens a range that has no width, or almost none.
fn opened(axis: &Axis, low: f64, high: f64) -> (f64, f64) {
    let size = low.abs().max(high.abs());
    let (least, most) = limits(axis);
    if high - low <= (size * 1e-9).max(1e-12) {
        let reach = if axis.percent { 0.05_f64 } else { 1.0 }.max(size / 10.0);
        let least = if axis.signed || low < 0.0 { least } else { 0.0 };
        ((low - reach).max(least.min(low)), (high + reach).min(most.max(high)))
    } else if axis.whole && (high - low) * unit(axis) < 1.0 {
        ((low * unit(axis)).floor() / unit(axis), (high * unit(axis)).ceil() / unit(axis))
    } else {
        (low, high)
    }
}

/// Round steps from too fine to too coarse, each with the decimals that it needs in print.
fn steps(axis: &Axis, range: f64) -> impl Iterator<Item = (f64, usize)> {
    let finest = (range * unit(axis) / 30.0).log10().floor() as i32;
    let finest = if axis.whole { finest.max(0) } else { finest };
    (finest..finest + 4).flat_map(move |power| {
        let round = [1.0, 2.0, 2.5, 5.0].into_iter().filter(move |&lead| lead != 2.5 || (axis.percent && power == 1));
        round.map(move |lead| (lead * 10_f64.powi(power) / unit(axis), (-power).max(0) as usize))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(axis: &Axis, values: &[f64], length: f64) -> String {
        let ticks = Scale::new(axis, values, 0.0, length, Layout::Upright).ticks;
        ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_thin_out() {
        let share = Axis { percent: true, ..Axis::default() };
        assert_eq!(ticks(&share, &[0.03, 0.97], 380.0), "0% 20% 40% 60% 80% 100%");
        assert_eq!(ticks(&share, &[0.03, 0.97], 120.0), "0% 25% 50% 75% 100%");
        assert_eq!(ticks(&share, &[0.03, 0.97], 60.0), "0% 50% 100%");
        assert_eq!(ticks(&Axis::default(), &[0.11, 0.29], 120.0), "0.10 0.15 0.20 0.25 0.30");
    }

    #[test]
    fn only_differences_go_beyond_a_whole_share() {
        let share = Axis { percent: true, ..Axis::default() };
        assert_eq!(ticks(&share, &[-0.3, 1.3], 100.0), "0% 50% 100%");
        assert_eq!(ticks(&share, &[1.0], 60.0), "90% 95% 100%");
        assert_eq!(ticks(&Axis { signed: true, ..share }, &[-0.3, 1.3], 120.0), "−50 0 +50 +100 +150");
    }

    #[test]
    fn whole_axes_have_no_fractions() {
        let whole = Axis { whole: true, ..Axis::default() };
        assert_eq!(ticks(&whole, &[1.0, 3.0], 400.0), "1 2 3");
        assert_eq!(ticks(&whole, &[4.2, 4.4], 400.0), "4 5");
        assert_eq!(ticks(&whole, &[7.0, f64::NAN, f64::INFINITY], 400.0), "6 7 8");
    }
}
