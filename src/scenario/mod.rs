//! Turns a file, and the changes laid over it, into a `Scenario` that is known to be legal. Also the list of all
//! settings.

mod army;
mod enclosed;
mod field;
mod field_reader;
mod goals;
mod ground;
mod load;
mod lookup;
mod mind;
mod mirror;
mod model;
mod names;
mod posting;
mod print;
mod references;
mod roster_man;
mod rulebook;
mod schema;
mod spot;
mod terrain;
mod unit_type;
mod victory;

pub use army::{Appointment, Army, Brigade, Unit};
pub use enclosed::{DOCUMENTS, EnclosedFiles};
pub use field::{Field, Place};
pub use ground::{Going, Ground};
pub use load::{BUILT_IN, Draft, Layers, RULE_SETS, RULINGS};
pub use mind::{Chooses, CincOption, LEAST_THINKING, MOST_THINKING, Mind, USUAL_THINKING, sets_thinking};
pub use model::Model;
pub use names::made_up_name;
pub use posting::Schedule;
pub use roster_man::RosterMan;
pub use rulebook::{Rulebook, narrow_rating, ratings_up_to};
pub use schema::{
    ABOUT, BATTLE, MOST_BANDS, MOST_BRIGADES, MOST_PLACES, MOST_SECTORS, MOST_TURNS, MOST_UNITS, NAME, RULE_FILE,
    RULES, SCENARIO, TYPES, all_settings,
};
pub use spot::Spot;
pub use terrain::Terrain;
pub use unit_type::{Arm, TYPE_NUMBERS, UnitType};
pub use victory::Victory;

use crate::dice::Ways;
use crate::doctrine::{Doctrine, Document};
use crate::formula::{Fact, mentions};
use crate::rules::{BySide, Career, Character, Fate, IdleSetting, Recruit, Row, Rules, Side};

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
    /// After each turn, the first that holds ends the battle.
    pub victories: Vec<Victory>,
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

    /// Both armies' plans and strategies.
    fn documents(&self) -> impl Iterator<Item = &Document> {
        self.armies.0.iter().flat_map(|army| [army.plan.document(), army.strategy.document()])
    }

    /// Whether any brigade has an objective.
    pub fn has_objectives(&self) -> bool {
        self.armies.0.iter().flat_map(|army| &army.brigades).any(|brigade| brigade.objective.is_some())
    }

    /// Whether it has arrivals, objectives, ground, Withdraw or victory rows.
    pub fn uses_field_rules(&self) -> bool {
        let is_anyone_late = self.armies.0.iter().flat_map(|army| &army.brigades).any(|it| it.arrives.is_some());
        let has_rows = !self.field.ground.is_empty() || !self.victories.is_empty();
        is_anyone_late || self.has_objectives() || self.rules.withdraw.is_on || has_rows
    }

    /// Whether a plan, a strategy or a victory row uses the rules' number of this `name`.
    pub fn plans_use(&self, name: &str) -> bool {
        self.documents().any(|document| document.uses_shared(name))
            || self.victories.iter().any(|row| mentions(&row.when.text, name))
    }

    /// The settings under `[rules]` that have no effect here.
    pub fn idle_rules(&self) -> Vec<IdleSetting> {
        let rules = &self.rules;
        let is_fielded = |character: Character| {
            let may_have =
                |man: Recruit| man.character.map_or(rules.character_table.contains(&character), |own| own == character);
            let is_made = |row: &Row<Career>| match row.then.fate {
                Fate::Replaced => rules.character_table.contains(&character),
                _ => row.then.becomes == Some(character),
            };
            self.recruits().any(may_have) || rules.careers.iter().any(is_made)
        };
        let written = rules.house().get("characters").and_then(toml::Value::as_table).into_iter().flatten();
        let absent = written.filter(|(name, _)| !is_fielded(Character::named(name))).map(|(name, _)| IdleSetting {
            key: format!("characters.{name}"),
            why: "no brigadier here has that character",
        });
        rules.idle_settings(|name| self.plans_use(name)).into_iter().chain(absent).collect()
    }

    /// A warning about what is legal, but probably a mistake.
    pub fn oddity(&self) -> Option<String> {
        let all = self.wrong_side().into_iter().chain(self.ratings_for_other_dice());
        let all = Vec::from_iter(all.chain(self.unused_exits()).chain(self.countermanded_withdrawals()));
        (!all.is_empty()).then(|| all.join(" "))
    }

    /// Other dice need other ratings, and a rule file cannot reach those that a scenario states.
    pub fn ratings_for_other_dice(&self) -> Option<String> {
        let (rules, dice) = (&self.rules, &self.rules.dice);
        let (best, whose, advice) = match self.recruits().filter_map(|recruit| recruit.rating).max() {
            Some(best) => (best, format!("that {} states", self.name), "Rate its men anew."),
            None => {
                (*rules.rating_table.iter().max()?, "of `rating_table`".to_owned(), "Raise them, and `max_rating`.")
            }
        };
        let low_throws = dice.totals().iter().filter(|(total, _)| total.natural <= best.into());
        let is_rare = 3 * low_throws.map(|(_, ways)| ways).sum::<Ways>() < dice.ways();
        (is_rare && rules.house().contains_key("dice") && rules.results_read(&|fact| fact == Fact::Rating))
            .then(|| format!("The ratings {whose} may not suit {dice}, which seldom comes to {best} or less. {advice}"))
    }

    fn recruits(&self) -> impl Iterator<Item = Recruit> {
        self.armies.0.iter().flat_map(|army| army.brigadiers().map(|(_, man)| man.recruit))
    }

    fn wrong_side(&self) -> Option<String> {
        // A brigade that comes on later may do so anywhere, even behind the enemy.
        let depth = |side: Side| {
            let starting = self.armies[side].brigades.iter().filter(|brigade| brigade.arrives.is_none());
            let bands = Vec::from_iter(starting.map(|brigade| f64::from(brigade.spot.band)));
            (!bands.is_empty()).then(|| bands.iter().sum::<f64>() / bands.len() as f64)
        };
        let ([first, second], last) = (&self.armies.0, self.field.depth - 1);
        (depth(Side::First)? >= depth(Side::Second)?).then(|| {
            format!(
                "{} does not start on its own side of the field. Bands count from the baseline of {} (0) to that of {0} ({last}).",
                second.name, first.name
            )
        })
    }
}
