//! Who rose and who sank at a real table, and under which rulings.

use crate::roster::{Book, Career};

/// The men who are rated higher than they began.
pub fn risen(men: &[Career]) -> Vec<&Career> {
    men.iter().filter(|man| man.gain() > 0).collect()
}

/// The men who are rated lower than they began.
pub fn sunk(men: &[Career]) -> Vec<&Career> {
    men.iter().filter(|man| man.gain() < 0).collect()
}

/// The men to whom a battle gave another character.
pub fn changed_character(men: &[Career]) -> Vec<&Career> {
    men.iter().filter(|man| !man.became.is_empty()).collect()
}

/// The men whom a battle cost their post.
pub fn replaced(men: &[Career]) -> Vec<&Career> {
    men.iter().filter(|man| man.replaced.is_some()).collect()
}

/// Up to `most` men whose ratings moved furthest, from the largest gain to the largest loss.
pub fn most_moved(men: &[Career], most: usize) -> Vec<&Career> {
    most_moved_by(men, most, Career::gain)
}

fn most_moved_by<T>(men: &[T], most: usize, gain: impl Fn(&T) -> i16) -> Vec<&T> {
    let mut men: Vec<&T> = men.iter().collect();
    men.sort_by_key(|man| -gain(man).abs());
    men.truncate(most);
    men.sort_by_key(|man| -gain(man));
    men
}

/// The rulings under which the dice fell, as the history writes them, where they are not those in force now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PastRulings<'a> {
    Throughout(&'a str),
    ChangedInPlay { latest: &'a str },
}

impl<'a> PastRulings<'a> {
    pub fn of(book: &'a Book) -> Option<Self> {
        Self::among(book.standing().map(|entry| entry.rulings.as_str()).collect(), &book.written_rulings())
    }

    /// `used` has the rulings of each entry in order.
    fn among(mut used: Vec<&'a str>, in_force: &str) -> Option<Self> {
        used.dedup();
        match used[..] {
            [] => None,
            [only] => (only != in_force).then_some(Self::Throughout(only)),
            [.., latest] => Some(Self::ChangedInPlay { latest }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_who_moved_most_are_kept_whichever_way_they_went() {
        assert_eq!(most_moved_by(&[1, -3, 0, 2, -1], 3, |gain| *gain), [&2, &1, &-3]);
    }

    #[test]
    fn past_rulings_are_worth_saying_unless_they_were_always_those_of_today() {
        assert_eq!(PastRulings::among(vec![], "new"), None);
        assert_eq!(PastRulings::among(vec!["new", "new"], "new"), None);
        assert_eq!(PastRulings::among(vec!["old", "old"], "new"), Some(PastRulings::Throughout("old")));
        assert_eq!(PastRulings::among(vec!["old", "new"], "new"), Some(PastRulings::ChangedInPlay { latest: "new" }));
    }
}
