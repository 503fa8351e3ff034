//! Finding an army or a man by what a user calls him.

use super::Scenario;
use crate::formula::Names;
use crate::rules::Side;
use crate::source::{Problem, position_of, suggest};

impl Scenario {
    /// The army at position 1 or 2, or with that name. With none given, the first.
    pub fn side(&self, army: Option<&str>) -> Result<Side, Problem> {
        let (army, names) = (army.unwrap_or("1"), self.armies.0.each_ref().map(|army| &army.name));
        let position = position_of(army, &["1", "2"]).or_else(|| position_of(army, &names));
        position
            .map(|at| Side::BOTH[at])
            .ok_or_else(|| Problem::new(format!("there is no army `{army}`"), suggest(army, &names)))
    }

    /// The side and the brigade of the brigadier with this `name`, or whose brigade has it. The first army is searched
    /// before the second, unless one is given.
    pub fn brigadier(&self, name: &str, army: Option<&str>) -> Result<(Side, usize), Problem> {
        let sides = if army.is_some() { vec![self.side(army)?] } else { Side::BOTH.to_vec() };
        let men = sides
            .iter()
            .flat_map(|&side| self.armies[side].brigadiers().map(move |(index, man)| ((side, index), &man.name)));
        let (posts, names): (Vec<(Side, usize)>, Vec<&String>) = men.unzip();
        let brigades: Vec<&String> =
            posts.iter().map(|(side, index)| &self.armies[*side].brigades[*index].name).collect();
        let position = position_of(name, &names).or_else(|| position_of(name, &brigades)).or_else(|| {
            // One word of a name is enough, if no other brigadier's name has it.
            let mut fitting =
                (0..names.len()).filter(|at| position_of(name, &names[*at].split(' ').collect::<Vec<_>>()).is_some());
            fitting.next().filter(|_| fitting.next().is_none())
        });
        position
            .map(|at| posts[at])
            .ok_or_else(|| Problem::new(format!("there is no brigadier `{name}`"), suggest(name, &names)))
    }

    /// Calls `read` with the names that a plan or strategy of `side` may use.
    pub fn with_names<T>(&self, side: Side, read: impl FnOnce(Names<'_>) -> T) -> T {
        let brigades: Vec<String> = self.armies[side].brigades.iter().map(|brigade| brigade.name.clone()).collect();
        let places: Vec<String> = self.field.places.iter().map(|place| place.name.clone()).collect();
        read(Names { brigades: &brigades, sectors: &self.field.sectors, places: &places })
    }
}
