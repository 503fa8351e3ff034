//! The commander who follows his army's plan and strategy.

use std::cmp::Reverse;

use super::Commander;
use super::intentions::Intentions;
use super::rule_cache::RuleCache;
use crate::battle::{BrigadeSet, Orders, Situation, View};
use crate::dice::Luck;
use crate::doctrine::{Action, Rank, Want};
use crate::rules::{Order, Side};
use crate::scenario::{CincOption, Scenario};

/// It remembers nothing of a battle, so it can take over any state at any turn.
pub struct Script<'a> {
    rules: RuleCache<'a>,
    is_perfect: bool,
    has_few_aides: bool,
}

impl<const W: usize> Commander<W> for Script<'_> {
    fn decide(&mut self, view: &View<'_, W>, luck: Luck) -> Orders {
        self.orders(view, luck, None)
    }
}

#[inline(always)]
pub(super) fn situation_of<'a, const W: usize>(view: &'a View<'a, W>, brigade: usize) -> Situation<'a, W> {
    Situation::of(view, brigade).expect("a script asks only about unbroken brigades")
}

impl<'a> Script<'a> {
    pub fn new(scenario: &'a Scenario, side: Side) -> Self {
        let army = &scenario.armies[side];
        let (is_perfect, has_few_aides) = (army.strategy.is_perfect(), army.cinc.aides.is_some());
        Self { rules: RuleCache::new(army, &scenario.field), is_perfect, has_few_aides }
    }

    /// His orders, if his `intentions` come before his plan and strategy.
    #[inline(never)]
    pub fn decide_with<const W: usize>(&self, view: &View<'_, W>, luck: Luck, intentions: &Intentions) -> Orders {
        self.orders(view, luck, Some(intentions))
    }

    /// His orders, with no intentions at all.
    #[inline(never)]
    pub(super) fn decide_plainly<const W: usize>(&self, view: &View<'_, W>, luck: Luck) -> Orders {
        self.orders(view, luck, None)
    }

    /// Always inlined, so that a plain script pays nothing for intentions.
    #[inline(always)]
    fn orders<const W: usize>(&self, view: &View<'_, W>, luck: Luck, intentions: Option<&Intentions>) -> Orders {
        let (mut orders, turn) = (view.standing_orders(), view.turn());
        let forgoes = |option: CincOption| intentions.is_some_and(|it| it.forgoes == Some(option));
        let may_ride = view.personal_troops().is_none() && !forgoes(CincOption::Ride);
        let is_possible = |to: &Option<usize>| may_ride && to.is_none_or(|it| view.unbroken_brigades().has(it));
        let chosen_ride = intentions.and_then(|it| it.ride_in(turn)).filter(is_possible);
        let mut would_ride_to = BrigadeSet::EMPTY;
        for brigade in view.unbroken_brigades() {
            let (situation, wish) = (situation_of(view, brigade), intentions.map(|it| &it.wishes[brigade]));
            let wanted = wish.and_then(|wish| wish.order_in(turn)).unwrap_or_else(|| self.wanted(&situation));
            let wanted = if forgoes(wanted.into()) { situation.conduct().lasting() } else { wanted };
            orders.wanted[brigade] = wanted;
            // The strategy is asked only about an order that needs delivering.
            if situation.conduct() == wanted || self.is_perfect || view.personal_troops() == Some(brigade) {
                continue;
            }
            if view.is_delaying(brigade, wanted) || chosen_ride == Some(Some(brigade)) {
                continue;
            }
            let by_strategy = || self.rules.strategy(&situation).action(&situation.wanting(wanted));
            match wish.and_then(|wish| wish.action_in(turn)).unwrap_or_else(by_strategy) {
                Action::Ride if may_ride => would_ride_to.insert(brigade),
                Action::Runner if may_ride && forgoes(CincOption::Runner) => would_ride_to.insert(brigade),
                // A CinC who cannot leave his troops sends a runner where he would have ridden.
                Action::Ride | Action::Runner => orders.runners_to.insert_if(brigade, view.may_send_runner(brigade)),
                Action::Wait => {}
            }
        }
        orders.ride_to = would_ride_to.first();
        if would_ride_to.has_several() || chosen_ride.is_some() {
            self.choose_between(would_ride_to, chosen_ride, view, luck, intentions, &mut orders);
        }
        if forgoes(CincOption::Runner) {
            orders.runners_to = BrigadeSet::EMPTY;
        }
        if self.has_few_aides {
            self.ration(view, luck, &mut orders);
        }
        orders
    }

