//! Labeled rows, with a plot and a column of figures for each axis.

use super::color::{self, BASELINE, BLACK, GRAY, GRIDLINE, Rgb, STRIPE, WHITE};
use super::labels::LabelsBelow;
use super::legend::{self, Swatch};
use super::marker::Marker;
use super::number::{self, checked, usable};
use super::scale::{Layout, Scale};
use super::scene::{Align, Area, LEFT, MEASURE, RIGHT, Scene};
use super::text::{HEADING, LABEL, SMALL, TextBlock, TextStyle, longest};
use super::{Axis, Ink, Mark, Row, Rows};

/// Any more axes go into a second table below.
const MOST_AXES: usize = 6;
const GUTTER: f64 = 22.0;
/// The padding between a stripe's ends and the text on it.
const PAD: f64 = 6.0;
/// The gap between a plot and its figures.
const STANDOFF: f64 = 11.0;

pub fn draw(scene: &mut Scene, plot: &Rows) {
    if plot.axes.is_empty() || all_rows(plot).next().is_none() {
        return;
    }
    let swatch =
        |ink| if plot.bars { Swatch::Block(color::of(ink)) } else { Swatch::Dot(color::of(ink), marker(plot, ink)) };
    let referenced = all_rows(plot).any(|row| row.reference.is_some_and(usable));
    let reference = referenced.then_some((plot.reference.as_str(), Swatch::Reference));
    legend::draw(scene, plot.legend.iter().map(|(name, ink)| (name.as_str(), swatch(*ink))).chain(reference));

    for first in (0..plot.axes.len()).step_by(MOST_AXES) {
        scene.height += if first == 0 { 0.0 } else { 24.0 };
        table(scene, plot, first, MOST_AXES.min(plot.axes.len() - first));
    }
}

fn all_rows(plot: &Rows) -> impl Iterator<Item = &Row> {
    plot.groups.iter().flat_map(|group| &group.content)
}

fn marker(plot: &Rows, ink: Ink) -> Marker {
    Marker(plot.legend.iter().position(|entry| entry.1 == ink).unwrap_or(0))
}

/// Every row, against `count` of the axes.
fn table(scene: &mut Scene, plot: &Rows, first: usize, count: usize) {
    let (room, lines) = [(300.0, 8), (230.0, 8), (200.0, 8), (160.0, 8)][count.min(4) - 1];
    let label = |row: &Row| [LABEL.wrap(&row.label, room, lines), SMALL.wrap(&row.detail, room, lines)];
    let left = LEFT + PAD + longest(all_rows(plot).flat_map(label).map(|block| block.width())).ceil() + GUTTER;
    let pitch = ((RIGHT - PAD + GUTTER - left) / count as f64).floor();
    let tracks: Vec<_> =
        (0..count).map(|n| Track::new(plot, first + n, left + n as f64 * pitch, pitch - GUTTER)).collect();

    let style = HEADING.sized(if count > 3 { 12.0 } else { 13.0 });
    let headings: Vec<_> = tracks.iter().map(|track| style.wrap(&track.axis.label, pitch - GUTTER + PAD, 5)).collect();
    scene.height += longest(headings.iter().map(TextBlock::height));
    for (track, heading) in tracks.iter().zip(&headings) {
        scene.text(heading, track.left, scene.height - heading.height(), Align::Start);
    }
    // The bottom of a long table is out of sight, so the axes are labeled at the top too.
    if all_rows(plot).count() > 14 {
        tick_labels(scene, &tracks);
    }

    let least = longest(tracks.iter().map(Track::height)).max(20.0);
    for group in plot.groups.iter().filter(|group| !group.content.is_empty()) {
        let heading = HEADING.wrap(&group.heading, MEASURE - PAD, 2);
        scene.height += if heading.is_empty() { 6.0 } else { 10.0 };
        scene.paragraph(&heading, LEFT + PAD, Align::Start, 4.0);
        rule(scene, &tracks);
        for (index, row) in group.content.iter().enumerate() {
            let [name, detail] = label(row);
            let text_height = name.height() + detail.height();
            let area = Area::sized((LEFT, scene.height), MEASURE, text_height.max(least) + 10.0);
            let ground = if index % 2 == 1 { STRIPE } else { WHITE };
            band(scene, &tracks, area.top, area.bottom, ground);
            let top = area.center().1 - text_height / 2.0;
            scene.text(&name, LEFT + PAD, top, Align::Start);
            scene.text(&detail, LEFT + PAD, top + name.height(), Align::Start);
            for track in &tracks {
                track.draw(scene, row, area, ground);
            }
            scene.height = area.bottom;
        }
    }
    rule(scene, &tracks);
    tick_labels(scene, &tracks);
}

