//! Styles of type, and text made to fit a width.

use unicode_normalization::UnicodeNormalization;

use super::color::{BLACK, GRAY, Rgb};
use super::font::Face;

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub face: Face,
    pub size: f64,
    pub color: Rgb,
}

pub const TITLE: TextStyle = TextStyle { face: Face::Serif, size: 23.0, color: BLACK };
pub const SUBTITLE: TextStyle = TextStyle { face: Face::Sans, size: 15.0, color: GRAY };
pub const HEADING: TextStyle = TextStyle { face: Face::Bold, size: 14.0, color: BLACK };
pub const LABEL: TextStyle = TextStyle { face: Face::Sans, size: 14.0, color: BLACK };
pub const TICK: TextStyle = TextStyle { face: Face::Sans, size: 13.0, color: GRAY };
pub const SMALL: TextStyle = TextStyle { face: Face::Sans, size: 12.0, color: GRAY };

/// More than any chart has room for, so that measuring is never slow.
const MOST_CHARACTERS: usize = 4000;

/// The text on one line, without the characters that break XML or reorder their neighbors.
pub fn clean(text: &str) -> String {
    let hidden =
        |c| matches!(c, '\u{ad}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
    let shown = text.chars().take(MOST_CHARACTERS).filter(|&c| !hidden(c));
    let spaced: String = shown.map(|c| if c.is_control() { ' ' } else { c }).nfc().collect();
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The largest of some lengths, or 0.
pub fn longest(lengths: impl IntoIterator<Item = f64>) -> f64 {
    lengths.into_iter().fold(0.0, f64::max)
}

/// Lines of clean text that are set together.
#[derive(Clone, Debug)]
pub struct TextBlock {
    pub lines: Vec<String>,
    pub style: TextStyle,
}

impl TextBlock {
    pub fn width(&self) -> f64 {
        longest(self.lines.iter().map(|line| self.style.width(line)))
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * self.style.leading()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}

impl TextStyle {
    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub fn colored(self, color: Rgb) -> Self {
        Self { color, ..self }
    }

    /// The height of a line.
    pub fn leading(self) -> f64 {
        (self.size * 1.3).round()
    }

    pub fn width(self, text: &str) -> f64 {
        self.face.place(text).last().map_or(0.0, |glyph| glyph.end * self.size)
    }

    /// The text on one line, however long.
    pub fn line(self, text: &str) -> TextBlock {
        self.wrap(text, f64::INFINITY, 1)
    }

    /// The text on at most `most` lines, ending in an ellipsis if it needs more.
    pub fn wrap(self, text: &str, width: f64, most: usize) -> TextBlock {
        let text = clean(text);
        let mut rest = text.as_str();
        let mut lines = Vec::new();
        while !rest.is_empty() && lines.len() < most {
            let fits = self.fitting(rest, width);
            if fits < rest.len() && (fits == 0 || lines.len() + 1 == most) {
                let kept = rest[..self.fitting(rest, width - self.width("…"))].trim_end();
                lines.extend((self.width("…") <= width).then(|| format!("{kept}…")));
                break;
            }
            let (line, after) = rest.split_at(break_point(rest, fits));
            lines.push(line.trim_end().to_owned());
            rest = after.trim_start();
        }
        TextBlock { lines, style: self }
    }

    /// As `wrap`, but with lines of about equal length, so that no word is left alone on the last.
    pub fn balance(self, text: &str, width: f64, most: usize) -> TextBlock {
        let full = self.wrap(text, width, most);
        let narrower = (12..20).map(|twentieths| self.wrap(text, width * f64::from(twentieths) / 20.0, most));
        let mut alike = narrower.filter(|block| block.lines.len() == full.lines.len());
        alike.find(|block| block.lines.join(" ") == full.lines.join(" ")).unwrap_or(full)
    }

    /// How many of the first bytes fit.
    fn fitting(self, text: &str, width: f64) -> usize {
        // Text must fit a width that was measured from it, whatever rounding came between.
        let mut glyphs = text.char_indices().zip(self.face.place(text));
        glyphs.find(|(_, glyph)| glyph.end * self.size > width + 1e-6).map_or(text.len(), |((at, _), _)| at)
    }
}

/// Ends a line at a space, or else after the punctuation of a name like `rules.delay`, or else within the word.
fn break_point(text: &str, fits: usize) -> usize {
    if fits == text.len() || text[fits..].starts_with(' ') {
        return fits;
    }
    let line = &text[..fits];
    line.rfind(' ').or_else(|| line.rfind(['-', '_', '.', '/']).map(|at| at + 1)).unwrap_or(fits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn width_follows_the_font() {
        // A digit of DejaVu Sans is 1303 of 2048 units wide.
        assert!((LABEL.width("2048") - 4.0 * 14.0 * 1303.0 / 2048.0).abs() < 1e-9);
    }

    #[test]
    fn wraps_at_spaces_then_punctuation_and_cuts_the_rest() {
        let width = LABEL.width("0000 000");
        assert_eq!(LABEL.wrap("0000 000 00", width, 2).lines, ["0000 000", "00"]);
        assert_eq!(LABEL.wrap("000.000000", width, 2).lines, ["000.", "000000"]);
        assert_eq!(LABEL.wrap("00 0000000000", width, 2).lines, ["00", "00000…"]);
        assert!(LABEL.wrap("000", 1.0, 9).is_empty());
    }

    #[test]
    fn cleaning_joins_accents_and_drops_controls() {
        assert_eq!(clean(" Se\u{301}gur\0\n\u{202e}II\u{ffff} "), "Ségur II");
    }
}
