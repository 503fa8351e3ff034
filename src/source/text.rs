//! The one way in for text, and places within it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::refuse_large;
use super::{Argument, Context, Problem, decode, with_plain_line_ends};

/// What makes a spreadsheet run a cell as a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A file or a typed value, as text.
#[derive(Debug, Default)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
    /// The path that it was read from, if any.
    pub path: Option<PathBuf>,
    /// It is one typed value, and has no lines.
    pub is_flag: bool,
    /// The part of a request that it was given as, if any.
    pub argument: Option<Argument>,
    pub context: Context,
}

impl Source {
    /// Text that is compiled into the program, or that names no file.
    pub fn built_in(name: &str, text: &str) -> Arc<Self> {
        Self::in_memory(name, text, &Context::default())
    }

    /// The text of a file that has no path.
    pub fn in_memory(name: &str, text: &str, context: &Context) -> Arc<Self> {
        let (name, text) = (name.to_owned(), with_plain_line_ends(text));
        Arc::new(Self { name, text, path: None, is_flag: false, argument: None, context: context.clone() })
    }

    /// A typed value that names no file.
    pub fn flag(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.to_owned(), is_flag: true, ..Self::default() })
    }

    /// What was typed for an `argument` of a request.
    pub fn argument(argument: Argument, text: &str, context: &Context) -> Arc<Self> {
        let (name, text) = (context.name(argument), text.to_owned());
        Arc::new(Self { name, text, path: None, is_flag: true, argument: Some(argument), context: context.clone() })
    }

    /// What a file would hold, from a caller who has no file. It is checked as a file's bytes are.
    pub fn pasted(name: &str, text: &str, context: &Context) -> Result<Arc<Self>, Problem> {
        refuse_large(text.as_bytes(), name)?;
        Ok(Self::in_memory(name, &decode(text.as_bytes(), name)?, context))
    }

    pub fn read(path: &Path, context: &Context) -> Result<Arc<Self>, Problem> {
        let (bytes, name) = (context.files.read(path)?, path.display().to_string());
        let (text, path) = (with_plain_line_ends(&decode(&bytes, &name)?), Some(path.to_owned()));
        Ok(Arc::new(Self { name, text, path, is_flag: false, argument: None, context: context.clone() }))
    }

    /// A path written in this source: relative to a file, or to the working folder for a typed value.
    pub fn resolve(&self, written: &str) -> PathBuf {
        // A file that was written on Windows must also run on a cluster.
        let written = written.trim().replace('\\', std::path::MAIN_SEPARATOR_STR);
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(written)
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. Text that already starts with apostrophes
/// and a formula gets one more, so that `undefused` always gives back the original.
pub fn defused(text: &str) -> String {
    if text.trim_start_matches('\'').starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.to_owned() }
}

pub fn undefused(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| text.trim_start_matches('\'').starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

/// The stretch of a source that something came from.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

/// Two readings of one file are two sources.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.span == other.span
    }
}

impl Origin {
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        let span = source.text.floor_char_boundary(span.start)..source.text.ceil_char_boundary(span.end);
        Self { source: Arc::clone(source), span }
    }

    pub fn whole(source: &Arc<Source>) -> Self {
        Self::new(source, 0..source.text.len())
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }

    /// The line on which it starts, from 1.
    pub fn line(&self) -> usize {
        self.source.text.bytes().take(self.span.start).filter(|byte| *byte == b'\n').count() + 1
    }

    /// The place of `part` of a string written here; the whole string where escapes hide it.
    pub fn within(&self, string: &str, part: Range<usize>) -> Self {
        match self.text().find(string) {
            Some(at) => Self::new(&self.source, self.span.start + at + part.start..self.span.start + at + part.end),
            None => self.clone(),
        }
    }
}
