//! `playtest`: is this a good game, when the players think?
//!
//! It plays many `Game`s: the scenario under different players, with an option forgone, or with other men. All have the
//! same dice. Each `Question` rests on one or two of them, and they are played further only while it is open.

mod drama;
mod game;
mod question;
mod rule_use;
mod tally;

pub use drama::{DECIDED_AT, Drama, LEADS_AT};
pub use game::{Game, Variant};
pub use question::{Flaw, Question, Status, Subject, Verdict};
pub use rule_use::RuleInForce;
pub use tally::GameTally;

use crate::rules::{Brigadier, Character, Side};
use crate::scenario::{CincOption, LEAST_THINKING, MOST_THINKING, Scenario, USUAL_THINKING};
use crate::source::Word;
use crate::stats::{Estimate, Mean, Merge};
use crate::trials::{Stop, Trials};

/// The questions are asked when these parts of the most battles have been fought: a quarter, a half and all.
const LOOKS: [u64; 3] = [4, 2, 1];
/// An open question is given up before the last look, if it would take this many times the most battles.
const OUT_OF_REACH: u64 = 4;

/// A CinC's `thinking` against an `enemy` who has a quarter as much, and the game in which he has no more than the enemy.
#[derive(Clone, Copy, Debug)]
pub struct SkillLevel {
    pub thinking: u32,
    pub enemy: u32,
    pub with_edge: Variant,
    as_equals: Variant,
}

#[derive(Clone, Debug)]
pub struct Playtest<'a> {
    pub scenario: &'a Scenario,
    /// The army of which the dearer questions are asked.
    pub side: Side,
    pub seed: u64,
    /// The most battles of any one game.
    pub most: u64,
    /// That of a CinC who thinks.
    pub thinking: u32,
    pub rules: Vec<RuleInForce>,
    pub games: Vec<Game>,
    pub questions: Vec<Question>,
    /// When both think.
    pub drama: Drama,
}

impl<'a> Playtest<'a> {
    pub fn new(scenario: &'a Scenario, side: Side, seed: u64, most: u64) -> Self {
        let stated = Side::BOTH.into_iter().map(|side| scenario.mind(side).thinking).max();
        let thinking = stated.filter(|thinking| *thinking >= LEAST_THINKING).unwrap_or(USUAL_THINKING);
        let (rules, games, questions) = (RuleInForce::all(scenario), Vec::new(), Vec::new());
        let mut playtest =
            Self { scenario, side, seed, most, thinking, rules, games, questions, drama: Drama::default() };
        playtest.questions = Question::all(&playtest);
        let of_questions = playtest.questions.iter().flat_map(|question| question.games()).map(|variant| (variant, 0));
        let mut planned = playtest.games_for_tables();
        planned.extend(of_questions);
        for (variant, fewest) in planned {
            if playtest.games.iter().all(|game| game.variant != variant) {
                playtest.games.push(Game::new(scenario, side, thinking, variant, fewest));
            }
        }
        playtest
    }

    /// The games that the tables show whatever is found, each with its battles. The dearer a battle, the fewer.
    fn games_for_tables(&self) -> Vec<(Variant, u64)> {
        let part = |divisor: u64| self.most.div_ceil(divisor);
        let mut games = vec![(Variant::Scripts, self.most), (Variant::BothThink, part(2))];
        games.extend(Side::BOTH.map(|side| (Variant::Thinks(side), part(2))));
        for level in self.levels_of_skill() {
            let battles = if level.thinking > self.thinking { part(8) } else { part(2) };
            games.extend([level.with_edge, level.as_equals].map(|variant| (variant, battles)));
        }
        let men = Vec::from_iter(self.scenario.rules.men().filter(|_| self.has_brigadiers()));
        games.extend(men.iter().map(|man| (Variant::ScriptedMen(*man), self.most)));
        // The ratings between the lowest and the highest settle no question, so they share one game's battles.
        games.extend(men.iter().map(|man| (Variant::Men(*man), part(men.len() as u64 / 2 + 1))));
        games
    }

    /// Those that a CinC can have, and at which a quarter is still enough to think.
    pub fn levels_of_skill(&self) -> impl Iterator<Item = SkillLevel> {
        let levels = [self.thinking.div_ceil(16), self.thinking.div_ceil(4), self.thinking, self.thinking * 4];
        levels.into_iter().filter(|level| (4 * LEAST_THINKING..=MOST_THINKING).contains(level)).map(|thinking| {
            let enemy = thinking.div_ceil(4);
            let as_equals = if enemy == self.thinking { Variant::BothThink } else { Variant::Skill(enemy, enemy) };
            SkillLevel { thinking, enemy, with_edge: Variant::Skill(thinking, enemy), as_equals }
        })
    }