    /// The order that the plan wants for a brigade.
    #[inline]
    fn wanted<const W: usize>(&self, situation: &Situation<'_, W>) -> Order {
        match self.rules.plan(situation).want(situation) {
            Want::Assault => Order::Assault,
            Want::Oppose => Order::Oppose,
            Want::Hold => Order::Hold,
            Want::Withdraw => Order::Withdraw,
            Want::Opening => situation.opening(),
            Want::Present => situation.conduct().lasting(),
        }
    }

    /// The highest in rank. Among equals it is the one to whom the CinC is already riding, else the nearest, else one by
    /// lot.
    fn first_of<const W: usize>(
        &self,
        brigades: BrigadeSet,
        view: &View<'_, W>,
        luck: Luck,
        orders: &Orders,
    ) -> Option<usize> {
        let situation = |brigade: usize| situation_of(view, brigade).wanting(orders.wanted[brigade]);
        let ranked = brigades.iter().map(situation).map(|it| (it.index(), self.rules.strategy(&it).rank(&it)));
        let nearness = |brigade: usize| (view.riding_to() == Some(brigade), Reverse(situation(brigade).distance()));
        let lot = |brigade: usize| luck.nth(view.turn().into()).nth(brigade as u64).lot();
        let compare = |&(one, rank): &(usize, Rank), &(other, other_rank): &(usize, Rank)| {
            rank.compare(other_rank)
                .then_with(|| nearness(one).cmp(&nearness(other)))
                .then_with(|| lot(one).cmp(&lot(other)))
        };
        ranked.max_by(compare).map(|(brigade, _)| brigade)
    }

    /// With too few aides, only the highest in rank get a runner.
    #[cold]
    #[inline(never)]
    fn ration<const W: usize>(&self, view: &View<'_, W>, luck: Luck, orders: &mut Orders) {
        let Some(aides) = view.aides_at_hand().filter(|aides| orders.runners_to.len() > *aides) else { return };
        let mut waiting = std::mem::take(&mut orders.runners_to);
        while orders.runners_to.len() < aides
            && let Some(brigade) = self.first_of(waiting, view, luck, orders)
        {
            waiting.remove(brigade);
            orders.runners_to.insert(brigade);
        }
    }

    /// The CinC can ride to one man only. For the others, the strategy's later rules decide.
    #[inline(never)]
    fn choose_between<const W: usize>(
        &self,
        brigades: BrigadeSet,
        chosen_ride: Option<Option<usize>>,
        view: &View<'_, W>,
        luck: Luck,
        intentions: Option<&Intentions>,
        orders: &mut Orders,
    ) {
        orders.ride_to = chosen_ride.unwrap_or_else(|| self.first_of(brigades, view, luck, orders));
        for brigade in brigades.iter().filter(|brigade| orders.ride_to != Some(*brigade)) {
            let situation = situation_of(view, brigade).wanting(orders.wanted[brigade]);
            let insists = intentions.is_some_and(|it| it.wishes[brigade].action_in(view.turn()).is_some());
            let sends = insists || self.rules.strategy(&situation).action_from_afar(&situation) == Action::Runner;
            orders.runners_to.insert_if(brigade, sends && view.may_send_runner(brigade));
        }
    }
}
