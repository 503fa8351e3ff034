//! The bit sets and lookups that make a battle fast. The phases say what is asked of them.
//!
//! docs/speed.md says what each of them earns.

mod cases;
mod conducts;
mod draw_list;
mod list;
mod odds_cache;
mod picks;
mod places;
mod positions;
mod postponed;
mod set;
mod spots;
mod stacks;

pub(super) use cases::Cases;
pub(super) use conducts::Conducts;
pub(super) use list::{PerBrigade, PerUnit};
pub(super) use odds_cache::OddsCache;
pub(super) use picks::Picks;
pub(super) use places::PlaceMap;
pub(super) use positions::{Nearest, Positions};
pub(super) use postponed::PostponedPicks;
pub use set::BrigadeSet;
pub(super) use set::{PlaceSet, UnitSet};
pub(super) use spots::SpotSet;
pub(super) use stacks::{Stack, Stacks};
