//! How a setting is described: its key, the values that it takes, its default and its help.

use super::words::LONGEST_NAME;
use super::{Node, Value, choices};

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub key: &'static str,
    pub kind: Kind,
    pub default: Fallback,
    pub help: &'static str,
}

/// What applies when a setting is left out.
#[derive(Clone, Copy, Debug)]
pub enum Fallback {
    Required,
    /// A value, written as after `--set KEY=`.
    Value(&'static str),
    /// A default that depends on the rest of the file, described in words.
    Described(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Whole(i64, i64),
    Number(f64, f64),
    Flag,
    Word(&'static [&'static str]),
    /// One of these words, or a name that the file itself defines. Whoever reads it looks the name up.
    WordOrName(&'static [&'static str]),
    /// A line of text, of at most this many characters.
    Text(usize),
    /// Text that is passed on untidied, such as a condition or a path.
    Verbatim,
    /// A number, or the text of a formula. Either is read as text.
    Formula,
    /// A list, or one value that is short for a list of it.
    OneOrMore {
        of: &'static Kind,
        most: usize,
    },
    List {
        of: &'static Kind,
        least: usize,
        most: usize,
    },
    Table(&'static [Setting]),
    /// A table whose keys the user chooses.
    Named {
        of: &'static Kind,
        most: usize,
    },
    /// A table, or text that is short for a table with only its first setting.
    Shorthand(&'static [Setting]),
    /// The name of a built-in file, a path, or such a file's table written in place.
    Document(&'static [Setting]),
}

impl Kind {
    pub const NAME: Self = Self::Text(LONGEST_NAME);
    pub const PROSE: Self = Self::Text(2000);

    /// The allowed values, in words.
    pub fn describe(&self) -> String {
        match self {
            Self::Whole(low, high) if low == high => low.to_string(),
            Self::Whole(low, high) => format!("a whole number from {low} to {high}"),
            Self::Number(low, high) => format!("a number from {low} to {high}"),
            Self::Flag => "`true` or `false`".to_owned(),
            Self::Word(words) => choices(words),
            Self::WordOrName(words) => format!("{}, or one of your own", choices(words)),
            Self::Text(_) | Self::Verbatim => "text".to_owned(),
            Self::Formula => "a number, or a formula in \"quotes\"".to_owned(),
            Self::OneOrMore { of, .. } => format!("{}, or a list of them", of.describe()),
            Self::List { of: Self::Table(_), .. } => "a list of tables".to_owned(),
            Self::List { of: Self::Text(_), .. } => "a list in [brackets], each a name in \"quotes\"".to_owned(),
            Self::List { of, .. } => format!("a list in [brackets], each {}", of.describe()),
            Self::Table(_) | Self::Named { .. } => "a table".to_owned(),
            Self::Shorthand(_) => "a name or a table".to_owned(),
            Self::Document(_) => "a built-in name, a path or a table".to_owned(),
        }
    }
}

impl Setting {
    pub const fn required(key: &'static str, kind: Kind, help: &'static str) -> Self {
        Self { key, kind, default: Fallback::Required, help }
    }

    pub const fn with(key: &'static str, kind: Kind, default: &'static str, help: &'static str) -> Self {
        Self { key, kind, default: Fallback::Value(default), help }
    }

    pub const fn optional(key: &'static str, kind: Kind, otherwise: &'static str, help: &'static str) -> Self {
        Self { key, kind, default: Fallback::Described(otherwise), help }
    }

    /// A table that may be left out, with every setting in it at its default.
    pub const fn section(key: &'static str, settings: &'static [Self], help: &'static str) -> Self {
        Self::with(key, Kind::Table(settings), "{}", help)
    }

    /// Two lists as one. `N` is the sum of their lengths.
    pub const fn joined<const N: usize>(first: &[Self], second: &[Self]) -> [Self; N] {
        let mut all = [Self::FORMAT; N];
        let (start, end) = all.split_at_mut(first.len());
        start.copy_from_slice(first);
        end.copy_from_slice(second);
        all
    }

    /// The version of a file's format, which every kind of file may state.
    pub const FORMAT: Self = Self::with("format", Kind::Whole(1, 1), "1", "The version of the file format.");
}

/// A type that is read from a checked tree, and written back as TOML.
pub trait Stored: Sized {
    fn load(node: &Node) -> Option<Self>;
    fn store(&self) -> toml::Value;
}

macro_rules! stored_as {
    ($variant:ident: $($type:ty),+) => {$(
        impl Stored for $type {
            fn load(node: &Node) -> Option<Self> {
                if let Value::$variant(value) = &node.value { value.to_owned().try_into().ok() } else { None }
            }

            fn store(&self) -> toml::Value {
                toml::Value::from(self.to_owned())
            }
        }
    )+};
}
stored_as!(Whole: u8, i8, u32);
stored_as!(Number: f64);
stored_as!(Flag: bool);
stored_as!(Text: String);

impl<T: Stored> Stored for Vec<T> {
    fn load(node: &Node) -> Option<Self> {
        if let Value::List(items) = &node.value { items.iter().map(T::load).collect() } else { None }
    }

    fn store(&self) -> toml::Value {
        toml::Value::Array(self.iter().map(T::store).collect())
    }
}

/// Declares a struct and its settings at once, so that the two cannot drift apart. A field's comment is its help.
macro_rules! settings {
    ($(#[$doc:meta])* pub struct $name:ident {
        $(#[doc = $help:literal] $field:ident: $type:ty = $default:literal, $kind:expr;)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name { $(#[doc = $help] pub $field: $type,)+ }

        impl $name {
            pub const SETTINGS: &'static [$crate::source::Setting] =
                &[$($crate::source::Setting::with(stringify!($field), $kind, $default, $help.trim_ascii())),+];
        }

        impl $crate::source::Stored for $name {
            fn load(node: &$crate::source::Node) -> Option<Self> {
                Some(Self { $($field: node.read(stringify!($field))?,)+ })
            }

            fn store(&self) -> toml::Value {
                let entries = [$((stringify!($field).to_owned(), self.$field.store())),+];
                toml::Value::Table(entries.into_iter().collect())
            }
        }
    };
}
pub(crate) use settings;
