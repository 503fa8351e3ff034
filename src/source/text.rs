//! The one way in for text, and places within it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::Problem;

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
    /// Text that is compiled into the program.
    pub fn built_in(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.replace("\r\n", "\n"), path: None, is_flag: false })
    }

    /// The argument of a flag such as `--set`.
    pub fn flag(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.to_owned(), path: None, is_flag: true })
    }

    pub fn read(path: &Path) -> Result<Arc<Self>, Problem> {
        let bytes = read_bytes(path)?;
        let name = path.display().to_string();
        let text = decode(&bytes, &name)?.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Arc::new(Self { name, text, path: Some(path.to_owned()), is_flag: false }))
    }

    /// A path written in this source: relative to a file, or to the working folder for a flag.
    pub fn resolve(&self, written: &str) -> PathBuf {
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
            io::ErrorKind::NotFound => {
                Problem::new(format!("there is no file {name}"), "check the name and the folder")
            }
            _ => Problem::new(format!("cannot read {name}: {error}"), "check the path, and that you may read the file"),
        },
    )?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Problem::new(
            format!("{name} is larger than the limit of 1 MiB"),
            "check that it is the right file",
        ));
    }
    Ok(bytes)
}

/// A file's encoding, and the length of its byte order mark.
pub fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }, 0))
}

pub fn decode(bytes: &[u8], name: &str) -> Result<String, Problem> {
    let (encoding, mark) = encoding_of(bytes);
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) {
        Some(text) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Problem::new(format!("{name} is not a text file"), "save it as plain text, in UTF-8")),
    }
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

impl Origin {
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_encodings_give_the_same_text() {
        for bytes in [&b"Pl\xc3\xb6tz"[..], b"\xef\xbb\xbfPl\xc3\xb6tz", b"Pl\xf6tz", b"\xff\xfeP\0l\0\xf6\0t\0z\0"] {
            assert_eq!(decode(bytes, "a").unwrap(), "Plötz");
        }
        assert!(decode(b"\x89PNG\0\0", "a").is_err());
    }
}
