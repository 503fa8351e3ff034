//! One who watches two thinkers, knows both their minds, and has no part in the battle.

use super::Thinker;
use super::imagination::{Imagination, play_unseen};
use crate::battle::{Dice, Setup, State, View};
use crate::commander::private_luck;
use crate::dice::{Luck, Purpose};
use crate::rules::{BySide, Side};
use crate::stats::Mean;

/// What he makes of one turn, once both CinCs have decided.
pub struct TurnReview {
    /// The first army's half points, if both keep to what they now intend.
    pub half_points: u32,
    /// By how many half points each CinC's choice beats his next best, if he had one.
    pub choices: BySide<Option<Mean>>,
}

impl TurnReview {
    /// Each figure comes from this many battles, on dice that had no part in any choice.
    pub const BATTLES: u32 = 64;

    /// `luck` is that of the real battle.
    pub fn of<const W: usize>(
        setup: &Setup<'_, W>,
        state: &State<W>,
        thinkers: &BySide<Thinker<'_>>,
        luck: Luck,
    ) -> Self {
        let view = |side| View::new(setup, state, side);
        let fresh = |luck: Luck| luck.of(Purpose::Judgment).nth(view(Side::First).turn().into());
        Self {
            half_points: half_points(setup, state, thinkers, fresh(luck)),
            choices: BySide::new(|side| lead_of_choice(&thinkers[side], &view(side), fresh(private_luck(luck, side)))),
        }
    }
}

fn dice_of_each_battle(thinker: &Thinker<'_>, luck: Luck) -> impl Iterator<Item = Luck> {
    (0..TurnReview::BATTLES).take_while(|_| !thinker.interrupt.is_raised()).map(move |battle| luck.nth(battle.into()))
}

/// A choice is judged by what its CinC knew, so these battles are imagined as he would imagine them.
fn lead_of_choice<const W: usize>(thinker: &Thinker<'_>, view: &View<'_, W>, luck: Luck) -> Option<Mean> {
    let (next_best, mut imagination) = (thinker.next_best.as_ref()?, Imagination::new(view, &thinker.scripts, luck));
    let lead = |dice| {
        imagination.roll_dice(dice);
        let [chosen, other] = [&thinker.intentions, next_best].map(|it| i64::from(imagination.play(it).half_points));
        chosen - other
    };
    Some(dice_of_each_battle(thinker, luck).map(lead).collect())
}

fn half_points<const W: usize>(
    setup: &Setup<'_, W>,
    start: &State<W>,
    thinkers: &BySide<Thinker<'_>>,
    luck: Luck,
) -> u32 {
    let (mut state, mut dice) = (Box::new(start.clone()), Dice::new(setup, luck));
    let play = |luck: Luck| {
        dice.reseed(luck);
        (*state).clone_from(start);
        loop {
            let orders = BySide::new(|side| {
                let Thinker { scripts, intentions, .. } = &thinkers[side];
                scripts[side].decide_with(&View::new(setup, &state, side), luck, intentions)
            });
            if let Some(outcome) = play_unseen(setup, &mut state, &orders, &dice) {
                return u32::from(outcome.half_points(Side::First));
            }
        }
    };
    dice_of_each_battle(&thinkers[Side::First], luck).map(play).sum()
}
