//! Who may leave by which exit, and the exits, withdrawals and victory rows that can never count.

use super::Scenario;
use crate::formula::{Dead, Fact, Holder, Possible, Rule, Scope, dead_rules};
use crate::rules::{Limits, Order, Side, span};

impl Scenario {
    /// The place by which a brigade's units leave the field: its objective, if that is an exit of its army.
    pub fn exit_of(&self, side: Side, brigade: usize) -> Option<usize> {
        self.armies[side].brigades[brigade].objective.filter(|place| self.field.places[*place].exit == Some(side))
    }

    /// Each brigade of `side` that has an exit, by its position, with that of the exit.
    pub fn bound_for_exits(&self, side: Side) -> impl Iterator<Item = (usize, usize)> {
        (0..self.armies[side].brigades.len()).filter_map(move |brigade| Some((brigade, self.exit_of(side, brigade)?)))
    }

    /// What an army earns if every unit that has an exit leaves by it.
    pub fn points_for_all_exits(&self, side: Side) -> u32 {
        let units = |brigade: usize| self.armies[side].brigades[brigade].units.len() as u32;
        self.bound_for_exits(side).map(|(brigade, exit)| units(brigade) * self.field.places[exit].points).sum()
    }

    /// A sentence for each exit that no brigade is bound for.
    pub(super) fn unused_exits(&self) -> impl Iterator<Item = String> {
        self.field.places.iter().enumerate().filter_map(|(position, place)| {
            let side = place.exit.filter(|side| self.bound_for_exits(*side).all(|(_, exit)| exit != position))?;
            let (name, army) = (&place.name, &self.armies[side].name);
            Some(format!("No unit can leave by {name}, since no brigade of {army} has it as its `objective`."))
        })
    }

    /// A sentence for each army with a brigade that opens under Withdraw, and a plan that will call it back at once.
    pub(super) fn countermanded_withdrawals(&self) -> impl Iterator<Item = String> {
        self.armies.0.iter().filter(|army| !army.plan.may_leave_under_withdraw()).filter_map(|army| {
            let brigade = army.brigades.iter().find(|brigade| brigade.order == Order::Withdraw)?;
            Some(format!(
                "{} opens under Withdraw, but the plan of {} never wants that, so its CinC will call it back. Give the \
                 army `plan = \"opening\"`, or a plan with a rule that has `want = \"withdraw\"`.",
                brigade.name, army.name
            ))
        })
    }

    /// The position of each victory row that can never end a battle, and why. It may miss one, but names no live one.
    pub fn dead_victories(&self) -> Vec<(usize, Dead)> {
        let limits = Limits { turns: Some(self.turns), ..Limits::of(&self.rules) };
        let may_exit = |side: Side| {
            let units = self.bound_for_exits(side).map(|(brigade, _)| self.armies[side].brigades[brigade].units.len());
            units.sum::<usize>() as f64
        };
        let mut dead = Vec::new();
        // The two armies' rows see different facts, so each army's are searched by themselves.
        for side in Side::BOTH {
            let span = |fact| {
                let mut span = span(fact, Scope::Victory, limits)?;
                let mut brigades = [side, side.enemy()].into_iter().flat_map(|side| &self.armies[side].brigades);
                match fact {
                    Fact::Exited => span.high = may_exit(side),
                    Fact::EnemyExited => span.high = may_exit(side.enemy()),
                    Fact::Holder(place) if self.field.places[usize::from(place)].exit.is_some() => {
                        span.low = (Holder::Nobody as u8).into();
                    }
                    Fact::Arrived(named) if brigades.nth(named.into())?.arrives.is_none() => span.low = 1.0,
                    _ => {}
                }
                Some(span)
            };
            let own = self.victories.iter().enumerate().filter(|(_, row)| row.winner == side);
            let rules = Vec::from_iter(own.map(|(then, row)| Rule { when: Some(row.when.meaning.clone()), then }));
            let found = dead_rules(&rules, &Possible { mixes: vec![Vec::new()], span: &span }, |_, _| true);
            dead.extend(found.into_iter().map(|(at, why)| (rules[at].then, why)));
        }
        dead.sort_by_key(|(row, _)| *row);
        dead
    }
}
