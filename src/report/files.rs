//! A report as named bytes. Whoever takes them decides where they go.

use super::sweep::{cell_rows, columns};
use super::{ChartError, Format, Report, Table};
use crate::scenario::Scenario;
use crate::study::Figures;
use crate::study::grid::Grid;

pub const PAGE: &str = "report.html";

impl Report {
    /// Each table, with the name of its file.
    pub fn csv_files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.tables.iter().map(|(name, table)| (format!("{name}.csv"), table.csv()))
    }

    /// Hands `take` the page, and then every table, text and chart, one at a time since they may be large. `repeat` is
    /// the command line that the page offers for repeating the study.
    pub fn for_each_file<E: From<ChartError>>(
        &self,
        repeat: &str,
        mut take: impl FnMut(&str, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        take(PAGE, self.page(repeat)?.as_bytes())?;
        self.csv_files().try_for_each(|(name, csv)| take(&name, &csv))?;
        if let Some(name) = self.text_file {
            take(name, anstream::adapter::strip_str(&self.render(Format::Table)).to_string().as_bytes())?;
        }
        self.documents.iter().try_for_each(|(name, text)| take(name, text.as_bytes()))?;
        for (name, chart) in &self.charts {
            take(&format!("{name}.svg"), chart.svg()?.as_bytes())?;
            take(&format!("{name}.png"), &chart.png()?)?;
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
    Table { columns: Vec::new(), rows: cell_rows(grid, first, number, figures), totals: 0 }.csv()
}
