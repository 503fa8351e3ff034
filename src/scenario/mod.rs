//! Turns a file, and the changes laid over it, into a `Scenario` that is known to be legal. Also the list of all
//! settings.

mod army;
mod enclosed;
mod field;
mod load;
mod lookup;
mod mirror;
mod model;
mod names;
mod print;
mod roster_man;
mod rulebook;
mod schema;
mod unit_type;

pub use army::{Appointment, Army, Brigade, Unit};
pub use enclosed::{DOCUMENTS, EnclosedFiles};
pub use field::{Field, Spot};
pub use load::{BUILT_IN, Draft, Layers, RULE_SETS, RULINGS};
pub use model::Model;
pub use names::made_up_name;
pub use roster_man::RosterMan;
pub use rulebook::{Rulebook, narrow_rating, ratings_up_to};
pub use schema::{
    ABOUT, BATTLE, MOST_BANDS, MOST_BRIGADES, MOST_PLACES, MOST_SECTORS, MOST_UNITS, NAME, RULE_FILE, RULES, SCENARIO,
    TYPES, all_settings,
};
pub use unit_type::{Arm, TYPE_NUMBERS, UnitType};

use crate::rules::{BySide, Rules, Side};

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
    /// What flags changed in the field and the armies, each as `KEY=VALUE`, so that a report can say so.
    pub changes: Vec<String>,
    /// For each man of the roster that was laid over it, whether he has a brigade here.
    pub attendance: Vec<bool>,
}

impl Scenario {
    pub fn rulebook(&self) -> Rulebook {
        Rulebook {
            rules: self.rules.clone(),
            model: self.model.clone(),
            types: self.types.iter().cloned().map(Some).collect(),
        }
    }

    /// The modifiers of the rules, an army and one of its brigades together.
    pub fn modifier(&self, side: Side, brigade: usize) -> i8 {
        let army = &self.armies[side];
        self.rules.modifier + army.modifier + army.brigades[brigade].brigadier.as_ref().map_or(0, |man| man.modifier)
    }

    /// A warning about something that is legal, but probably a mistake.
    pub fn oddity(&self) -> Option<String> {
        let depth = |side: Side| {
            let brigades = &self.armies[side].brigades;
            brigades.iter().map(|brigade| f64::from(brigade.spot.band)).sum::<f64>() / brigades.len() as f64
        };
        let ([first, second], last) = (&self.armies.0, self.field.depth - 1);
        (depth(Side::First) >= depth(Side::Second)).then(|| {
            format!(
                "{} does not start on its own side of the field. Bands count from the baseline of {} (0) to that of {0} ({last}).",
                second.name, first.name
            )
        })
    }
}
