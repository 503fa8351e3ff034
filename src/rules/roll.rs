//! The roll when a runner arrives, and the rolls of elite units that follow it.

use std::cmp::Ordering;

use super::switches::{Disobeyed, Tie};
use super::{Brigadier, Character, Conduct, Order, Rating, Rules};
use crate::source::words;

words! {
    /// Which rule decided a roll for an order.
    pub enum Verdict {
        /// A Cowardly man assaults, so as not to be thought a coward.
        SavesFace = "saves-face",
        AlwaysPasses = "always-passes",
        AlwaysFails = "always-fails",
        Below = "below",
        Above = "above",
        TiePasses = "tie-passes",
        TieFails = "tie-fails",
        /// No roll gives this. In a what-if, the brigadier is made to obey where he would not have.
        Excused = "excused",
    }
}

impl Verdict {
    pub fn passed(self) -> bool {
        matches!(self, Self::AlwaysPasses | Self::Below | Self::TiePasses | Self::Excused)
    }
}

/// What a brigadier does after his roll for an order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reception {
    pub conduct: Conduct,
    pub passed: bool,
    pub disobeyed: bool,
}

/// A brigadier about to roll for an order.
#[derive(Clone, Copy, Debug)]
pub struct OrderRoll<'a> {
    pub brigadier: Brigadier,
    /// The modifiers of the rules, the army and the brigade together. A higher one makes the roll harder.
    pub modifier: i8,
    pub rules: &'a Rules,
}

impl OrderRoll<'_> {
    /// How the `face` on the die is judged. `None` is a tie that is rolled again.
    pub fn judge(self, face: u8) -> Option<Verdict> {
        let Self { brigadier, modifier, rules } = self;
        let is_among_highest = |faces: u8| face + faces > rules.die;
        if brigadier.character == Character::Cowardly && is_among_highest(rules.coward_assault) {
            return Some(Verdict::SavesFace);
        }
        if face <= rules.auto_obey {
            return Some(Verdict::AlwaysPasses);
        }
        if is_among_highest(rules.auto_fail) {
            return Some(Verdict::AlwaysFails);
        }
        match ((i16::from(face) + i16::from(modifier)).cmp(&brigadier.rating.into()), rules.tie) {
            (Ordering::Less, _) => Some(Verdict::Below),
            (Ordering::Greater, _) => Some(Verdict::Above),
            (Ordering::Equal, Tie::Obeys) => Some(Verdict::TiePasses),
            (Ordering::Equal, Tie::Willful) => Some(Verdict::TieFails),
            (Ordering::Equal, Tie::Reroll) => None,
        }
    }

    /// The faces that can end the roll, all equally likely, each with its verdict. There is at least one.
    pub fn faces(self) -> impl Iterator<Item = (u8, Verdict)> + Clone {
        (1..self.rules.die + 1).filter_map(move |face| Some((face, self.judge(face)?)))
    }

    /// The face that ends the roll, and its verdict. `die` is called with a number of faces, and returns one counted
    /// from 0. Rerolling ties gives the same odds as one draw among the other faces, so that is what is done.
    pub fn roll(self, die: impl FnOnce(usize) -> usize) -> (u8, Verdict) {
        let tie = (self.rules.tie == Tie::Reroll)
            .then(|| (1..=self.rules.die).find(|face| self.judge(*face).is_none()))
            .flatten();
        let drawn = die(usize::from(self.rules.die) - usize::from(tie.is_some())) as u8 + 1;
        let face = drawn + u8::from(tie.is_some_and(|tie| drawn >= tie));
        (face, self.judge(face).unwrap_or(Verdict::TiePasses))
    }

    /// What the brigadier does about the order `sent`, given the `verdict` on his roll.
    pub fn receive(self, sent: Order, verdict: Verdict) -> Reception {
        let passed = verdict.passed();
        let conduct = match verdict {
            Verdict::SavesFace => Conduct::Assault,
            _ if passed => sent.into(),
            _ => self.brigadier.character.wants(),
        };
        let disobeyed = match self.rules.disobeyed {
            Disobeyed::DifferentOrder => conduct != sent,
            Disobeyed::FailedRoll => !passed,
        };
        Reception { conduct, passed, disobeyed }
    }
}

/// Whether a unit rated `elite` gets a roll of its own when its brigadier disobeys.
pub fn elite_rolls(elite: Rating, brigadier: Brigadier, rules: &Rules) -> bool {
    rules.elites && (elite > brigadier.rating || !rules.elite_must_outrank)
}

/// Whether an elite unit that rolls `face` follows the order sent, and not its brigadier.
pub fn elite_follows_order(elite: Rating, face: u8, rules: &Rules) -> bool {
    i16::from(face) + i16::from(rules.elite_modifier) <= elite.into()
}
