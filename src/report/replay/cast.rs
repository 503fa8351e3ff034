//! The names of everyone in a battle, and what a story must remember as its events go by.

use crate::battle::{BrigadeId, Event, UnitId};
use crate::rules::{BySide, Rating, Side};
use crate::scenario::{Army, Scenario};

pub(super) struct Role {
    pub brigade: BrigadeId,
    /// Within its brigade, as in "infantry 2".
    pub name: String,
    pub elite: Option<Rating>,
    pub hits: u8,
    has_exited: bool,
}

pub(super) struct Cast<'a> {
    pub scenario: &'a Scenario,
    units: BySide<Vec<Role>>,
    /// Those of the roll to come, and those of the last roll.
    adjustments: [Vec<(usize, i16)>; 2],
}

impl<'a> Cast<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let roles = |side: Side| {
            let mut roles = Vec::new();
            for (index, brigade) in scenario.armies[side].brigades.iter().enumerate() {
                let names: Vec<&String> = brigade
                    .units
                    .iter()
                    .map(|unit| unit.name.as_ref().unwrap_or(&scenario.types[unit.kind].name))
                    .collect();
                for (at, (unit, name)) in brigade.units.iter().zip(&names).enumerate() {
                    let namesakes = |names: &[&String]| names.iter().filter(|other| *other == name).count();
                    let name = if namesakes(&names) > 1 {
                        format!("{name} {}", namesakes(&names[..=at]))
                    } else {
                        (*name).clone()
                    };
                    let hits = scenario.types[unit.kind].hits;
                    let brigade = BrigadeId { side, index };
                    roles.push(Role { brigade, name, elite: unit.elite, hits, has_exited: false });
                }
            }
            roles
        };
        Self { scenario, units: BySide::new(roles), adjustments: Default::default() }
    }

    /// Keeps the hits, the exits and the adjustments up to date.
    pub fn follow(&mut self, event: Event) {
        let (unit, lost) = match event {
            Event::Fire { strike, .. } | Event::Melee(strike) => (strike.target, strike.hits),
            Event::Rout { unit, .. } => (unit, u8::MAX),
            Event::Exit { unit, .. } => return self.units[unit.side][unit.index].has_exited = true,
            Event::Adjust { row, add, .. } => return self.adjustments[0].push((row, add)),
            Event::Roll { .. } => return self.adjustments[1] = std::mem::take(&mut self.adjustments[0]),
            _ => return,
        };
        let hits = &mut self.units[unit.side][unit.index].hits;
        *hits = hits.saturating_sub(lost);
    }

    /// Each that held for the last roll, by its position, with what it added.
    pub fn adjustments(&self) -> &[(usize, i16)] {
        &self.adjustments[1]
    }

    pub fn army(&self, side: Side) -> &'a Army {
        &self.scenario.armies[side]
    }

    pub fn role(&self, unit: UnitId) -> &Role {
        &self.units[unit.side][unit.index]
    }

    /// The units of `brigade` that have hits left, and have not left by an exit.
    pub fn remaining(&self, brigade: BrigadeId) -> usize {
        let members = self.units[brigade.side].iter().filter(|role| role.brigade == brigade);
        members.filter(|role| role.hits > 0 && !role.has_exited).count()
    }

    pub fn brigade(&self, brigade: BrigadeId) -> &'a str {
        &self.army(brigade.side).brigades[brigade.index].name
    }

    /// The brigade with its verb: "Center advances", but "Hussars advance".
    pub fn brigade_does(&self, brigade: BrigadeId, one: &str, several: &str) -> String {
        let name = self.brigade(brigade);
        format!("{name} {}", if name.ends_with('s') { several } else { one })
    }

    pub fn brigadier(&self, brigade: BrigadeId) -> Option<&'a str> {
        self.army(brigade.side).brigades[brigade.index].brigadier.as_ref().map(|man| man.name.as_str())
    }

    /// Its brigadier, or the brigade itself if it has none.
    pub fn leader(&self, brigade: BrigadeId) -> &'a str {
        self.brigadier(brigade).unwrap_or(self.brigade(brigade))
    }

    /// To open a sentence.
    pub fn cinc(&self, side: Side) -> &'a str {
        self.army(side).cinc.name.as_deref().unwrap_or("The CinC")
    }

    /// "West Wing infantry 2".
    pub fn unit(&self, unit: UnitId) -> String {
        let role = self.role(unit);
        format!("{} {}", self.brigade(role.brigade), role.name)
    }
}
