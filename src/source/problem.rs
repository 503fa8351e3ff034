//! What is wrong with the input: where, why, and what to do about it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Kind, Node, Origin, printable};

/// Past this many, more problems are noise, and a huge broken file would be slow to report.
const MOST_SHOWN: usize = 50;
const LONGEST_CAUSE: usize = 400;
/// The bytes of a line that are shown on each side of where a problem starts.
const CONTEXT: usize = 120;

#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) origin: Option<Origin>,
    pub(super) cause: String,
    pub(super) fix: String,
}

impl Problem {
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { origin: None, cause: cause.into(), fix: fix.into() }
    }

    /// Gives the problem a place, unless it has one already.
    pub fn at(mut self, origin: &Origin) -> Self {
        self.origin.get_or_insert_with(|| origin.clone());
        self
    }

    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    pub fn cause(&self) -> String {
        shortened(&self.cause)
    }

    pub fn fix(&self) -> String {
        shortened(&self.fix)
    }

    /// The problem's line, if it lies in a file.
    pub fn line(&self) -> Option<usize> {
        self.origin.as_ref().filter(|origin| !origin.source.is_flag).map(|origin| Excerpt::of(origin).line)
    }

    /// Where in its file the problem starts, in bytes.
    pub fn offset(&self) -> Option<usize> {
        self.origin.as_ref().filter(|origin| !origin.source.is_flag).map(|origin| origin.span.start)
    }

    /// The name of the file that it lies in.
    pub fn file(&self) -> Option<&str> {
        self.origin.as_ref().filter(|origin| !origin.source.is_flag).map(|origin| origin.source.name.as_str())
    }

    /// The flag's argument, if it lies in one.
    pub fn flag_text(&self) -> Option<String> {
        self.origin.as_ref().filter(|origin| origin.source.is_flag).map(|origin| shortened(&origin.source.text))
    }

    fn place(&self) -> Option<(&str, usize)> {
        self.origin.as_ref().map(|origin| (origin.source.name.as_str(), origin.span.start))
    }
}

/// The first line of an origin, cut down to what can be shown.
struct Excerpt {
    line: usize,
    text: String,
    marked: Range<usize>,
    /// The true column, if the text starts after the line does.
    column: Option<usize>,
}

impl Excerpt {
    fn of(origin: &Origin) -> Self {
        let text = &origin.source.text;
        let start = text.floor_char_boundary(origin.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line_start);
        let to = text.ceil_char_boundary(start + CONTEXT).min(line_end);
        let end = text.ceil_char_boundary(origin.span.end).clamp(start, to);
        let [before, marked, after] = [from..start, start..end, end..to].map(|part| printable(&text[part]));
        let [lead, tail] = [from > line_start, to < line_end].map(|is_cut| if is_cut { "..." } else { "" });
        let at = lead.len() + before.len();
        Self {
            line: text[..start].matches('\n').count() + 1,
            text: format!("{lead}{before}{marked}{after}{tail}"),
            marked: at..at + marked.len(),
            column: (from > line_start).then(|| text[line_start..start].chars().count() + 1),
        }
    }
}

/// Cuts the middle out of a long message, since a message names the value first and what is wrong with it last.
fn shortened(message: &str) -> String {
    let message = printable(message);
    if message.len() <= LONGEST_CAUSE {
        return message;
    }
    let head = message.floor_char_boundary(LONGEST_CAUSE / 2);
    let tail = message.floor_char_boundary(message.len() - LONGEST_CAUSE / 2);
    format!("{}…{}", &message[..head], &message[tail..])
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = Group::with_title(Level::ERROR.primary_title(shortened(&self.cause)));
        // The renderer counts columns in the excerpt, and cannot be told that its start was cut off.
        let mut correction = None;
        if let Some(origin) = &self.origin {
            let Excerpt { line, text, marked, column } = Excerpt::of(origin);
            let name = printable(&origin.source.name);
            let snippet = if origin.source.is_flag {
                let shift = name.len() + 1;
                Snippet::source(format!("{name} {text}"))
                    .line_numbering(false)
                    .annotation(AnnotationKind::Primary.span(marked.start + shift..marked.end + shift))
            } else {
                let place = |column: usize| format!("{name}:{line}:{column}");
                correction = column.map(|column| (place(text[..marked.start].chars().count() + 1), place(column)));
                Snippet::source(text).line_start(line).path(name).annotation(AnnotationKind::Primary.span(marked))
            };
            group = group.element(snippet);
        }
        let group = group.element(Level::HELP.message(shortened(&self.fix)));
        let rendered = Renderer::styled().render(&[group]);
        match correction {
            Some((counted, true_place)) => out.write_str(&rendered.replacen(&counted, &true_place, 1)),
            None => out.write_str(&rendered),
        }
    }
}

