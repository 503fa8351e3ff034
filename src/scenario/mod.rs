//! From a file and its layers to a `Scenario` that cannot be illegal, and the one list of settings.

mod army;
mod checked;
mod field;
mod load;
mod model;
mod print;
mod rulebook;
mod schema;
mod unit_type;

pub use army::{Appointment, Army, Brigade, Unit};
pub use checked::Checked;
pub use field::{Field, Spot};
pub use load::{BUILT_IN, Draft, Layers};
pub use model::Model;
pub use rulebook::Rulebook;
pub use schema::{MOST_UNITS, all_settings};
pub use unit_type::{Arm, UnitType};

use crate::rules::{BySide, Rules};

#[cfg(test)]
pub mod arbitrary;
#[cfg(test)]
pub mod fixtures;
#[cfg(test)]
mod tests;

/// Everything that is fixed before the first die of a battle.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    pub about: Option<String>,
    pub turns: u8,
    pub rules: Rules,
    pub model: Model,
    pub types: Vec<UnitType>,
    pub field: Field,
    pub armies: BySide<Army>,
}
