//! Finds a bracket or a quote that is never closed.
//!
//! The TOML reader notices one only on a later line, and then misreads all the lines after that.

use std::ops::Range;

use super::Problem;
use super::syntax::{bare_parts, line_at, not_toml, open_quote, string_or_comment_length};

/// What is wrong, and the stretch of the text that shows it.
type Slip = (Range<usize>, Problem);

/// The first slip in `text` after which the reader's own errors mean nothing.
pub(super) fn first_unclosed(text: &str) -> Option<Slip> {
    let mut open = Vec::new();
    for part in bare_parts(text) {
        let slip = part.clone().find_map(|at| follow_bracket(text, at, &mut open));
        if let Some(slip) = slip.or_else(|| open_string(text, part.end, !open.is_empty())) {
            // A bracket that a later statement finds still open is the earlier slip.
            let end = line_at(text, slip.0.start).end;
            let is_overrun = |at: &&usize| text.get(**at..end).is_some_and(|it| it.lines().skip(1).any(is_statement));
            return Some(open.first().filter(is_overrun).map_or(slip, |at| never_closed(text, *at)));
        }
    }
    open.first().map(|at| never_closed(text, *at))
}

/// The slip in the string at `start`, if there is such a string and it is left open.
fn open_string(text: &str, start: usize, is_in_brackets: bool) -> Option<Slip> {
    let rest = &text[start..];
    let (length, is_closed) = string_or_comment_length(rest);
    let Some(mark) = ["\"\"\"", "'''"].into_iter().find(|mark| rest.starts_with(mark)) else {
        // Outside brackets, the reader finds its way again on the next line.
        return (!is_closed && is_in_brackets)
            .then(|| (start..start + length, open_quote(&text[line_at(text, start)])));
    };
    // The quotes that seem to close it may be those that open the next.
    let last_line = rest[..length].rsplit_once('\n').and_then(|(_, line)| line.strip_suffix(mark));
    let opens_the_next = last_line.is_some_and(|line| is_statement(line) && line.trim_end().ends_with('='));
    (!is_closed || opens_the_next).then(|| long_string(text, start, mark))
}

fn closer_of(opener: u8) -> u8 {
    if opener == b'[' { b']' } else { b'}' }
}

/// Takes the byte `at` into account in `open`, the positions of the brackets that are not closed yet.
fn follow_bracket(text: &str, at: usize, open: &mut Vec<usize>) -> Option<Slip> {
    let byte = text.as_bytes()[at];
    let is_closed = |opener: usize| closer_of(text.as_bytes()[opener]) == byte;
    match (byte, &open[..]) {
        (b'[' | b'{', _) => open.push(at),
        (b']' | b'}', &[.., last]) if is_closed(last) => open.truncate(open.len() - 1),
        (b']' | b'}', &[.., outer, last]) if is_closed(outer) => {
            open.truncate(open.len() - 2);
            return Some(never_closed(text, last));
        }
        (b']' | b'}', _) => {
            let cause = format!("this `{}` closes nothing", char::from(byte));
            return Some((at..at + 1, not_toml(&cause, "put back the bracket that it should close, or remove it")));
        }
        _ => {}
    }
    None
}

fn never_closed(text: &str, at: usize) -> Slip {
    let opener = text.as_bytes()[at];
    let cause = format!("this `{}` is never closed", char::from(opener));
    (at..at + 1, not_toml(&cause, &format!("add `{}` where it should end", char::from(closer_of(opener)))))
}

/// Points at where the text that opens at `start` seems to end: before the next line that looks like TOML.
fn long_string(text: &str, start: usize, mark: &str) -> Slip {
    let (mut at, mut end) = (start, start);
    for line in text[start..].split_inclusive('\n').take_while(|line| line.starts_with(mark) || !is_statement(line)) {
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            end = at + line.trim_end().len();
        }
        at += line.len();
    }
    let cause = format!("the `{mark}` on line {} is never closed", text[..start].matches('\n').count() + 1);
    (end..end, not_toml(&cause, &format!("add `{mark}` where the text ends, which seems to be here")))
}

/// Whether `line` starts as `key =` or `[heading]` does.
fn is_statement(line: &str) -> bool {
    let is_key = |key: &str| key.trim().chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
    match line.trim_start().strip_prefix('[') {
        Some(heading) => heading.trim_start_matches('[').split_once(']').is_some_and(|(key, _)| is_key(key)),
        None => line.split_once('=').is_some_and(|(key, _)| is_key(key)),
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::briefs;
    use super::super::{Node, Source};

    /// The line and the cause of each problem.
    fn problems(text: &str) -> Vec<(usize, String)> {
        let problems = Node::parse(&Source::built_in("test.toml", text)).unwrap_err();
        briefs(&problems).into_iter().map(|it| (it.line, it.cause.replace("this is not valid TOML: ", ""))).collect()
    }

    #[test]
    fn one_slip_is_one_problem_on_its_own_line() {
        for (slip, line, cause) in [
            ("a = [\n  { b = 1 },\n  { b = 2,\n]", 3, "this `{` is never closed"),
            ("a = [\n  { b = 1 },\n", 1, "this `[` is never closed"),
            ("a = [\n  'b',\n  'c]", 3, "a quote on this line is never closed"),
            ("a = infantry\"", 1, "a quote on this line is never closed"),
            ("a = infantry", 1, "text needs straight quotes"),
            ("a = [b = 1 }, 'c']", 1, "this `}` closes nothing"),
            ("a = ['b', \"c”]", 1, "this line has curly quotes"),
            ("a = '''\nIt's [long\nand ends\n\n# a note", 3, "the `'''` on line 1 is never closed"),
            ("a = \"\"\"\nOne\nb = \"\"\"\nTwo\"\"\"", 2, "the `\"\"\"` on line 1 is never closed"),
        ] {
            assert_eq!(problems(&format!("{slip}\n[next]\nd = ['e']\nf = 1")), [(line, cause.to_owned())], "{slip}");
        }
    }

    #[test]
    fn slips_above_it_are_still_reported() {
        let lines: Vec<usize> = problems("a = b\nc = [1\nd = 2\ne = ['f]\n").iter().map(|(line, _)| *line).collect();
        assert_eq!(lines, [1, 2]);
    }
}
