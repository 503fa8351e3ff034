//! The key above a plot.

use super::color::{BLACK, Rgb};
use super::marker::Marker;
use super::scene::{Align, Area, LEFT, MEASURE, Point, Scene};
use super::text::{LABEL, longest};

const GAP: f64 = 22.0;

#[derive(Clone, Copy)]
pub enum Swatch {
    Block(Rgb),
    Dot(Rgb, Marker),
    Line { color: Rgb, marker: Marker, dashed: bool },
    Reference,
}

impl Swatch {
    /// The swatch's width, with the gap before its name.
    fn width(self) -> f64 {
        match self {
            Self::Block(_) | Self::Dot(..) => 20.0,
            Self::Line { .. } => 42.0,
            Self::Reference => 14.0,
        }
    }

    fn draw(self, scene: &mut Scene, (x, y): Point) {
        match self {
            Self::Block(color) => scene.rect(Area::around((x + 7.0, y), 14.0, 14.0), color),
            Self::Dot(color, marker) => marker.draw(scene, (x + 7.0, y), 5.0, color),
            Self::Line { color, marker, dashed } => {
                let stroke = if dashed { Scene::dashes } else { Scene::stroke };
                stroke(scene, &[(x + 1.0, y), (x + 17.0, y)], color, 2.0);
                stroke(scene, &[(x + 33.0, y), (x + 17.0, y)], color, 2.0);
                marker.draw(scene, (x + 17.0, y), 4.5, color);
            }
            Self::Reference => scene.rect(Area::around((x + 4.0, y), 2.0, 18.0), BLACK),
        }
    }
}

/// Sets the named entries on one line if they fit, and otherwise in columns.
pub fn draw<'a>(scene: &mut Scene, entries: impl IntoIterator<Item = (&'a str, Swatch)>) {
    let wrapped = entries.into_iter().map(|(name, swatch)| (LABEL.wrap(name, MEASURE / 2.0 - 66.0, 2), swatch));
    let entries: Vec<_> = wrapped.filter(|(name, _)| !name.is_empty()).collect();
    if entries.is_empty() {
        return;
    }
    let widths = || entries.iter().map(|(name, swatch)| (swatch.width() + name.width() + GAP).ceil());
    let column = (widths().sum::<f64>() > MEASURE + GAP).then(|| longest(widths()));
    let across = column.map_or(entries.len(), |width| ((MEASURE + GAP) / width) as usize);
    for row in entries.chunks(across) {
        let mut x = LEFT;
        for (name, swatch) in row {
            swatch.draw(scene, (x, scene.height + LABEL.leading() / 2.0));
            scene.text(name, x + swatch.width(), scene.height, Align::Start);
            x += column.unwrap_or((swatch.width() + name.width() + GAP).ceil());
        }
        scene.height += longest(row.iter().map(|(name, _)| name.height())) + 4.0;
    }
    scene.height += 12.0;
}
