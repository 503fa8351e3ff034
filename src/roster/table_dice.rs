//! The dice of a real table: those that were thrown there and typed in, and fresh ones for the rest.

use std::collections::VecDeque;

use super::Book;
use super::entry::Die;
use super::names::flag_origin;
use crate::dice::{Luck, Stream};
use crate::source::{Origin, Problem};

/// The faces that one flag gave, in the order in which they are used.
#[derive(Clone, Debug)]
pub struct TypedFaces {
    faces: VecDeque<u16>,
    origin: Origin,
}

impl TypedFaces {
    pub fn new(flag: &str, faces: &[u16]) -> Self {
        let written: Vec<String> = faces.iter().map(ToString::to_string).collect();
        Self::at(flag_origin(flag, &written.join(",")), faces)
    }

    pub(super) fn at(origin: Origin, faces: &[u16]) -> Self {
        Self { faces: faces.iter().copied().collect(), origin }
    }

    /// Refuses a typed die that was not used: it shows that the umpire and the program disagree on what happened.
    pub(super) fn finish(&self, why: &str) -> Result<(), Problem> {
        self.faces.front().map_or(Ok(()), |face| {
            let cause = format!("the typed {face} would go unused: {why}");
            Err(Problem::new(cause, "leave it out, or check the rest of the command").at(&self.origin))
        })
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

    /// The next typed face, or else a random one.
    pub(super) fn throw(&mut self, typed: &mut TypedFaces, faces: usize) -> Result<Die, Problem> {
        let ours = self.0.draw().below(faces) as u16 + 1;
        match typed.faces.pop_front() {
            None => Ok(Die { face: ours, is_typed: false }),
            Some(face) if (1..=faces).contains(&face.into()) => Ok(Die { face, is_typed: true }),
            Some(face) => {
                let cause = format!("this die has {faces} faces, and no {face}");
                Err(Problem::new(cause, format!("type a face from 1 to {faces}")).at(&typed.origin))
            }
        }
    }

    /// Throws until `judge` accepts a face. Returns the rejected dice, the accepted one, and what `judge` made of it.
    pub(super) fn throw_until<T>(
        &mut self,
        typed: &mut TypedFaces,
        faces: usize,
        why_again: &str,
        judge: impl Fn(u16) -> Option<T>,
    ) -> Result<(Vec<Die>, Die, T), Problem> {
        let mut again = Vec::new();
        loop {
            let die = self.throw(typed, faces)?;
            match judge(die.face) {
                Some(meaning) => return Ok((again, die, meaning)),
                // A player who threw the first die will want to throw the reroll too, so the program asks for it.
                None if die.is_typed && typed.faces.is_empty() => {
                    let fix =
                        format!("throw again, and type that die too, after a comma: {},FACE", typed.origin.text());
                    let cause = format!("the {} is rolled again: {why_again}", die.face);
                    return Err(Problem::new(cause, fix).at(&typed.origin));
                }
                None => again.push(die),
            }
        }
    }
}
