//! The rulings: one switch for each place where the author's page is silent, or a designer may want to differ.

use super::{Character, Rating, Rules};
use crate::source::{Kind, Word, settings, words};

words! {
    pub enum Tie {
        Obeys = "obeys",
        Willful = "willful",
        Reroll = "reroll",
    }
}

words! {
    pub enum Disobeyed {
        DifferentOrder = "different-order",
        FailedRoll = "failed-roll",
    }
}

words! {
    pub enum Opening {
        Briefed = "briefed",
        Rolled = "rolled",
    }
}

words! {
    pub enum Runners {
        AtATime = "one-at-a-time",
        PerTurn = "one-per-turn",
        PerBattle = "one-per-battle",
    }
}

words! {
    pub enum StaleRunner {
        Rolls = "rolls",
        Recalled = "recalled",
    }
}

words! {
    pub enum Charged {
        Caught = "caught",
        Evades = "evades",
    }
}

words! {
    pub enum Routed {
        BrigadeBroken = "brigade-broken",
        AnyUnit = "any-unit",
    }
}

words! {
    pub enum Visit {
        Obeyed = "obeyed",
        Rolls = "rolls",
    }
}

pub(super) const MOST_FACES: u8 = 20;
pub(super) const FACES: Kind = Kind::Whole(0, MOST_FACES as i64);

settings! {
    /// The part of `[rules]` that always has a value.
    pub struct Switches {
        /// Faces of the die for obedience, elite and career rolls.
        die: u8 = "6", Kind::Whole(2, 20);
        /// What a brigadier does when his roll equals his rating.
        tie: Tie = "obeys", Kind::Word(Tie::WORDS);
        /// Added to every runner's roll. Plus is harder.
        modifier: i8 = "0", Rules::MODIFIER;
        /// Added to an elite unit's roll. Plus is harder.
        elite_modifier: i8 = "0", Rules::MODIFIER;
        /// Added to the improving roll. Plus makes a rise harder.
        rise_modifier: i8 = "0", Rules::MODIFIER;
        /// Added to the declining roll. Plus makes a fall likelier.
        decline_modifier: i8 = "0", Rules::MODIFIER;
        /// How many of the lowest natural faces always pass.
        auto_obey: u8 = "1", FACES;
        /// How many of the highest natural faces always fail.
        auto_fail: u8 = "1", FACES;
        /// On how many of the highest natural faces a Cowardly man assaults.
        coward_assault: u8 = "1", FACES;
        /// What counts as disobeying: doing something else than was sent, or any failed roll.
        disobeyed: Disobeyed = "different-order", Kind::Word(Disobeyed::WORDS);
        /// Whether opening orders simply hold, or take the runner's roll before turn 1.
        opening_orders: Opening = "briefed", Kind::Word(Opening::WORDS);
        /// How many runners each brigadier may be sent.
        runners: Runners = "one-at-a-time", Kind::Word(Runners::WORDS);
        /// Turns added to every runner's journey.
        runner_extra_turns: u8 = "0", Kind::Whole(0, 20);
        /// Whether a personal visit cancels the runners still on their way to that brigadier.
        stale_runner: StaleRunner = "rolls", Kind::Word(StaleRunner::WORDS);
        /// Whether a unit under Oppose falls back at once when it is charged.
        oppose_when_charged: Charged = "caught", Kind::Word(Charged::WORDS);
        /// Whether elite units roll to follow an order that their brigadier disobeys.
        elites: bool = "true", Kind::Flag;
        /// Whether an elite unit rolls only if it is rated above its brigadier.
        elite_must_outrank: bool = "true", Kind::Flag;
        /// A new brigadier's rating, one entry for each face of the die.
        rating_table: Vec<Rating> = "[1, 2, 3, 4, 5, 1]", Kind::List { of: &Rules::RATING, least: 1, most: 1000 };
        /// A new brigadier's character, one entry for each face of the die.
        character_table: Vec<Character> = "[cowardly, cautious, cautious, unsure, unsure, brash]",
            Kind::List { of: &Character::KIND, least: 1, most: 1000 };
        /// The highest rating.
        max_rating: Rating = "5", Rules::RATING;
        /// The highest rating of a Cowardly man.
        coward_max_rating: Rating = "4", Rules::RATING;
        /// What "his units were routed" means for the improving roll.
        routed: Routed = "brigade-broken", Kind::Word(Routed::WORDS);
        /// Whether a Brash man who disobeyed and routed the enemy takes the declining roll.
        brash_decline: bool = "false", Kind::Flag;
        /// What "routed the enemy" means for the declining roll.
        routed_enemy: Routed = "any-unit", Kind::Word(Routed::WORDS);
        /// Whether an order that the CinC gives in person is simply obeyed, or takes the roll too.
        visit: Visit = "obeyed", Kind::Word(Visit::WORDS);
    }
}
