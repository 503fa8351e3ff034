//! Looks back on a person's game. From each turn the battle is played on to its end on imagined dice, with more and
//! more of that turn as it really was. docs/play.md describes the method.

use super::game::{Game, PlayedTurn};
use super::{Engine, Size, SizedEngine};
use crate::battle::{Dice, Orders, Setup, State, View};
use crate::commander::{Intentions, Script, play_unseen, private_luck};
use crate::dice::{Luck, Purpose};
use crate::rules::BySide;

/// The person's half points in one imagined battle from one turn: with nothing of that turn known; with his own orders;
/// with the enemy's too; and with his brigadiers' rolls as well.
pub type Outlooks = [u8; 4];

impl Engine<'_> {
    /// For each of the imagined battles with these `numbers`, its outlooks from before the battle, and then from each of
    /// the `turns`.
    pub fn look_back(&mut self, game: &Game<'_>, turns: &[PlayedTurn], numbers: &[u64]) -> Vec<Vec<Outlooks>> {
        at_any_size!(&mut self.0, engine => engine.look_back(game, turns, numbers))
    }
}

impl<const W: usize> SizedEngine<'_, W> {
    fn look_back(&mut self, game: &Game<'_>, turns: &[PlayedTurn], numbers: &[u64]) -> Vec<Vec<Outlooks>> {
        let (Self { setup, state, dice: real, scripts, .. }, side) = (self, game.side);
        real.reseed(game.luck);
        state.redeploy(setup, game.staff, real, &mut Vec::new());
        let mut imagined = Imagined { setup, scripts, game, state: Box::new(state.clone()), dice: real.clone() };
        // One imagined battle has the same dice from every turn, so that only the real events set them apart.
        let luck_of = |number: &u64| game.luck.of(Purpose::Judgment).of(Purpose::Imagination).nth(*number);
        let opening = |number| {
            let [at_first, with_rolls] =
                [None, Some(&*real)].map(|rolls| imagined.play(None, &turns[0].enemy[0], luck_of(number), rolls));
            vec![[at_first, at_first, at_first, with_rolls]]
        };
        let mut all = Vec::from_iter(numbers.iter().map(opening));
        for PlayedTurn { orders, by_script, enemy: [before, after] } in turns {
            let (theirs, mut chosen) = (View::new(setup, state, side.enemy()), *orders);
            chosen[side.enemy()] =
                scripts[side.enemy()].decide_with(&theirs, private_luck(game.luck, side.enemy()), before);
            let mut expected = chosen;
            expected[side] = *by_script;
            for (outlooks, luck) in all.iter_mut().zip(numbers.iter().map(luck_of)) {
                let mut play = |orders, enemy, rolls| imagined.play(Some((state, orders)), enemy, luck, rolls);
                let at_first = play(&expected, before, None);
                let with_his = if chosen == expected { at_first } else { play(&chosen, before, None) };
                let with_both = if before == after { with_his } else { play(orders, after, None) };
                outlooks.push([at_first, with_his, with_both, play(orders, after, Some(real))]);
            }
            play_unseen(setup, state, orders, real);
        }
        all
    }
}

struct Imagined<'a, 's, const W: usize> {
    setup: &'a Setup<'s, W>,
    scripts: &'a BySide<Script<'s>>,
    game: &'a Game<'a>,
    state: Box<State<W>>,
    dice: Dice,
}

impl<const W: usize> Imagined<'_, '_, W> {
    /// The person's half points. The `first` step is a turn with its orders, or else the deployment. In that step alone
    /// his brigadiers throw as among the real `rolls`, if those are given.
    fn play(
        &mut self,
        first: Option<(&State<W>, &BySide<Orders>)>,
        enemy: &Intentions,
        luck: Luck,
        rolls: Option<&Dice>,
    ) -> u8 {
        let Self { setup, scripts, game, state, dice } = self;
        dice.reseed(luck);
        rolls.inspect(|real| dice.copy_obedience(game.side, real));
        let mut outcome = None;
        if let Some((start, orders)) = first {
            (**state).clone_from(start);
            outcome = play_unseen(setup, state, orders, dice);
        } else {
            state.redeploy(setup, game.staff, dice, &mut Vec::new());
        }
        dice.reseed(luck);
        let own = Intentions::new(setup.scenario.mind(game.side).forgoes);
        loop {
            if let Some(outcome) = outcome {
                return outcome.half_points(game.side);
            }
            let intentions = |side| if side == game.side { &own } else { enemy };
            let orders =
                BySide::new(|side| scripts[side].decide_with(&View::new(setup, state, side), luck, intentions(side)));
            outcome = play_unseen(setup, state, &orders, dice);
        }
    }
}
