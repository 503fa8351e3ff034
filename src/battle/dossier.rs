//! What holds for one brigade in every battle of a scenario, worked out once.

use std::cell::OnceCell;

use super::force::{Brigade, Force};
use super::view::{Situation, share};
use crate::doctrine::{Fact, PlanBrief, StrategyBrief};
use crate::odds::Faces;
use crate::rules::{Character, Conduct, Rules, Summons};
use crate::scenario::Scenario;
use crate::source::Word;

pub(super) struct Dossier {
    plan: PlanBrief,
    /// What is left of that in each situation that has come up: by gap, guarding and conduct.
    plans: Vec<[[OnceCell<PlanBrief>; Conduct::ALL.len()]; 2]>,
    pub strategy: StrategyBrief,
    /// The roll of each man who has led it, by rating and character.
    faces: [[Option<Faces>; Character::ALL.len()]; Rules::HIGHEST_RATING as usize],
}

impl Dossier {
    /// Settles the facts that no battle can change, such as the share of guns in a brigade that has none.
    pub fn new<const W: usize>(scenario: &Scenario, own: &Force<'_, W>, index: usize) -> Self {
        let Brigade { members, opening, .. } = own.brigades[index];
        let all_or_none = |those| Some(share(members, those)).filter(|share| [0.0, 1.0].contains(share));
        let known = |fact| match fact {
            Fact::Brigade => Some(index as f64),
            Fact::Opening => Some((Conduct::from(opening) as u8).into()),
            Fact::Cavalry => all_or_none(own.sets.cavalry),
            Fact::Artillery => all_or_none(own.sets.artillery),
            Fact::InCover => scenario.field.places.iter().all(|place| !place.cover).then_some(0.0),
            Fact::Pinned => own.cinc.troops.is_none().then_some(0.0),
            _ => None,
        };
        let army = &scenario.armies[own.side];
        Self {
            plan: army.plan.brief(&known),
            plans: vec![Default::default(); scenario.field.depth.into()],
            strategy: army.strategy.brief(&known),
            faces: [[None; _]; _],
        }
    }

    #[inline(always)]
    pub fn plan(&self, situation: Situation) -> &PlanBrief {
        let Situation { conduct, is_guarding, gap } = situation;
        let plan = &self.plans[usize::from(gap)][usize::from(is_guarding)][conduct as usize];
        plan.get_or_init(move || self.plan.knowing(&|fact| situation.tell(fact)))
    }

    #[inline]
    pub fn faces(&mut self, summons: Summons<'_>) -> Faces {
        let man = summons.brigadier;
        *self.faces[usize::from(man.rating) - 1][man.character as usize].get_or_insert_with(|| Faces::of(summons))
    }
}
