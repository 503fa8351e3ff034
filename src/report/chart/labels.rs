//! The labels along an axis: wrapped, turned or thinned until none touches another.

use super::color::BLACK;
use super::scale::Scale;
use super::scene::{Align, Scene};
use super::text::{TICK, TextBlock, TextStyle, clean, longest};

/// The gap between a plot and its labels.
const STANDOFF: f64 = 6.0;
const GAP: f64 = 7.0;

/// Labels for a horizontal axis, each with its distance along it.
pub struct LabelsBelow {
    labels: Vec<(f64, TextBlock)>,
    turned: bool,
}

impl LabelsBelow {
    /// `overhang` is how far a label may reach past the start of the axis, and past its end.
    pub fn new(scale: &Scale, overhang: (f64, f64)) -> Self {
        let names = || scale.ticks.iter().map(|(value, name)| (scale.at(*value), clean(name)));
        let widest = longest(names().map(|(_, name)| TICK.width(&name)));
        if !scale.named {
            return Self::level(
                scale,
                overhang,
                names().map(|(at, name)| (at, TICK.wrap(&name, scale.length + GAP, 1))),
            );
        }

        let style = TICK.colored(BLACK);
        let slot = scale.span(1.0);
        let room = slot - GAP;
        let whole = |style: TextStyle| {
            names().all(|(_, name)| style.wrap(&name, room, 3).lines.join(" ") == name).then_some(style)
        };
        if let Some(style) = whole(style).or_else(|| whole(style.sized(11.5))).or((room >= 80.0).then_some(style)) {
            return Self::level(scale, overhang, names().map(|(at, name)| (at, style.wrap(&name, room, 4))));
        }
        // A reader can fill in skipped numbers, but not skipped words.
        if widest < 60.0 && names().all(|(_, name)| !name.contains(char::is_alphabetic)) {
            let kept = names().step_by(stride(widest + GAP, slot));
            return Self::level(scale, overhang, kept.map(|(at, name)| (at, style.line(&name))));
        }
        let style = style.sized(12.0);
        let lines = ((slot / (style.leading() + 2.0)) as usize).clamp(1, 3);
        let kept = names().step_by(stride(style.leading(), slot));
        Self { labels: kept.map(|(at, name)| (at, style.wrap(&name, 140.0, lines))).collect(), turned: true }
    }

    /// Moves the end labels inward to fit, and drops any label that then touches the one before.
    fn level(scale: &Scale, overhang: (f64, f64), all: impl Iterator<Item = (f64, TextBlock)>) -> Self {
        let mut free = f64::NEG_INFINITY;
        let labels = all.filter_map(|(at, block)| {
            let half = block.width() / 2.0;
            let at = at.max(half - overhang.0).min(scale.length + overhang.1 - half);
            (at - half >= free).then(|| {
                free = at + half + GAP - 1.0;
                (at, block)
            })
        });
        Self { labels: labels.collect(), turned: false }
    }

    pub fn height(&self) -> f64 {
        let heights = self.labels.iter().map(|(_, block)| if self.turned { block.width() } else { block.height() });
        STANDOFF + longest(heights).ceil()
    }

    pub fn draw(&self, scene: &mut Scene, left: f64, top: f64) {
        for (at, block) in &self.labels {
            if self.turned {
                scene.turned_text(block, left + at, top + STANDOFF);
            } else {
                scene.text(block, left + at, top + STANDOFF, Align::Middle);
            }
        }
    }
}

/// Labels for a vertical axis, each with its distance along it.
pub struct LabelsBeside {
    labels: Vec<(f64, TextBlock)>,
}

impl LabelsBeside {
    pub fn new(scale: &Scale, width: f64) -> Self {
        let style = if scale.named { TICK.colored(BLACK) } else { TICK };
        let slot = match scale.ticks.as_slice() {
            [first, second, ..] => scale.span(second.0 - first.0),
            _ => scale.length,
        };
        let lines = ((slot / style.leading()) as usize).clamp(1, 3);
        let kept = scale.ticks.iter().step_by(stride(style.leading(), slot));
        Self { labels: kept.map(|(value, name)| (scale.at(*value), style.wrap(name, width, lines))).collect() }
    }

    pub fn width(&self) -> f64 {
        STANDOFF + 2.0 + longest(self.labels.iter().map(|(_, block)| block.width())).ceil()
    }

    /// `height_of` turns a distance along the axis into a height on the page.
    pub fn draw(&self, scene: &mut Scene, plot_left: f64, height_of: impl Fn(f64) -> f64) {
        for (at, block) in &self.labels {
            scene.text_at(block, plot_left - STANDOFF - 2.0, height_of(*at), Align::End);
        }
    }
}

/// The n such that keeping every nth label gives each the room that it needs.
fn stride(need: f64, slot: f64) -> usize {
    ((need / slot - 1e-9).ceil() as usize).max(1)
}
