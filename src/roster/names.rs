//! Which man or army a name means.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Roster;
use crate::scenario::RosterMan;
use crate::source::{
    Kind, Node, Origin, Problem, Problems, Setting, Source, Value, check, fold, listing, nearest, position_of, suggest,
};

/// A man's army and name, in the form in which they are compared.
pub type NameKey = (String, String);

pub fn key(army: &str, name: &str) -> NameKey {
    (fold(army), fold(name))
}

pub fn flag_origin(flag: &str, text: &str) -> Origin {
    Origin::whole(&Source::flag(flag, text))
}

/// A name that is to be stored, held to the same standard as one in a file.
pub fn name_from_flag(flag: &str, text: &str) -> Result<String, Problems> {
    const NAMED: &[Setting] = &[Setting::required("name", Kind::NAME, "A name.")];
    let (origin, mut problems) = (flag_origin(flag, text), Problems::default());
    let mut node = Node::table(&origin);
    if let Some(slot) = node.slot("name", &origin) {
        *slot = Node::new(Value::Text(text.to_owned()), &origin);
    }
    check(&mut node, flag, NAMED, &mut problems);
    problems.finish(node.read("name"))
}

/// The words of a name, without accents or punctuation.
fn words(name: &str) -> Vec<String> {
    let bare: String = fold(name).nfd().filter(|letter| !is_combining_mark(*letter)).collect();
    bare.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A name, prepared for comparing with many others.
pub struct Spelling {
    words: Vec<String>,
    letters: Vec<char>,
    digits: String,
}

impl Spelling {
    pub fn of(name: &str) -> Self {
        let mut words = words(name);
        let letters: Vec<char> = words.concat().chars().collect();
        words.sort_unstable();
        words.dedup();
        Self { digits: letters.iter().filter(|letter| letter.is_numeric()).collect(), words, letters }
    }

    /// Whether two names differ by no more than a typo. `Brigadier 1` is no typo for `Brigadier 2`.
    pub fn is_typo_for(&self, other: &Self) -> bool {
        let allowed = (self.letters.len().min(other.letters.len()) / 4).min(2);
        !self.letters.is_empty() && self.digits == other.digits && is_within(&self.letters, &other.letters, allowed)
    }

    /// Whether two names may be one man's: they differ by a typo, or one is the other without its title.
    pub fn is_nearly(&self, other: &Self) -> bool {
        let is_part = |part: &[String], whole: &[String]| {
            !part.is_empty() && part.iter().all(|word| whole.binary_search(word).is_ok())
        };
        self.is_typo_for(other) || is_part(&self.words, &other.words) || is_part(&other.words, &self.words)
    }
}

/// Whether the edit distance is at most `slips`. Working out the full distance would take quadratic time.
fn is_within(one: &[char], other: &[char], edits: usize) -> bool {
    let same = one.iter().zip(other).take_while(|(this, that)| this == that).count();
    let (one, other) = (&one[same..], &other[same..]);
    if edits == 0 || one.is_empty() || other.is_empty() {
        return one.len().max(other.len()) <= edits;
    }
    let is_swap = matches!((one, other), ([a, b, ..], [c, d, ..]) if a == d && b == c);
    let mut skips = [(1, 1), (1, 0), (0, 1)].into_iter().chain(is_swap.then_some((2, 2)));
    skips.any(|(here, there)| is_within(&one[here..], &other[there..], edits - 1))
}

impl Roster {
    /// The man whom the argument of `flag` means: by his name, by `ARMY/NAME`, or by one word of his name.
    pub(super) fn find(&self, flag: &str, text: &str) -> Result<&RosterMan, Problem> {
        let readings = [(None, text)]
            .into_iter()
            .chain(text.match_indices('/').map(|(at, _)| (Some(&text[..at]), &text[at + 1..])));
        let is_whole: fn(&str, &str) -> bool = |asked, name| fold(asked) == fold(name);
        let is_word: fn(&str, &str) -> bool =
            |asked, name| matches!(&words(asked)[..], [word] if words(name).contains(word));
        let fitting = [is_whole, is_word].into_iter().map(|fits| {
            let is_meant = |man: &&RosterMan| {
                let mut readings = readings.clone();
                readings
                    .any(|(army, asked)| army.is_none_or(|army| is_whole(army, &man.army)) && fits(asked, &man.name))
            };
            self.men.iter().filter(is_meant).collect::<Vec<_>>()
        });
        let problem = match fitting.into_iter().find(|men| !men.is_empty()).unwrap_or_default()[..] {
            [man] => return Ok(man),
            [] => self.nobody(text),
            ref men @ [first, ..] => {
                let each = |man: &&RosterMan| format!("{} of {} (line {})", man.name, man.army, man.origin.line());
                let each: Vec<String> = men.iter().map(each).collect();
                Problem::new(
                    format!("`{text}` fits {} men in {}: {}", men.len(), self.name(), listing(&each, "and")),
                    format!("give his army and his whole name, as in \"{}/{}\"", first.army, first.name),
                )
            }
        };
        Err(problem.at(&flag_origin(flag, text)))
    }

    /// Like `find`, for one man or several with commas between. A name may contain a comma, so the whole text is tried
    /// first.
    pub(super) fn find_all(&self, flag: &str, text: &str) -> Result<Vec<&RosterMan>, Problem> {
        let names: Vec<&str> = text.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
        match self.find(flag, text) {
            Err(_) if names.len() > 1 => names.iter().map(|name| self.find(flag, name)).collect(),
            found => found.map(|man| vec![man]),
        }
    }

    /// Each army once, in the order of the file.
    pub fn armies(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        self.men.iter().map(|man| man.army.as_str()).filter(|army| seen.insert(fold(army))).collect()
    }

    /// The army that the argument of `flag` names, or several with commas between, as the roster spells them.
    pub(super) fn find_armies(&self, flag: &str, text: &str) -> Result<Vec<&str>, Problem> {
        let armies = self.armies();
        let find = |name: &str| {
            position_of(name, &armies).map(|at| armies[at]).ok_or_else(|| {
                let cause = format!("{} has no army `{}`", self.name(), name.trim());
                Problem::new(cause, suggest(name, &armies)).at(&flag_origin(flag, text))
            })
        };
        find(text).map(|army| vec![army]).or_else(|_| text.split(',').map(find).collect())
    }

    fn nobody(&self, text: &str) -> Problem {
        let asked = text.rsplit('/').next().unwrap_or(text);
        // One word of a name is enough to find a man, so each word is compared too.
        let likeness = |man: &RosterMan| {
            let forms = [vec![man.name.clone()], words(&man.name)].concat();
            nearest(asked, &forms).map_or(0.0, |(likeness, _)| likeness)
        };
        let best = self.men.iter().rev().map(|man| (likeness(man), man)).max_by(|a, b| a.0.total_cmp(&b.0));
        let fix = match best {
            None => "recruit him first, with `idiots roster recruit`".to_owned(),
            Some(_) if text.contains(',') => {
                "name one man here, and repeat the flag or the command for each".to_owned()
            }
            Some((_, man)) => format!("the nearest is `{}` of {}, on line {}", man.name, man.army, man.origin.line()),
        };
        Problem::new(format!("no man in {} is called `{text}`", self.name()), fix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::fixtures::seeded;

    proptest::proptest! {
        #![proptest_config(seeded(3000))]
        #[test]
        fn edits_are_counted_as_the_full_distance_counts_them(one in "[abc]{0,6}", other in "[abc]{0,6}", edits in 0..3_usize) {
            let [these, those] = [&one, &other].map(|name| name.chars().collect::<Vec<_>>());
            assert_eq!(is_within(&these, &those, edits), strsim::osa_distance(&one, &other) <= edits);
        }
    }
}
