//! Results to text, CSV, JSON, charts and HTML. Nothing here touches the disk.

pub mod blame;
pub mod campaign;
pub mod careers;
mod chart;
pub mod check;
mod check_field;
pub mod command;
pub mod compare;
mod files;
pub mod html;
pub mod list;
mod metric;
pub mod odds;
mod phrase;
pub mod play;
mod players;
pub mod playtest;
mod render;
pub mod replay;
mod roll;
pub mod roster;
mod rulings;
pub mod run;
pub mod sensitivity;
mod shell;
mod suggestion;
pub mod sweep;
mod table;
pub mod tune;
mod workbook;

pub use chart::ChartError;
pub use files::{Contents, PAGE, sweep_csv_cell, sweep_csv_header};
pub use metric::{figure, label};
pub use phrase::rule::{meaning, plainly};
pub use phrase::{capitalized, counted, percent};
pub use render::Format;
pub use workbook::{StreamedTable, WORKBOOK};

use chart::Chart;
use rulings::Rulings;
use suggestion::Suggestion;
use table::Table;

/// A result as it is shown and stored, whatever the study.
#[derive(Debug)]
pub struct Report {
    title: String,
    /// For a reader: the answer first, then the figures.
    blocks: Vec<Block>,
    /// For a script, each under its file name. The first is the main table.
    tables: Vec<(&'static str, Table)>,
    /// Those that were written while the study ran.
    streamed: Vec<workbook::StreamedCopy>,
    charts: Vec<(&'static str, Chart)>,
    /// What JSON has besides the main table and the rulings.
    facts: serde_json::Map<String, serde_json::Value>,
    /// A battle, which is the CSV and the JSON in place of the main table and the facts.
    log: Option<replay::EventLog>,
    /// The file that keeps the text, for a report that is mostly text.
    text_file: Option<&'static str>,
    /// A page to print for the table. HTML alone shows it.
    sheet: Vec<Block>,
    /// A battle to watch. HTML alone shows it.
    viewer: Option<maud::Markup>,
    /// Other files, each with its text.
    documents: Vec<(&'static str, String)>,
    rulings: Option<Rulings>,
}

/// What will be read of a report. One that is dear to make leaves out the rest.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// Its words, for a terminal or as Markdown.
    pub prose: bool,
    /// Its page, tables and charts.
    pub files: bool,
}

impl Wanted {
    pub const ALL: Self = Self { prose: true, files: true };
}

#[derive(Debug)]
enum Block {
    Heading(String),
    Paragraph(String),
    /// The main table, as a reader likes it. Markdown has the main table itself in its place, and alone
    /// shows anything if this has no rows.
    Main(Table),
    Table(Table),
    /// Lines under a caption.
    List(String, Vec<String>),
    Commands(Vec<Suggestion>),
    /// Where a page shows the chart of this name. One that has no such place follows the answer.
    Chart(&'static str),
}

impl Report {
    fn new(title: impl Into<String>, rulings: Option<Rulings>) -> Self {
        let (blocks, tables, charts, sheet, documents) = Default::default();
        Self {
            title: title.into(),
            sheet,
            blocks,
            tables,
            streamed: Vec::new(),
            charts,
            documents,
            facts: serde_json::Map::new(),
            log: None,
            text_file: None,
            viewer: None,
            rulings,
        }
    }

    fn say(&mut self, paragraph: impl Into<String>) {
        self.blocks.push(Block::Paragraph(paragraph.into()));
    }

    fn heading(&mut self, heading: impl Into<String>) {
        self.blocks.push(Block::Heading(heading.into()));
    }

    /// Adds a chart, with the rulings in its small print.
    fn chart(&mut self, name: &'static str, title: String, subtitle: String, plot: chart::Plot) {
        let note = self.small_print().unwrap_or_default();
        self.charts.push((name, Chart { title, subtitle, note, plot }));
    }

    /// Who commanded, and the rulings, for the formats that have no room for them.
    pub fn small_print(&self) -> Option<String> {
        let rulings = self.rulings.as_ref()?;
        let players = rulings.players.as_ref().map(|players| format!("{} ", players.sentence));
        Some(players.unwrap_or_default() + &rulings.sentence())
    }

    /// How many blocks give the answer, before the figures.
    fn length_of_the_answer(&self) -> usize {
        self.blocks.iter().take_while(|block| matches!(block, Block::Paragraph(_) | Block::Commands(_))).count()
    }
}
