//! Paints a scene as pixels.

use std::collections::HashMap;

use ab_glyph::{Font, GlyphId, point};
use plotters::prelude::{BitMapBackend, Color, DrawingBackend, RGBColor};

use super::ChartError;
use super::color::Rgb;
use super::coverage::Outline;
use super::font::Face;
use super::scene::{Point, Scene, Shape, Text, WIDTH};

const ZOOM: f64 = 2.0;
/// About 350 MB of pixels.
const TALLEST: u32 = 60_000;
/// The number of subpixel positions at which a glyph may start.
const PHASES: f64 = 3.0;
/// The number of antialiasing levels. The eye sees no more at this size, and fewer make a smaller file.
const TONES: f32 = 8.0;

pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub rgb: Vec<u8>,
}

/// The pixels of a glyph, from its origin, with the share of each that it covers.
type GlyphPixels = Vec<(i32, i32, f32)>;

pub fn paint(scene: &Scene) -> Result<Picture, ChartError> {
    let (width, height) = ((WIDTH * ZOOM) as u32, (scene.height * ZOOM) as u32);
    if height > TALLEST {
        return Err(ChartError::TooTall(height));
    }
    let mut rgb = vec![u8::MAX; width as usize * height as usize * 3];
    let mut painter =
        Painter { backend: BitMapBackend::with_buffer(&mut rgb, (width, height)), stamps: HashMap::new() };
    scene.shapes.iter().try_for_each(|shape| painter.draw(shape))?;
    drop(painter);
    Ok(Picture { width, height, rgb })
}

struct Painter<'a> {
    backend: BitMapBackend<'a>,
    /// A cache of rasterized glyphs, by face, glyph, size and subpixel position.
    stamps: HashMap<(Face, GlyphId, u64, u8), GlyphPixels>,
}

impl Painter<'_> {
    fn draw(&mut self, shape: &Shape) -> Result<(), ChartError> {
        let zoomed = |points: &[Point]| points.iter().copied().map(zoom).collect::<Vec<_>>();
        let mut outline = Outline::default();
        let (color, opacity) = match shape {
            Shape::Text(text) => return self.text(text),
            Shape::Rect { area, color } => {
                let corners = [(area.left, area.top), (area.right, area.bottom)].map(zoom);
                let [from, to] = corners.map(|(x, y)| (x.round() as i32, y.round() as i32));
                if from.0 == to.0 || from.1 == to.1 {
                    return Ok(());
                }
                let color = RGBColor(color.0, color.1, color.2);
                return self.backend.draw_rect(from, to, &color, true).map_err(ChartError::draw);
            }
            Shape::Polygon { points, color, opacity } => {
                outline.polygon(&zoomed(points));
                (color, *opacity)
            }
            Shape::Stroke { points, color, width } => {
                outline.stroke(&zoomed(points), width * ZOOM);
                (color, 1.0)
            }
            Shape::Disc { center, radius, color } => {
                outline.disc(zoom(*center), radius * ZOOM);
                (color, 1.0)
            }
        };
        outline.cover((WIDTH * ZOOM) as usize, |x, y, share| blend(&mut self.backend, (x, y), *color, share, opacity))
    }

    fn text(&mut self, text: &Text) -> Result<(), ChartError> {
        let (size, lead) = (text.style.size * ZOOM, text.lead() * ZOOM);
        let (x, y) = zoom(text.anchor);
        // Turned text runs up the page, so it is set as if the page were turned the other way.
        let (start, baseline) = if text.turned { (-y - lead, x as i32) } else { (x - lead, y as i32) };
        for glyph in text.style.face.place(&text.text) {
            let pen = start + glyph.start * size;
            let phase = ((pen - pen.floor()) * PHASES) as u8;
            let key = (glyph.face, glyph.id, size.to_bits(), phase);
            let stamp = self.stamps.entry(key).or_insert_with(|| stamp(glyph.face, glyph.id, size, phase));
            for &(dx, dy, share) in stamp.iter() {
                let (along, across) = (pen.floor() as i32 + dx, baseline + dy);
                let at = if text.turned { (across, -along - 1) } else { (along, across) };
                blend(&mut self.backend, at, text.style.color, share, 1.0)?;
            }
        }
        Ok(())
    }
}

fn stamp(face: Face, id: GlyphId, size: f64, phase: u8) -> GlyphPixels {
    let glyph = id.with_scale_and_position(face.scale(size), point((f64::from(phase) / PHASES) as f32, 0.0));
    let mut pixels = Vec::new();
    if let Some(outline) = face.font().outline_glyph(glyph) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, share| pixels.push((corner.x as i32 + x as i32, corner.y as i32 + y as i32, share)));
    }
    pixels.retain(|pixel| pixel.2 >= 0.5 / TONES);
    pixels
}

fn blend(backend: &mut BitMapBackend, at: (i32, i32), color: Rgb, share: f32, opacity: f64) -> Result<(), ChartError> {
    let tone = f32::from((share.min(1.0) * TONES + 0.5) as u8) / TONES;
    let color = RGBColor(color.0, color.1, color.2).mix(f64::from(tone) * opacity);
    backend.draw_pixel(at, color.to_backend_color()).map_err(ChartError::draw)
}

fn zoom((x, y): Point) -> Point {
    (x * ZOOM, y * ZOOM)
}
