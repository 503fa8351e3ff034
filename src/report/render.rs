//! A report on standard output, in each of its formats.

use std::io::{self, Write};

use anstream::adapter::strip_str;
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle};
use serde::Serialize;
use serde_json::{Map, Value};

use super::table::{Cell, Table};
use super::{Block, Report, Rulings, Suggestion};
use crate::source::{printable, words};

/// Prose is wrapped to a fixed width, so that the bytes do not depend on the window.
const PROSE_WIDTH: usize = 100;
const TABLE_WIDTH: u16 = 120;

words! {
    pub enum Format {
        Table = "table",
        Csv = "csv",
        Json = "json",
        Markdown = "markdown",
    }
}

impl Report {
    /// `Format::Table` has bold headings, which are to be stripped where the output is no terminal.
    pub fn write(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        let rulings = || self.rulings.as_ref().map(Rulings::json);
        match (format, &self.log) {
            (Format::Table, _) => self.write_prose(&TerminalStyle, None, out),
            (Format::Markdown, _) => self.write_prose(&MarkdownStyle, self.main(), out),
            (Format::Csv, Some(log)) => log.write_csv(out),
            (Format::Csv, None) => self.main().map_or(Ok(()), |main| main.write_csv(out)),
            (Format::Json, Some(log)) => log.write_json(rulings(), out),
            (Format::Json, None) => {
                let json = Json { facts: &self.facts, rows: self.main(), rulings: rulings() };
                serde_json::to_writer_pretty(&mut out, &json)?;
                writeln!(out)
            }
        }
    }

    /// What `write` writes.
    pub fn render(&self, format: Format) -> String {
        let mut bytes = Vec::new();
        let written = self.write(format, &mut bytes);
        debug_assert!(written.is_ok(), "memory takes any write");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn main(&self) -> Option<&Table> {
        self.tables.first().map(|(_, table)| table)
    }

    /// If the `whole` main table is given, it stands in place of the one that is made for a reader.
    fn write_prose(&self, style: &impl Style, whole: Option<&Table>, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "{}", style.title(&self.title))?;
        let rulings = self.rulings.as_ref().map(|rulings| Block::Paragraph(rulings.sentence()));
        for block in self.blocks.iter().chain(&rulings) {
            if let (Block::Main(_), Some(table)) = (block, whole) {
                writeln!(out)?;
                piped(table).try_for_each(|line| writeln!(out, "{line}"))?;
            } else if let Some(text) = Some(style.block(block)).filter(|text| !text.is_empty()) {
                writeln!(out, "\n{text}")?;
            }
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    facts: &'a Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<&'a Table>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rulings: Option<Value>,
}

trait Style {
    fn title(&self, title: &str) -> String;
    fn block(&self, block: &Block) -> String;
}

struct TerminalStyle;

fn bold(text: &str) -> String {
    format!("\x1b[1m{}\x1b[0m", printable(text))
}

fn wrapped(text: &str, first: &str, rest: &str) -> String {
    let options = textwrap::Options::new(PROSE_WIDTH).initial_indent(first).subsequent_indent(rest);
    let options = options.word_separator(textwrap::WordSeparator::AsciiSpace).break_words(false);
    textwrap::fill(&printable(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation))
        .replace('\u{a0}', " ")
}

impl Style for TerminalStyle {
    fn title(&self, title: &str) -> String {
        let title = bold(title);
        format!(
            "{title}\n{}",
            "═".repeat(textwrap::core::display_width(&strip_str(&title).to_string()).min(PROSE_WIDTH))
        )
    }

    fn block(&self, block: &Block) -> String {
        match block {
            Block::Chart(_) => String::new(),
            Block::Heading(heading) => bold(heading),
            Block::Paragraph(text) => wrapped(text, "", ""),
            Block::Main(table) if table.rows.is_empty() => String::new(),
            Block::Main(table) | Block::Table(table) => aligned(table),
            Block::List(caption, lines) => {
                let lines = lines.iter().map(|line| wrapped(line, "    ", "      "));
                [wrapped(caption, "  ", "  ")].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
            }
            // A command is never wrapped, so that it can be copied.
            Block::Commands(commands) => {
                let entry = |Suggestion { what, line, .. }: &Suggestion| {
                    format!("{}\n    {}", wrapped(what, "  ", "  "), printable(line))
                };
                commands.iter().map(entry).collect::<Vec<_>>().join("\n")
            }
        }
    }
}

fn aligned(table: &Table) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
    grid.set_content_arrangement(ContentArrangement::Dynamic).set_width(TABLE_WIDTH);
    grid.set_header(table.columns.iter().map(|column| printable(column)));
    grid.add_rows(table.rows.iter().map(|row| row.iter().map(|cell| printable(&cell.plain()))));
    for (index, column) in grid.column_iter_mut().enumerate() {
        // A key or a figure is never broken.
        if !table.rows.iter().any(|row| row[index].plain().contains(' ')) {
            column.set_constraint(ColumnConstraint::ContentWidth);
        }
        if !table.rows.iter().any(|row| row[index].is_text()) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt().replace('\u{a0}', " ")
}

struct MarkdownStyle;

/// Text that no Markdown reader takes for markup or HTML.
fn escaped(text: &str) -> String {
    let letters: Vec<char> = printable(text).replace('\u{a0}', " ").chars().collect();
    let mut safe = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let is_inside_word =
            || at > 0 && letters[at - 1].is_alphanumeric() && letters.get(at + 1).is_some_and(|c| c.is_alphanumeric());
        match letter {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            '_' if is_inside_word() => safe.push(letter),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => safe.extend(['\\', letter]),
            '-' | '+' | '=' if at == 0 => safe.extend(['\\', letter]),
            _ => safe.push(letter),
        }
    }
    safe
}

/// The lines of a table in Markdown.
fn piped(table: &Table) -> impl Iterator<Item = String> {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let cell = |cell: &Cell| if cell.is_text() { escaped(&cell.plain()) } else { cell.plain() };
    let head = [
        line(table.columns.iter().map(|column| escaped(column)).collect()),
        line(vec!["---".to_owned(); table.columns.len()]),
    ];
    head.into_iter().chain(table.all_rows().map(move |row| line(row.iter().map(cell).collect())))
}

impl Style for MarkdownStyle {
    fn title(&self, title: &str) -> String {
        format!("# {}", escaped(title))
    }

    fn block(&self, block: &Block) -> String {
        match block {
            Block::Chart(_) => String::new(),
            Block::Heading(heading) => format!("## {}", escaped(heading)),
            Block::Paragraph(text) => escaped(text),
            Block::Main(table) | Block::Table(table) => piped(table).collect::<Vec<_>>().join("\n"),
            Block::List(caption, lines) => {
                let lines: Vec<String> = lines.iter().map(|line| format!("- {}", escaped(line))).collect();
                format!("**{}**\n\n{}", escaped(caption), lines.join("\n"))
            }
            Block::Commands(commands) => {
                let entry = |Suggestion { what, line, .. }: &Suggestion| {
                    format!("{}\n\n    {}", escaped(what), printable(line))
                };
                commands.iter().map(entry).collect::<Vec<_>>().join("\n\n")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_not_markdown() {
        assert_eq!(escaped("<b>*a*|[x](y) on_order _b_ &"), "&lt;b&gt;\\*a\\*\\|\\[x\\](y) on_order \\_b\\_ &amp;");
    }
}
