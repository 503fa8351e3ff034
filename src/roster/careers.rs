//! Each man's ratings battle by battle, leaving out the entries that were undone.

use std::collections::{HashMap, HashSet};

use super::Book;
use super::entry::{BrigadierChange, EntryKind};
use super::names::key;
use crate::rules::{Character, Rating};
use crate::source::Problem;

/// The limit on men times battles. Even a short history can make that product very large.
const MOST_RATINGS: usize = 250_000;

/// A man's rating at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingAt {
    /// How many battles had been fought.
    pub battle: usize,
    pub rating: Rating,
    /// Whether the rating came from a hand edit after that battle.
    pub by_hand: bool,
}

#[derive(Debug)]
pub struct Career {
    pub army: String,
    pub name: String,
    pub character: Character,
    /// His rating when he joined, after each battle since, and after each hand edit. Never empty.
    pub stages: Vec<RatingAt>,
    pub has_left: bool,
    /// The number of the last entry that named this man.
    entry: u32,
}

#[derive(Debug, Default)]
pub struct Careers {
    pub battles: usize,
    pub men: Vec<Career>,
}

impl Career {
    /// His first rating and his last.
    pub fn ends(&self) -> (Rating, Rating) {
        (self.stages[0].rating, self.stages[self.stages.len() - 1].rating)
    }

    pub fn gain(&self) -> i16 {
        i16::from(self.ends().1) - i16::from(self.ends().0)
    }

    fn follow(&mut self, change: BrigadierChange<'_>, event: EntryKind, entry: u32, battle: usize) {
        (self.has_left, self.entry) = (change.after.is_none(), entry);
        let Some(now) = change.after else { return };
        self.character = now.character;
        match self.stages.last_mut() {
            Some(last) if event == EntryKind::Battle => last.rating = now.rating,
            Some(last) if last.rating == now.rating => {}
            _ => self.stages.push(RatingAt { battle, rating: now.rating, by_hand: event != EntryKind::Recruit }),
        }
    }
}

impl Careers {
    /// Refuses a `book` whose careers are too many or too long to chart.
    pub fn check_size(book: &Book) -> Result<(), Problem> {
        let lines = book.entries.iter().flat_map(|entry| &entry.lines);
        let men = lines.map(|line| key(&line.army, &line.name)).collect::<HashSet<_>>().len();
        let battles = book.standing().filter(|entry| entry.event == EntryKind::Battle).count();
        if men * battles > MOST_RATINGS {
            let cause = format!("{men} men in {battles} battles are over the limit of {MOST_RATINGS} ratings to chart");
            return Err(Problem::new(
                cause,
                "open the history in your spreadsheet, or move it away to start a new one",
            ));
        }
        Ok(())
    }

    pub fn of(book: &Book) -> Self {
        let (mut careers, mut places, undone) = (Self::default(), HashMap::new(), book.undone());
        for entry in book.entries.iter().filter(|entry| !undone.contains(&entry.number)) {
            if entry.event == EntryKind::Battle {
                careers.battles += 1;
                for man in careers.men.iter_mut().filter(|man| !man.has_left) {
                    man.stages.push(RatingAt { battle: careers.battles, rating: man.ends().1, by_hand: false });
                }
            }
            for change in entry.changes() {
                let key = key(change.army, change.name);
                let man: Option<&mut Career> = places.get(&key).map(|place: &usize| &mut careers.men[*place]);
                // Undone entries were skipped above, so the undo itself matters only if a hand edit came between the
                // two.
                let is_edited =
                    |undone| change.before == change.after || man.as_ref().is_some_and(|it| it.entry > undone);
                if !entry.undoes.is_none_or(is_edited) {
                    continue;
                }
                match (man, change.after) {
                    (Some(man), _) => man.follow(change, entry.event, entry.number, careers.battles),
                    (None, Some(brigadier)) => {
                        places.insert(key, careers.men.len());
                        careers.men.push(Career {
                            army: change.army.to_owned(),
                            name: change.name.to_owned(),
                            character: brigadier.character,
                            stages: vec![RatingAt {
                                battle: careers.battles,
                                rating: brigadier.rating,
                                by_hand: false,
                            }],
                            has_left: false,
                            entry: entry.number,
                        });
                    }
                    (None, None) => {}
                }
            }
        }
        careers
    }
}
