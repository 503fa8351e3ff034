//! One unit as it stands on the field.

use super::path::Crossing;
use crate::dice::{Cup, Luck};
use crate::rules::Rating;
use crate::scenario::{Arm, Model, Scenario, Spot};

const MORALE_DIE: u8 = 6;
const _: () = assert!(size_of::<Unit>() == 64);

/// A unit carries its type's numbers, so that a turn reads one line of the cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Unit {
    /// Its dice that are still to come, for each occasion.
    cups: [Cup; 4],
    pub spot: Spot,
    pub crossing: Crossing,
    pub in_cover: bool,
    /// Those that it has left. Until it routs, they may fall below 0.
    pub hits: i32,
    /// With fewer hits left than this, it wavers and has been hit since it last tested its morale.
    pub shaken_below: i32,
    /// Whether it wavered as the turn began, which a shot reads faster here than from the set.
    pub has_wavered: bool,
    /// Its last morale roll.
    pub morale_face: u8,
    /// Times that it has fired at close range since its last charge.
    pub volleys: u8,
    /// Whom it charges this turn, and who charged it first. Each holds only while it is in the matching set.
    pub quarry: u16,
    pub first_charger: u16,
    pub brigade: u8,
    pub kind: u8,
    pub arm: Arm,
    pub pace: u8,
    pub range: u8,
    /// How near it comes under Oppose.
    pub standoff: u8,
    pub melee: u8,
    pub impetus: u8,
    pub elite: Option<Rating>,
}

/// What a unit needs luck for. Each comes at most once a turn.
#[derive(Clone, Copy)]
pub(super) enum Occasion {
    Charge,
    Volley,
    Melee,
    Morale,
}

impl Unit {
    pub fn enlist(scenario: &Scenario, unit: &crate::scenario::Unit, brigade: usize, spot: Spot) -> Self {
        let kind = &scenario.types[unit.kind];
        let range = if kind.fire > 0 { kind.range } else { 0 };
        Self {
            cups: Default::default(),
            spot,
            crossing: Crossing::NONE,
            in_cover: scenario.field.places.iter().any(|place| place.cover && place.spot == spot),
            hits: kind.hits.into(),
            shaken_below: i32::from(kind.hits) + 1
                - Model::threshold(scenario.model.wavers_at, kind.hits.into()) as i32,
            has_wavered: false,
            morale_face: 0,
            volleys: 0,
            quarry: 0,
            first_charger: 0,
            brigade: brigade as u8,
            kind: unit.kind as u8,
            arm: kind.arm,
            pace: kind.pace,
            range,
            standoff: if range == 0 { scenario.model.standoff } else { range },
            melee: kind.melee,
            impetus: kind.impetus,
            elite: unit.elite,
        }
    }

    /// The occasions' dice lie farther apart than a byte, and so a battle, can count turns.
    #[inline]
    pub fn take_luck(&mut self, luck: Luck) {
        self.cups = [0, 1, 2, 3].map(|occasion| luck.cup(occasion << 8 | 1));
    }

    /// Every unit that begins to waver rolls in that same turn. It rolls again only once it is hit again.
    #[inline]
    pub fn roll_morale(&mut self) {
        self.morale_face = self.draw(Occasion::Morale).face(MORALE_DIE);
        (self.has_wavered, self.shaken_below) = (true, self.hits);
    }

    /// Its third volley has the same dice in whichever turn it falls, so a fight that an order puts off goes the same
    /// way.
    #[inline]
    pub fn draw(&mut self, occasion: Occasion) -> Luck {
        self.cups[occasion as usize].draw()
    }
}
