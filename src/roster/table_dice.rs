//! The dice of a real table: those that were thrown there and typed in, and fresh ones for the rest.

use std::collections::VecDeque;

use super::Book;
use super::entry::Die;
use super::names::flag_origin;
use crate::dice::{Luck, Pool, Stream, Total};
use crate::source::{Origin, Problem, listing};

/// The faces that one flag gave, in the order in which they are used.
#[derive(Clone, Debug)]
pub struct TypedFaces {
    faces: VecDeque<i32>,
    origin: Origin,
}

pub(super) fn with_commas<T: ToString>(faces: &[T]) -> String {
    Vec::from_iter(faces.iter().map(T::to_string)).join(",")
}

impl TypedFaces {
    pub fn new(flag: &str, faces: &[i32]) -> Self {
        Self::at(flag_origin(flag, &with_commas(faces)), faces)
    }

    pub(super) fn none() -> Self {
        Self::new("", &[])
    }

    pub(super) fn at(origin: Origin, faces: &[i32]) -> Self {
        Self { faces: faces.iter().copied().collect(), origin }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.faces.is_empty()
    }

    /// Refuses a typed die that was not used: it shows that the umpire and the program disagree on what happened.
    pub(super) fn finish(&self, why: &str) -> Result<(), Problem> {
        self.faces.front().map_or(Ok(()), |face| {
            let cause = format!("the typed {face} would go unused: {why}");
            Err(Problem::new(cause, "leave it out, or check the rest of the command").at(&self.origin))
        })
    }

    /// A player who threw a roll of `count` dice will want to throw the reroll too, so it must be typed as well.
    pub(super) fn ask_for_reroll(&self, die: Die, count: u8, why: &str) -> Result<(), Problem> {
        if !die.is_typed || !self.is_empty() {
            return Ok(());
        }
        let (dice, faces) = (if count == 1 { "that die" } else { "those dice" }, ",FACE".repeat(count.into()));
        let fix = format!("throw again, and type {dice} too, after a comma: {}{faces}", self.origin.text());
        Err(Problem::new(format!("the {} is rolled again: {why}", die.face), fix).at(&self.origin))
    }

    /// The next faces, one for each die of `pool`, unless none is left.
    fn take(&mut self, pool: &Pool) -> Result<Option<Vec<i16>>, Problem> {
        let (count, left) = (usize::from(pool.count()), self.faces.len());
        if (1..count).contains(&left) {
            let cause = format!("a roll of {pool} takes {count} dice, and this one has {left}");
            let example = with_commas(&Vec::from_iter(pool.faces().iter().cycle().take(count)));
            let fix = format!("type the face of each die and not their total, as in {example}");
            return Err(Problem::new(cause, fix).at(&self.origin));
        }
        let on_a_die = |face: i32| {
            pool.faces().iter().copied().find(|known| i32::from(*known) == face).ok_or_else(|| {
                let mut marks = Vec::from_iter(pool.faces().iter().map(i16::to_string));
                marks.dedup();
                let (cause, fix) =
                    (format!("no die of {pool} shows {face}"), format!("type {}", listing(&marks, "or")));
                let problem =
                    if pool.has_usual_faces() { no_such(face, marks.len()) } else { Problem::new(cause, fix) };
                problem.at(&self.origin)
            })
        };
        (left > 0).then(|| self.faces.drain(..count).map(on_a_die).collect()).transpose()
    }
}

fn no_such(face: i32, faces: usize) -> Problem {
    Problem::new(format!("this die has {faces} faces, and no {face}"), format!("type a face from 1 to {faces}"))
}

/// The dice of one roll as they fell.
#[derive(Clone, Debug)]
pub(super) struct Thrown {
    pub faces: Vec<i16>,
    pub total: Total,
    pub is_typed: bool,
}

impl Thrown {
    pub fn die(&self) -> Die {
        Die { face: self.total.natural.into(), is_typed: self.is_typed }
    }

    /// "2d6 shows 3 and 4", unless the total says it all.
    pub fn described(&self, pool: &Pool) -> Option<String> {
        let faces = Vec::from_iter(self.faces.iter().map(i16::to_string));
        (pool.count() > 1 || pool.plus() != 0).then(|| format!("{pool} shows {}", listing(&faces, "and")))
    }
}

pub struct TableDice(Stream);

impl TableDice {
    /// The dice for the next entry in `book`. They depend on how many entries stand, so one seed can serve a whole
    /// evening, and an entry that is undone and redone gets the same dice.
    pub fn new(seed: Option<u64>, book: &Book) -> Self {
        let place = book.standing().count() + usize::from(!book.entries.is_empty());
        let luck = seed.map_or_else(Luck::fresh, |seed| Luck::seeded(seed).nth(place as u64));
        Self(luck.stream())
    }

    pub(super) fn luck(&mut self) -> Luck {
        self.0.draw()
    }

    /// The die for a table with so many `faces`: the next typed one, or else a random one.
    pub(super) fn throw(&mut self, typed: &mut TypedFaces, faces: usize) -> Result<Die, Problem> {
        let ours = self.luck().below(faces) as i32 + 1;
        match typed.faces.pop_front() {
            None => Ok(Die { face: ours, is_typed: false }),
            Some(face) if (1..=faces as i32).contains(&face) => Ok(Die { face, is_typed: true }),
            Some(face) => Err(no_such(face, faces).at(&typed.origin)),
        }
    }

    /// The dice of `pool`: the next typed ones, or else random ones.
    pub(super) fn throw_pool(&mut self, typed: &mut TypedFaces, pool: &Pool) -> Result<Thrown, Problem> {
        let ours = (0..pool.count()).map(|_| pool.faces()[self.luck().below(pool.faces().len())]).collect();
        let (faces, is_typed) = typed.take(pool)?.map_or((ours, false), |faces| (faces, true));
        Ok(Thrown { total: pool.total_of(&faces), faces, is_typed })
    }
}
