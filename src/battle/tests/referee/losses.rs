//! The end of a turn: morale, breaking, places and victory.

use super::{Fate, Referee, map, reaches};
use crate::battle::{BrigadeId, Ending, Event, Gait, Outcome, RoutCause, UnitId};
use crate::rules::{BySide, Side};
use crate::source::Word;

impl Referee<'_> {
    pub(super) fn morale(&mut self, first: Side) {
        for unit in Side::BOTH.map(|side| self.standing(side)).concat() {
            if self[unit].hits == 0 {
                self.rout(unit, RoutCause::OutOfHits);
            }
        }
        for unit in [first, first.enemy()].map(|side| self.standing(side)).concat() {
            if self.wavers(unit) && self[unit].this_turn.was_hit {
                self.test_morale(unit);
            }
        }
        self.leaders_follow();
        for side in Side::BOTH {
            self.unbroken(side).into_iter().for_each(|brigade| self.test_brigade(brigade));
        }
    }

    fn test_morale(&mut self, tested: UnitId) {
        let model = &self.scenario.model;
        let (face, stands) = self.take(("morale of", tested), |event| match event {
            Event::Morale { unit, face, stands } if unit == tested && (1..=6).contains(&face) => Some((face, stands)),
            _ => None,
        });
        assert_eq!(stands, face >= model.morale, "{tested:?} rolled {face}");
        self.count_luck("morale", stands.into(), 1, f64::from(7 - model.morale) / 6.0);
        if stands {
            return self.note("stands");
        }
        let (ground, bands) = (self.ground(tested), usize::from(self[tested].kind.pace * model.retreat_moves));
        let rear = |paid| ground.rear(paid, model.retreat_moves);
        if self.step(tested, Gait::Recoil, |paid| rear(paid).last().copied().filter(|_| rear(paid).len() == bands)) {
            return self.note("recoils");
        }
        let behind = self.map.behind(tested.side, ground.from);
        self.note_if(!rear(None).is_empty(), "has room for only part of its retreat");
        self.note_if(
            behind.is_some_and(|spot| self.map.going(spot).impassable),
            "routs with its back to impassable ground",
        );
        self.note_if(behind.is_some_and(|spot| ground.is_full(spot)), "routs with its back to full ground");
        self.rout(tested, RoutCause::CannotRetreat);
    }

    fn test_brigade(&mut self, brigade: BrigadeId) {
        let (left, all) =
            (self.members(brigade), self.scenario.armies[brigade.side].brigades[brigade.index].units.len());
        let routed =
            self.pieces[brigade.side].iter().filter(|it| it.brigade == brigade.index && it.fate == Fate::Routed);
        if reaches(routed.count(), all, self.scenario.model.brigade_breaks_at) {
            self.expect(Event::BrigadeBreaks(brigade));
            left.into_iter().for_each(|unit| self.rout(unit, RoutCause::WithBrigade));
            let headquarters = &mut self.headquarters[brigade.side];
            headquarters.posts[brigade.index].fate = Fate::Routed;
            headquarters.troops.take_if(|troops| *troops == brigade.index);
        }
    }

    fn rout(&mut self, unit: UnitId, cause: RoutCause) {
        assert_eq!(self[unit].fate, Fate::OnField, "{unit:?} routs");
        self.expect(Event::Rout { unit, brigade: BrigadeId { side: unit.side, index: self[unit].brigade }, cause });
        self.note(cause.word());
        self[unit].fate = Fate::Routed;
    }

    pub(super) fn take_places(&mut self) {
        let (field, reach) = (&self.scenario.field, self.scenario.model.place_reach.into());
        for (index, place) in field.places.iter().enumerate() {
            let is_near = |unit: &UnitId| map::distance(field, self[*unit].spot, place.spot) <= reach;
            let near: Vec<Side> =
                Side::BOTH.into_iter().filter(|side| self.standing(*side).iter().any(is_near)).collect();
            match near[..] {
                _ if place.exit.is_some() => self.note_if(near.len() == 1, "exit is not taken"),
                [side] if self.holders[index] != Some(side) => {
                    self.expect(Event::Take { side, place: index });
                    self.note(if self.holders[index].is_some() { "place changes hands" } else { "place is taken" });
                    self.holders[index] = Some(side);
                }
                [_] => {}
                [] => self.note_if(self.holders[index].is_some(), "place is kept from afar"),
                _ => self.note("place is contested"),
            }
        }
    }

    pub(super) fn points(&self, side: Side) -> u32 {
        let held = self.scenario.field.places.iter().zip(&self.holders).filter(|(_, holder)| **holder == Some(side));
        let routed = self.count(side.enemy(), Fate::Routed) as u32;
        let exited = self.pieces[side].iter().filter(|piece| piece.fate == Fate::Exited);
        let exits = exited.map(|piece| &self.scenario.field.places[self.exit_of(side, piece.brigade).unwrap()]);
        let places = held.map(|(place, _)| place).chain(exits);
        places.map(|place| place.points).sum::<u32>() + routed * u32::from(self.scenario.model.rout_points)
    }

    pub(super) fn outcome(&mut self) -> Option<Outcome> {
        let (scenario, model, row) = (self.scenario, &self.scenario.model, self.victory());
        let routed = BySide::new(|side| self.count(side, Fate::Routed));
        let is_broken = |side: &Side| reaches(routed[*side], self.pieces[*side].len(), model.army_breaks_at);
        let broken: Vec<Side> = Side::BOTH.into_iter().filter(is_broken).collect();
        let is_gone = |side: &Side| self.count(*side, Fate::OnField) + self.count(*side, Fate::ToCome) == 0;
        let gone: Vec<Side> = Side::BOTH.into_iter().filter(is_gone).collect();
        let points = BySide::new(|side| self.points(side));
        let ahead = Side::BOTH.into_iter().find(|side| points[*side] > points[side.enemy()]);
        let breaks = Vec::from_iter(broken.iter().copied().map(Event::ArmyBreaks));
        let (ending, winner, events) = match (row, &broken[..]) {
            (Some(row), _) => (Ending::Victory, Some(scenario.victories[row].winner), vec![Event::Victory(row)]),
            (None, []) if !gone.is_empty() => {
                (Ending::ArmyGone, ahead, gone.into_iter().map(Event::ArmyGone).collect())
            }
            (None, []) if self.turn < scenario.turns => return None,
            (None, []) => (Ending::LastTurn, ahead, breaks),
            (None, [loser]) => (Ending::ArmyBroke, Some(loser.enemy()), breaks),
            (None, _) => (Ending::BothBroke, ahead, breaks),
        };
        events.into_iter().for_each(|event| self.expect(event));
        self.note(ending.word());
        self.note_if(winner.is_none(), "draw");
        self.note_if(row.is_some() && !broken.is_empty(), "victory row comes before a break");
        self.note_if(row.is_none() && ahead.is_some() && winner != ahead, "broken army loses though ahead");
        let (victory, routed) = (row.map(|row| row as u8), BySide::new(|side| routed[side] as u32));
        Some(Outcome { winner, ending, victory, turns: self.turn, points, routed })
    }
}
