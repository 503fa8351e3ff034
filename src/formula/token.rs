//! Cuts the text of a condition into numbers, words, names and signs.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::fact::{FACTS, Sort};
use crate::source::{CURLY_QUOTES, DASHES, fold, is_blank, number_or_percent};

const SIGNS: [&str; 17] = ["<=", ">=", "==", "!=", "<>", "<", ">", "=", "+", "-", "*", "/", "(", ")", "[", "]", ","];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    /// Unquoted, in its folded form.
    Word(String),
    Quoted,
    Sign(&'static str),
    End,
}

/// A fault in a condition: the part of its text, the cause and the fix.
#[derive(Debug)]
pub(super) struct Fault(pub Range<usize>, pub String, pub String);

/// An accent may be a character of its own, after its letter.
pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || is_combining_mark(letter)
}

/// The tokens of a `text` that has been read without fault, each as it is written.
pub fn pieces(text: &str) -> Vec<(Token, &str)> {
    let all = tokens(text).unwrap_or_default().into_iter();
    all.filter(|(token, _)| *token != Token::End).map(|(token, place)| (token, &text[place])).collect()
}

/// Whether a `name` stands in the `text` of a condition or a formula, bare or in quotes.
pub fn mentions(text: &str, name: &str) -> bool {
    pieces(text).iter().any(|(_, written)| fold(written.trim_matches(['"', '\''])) == fold(name))
}

/// The `text` of a condition with each name `from` changed to `to`, where it is the name of a `sort` of thing.
pub fn renamed(text: &str, sort: Sort, from: &str, to: &str) -> String {
    let (mut changed, mut copied, mut wanted) = (String::new(), 0, None);
    for (token, place) in tokens(text).unwrap_or_default() {
        let is_it = fold(text[place.clone()].trim_matches(['"', '\''])) == fold(from);
        let fact = FACTS.iter().find(|fact| matches!(&token, Token::Word(word) if word == fact.name));
        match token {
            Token::Word(_) | Token::Quoted if is_it && wanted == Some(sort) => {
                let quote = if to.contains('\'') { '"' } else { '\'' };
                changed += &format!("{}{quote}{to}{quote}", &text[copied..place.start]);
                copied = place.end;
            }
            Token::Word(word) if word == "and" || word == "or" => wanted = None,
            Token::Sign(")") => wanted = None,
            // The last fact says what kind of name comes next.
            _ => wanted = fact.map(|fact| fact.takes().unwrap_or(fact.sort)).or(wanted),
        }
    }
    changed + &text[copied..]
}

/// The tokens of `text` with their places. The last is `End`.
pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Range<usize>)>, Fault> {
    let mut found = Vec::new();
    let mut start = 0;
    loop {
        let rest = text[start..].trim_start_matches(is_blank);
        start = text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            found.push((Token::End, start..start));
            return Ok(found);
        };
        let fault = |length: usize, cause: String, fix: &str| Fault(start..start + length, cause, fix.to_owned());
        let run_of = |belongs: fn(char) -> bool| rest.find(|letter| !belongs(letter)).unwrap_or(rest.len());
        let (token, length) = if let Some(sign) = SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            (Token::Sign(sign), sign.len())
        } else if DASHES.contains(&first) {
            (Token::Sign("-"), first.len_utf8())
        } else if first == '"' || first == '\'' {
            let unclosed = || fault(rest.len(), "a quote is not closed".to_owned(), "close it with the same mark");
            let inside = rest[1..].find(first).ok_or_else(unclosed)?;
            (Token::Quoted, inside + 2)
        } else if first.is_ascii_digit() || first == '.' {
            let length = run_of(|letter| letter.is_ascii_digit() || letter == '.');
            let digits = &rest[..length];
            let after = rest[length..].trim_start().strip_prefix('%').unwrap_or(&rest[length..]);
            let written = &rest[..rest.len() - after.len()];
            let number = number_or_percent(written)
                .ok_or_else(|| fault(length, format!("`{digits}` is not a number"), "write it as 0.3 or 30%"))?;
            (Token::Number(number), written.len())
        } else if first.is_alphabetic() || first == '_' {
            let length = run_of(is_in_word);
            (Token::Word(fold(&rest[..length])), length)
        } else {
            let fix = match first {
                '&' => "write `and`",
                '|' => "write `or`",
                '!' => "write `not`",
                '≤' => "write `<=`",
                '≥' => "write `>=`",
                '≠' => "write `!=`",
                '×' => "write `*`",
                _ if CURLY_QUOTES.contains(&first) => "replace the curly quotes with straight ones: '",
                _ => "remove it, or put the name that it belongs to in 'quotes'",
            };
            return Err(fault(first.len_utf8(), format!("`{first}` has no meaning in a condition"), fix));
        };
        found.push((token, start..start + length));
        start += length;
    }
}