fn rule(scene: &mut Scene, tracks: &[Track]) {
    band(scene, tracks, scene.height, scene.height + 1.0, BASELINE);
    scene.height += 1.0;
}

/// Fills the table's width, with a break between axes to show which plot a figure belongs to.
fn band(scene: &mut Scene, tracks: &[Track], top: f64, bottom: f64, color: Rgb) {
    let mut left = LEFT;
    for pair in tracks.windows(2) {
        scene.rect(Area::between((left, top), (pair[0].right + PAD, bottom)), color);
        left = pair[1].left;
    }
    scene.rect(Area::between((left, top), (RIGHT, bottom)), color);
}

fn tick_labels(scene: &mut Scene, tracks: &[Track]) {
    for track in tracks {
        track.ticks.draw(scene, track.left, scene.height);
    }
    scene.height += longest(tracks.iter().map(|track| track.ticks.height()));
}

/// Where a figure's interval is printed.
#[derive(Clone, Copy)]
enum Interval {
    /// In a column of this width.
    After(f64),
    Under,
    Nowhere,
}

/// One axis's share of the table.
struct Track<'a> {
    plot: &'a Rows,
    index: usize,
    axis: &'a Axis,
    left: f64,
    right: f64,
    scale: Scale,
    ticks: LabelsBelow,
    style: TextStyle,
    decimals: usize,
    interval: Interval,
}

impl<'a> Track<'a> {
    fn new(plot: &'a Rows, index: usize, left: f64, width: f64) -> Self {
        let axis = &plot.axes[index];
        let marks: Vec<_> = all_rows(plot).filter_map(|row| checked((*row.marks.get(index)?)?)).collect();
        let style = LABEL.sized(if width < 130.0 { 12.0 } else { 14.0 });
        let decimals = number::decimals(axis, &marks);
        let value = longest(marks.iter().map(|mark| style.width(&number::print(axis, mark.value, decimals))));
        let bounds = longest(marks.iter().map(|&mark| SMALL.width(&number::interval(axis, mark, decimals))));
        let (interval, figures) = if bounds > 0.0 && width - value - bounds >= 240.0 {
            (Interval::After(bounds + PAD), value + bounds + PAD)
        } else if bounds > 0.0 && width - value.max(bounds) >= 110.0 {
            (Interval::Under, value.max(bounds))
        } else {
            (Interval::Nowhere, value.min(width * 0.6))
        };

        let mut values: Vec<_> = marks.iter().flat_map(|mark| [mark.value, mark.low, mark.high]).collect();
        values.extend(plot.bars.then_some(0.0));
        values.extend(all_rows(plot).filter(|_| index == 0).filter_map(|row| row.reference));
        let seconds = all_rows(plot).filter(|_| index == 0).filter_map(|row| checked(row.second?.0));
        values.extend(seconds.flat_map(|mark| [mark.low, mark.high]));
        let scale = Scale::new(axis, &values, 0.0, (width - figures - STANDOFF).floor(), Layout::Level);
        let ticks = LabelsBelow::new(&scale, (14.0, figures));
        Self { plot, index, axis, left, right: left + width, scale, ticks, style, decimals, interval }
    }

