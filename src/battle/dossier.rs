//! What holds for one brigade in every battle of a scenario, worked out once.

use std::cell::OnceCell;

use super::view::View;
use crate::doctrine::{Plan, PlanBrief, StrategyBrief};
use crate::formula::{Fact, Facts};
use crate::odds::Faces;
use crate::rules::{Character, Conduct, Rules, Side, Summons};
use crate::scenario::Scenario;
use crate::source::Word;

pub(super) struct Dossier<'a> {
    constants: Constants,
    plan: &'a Plan,
    /// What is left of the plan in each situation that has come up: by gap, guarding and conduct.
    briefs: Vec<[[OnceCell<Box<PlanBrief<'a>>>; Conduct::ALL.len()]; 2]>,
    pub strategy: StrategyBrief<'a>,
    /// The roll of each man who has led it, by rating and character.
    faces: [[Option<Faces>; Character::ALL.len()]; Rules::HIGHEST_RATING as usize],
}

/// The facts that no battle can change, such as the share of guns in a brigade that has none.
struct Constants(Vec<(Fact, f64)>);

impl Constants {
    fn of<const W: usize>(view: &View<'_, '_, W>, scenario: &Scenario) -> Self {
        let is_constant = |&(fact, value): &(Fact, f64)| match fact {
            Fact::Cavalry | Fact::Artillery => value == 0.0 || value == 1.0,
            Fact::InCover => scenario.field.places.iter().all(|place| !place.cover),
            Fact::Pinned => value == 0.0,
            _ => true,
        };
        let facts = [Fact::Brigade, Fact::Opening, Fact::Cavalry, Fact::Artillery, Fact::InCover, Fact::Pinned];
        Self(facts.into_iter().map(|fact| (fact, view.get(fact))).filter(is_constant).collect())
    }

    fn get(&self, fact: Fact) -> Option<f64> {
        self.0.iter().find(|(constant, _)| *constant == fact).map(|(_, value)| *value)
    }
}

impl<'a> Dossier<'a> {
    /// The `view` is that of the brigade as it is deployed.
    pub fn new<const W: usize>(scenario: &'a Scenario, side: Side, view: &View<'_, '_, W>) -> Self {
        let (army, constants) = (&scenario.armies[side], Constants::of(view, scenario));
        Self {
            plan: &army.plan,
            briefs: vec![Default::default(); scenario.field.depth.into()],
            strategy: army.strategy.brief(&|fact| constants.get(fact)),
            faces: [[None; _]; _],
            constants,
        }
    }

    /// Three facts that take few values mostly settle an order alone, so the plan is followed only once for each mix.
    #[inline(always)]
    pub fn plan<const W: usize>(&self, view: &View<'_, '_, W>) -> &PlanBrief<'a> {
        let gap = view.gap().map_or(0, usize::from);
        let brief = &self.briefs[gap][usize::from(view.is_guarding())][view.conduct() as usize];
        brief.get_or_init(|| {
            Box::new(self.plan.brief(&|fact| match fact {
                Fact::Gap | Fact::Guarding | Fact::Order => Some(view.get(fact)),
                _ => self.constants.get(fact),
            }))
        })
    }

    #[inline]
    pub fn faces(&mut self, summons: Summons<'_>) -> Faces {
        let man = summons.brigadier;
        *self.faces[usize::from(man.rating) - 1][man.character as usize].get_or_insert_with(|| Faces::of(summons))
    }
}
