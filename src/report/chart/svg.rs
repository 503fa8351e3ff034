//! Paints a scene as SVG.

use plotters::prelude::{Color, DrawingBackend, FontDesc, FontFamily, FontStyle, FontTransform, RGBColor, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::ChartError;
use super::color::{Rgb, WHITE};
use super::font::Face;
use super::scene::{Align, Point, Scene, Shape, Text, WIDTH};
use super::text::clean;

/// Plotters takes whole coordinates only, so the view box counts in tenths of a pixel.
const UNITS: f64 = 10.0;
/// Plotters divides a font's size by this.
const FONT_DIVISOR: f64 = 1.24;
/// Plotters sets the baseline this many ems under a top anchor.
const BASELINE_DROP: f64 = 0.76;

pub fn paint(scene: &Scene, title: &str) -> Result<String, ChartError> {
    let (width, height) = at((WIDTH, scene.height));
    let mut document = String::new();
    {
        let mut backend = SVGBackend::with_string(&mut document, (width as u32, height as u32));
        backend.draw_rect((0, 0), (width, height), &paint_of(WHITE), true).map_err(ChartError::draw)?;
        for shape in &scene.shapes {
            draw(&mut backend, shape)?;
        }
        backend.present().map_err(ChartError::draw)?;
    }
    // Plotters' own opening tag has no title, and shows each unit as a pixel.
    let body = document.split_once('>').map_or("", |(_, body)| body);
    let title = clean(title).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" stroke-linecap=\"round\" stroke-linejoin=\"round\" text-rendering=\"geometricPrecision\">\n\
         <title>{title}</title>{body}",
        scene.height
    ))
}

fn draw(backend: &mut SVGBackend, shape: &Shape) -> Result<(), ChartError> {
    match shape {
        Shape::Rect { area, color } => {
            backend.draw_rect(at((area.left, area.top)), at((area.right, area.bottom)), &paint_of(*color), true)
        }
        Shape::Polygon { points, color, opacity } => {
            backend.fill_polygon(points.iter().copied().map(at), &paint_of(*color).mix(*opacity))
        }
        Shape::Stroke { points, color, width } => {
            backend.draw_path(points.iter().copied().map(at), &paint_of(*color).stroke_width(units(*width) as u32))
        }
        Shape::Disc { center, radius, color } => {
            backend.draw_circle(at(*center), units(*radius) as u32, &paint_of(*color), true)
        }
        Shape::Text(text) => return draw_text(backend, text),
    }
    .map_err(ChartError::draw)
}

fn draw_text(backend: &mut SVGBackend, text: &Text) -> Result<(), ChartError> {
    // Verdana is about as wide as DejaVu Sans, and Georgia is narrower than DejaVu Serif.
    let (family, weight) = match text.style.face {
        Face::Sans => ("DejaVu Sans, Verdana, sans-serif", FontStyle::Normal),
        Face::Bold => ("DejaVu Sans, Verdana, sans-serif", FontStyle::Bold),
        Face::Serif => ("DejaVu Serif, Georgia, serif", FontStyle::Bold),
    };
    let align = match text.align {
        Align::Start => HPos::Left,
        Align::Middle => HPos::Center,
        Align::End => HPos::Right,
    };
    let ((x, y), drop) = (text.anchor, BASELINE_DROP * text.style.size);
    let (anchor, turn) =
        if text.turned { ((x - drop, y), FontTransform::Rotate270) } else { ((x, y - drop), FontTransform::None) };
    let font = FontDesc::new(FontFamily::Name(family), text.style.size * UNITS * FONT_DIVISOR, weight).transform(turn);
    let style = font.color(&paint_of(text.style.color)).pos(Pos::new(align, VPos::Top));
    // The backend only writes the text out. A drawing area would measure it, and need the font registered.
    backend.draw_text(&text.text, &style, at(anchor)).map_err(ChartError::draw)
}

fn paint_of(Rgb(red, green, blue): Rgb) -> RGBColor {
    RGBColor(red, green, blue)
}

fn units(length: f64) -> i32 {
    (length * UNITS).round() as i32
}

fn at((x, y): Point) -> (i32, i32) {
    (units(x), units(y))
}
