//! The end of a turn: morale, breaking, places and victory.

use super::{Referee, ground, reaches};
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
        let rear = self.ground(tested).rear(model.retreat_moves);
        let has_room = rear.len() == usize::from(self[tested].kind.pace * model.retreat_moves);
        self.note_if(!rear.is_empty(), if has_room { "recoils" } else { "has room for only part of its retreat" });
        match rear.last() {
            Some(to) if has_room => self.withdraw(tested, Gait::Recoil, *to),
            _ => self.rout(tested, RoutCause::CannotRetreat),
        }
    }

    fn test_brigade(&mut self, brigade: BrigadeId) {
        let (left, all) =
            (self.members(brigade), self.scenario.armies[brigade.side].brigades[brigade.index].units.len());
        if reaches(all - left.len(), all, self.scenario.model.brigade_breaks_at) {
            self.expect(Event::BrigadeBreaks(brigade));
            left.into_iter().for_each(|unit| self.rout(unit, RoutCause::WithBrigade));
            let headquarters = &mut self.headquarters[brigade.side];
            headquarters.posts[brigade.index].is_broken = true;
            headquarters.troops.take_if(|troops| *troops == brigade.index);
        }
    }

    /// The only way off the field, and only for a unit that is on it: so units are conserved.
    fn rout(&mut self, unit: UnitId, cause: RoutCause) {
        self.expect(Event::Rout { unit, brigade: BrigadeId { side: unit.side, index: self[unit].brigade }, cause });
        self.note(cause.word());
        self[unit].is_routed = true;
    }

    pub(super) fn take_places(&mut self) {
        let (field, reach) = (&self.scenario.field, self.scenario.model.place_reach.into());
        for (index, place) in field.places.iter().enumerate() {
            let is_near = |unit: &UnitId| ground::distance(field, self[*unit].spot, place.spot) <= reach;
            let near: Vec<Side> =
                Side::BOTH.into_iter().filter(|side| self.standing(*side).iter().any(is_near)).collect();
            match near[..] {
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
        let routed = self.pieces[side.enemy()].iter().filter(|piece| piece.is_routed).count() as u32;
        held.map(|(place, _)| place.points).sum::<u32>() + routed * u32::from(self.scenario.model.rout_points)
    }

    pub(super) fn outcome(&mut self) -> Option<Outcome> {
        let (scenario, model) = (self.scenario, &self.scenario.model);
        let routed = BySide::new(|side| self.pieces[side].iter().filter(|piece| piece.is_routed).count());
        let is_broken = |side: &Side| reaches(routed[*side], self.pieces[*side].len(), model.army_breaks_at);
        let broken: Vec<Side> = Side::BOTH.into_iter().filter(is_broken).collect();
        let points = BySide::new(|side| self.points(side));
        let ahead = Side::BOTH.into_iter().find(|side| points[*side] > points[side.enemy()]);
        let (ending, winner) = match broken[..] {
            [] if self.turn < scenario.turns => return None,
            [] => (Ending::LastTurn, ahead),
            [loser] => (Ending::ArmyBroke, Some(loser.enemy())),
            _ => (Ending::BothBroke, ahead),
        };
        broken.into_iter().for_each(|side| self.expect(Event::ArmyBreaks(side)));
        self.note(ending.word());
        self.note_if(winner.is_none(), "draw");
        self.note_if(ahead.is_some() && winner != ahead, "broken army loses though ahead");
        Some(Outcome { winner, ending, turns: self.turn, points, routed: BySide::new(|side| routed[side] as u32) })
    }
}
