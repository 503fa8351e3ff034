//! Lines, with bands or whiskers for their intervals.

use super::grid::{self, AxisRange, PanelFrame};
use super::legend::{self, Swatch};
use super::marker::Marker;
use super::number::{checked, usable};
use super::scene::{Point, Scene, Shape};
use super::{Line, Lines, Mark, color};

/// Points that a line joins, from left to right.
type JoinedPoints = Vec<(f64, Mark)>;

pub fn draw(scene: &mut Scene, plot: &Lines) {
    let lines = || plot.panels.iter().flat_map(|panel| &panel.content);
    let points: Vec<_> = lines().flat_map(stretches).flatten().collect();
    if points.is_empty() {
        return;
    }

    // Named lines come first, so that an unnamed line can take the marker of one with its color.
    let mut kinds: Vec<&Line> = Vec::new();
    for line in lines().filter(|line| !line.name.is_empty()).chain(lines()) {
        if kind_of(&kinds, line).is_none() {
            kinds.push(line);
        }
    }
    let swatch =
        |index, line: &Line| Swatch::Line { color: color::of(line.ink), marker: Marker(index), dashed: line.dashed };
    legend::draw(scene, kinds.iter().enumerate().map(|(index, line)| (line.name.as_str(), swatch(index, line))));

    let x = AxisRange { axis: &plot.x, values: points.iter().map(|point| point.0).collect() };
    let y = AxisRange { axis: &plot.y, values: points.iter().flat_map(|(_, m)| [m.value, m.low, m.high]).collect() };
    grid::draw(scene, (x, y), 0.0, &plot.panels, |scene, frame, lines| {
        let traces = lines.iter().enumerate().map(|(index, line)| Trace {
            frame,
            line,
            stretches: stretches(line),
            marker: Marker(kind_of(&kinds, line).unwrap_or(0)),
            index,
            count: lines.len(),
        });
        let traces: Vec<_> = traces.collect();
        // In three passes, so that no band covers a line and no line covers a marker.
        for pass in [Trace::intervals, Trace::strokes, Trace::markers] {
            for trace in &traces {
                pass(trace, scene);
            }
        }
    });
}

fn kind_of(kinds: &[&Line], line: &Line) -> Option<usize> {
    kinds.iter().position(|kind| if line.name.is_empty() { kind.ink == line.ink } else { kind.name == line.name })
}

/// A missing value leaves a gap in its line.
fn stretches(line: &Line) -> Vec<JoinedPoints> {
    let mut points: Vec<_> = line.points.iter().filter(|p| usable(p.0)).map(|&(x, mark)| (x, checked(mark))).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let runs = points.split(|point| point.1.is_none()).filter(|run| !run.is_empty());
    runs.map(|run| run.iter().filter_map(|&(x, mark)| Some((x, mark?))).collect()).collect()
}

/// Line `index` of the `count` in a panel.
struct Trace<'a> {
    frame: &'a PanelFrame<'a>,
    line: &'a Line,
    stretches: Vec<JoinedPoints>,
    marker: Marker,
    index: usize,
    count: usize,
}

impl Trace<'_> {
    fn small(&self) -> bool {
        self.frame.x.length < 250.0
    }

    /// At named positions the lines stand a little apart, so that their whiskers can be told apart.
    fn point(&self, x: f64, y: f64) -> Point {
        let (x, y) = self.frame.point(x, y);
        let apart = if self.frame.x.named { (self.frame.x.span(0.4) / self.count as f64).min(8.0) } else { 0.0 };
        (x + apart * (self.index as f64 - (self.count - 1) as f64 / 2.0), y)
    }

    fn intervals(&self, scene: &mut Scene) {
        let color = color::of(self.line.ink);
        for stretch in &self.stretches {
            let lows = stretch.iter().map(|&(x, mark)| self.point(x, mark.low));
            let highs = stretch.iter().map(|&(x, mark)| self.point(x, mark.high));
            if self.frame.x.named || stretch.len() == 1 {
                for (low, high) in lows.zip(highs) {
                    scene.whisker(low, high, if self.small() { 2.0 } else { 3.5 }, color);
                }
            } else if stretch.iter().any(|(_, mark)| mark.low < mark.high) {
                let opacity = if self.count > 6 { 0.1 } else { 0.18 };
                scene.shapes.push(Shape::Polygon { points: highs.chain(lows.rev()).collect(), color, opacity });
            }
        }
    }

    fn strokes(&self, scene: &mut Scene) {
        let stroke = if self.line.dashed { Scene::dashes } else { Scene::stroke };
        let width = if self.small() || self.count > 8 { 1.6 } else { 2.2 };
        for stretch in self.stretches.iter().filter(|stretch| stretch.len() > 1) {
            let points: Vec<_> = stretch.iter().map(|&(x, mark)| self.point(x, mark.value)).collect();
            stroke(scene, &points, color::of(self.line.ink), width);
        }
    }

    /// Where points are crowded only some are marked, and each line marks different ones.
    fn markers(&self, scene: &mut Scene) {
        let radius = if self.small() { 3.0 } else { 4.2 };
        let total: usize = self.stretches.iter().map(Vec::len).sum();
        let spacing = self.frame.x.length / total as f64;
        let every = if spacing >= 3.5 * radius { 1 } else { (14.0 * radius / spacing).ceil() as usize };
        for stretch in &self.stretches {
            let first = (every * self.index / self.count).min(stretch.len() - 1);
            for &(x, mark) in stretch.iter().skip(first).step_by(every) {
                self.marker.draw(scene, self.point(x, mark.value), radius, color::of(self.line.ink));
            }
        }
    }
}