    /// The height that the figures need in each row.
    fn height(&self) -> f64 {
        self.style.leading() + if matches!(self.interval, Interval::Under) { SMALL.leading() } else { 0.0 }
    }

    fn x(&self, value: f64) -> f64 {
        self.left + self.scale.at(value)
    }

    fn draw(&self, scene: &mut Scene, row: &Row, area: Area, ground: Rgb) {
        let y = area.center().1.round();
        for (value, _) in &self.scale.ticks {
            scene.upright(self.x(*value), area.top, area.bottom, GRIDLINE);
        }
        if self.plot.bars {
            scene.upright(self.x(0.0), area.top, area.bottom, BASELINE);
        }
        for &guide in self.axis.guides.iter().filter(|&&guide| usable(guide)) {
            scene.upright(self.x(guide), area.top, area.bottom, GRAY);
        }

        let given = row.marks.get(self.index).copied().flatten();
        let mut clear_from = self.right;
        if let Some((given, mark)) = given.zip(given.and_then(checked)) {
            if let Some(from) = row.reference.filter(|&from| self.plot.trails && self.index == 0 && usable(from)) {
                scene.rect(Area::between((self.x(from), y - 2.5), (self.x(mark.value), y + 2.5)), color::of(row.ink));
            }
            match row.second.filter(|_| self.index == 0).and_then(|(second, ink)| Some((checked(second)?, ink))) {
                Some((second, ink)) => {
                    self.mark(scene, mark, row.ink, y - 8.5);
                    self.mark(scene, second, ink, y + 8.5);
                }
                None => self.mark(scene, mark, row.ink, y),
            }
            self.figure(scene, given, y);
        } else {
            let words = if row.missing.is_empty() { "–" } else { &row.missing };
            let lines = ((area.bottom - area.top) / SMALL.leading()) as usize;
            let block = SMALL.wrap(words, self.right - self.left, lines);
            clear_from -= block.width() + 2.0;
            scene.rect(Area::between((clear_from, area.top), (self.right, area.bottom)), ground);
            scene.text_at(&block, self.right, area.center().1, Align::End);
        }
        if let Some(value) =
            row.reference.filter(|&value| self.index == 0 && usable(value) && self.x(value) < clear_from)
        {
            scene.rect(Area::around((self.x(value), y), 2.0, 26.0), BLACK);
        }
    }

    fn mark(&self, scene: &mut Scene, mark: Mark, ink: Ink, y: f64) {
        let color = color::of(ink);
        let (x, low, high) = (self.x(mark.value), (self.x(mark.low), y), (self.x(mark.high), y));
        if self.plot.bars {
            scene.rect(Area::between((self.x(0.0), y - 8.0), (x, y + 8.0)), color);
            // Black would be lost on the darkest bars.
            scene.whisker(low, high, 3.5, if color.luminance() < 0.08 { BASELINE } else { BLACK });
        } else {
            scene.whisker(low, high, 4.0, color);
            marker(self.plot, ink).draw(scene, (x, y), if self.scale.length < 100.0 { 3.5 } else { 5.0 }, color);
        }
    }

    fn figure(&self, scene: &mut Scene, mark: Mark, y: f64) {
        let room = self.right - self.left - self.scale.length - STANDOFF;
        let value = self.style.wrap(&number::print(self.axis, mark.value, self.decimals), room, 1);
        let bounds = SMALL.line(&number::interval(self.axis, mark, self.decimals));
        match self.interval {
            Interval::After(width) => {
                scene.text_at(&value, self.right - width, y, Align::End);
                scene.text_at(&bounds, self.right - width + PAD, y + 0.5, Align::Start);
            }
            Interval::Under => {
                let top = y - (value.height() + bounds.height()) / 2.0;
                scene.text(&value, self.right - room, top, Align::Start);
                scene.text(&bounds, self.right - room, top + value.height(), Align::Start);
            }
            Interval::Nowhere => scene.text_at(&value, self.right, y, Align::End),
        }
    }
}
