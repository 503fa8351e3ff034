//! Bytes to text, text to a tree that knows its lines, and the problems found on the way.

mod check;
mod file_kind;
mod key;
mod problem;
mod setting;
mod text;
mod tree;
mod values;
mod words;
mod written;

pub use check::check;
pub use file_kind::FileKind;
pub use key::Assignment;
pub use problem::{Problem, Problems};
pub(crate) use setting::settings;
pub use setting::{Fallback, Kind, Setting, Stored};
pub use text::{
    MAX_FILE_BYTES, Origin, Source, decode, defused, encoding_of, forbid_files, may_read_files, read_bytes, undefused,
};
pub use tree::{Node, Value};
pub use values::{Choice, MOST_VALUES, Variation};
pub(crate) use words::words;
pub use words::{Word, choices, fold, listing, nearest, position_of, printable, suggest};

#[cfg(test)]
pub mod fixtures;
pub use written::{bare, file_text, number_or_percent};
