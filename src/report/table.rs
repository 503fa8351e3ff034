//! Tables, and their CSV and JSON.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::source::defused;
use crate::stats::Estimate;

const FEWEST_DECIMALS: usize = 6;
const MOST_DECIMALS: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Undefined, or not there.
    Empty,
    Text(String),
    /// A number that is printed as it stands, and may have more digits than any type holds.
    Digits(String),
    Number(f64),
}

impl Cell {
    pub fn word(word: impl std::fmt::Display) -> Self {
        word.to_string().into()
    }

    /// The value, the low end and the high end.
    pub fn estimate(estimate: Option<Estimate>) -> [Self; 3] {
        estimate.map_or([const { Self::Empty }; 3], |it| [it.value, it.low, it.high].map(Self::Number))
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    pub fn plain(&self) -> String {
        match self {
            Self::Text(text) | Self::Digits(text) => text.clone(),
            Self::Number(number) if number.is_finite() => decimal(*number),
            Self::Empty | Self::Number(_) => String::new(),
        }
    }

    fn csv(&self) -> String {
        match self {
            Self::Text(text) => defused(text),
            _ => self.plain(),
        }
    }

    pub fn json(&self) -> Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            // A JSON reader would round a longer number.
            Self::Digits(digits) if digits.len() > 15 && !digits.contains('.') => digits.as_str().into(),
            // From the printed digits, so that JSON and CSV hold the same numbers.
            _ => self.plain().parse().map_or(Value::Null, Value::Number),
        }
    }
}

fn decimal(number: f64) -> String {
    let mut text = format!("{number:.MOST_DECIMALS$}");
    let shortest = text.len() - (MOST_DECIMALS - FEWEST_DECIMALS);
    text.truncate(text.trim_end_matches('0').len().max(shortest));
    if text == "-0.000000" { text[1..].to_owned() } else { text }
}

macro_rules! cell_from {
    ($variant:ident: $($type:ty),+) => {$(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Self::$variant(value.to_string())
            }
        }
    )+};
}
cell_from!(Text: &str, &String, String);
cell_from!(Digits: i8, i16, i32, u8, u16, u32, u64, usize, &num_bigint::BigInt);

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Cell {
    fn from(flag: bool) -> Self {
        if flag { "yes" } else { "no" }.into()
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// A row of cells. `..cells` puts several in.
macro_rules! row {
    (@fill $row:ident;) => {};
    (@fill $row:ident; ..$cells:expr $(, $($rest:tt)*)?) => {
        $row.extend($cells.into_iter().map($crate::report::table::Cell::from));
        row!(@fill $row; $($($rest)*)?);
    };
    (@fill $row:ident; $cell:expr $(, $($rest:tt)*)?) => {
        $row.extend([$crate::report::table::Cell::from($cell)]);
        row!(@fill $row; $($($rest)*)?);
    };
    ($($cells:tt)+) => {{
        let mut cells = Vec::new();
        row!(@fill cells; $($cells)+);
        cells
    }};
}
pub(super) use row;

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// How many rows at the top sum up the others. They stay there when a reader sorts the table.
    pub totals: usize,
    /// They follow `rows`.
    pub lazy_rows: Option<LazyRows>,
}

/// Rows that are too many to hold. They are made whenever they are read, a group at a time.
#[derive(Clone)]
pub struct LazyRows {
    pub groups: usize,
    pub rows_in_group: usize,
    /// Gives the group with this number, from 0.
    pub make: Arc<dyn Fn(usize) -> Vec<Vec<Cell>> + Send + Sync>,
}

impl fmt::Debug for LazyRows {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} groups of {} rows", self.groups, self.rows_in_group)
    }
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// A table whose columns are given as its CSV header.
    pub fn headed(header: &str) -> Self {
        Self::new(header.split(','))
    }

    pub fn push(&mut self, row: Vec<Cell>) {
        debug_assert_eq!(row.len(), self.columns.len(), "{:?}", self.columns);
        self.rows.push(row);
    }

    pub fn row_count(&self) -> usize {
        self.rows.len() + self.lazy_rows.as_ref().map_or(0, |lazy| lazy.groups * lazy.rows_in_group)
    }

    pub fn all_rows(&self) -> impl Iterator<Item = Cow<'_, [Cell]>> {
        let made = self.lazy_rows.iter().flat_map(|lazy| (0..lazy.groups).flat_map(&*lazy.make));
        self.rows.iter().map(Cow::from).chain(made.map(Cow::from))
    }

    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut stream = CsvStream::new(out, &self.columns)?;
        self.all_rows().try_for_each(|row| stream.write(&row))?;
        stream.finish()
    }

    pub fn csv(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let written = self.write_csv(&mut bytes);
        debug_assert!(written.is_ok(), "memory takes any write");
        bytes
    }

    pub fn json_rows(&self) -> impl Iterator<Item = serde_json::Map<String, Value>> {
        self.all_rows().map(|row| self.columns.iter().cloned().zip(row.iter().map(Cell::json)).collect())
    }
}

/// As a list with an object for each row.
impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.json_rows())
    }
}

/// A table that is written row by row, and never held in memory.
pub struct CsvStream<W: Write>(csv::Writer<W>);

impl<W: Write> CsvStream<W> {
    pub fn new(out: W, columns: &[impl AsRef<str>]) -> io::Result<Self> {
        let mut stream = Self(csv::Writer::from_writer(out));
        // A table with no columns continues a file whose header was written before.
        if !columns.is_empty() {
            stream.write(&columns.iter().map(|column| column.as_ref().into()).collect::<Vec<_>>())?;
        }
        Ok(stream)
    }

    pub fn write(&mut self, row: &[Cell]) -> io::Result<()> {
        // The error keeps its kind, so that a closed pipe or a full disk is known for what it is.
        self.0.write_record(row.iter().map(Cell::csv)).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_defused_and_numbers_are_not() {
        let mut table = Table::headed("a,b,c,d,e,f,g");
        table.push(row!["=1+1", "'@x", "'Tis", "a,\"b\"", -2_i8, -0.25, None::<f64>]);
        assert_eq!(
            String::from_utf8(table.csv()).unwrap(),
            "a,b,c,d,e,f,g\n'=1+1,''@x,'Tis,\"a,\"\"b\"\"\",-2,-0.250000,\n"
        );
        let json = Value::Object(table.json_rows().next().unwrap()).to_string();
        assert_eq!(json, r#"{"a":"=1+1","b":"'@x","c":"'Tis","d":"a,\"b\"","e":-2,"f":-0.25,"g":null}"#);
    }

    #[test]
    fn numbers_keep_six_to_ten_decimals() {
        let printed = [1.0, 1.0 / 3.0, 1e-9, -1e-15, f64::NAN].map(|number| Cell::Number(number).plain());
        assert_eq!(printed, ["1.000000", "0.3333333333", "0.000000001", "0.000000", ""]);
    }
}
