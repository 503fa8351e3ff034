//! A laid-out chart: shapes from back to front, in pixels from the top left.

use super::color::Rgb;
use super::text::{TextBlock, TextStyle};

pub const WIDTH: f64 = 960.0;
pub const LEFT: f64 = 28.0;
pub const RIGHT: f64 = WIDTH - LEFT;
pub const MEASURE: f64 = RIGHT - LEFT;

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    /// From opposite corners, in either order.
    pub fn between(a: Point, b: Point) -> Self {
        Self { left: a.0.min(b.0), top: a.1.min(b.1), right: a.0.max(b.0), bottom: a.1.max(b.1) }
    }

    pub fn sized(corner: Point, width: f64, height: f64) -> Self {
        Self::between(corner, (corner.0 + width, corner.1 + height))
    }

    pub fn around(center: Point, width: f64, height: f64) -> Self {
        Self::sized((center.0 - width / 2.0, center.1 - height / 2.0), width, height)
    }

    pub fn center(self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub style: TextStyle,
    /// On the baseline.
    pub anchor: Point,
    pub align: Align,
    /// The text is rotated to read from the bottom up.
    pub turned: bool,
}

impl Text {
    /// How far before the anchor the text begins.
    pub fn lead(&self) -> f64 {
        match self.align {
            Align::Start => 0.0,
            Align::Middle => self.style.width(&self.text) / 2.0,
            Align::End => self.style.width(&self.text),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    Rect { area: Area, color: Rgb },
    Polygon { points: Vec<Point>, color: Rgb, opacity: f64 },
    Stroke { points: Vec<Point>, color: Rgb, width: f64 },
    Disc { center: Point, radius: f64, color: Rgb },
    Text(Text),
}

#[derive(Debug, Default)]
pub struct Scene {
    pub shapes: Vec<Shape>,
    /// The page is filled from the top, so this is also where the next part goes.
    pub height: f64,
}

impl Scene {
    pub fn rect(&mut self, area: Area, color: Rgb) {
        self.shapes.push(Shape::Rect { area, color });
    }

    /// A vertical hairline, on whole pixels to keep it sharp.
    pub fn upright(&mut self, x: f64, top: f64, bottom: f64, color: Rgb) {
        self.rect(Area::between((x.floor(), top), (x.floor() + 1.0, bottom)), color);
    }

    /// A horizontal hairline, on whole pixels to keep it sharp.
    pub fn level(&mut self, y: f64, left: f64, right: f64, color: Rgb) {
        self.rect(Area::between((left, y.floor()), (right, y.floor() + 1.0)), color);
    }

    pub fn stroke(&mut self, points: &[Point], color: Rgb, width: f64) {
        self.shapes.push(Shape::Stroke { points: points.to_vec(), color, width });
    }

    /// Plotters has no dashes, so each is a stroke of its own.
    pub fn dashes(&mut self, points: &[Point], color: Rgb, width: f64) {
        let length = 2.5 + 1.5 * width;
        let (mut dash, mut drawing, mut left) = (Vec::from_iter(points.first().copied()), true, length);
        for pair in points.windows(2) {
            let (from, dx, dy) = (pair[0], pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let span = (dx * dx + dy * dy).sqrt();
            while left < span {
                let point = (from.0 + dx * left / span, from.1 + dy * left / span);
                dash.push(point);
                if drawing {
                    self.stroke(&dash, color, width);
                }
                (dash, drawing, left) = (vec![point], !drawing, left + length);
            }
            left -= span;
            dash.push(pair[1]);
        }
        if drawing && dash.len() > 1 {
            self.stroke(&dash, color, width);
        }
    }

    /// A horizontal or vertical interval with a cap at each end, if it has any length.
    pub fn whisker(&mut self, from: Point, to: Point, cap: f64, color: Rgb) {
        if from == to {
            return;
        }
        let (dx, dy) = if from.0 == to.0 { (cap, 0.0) } else { (0.0, cap) };
        self.stroke(&[from, to], color, 1.4);
        for (x, y) in [from, to] {
            self.stroke(&[(x - dx, y - dy), (x + dx, y + dy)], color, 1.4);
        }
    }

    pub fn text(&mut self, block: &TextBlock, x: f64, top: f64, align: Align) {
        let style = block.style;
        for (index, line) in block.lines.iter().enumerate() {
            let baseline = top + (index as f64 + 0.5) * style.leading() + 0.35 * style.size;
            let anchor = (x, baseline.round());
            self.shapes.push(Shape::Text(Text { text: line.clone(), style, anchor, align, turned: false }));
        }
    }

    /// Text centered on the height `y`.
    pub fn text_at(&mut self, block: &TextBlock, x: f64, y: f64, align: Align) {
        self.text(block, x, y - block.height() / 2.0, align);
    }

    /// Text that reads upward, centered on `x` and ending at `top`.
    pub fn turned_text(&mut self, block: &TextBlock, x: f64, top: f64) {
        let style = block.style;
        for (index, line) in block.lines.iter().enumerate() {
            let baseline = x - block.height() / 2.0 + (index as f64 + 0.5) * style.leading() + 0.35 * style.size;
            let anchor = (baseline.round(), top);
            self.shapes.push(Shape::Text(Text { text: line.clone(), style, anchor, align: Align::End, turned: true }));
        }
    }

    /// Adds text at the foot of the page, then a gap. Empty text takes no room.
    pub fn paragraph(&mut self, block: &TextBlock, x: f64, align: Align, gap: f64) {
        if !block.is_empty() {
            self.text(block, x, self.height, align);
            self.height += block.height() + gap;
        }
    }
}
