//! The embedded fonts (see `docs/font-notice.txt`), and where each glyph of a line falls.
//!
//! Plotters drops each glyph's left bearing when it draws to a bitmap, which spaces letters unevenly, so glyphs are
//! measured and placed here, with the library that it uses itself.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, PxScale};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Sans,
    Bold,
    Serif,
}

static FONTS: LazyLock<[FontRef<'static>; 3]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::serif::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded fonts are valid"))
});

const UNITS_PER_EM: f64 = 2048.0;
const MISSING: GlyphId = GlyphId(0);

/// A glyph, with its distances in ems from the start of the line.
pub struct PlacedGlyph {
    pub face: Face,
    pub id: GlyphId,
    pub start: f64,
    pub end: f64,
}

impl Face {
    pub fn font(self) -> &'static FontRef<'static> {
        &FONTS[self as usize]
    }

    /// `ab_glyph` sizes a font by its full height, where SVG sizes it by its em.
    pub fn scale(self, em: f64) -> PxScale {
        PxScale::from((em / UNITS_PER_EM) as f32 * self.font().height_unscaled())
    }

    /// One glyph for each character.
    pub fn place(self, text: &str) -> impl Iterator<Item = PlacedGlyph> {
        let mut pen = 0.0;
        let mut previous = None;
        text.chars().map(move |character| {
            // The plain face covers the most scripts.
            let (face, id) = match self.font().glyph_id(character) {
                MISSING => (Face::Sans, Face::Sans.font().glyph_id(character)),
                id => (self, id),
            };
            if let Some((_, before)) = previous.replace((face, id)).filter(|&(other, _)| other == face) {
                pen += f64::from(face.font().kern_unscaled(before, id)) / UNITS_PER_EM;
            }
            let start = pen;
            // A browser finds a missing glyph in another font, where it is usually a full em wide.
            pen += if id == MISSING { 1.0 } else { f64::from(face.font().h_advance_unscaled(id)) / UNITS_PER_EM };
            PlacedGlyph { face, id, start, end: pen }
        })
    }
}
