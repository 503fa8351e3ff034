//! A battle from deployment to its outcome, phase by phase.

use super::dossier::Dossier;
use super::fire::Volleys;
use super::force::Force;
use super::melee::MeleeNeeds;
use super::picks::PickRoom;
use super::places::Places;
use super::undrawn::UndrawnRoom;
use super::unit_set::UnitSet;
use super::view::View;
use super::{Event, Observer, Outcome, Relief, Staff};
use crate::dice::{Luck, Purpose};
use crate::rules::{BySide, Opening, Side};
use crate::scenario::Scenario;

pub(super) struct Battle<'a, const W: usize> {
    pub scenario: &'a Scenario,
    pub turn: u8,
    pub forces: BySide<Force<'a, W>>,
    pub places: Places,
    /// Room that each phase uses afresh.
    pub undrawn_room: UndrawnRoom<W>,
    pub pick_room: PickRoom<W>,
    /// For each type of unit.
    pub volleys: Vec<Volleys>,
    pub melee_needs: MeleeNeeds,
    pub dossiers: BySide<Vec<Dossier<'a>>>,
    deployment: Box<BySide<Force<'a, W>>>,
}

impl<'a, const W: usize> Battle<'a, W> {
    /// Never inlined, so that a small battle does not take the stack that the largest needs.
    #[inline(never)]
    pub fn new(scenario: &'a Scenario) -> Box<Self> {
        let deployment = Box::new(BySide::new(|side| Force::deploy(scenario, side)));
        let mut battle = Box::new(Self {
            scenario,
            turn: 0,
            forces: (*deployment).clone(),
            places: Places::new(scenario),
            undrawn_room: UndrawnRoom::new(),
            pick_room: PickRoom::EMPTY,
            dossiers: BySide::default(),
            volleys: scenario.types.iter().map(|kind| Volleys::new(kind, &scenario.model)).collect(),
            melee_needs: MeleeNeeds::new(&scenario.model),
            deployment,
        });
        battle.dossiers = BySide::new(|side| {
            let views = (0..battle.forces[side].brigades.len()).map(|index| View::new(&battle, side, index));
            views.map(|view| Dossier::new(scenario, side, &view)).collect()
        });
        battle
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
        let lots = BySide::new(|side| self.forces[side].deal_luck(army_luck[side].of(Purpose::Units)));
        let coins = luck.of(Purpose::Initiative);
        if self.scenario.rules.opening_orders == Opening::Rolled {
            Side::BOTH.into_iter().for_each(|side| self.roll_opening_orders(side, command_luck[side], observer));
        }
        loop {
            self.turn += 1;
            observer.see(Event::Turn(self.turn));
            for side in Side::BOTH {
                let sets = &mut self.forces[side].sets;
                [sets.moved, sets.charging, sets.charged, sets.evaded, sets.shaken] = [UnitSet::EMPTY; 5];
                // Command moves no unit, so the second CinC still sees the field as the turn began.
                self.command(side, command_luck[side], observer);
            }
            let first = Side::BOTH[coins.nth(self.turn.into()).below(2)];
            observer.see(Event::Initiative(first));
            for side in [first, first.enemy()] {
                self.move_army(side, lots[side], observer);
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
            force.reset(&self.deployment[side], &self.scenario.field);
            for index in 0..force.brigades.len() {
                let summons = staff.summons(self.scenario, force.brigade_id(index));
                let brigade = &mut force.brigades[index];
                (brigade.summons, brigade.faces) =
                    (summons, summons.map(|summons| self.dossiers[side][index].faces(summons)).unwrap_or_default());
            }
        }
        self.places.reset();
    }
}
