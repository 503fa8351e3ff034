//! What became of each brigade in one battle, and what came of each act of disobedience.

use std::cmp::Ordering;

use crate::battle::{BrigadeId, Event, UnitId};
use crate::rules::{BySide, Side};
use crate::scenario::Scenario;
use crate::study::replay::{Replay, WhatIf};

/// How the man's army would have done had he obeyed: `Greater` is better.
pub fn had_he_obeyed(WhatIf { real, twin, brigade }: &WhatIf<'_>) -> Ordering {
    twin.outcome.half_points(brigade.side).cmp(&real.outcome.half_points(brigade.side))
}

/// One brigade's battle. It is *wayward* from when its brigadier disobeys until it is under the wanted order again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BrigadeAftermath {
    /// Turn 0 stands for the opening order.
    pub disobeyed_in: Vec<u8>,
    is_wayward: bool,
    pub wayward_turns: u32,
    pub wayward_hits_dealt: u32,
    pub wayward_hits_taken: u32,
    pub broke_in: Option<u8>,
    /// Those that have hits left, on the field or not.
    pub units_left: usize,
    pub units_exited: usize,
    /// `None` if it started on the field, or never came.
    pub arrived_in: Option<u8>,
}

#[derive(Clone, Debug)]
pub struct Aftermath {
    pub brigades: BySide<Vec<BrigadeAftermath>>,
    /// The hits that each army's unrouted units have left, at the start and at the end of each turn.
    pub strength: BySide<Vec<u32>>,
    units: BySide<Vec<UnitHits>>,
    turn: u8,
}

#[derive(Clone, Copy, Debug)]
struct UnitHits {
    brigade: BrigadeId,
    left: u8,
}

impl Aftermath {
    pub fn of(replay: &Replay<'_>) -> Self {
        Self::after(replay.scenario, &replay.events)
    }

    fn after(scenario: &Scenario, events: &[Event]) -> Self {
        let (brigades, strength, units) = Default::default();
        let mut aftermath = Self { brigades, strength, units, turn: 0 };
        for (side, army) in scenario.armies.iter() {
            for (index, brigade) in army.brigades.iter().enumerate() {
                let hits = brigade.units.iter().map(|unit| scenario.types[unit.kind].hits);
                aftermath.units[side].extend(hits.map(|left| UnitHits { brigade: BrigadeId { side, index }, left }));
                aftermath.brigades[side]
                    .push(BrigadeAftermath { units_left: brigade.units.len(), ..Default::default() });
            }
        }
        events.iter().for_each(|event| aftermath.follow(*event));
        aftermath.note_strength();
        aftermath
    }

    fn note_strength(&mut self) {
        for side in Side::BOTH {
            self.strength[side].push(self.units[side].iter().map(|unit| u32::from(unit.left)).sum());
        }
    }

    fn brigade(&mut self, brigade: BrigadeId) -> &mut BrigadeAftermath {
        &mut self.brigades[brigade.side][brigade.index]
    }

    fn brigade_of(&mut self, unit: UnitId) -> &mut BrigadeAftermath {
        self.brigade(self.units[unit.side][unit.index].brigade)
    }

    fn take_hits(&mut self, unit: UnitId, hits: u8) {
        let left = &mut self.units[unit.side][unit.index].left;
        let are_its_last = (1..=hits).contains(left);
        *left = left.saturating_sub(hits);
        self.brigade_of(unit).units_left -= usize::from(are_its_last);
    }

    fn follow(&mut self, event: Event) {
        let turn = self.turn;
        match event {
            Event::Turn(next) => {
                self.note_strength();
                self.turn = next;
            }
            Event::Roll { brigade, is_opening, reception, .. } => {
                let brigade = self.brigade(brigade);
                brigade.is_wayward = reception.disobeyed;
                brigade.disobeyed_in.extend(reception.disobeyed.then_some(if is_opening { 0 } else { turn }));
            }
            Event::Stance { brigade, wanted, conduct } => {
                let brigade = self.brigade(brigade);
                brigade.is_wayward &= conduct != wanted;
                brigade.wayward_turns += u32::from(brigade.is_wayward);
            }
            Event::Fire { strike, .. } | Event::Melee(strike) => {
                let attacker = self.brigade_of(strike.unit);
                attacker.wayward_hits_dealt += if attacker.is_wayward { strike.hits.into() } else { 0 };
                let defender = self.brigade_of(strike.target);
                defender.wayward_hits_taken += if defender.is_wayward { strike.hits.into() } else { 0 };
                self.take_hits(strike.target, strike.hits);
            }
            Event::Rout { unit, .. } => self.take_hits(unit, u8::MAX),
            Event::BrigadeBreaks(brigade) => self.brigade(brigade).broke_in = Some(turn),
            Event::Due { brigade, comes: true, .. } => self.brigade(brigade).arrived_in = Some(turn),
            Event::Exit { unit, .. } => self.brigade_of(unit).units_exited += 1,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::{RoutCause, Strike};
    use crate::dice::Luck;
    use crate::rules::{Chance, Conduct, Order, Reception, Response, Verdict};
    use crate::scenario::fixtures;

    #[test]
    fn hits_are_put_down_to_disobedience_only_while_the_brigade_is_wayward() {
        let sets = ["army.*.brigade.1.units=[infantry,infantry]", "types.infantry.hits=4"];
        let scenario = fixtures::built_in("minimal", &sets);
        let brigade = BrigadeId { side: Side::First, index: 0 };
        let [own, enemy] = Side::BOTH.map(|side| UnitId { side, index: 0 });
        let strike = |unit, target, hits| Event::Melee(Strike { unit, target, dice: 4, need: 4, hits });
        let stance = |conduct| Event::Stance { brigade, wanted: Order::Hold, conduct };
        let reception = Reception {
            response: Response::Willful,
            conduct: Conduct::Assault,
            passed: false,
            strays: true,
            disobeyed: true,
        };
        let (throw, verdict, passes) = (scenario.rules.dice.throw(Luck::default()), Verdict::Endless, Chance(0));
        let events = [
            Event::Turn(1),
            Event::Roll {
                brigade,
                sent: Order::Hold,
                in_person: false,
                is_opening: false,
                throw,
                added: 0,
                verdict,
                whim: None,
                passes,
                hastened: false,
                reception,
            },
            stance(Conduct::Assault),
            strike(own, enemy, 2),
            strike(enemy, own, 1),
            Event::Turn(2),
            stance(Conduct::Hold),
            strike(enemy, own, 4),
            Event::Rout { unit: own, brigade, cause: RoutCause::OutOfHits },
            Event::BrigadeBreaks(brigade),
        ];
        let aftermath = Aftermath::after(&scenario, &events);
        let expected = BrigadeAftermath {
            disobeyed_in: vec![1],
            is_wayward: false,
            wayward_turns: 1,
            wayward_hits_dealt: 2,
            wayward_hits_taken: 1,
            broke_in: Some(2),
            units_left: 1,
            units_exited: 0,
            arrived_in: None,
        };
        assert_eq!(aftermath.brigades[Side::First][0], expected);
        let lost = aftermath.strength.0.map(|hits| hits.iter().map(|left| hits[0] - left).collect::<Vec<_>>());
        assert_eq!(lost, [[0, 1, 4], [0, 2, 2]]);
    }
}
