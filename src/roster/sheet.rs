//! A CSV file as a spreadsheet saved it. Each cell keeps its place, so that an update can leave all else byte for byte.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::source::{
    MAX_FILE_BYTES, Origin, Problem, Source, decode, defused, encoding_of, fold, holds_utf_8, is_blank, listing,
    suggest, undefused, whole_in,
};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// How many rows are searched for the header, since a title may stand above it.
const LOWEST_HEADER: usize = 100;
/// Excel's own limit.
const MOST_COLUMNS: usize = 16_384;
/// Empty rows do not count.
pub const MOST_ROWS: usize = 250_000;

#[derive(Clone, Debug)]
pub struct SheetCell {
    /// Without quotes, and without spaces at its ends.
    text: String,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct SheetRow {
    /// The cells in the file's order. Rows below the header keep only those of the wanted columns.
    cells: Vec<SheetCell>,
    /// How many cells the row has in the file.
    pub width: usize,
    /// Whether the row has text in a column that the user added.
    pub has_extras: bool,
    /// Without its line end.
    pub span: Range<usize>,
    /// Whether the row opens a quote that nothing closes. Such a row runs to the end of the file.
    pub is_unclosed: bool,
}

#[derive(Debug)]
pub struct Sheet {
    pub text: String,
    source: Arc<Source>,
    encoding: &'static Encoding,
    mark: Vec<u8>,
    separator: char,
    pub header: SheetRow,
    /// Where each of the wanted columns stands, if it is there: in the file, and among the cells that a row keeps.
    columns: Vec<Option<(usize, usize)>>,
    /// The rows below the header, except empty ones.
    pub rows: Vec<SheetRow>,
}

impl SheetCell {
    pub fn text(&self) -> &str {
        undefused(&self.text)
    }
}

impl SheetRow {
    fn starting(at: usize) -> Self {
        Self { cells: Vec::new(), width: 0, has_extras: false, span: at..at, is_unclosed: false }
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.text.is_empty())
    }

    /// Keeps only the cells at `places`, which are in order.
    fn narrowed(self, places: &[usize]) -> Self {
        let is_extra =
            |(index, cell): (usize, &SheetCell)| !cell.text.is_empty() && places.binary_search(&index).is_err();
        let cells = places.iter().filter_map(|place| self.cells.get(*place).cloned()).collect();
        Self { has_extras: self.cells.iter().enumerate().any(is_extra), cells, ..self }
    }
}

/// A cell's whole number, even if written as `2.0` or `2,0`. A comma before three digits is refused, since it may
/// separate thousands.
pub fn whole<T: TryFrom<i64>>(cell: &str) -> Option<T> {
    let is_decimal = cell.split_once(',').is_some_and(|(_, decimals)| decimals.len() != 3);
    let text = if is_decimal { &cell.replace(',', ".") } else { cell };
    // The program never writes a thousands separator, so `2.000` is 2.
    whole_in(text.strip_suffix(".000").unwrap_or(text), i32::MIN.into()..=i32::MAX.into())?.try_into().ok()
}

pub fn too_many_rows(name: &str) -> Problem {
    Problem::new(
        format!("{name} cannot hold more than the limit of {MOST_ROWS} rows"),
        "move it away to start a new one",
    )
}

/// A file of no rows. The byte order mark tells Excel that it is UTF-8.
pub fn blank(columns: &[&str]) -> Vec<u8> {
    format!("\u{feff}{}\n", columns.join(",")).into_bytes()
}

impl Sheet {
    /// Reads the file `name`, whose header must have the `wanted` columns.
    pub fn read(bytes: &[u8], name: &str, wanted: &[&str]) -> Result<Self, Problem> {
        Self::read_with_optional(bytes, name, wanted, &[])
    }

