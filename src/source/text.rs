//! The one way in for text, and places within it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::encoding::refuse_foreign;
use super::syntax::BACKSLASH_FIX;
use super::words::LONGEST_NAME;
use super::{Problem, decode, printable, slip_in, tidy, with_plain_line_ends};

pub const MAX_FILE_BYTES: u64 = 1 << 20;
/// What makes a spreadsheet run a cell as a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

static FILES_FORBIDDEN: AtomicBool = AtomicBool::new(false);

/// For the rest of the program's run, so that a server's requests cannot name a path by any route.
pub fn forbid_files() {
    FILES_FORBIDDEN.store(true, Ordering::SeqCst);
}

pub fn may_read_files() -> bool {
    !FILES_FORBIDDEN.load(Ordering::SeqCst)
}

/// A file or a flag, as text.
#[derive(Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
    /// Where it is on disk, if it is.
    pub path: Option<PathBuf>,
    pub is_flag: bool,
}

impl Source {
    /// Text that is compiled into the program, or is otherwise on no disk.
    pub fn built_in(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: with_plain_line_ends(text), path: None, is_flag: false })
    }

    /// The argument of a flag such as `--set`.
    pub fn flag(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.to_owned(), path: None, is_flag: true })
    }

    /// What a file would hold, from a caller who has no file.
    pub fn pasted(name: &str, text: &str) -> Result<Arc<Self>, Problem> {
        refuse_large(text.as_bytes(), name)?;
        Ok(Self::built_in(name, &decode(text.as_bytes(), name)?))
    }

    pub fn read(path: &Path) -> Result<Arc<Self>, Problem> {
        let bytes = read_bytes(path)?;
        let name = path.display().to_string();
        let text = with_plain_line_ends(&decode(&bytes, &name)?);
        Ok(Arc::new(Self { name, text, path: Some(path.to_owned()), is_flag: false }))
    }

    /// A path written in this source: relative to a file, or to the working folder for a flag.
    pub fn resolve(&self, written: &str) -> PathBuf {
        // A file that was written on Windows must also run on a cluster.
        let written = written.trim().replace('\\', std::path::MAIN_SEPARATOR_STR);
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(written)
    }
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    if !may_read_files() {
        return Err(Problem::new(
            "the workbench reads no files",
            "use a built-in name, or write what the file holds in its place",
        ));
    }
    let name = path.display();
    if path.is_dir() {
        return Err(Problem::new(format!("{name} is a folder"), "name a file inside it"));
    }
    let mut bytes = Vec::new();
    // One byte past the limit settles it, also for a file that never ends.
    File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)).map_err(
        |error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => missing(path),
            _ => Problem::new(format!("cannot read {name}: {error}"), "check the path, and that you may read the file"),
        },
    )?;
    refuse_large(&bytes, &name.to_string()).map(|()| bytes)
}

fn refuse_large(bytes: &[u8], name: &str) -> Result<(), Problem> {
    if bytes.len() as u64 <= MAX_FILE_BYTES {
        return Ok(());
    }
    refuse_foreign(bytes, name)?;
    Err(Problem::new(format!("{name} is larger than the limit of 1 MiB"), "check that it is the right file"))
}

/// Windows hides a file's ending, so Notepad's `mine.toml.txt` passes for `mine.toml`.
pub fn with_hidden_ending(path: &Path) -> Option<PathBuf> {
    let endings = ["toml", "txt", "toml.txt", "toml.toml", "csv", "csv.txt"];
    let mut longer = endings.into_iter().map(|ending| path.with_added_extension(ending));
    longer.find(|path| may_read_files() && path.is_file())
}

fn missing(path: &Path) -> Problem {
    let name = path.display().to_string();
    let fix = match with_hidden_ending(path) {
        Some(found) => format!("did you mean `{}`? Windows may hide the last ending", found.display()),
        None if name.contains(char::is_control) => BACKSLASH_FIX.to_owned(),
        None => slip_in(&name).unwrap_or("check the name and the folder").to_owned(),
    };
    Problem::new(format!("there is no file {name}"), fix)
}

/// What reports and folders call the file at `path`, also if an editor gave it a second ending.
pub fn stem_of(path: &Path) -> String {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let has_ending =
        stem.extension().is_some_and(|it| ["toml", "csv"].iter().any(|ours| it.eq_ignore_ascii_case(ours)));
    let stem = stem.file_stem().filter(|_| has_ending).unwrap_or(stem.as_os_str());
    let stem: String = tidy(&printable(&stem.to_string_lossy())).chars().take(LONGEST_NAME).collect();
    if stem.is_empty() { "unnamed".to_owned() } else { stem.trim_end().to_owned() }
}

/// Text that a spreadsheet will not run as a formula. What only looks defused gets one more mark, so that taking one
/// off always gives it back.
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
