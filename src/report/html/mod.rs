//! A report as HTML: a page that needs no other file, or a part of the workbench.

use std::borrow::Cow;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::ChartError;
use super::table::{Cell, Table};
use super::{Block, Report};

pub const STYLE: &str = concat!(include_str!("style.css"), include_str!("viewer.css"));
/// Each script defines functions and runs nothing, so that the workbench can share them.
pub const SCRIPT: &str = concat!(
    include_str!("sort.js"),
    include_str!("dom.js"),
    include_str!("print.js"),
    include_str!("pieces.js"),
    include_str!("labels.js"),
    include_str!("scene.js"),
    include_str!("height.js"),
    include_str!("field.js"),
    include_str!("arrows.js"),
    include_str!("story.js"),
    include_str!("controls.js"),
    include_str!("viewer.js"),
    include_str!("enhance.js")
);

/// A longer table is left to its CSV.
const MOST_ROWS: usize = 600;
/// Nothing is fetched, whatever a name may hold.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

impl Report {
    /// The answer, the charts, the figures and the rulings.
    pub fn fragment(&self) -> Result<Markup, ChartError> {
        let answer = self.length_of_the_answer();
        let charts =
            self.charts.iter().map(|(name, chart)| Ok((*name, chart.svg()?))).collect::<Result<Vec<_>, _>>()?;
        let is_at = |block: &Block, name: &str| matches!(block, Block::Chart(placed) if *placed == name);
        let figures = |is_shown: &dyn Fn(&str) -> bool| {
            html! { @for (name, svg) in &charts { @if is_shown(name) { figure tabindex="0" { (PreEscaped(svg)) } } } }
        };
        Ok(html! {
            div.answer { @for it in &self.blocks[..answer] { (block(it)) } }
            @if let Some(viewer) = &self.viewer { (viewer) }
            @if !self.sheet.is_empty() { section.sheet { @for it in &self.sheet { (block(it)) } } }
            (figures(&|name| !self.blocks.iter().any(|it| is_at(it, name))))
            @for it in &self.blocks[answer..] { (block(it)) (figures(&|name| is_at(it, name))) }
            @for (name, data) in &self.tables {
                details.data {
                    summary { "The table " code { (name) ".csv" } }
                    (table(data))
                }
            }
            @if let Some(rulings) = &self.rulings {
                h2 { "Rulings in force" }
                p { (rulings.sentence()) }
                details.data { summary { "Every ruling" } (table(&rulings.table())) }
            }
        })
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// `repeat` is the command line that gives the same tables.
    pub fn page(&self, repeat: &str) -> Result<String, ChartError> {
        Ok(self.page_with_command(&self.fragment()?, repeat, "in the folder of this report"))
    }

    /// The same from its `fragment`, for a command that must be given in this `place`.
    pub fn page_with_command(&self, fragment: &Markup, repeat: &str, place: &str) -> String {
        self.page_of(&html! {
            (fragment)
            h2 { "To repeat it" }
            p { "Version " (env!("CARGO_PKG_VERSION")) " gives the same tables for this command, " (place) ":" }
            pre tabindex="0" { code { (repeat) } }
        })
    }

    /// A page that needs no other file, with this `body` under the report's title.
    pub fn page_of(&self, body: &Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="icon" href="data:,";
                    title { (self.title) }
                    style { (PreEscaped(STYLE)) }
                }
                body.report.has-sheet[!self.sheet.is_empty()] {
                    header { p.masthead { "Surrounded by Idiots" } h1 { (self.title) } }
                    main { (body) }
                    script { (PreEscaped(SCRIPT)) "enhance(document.body);" }
                }
            }
        };
        page.into_string()
    }
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Chart(_) => {},
            Block::Heading(heading) => h2 { (heading) },
            Block::Paragraph(text) => p { (text) },
            Block::Main(shown) | Block::Table(shown) => @if !shown.rows.is_empty() { (table(shown)) },
            Block::List(caption, lines) => section.passage { h3 { (caption) } ul { @for line in lines { li { (line) } } } },
            Block::Commands(commands) => @for it in commands { p { (it.what) } pre.suggestion tabindex="0" { code { (it.line) } } },
        }
    }
}

fn table(table: &Table) -> Markup {
    // A table is not sortable if a row depends on its position: a subheading, or a row whose blank first cell repeats
    // the one above.
    let leans =
        |row: &Vec<Cell>| row.first().is_some_and(|cell| cell.plain().is_empty() || cell.plain().ends_with(':'));
    let shown: Vec<_> = table.all_rows().take(MOST_ROWS).map(Cow::into_owned).collect();
    let (totals, others) = shown.split_at(table.totals);
    let is_sortable = others.len() > 2 && !others.iter().any(leans);
    let rows = |rows: &[Vec<Cell>]| html! { @for row in rows { tr { @for cell in row { td { (cell.plain()) } } } } };
    html! {
        div.scroll tabindex="0" {
            table.figures.sortable[is_sortable] {
                thead { tr { @for column in &table.columns { @if column.is_empty() { td {} } @else { th scope="col" { (column) } } } } }
                @if !totals.is_empty() { tbody.totals { (rows(totals)) } }
                tbody { (rows(others)) }
            }
        }
        @if table.row_count() > MOST_ROWS { p { "These are the first " (MOST_ROWS) " of its " (table.row_count()) " rows." } }
    }
}
