//! Panels that share two axes, set in a grid.

use super::color::{BASELINE, GRAY, GRIDLINE};
use super::labels::{LabelsBelow, LabelsBeside};
use super::number::usable;
use super::scale::{Layout, Scale};
use super::scene::{Align, Area, LEFT, MEASURE, Point, RIGHT, Scene};
use super::text::{HEADING, LABEL, clean, longest};
use super::{Axis, Panel};

pub const GUTTER: f64 = 26.0;
/// How far a tick label may reach into the gutter.
pub const OVERHANG: f64 = 9.0;

/// An axis and the values that it must cover.
pub struct AxisRange<'a> {
    pub axis: &'a Axis,
    pub values: Vec<f64>,
}

/// One panel's plot on the page.
pub struct PanelFrame<'a> {
    pub area: Area,
    pub x: &'a Scale,
    pub y: &'a Scale,
    inset: f64,
}

impl PanelFrame<'_> {
    pub fn point(&self, x: f64, y: f64) -> Point {
        (self.area.left + self.inset + self.x.at(x), self.area.bottom - self.y.at(y))
    }

    fn rule(&self, scene: &mut Scene) {
        let Area { left, right, bottom, .. } = self.area;
        for (value, _) in &self.y.ticks {
            let color = if *value == 0.0 && !self.y.named { BASELINE } else { GRIDLINE };
            scene.level(self.point(0.0, *value).1, left, right, color);
        }
        scene.level(bottom, left, right, BASELINE);
        if !self.x.named || self.x.span(1.0) >= 5.0 {
            for (value, _) in &self.x.ticks {
                scene.upright(self.point(*value, 0.0).0, bottom, bottom + 5.0, BASELINE);
            }
        }
    }

    fn guide(&self, scene: &mut Scene, x: &Axis, y: &Axis) {
        let Area { left, top, right, bottom } = self.area;
        for &value in y.guides.iter().filter(|&&value| usable(value)) {
            let y = self.point(0.0, value).1.floor() + 0.5;
            scene.dashes(&[(left, y), (right, y)], GRAY, 1.0);
        }
        for &value in x.guides.iter().filter(|&&value| usable(value)) {
            let x = self.point(value, 0.0).0.floor() + 0.5;
            scene.dashes(&[(x, top), (x, bottom)], GRAY, 1.0);
        }
    }
}

/// Draws the axes and headings, and has `plot` fill each panel. The x axis runs `margin` past its values.
pub fn draw<T>(
    scene: &mut Scene,
    (x, y): (AxisRange, AxisRange),
    margin: f64,
    panels: &[Panel<T>],
    plot: impl Fn(&mut Scene, &PanelFrame, &T),
) {
    let (across, height) = match panels.len() {
        0 | 1 => (1, 360.0),
        2 => (2, 280.0),
        4 => (2, 200.0),
        3 => (3, 230.0),
        5 | 6 | 9 => (3, 170.0),
        7..=48 => (4, 125.0),
        _ => (6, 80.0),
    };
    let y_scale = Scale::new(y.axis, &y.values, 0.0, height, Layout::Upright);
    let beside = LabelsBeside::new(&y_scale, 160.0);
    let left = LEFT + beside.width();
    let pitch = ((RIGHT - left + GUTTER) / across as f64).floor();
    let width = pitch - GUTTER;
    // Keeps the first and last points off the edges.
    let inset = if margin == 0.0 && x.axis.names.is_empty() { (width / 20.0).min(16.0) } else { 0.0 };
    let x_scale = Scale::new(x.axis, &x.values, margin, width - 2.0 * inset, Layout::Exact);
    let below = LabelsBelow::new(&x_scale, (OVERHANG + inset, OVERHANG + inset));

    if !clean(&y.axis.label).is_empty() {
        scene.paragraph(&LABEL.wrap(&format!("↑ {}", y.axis.label), MEASURE, 2), LEFT, Align::Start, 8.0);
    }
    for (index, row) in panels.chunks(across).enumerate() {
        scene.height += if index == 0 { 0.0 } else { 16.0 };
        headings(scene, row, left, pitch, width);
        let top = scene.height + 9.0;
        beside.draw(scene, left, |at| top + height - at);
        for (column, panel) in row.iter().enumerate() {
            let area = Area::sized((left + column as f64 * pitch, top), width, height);
            let frame = PanelFrame { area, x: &x_scale, y: &y_scale, inset };
            frame.rule(scene);
            plot(scene, &frame, &panel.content);
            frame.guide(scene, x.axis, y.axis);
            below.draw(scene, area.left + inset, area.bottom + 2.0);
        }
        scene.height = top + height + 2.0 + below.height();
    }
    caption(scene, &x.axis.label, left, RIGHT);
}

/// Adds the headings of one row of panels, each just above its plot.
pub fn headings<T>(scene: &mut Scene, row: &[Panel<T>], left: f64, pitch: f64, width: f64) {
    let style = HEADING.sized(if width < 150.0 {
        12.0
    } else if width < 250.0 {
        13.0
    } else {
        14.0
    });
    let blocks: Vec<_> = row.iter().map(|panel| style.wrap(&panel.heading, width, 8)).collect();
    scene.height += longest(blocks.iter().map(|block| block.height()));
    for (column, block) in blocks.iter().enumerate() {
        scene.text(block, left + column as f64 * pitch, scene.height - block.height(), Align::Start);
    }
}

/// Adds the label of the x axis, centered under the plots as nearly as the page allows.
pub fn caption(scene: &mut Scene, label: &str, left: f64, right: f64) {
    let block = LABEL.wrap(label, MEASURE, 2);
    let half = block.width() / 2.0;
    scene.height += 6.0;
    scene.paragraph(&block, ((left + right) / 2.0).max(LEFT + half).min(RIGHT - half), Align::Middle, 0.0);
}
