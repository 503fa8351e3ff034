//! Each man's ratings battle by battle, leaving out the entries that were undone.

use std::collections::{HashMap, HashSet};

use super::Book;
use super::entry::{BrigadierChange, EntryKind, HistoryEntry, LineOutcome};
use super::names::{NameKey, key};
use crate::rules::{Brigadier, Character, Rating};
use crate::source::{Problem, fold};

/// The limit on men times battles. Even a short history can make that product very large.
const MOST_RATINGS: usize = 250_000;

/// A man's rating at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingAt {
    /// How many battles had been fought, by any armies.
    pub battle: usize,
    /// How many of them counted for this man.
    pub fought: usize,
    pub rating: Rating,
    /// Whether the rating came from a hand edit after that battle.
    pub by_hand: bool,
}

#[derive(Debug)]
pub struct Career {
    pub army: String,
    pub name: String,
    pub character: Character,
    /// His rating when he joined, after each battle of his army since, and after each hand edit. Never empty.
    pub stages: Vec<RatingAt>,
    pub has_left: bool,
    /// Each battle that gave him another character, with that character.
    pub became: Vec<(usize, Character)>,
    /// The battle after which he was replaced, and by whom.
    pub replaced: Option<(usize, String)>,
    /// The man whose post he took.
    pub succeeds: Option<String>,
    /// The number of the last entry that named this man.
    entry: u32,
}

#[derive(Debug, Default)]
pub struct Careers {
    pub battles: usize,
    pub men: Vec<Career>,
    /// The armies that battles name, each with how often it had each `ArmyOutcome`.
    pub armies: Vec<(String, [usize; 3])>,
}

impl Career {
    /// His first rating and his last.
    pub fn ends(&self) -> (Rating, Rating) {
        (self.stages[0].rating, self.stages[self.stages.len() - 1].rating)
    }

    pub fn gain(&self) -> i16 {
        i16::from(self.ends().1) - i16::from(self.ends().0)
    }

    /// How many battles counted for him.
    pub fn fought(&self) -> usize {
        self.stages[self.stages.len() - 1].fought
    }

    fn follow(&mut self, change: BrigadierChange<'_>, event: EntryKind, entry: u32, battle: usize) {
        (self.has_left, self.entry) = (change.after.is_none(), entry);
        let Some(now) = change.after else { return };
        self.replaced = None;
        self.character = now.character;
        let fought = self.fought();
        match self.stages.last_mut() {
            Some(last) if event == EntryKind::Battle && last.battle == battle => last.rating = now.rating,
            Some(last) if last.rating == now.rating => {}
            _ => {
                self.stages.push(RatingAt { battle, fought, rating: now.rating, by_hand: event != EntryKind::Recruit })
            }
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

    fn add_battle(&mut self, entry: &HistoryEntry) {
        self.battles += 1;
        for man in self.men.iter_mut().filter(|man| !man.has_left && entry.is_battle_of(&man.army)) {
            let (fought, rating) = (man.fought() + 1, man.ends().1);
            man.stages.push(RatingAt { battle: self.battles, fought, rating, by_hand: false });
        }
        for (army, outcome) in &entry.armies {
            let at = self.armies.iter().position(|(known, _)| fold(known) == fold(army)).unwrap_or(self.armies.len());
            if at == self.armies.len() {
                self.armies.push((army.clone(), [0; 3]));
            }
            self.armies[at].1[*outcome as usize] += 1;
        }
    }

    /// Follows what the lines of a battle did besides moving ratings. `places` has where each man's career is.
    fn add_fates(&mut self, entry: &HistoryEntry, places: &HashMap<NameKey, usize>) {
        for (at, line) in entry.lines.iter().enumerate() {
            let Some(man) = places.get(&key(&line.army, &line.name)).map(|place| &mut self.men[*place]) else {
                continue;
            };
            match (line.outcome, line.before, line.after) {
                (LineOutcome::Becomes, _, Some(now)) => man.became.push((self.battles, now.character)),
                (LineOutcome::Replaced, Some(last), _) => {
                    // Earlier rows of this battle may have changed him first.
                    man.character = last.character;
                    man.stages.last_mut().into_iter().for_each(|stage| stage.rating = last.rating);
                    let successor = entry.lines.get(at + 1).map(|next| next.name.clone());
                    man.replaced = successor.map(|name| (self.battles, name));
                }
                _ => {}
            }
        }
    }

    pub fn of(book: &Book) -> Self {
        let (mut careers, mut places, undone) = (Self::default(), HashMap::new(), book.undone());
        for entry in book.entries.iter().filter(|entry| !undone.contains(&entry.number)) {
            let is_battle = entry.event == EntryKind::Battle;
            if is_battle {
                careers.add_battle(entry);
            }
            for change in entry.changes() {
                let key = key(change.army, change.name);
                // A successor is a new man, even under the name of one who has left.
                let place = places.get(&key).filter(|_| !(is_battle && change.succeeds.is_some()));
                let man: Option<&mut Career> = place.map(|place: &usize| &mut careers.men[*place]);
                // Undone entries were skipped above, so the undo itself matters only if a hand edit came between the
                // two.
                let is_edited =
                    |undone| change.before == change.after || man.as_ref().is_some_and(|it| it.entry > undone);
                if !entry.undoes.is_none_or(is_edited) {
                    continue;
                }
                match (man, change.after) {
                    (Some(man), _) => man.follow(change, entry.event, entry.number, careers.battles),
                    (None, Some(Brigadier { rating, character })) => {
                        places.insert(key, careers.men.len());
                        careers.men.push(Career {
                            army: change.army.to_owned(),
                            name: change.name.to_owned(),
                            character,
                            stages: vec![RatingAt { battle: careers.battles, fought: 0, rating, by_hand: false }],
                            has_left: false,
                            became: Vec::new(),
                            replaced: None,
                            succeeds: change.succeeds.map(str::to_owned),
                            entry: entry.number,
                        });
                    }
                    (None, None) => {}
                }
            }
            if is_battle {
                careers.add_fates(entry, &places);
            }
        }
        careers
    }
}
