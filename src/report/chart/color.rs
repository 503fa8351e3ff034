//! Colors that stay apart for color-blind readers.

use super::Ink;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub u8, pub u8, pub u8);

pub const WHITE: Rgb = Rgb(255, 255, 255);
pub const BLACK: Rgb = Rgb(28, 27, 26);
pub const GRAY: Rgb = Rgb(98, 95, 91);
pub const BASELINE: Rgb = Rgb(150, 147, 142);
pub const GRIDLINE: Rgb = Rgb(226, 224, 219);
pub const STRIPE: Rgb = Rgb(248, 247, 243);

/// Okabe and Ito's colors. Their yellow is darkened to show as a line, and their black is kept for reference marks.
const SERIES: [Rgb; 7] = [
    Rgb(0, 114, 178),
    Rgb(213, 94, 0),
    Rgb(0, 158, 115),
    Rgb(204, 121, 167),
    Rgb(230, 159, 0),
    Rgb(86, 180, 233),
    Rgb(150, 140, 20),
];
/// The hue changes as the steps darken, which separates neighbors better than darkness alone.
const STEPS: [Rgb; 5] = [Rgb(228, 186, 60), Rgb(116, 182, 98), Rgb(30, 146, 142), Rgb(48, 94, 158), Rgb(56, 24, 92)];
const SEQUENTIAL: [Rgb; 5] =
    [Rgb(246, 245, 222), Rgb(178, 219, 200), Rgb(90, 174, 200), Rgb(20, 112, 176), Rgb(14, 48, 102)];
const DIVERGING: [Rgb; 7] = [
    Rgb(160, 62, 0),
    Rgb(222, 122, 48),
    Rgb(245, 192, 150),
    Rgb(243, 241, 236),
    Rgb(160, 203, 230),
    Rgb(62, 146, 198),
    Rgb(0, 82, 140),
];

impl Rgb {
    pub fn mix(self, other: Rgb, share: f64) -> Rgb {
        let mix = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share).round() as u8;
        Rgb(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Roughly, from 0 for black to 1 for white.
    pub fn luminance(self) -> f64 {
        let linear = |channel: u8| (f64::from(channel) / 255.0).powi(2);
        0.2126 * linear(self.0) + 0.7152 * linear(self.1) + 0.0722 * linear(self.2)
    }

    /// Black or white, whichever reads better on this color.
    pub fn contrasting(self) -> Rgb {
        if self.luminance() > 0.27 { BLACK } else { WHITE }
    }
}

pub fn of(ink: Ink) -> Rgb {
    match ink {
        Ink::Series(index) => {
            let hue = SERIES[index % SERIES.len()];
            [hue, hue.mix(BLACK, 0.5), hue.mix(WHITE, 0.4)][index / SERIES.len() % 3]
        }
        Ink::Step(_, 0 | 1) => ramp(&STEPS, 0.5),
        Ink::Step(step, steps) => ramp(&STEPS, step as f64 / (steps - 1) as f64),
        Ink::Neutral => Rgb(160, 158, 154),
    }
}

/// Light at 0 and dark at 1.
pub fn sequential(share: f64) -> Rgb {
    ramp(&SEQUENTIAL, share)
}

/// Vermilion at -1 and blue at 1, as for the two armies.
pub fn diverging(lean: f64) -> Rgb {
    ramp(&DIVERGING, (lean + 1.0) / 2.0)
}

fn ramp(stops: &[Rgb], share: f64) -> Rgb {
    let at = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let below = (at as usize).min(stops.len() - 2);
    stops[below].mix(stops[below + 1], at - below as f64)
}