    /// What his edge gains him at a `level`, battle by battle.
    pub fn gain_of_skill(&self, level: SkillLevel) -> Option<Estimate> {
        let leads = self.tally(level.with_edge).winners.leads_over(&self.tally(level.as_equals).winners, self.side);
        leads.collect::<Mean>().difference_of(2, 1)
    }

    fn has_brigadiers(&self) -> bool {
        self.scenario.armies[self.side].brigadiers().next().is_some()
    }

    /// What the army's CinC can do, and so could forgo. He can forgo only one thing.
    pub fn options(&self) -> Vec<CincOption> {
        let army = &self.scenario.armies[self.side];
        let delivers = self.has_brigadiers() && !army.strategy.is_perfect();
        let is_his = |option: &&CincOption| match option {
            CincOption::Ride => delivers && army.cinc.troops.is_none(),
            CincOption::Runner => delivers && army.cinc.aides != Some(0),
            CincOption::Assault | CincOption::Oppose | CincOption::Hold => true,
            CincOption::Withdraw => self.scenario.rules.withdraw.is_on,
        };
        CincOption::ALL.iter().filter(is_his).filter(|_| army.cinc.mind.forgoes.is_none()).copied().collect()
    }

    /// The lowest and the highest rated man of each character that has more than one rating.
    fn extremes(&self) -> Vec<[Brigadier; 2]> {
        let rules = &self.scenario.rules;
        let pair = |character: Character| [1, character.cap(rules)].map(|rating| Brigadier { rating, character });
        rules.characters.iter().map(pair).filter(|[low, high]| low != high && self.has_brigadiers()).collect()
    }

    pub fn fight(mut self, trials: &Trials) -> Result<Self, Stop> {
        let mut is_open = vec![true; self.questions.len()];
        for divisor in LOOKS {
            let (count, open) =
                (self.most.div_ceil(divisor), self.questions.iter().zip(&is_open).filter(|(_, is)| **is));
            let needed = Vec::from_iter(open.flat_map(|(question, _)| question.games()));
            let goal = |game: &Game, count: u64| {
                let for_questions = if needed.contains(&game.variant) { count } else { 0 };
                game.fewest.min(count).max(for_questions).max(game.battles())
            };
            trials.expect(self.games.iter().map(|game| goal(game, self.most)).sum());
            let ranges = Vec::from_iter(self.games.iter().map(|game| game.battles() + 1..goal(game, count) + 1));
            let mut tallies = vec![GameTally::default(); self.games.len()];
            trials.run_each(
                &ranges,
                |game, batch| GameTally::of(&self, &self.games[game], batch),
                |game, tally| {
                    tallies[game].merge(tally);
                    Ok(())
                },
            )?;
            self.games.iter_mut().zip(tallies).for_each(|(game, tally)| game.tally.merge(tally));
            let is_worth_more = |question: &Question| match self.verdict(question).status {
                // The first look is too rough to give anything up.
                Status::Open { needs } => divisor == LOOKS[0] || needs.is_some_and(|it| it <= OUT_OF_REACH * self.most),
                Status::Found | Status::Cleared => false,
            };
            is_open = self.questions.iter().map(is_worth_more).collect();
        }
        self.drama = Drama::of(&self.tally(Variant::BothThink).watched);
        Ok(self)
    }

    /// `None` for a game that is no part of this playtest.
    pub fn game(&self, variant: Variant) -> Option<&Game> {
        self.games.iter().find(|game| game.variant == variant)
    }

    /// The tally of a game that every playtest has, or that one of its questions rests on.
    pub fn tally(&self, variant: Variant) -> &GameTally {
        &self.game(variant).expect("the game is planned with its question").tally
    }

    /// How many intervals must hold together: one for each question at each look.
    fn intervals(&self) -> u64 {
        (self.questions.len() * LOOKS.len()) as u64
    }

    /// Whether an onlooker reviews each turn of a battle. That doubles its cost, so he sees only the first few.
    fn is_reviewed(&self, variant: Variant, number: u64) -> bool {
        variant == Variant::BothThink && number <= self.most.div_ceil(4)
    }
}
