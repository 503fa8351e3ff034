//! The versions of a scenario that a playtest plays.

use super::GameTally;
use crate::rules::{Brigadier, BySide, Recruit, Side};
use crate::scenario::{CincOption, Scenario};

/// The last four change the army that is being tested.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Scripts,
    /// Only the CinC of this army thinks.
    Thinks(Side),
    BothThink,
    /// He has the first amount of thinking, and his enemy the second.
    Skill(u32, u32),
    /// Both think, and he forgoes this.
    Forgoes(CincOption),
    /// Both think, and all his brigadiers are such a man.
    Men(Brigadier),
    /// The same under scripts.
    ScriptedMen(Brigadier),
}

impl Variant {
    /// That of each CinC, if the army of `side` is being tested and one who thinks has the `usual`.
    pub fn thinking(self, side: Side, usual: u32) -> BySide<u32> {
        BySide::new(|own| match self {
            Self::Scripts | Self::ScriptedMen(_) => 0,
            Self::Thinks(thinker) if own != thinker => 0,
            Self::Skill(his, _) if own == side => his,
            Self::Skill(_, enemys) => enemys,
            Self::Thinks(_) | Self::BothThink | Self::Forgoes(_) | Self::Men(_) => usual,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    pub variant: Variant,
    pub scenario: Scenario,
    /// The battles that it gets even if no question needs them.
    pub(super) fewest: u64,
    pub tally: GameTally,
}

impl Game {
    pub(super) fn new(scenario: &Scenario, side: Side, thinking: u32, variant: Variant, fewest: u64) -> Self {
        let (mut scenario, thinking) = (scenario.clone(), variant.thinking(side, thinking));
        Side::BOTH.into_iter().for_each(|side| scenario.armies[side].cinc.mind.thinking = thinking[side]);
        let army = &mut scenario.armies[side];
        match variant {
            Variant::Forgoes(option) => army.cinc.mind.forgoes = Some(option),
            Variant::Men(Brigadier { rating, character }) | Variant::ScriptedMen(Brigadier { rating, character }) => {
                let recruit = Recruit { rating: Some(rating), character: Some(character), is_cut: false };
                army.brigades.iter_mut().flat_map(|it| &mut it.brigadier).for_each(|man| man.recruit = recruit);
            }
            Variant::Scripts | Variant::Thinks(_) | Variant::BothThink | Variant::Skill(..) => {}
        }
        Self { variant, scenario, fewest, tally: GameTally::default() }
    }

    pub fn battles(&self) -> u64 {
        self.tally.summary.battles
    }
}
