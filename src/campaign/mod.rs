//! Linked battles, through which brigadiers carry their ratings and characters.

mod career_rows;
mod exploits;
mod file;
mod officers;
mod player;

pub use career_rows::CareerRow;
pub use exploits::{Exploits, ExploitsObserver};
pub use file::{BUILT_IN, CAMPAIGN, LONGEST};
pub use officers::Officer;
pub use player::{CampaignPlayer, FoughtBattle, Service};

use crate::rules::{BySide, Rules};
use crate::scenario::Scenario;
use crate::source::{Problems, nearest};

#[cfg(test)]
mod tests;

#[derive(Clone, Debug)]
pub struct Campaign {
    pub name: String,
    pub about: Option<String>,
    /// The name of its folder under `output`.
    pub stem: String,
    pub engagements: Vec<Engagement>,
    pub armies: Vec<String>,
    /// Everyone who serves in any battle, army by army.
    pub officers: Vec<Officer>,
    /// Those of all its battles, in the order in which they first appear.
    pub career_rows: Vec<CareerRow>,
    /// The campaign is one scenario, which may be fought any number of times.
    is_open_ended: bool,
}

/// A scenario, fought once or several times in a row.
#[derive(Clone, Debug)]
pub struct Engagement {
    pub scenario: Scenario,
    pub repeat: usize,
    /// Each side's position among the campaign's armies.
    pub armies: BySide<usize>,
    /// For each brigade, its brigadier's position among the campaign's officers.
    pub posts: BySide<Vec<Option<usize>>>,
    /// For each career row of its rules, the position among the campaign's.
    pub career_rows: Vec<usize>,
}

impl Engagement {
    fn has_post_for(&self, officer: usize) -> bool {
        self.posts.0.iter().flatten().any(|post| *post == Some(officer))
    }
}

impl Campaign {
    /// A campaign of scenarios that are loaded already, each with how often it is fought.
    pub fn of(
        name: String,
        about: Option<String>,
        stem: String,
        listed: impl Iterator<Item = (Scenario, usize)>,
    ) -> Result<Self, Problems> {
        let (engagements, armies, officers, career_rows) = Default::default();
        let empty = Self { name, about, stem, engagements, armies, officers, career_rows, is_open_ended: false };
        officers::assemble(empty, listed.map(|(scenario, repeat)| (scenario, repeat, None)).collect())
    }

    /// For each battle in order, the position of its engagement.
    pub fn schedule(&self) -> impl Iterator<Item = usize> {
        self.engagements
            .iter()
            .enumerate()
            .flat_map(|(index, engagement)| std::iter::repeat_n(index, engagement.repeat))
    }

    /// The engagement of each battle in order.
    pub fn battles(&self) -> impl Iterator<Item = &Engagement> {
        self.schedule().map(|index| &self.engagements[index])
    }

    pub fn length(&self) -> usize {
        self.schedule().count()
    }

    /// How many of the first `battles` an officer serves in.
    pub fn served(&self, officer: usize, battles: usize) -> usize {
        self.battles().take(battles).filter(|battle| battle.has_post_for(officer)).count()
    }

    /// A warning for each two men of one army whose names are so alike that one may be a typo for the other, and for
    /// ratings that do not suit the dice.
    pub fn oddities(&self) -> Vec<String> {
        let is_apart = |a: usize, b: usize| {
            self.engagements.iter().all(|battle| !battle.has_post_for(a) || !battle.has_post_for(b))
        };
        let pairs = (0..self.officers.len()).flat_map(|a| (0..a).map(move |b| (b, a)));
        let alike = pairs.filter(|&(a, b)| {
            let (first, second) = (&self.officers[a], &self.officers[b]);
            first.army == second.army
                && nearest(&first.name, &[&second.name]).is_some_and(|(likeness, _)| likeness >= 0.85)
                && is_apart(a, b)
        });
        let sentence = |(a, b): (usize, usize)| {
            format!(
                "{} and {} are taken for two men. If they are one, mend the name.",
                self.officers[a].name, self.officers[b].name
            )
        };
        alike.map(sentence).chain(self.scenarios().find_map(Scenario::ratings_for_other_dice)).collect()
    }

    pub fn scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.engagements.iter().map(|engagement| &engagement.scenario)
    }

    /// The rules of the first battle. All battles have the same characters, and caps on ratings.
    pub fn rules(&self) -> &Rules {
        &self.engagements[0].scenario.rules
    }
}
