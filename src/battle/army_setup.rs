//! What no battle changes about one army.

use super::index::{Cases, PerBrigade, PerUnit, UnitSet};
use crate::dice::Handful;
use crate::rules::{Charged, Rating, Side};
use crate::scenario::{self, Arm, Model, Scenario};
use crate::source::position_of;

/// The case of `fire::volley` in which the firer wavers.
const WHILE_WAVERING: [bool; 4] = [false, false, true, false];

#[derive(Clone, Debug)]
pub(super) struct ArmySetup<const W: usize> {
    /// In the order listed, counting through the brigades.
    pub units: PerUnit<UnitSetup, W>,
    pub brigades: PerBrigade<BrigadeSetup<W>>,
    pub cavalry: UnitSet<W>,
    pub artillery: UnitSet<W>,
    pub with_firearms: UnitSet<W>,
    /// Those that have no fire dice left once they waver.
    pub few_fire_dice: UnitSet<W>,
    pub elites: UnitSet<W>,
    pub with_objectives: UnitSet<W>,
    /// Those that never move as a stack, since one's move can change what the next finds: it may take the last room on a
    /// spot, or make an enemy evade out of `engage_range`.
    pub move_alone: UnitSet<W>,
    /// Each brigade whose objective is an exit of this army, with the position of that place.
    pub exits: Vec<(usize, usize)>,
    /// The units that differ from the one listed before them, so that the two can never be one stack.
    pub stack_starts: UnitSet<W>,
    /// The army breaks with this many units routed.
    pub breaks_at: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BrigadeSetup<const W: usize> {
    pub units: UnitSet<W>,
    /// The hits of all its units together.
    pub hits: i32,
    /// The brigade breaks with this many units routed.
    pub breaks_at: usize,
    /// The modifiers of the rules, the army and the brigade together.
    pub modifier: i8,
    /// Its position among the brigades that the rules' rows name.
    pub named_as: Option<u8>,
}

/// A unit with the numbers of its type.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct UnitSetup {
    pub brigade: u8,
    /// Its position among the scenario's types.
    pub type_index: u8,
    pub elite: Option<Rating>,
    pub arm: Arm,
    /// The bands in one move.
    pub pace: u8,
    /// 0 for a unit with no firearm.
    pub range: u8,
    pub melee: u8,
    pub impetus: u8,
    pub hits: u8,
    /// It wavers with this many hits left, or fewer.
    pub wavers_with: u8,
}

impl<const W: usize> ArmySetup<W> {
    pub fn new(scenario: &Scenario, side: Side, volleys: &[Cases<Handful>]) -> Self {
        let (mut units, mut brigades, mut stack_starts) = (Vec::new(), Vec::new(), UnitSet::EMPTY);
        let army = &scenario.armies[side];
        for (brigade, number) in army.brigades.iter().zip(0..) {
            let first = units.len();
            // An elite unit may come under another order than its neighbors.
            let are_alike = |one: &scenario::Unit, next: &scenario::Unit| {
                one.kind == next.kind && one.elite.is_none() && next.elite.is_none()
            };
            for stack in brigade.units.chunk_by(are_alike) {
                stack_starts.insert(units.len());
                units.extend(stack.iter().map(|unit| UnitSetup::new(scenario, unit, number)));
            }
            brigades.push(BrigadeSetup {
                units: (first..units.len()).collect(),
                hits: units[first..].iter().map(|unit| i32::from(unit.hits)).sum(),
                breaks_at: Model::threshold(scenario.model.brigade_breaks_at, brigade.units.len()),
                modifier: scenario.modifier(side, number.into()),
                named_as: position_of(&brigade.name, scenario.rules.names.names().brigades).map(|at| at as u8),
            });
        }
        let those =
            |counts: &dyn Fn(&UnitSetup) -> bool| (0..units.len()).filter(|unit| counts(&units[*unit])).collect();
        let has_objective = |unit: &UnitSetup| army.brigades[usize::from(unit.brigade)].objective.is_some();
        let is_room_limited = scenario.field.ground.iter().any(|ground| ground.going.room.is_some());
        let enemy_may_evade = scenario.rules.oppose_when_charged == Charged::Evades;
        Self {
            cavalry: those(&|unit| unit.arm == Arm::Cavalry),
            artillery: those(&|unit| unit.arm == Arm::Artillery),
            with_firearms: those(&UnitSetup::has_firearm),
            few_fire_dice: those(&|unit| volleys[usize::from(unit.type_index)].get(WHILE_WAVERING).dice == 0),
            elites: those(&|unit| unit.elite.is_some()),
            with_objectives: those(&has_objective),
            move_alone: those(&|unit| is_room_limited || (enemy_may_evade && has_objective(unit))),
            exits: scenario.bound_for_exits(side).collect(),
            stack_starts,
            breaks_at: Model::threshold(scenario.model.army_breaks_at, units.len()),
            units: PerUnit::new(&units),
            brigades: PerBrigade::new(&brigades),
        }
    }
}

impl UnitSetup {
    fn new(scenario: &Scenario, unit: &scenario::Unit, brigade: u8) -> Self {
        let kind = &scenario.types[unit.kind];
        Self {
            brigade,
            type_index: unit.kind as u8,
            elite: unit.elite,
            arm: kind.arm,
            pace: kind.pace,
            range: if kind.fire > 0 { kind.range } else { 0 },
            melee: kind.melee,
            impetus: kind.impetus,
            hits: kind.hits,
            wavers_with: kind.hits - Model::threshold(scenario.model.wavers_at, kind.hits.into()) as u8,
        }
    }

    pub fn has_firearm(&self) -> bool {
        self.range > 0
    }
}
