//! Reads input: bytes to text, text to a tree whose values know their lines, and the problems found on the way.

mod check;
mod context;
mod encoding;
mod file_kind;
mod files;
mod key;
mod problem;
mod setting;
mod stem;
mod syntax;
mod text;
mod tree;
mod unclosed;
mod values;
mod words;
mod written;

pub use check::{check, parsed_default};
pub use context::{Argument, Context};
pub use encoding::{decode, encoding_of, holds_utf_8, refuse_foreign, with_plain_line_ends};
pub use file_kind::FileKind;
pub use files::{Disk, Files, MAX_FILE_BYTES, NoFiles};
pub use key::Assignment;
pub use problem::{Problem, Problems};
pub(crate) use setting::settings;
pub use setting::{Fallback, Kind, Setting, Stored};
pub use stem::{folder_name, stem_of};
pub use syntax::mended;
pub use text::{Origin, Source, defused, undefused};
pub use tree::{Node, Value, last_stated};
pub use values::{Choice, MOST_VALUES, Variation, range_ends};
pub(crate) use words::words;
pub use words::{
    CURLY_QUOTES, DASHES, Word, choices, fold, is_blank, listing, nearest, position_of, printable, slip_in, suggest,
    tidy,
};
pub use written::{bare, changed, file_text, number_or_percent, whole_in};

#[cfg(test)]
pub mod fixtures;
