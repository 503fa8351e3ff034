//! What one CinC knows as a turn begins.

use super::army_setup::ArmySetup;
use super::index::BrigadeSet;
use super::orders::Orders;
use super::phases::sending::{aides_at_hand, check_runner};
use super::phases::victory::points;
use super::setup::Setup;
use super::state::{ArmyState, State};
use crate::formula::Holder;
use crate::rules::{Order, Side};

/// All that a commander is given. Its methods show the field and his own army's affairs. They never show the dice, a
/// relief, or what the enemy's CinC wants and has sent.
pub struct View<'a, const W: usize> {
    pub(super) setup: &'a Setup<'a, W>,
    pub(super) state: &'a State<W>,
    pub(super) own_setup: &'a ArmySetup<W>,
    pub(super) own: &'a ArmyState<W>,
    pub(super) enemy: &'a ArmyState<W>,
}

impl<'a, const W: usize> View<'a, W> {
    #[inline]
    pub fn new(setup: &'a Setup<'a, W>, state: &'a State<W>, side: Side) -> Self {
        let (own, enemy) = (&state.armies[side], &state.armies[side.enemy()]);
        Self { setup, state, own_setup: &setup.armies[side], own, enemy }
    }

    pub fn turn(&self) -> u8 {
        self.state.turn
    }

    /// Those that are on the field, and so can be sent orders. One that is still to come, or has left, is not among them.
    pub fn unbroken_brigades(&self) -> BrigadeSet {
        self.own.unbroken
    }

    /// The brigade that he leads himself, and so cannot ride away from.
    pub fn personal_troops(&self) -> Option<usize> {
        self.own.cinc.troops
    }

    /// The brigadier toward whom he rode last turn without getting there.
    pub fn riding_to(&self) -> Option<usize> {
        self.own.cinc.riding_to
    }

    /// Whether the rules let him send a runner to `brigade` now.
    #[inline]
    pub fn may_send_runner(&self, brigade: usize) -> bool {
        check_runner(&self.setup.scenario.rules, self.own, brigade).is_ok()
    }

    /// Whether a brigadier has accepted this `order`, and will adopt it after a delay.
    #[inline(never)]
    pub fn is_delaying(&self, brigade: usize, order: Order) -> bool {
        self.own.brigades.as_slice().get(brigade).and_then(|it| it.delayed).is_some_and(|it| it.order == order)
    }

    /// How many more runners he can send now, if his aides are limited.
    #[inline]
    pub fn aides_at_hand(&self) -> Option<usize> {
        aides_at_hand(self.setup.scenario, self.own)
    }

    pub(super) fn holder(&self, place: usize) -> Holder {
        match [self.own, self.enemy].map(|army| self.state.places_held[army.side].has(place)) {
            [true, _] => Holder::Us,
            [false, true] => Holder::Enemy,
            [false, false] => Holder::Nobody,
        }
    }

    /// His army's points less the enemy's, if the battle ended now.
    #[inline(never)]
    pub fn lead_in_points(&self) -> f64 {
        let points = |army: &ArmyState<W>| f64::from(points(self.setup.scenario, self.state, army.side));
        points(self.own) - points(self.enemy)
    }

    /// How many of an army's units have routed.
    pub fn units_routed(&self, side: Side) -> usize {
        self.state.armies[side].units_routed()
    }

    /// Whether he has such a brigade, and it has broken.
    pub fn has_broken(&self, brigade: usize) -> bool {
        brigade < self.own.brigades.len() && self.own.has_broken(brigade)
    }

    /// The orders of a CinC who wants what he wanted last turn, and neither rides nor sends a runner.
    #[inline]
    pub fn standing_orders(&self) -> Orders {
        Orders { wanted: self.own.cinc.wanted, ride_to: None, runners_to: BrigadeSet::EMPTY }
    }
}
