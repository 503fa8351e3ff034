//! The odds of a brigadier's roll, counted once for every man who could lead a brigade.

use crate::odds::Faces;
use crate::rules::{Brigadier, Character, Conduct, Order, OrderRoll, Rating};
use crate::source::Word;

/// The equally likely faces of one man's roll.
#[derive(Clone, Copy, Debug, Default)]
pub struct RollOdds {
    pub faces: u8,
    /// Those that pass, whatever the order sent.
    pub passing: u8,
    by_conduct: [[u8; Conduct::ALL.len()]; Order::ALL.len()],
}

impl RollOdds {
    fn of(order_roll: OrderRoll<'_>) -> Self {
        let all = Faces::of(order_roll);
        let count = |sent, conduct| all.count(order_roll, sent, |reception| reception.conduct == conduct).0 as u8;
        let by_conduct = |sent: Order| std::array::from_fn(|conduct| count(sent, Conduct::ALL[conduct]));
        let (passing, faces) = all.passing();
        Self { faces, passing, by_conduct: std::array::from_fn(|sent| by_conduct(Order::ALL[sent])) }
    }

    /// The faces on which he does `conduct` when he is sent `sent`.
    pub fn giving(&self, sent: Order, conduct: Conduct) -> u8 {
        self.by_conduct[sent as usize][conduct as usize]
    }
}

/// By rating from 1, and then by character.
#[derive(Clone, Debug)]
pub struct OddsTable(Vec<[RollOdds; Character::ALL.len()]>);

impl OddsTable {
    pub fn new<'a>(max_rating: Rating, order_roll: impl Fn(Brigadier) -> Option<OrderRoll<'a>>) -> Self {
        let odds =
            |rating, character| order_roll(Brigadier { rating, character }).map(RollOdds::of).unwrap_or_default();
        Self((1..=max_rating).map(|rating| std::array::from_fn(|at| odds(rating, Character::ALL[at]))).collect())
    }

    #[inline(always)]
    pub fn of(&self, man: Brigadier) -> &RollOdds {
        &self.0[usize::from(man.rating) - 1][man.character as usize]
    }
}
