//! What a battle does to a brigadier.

use super::{Brigadier, Character, ManKind, Row, Rules, Written};
use crate::dice::{Pool, Throw, Total};
use crate::formula::{Condition, Fact, Facts};
use crate::source::words;

/// What a brigadier did in one battle, as far as his career is concerned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Deeds {
    pub disobeyed: bool,
    pub was_routed: bool,
    pub routed_enemy: bool,
    pub won: bool,
    pub lost: bool,
    /// The battles that he has served in, counting this one.
    pub served: u32,
}

words! {
    /// What a career row does to a brigadier.
    pub enum Fate {
        Rises = "rises",
        Falls = "falls",
        /// He takes another character, and his rating is cut to its cap.
        Becomes = "becomes",
        /// A newly rolled man takes his post, and no later row is tried.
        Replaced = "replaced",
    }
}

words! {
    /// The author's two career rolls. Under other rules, each stands for all the rows that do what it does.
    pub enum CareerRoll {
        Improving = "improving",
        Declining = "declining",
    }
}

impl CareerRoll {
    pub fn fate(self) -> Fate {
        match self {
            Self::Improving => Fate::Rises,
            Self::Declining => Fate::Falls,
        }
    }

    /// Whether a brigadier of this character may ever earn it.
    pub fn is_open_to(self, character: Character, rules: &Rules) -> bool {
        rules.careers.iter().any(|row| row.then.fate == self.fate() && row.is_open_to(character, rules))
    }
}

/// What a career row does once it is earned.
#[derive(Clone, Debug)]
pub struct Career {
    pub fate: Fate,
    /// The character that he becomes, if that is his fate.
    pub becomes: Option<Character>,
    pub dice: Pool,
    /// With none, there is no roll.
    pub passes: Option<Written<Condition>>,
}

impl Career {
    pub(super) fn roll_reads(&self, counts: &impl Fn(Fact) -> bool) -> bool {
        self.passes.as_ref().is_some_and(|passes| passes.meaning.reads(counts))
    }

    /// What is added to its dice. `rules.modifier` and the adjustments are for the roll for an order alone.
    pub fn modifier(&self, rules: &Rules) -> i8 {
        match self.fate {
            Fate::Rises => rules.rise_modifier,
            Fate::Falls => rules.decline_modifier,
            Fate::Becomes | Fate::Replaced => 0,
        }
    }

    /// Whether its roll passes when the dice come to `total`.
    pub fn is_passed(&self, total: Total, man: Brigadier, deeds: Deeds, rules: &Rules) -> bool {
        let facts = CareerFacts { man: man.kind(rules), deeds, total, modifier: self.modifier(rules) };
        self.passes.as_ref().is_none_or(|passes| passes.meaning.holds(&facts))
    }

    /// The holder of the post once it has passed. A rating that is at its cap, or at 1, stays there.
    pub fn after(&self, man: Brigadier, rules: &Rules, newcomer: impl FnOnce() -> Brigadier) -> Brigadier {
        let character = self.becomes.unwrap_or(man.character);
        let rating = match self.fate {
            Fate::Rises => man.rating + 1,
            Fate::Falls => man.rating - 1,
            Fate::Becomes => man.rating,
            Fate::Replaced => return newcomer(),
        };
        Brigadier { rating: rating.clamp(1, character.cap(rules)), character }
    }
}

impl Row<Career> {
    pub fn is_earned(&self, man: Brigadier, deeds: Deeds, rules: &Rules) -> bool {
        let no_dice = Total { natural: 0, doubles: false };
        self.holds(&CareerFacts { man: man.kind(rules), deeds, total: no_dice, modifier: 0 })
    }

    /// Whether a brigadier of this character may ever earn it.
    pub fn is_open_to(&self, character: Character, rules: &Rules) -> bool {
        let known = |fact| (fact == Fact::Character).then(|| rules.characters.position(character) as f64);
        self.when.as_ref().is_none_or(|when| when.meaning.settled_by(&known) != Some(false))
    }
}

struct CareerFacts {
    man: ManKind,
    deeds: Deeds,
    total: Total,
    modifier: i8,
}

impl Facts for CareerFacts {
    fn get(&self, fact: Fact) -> f64 {
        let Self { man, deeds, total, modifier } = *self;
        match fact {
            Fact::Rating => man.rating.into(),
            Fact::Character => man.character.into(),
            Fact::Disobeyed => deeds.disobeyed.into(),
            Fact::Routed => deeds.was_routed.into(),
            Fact::RoutedEnemy => deeds.routed_enemy.into(),
            Fact::Won => deeds.won.into(),
            Fact::Lost => deeds.lost.into(),
            Fact::Served => deeds.served.into(),
            Fact::Natural => total.natural.into(),
            Fact::Roll => (total.natural + i16::from(modifier)).into(),
            Fact::Doubles => total.doubles.into(),
            _ => unreachable!("a career row is refused if it asks for {fact:?}"),
        }
    }
}

/// A career row that was earned, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lesson {
    /// The row's position.
    pub row: usize,
    pub fate: Fate,
    /// `None` if the row has no roll.
    pub throw: Option<Throw>,
    /// Whether its fate befell him. A man at his cap passes, and stays as he was.
    pub passed: bool,
    pub before: Brigadier,
    pub after: Brigadier,
}

impl Lesson {
    /// A newcomer may be just like the man whom he replaces.
    pub fn changed_anything(&self) -> bool {
        self.after != self.before || self.is_replacement()
    }

    pub fn is_replacement(&self) -> bool {
        self.passed && self.fate == Fate::Replaced
    }

    pub fn is_promotion(&self) -> bool {
        self.fate == Fate::Rises && self.changed_anything()
    }
}

impl Brigadier {
    /// Tries every career row in order, each on the man as he then stands. `throw` is called with a row's position and
    /// its dice.
    pub fn learn(
        &mut self,
        deeds: Deeds,
        rules: &Rules,
        mut throw: impl FnMut(usize, &Pool) -> Throw,
        mut newcomer: impl FnMut() -> Brigadier,
    ) -> Vec<Lesson> {
        let mut lessons: Vec<Lesson> = Vec::new();
        for (position, row) in rules.careers.iter().enumerate() {
            if lessons.last().is_some_and(Lesson::is_replacement) || !row.is_earned(*self, deeds, rules) {
                continue;
            }
            let (career, before) = (&row.then, *self);
            let throw = career.passes.as_ref().map(|_| throw(position, &career.dice));
            let passed = throw.is_none_or(|throw| career.is_passed(throw.total, before, deeds, rules));
            if passed {
                *self = career.after(before, rules, &mut newcomer);
            }
            lessons.push(Lesson { row: position, fate: career.fate, throw, passed, before, after: *self });
        }
        lessons
    }
}
