//! A person's game: one battle of a run with him in command of one army, and the review of it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::replay::Replay;
use crate::battle::{Dismissal, Event, Outcome, Staff};
use crate::commander::{Choice, Interrupt};
use crate::dice::Luck;
use crate::engine::{Engine, Game, Help, Outlooks, Played};
use crate::rules::{Conduct, Side};
use crate::scenario::{Army, Scenario};
use crate::source::{Word, words};
use crate::stats::{Estimate, Mean, Merge, merge_fields};
use crate::trials::{Stop, Trials};

pub struct Play<'a> {
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub number: u64,
    pub side: Side,
    pub staff: Staff,
    luck: Luck,
}

words! {
    /// What moves the chance of winning in a turn, in the order in which it happens.
    pub enum Cause {
        Choices = "choices",
        Enemy = "enemy",
        Rolls = "rolls",
        OtherDice = "other_dice",
    }
}

const CAUSES: usize = Cause::ALL.len();

/// Half points, over the imagined battles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct ReviewSums {
    /// Before the battle, and as each turn began.
    chances: Vec<Mean>,
    /// What each cause added in each turn, and in the whole game.
    changes: Vec<[Mean; CAUSES]>,
    totals: [Mean; CAUSES],
}
merge_fields!(ReviewSums: chances, changes, totals);

pub struct Review<'a> {
    pub replay: Replay<'a>,
    pub side: Side,
    thinkers_turns: Vec<usize>,
    /// For each turn, what he chose and what his scripts would have.
    choices: Vec<[Choice; 2]>,
    /// For each turn, whether the enemy changed his mind.
    surprises: Vec<bool>,
    sums: ReviewSums,
}

impl<'a> Play<'a> {
    /// Battle `number` of the run with this `seed`.
    pub fn new(scenario: &'a Scenario, seed: u64, number: u64, side: Side) -> Self {
        let (luck, mut staff) = (Luck::seeded(seed).battle(number), Staff::default());
        staff.appoint(scenario, luck);
        Self { scenario, seed, number, side, staff, luck }
    }

    fn game<'g>(&'g self, choices: &'g [Choice]) -> Game<'g> {
        Game { side: self.side, luck: self.luck, staff: &self.staff, choices }
    }

    pub fn play(&self, choices: &[Choice], help: Help, interrupt: &Interrupt) -> Played {
        Engine::new(self.scenario).play(&self.game(choices), help, interrupt)
    }

    /// His choices in a game, with any that a thinker made for him.
    pub fn choices_in(&self, played: &Played) -> Vec<[Choice; 2]> {
        let choice = |orders| Choice::of(orders, self.scenario.armies[self.side].brigades.len());
        played.turns.iter().map(|turn| [&turn.orders[self.side], &turn.by_script].map(choice)).collect()
    }

    /// A game that ended in this `outcome`, as a battle to tell.
    pub fn replay(&self, played: &Played, outcome: Outcome) -> Replay<'a> {
        let Self { scenario, seed, number, luck, .. } = *self;
        Replay {
            scenario,
            seed,
            number,
            campaign: None,
            staff: self.staff.clone(),
            events: played.events.clone(),
            outcome,
            luck,
        }
    }

    /// Each figure comes from so many imagined `battles`. In the `thinkers_turns`, a thinker chose in his place.
    pub fn review(
        &self,
        played: &Played,
        outcome: Outcome,
        thinkers_turns: Vec<usize>,
        battles: u64,
        trials: &Trials,
    ) -> Result<Review<'a>, Stop> {
        let (mut sums, turns) = (ReviewSums::default(), &played.turns);
        trials.expect(battles);
        trials.run(
            1..battles + 1,
            |batch| {
                let imagined = Engine::new(self.scenario).look_back(&self.game(&[]), turns, &Vec::from_iter(batch));
                let mut sums = ReviewSums::default();
                imagined.iter().for_each(|outlooks| sums.add(outlooks, outcome.half_points(self.side)));
                sums
            },
            |batch| {
                sums.merge(batch);
                Ok(())
            },
        )?;
        let (replay, surprises) =
            (self.replay(played, outcome), turns.iter().map(|it| it.has_enemy_changed_his_mind()).collect());
        Ok(Review { replay, side: self.side, thinkers_turns, choices: self.choices_in(played), surprises, sums })
    }
}

