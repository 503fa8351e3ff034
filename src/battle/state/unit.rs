//! One unit as it stands on the field.

use crate::battle::army_setup::UnitSetup;
use crate::battle::dice::RollsMade;
use crate::battle::location::Location;
use crate::scenario::Spot;

/// What a unit is doing, and whether it wavers, are in its army's sets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitState {
    pub(super) at: Location,
    /// Until the unit routs, they may fall below 0. After that they are 0.
    pub(super) hits_left: i32,
    /// With fewer hits left than this, it must test its morale. At first that is the point at which it wavers. After
    /// a test it is the hits that it then had, so that only a new hit calls for another.
    pub(super) shaken_below: u8,
    /// How often it has fired at close range since its last charge.
    pub volleys: u8,
    /// In a turn in which it charges, its target. In one in which it is only charged, its first charger.
    pub opponent: u16,
    pub(super) rolls: RollsMade,
}

impl UnitState {
    pub(super) fn new(unit: &UnitSetup, spot: Spot) -> Self {
        Self {
            at: spot.into(),
            hits_left: unit.hits.into(),
            shaken_below: unit.wavers_with + 1,
            volleys: 0,
            opponent: 0,
            rolls: RollsMade::default(),
        }
    }
}
