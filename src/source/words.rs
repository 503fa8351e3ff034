//! Words and names as people type them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

const OTHER_SPELLINGS: [(&str, &str); 3] =
    [("centre", "center"), ("wilful", "willful"), ("characteristic", "character")];

pub(super) const LONGEST_NAME: usize = 200;
/// The characters that a word processor puts in place of a hyphen or a minus.
pub const DASHES: [char; 6] = ['\u{2010}', '\u{2011}', '\u{2012}', '–', '—', '−'];
pub const CURLY_QUOTES: [char; 7] = ['“', '”', '‘', '’', '„', '«', '»'];
pub(super) const CURLY_FIX: &str = "replace the curly quotes with straight ones: \"";
pub(super) const POINT_FIX: &str = "write a decimal point, as in 0.5, and nothing between thousands";

/// A type whose every value is a word that users write.
pub trait Word: Copy + 'static {
    const ALL: &'static [Self];
    const WORDS: &'static [&'static str];

    fn word(self) -> &'static str;

    fn parse(text: &str) -> Option<Self> {
        position_of(text, Self::WORDS).map(|index| Self::ALL[index])
    }
}

/// Declares an enum together with the word for each of its values.
macro_rules! words {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$about:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$about])* #[serde(rename = $word)] $variant,)+ }

        impl $crate::source::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const WORDS: &'static [&'static str] = &[$($word),+];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl $crate::source::Stored for $name {
            fn load(node: &$crate::source::Node) -> Option<Self> {
                node.text().and_then($crate::source::Word::parse)
            }

            fn store(&self) -> toml::Value {
                $crate::source::Word::word(*self).into()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str($crate::source::Word::word(*self))
            }
        }
    };
}
pub(crate) use words;

/// Zero-width characters, which come along unseen with pasted text.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether `letter` is a space of any kind, or invisible.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || is_invisible(letter)
}

fn is_plain_word(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic())
}

/// Text as it is kept and shown: one Unicode form, single spaces, none at the ends.
pub fn tidy(text: &str) -> String {
    // A fast path: most text is tidy already, and a sweep loads all of it again for every cell.
    if text.split(' ').all(is_plain_word) {
        return text.to_owned();
    }
    let spaced = text.replace(is_invisible, "").split_whitespace().collect::<Vec<_>>().join(" ");
    if spaced.is_ascii() { spaced } else { spaced.nfc().collect() }
}

/// The form in which keys, words and names are compared. It ignores case, and takes spaces, hyphens and underscores as
/// alike.
pub fn fold(text: &str) -> String {
    let plain = if text.split(' ').all(is_plain_word) {
        Cow::Borrowed(text)
    } else {
        // Word processors and phones turn the apostrophe of d'Arc into a curly one.
        let straight = text.replace(['‘', '’'], "'").replace(['“', '”', '„'], "\"");
        tidy(&straight.nfkc().collect::<String>().to_lowercase()).replace(DASHES, "-").into()
    };
    let mut folded = String::with_capacity(plain.len() + 1);
    for word in plain.split([' ', '-', '_']) {
        let ours = OTHER_SPELLINGS.iter().find(|(other, _)| other.eq_ignore_ascii_case(word));
        folded.extend([ours.map_or(word, |(_, ours)| ours), "_"]);
    }
    folded.pop();
    folded.make_ascii_lowercase();
    folded
}

/// Where `name` stands among `known`, however it was typed.
pub fn position_of(name: &str, known: &[impl AsRef<str>]) -> Option<usize> {
    known.iter().position(|known| known.as_ref() == name).or_else(|| {
        let name = fold(name);
        known.iter().position(|known| fold(known.as_ref()) == name)
    })
}

/// Whether a character would control a terminal, or reorder the text around it.
pub(super) fn is_control_character(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Text that is safe to show on one line of a terminal.
pub fn printable(text: &str) -> String {
    let safe = |letter: char| if letter.is_whitespace() { ' ' } else { '\u{fffd}' };
    text.chars().map(|letter| if is_control_character(letter) { safe(letter) } else { letter }).collect()
}

/// "a, b and c", with any word in place of "and".
pub fn listing(items: &[impl AsRef<str>], last_joint: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) => format!("{} {last_joint} {last}", rest.join(", ")),
    }
}

