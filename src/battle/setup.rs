//! What no battle of a scenario changes, worked out once.

use super::army_setup::ArmySetup;
use super::event::BrigadeId;
use super::index::{Cases, OddsTable, PlaceMap, RollOdds};
use super::staff::order_roll;
use super::state::State;
use crate::dice::Handful;
use crate::rules::{Brigadier, BySide};
use crate::scenario::{Scenario, Spot};

/// It is made by `Setup::new`, in `phases`.
///
/// `W`, here and throughout the engine, is the size of a `UnitSet` in words. An army has at most 64 × `W` units.
#[derive(Clone, Debug)]
pub struct Setup<'a, const W: usize> {
    pub scenario: &'a Scenario,
    pub(super) armies: BySide<ArmySetup<W>>,
    /// The field before the first turn, with no brigadier appointed yet.
    pub(super) deployment: State<W>,
    /// The spots of the places that give cover.
    pub(super) cover: Vec<Spot>,
    pub(super) places: PlaceMap,
    /// A volley of each type of unit, in every case.
    pub(super) volleys: Vec<Cases<Handful>>,
    /// The face that hits in melee, in every case.
    pub(super) melee_faces: Cases<u8>,
    odds: BySide<Vec<OddsTable>>,
}

impl<'a, const W: usize> Setup<'a, W> {
    /// `Setup::new`, in `phases`, works out the two tables from the rules of fire and melee.
    pub(super) fn with_tables(scenario: &'a Scenario, volleys: Vec<Cases<Handful>>, melee_faces: Cases<u8>) -> Self {
        let armies = BySide::new(|side| ArmySetup::new(scenario, side, &volleys));
        let odds = |brigade| OddsTable::new(scenario.rules.max_rating, |man| order_roll(scenario, brigade, Some(man)));
        Self {
            scenario,
            deployment: State::drawn_up(scenario, &armies),
            cover: scenario.field.places.iter().filter(|place| place.cover).map(|place| place.spot).collect(),
            places: PlaceMap::new(scenario),
            odds: BySide::new(|side| {
                (0..armies[side].brigades.len()).map(|index| odds(BrigadeId { side, index })).collect()
            }),
            armies,
            volleys,
            melee_faces,
        }
    }

    /// The odds of the roll that `man` makes at the head of `brigade`.
    #[inline(always)]
    pub fn odds(&self, brigade: BrigadeId, man: Brigadier) -> &RollOdds {
        self.odds[brigade.side][brigade.index].of(man)
    }
}
