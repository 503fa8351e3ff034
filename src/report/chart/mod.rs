//! Charts as plain data, and their drawing as SVG and PNG. The only user of plotters.
//!
//! A chart is laid out once, with measured text, into a flat list of shapes. Both formats paint that list.

mod bitmap;
mod build;
mod color;
mod columns;
mod coverage;
mod encode;
mod font;
mod grid;
mod heat;
mod labels;
mod legend;
mod lines;
mod marker;
mod number;
mod page;
mod rows;
mod scale;
mod scene;
mod spec;
mod svg;
mod text;

#[cfg(test)]
mod samples;
#[cfg(test)]
mod tests;

pub use spec::*;

#[derive(Debug, thiserror::Error)]
pub enum ChartError {
    #[error("the chart would be {0} pixels tall, which is too much for a PNG")]
    TooTall(u32),
    #[error("cannot draw the chart: {0}")]
    Draw(String),
    #[error("cannot encode the chart as a PNG: {0}")]
    Encode(String),
}

impl ChartError {
    fn draw(error: impl std::fmt::Display) -> Self {
        Self::Draw(error.to_string())
    }
}

impl Chart {
    /// An SVG document 960 pixels wide. It has no XML declaration, so it can also go inside HTML.
    pub fn svg(&self) -> Result<String, ChartError> {
        svg::paint(&page::lay_out(self), &self.title)
    }

    /// The same picture at twice the size, to stay sharp on dense screens.
    pub fn png(&self) -> Result<Vec<u8>, ChartError> {
        let picture = bitmap::paint(&page::lay_out(self))?;
        encode::png(&picture).map_err(|error| ChartError::Encode(error.to_string()))
    }
}
