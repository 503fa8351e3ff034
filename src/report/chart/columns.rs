//! Upright columns, alone or stacked.

use std::collections::HashMap;

use super::color::{self, BLACK, WHITE};
use super::grid::{self, AxisRange, PanelFrame};
use super::legend::{self, Swatch};
use super::number::{checked, usable};
use super::scene::{Area, Scene};
use super::{Axis, Columns, Ink, Layer, Mark, Panel};

/// One layer's part of one column.
struct Segment {
    x: f64,
    from: f64,
    to: f64,
    ink: Ink,
    whisker: Option<Mark>,
}

pub fn draw(scene: &mut Scene, plot: &Columns) {
    let stacked = |panel: &Panel<Vec<Layer>>| Panel { heading: panel.heading.clone(), content: stack(&panel.content) };
    let panels: Vec<_> = plot.panels.iter().map(stacked).collect();
    let pieces = || panels.iter().flat_map(|panel| &panel.content);
    if pieces().next().is_none() {
        return;
    }

    let mut named: Vec<&Layer> = Vec::new();
    for layer in plot.panels.iter().flat_map(|panel| &panel.content) {
        if named.iter().all(|other| other.name != layer.name) {
            named.push(layer);
        }
    }
    legend::draw(scene, named.iter().map(|layer| (layer.name.as_str(), Swatch::Block(color::of(layer.ink)))));

    let ends = pieces().flat_map(|piece| [piece.from, piece.to]);
    let whiskers = pieces().filter_map(|piece| piece.whisker).flat_map(|mark| [mark.low, mark.high]);
    let x_axis = Axis { whole: true, ..plot.x.clone() };
    let x = AxisRange { axis: &x_axis, values: pieces().map(|piece| piece.x).collect() };
    let y = AxisRange { axis: &plot.y, values: ends.chain(whiskers).collect() };
    grid::draw(scene, (x, y), 0.5, &panels, |scene, frame, pieces| draw_pieces(scene, frame, pieces));
}

/// Positive values pile up from 0, and negative ones down.
fn stack(layers: &[Layer]) -> Vec<Segment> {
    let mut piles = HashMap::new();
    let mut pieces = Vec::new();
    for layer in layers {
        for &(x, mark) in layer.points.iter().filter(|point| usable(point.0)) {
            let Some(mark) = checked(mark) else { continue };
            let pile = piles.entry((x.round() as i64, mark.value < 0.0)).or_insert(0.0);
            let from = std::mem::replace(pile, *pile + mark.value);
            pieces.push(Segment { x, from, to: *pile, ink: layer.ink, whisker: (layers.len() == 1).then_some(mark) });
        }
    }
    pieces
}

fn draw_pieces(scene: &mut Scene, frame: &PanelFrame, pieces: &[Segment]) {
    let slot = frame.x.span(1.0);
    // Gaps under a pixel wide would come out uneven.
    let half = if slot < 5.0 { slot.max(0.5) } else { (slot * 0.8).min(96.0) } / 2.0;
    for piece in pieces.iter().filter(|piece| piece.from != piece.to) {
        let ((x, from), (_, to)) = (frame.point(piece.x, piece.from), frame.point(piece.x, piece.to));
        scene.rect(Area::between((x - half, from), (x + half, to)), color::of(piece.ink));
        // A thin line separates the layers, in case a reader cannot tell their colors apart.
        if piece.from != 0.0 && slot >= 5.0 && (to - from).abs() >= 3.0 {
            scene.rect(Area::between((x - half, from), (x + half, from + 0.7_f64.copysign(to - from))), WHITE);
        }
    }
    for piece in pieces {
        let Some(mark) = piece.whisker else { continue };
        let (low, high) = (frame.point(piece.x, mark.low), frame.point(piece.x, mark.high));
        if slot >= 8.0 {
            scene.whisker(low, high, (half / 2.5).min(4.0), BLACK);
        } else if low != high {
            scene.stroke(&[low, high], BLACK, (slot / 4.0).clamp(0.2, 1.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_pile_away_from_zero_and_skip_missing_values() {
        let layers = [2.0, -1.0, f64::NAN, 3.0, -4.0].map(|value| Layer {
            name: String::new(),
            ink: Ink::Neutral,
            points: vec![(1.0, Mark { value, low: value, high: value })],
        });
        let spans: Vec<_> = stack(&layers).iter().map(|piece| (piece.from, piece.to)).collect();
        assert_eq!(spans, [(0.0, 2.0), (0.0, -1.0), (2.0, 5.0), (-1.0, -5.0)]);
    }
}