/// "`a`, `b` or `c`".
pub fn choices(known: &[impl AsRef<str>]) -> String {
    listing(&known.iter().map(|word| format!("`{}`", word.as_ref())).collect::<Vec<_>>(), "or")
}

/// The item of `known` that is most like `word`, with its likeness from 0 to 1.
pub fn nearest<'a, T: AsRef<str>>(word: &str, known: &'a [T]) -> Option<(f64, &'a T)> {
    // The edit distance takes quadratic time, so only the start of a long word is compared.
    let word: String = fold(word).chars().take(100).collect();
    // People often write a list's key in the plural, and `armies` is too far from `army` to count as a typo.
    let word = match word.strip_suffix("ies").map(|stem| format!("{stem}y")) {
        Some(singular) if position_of(&singular, known).is_some() => singular,
        _ => word,
    };
    let likeness = |known: &str| {
        let known: String = fold(known).chars().take(100).collect();
        let is_part = word.len() >= 3 && known.len() >= 3 && (known.contains(&word) || word.contains(&known));
        // A man is often called by his surname alone.
        let surname =
            known.rsplit_once('_').map_or(0.0, |(_, last)| strsim::normalized_damerau_levenshtein(&word, last));
        let is_part = is_part || surname >= 0.8;
        strsim::normalized_damerau_levenshtein(&word, &known).max(if is_part { 0.6 } else { 0.0 })
    };
    known.iter().rev().map(|known| (likeness(known.as_ref()), known)).max_by(|a, b| a.0.total_cmp(&b.0))
}

pub(super) fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes().windows(3).any(|it| it[0].is_ascii_digit() && it[1] == b',' && it[2].is_ascii_digit())
}

/// The fix for a refused `text`, if the likely cause is curly quotes, a shell's quoting or a decimal comma.
pub fn slip_in(text: &str) -> Option<&'static str> {
    let text = text.trim();
    match () {
        () if text.starts_with(CURLY_QUOTES) || text.ends_with(CURLY_QUOTES) => Some(CURLY_FIX),
        () if text.starts_with('\'') && text.ends_with('\'') && text.contains('=') => {
            Some("put it in \"double quotes\": the Command Prompt of Windows keeps single ones")
        }
        () if has_decimal_comma(text) && !text.starts_with('[') => Some(POINT_FIX),
        () => None,
    }
}

/// The likely fix for a `word` that is none of `known`.
pub fn suggest(word: &str, known: &[impl AsRef<str>]) -> String {
    if slip_in(word) == Some(CURLY_FIX) {
        return CURLY_FIX.to_owned();
    }
    match nearest(word, known) {
        Some((likeness, known)) if likeness >= 0.55 => format!("did you mean `{}`?", known.as_ref()),
        Some(_) => format!("use {}", choices(known)),
        None => "there are none to choose from".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_however_they_are_typed() {
        assert_eq!(position_of(" count\u{a0}von  PLO\u{308}TZ", &["Otto", "Count von Plötz"]), Some(1));
        assert_eq!(position_of("Centre", &["west", "center"]), Some(1));
        assert_eq!(position_of("d’Arc–Ｓte\u{ad}\u{fb00}en\u{200b}", &["d'Arc-Steffen"]), Some(0));
        assert_eq!(position_of("Plotz", &["Plötz"]), None);
    }

    #[test]
    fn a_typo_gets_its_word_and_anything_else_gets_the_list() {
        assert_eq!(suggest("ratting", &["name", "rating"]), "did you mean `rating`?");
        assert_eq!(suggest("zebra", &["name", "rating"]), "use `name` or `rating`");
    }

    #[test]
    fn escapes_cannot_reach_a_terminal() {
        assert_eq!(printable("a\u{1b}[2J\tb\u{202e}"), "a\u{fffd}[2J b\u{fffd}");
    }
}
