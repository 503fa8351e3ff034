//! Grids of colored cells, and their color key.

use super::color::{self, BASELINE, BLACK, GRIDLINE, Rgb};
use super::grid::{self, GUTTER, OVERHANG};
use super::labels::{LabelsBelow, LabelsBeside};
use super::number::usable;
use super::scale::{Layout, Scale};
use super::scene::{Align, Area, LEFT, MEASURE, RIGHT, Scene};
use super::text::{LABEL, SMALL, TICK, TextStyle, longest};
use super::{Axis, Heat, HeatCell};

const NAME_WIDTH: f64 = 220.0;
const KEY_WIDTH: f64 = 360.0;
/// The padding around the text in a cell, both sides together.
const PAD: f64 = 7.0;
const DETAIL: TextStyle = TextStyle { size: 11.0, ..SMALL };

pub fn draw(scene: &mut Scene, plot: &Heat) {
    let grids = || plot.panels.iter().map(|panel| &panel.content);
    let cells: Vec<_> = grids().flatten().flatten().flatten().filter(|cell| usable(cell.value)).collect();
    if cells.is_empty() {
        return;
    }
    let rows = grids().map(Vec::len).fold(plot.y.names.len(), usize::max);
    let columns = grids().flatten().map(Vec::len).fold(plot.x.names.len(), usize::max);
    let key = ColorKey::new(&plot.scale, &cells);
    key.draw(scene, &plot.scale.label);

    let names: Vec<_> = plot.y.names.iter().map(|name| TICK.wrap(name, NAME_WIDTH, 3)).collect();
    let left = LEFT + longest(plot.y.names.iter().map(|name| TICK.line(name).width())).min(NAME_WIDTH).ceil() + 8.0;
    let sizes = Sizes::new(&cells, (columns, rows), plot.panels.len(), RIGHT - left);
    let (width, pitch) = (sizes.width * columns as f64, sizes.pitch);
    // A row grows to hold its name, unless that would make the page too long.
    let name_height = longest(names.iter().map(|name| name.height()));
    let stacked = (rows * plot.panels.len().div_ceil(sizes.across)) as f64;
    let named = [name_height + 4.0, TICK.leading()].into_iter().find(|height| height * stacked <= 2000.0);
    let cell_height = sizes.height.max(named.unwrap_or(0.0));
    let height = cell_height * rows as f64;
    let beside = LabelsBeside::new(&Scale::slots(&plot.y.names, rows, height), NAME_WIDTH);
    let below = LabelsBelow::new(&Scale::slots(&plot.x.names, columns, width), (OVERHANG, OVERHANG));

    if !LABEL.line(&plot.y.label).is_empty() {
        let label = LABEL.wrap(&format!("↓ {}", plot.y.label), MEASURE, 2);
        scene.paragraph(&label, (left - 8.0 - label.width()).max(LEFT), Align::Start, 4.0);
    }
    for (index, band) in plot.panels.chunks(sizes.across).enumerate() {
        scene.height += if index == 0 { 0.0 } else { 16.0 };
        grid::headings(scene, band, left, pitch, pitch - GUTTER);
        let top = scene.height + 6.0;
        beside.draw(scene, left, |at| top + at);
        for (place, panel) in band.iter().enumerate() {
            let left = left + place as f64 * pitch;
            for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                let corner = (left + column as f64 * sizes.width, top + row as f64 * cell_height);
                let cell = panel.content.get(row).and_then(|cells| cells.get(column)?.as_ref());
                draw_cell(scene, cell, Area::sized(corner, sizes.width, cell_height), &key, &sizes);
            }
            below.draw(scene, left, top + height);
        }
        scene.height = top + height + below.height();
    }
    grid::caption(scene, &plot.x.label, left, left + (sizes.across - 1) as f64 * pitch + width);
}

/// How the panels share the page, and what their cells have room to print.
struct Sizes {
    across: usize,
    pitch: f64,
    width: f64,
    height: f64,
    text: Option<TextStyle>,
    details: bool,
}

