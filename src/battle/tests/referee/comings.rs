//! Brigades that come on late, and units that leave by an exit.

use super::ground::Ground;
use super::{Fate, Referee, least};
use crate::battle::{BrigadeId, Event, UnitId};
use crate::rules::{Opening, Side};
use crate::scenario::Spot;

impl Referee<'_> {
    pub(super) fn arrivals(&mut self) {
        // A lot says which army's come first.
        let first = match self.events.first() {
            Some(Event::Due { brigade, .. }) => brigade.side,
            _ => Side::First,
        };
        let (mut due, mut arrived) = (Vec::new(), Vec::new());
        for side in [first, first.enemy()] {
            for (index, brigade) in self.scenario.armies[side].brigades.iter().enumerate() {
                let id = BrigadeId { side, index };
                if self.post(id).fate == Fate::ToCome && brigade.arrives.unwrap().turn <= self.turn {
                    due.push(side);
                    arrived.extend(self.comes(id).then_some(id));
                }
            }
        }
        if due.contains(&first.enemy()) {
            self.count_luck("first to arrive", (first == Side::First).into(), 1, 0.5);
        }
        for side in Side::BOTH.into_iter().filter(|_| self.scenario.rules.opening_orders == Opening::Rolled) {
            self.opening_rolls(side, arrived.iter().copied().filter(|brigade| brigade.side == side).collect());
        }
    }

    fn comes(&mut self, id: BrigadeId) -> bool {
        let brigade = &self.scenario.armies[id.side].brigades[id.index];
        let (face, comes) = self.take(("a brigade that is due", id), |event| match event {
            Event::Due { brigade, face, comes } if brigade == id => Some((face, comes)),
            _ => None,
        });
        let passes = match (brigade.arrives.unwrap().needs, face) {
            (None, None) => true,
            (Some(needs), Some(face @ 1..=6)) => {
                self.count_luck("arrival", (face >= needs).into(), 1, f64::from(7 - needs) / 6.0);
                face >= needs
            }
            other => panic!("{id:?} needed and rolled {other:?}"),
        };
        let units = (0..self.pieces[id.side].len()).map(|index| UnitId { side: id.side, index });
        let units: Vec<UnitId> = units.filter(|unit| self[*unit].brigade == id.index).collect();
        let mut ground = self.ground(units[0]);
        let spots: Option<Vec<Spot>> = units.iter().map(|_| place_one(&mut ground, brigade.spot)).collect();
        assert_eq!(comes, passes && spots.is_some(), "turn {}: {id:?} rolled {face:?}", self.turn);
        self.note_if(!passes, "fails its roll to arrive");
        self.note_if(passes && !comes, "finds no room to arrive");
        for (unit, spot) in units.into_iter().zip(spots.filter(|_| comes).unwrap_or_default()) {
            self.expect(Event::Arrive { unit, spot });
            self.note(match spot == brigade.spot {
                true => "arrives",
                false if ground.enemies.contains(&brigade.spot) => "arrives beside an enemy",
                false => "arrives beside full ground",
            });
            (self[unit].spot, self[unit].fate, self.post_mut(id).fate) = (spot, Fate::OnField, Fate::OnField);
        }
        comes
    }

    /// A brigade's objective, if that is an exit of its own army.
    pub(super) fn exit_of(&self, side: Side, brigade: usize) -> Option<usize> {
        let objective = self.scenario.armies[side].brigades[brigade].objective?;
        (self.scenario.field.places[objective].exit == Some(side)).then_some(objective)
    }

    pub(super) fn exits(&mut self, side: Side, after_melee: bool) {
        for brigade in self.unbroken(side) {
            let Some(place) = self.exit_of(side, brigade.index) else { continue };
            for unit in self.members(brigade) {
                let (spot, deeds) = (self[unit].spot, self[unit].this_turn);
                let must_fight = !after_melee && deeds.quarry.or(deeds.first_charger).is_some();
                if spot == self.scenario.field.places[place].spot && !must_fight {
                    self.expect(Event::Exit { unit, place, after_melee });
                    self.note(if after_melee { "exits after melee" } else { "exits" });
                    self[unit].fate = Fate::Exited;
                }
            }
            if self.members(brigade).is_empty() {
                self.expect(Event::BrigadeGone(brigade));
                self.post_mut(brigade).fate = Fate::Exited;
                let troops = self.headquarters[side].troops.take_if(|troops| *troops == brigade.index);
                self.note_if(troops.is_some(), "personal troops leave their CinC");
            }
        }
    }
}

/// The spot on which one more unit comes on, which then counts among the friends.
fn place_one(ground: &mut Ground<'_>, entry: Spot) -> Option<Spot> {
    let (map, side) = (ground.map.clone(), ground.side);
    let mut free = if ground.is_free(entry) { vec![entry] } else { map.spots() };
    free.retain(|spot| ground.is_free(*spot) && map.way(*spot, entry).is_some());
    let nearest = least(&free, |spot| map.way(spot, entry));
    let rearmost = least(&nearest, |spot| (spot.band.abs_diff(map.baseline(side)), spot.sector));
    ground.friends.extend(rearmost.first());
    rearmost.first().copied()
}