    /// Like `read`, but the `optional` columns may be missing, and then read as empty.
    pub fn read_with_optional(bytes: &[u8], name: &str, wanted: &[&str], optional: &[&str]) -> Result<Self, Problem> {
        let fix = "open it in your spreadsheet, see that the names look right, and save it as \"CSV UTF-8\"";
        let text = decode(bytes, name).map_err(|problem| problem.with_fix(fix))?;
        let (encoding, mark) = encoding_of(bytes);
        // Messages count lines by `\n`. The replacement keeps the length, so that positions stay valid.
        let shown = text.replace("\r\n", " \n").replace('\r', "\n");
        let source = Arc::new(Source { name: name.to_owned(), text: shown, ..Source::default() });

        let (separator, place) = find_header(&text[..text.floor_char_boundary(MAX_FILE_BYTES as usize)], wanted);
        let mut below = split(&text, separator).skip(place).map(|row| {
            if row.width <= MOST_COLUMNS {
                return Ok(row);
            }
            let cause = format!("this row is over the limit of {MOST_COLUMNS} columns");
            Err(Problem::new(cause, "check that it is the right file").at(&Origin::new(&source, row.span)))
        });
        let header = below.next().unwrap_or(Ok(SheetRow::starting(0)))?;
        let columns = find_columns(&header, wanted, optional, &source)?;
        let mut places: Vec<usize> = columns.iter().flatten().copied().collect();
        places.sort_unstable();
        let filled = below.filter(|row| !row.as_ref().is_ok_and(SheetRow::is_blank)).take(MOST_ROWS + 1);
        let rows: Vec<SheetRow> = filled.map(|row| Ok(row?.narrowed(&places))).collect::<Result<_, Problem>>()?;
        if rows.len() > MOST_ROWS {
            return Err(too_many_rows(name));
        }
        let kept = |place| (place, places.partition_point(|other| *other < place));
        let columns = columns.into_iter().map(|place| place.map(kept)).collect();
        Ok(Self { text, source, encoding, mark: bytes[..mark].to_vec(), separator, header, columns, rows })
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn has_column(&self, column: usize) -> bool {
        self.columns[column].is_some()
    }

    /// The cell under wanted column number `column`, unless the row stops short of it.
    pub fn cell<'a>(&self, row: &'a SheetRow, column: usize) -> Option<&'a SheetCell> {
        row.cells.get(self.columns[column]?.1)
    }

    pub fn value<'a>(&self, row: &'a SheetRow, column: usize) -> &'a str {
        self.cell(row, column).map_or("", SheetCell::text)
    }

    pub fn place(&self, row: &SheetRow) -> Origin {
        Origin::new(&self.source, row.span.clone())
    }

    pub fn origin(&self, row: &SheetRow, column: usize) -> Origin {
        Origin::new(&self.source, self.cell(row, column).map_or(&row.span, |cell| &cell.span).clone())
    }

    /// A row and the line end before it.
    pub fn whole_line(&self, row: &SheetRow) -> Range<usize> {
        let length = if self.text[..row.span.start].ends_with("\r\n") { 2 } else { 1 };
        row.span.start - length..row.span.end
    }

    /// Whether a spreadsheet that expected another separator took the row for one cell.
    pub fn is_lumped(&self, row: &SheetRow) -> bool {
        let mut filled = row.cells.iter().filter(|cell| !cell.text.is_empty());
        filled.next().is_some_and(|cell| cell.text.matches(SEPARATORS).count() >= self.columns.len() - 1)
            && filled.next().is_none()
    }

    pub fn line_end(&self) -> &'static str {
        line_end_at(&self.text[self.header.span.end..]).unwrap_or("\n")
    }

    /// A row in this file's form, with `values` under the wanted columns.
    pub fn row_of(&self, values: &[String]) -> String {
        let mut cells = vec![String::new(); self.header.cells.len()];
        for (value, column) in values.iter().zip(&self.columns) {
            let Some((column, _)) = column else { continue };
            cells[*column] = self.cell_of(value);
        }
        cells.join(&self.separator.to_string())
    }

    /// A cell in this file's form.
    pub fn cell_of(&self, value: &str) -> String {
        // A modifier of -1 is a number to a spreadsheet, and no formula.
        let is_number = value.parse::<i32>().is_ok_and(|number| number.to_string() == value);
        let value = if is_number { value.to_owned() } else { defused(value) };
        // Any separator is quoted, since a spreadsheet may split on another than ours.
        let needs_quotes = value.contains(SEPARATORS) || value.contains([self.separator, '"']);
        if needs_quotes { format!("\"{}\"", value.replace('"', "\"\"")) } else { value }
    }

    /// `text` in this file's encoding.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, Problem> {
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            let bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(text.encode_utf16().flat_map(bytes).collect());
        }
        match text.matches(|letter: char| !letter.is_ascii()).find(|letter| self.encoding.encode(letter).2) {
            None => match self.encoding.encode(text).0 {
                // These bytes would be taken for UTF-8 when the file is next read.
                bytes if self.encoding == WINDOWS_1252 && holds_utf_8(&bytes) => Err(Problem::new(
                    format!(
                        "{} is saved as {}, in which that name would look garbled",
                        self.name(),
                        self.encoding.name()
                    ),
                    "check the name's letters, or save the file as \"CSV UTF-8\"",
                )),
                bytes => Ok(bytes.into_owned()),
            },
            Some(letter) => Err(Problem::new(
                format!("{} is saved as {}, which has no `{letter}`", self.name(), self.encoding.name()),
                "save it as \"CSV UTF-8\", or spell the name without that letter",
            )),
        }
    }

    /// A whole file in this one's encoding.
    pub fn file_of(&self, text: &str) -> Result<Vec<u8>, Problem> {
        Ok([self.mark.clone(), self.encode(text)?].concat())
    }
}