impl Sizes {
    fn new(cells: &[&HeatCell], (columns, rows): (usize, usize), panels: usize, room: f64) -> Self {
        let pitch = |across: usize| ((room + GUTTER) / across as f64).floor();
        let width = |across| ((pitch(across) - GUTTER) / columns as f64).min(180.0);
        // Measuring is skipped where nothing could fit. One long text must not hide the text of all other cells.
        let need = |style: TextStyle, text: fn(&HeatCell) -> &str| {
            let measured = cells.iter().take_while(|_| width(1) >= 16.0).map(|cell| style.line(text(cell)).width());
            Some(longest(measured.filter(|&need| need < 150.0))).filter(|&need| need > 0.0)
        };
        let (text, detail) = (need(LABEL, |cell| &cell.text), need(DETAIL, |cell| &cell.detail));
        let text_need = |size: f64| text.map_or(f64::INFINITY, |need| need * size / LABEL.size + PAD);
        let detail_need = detail.map_or(f64::INFINITY, |need| need + PAD);

        // As many panels side by side as leave room for the cells' details, or failing that their text, or their
        // colors.
        let most = if panels == 4 { 2 } else { panels.min(4) };
        let with_details = (2..=most).rev().find(|&across| width(across) >= detail_need.max(text_need(12.0)));
        let fitting = |need: f64| (1..=most).rev().find(|&across| width(across) >= need);
        let across = with_details.or_else(|| fitting(text_need(11.0))).or_else(|| fitting(3.0)).unwrap_or(1);
        let across = panels.div_ceil(panels.div_ceil(across));

        let width = if width(across) >= 12.0 { width(across).floor() } else { width(across) };
        let text = [14.0, 12.0, 11.0].into_iter().find(|&size| text_need(size) <= width).map(|size| LABEL.sized(size));
        let details = text.is_some() && detail_need <= width;
        let print = text.map_or(0.0, |style| style.leading() + PAD) + if details { DETAIL.leading() } else { 0.0 };
        let share = if panels == 1 { 420.0 } else { 220.0 } / rows as f64;
        let height = share.min(width).clamp(3.0, 54.0).max(print).floor();
        Self { across, pitch: pitch(across), width, height, text, details }
    }
}

fn draw_cell(scene: &mut Scene, cell: Option<&HeatCell>, area: Area, key: &ColorKey, sizes: &Sizes) {
    let roomy = sizes.width >= 12.0 && area.bottom - area.top >= 12.0;
    let Some(cell) = cell.filter(|cell| usable(cell.value)) else {
        // An undefined cell gets a mark, since a blank one could pass for the palest color.
        let reach = (sizes.width.min(area.bottom - area.top) * 0.3).min(5.0);
        let (x, y) = area.center();
        scene.stroke(&[(x - reach, y + reach), (x + reach, y - reach)], if roomy { BASELINE } else { GRIDLINE }, 1.0);
        return;
    };
    let fill = key.color(cell.value);
    // Small cells overlap a little, or a browser would show seams between them.
    let gap = if roomy { 1.0 } else { -0.3 };
    scene.rect(Area { right: area.right - gap, bottom: area.bottom - gap, ..area }, fill);

    let Some(style) = sizes.text else { return };
    let fitted = |style: TextStyle, text: &str| style.colored(fill.contrasting()).wrap(text, sizes.width - PAD, 1);
    let (text, detail) = (fitted(style, &cell.text), fitted(DETAIL, if sizes.details { &cell.detail } else { "" }));
    let (x, y) = area.center();
    let top = y - (text.height() + detail.height() + 1.0) / 2.0;
    scene.text(&text, x, top, Align::Middle);
    scene.text(&detail, x, top + text.height(), Align::Middle);
}

struct ColorKey {
    scale: Scale,
    guide: Option<f64>,
}

impl ColorKey {
    fn new(axis: &Axis, cells: &[&HeatCell]) -> Self {
        let values: Vec<_> = cells.iter().map(|cell| cell.value).collect();
        let guide = axis.guides.iter().copied().find(|&guide| usable(guide));
        Self { scale: Scale::new(axis, &values, 0.0, KEY_WIDTH, Layout::Level), guide }
    }

    /// Equal distances on either side of the guide are equally dark.
    fn color(&self, value: f64) -> Rgb {
        let Scale { low, high, .. } = self.scale;
        match self.guide {
            Some(guide) => color::diverging((value - guide) / (high - guide).max(guide - low)),
            None => color::sequential((value - low) / (high - low)),
        }
    }

    fn draw(&self, scene: &mut Scene, label: &str) {
        const SLICES: u8 = 90;
        let label = LABEL.wrap(label, MEASURE - KEY_WIDTH - 20.0, 2);
        let left = LEFT + if label.is_empty() { 0.0 } else { label.width().ceil() + 20.0 };
        let (top, bottom) = (scene.height + 2.0, scene.height + 16.0);
        scene.text(&label, LEFT, scene.height, Align::Start);
        for slice in 0..SLICES {
            let share = |offset: f64| (f64::from(slice) + offset) / f64::from(SLICES);
            let value = self.scale.low + (self.scale.high - self.scale.low) * share(0.5);
            let ends = [share(0.0), share(1.5).min(1.0)].map(|share| left + KEY_WIDTH * share);
            scene.rect(Area::between((ends[0], top), (ends[1], bottom)), self.color(value));
        }
        for (value, _) in &self.scale.ticks {
            scene.upright(left + self.scale.at(*value).min(KEY_WIDTH - 1.0), bottom, bottom + 4.0, BASELINE);
        }
        if let Some(guide) = self.guide {
            scene.upright(left + self.scale.at(guide), top - 3.0, bottom + 4.0, BLACK);
        }
        let ticks = LabelsBelow::new(&self.scale, (16.0, 16.0));
        ticks.draw(scene, left, bottom);
        scene.height = (bottom + ticks.height()).max(scene.height + label.height()) + 12.0;
    }
}
