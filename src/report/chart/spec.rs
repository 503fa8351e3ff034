//! What a chart says, with nothing about how it is laid out.

/// A picture whose title states a finding.
#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    /// What is drawn, and from how many battles.
    pub subtitle: String,
    /// Small print under the plot.
    pub note: String,
    pub plot: Plot,
}

#[derive(Clone, Debug)]
pub enum Plot {
    Rows(Rows),
    Lines(Lines),
    Columns(Columns),
    Heat(Heat),
}

/// A title, a phrase for the subtitle that says what is drawn, and the plot.
pub type TitledPlot = (String, &'static str, Plot);

/// A figure and its interval. An exact figure has `low == value == high`, and gets no whisker or band.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    /// The values are shares, and are printed times 100 with a percent sign.
    pub percent: bool,
    /// The values are differences: they are printed with their sign, and a `percent` axis counts in bare points.
    pub signed: bool,
    /// Ticks fall on whole numbers only.
    pub whole: bool,
    /// Values that the axis shows whatever the data, such as 0 and 1.
    pub include: Vec<f64>,
    /// If any, these name the positions 0, 1, 2 and so on in place of numbers.
    pub names: Vec<String>,
    /// Lines across the plot, such as "no difference".
    pub guides: Vec<f64>,
}

/// A color by its meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// One of several things with no order. 0 and 1 are the two armies.
    Series(usize),
    /// Step `.0` (from 0) of `.1` on a scale from light to dark, such as a rating.
    Step(usize, usize),
    /// Gray, for draws, controls and what is too close to call.
    Neutral,
}

/// One of several small plots that share a chart. A lone panel may have no heading.
#[derive(Clone, Debug)]
pub struct Panel<T> {
    pub heading: String,
    pub content: T,
}

/// Labeled rows, each with a bar or dot, a whisker, and its figure in print.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// One plot for each, side by side, beside the one column of labels.
    pub axes: Vec<Axis>,
    /// Bars from 0, or else dots.
    pub bars: bool,
    /// Rows under a heading, one group below another.
    pub groups: Vec<Panel<Vec<Row>>>,
    pub legend: Vec<(String, Ink)>,
    /// A stripe leads from each row's reference mark to its dot.
    pub trails: bool,
    /// What the legend calls the rows' reference marks.
    pub reference: String,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub label: String,
    /// Smaller text under the label.
    pub detail: String,
    pub ink: Ink,
    /// One for each axis. `None` is undefined, and shows `missing`.
    pub marks: Vec<Option<Mark>>,
    pub missing: String,
    /// An exact value to compare the first mark with.
    pub reference: Option<f64>,
    /// A second bar under that of the first mark, as in a tornado chart.
    pub second: Option<(Mark, Ink)>,
}

/// Lines with bands for their intervals. Panels share both axes and one legend.
#[derive(Clone, Debug, Default)]
pub struct Lines {
    pub x: Axis,
    pub y: Axis,
    pub panels: Vec<Panel<Vec<Line>>>,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// Its entry in the legend, if not empty. Lines of one name share an entry.
    pub name: String,
    pub ink: Ink,
    pub dashed: bool,
    pub points: Vec<(f64, Mark)>,
}

/// Upright columns at whole-number positions. Several layers stack; a lone layer shows its whiskers.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub x: Axis,
    pub y: Axis,
    pub panels: Vec<Panel<Vec<Layer>>>,
}

#[derive(Clone, Debug)]
pub struct Layer {
    /// Its entry in the legend, if not empty. Layers of one name share an entry.
    pub name: String,
    pub ink: Ink,
    pub points: Vec<(f64, Mark)>,
}

/// Grids of colored cells. Panels share their rows, columns and color scale.
#[derive(Clone, Debug, Default)]
pub struct Heat {
    /// Its `names` are the columns, from the left.
    pub x: Axis,
    /// Its `names` are the rows, from the top.
    pub y: Axis,
    /// The color scale. With a guide, the colors diverge from that value.
    pub scale: Axis,
    /// Row by row. `None` is a cell that cannot exist.
    pub panels: Vec<Panel<Vec<Vec<Option<HeatCell>>>>>,
}

#[derive(Clone, Debug)]
pub struct HeatCell {
    pub value: f64,
    /// Printed in the cell, where it fits.
    pub text: String,
    /// Smaller text under it, such as an interval.
    pub detail: String,
}
