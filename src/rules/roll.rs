//! The roll when an order arrives, and the rolls of elite units that follow it.

use super::switches::{Disobeyed, Visit};
use super::{Brigadier, Conduct, ManKind, Order, Profile, Rating, Row, Rules};
use crate::dice::Total;
use crate::formula::{Fact, Facts, TOLERANCE};

/// No one adjustment moves the roll farther than this, whatever its formula gives.
const LARGEST_ADJUSTMENT: f64 = 1000.0;

/// What a result row makes the brigadier do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    Obeys,
    /// He adopts the order so many turns later, unless another reaches him first.
    Delays(u8),
    /// He does what his character wants.
    Willful,
    /// He carries on as before.
    Ignores,
    Does(Conduct),
    Reroll,
}

impl Response {
    pub fn passes(self) -> bool {
        matches!(self, Self::Obeys | Self::Delays(_))
    }
}

/// What decided a roll for an order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The result row at this position.
    Row(u8),
    /// Every throw would be rolled again, so he is willful.
    Endless,
    /// He obeys whatever the dice show: the CinC is there and needs no roll, or a what-if makes him.
    Excused,
}

impl Verdict {
    pub fn row(self, rules: &Rules) -> Option<&Row<Response>> {
        if let Self::Row(row) = self { rules.results.get(usize::from(row)) } else { None }
    }

    #[inline]
    pub fn response(self, rules: &Rules) -> Response {
        match self {
            Self::Row(row) => rules.results[usize::from(row)].then,
            Self::Endless => Response::Willful,
            Self::Excused => Response::Obeys,
        }
    }

    pub fn label(self, rules: &Rules) -> String {
        match self {
            Self::Row(row) => rules.results[usize::from(row)].label(),
            Self::Endless => "endless".to_owned(),
            Self::Excused => "excused".to_owned(),
        }
    }
}

/// What a brigadier does after his roll for an order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reception {
    /// Never `Reroll`.
    pub response: Response,
    /// What he is doing now. If he delays or ignores the order, that is what he was doing before.
    pub conduct: Conduct,
    pub passed: bool,
    /// He failed, and does something else than he was sent.
    pub strays: bool,
    /// As `rules.disobeyed` means it.
    pub disobeyed: bool,
}

impl Reception {
    /// Whether he gives his brigade no new order now.
    pub fn carries_on(self) -> bool {
        matches!(self.response, Response::Delays(_) | Response::Ignores)
    }
}

/// A brigadier about to roll for an order. Its methods take the other facts that the rules may ask for as a
/// `situation`.
#[derive(Clone, Copy, Debug)]
pub struct OrderRoll<'a> {
    pub man: ManKind,
    /// The modifiers of the rules, the army and the brigade together. A higher one makes the roll harder.
    pub modifier: i8,
    pub sent: Order,
    pub in_person: bool,
    pub rules: &'a Rules,
}

impl<'a> OrderRoll<'a> {
    /// The roll for a runner, with no modifier but that of the rules.
    pub fn new(brigadier: Brigadier, sent: Order, rules: &'a Rules) -> Self {
        Self { man: brigadier.kind(rules), modifier: rules.modifier, sent, in_person: false, rules }
    }

    /// Whether a fact comes from the situation, and not from the man, the order or the dice.
    pub fn is_of_the_situation(fact: Fact) -> bool {
        use Fact::*;
        !matches!(fact, Rating | Character | Sent | Suits | InPerson | Natural | Roll | Doubles)
    }

    pub fn brigadier(self) -> Brigadier {
        self.man.brigadier(self.rules)
    }

