//! Looks back on a person's game. From each turn the battle is played on to its end on imagined dice, with more and
//! more of that turn as it really was. docs/play.md describes the method.

use super::game::{Game, PlayedTurn};
use super::{Engine, Size, SizedEngine};
use crate::battle::{Dice, Orders, State, View};
use crate::commander::{Intentions, play_unseen, private_luck};
use crate::dice::{Luck, Purpose};
use crate::rules::BySide;

/// The person's half points in one imagined battle from one turn: with nothing of that turn known; with his own orders;
/// with the enemy's too; and with his brigadiers' rolls as well.
pub type Outlooks = [u8; 4];

impl Engine<'_> {
    /// For each of the imagined battles with these `numbers`, its outlooks from each of the `turns`.
    pub fn look_back(&mut self, game: &Game<'_>, turns: &[PlayedTurn], numbers: &[u64]) -> Vec<Vec<Outlooks>> {
        at_any_size!(&mut self.0, engine => engine.look_back(game, turns, numbers))
    }
}

impl<const W: usize> SizedEngine<'_, W> {
    fn look_back(&mut self, game: &Game<'_>, turns: &[PlayedTurn], numbers: &[u64]) -> Vec<Vec<Outlooks>> {
        let (Self { setup, state, dice: real, scripts, .. }, side) = (self, game.side);
        real.reseed(game.luck);
        state.redeploy(setup, game.staff, real, &mut Vec::new());
        let (mut copy, mut dice) = (Box::new(state.clone()), real.clone());
        let own = Intentions::new(setup.scenario.mind(side).forgoes);
        let mut play_on = |from: &State<W>,
                           orders: &BySide<Orders>,
                           enemy: &Intentions,
                           luck: Luck,
                           rolls: Option<&Dice>| {
            (*copy).clone_from(from);
            dice.reseed(luck);
            rolls.inspect(|real| dice.copy_obedience(side, real));
            let mut outcome = play_unseen(setup, &mut copy, orders, &dice);
            dice.reseed(luck);
            loop {
                if let Some(outcome) = outcome {
                    return outcome.half_points(side);
                }
                let decide = |it| {
                    scripts[it].decide_with(&View::new(setup, &copy, it), luck, if it == side { &own } else { enemy })
                };
                let orders = BySide::new(decide);
                outcome = play_unseen(setup, &mut copy, &orders, &dice);
            }
        };
        let mut all = vec![Vec::new(); numbers.len()];
        for PlayedTurn { orders, by_script, enemy: [before, after] } in turns {
            let (theirs, mut chosen) = (View::new(setup, state, side.enemy()), *orders);
            chosen[side.enemy()] =
                scripts[side.enemy()].decide_with(&theirs, private_luck(game.luck, side.enemy()), before);
            let mut expected = chosen;
            expected[side] = *by_script;
            for (outlooks, number) in all.iter_mut().zip(numbers) {
                // One imagined battle has the same dice from every turn, so that only the real events set them apart.
                let luck = game.luck.of(Purpose::Judgment).of(Purpose::Imagination).nth(*number);
                let at_first = play_on(state, &expected, before, luck, None);
                let with_his = if chosen == expected { at_first } else { play_on(state, &chosen, before, luck, None) };
                let with_both = if before == after { with_his } else { play_on(state, orders, after, luck, None) };
                outlooks.push([at_first, with_his, with_both, play_on(state, orders, after, luck, Some(real))]);
            }
            play_unseen(setup, state, orders, real);
        }
        all
    }
}
