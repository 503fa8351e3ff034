//! A report as named bytes. Whoever takes them decides where they go.

use std::io::{self, Write};

use super::sweep::{cell_rows, columns};
use super::{ChartError, Format, Report, Table, WORKBOOK};
use crate::scenario::Scenario;
use crate::study::Figures;
use crate::study::grid::Grid;

pub const PAGE: &str = "report.html";

/// Writes a file's bytes, which may be too many to hold.
pub type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

fn held(bytes: impl AsRef<[u8]>) -> impl Fn(&mut dyn Write) -> io::Result<()> {
    move |out| out.write_all(bytes.as_ref())
}

impl Report {
    /// Each table, with the name of its file.
    pub fn csv_files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.tables.iter().map(|(name, table)| (format!("{name}.csv"), table.csv()))
    }

    /// Its other files that are text, such as its charts as SVG.
    pub fn text_files(&self) -> Result<Vec<(String, String)>, ChartError> {
        let documents = self.documents.iter().map(|(name, text)| Ok(((*name).to_owned(), text.clone())));
        documents.chain(self.charts.iter().map(|(name, chart)| Ok((format!("{name}.svg"), chart.svg()?)))).collect()
    }

    /// Hands `take` the page, and then every table, text and chart, one at a time since they may be large. `repeat` is
    /// the command line that the page offers for repeating the study.
    pub fn for_each_file<E: From<ChartError>>(
        &self,
        repeat: &str,
        mut take: impl FnMut(&str, Contents<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        take(PAGE, &held(self.page(repeat)?))?;
        for (name, table) in &self.tables {
            take(&format!("{name}.csv"), &|out| table.write_csv(out))?;
        }
        take(WORKBOOK, &|out| out.write_all(&self.workbook().map_err(io::Error::other)?))?;
        if let Some(name) = self.text_file {
            take(name, &held(anstream::adapter::strip_str(&self.render(Format::Table)).to_string()))?;
        }
        self.documents.iter().try_for_each(|(name, text)| take(name, &held(text)))?;
        for (name, chart) in &self.charts {
            take(&format!("{name}.svg"), &held(chart.svg()?))?;
            take(&format!("{name}.png"), &held(chart.png()?))?;
        }
        Ok(())
    }
}

/// The first line of `sweep.csv`.
pub fn sweep_csv_header(grid: &Grid) -> Vec<u8> {
    Table::new(columns(grid)).csv()
}

/// The lines of cell `number` in `sweep.csv`. `first` is the scenario of the first cell.
pub fn sweep_csv_cell(grid: &Grid, first: &Scenario, number: usize, figures: &Figures) -> Vec<u8> {
    Table { rows: cell_rows(grid, first, number, figures), ..Table::default() }.csv()
}
