//! The shapes of points, which tell series apart without their color.

use super::color::{Rgb, WHITE};
use super::scene::{Point, Scene, Shape};

const SQUARE: &[Point] = &[(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)];
const TRIANGLE: &[Point] = &[(0.0, -1.35), (1.25, 0.85), (-1.25, 0.85)];
const DIAMOND: &[Point] = &[(0.0, -1.3), (1.2, 0.0), (0.0, 1.3), (-1.2, 0.0)];
const DOWN: &[Point] = &[(0.0, 1.35), (-1.25, -0.85), (1.25, -0.85)];
const STAR: &[Point] =
    &[(-1.2, -1.2), (0.0, -0.55), (1.2, -1.2), (0.55, 0.0), (1.2, 1.2), (0.0, 0.55), (-1.2, 1.2), (-0.55, 0.0)];
const BACK: &[Point] = &[(-1.35, 0.0), (0.85, -1.25), (0.85, 1.25)];
const FORWARD: &[Point] = &[(1.35, 0.0), (-0.85, 1.25), (-0.85, -1.25)];
const POST: &[Point] = &[(-0.6, -1.35), (0.6, -1.35), (0.6, 1.35), (-0.6, 1.35)];
const SPARK: &[Point] =
    &[(0.0, -1.6), (0.5, -0.5), (1.6, 0.0), (0.5, 0.5), (0.0, 1.6), (-0.5, 0.5), (-1.6, 0.0), (-0.5, -0.5)];
/// `None` is a circle.
const OUTLINES: [Option<&[Point]>; 10] = [
    None,
    Some(SQUARE),
    Some(TRIANGLE),
    Some(DIAMOND),
    Some(DOWN),
    Some(STAR),
    Some(BACK),
    Some(FORWARD),
    Some(POST),
    Some(SPARK),
];

/// Ten shapes, solid and then hollow.
#[derive(Clone, Copy, Debug)]
pub struct Marker(pub usize);

impl Marker {
    pub fn draw(self, scene: &mut Scene, center: Point, radius: f64, color: Rgb) {
        let shape = |radius: f64, color| match OUTLINES[self.0 % OUTLINES.len()] {
            None => Shape::Disc { center, radius, color },
            Some(outline) => {
                let points = outline.iter().map(|(x, y)| (center.0 + x * radius, center.1 + y * radius)).collect();
                Shape::Polygon { points, color, opacity: 1.0 }
            }
        };
        scene.shapes.push(shape(radius, color));
        if self.0 / OUTLINES.len() % 2 == 1 {
            scene.shapes.push(shape(radius * 0.55, WHITE));
        }
    }
}
