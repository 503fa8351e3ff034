//! The page around a plot: title, subtitle and note.

use super::color::GRIDLINE;
use super::scene::{Align, LEFT, MEASURE, RIGHT, Scene};
use super::text::{SMALL, SUBTITLE, TITLE};
use super::{Chart, Plot, columns, heat, lines, rows};

pub fn lay_out(chart: &Chart) -> Scene {
    let mut scene = Scene { shapes: Vec::new(), height: 24.0 };
    scene.paragraph(&TITLE.balance(&chart.title, MEASURE, 5), LEFT, Align::Start, 5.0);
    scene.paragraph(&SUBTITLE.wrap(&chart.subtitle, MEASURE, 5), LEFT, Align::Start, 0.0);
    scene.height += 16.0;

    let heading_shapes = scene.shapes.len();
    match &chart.plot {
        Plot::Rows(plot) => rows::draw(&mut scene, plot),
        Plot::Lines(plot) => lines::draw(&mut scene, plot),
        Plot::Columns(plot) => columns::draw(&mut scene, plot),
        Plot::Heat(plot) => heat::draw(&mut scene, plot),
    }
    if scene.shapes.len() == heading_shapes {
        scene.paragraph(&SUBTITLE.line("There is nothing to draw."), LEFT, Align::Start, 0.0);
    }

    let note = SMALL.wrap(&chart.note, MEASURE, 12);
    if !note.is_empty() {
        scene.level(scene.height + 16.0, LEFT, RIGHT, GRIDLINE);
        scene.height += 26.0;
        scene.paragraph(&note, LEFT, Align::Start, 0.0);
    }
    scene.height = (scene.height + 20.0).ceil();
    scene
}
