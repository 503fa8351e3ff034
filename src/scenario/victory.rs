//! The rows of `[[victory]]`: conditions that end a battle early.

use super::army::Army;
use super::field::Field;
use super::references::{find_army, refuse_duplicates};
use crate::formula::{Condition, FACTS, Names, Scope};
use crate::rules::{BySide, Rules, Side, Written};
use crate::source::{Node, Problems};

#[derive(Clone, Debug)]
pub struct Victory {
    pub name: String,
    /// As the winner sees things. Its brigades count through his army, and then on through the enemy's.
    pub when: Written<Condition>,
    pub winner: Side,
}

impl Victory {
    /// Those that have no problem.
    pub(super) fn read_all(
        rows: &[Node],
        rules: &Rules,
        field: &Field,
        armies: &BySide<Army>,
        problems: &mut Problems,
    ) -> Vec<Self> {
        if rows.is_empty() {
            return Vec::new();
        }
        refuse_duplicates(rows.iter().filter_map(|row| row.stated("name")), "victory rows", problems);
        let army_names = armies.0.each_ref().map(|army| army.name.clone());
        let places: Vec<String> = field.places.iter().map(|place| place.name.clone()).collect();
        let params = Self::params(rules);
        let read = |row: &Node| {
            let (winner, when) = (find_army(row.stated("winner")?, &army_names, problems)?, row.stated("when")?);
            let brigades = [winner, winner.enemy()].into_iter().flat_map(|side| &armies[side].brigades);
            let brigades: Vec<String> = brigades.map(|brigade| brigade.name.clone()).collect();
            let names = Names { brigades: &brigades, sectors: &field.sectors, places: &places };
            let vocabulary = rules.characters.vocabulary(Scope::Victory, rules.withdraw, Some(names), Some(&params));
            let when = Written { meaning: problems.note(vocabulary.condition(when))?, text: when.text()?.to_owned() };
            Some(Self { name: row.read("name")?, when, winner })
        };
        rows.iter().filter_map(read).collect()
    }

    /// The rules' named numbers that a row may use. None hides a fact, since rules are laid over any scenario.
    pub fn params(rules: &Rules) -> Vec<(String, f64)> {
        let is_fact = |name: &str| FACTS.iter().any(|it| it.name == name && it.known_in.contains(&Scope::Victory));
        rules.params.iter().filter(|(name, _)| !is_fact(name)).cloned().collect()
    }
}