/// The separator and the row that give the most of the `wanted` columns.
fn find_header(text: &str, wanted: &[&str]) -> (char, usize) {
    let first = text.trim_start_matches(is_blank).trim_start_matches('"');
    let declared =
        first.get(..4).filter(|start| start.eq_ignore_ascii_case("sep=")).and_then(|_| first[4..].chars().next());
    let mut best = (0, ',', 0);
    for separator in declared.filter(|letter| !"\"\r\n".contains(*letter)).into_iter().chain(SEPARATORS) {
        for (place, row) in split(text, separator).enumerate().take(LOWEST_HEADER) {
            let names: Vec<String> = row.cells.iter().map(|cell| fold(&cell.text)).collect();
            let found = wanted.iter().filter(|column| names.iter().any(|name| name == *column)).count();
            if found > best.0 {
                best = (found, separator, place);
            }
        }
    }
    (best.1, best.2)
}

fn find_columns(
    header: &SheetRow,
    wanted: &[&str],
    optional: &[&str],
    source: &Arc<Source>,
) -> Result<Vec<Option<usize>>, Problem> {
    let names: Vec<String> = header.cells.iter().map(|cell| fold(&cell.text)).collect();
    let at_cell = |index: usize| Origin::new(source, header.cells[index].span.clone());
    let column = |column: &&str| {
        let mut places = (0..names.len()).filter(|index| names[*index] == *column);
        match (places.next(), places.next()) {
            (Some(index), None) => Ok(Some(index)),
            (None, _) if optional.contains(column) => Ok(None),
            (_, Some(second)) => {
                Err(Problem::new(format!("two columns are called `{column}`"), "rename one").at(&at_cell(second)))
            }
            (None, _) => {
                let cause = format!("{} has no column `{column}`", source.name);
                let guess = format!("did you mean `{column}`?");
                let is_typo = |name: &String| !wanted.contains(&name.as_str()) && suggest(name, wanted) == guess;
                Err(match names.iter().take(1000).position(is_typo).filter(|_| names.len() > 1) {
                    Some(typo) => Problem::new(cause, guess).at(&at_cell(typo)),
                    None => Problem::new(cause, format!("give it a header row with {}", listing(wanted, "and")))
                        .at(&Origin::new(source, header.span.clone())),
                })
            }
        }
    };
    wanted.iter().map(column).collect()
}

fn line_end_at(text: &str) -> Option<&'static str> {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.starts_with(end))
}

/// The csv crate would do this, but it tells neither where a cell stands nor that a quote was left open.
fn split(text: &str, separator: char) -> impl Iterator<Item = SheetRow> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let mut row = (at < text.len()).then(|| SheetRow::starting(at))?;
        loop {
            let cell = first_cell(&text[at..], separator);
            row.is_unclosed = cell.is_none();
            let (value, length) = cell.unwrap_or_else(|| (text[at..].to_owned(), text.len() - at));
            row.width += 1;
            if row.width <= MOST_COLUMNS {
                row.cells.push(SheetCell { text: value.trim_matches(is_blank).to_owned(), span: at..at + length });
            }
            at += length;
            if !text[at..].starts_with(separator) {
                break;
            }
            at += separator.len_utf8();
        }
        row.span.end = at;
        at += line_end_at(&text[at..]).map_or(0, str::len);
        Some(row)
    })
}

/// The value and the length of the cell that `text` starts with. `None` if its quote never closes.
fn first_cell(text: &str, separator: char) -> Option<(String, usize)> {
    let cell_end = |from: usize| text[from..].find([separator, '\r', '\n']).map_or(text.len(), |end| from + end);
    let plain = &text[..cell_end(0)];
    if !plain.trim_start().starts_with('"') {
        return Some((plain.to_owned(), plain.len()));
    }
    let open = plain.len() - plain.trim_start().len() + 1;
    let mut close = open + text[open..].find('"')?;
    while text[close + 1..].starts_with('"') {
        close += 2 + text[close + 2..].find('"')?;
    }
    let end = cell_end(close + 1);
    if text[close + 1..end].trim().is_empty() {
        Some((text[open..close].replace("\"\"", "\""), end))
    } else {
        // In `"Mad" Jack` the quotes are part of the name.
        (close < plain.len()).then(|| (plain.to_owned(), plain.len()))
    }
}
