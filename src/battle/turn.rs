//! A battle from deployment to its outcome, phase by phase.

use super::force::Force;
use super::targeting::Picks;
use super::unit_set::UnitSet;
use super::{Event, Observer, Outcome, Relief, Staff};
use crate::dice::{Luck, Purpose};
use crate::rules::{BySide, Opening, Side};
use crate::scenario::{Scenario, Spot};

pub(super) struct Battle<'a, const W: usize> {
    pub scenario: &'a Scenario,
    pub turn: u8,
    pub forces: BySide<Force<'a, W>>,
    /// Who holds each place.
    pub holders: Vec<Option<Side>>,
    pub picks: Picks<W>,
    pub cover: Cover,
    deployment: BySide<Force<'a, W>>,
}

/// For each sector, a bit for each band that gives cover.
pub(super) struct Cover(Vec<u64>);

impl Cover {
    #[inline]
    pub fn is_on(&self, spot: Spot) -> bool {
        self.0[usize::from(spot.sector)] >> spot.band & 1 == 1
    }
}

impl<'a, const W: usize> Battle<'a, W> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let field = &scenario.field;
        let mut cover = vec![0; field.sectors.len()];
        for place in &field.places {
            cover[usize::from(place.spot.sector)] |= u64::from(place.cover) << place.spot.band;
        }
        let deployment = BySide::new(|side| Force::deploy(scenario, side));
        let (forces, holders) = (deployment.clone(), vec![None; field.places.len()]);
        Self { scenario, turn: 0, forces, holders, picks: Picks::new(), cover: Cover(cover), deployment }
    }

    pub fn fight(
        &mut self,
        luck: Luck,
        staff: &Staff,
        (side, relief): (Side, Relief),
        observer: &mut impl Observer,
    ) -> Outcome {
        self.reset(staff);
        self.forces[side].relief = relief;
        let army_luck = BySide::new(|side| luck.of(Purpose::Army).nth(side as u64));
        let command_luck = BySide::new(|side| army_luck[side].of(Purpose::Command));
        for side in Side::BOTH {
            let mut dice = army_luck[side].of(Purpose::Units).stream();
            self.forces[side].units.iter_mut().for_each(|unit| unit.luck = dice.draw());
        }
        let coins = luck.of(Purpose::Initiative);
        if self.scenario.rules.opening_orders == Opening::Rolled {
            Side::BOTH.into_iter().for_each(|side| self.roll_opening_orders(side, command_luck[side], observer));
        }
        loop {
            self.turn += 1;
            observer.see(Event::Turn(self.turn));
            for side in Side::BOTH {
                let sets = &mut self.forces[side].sets;
                [sets.moved, sets.charging, sets.charged, sets.evaded, sets.hit] = [UnitSet::EMPTY; 5];
                // Command moves no unit, so the second CinC still sees the field as the turn began.
                self.command(side, command_luck[side], observer);
            }
            let first = Side::BOTH[coins.nth(self.turn.into()).below(2)];
            observer.see(Event::Initiative(first));
            for side in [first, first.enemy()] {
                self.move_army(side, observer);
            }
            self.fire(observer);
            self.melee(observer);
            self.morale(first, observer);
            self.take_places(observer);
            if let Some(outcome) = self.outcome(observer) {
                return outcome;
            }
        }
    }

    fn reset(&mut self, staff: &Staff) {
        self.turn = 0;
        for side in Side::BOTH {
            let force = &mut self.forces[side];
            force.reset(&self.deployment[side]);
            for index in 0..force.brigades.len() {
                force.brigades[index].summons = staff.summons(self.scenario, force.brigade_id(index));
            }
        }
        self.holders.iter_mut().zip(&self.scenario.field.places).for_each(|(holder, place)| *holder = place.held_by);
    }
}
