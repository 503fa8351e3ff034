//! The battle as a CinC can imagine it: the field as it stands, without the enemy's secrets.

use super::orders::Orders;
use super::setup::Setup;
use super::state::State;
use super::view::View;
use crate::rules::Side;

impl<'a, const W: usize> View<'a, W> {
    pub fn setup(&self) -> &'a Setup<'a, W> {
        self.setup
    }

    pub fn side(&self) -> Side {
        self.own.side
    }

    /// A copy of the state to play on, and the orders that he expects of the enemy in this turn.
    ///
    /// He sees the enemy's runners ride, but cannot read what they carry. So `guess` is shown the field from the enemy's
    /// side, and what it wants for each brigade stands in for every order that is still sealed.
    pub fn imagine(&self, guess: impl FnOnce(&View<'_, W>) -> Orders) -> (Box<State<W>>, Orders) {
        let (mut state, enemy) = (self.state.boxed(), self.enemy.side);
        state.armies[enemy].cinc.riding_to = None;
        let mut present = self.own.cinc.wanted;
        for (order, brigade) in present.iter_mut().zip(self.enemy.brigades.as_slice()) {
            *order = brigade.conduct.lasting();
        }
        state.replace_secrets(enemy, &Orders { wanted: present, ..self.standing_orders() });
        let expected = guess(&View::new(self.setup, &state, enemy));
        state.replace_secrets(enemy, &expected);
        (state, expected)
    }
}

impl<const W: usize> State<W> {
    /// Makes all that the CinC of `side` has wanted and sent agree with `orders`.
    fn replace_secrets(&mut self, side: Side, orders: &Orders) {
        let army = &mut self.armies[side];
        army.cinc.wanted = orders.wanted;
        for (index, brigade) in army.brigades.as_mut_slice().iter_mut().enumerate() {
            // The true count would tell when he last changed his mind.
            army.cinc.attempts[index] = brigade.runners_out;
            brigade.delayed.iter_mut().for_each(|delayed| delayed.order = orders.wanted[index]);
        }
        self.runners[side].iter_mut().for_each(|runner| runner.order = orders.wanted[runner.brigade]);
    }

    /// The hits that the enemy of `side` has lost, less its own.
    pub fn lead_in_hits(&self, setup: &Setup<'_, W>, side: Side) -> i32 {
        let lost = |side: Side| self.armies[side].hits_lost(&setup.armies[side]);
        lost(side.enemy()) - lost(side)
    }
}
