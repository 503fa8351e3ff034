//! Short ways to put a chart together.

use super::{Axis, Ink, Layer, Line, Mark, Panel, Row};
use crate::rules::Side;
use crate::stats::Estimate;

impl From<Estimate> for Mark {
    fn from(Estimate { value, low, high }: Estimate) -> Self {
        Self { value, low, high }
    }
}

impl Mark {
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }
}

impl Axis {
    /// An axis from 0 to 100%.
    pub fn shares(label: &str) -> Self {
        Self { label: label.to_owned(), percent: true, include: vec![0.0, 1.0], ..Self::default() }
    }

    pub fn counts(label: &str, from: impl Into<f64>, to: impl Into<f64>) -> Self {
        Self { label: label.to_owned(), whole: true, include: vec![from.into(), to.into()], ..Self::default() }
    }

    /// An axis for differences of shares, with a line at 0.
    pub fn points(label: &str) -> Self {
        Self {
            label: label.to_owned(),
            percent: true,
            signed: true,
            include: vec![0.0],
            guides: vec![0.0],
            ..Self::default()
        }
    }

    pub fn named(label: &str, names: impl IntoIterator<Item = String>) -> Self {
        Self { label: label.to_owned(), names: names.into_iter().collect(), ..Self::default() }
    }
}

impl Ink {
    pub fn army(side: Side) -> Self {
        Self::Series(side as usize)
    }
}

impl<T> Panel<T> {
    /// The one panel of a plain chart.
    pub fn alone(content: T) -> Vec<Self> {
        vec![Self { heading: String::new(), content }]
    }
}

impl Line {
    pub fn new(name: impl Into<String>, ink: Ink, points: Vec<(f64, Mark)>) -> Self {
        Self { name: name.into(), ink, dashed: false, points }
    }

    /// The second army's line is dashed, so that the first's shows through where they coincide.
    pub fn of_army(side: Side, name: &str, points: Vec<(f64, Mark)>) -> Self {
        Self { dashed: side == Side::Second, ..Self::new(name, Ink::army(side), points) }
    }
}

impl Layer {
    pub fn rated(rating: u8, highest: u8, points: Vec<(f64, Mark)>) -> Self {
        Self { name: format!("Rated {rating}"), ink: Ink::Step(usize::from(rating) - 1, highest.into()), points }
    }
}

impl Row {
    pub fn new(label: impl Into<String>, ink: Ink, figures: impl IntoIterator<Item = Option<Estimate>>) -> Self {
        let marks = figures.into_iter().map(|figure| figure.map(Mark::from)).collect();
        Self {
            label: label.into(),
            detail: String::new(),
            ink,
            marks,
            missing: "none".to_owned(),
            reference: None,
            second: None,
        }
    }
}