/// Every problem found in one reading of the input.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    pub(super) shown: Vec<Problem>,
    has_more: bool,
}

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        // One flag with a `*`, or one plan for both armies, meets the same problem several times.
        if self.shown.iter().any(|known| known.cause == problem.cause && known.place() == problem.place()) {
            return;
        }
        if self.shown.len() < MOST_SHOWN {
            self.shown.push(problem);
        } else {
            self.has_more = true;
        }
    }

    pub fn add(&mut self, origin: &Origin, cause: impl Into<String>, fix: impl Into<String>) {
        self.push(Problem::new(cause, fix).at(origin));
    }

    /// The value of `result`. If it is an error, its problems are added to these.
    pub fn note<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result
            .map_err(|found| {
                let found: Self = found.into();
                self.has_more |= found.has_more;
                found.shown.into_iter().for_each(|problem| self.push(problem));
            })
            .ok()
    }

    /// Adds to each cause the `circumstance` in which it arose.
    pub fn within(mut self, circumstance: &str) -> Self {
        self.shown.iter_mut().for_each(|problem| problem.cause = format!("{}, {circumstance}", problem.cause));
        self
    }

    /// A value is first checked against the `widest` range that any file allows. If the one at `key` was refused
    /// there, its fix now names what is `allowed` in this file, so that it suggests nothing that would be refused next.
    pub fn narrow(&mut self, table: &Node, key: &str, widest: Kind, allowed: impl FnOnce() -> String) {
        // What stands in for a misspelled key has the place of its whole table.
        let Some(node) = table.get(key).filter(|node| node.is_refused() && node.origin != table.origin) else { return };
        let (Origin { source, span }, allowed) = (&node.origin, allowed());
        let is_within =
            |it: &Origin| Arc::ptr_eq(&it.source, source) && (span.start..=span.end).contains(&it.span.start);
        for problem in self.shown.iter_mut().filter(|problem| problem.origin.as_ref().is_some_and(is_within)) {
            problem.fix = problem.fix.replace(&widest.describe(), &allowed);
        }
    }

    /// Gives a place to each problem that has none.
    pub fn at(self, origin: &Origin) -> Self {
        Self { shown: self.shown.into_iter().map(|problem| problem.at(origin)).collect(), ..self }
    }

    /// The problems, sorted by file and position.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        let mut sorted: Vec<&Problem> = self.shown.iter().collect();
        sorted.sort_by_key(|problem| problem.place());
        sorted.into_iter()
    }

    /// The first problem's cause, for where there is room for one line only.
    pub fn first_cause(&self) -> String {
        self.shown.first().map(|problem| problem.cause.replace('`', "")).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// Whether so many were found that no more would be shown.
    pub fn is_full(&self) -> bool {
        self.has_more
    }

    /// `value`, if it was made and nothing was wrong.
    pub fn finish<T>(self, value: Option<T>) -> Result<T, Self> {
        value.filter(|_| self.is_empty()).ok_or(self)
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { shown: vec![problem], has_more: false }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<String> = self.iter().map(ToString::to_string).collect();
        match (parts.len(), self.has_more) {
            (1, false) => {}
            (shown, false) => parts.push(format!("{shown} problems found.")),
            (shown, true) => parts.push(format!("{shown} problems shown, and there are more.")),
        }
        out.write_str(&parts.join("\n\n"))
    }
}

impl std::error::Error for Problems {}
