//! A report's tables as one spreadsheet file. Unlike CSV it says which cells are numbers, so it opens alike in every
//! country.

use std::io::{self, Write};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use serde_json::Value;

use super::Report;
use super::table::{Cell, CsvStream, Table};

pub const WORKBOOK: &str = "tables.xlsx";

/// Rows times columns. Excel takes more, but a sheet is built in memory, at some 150 bytes a value.
const MOST_VALUES: usize = 500_000;
/// Excel's limit on the text in a cell.
const LONGEST_TEXT: usize = 32_767;
/// In pixels.
const WIDEST_COLUMN: u32 = 400;
const NOTES: &str = "notes";

impl Report {
    /// A sentence for each table that the workbook lacks.
    pub fn workbook_notes(&self) -> Vec<String> {
        let left_out = self.sheets().filter(|(_, table)| table.is_none());
        left_out
            .map(|(name, _)| format!("{name}.csv is too large for a sheet, and is left out of {WORKBOOK}."))
            .collect()
    }

    /// Gives the workbook a sheet for a table that was written while the study ran.
    pub fn add_streamed(&mut self, copy: StreamedCopy) {
        self.streamed.push(copy);
    }

    /// Has the workbook say that it lacks a table, which is written as CSV alone.
    pub(super) fn leave_out_of_workbook(&mut self, name: &'static str) {
        self.streamed.push(StreamedCopy { name, table: None });
    }

    /// Each table's name, and the table if it fits.
    fn sheets(&self) -> impl Iterator<Item = (&'static str, Option<&Table>)> {
        let held = self.tables.iter().map(|(name, table)| (*name, Some(table)));
        let streamed = self.streamed.iter().map(|copy| (copy.name, copy.table.as_ref()));
        held.chain(streamed).map(|(name, table)| (name, table.filter(|table| fits(table))))
    }

    pub(super) fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        // By default it is the present time, and equal studies must give equal bytes.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
        let mut notes = Table::new(["note"]);
        notes.rows = self.workbook_notes().into_iter().map(|note| vec![note.into()]).collect();
        for (name, table) in self.sheets().chain([(NOTES, Some(&notes).filter(|notes| !notes.rows.is_empty()))]) {
            if let Some(table) = table {
                fill(workbook.add_worksheet().set_name(name)?, table)?;
            }
        }
        workbook.save_to_buffer()
    }
}

fn fits(table: &Table) -> bool {
    let is_too_long = |cell: &Cell| matches!(cell, Cell::Text(text) | Cell::Digits(text) if text.len() > LONGEST_TEXT);
    has_room(table) && !table.all_rows().any(|row| row.iter().any(is_too_long))
}

fn has_room(table: &Table) -> bool {
    table.row_count() * table.columns.len() <= MOST_VALUES
}

fn fill(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    // In this format a name stays text even after its cell is edited.
    let text = Format::new().set_num_format("@");
    sheet.write_row_with_format(0, 0, &table.columns, &text.clone().set_bold())?;
    for (cells, row) in table.all_rows().zip(1..) {
        for (cell, column) in cells.iter().zip(0..) {
            // As in JSON, a number has the digits of the CSV, and is text if it has more than a spreadsheet keeps.
            match cell.json() {
                Value::String(string) => sheet.write_string_with_format(row, column, string, &text)?,
                Value::Number(number) => sheet.write(row, column, number.as_f64())?,
                _ => continue,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.set_autofit_max_width(WIDEST_COLUMN).autofit();
    Ok(())
}

/// A table that is written as CSV while a study runs. Its rows are also kept, for as long as a sheet has room for them.
pub struct StreamedTable<W: Write> {
    csv: CsvStream<W>,
    copy: StreamedCopy,
}

#[derive(Debug)]
pub struct StreamedCopy {
    name: &'static str,
    /// `None` once it has grown too large.
    table: Option<Table>,
}

impl<W: Write> StreamedTable<W> {
    pub fn new(name: &'static str, out: W, columns: &[&str]) -> io::Result<Self> {
        let copy = StreamedCopy { name, table: Some(Table::new(columns.iter().copied())) };
        Ok(Self { csv: CsvStream::new(out, columns)?, copy })
    }

    pub fn write(&mut self, row: Vec<Cell>) -> io::Result<()> {
        self.csv.write(&row)?;
        if let Some(table) = &mut self.copy.table {
            table.push(row);
        }
        self.copy.table.take_if(|table| !has_room(table));
        Ok(())
    }

    pub fn finish(self) -> io::Result<StreamedCopy> {
        self.csv.finish().map(|()| self.copy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_no_cell_can_hold_leaves_its_table_out() {
        let mut report = Report::new("Long words", None);
        for (name, length) in [("short", 32_767), ("long", 32_768)] {
            let mut table = Table::headed("word");
            table.push(vec!["a".repeat(length).into()]);
            report.tables.push((name, table));
        }
        assert_eq!(report.workbook_notes(), ["long.csv is too large for a sheet, and is left out of tables.xlsx."]);
        assert!(report.workbook().is_ok());
    }
}