    #[inline]
    pub fn profile(self) -> &'a Profile {
        &self.rules.characters.profiles()[usize::from(self.man.character)]
    }

    /// The chance that a runner with this order never arrives.
    #[inline]
    pub fn runner_lost(self, situation: &impl Facts) -> f64 {
        let chance = self.rules.runner_lost.as_ref();
        chance.map_or(0.0, |chance| chance.meaning.value(&self.before_the_dice(situation)).clamp(0.0, 1.0))
    }

    /// What the adjustment at `row` adds, if it holds.
    pub fn adjustment(self, row: usize, situation: &impl Facts) -> Option<i16> {
        let (row, facts) = (&self.rules.adjustments[row], self.before_the_dice(situation));
        let rounded = |add: f64| (add + TOLERANCE).floor().clamp(-LARGEST_ADJUSTMENT, LARGEST_ADJUSTMENT) as i16;
        row.holds(&facts).then(|| rounded(row.then.meaning.value(&facts)))
    }

    /// All that is added to the dice: the modifiers, and every adjustment that holds.
    #[inline]
    pub fn added(self, situation: &impl Facts) -> i32 {
        self.added_with((0..self.rules.adjustments.len()).filter_map(|row| self.adjustment(row, situation)))
    }

    /// The same where it is known what the `adjustments` add.
    #[inline]
    pub fn added_with(self, adjustments: impl Iterator<Item = i16>) -> i32 {
        i32::from(self.modifier) + adjustments.map(i32::from).sum::<i32>()
    }

    /// The first result row that holds when the dice come to `total`.
    pub fn judge(self, total: Total, added: i32, situation: &impl Facts) -> Verdict {
        if self.in_person && self.rules.visit == Visit::Obeyed {
            return Verdict::Excused;
        }
        let facts = RollFacts { roll: self, situation, total, added };
        let row = self.rules.results.iter().position(|row| row.holds(&facts));
        Verdict::Row(row.expect("the last result row has no condition") as u8)
    }

    /// What the brigadier does about the order, if he was doing `present`. If he is willful, `whim` is called with the
    /// number of things that his character wants, and returns one counted from 0.
    #[inline(always)]
    pub fn receive(self, response: Response, present: Conduct, whim: impl FnOnce(usize) -> usize) -> Reception {
        let conduct = match response {
            Response::Obeys => self.sent.into(),
            Response::Delays(_) | Response::Ignores => present,
            Response::Willful | Response::Reroll => self.profile().wants[whim(self.profile().wants.len())],
            Response::Does(conduct) => conduct,
        };
        let passed = response.passes();
        let strays = !passed && conduct != self.sent;
        let disobeyed = match self.rules.disobeyed {
            Disobeyed::DifferentOrder => strays,
            Disobeyed::FailedRoll => !passed,
        };
        Reception { response, conduct, passed, strays, disobeyed }
    }

    /// The facts for a formula that cannot ask for the dice.
    pub(super) fn before_the_dice<F: Facts>(self, situation: &F) -> impl Facts {
        RollFacts { roll: self, situation, total: Total { natural: 0, doubles: false }, added: 0 }
    }
}

struct RollFacts<'a, 'b, F> {
    roll: OrderRoll<'a>,
    situation: &'b F,
    total: Total,
    added: i32,
}

impl<F: Facts> Facts for RollFacts<'_, '_, F> {
    fn get(&self, fact: Fact) -> f64 {
        let Self { roll, situation, total, added } = self;
        match fact {
            Fact::Rating => roll.man.rating.into(),
            Fact::Character => roll.man.character.into(),
            Fact::Sent => (Conduct::from(roll.sent) as u8).into(),
            Fact::Suits => roll.profile().wants.contains(&roll.sent.into()).into(),
            Fact::InPerson => roll.in_person.into(),
            Fact::Natural => total.natural.into(),
            Fact::Roll => (i32::from(total.natural) + added).into(),
            Fact::Doubles => total.doubles.into(),
            _ => situation.get(fact),
        }
    }
}

/// Whether a unit rated `elite` gets a roll of its own when a brigadier of this `rating` disobeys.
pub fn elite_rolls(elite: Rating, rating: Rating, rules: &Rules) -> bool {
    rules.elites && (elite > rating || !rules.elite_must_outrank)
}

/// Whether an elite unit whose dice come to `natural` follows the order sent, and not its brigadier.
pub fn elite_follows_order(elite: Rating, natural: i16, rules: &Rules) -> bool {
    natural + i16::from(rules.elite_modifier) <= elite.into()
}