impl ReviewSums {
    /// One imagined battle. Its steps lead from the first outlook to the real `result`, so the parts always add up.
    fn add(&mut self, turns: &[Outlooks], result: u8) {
        self.chances.resize_with(turns.len(), Mean::default);
        self.changes.resize_with(turns.len(), Default::default);
        let mut totals = [0; CAUSES];
        for (turn, outlooks) in turns.iter().enumerate() {
            self.chances[turn].add(outlooks[0]);
            let next = turns.get(turn + 1).map_or(result, |next| next[0]);
            for (cause, before) in outlooks.iter().enumerate() {
                let change = i64::from(*outlooks.get(cause + 1).unwrap_or(&next)) - i64::from(*before);
                self.changes[turn][cause].add(change);
                totals[cause] += change;
            }
        }
        self.totals.iter_mut().zip(totals).for_each(|(sum, total)| sum.add(total));
    }
}

impl Review<'_> {
    pub fn army(&self) -> &Army {
        &self.replay.scenario.armies[self.side]
    }

    pub fn battles(&self) -> u64 {
        self.sums.totals[0].count()
    }

    /// His score: 0, ½ or 1.
    pub fn result(&self) -> f64 {
        f64::from(self.replay.outcome.half_points(self.side)) / 2.0
    }

    /// Turn 0 is before the battle. It is left out if nothing happened then that moved his chance.
    pub fn turns(&self) -> RangeInclusive<usize> {
        usize::from(self.sums.changes[0].iter().all(Mean::is_all_zero))..=self.choices.len()
    }

    /// What he chose in a turn, and what his scripts would have.
    pub fn choices_in(&self, turn: usize) -> Option<&[Choice; 2]> {
        self.choices.get(turn.checked_sub(1)?)
    }

    /// Whether a thinker chose in his place in a turn.
    pub fn is_thinkers(&self, turn: usize) -> bool {
        self.thinkers_turns.contains(&turn)
    }

    /// Each of his brigades on the field, with what it was doing as a turn began.
    pub fn doing_in(&self, turn: usize) -> Vec<(usize, Conduct)> {
        let of_his = |event| match event {
            Event::Want { brigade, conduct, .. } if brigade.side == self.side => Some((brigade.index, conduct)),
            _ => None,
        };
        self.events_in(turn).filter_map(of_his).collect()
    }

    /// His chance as a turn began. A draw counts half.
    pub fn chance(&self, turn: usize) -> Option<Estimate> {
        self.sums.chances[turn].share_of(2)
    }

    pub fn change(&self, turn: usize, cause: Cause) -> Option<Estimate> {
        let sum = &self.sums.changes[turn][cause as usize];
        if self.is_idle(turn, cause) { Some(Estimate::exact(0.0)) } else { sum.difference_of(2, 1) }
    }

    /// A cause can gain or lose a whole victory in every turn, so its total may pass 1.
    pub fn total(&self, cause: Cause) -> Option<Estimate> {
        if self.turns().all(|turn| self.is_idle(turn, cause)) {
            return Some(Estimate::exact(0.0));
        }
        self.sums.totals[cause as usize].difference_of_any_size(2)
    }

    /// Whether a cause is known to have done nothing in a turn.
    fn is_idle(&self, turn: usize, cause: Cause) -> bool {
        match cause {
            Cause::Choices => self.choices_in(turn).is_none_or(|[his, scripted]| his == scripted),
            Cause::Enemy => turn == 0 || !self.surprises[turn - 1],
            // A brigade that comes on in an imagined battle may roll where none did in the real one.
            Cause::Rolls => {
                self.orders_that_arrived(turn).next().is_none() && self.sums.changes[turn][cause as usize].is_all_zero()
            }
            Cause::OtherDice => false,
        }
    }

    /// His brigadiers' rolls and his lost runners in a turn.
    pub fn orders_that_arrived(&self, turn: usize) -> impl Iterator<Item = Event> {
        self.events_in(turn).filter(|event| {
            matches!(event, Event::Roll { brigade, .. } | Event::Dismiss { brigade, why: Dismissal::Lost, .. } if brigade.side == self.side)
        })
    }

    /// A roll for an opening order belongs to the turn before, since it comes before any orders are given.
    pub fn events_in(&self, turn: usize) -> impl Iterator<Item = Event> {
        let mut now: usize = 0;
        self.replay.events.iter().copied().filter(move |event| {
            if let Event::Turn(number) = event {
                now = usize::from(*number);
            }
            now.saturating_sub(matches!(event, Event::Roll { is_opening: true, .. }).into()) == turn
        })
    }
}
