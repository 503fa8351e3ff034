//! TOML as people type it: the harmless mistakes that are mended, and the messages for the rest.

use std::ops::Range;

use super::Problem;
use super::words::{CURLY_FIX, CURLY_QUOTES, DASHES, POINT_FIX, has_decimal_comma, is_blank};

pub(super) const BACKSLASH_FIX: &str = "write a path with forward slashes, or in single quotes";
const UNQUOTED: &str = "text needs straight quotes";
const CURLY: &str = "this line has curly quotes";
/// Word and TextEdit end a line with these on Shift+Enter.
const OTHER_LINE_ENDS: [char; 5] = ['\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// The stretches of `text` that are neither strings nor comments.
pub(super) fn bare_parts(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = Some(at).filter(|at| *at < text.len())?;
        let end = text[start..].find(['"', '\'', '#']).map_or(text.len(), |length| start + length);
        at = end + string_or_comment_length(&text[end..]).0;
        Some(start..end)
    })
}

/// The length, and whether it is closed. A string in single or double quotes that is left open ends with its line.
pub(super) fn string_or_comment_length(text: &str) -> (usize, bool) {
    let Some(mark) = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|mark| text.starts_with(mark)) else {
        return (text.find(|letter| letter == '\n' || OTHER_LINE_ENDS.contains(&letter)).unwrap_or(text.len()), true);
    };
    let (is_long, mut escaped) = (mark.len() == 3, false);
    for (at, letter) in text.char_indices().skip(mark.len()) {
        if !escaped && text[at..].starts_with(mark) {
            // A long string may end in quotes of its own.
            let quotes = text[at..].chars().take(5).take_while(|next| *next == letter).count();
            return (at + if is_long { quotes } else { 1 }, true);
        }
        if letter == '\n' && !is_long {
            return (at, false);
        }
        escaped = mark.starts_with('"') && letter == '\\' && !escaped;
    }
    (text.len(), false)
}

/// The line around a position, without its line end.
pub(super) fn line_at(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    text[..at].rfind('\n').map_or(0, |end| end + 1)..text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// Mends the mistakes in `text` that can mean only one thing: an unusual space, a dash for a minus, `True`.
///
/// Strings and comments stay as they are. So does the length, so that a position means the same in both texts.
pub fn mended(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    for part in bare_parts(text) {
        mended.push_str(&text[mended.len()..part.start]);
        while let Some(letter) = text[mended.len()..part.end].chars().next() {
            let rest = &text[mended.len()..part.end];
            let plain = match letter {
                _ if OTHER_LINE_ENDS.contains(&letter) => "\n",
                _ if !letter.is_ascii() && is_blank(letter) => " ",
                _ if DASHES.contains(&letter) && rest[letter.len_utf8()..].starts_with(char::is_numeric) => "-",
                't' | 'T' | 'f' | 'F' if mended.trim_end_matches([' ', '\t']).ends_with('=') => {
                    let word = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
                    ["true", "false"].into_iter().find(|ours| word.eq_ignore_ascii_case(ours)).unwrap_or(&rest[..1])
                }
                _ => &rest[..letter.len_utf8()],
            };
            mended.extend(std::iter::repeat_n(' ', letter.len_utf8().saturating_sub(plain.len())));
            mended.push_str(plain);
        }
    }
    mended.push_str(&text[mended.len()..]);
    mended
}

/// The TOML reader's `message` on a `line`, in a designer's words.
pub(super) fn syntax_problem(message: &str, line: &str) -> Problem {
    let says = |words| message.contains(words);
    let bare: String = bare_parts(line).map(|part| &line[part]).collect();
    let value = bare.split_once('=').map_or("", |(_, value)| value.trim());
    let is_number = value.starts_with(|letter: char| letter.is_ascii_digit() || ".-+".contains(letter));
    let (cause, fix) = match () {
        () if says("duplicate") => (
            "this key is given twice",
            "give each key once; each entry of a list of tables starts with double brackets, as in [[army]]",
        ),
        () if line.trim_start().starts_with("```") => ("this line is a Markdown fence", "remove it"),
        () if says("escape") || says("unicode value") => {
            ("a backslash has a special meaning in \"quotes\"", BACKSLASH_FIX)
        }
        () if bare.contains(CURLY_QUOTES) => (CURLY, CURLY_FIX),
        () if says("string") && says("expected") && !says("must be quoted") => return open_quote(line),
        () if says("recurs") => ("tables or lists are nested too deep", "check that every bracket is closed"),
        () if is_number && has_decimal_comma(value) => ("this number has a comma", POINT_FIX),
        () if is_number && value.ends_with('%') => ("a percentage needs quotes", "write it as 0.3 or \"30%\""),
        () if says("must be quoted") => (UNQUOTED, "put it in \"quotes\""),
        () if bare.contains(':') && !bare.contains('=') => ("this line has `:` in place of `=`", "write `key = value`"),
        () if says("unquoted key") && !bare.is_ascii() => ("this key needs quotes", "write it as in [types.\"Jäger\"]"),
        () if leaves_a_quote_open(line) => return open_quote(line),
        // The reader takes a bare word for a misspelled `inf`, `nan`, `true` or `false` by its first letter.
        () if says("expected `inf`") || says("expected `nan`") => (UNQUOTED, "put it in \"quotes\""),
        () if says("invalid boolean") => (UNQUOTED, "put it in \"quotes\", or write `true` or `false`"),
        () => (message.trim(), "write `key = value`, put text in \"quotes\", and close every bracket"),
    };
    not_toml(cause, fix)
}

fn leaves_a_quote_open(line: &str) -> bool {
    let is_open =
        |rest: &str| !string_or_comment_length(rest).1 && !rest.starts_with("\"\"\"") && !rest.starts_with("'''");
    bare_parts(line).any(|part| is_open(&line[part.end..]))
}

/// The problem of a `line` that ends inside a string.
pub(super) fn open_quote(line: &str) -> Problem {
    if line.contains(CURLY_QUOTES) {
        return not_toml(CURLY, CURLY_FIX);
    }
    not_toml("a quote on this line is never closed", "see that each text on it has a straight quote at both ends")
}

pub(super) fn not_toml(cause: &str, fix: &str) -> Problem {
    Problem::new(format!("this is not valid TOML: {cause}"), fix)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::fixtures::seeded;

    #[test]
    fn only_what_is_outside_strings_and_comments_is_mended() {
        let kept = "a = \"= True\\\"\u{a0}\" # –1 \"\nb = '''\n' = True''''\nTrue = Truer\n";
        assert_eq!(
            mended(&format!("{kept}c\u{a0}= –1 # c\u{2028}d = {{ e = FALSE }}")),
            format!("{kept}c  =   -1 # c  \nd = {{ e = false }}")
        );
    }

    proptest::proptest! {
        #![proptest_config(seeded(5000))]
        #[test]
        fn valid_toml_is_left_alone(value in "(\"|\"\"\"|'|''')([\"'\\\\#\n\u{a0}]|=True|–1){0,5}(\"|\"\"\"|'|''')") {
            let text = format!("a = {value}\nb = '= True'");
            assert_eq!(mended(&text).len(), text.len());
            assert!(text.parse::<toml::Table>().is_err() || mended(&text) == text);
        }
    }
}
