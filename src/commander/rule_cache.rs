//! An army's plan and strategy, with the questions left out whose answers are known beforehand.

use std::cell::OnceCell;

use crate::battle::Situation;
use crate::doctrine::{ReducedPlan, ReducedStrategy};
use crate::formula::{Fact, Facts};
use crate::rules::Conduct;
use crate::scenario::{Army, Field};
use crate::source::Word;

/// Each entry is worked out when it is first needed, and serves in every later battle.
pub struct RuleCache<'a> {
    army: &'a Army,
    /// Four facts that take few values settle most of a plan's questions, so there is an entry for each mix of them.
    /// They go by brigade and `gap`, then by `guarding`, `in_cover` and `order`.
    plans: Vec<[[ByConduct<ReducedPlan<'a>>; 2]; 2]>,
    gaps: usize,
    /// By brigade.
    strategies: Vec<OnceCell<ReducedStrategy<'a>>>,
}

type ByConduct<T> = [OnceCell<Box<T>>; Conduct::ALL.len()];

impl<'a> RuleCache<'a> {
    pub fn new(army: &'a Army, field: &Field) -> Self {
        let (brigades, gaps) = (army.brigades.len(), usize::from(field.depth));
        let (plans, strategies) = (vec![Default::default(); brigades * gaps], vec![OnceCell::new(); brigades]);
        Self { army, plans, gaps, strategies }
    }

    #[inline]
    pub fn plan<const W: usize>(&self, situation: &Situation<'_, W>) -> &ReducedPlan<'a> {
        // Friend and enemy never share a spot, so a gap of 0 can stand for none.
        let at_gap = &self.plans[situation.index() * self.gaps + situation.gap().map_or(0, usize::from)];
        let at_spot = &at_gap[usize::from(situation.is_guarding())][usize::from(situation.is_in_cover())];
        at_spot[situation.conduct() as usize].get_or_init(|| {
            Box::new(self.army.plan.reduced(&|fact| match fact {
                Fact::Gap | Fact::Guarding | Fact::InCover | Fact::Order => Some(situation.get(fact)),
                _ => situation.constant(fact),
            }))
        })
    }

    #[inline]
    pub fn strategy<const W: usize>(&self, situation: &Situation<'_, W>) -> &ReducedStrategy<'a> {
        self.strategies[situation.index()].get_or_init(|| self.army.strategy.reduced(&|fact| situation.constant(fact)))
    }
}
