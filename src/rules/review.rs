//! What is amiss in a set of rules as a whole: rolls that never end, rows that never apply, and idle switches.

use super::{Brigadier, Character, Fate, Given, Limits, OrderRoll, Response, Row, RowList, Rules, Verdict, Visit};
use crate::dice::Pool;
use crate::formula::{Dead, Fact, Facts, Possible, Rule, Scope, Span, dead_rules};
use crate::source::{Node, Problem, last_stated};

/// A row that can never apply.
#[derive(Clone, Debug, PartialEq)]
pub struct DeadRow {
    pub list: RowList,
    pub label: String,
    pub why: Dead,
}

/// A switch that the designer's own rules leave without effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IdleSwitch {
    pub key: &'static str,
    /// It follows "since".
    pub why: &'static str,
}

/// The same for any setting, by its key under `[rules]`.
#[derive(Clone, Debug, PartialEq)]
pub struct IdleSetting {
    pub key: String,
    pub why: &'static str,
}

impl Rules {
    /// Every roll for an order, with `modifier` added to that of the rules.
    fn rolls(&self, modifier: i8) -> impl Iterator<Item = OrderRoll<'_>> {
        let ways: &[bool] = if self.visit == Visit::Rolls { &[false, true] } else { &[false] };
        let orders =
            self.men().flat_map(move |man| self.orders().iter().map(move |sent| OrderRoll::new(man, *sent, self)));
        orders.flat_map(move |roll| {
            ways.iter().map(move |&in_person| OrderRoll { in_person, modifier: self.modifier + modifier, ..roll })
        })
    }

    /// Refuses rules under which some man with this `modifier` would roll for ever, whatever his situation. `table` is
    /// what they were read from.
    pub fn refuse_endless_rolls(&self, modifier: i8, table: &Node) -> Result<(), Problem> {
        if self.results.iter().all(|row| row.then != Response::Reroll) {
            return Ok(());
        }
        let (nothing, reads_roll) = (Given::default(), self.results_read(&|fact| fact == Fact::Roll));
        let is_endless = |roll: &OrderRoll<'_>| {
            let added = if reads_roll { nothing.answer(|facts| roll.added(facts)) } else { Ok(0) };
            let rerolls = |added, total| {
                let verdict: Result<Verdict, _> = nothing.answer(|facts| roll.judge(total, added, facts));
                verdict.is_ok_and(|verdict| verdict.response(self) == Response::Reroll)
            };
            added.is_ok_and(|added| self.dice.totals().iter().all(|(total, _)| rerolls(added, *total)))
        };
        let Some(roll) = self.rolls(modifier).find(is_endless) else { return Ok(()) };
        let Brigadier { rating, character } = roll.brigadier();
        let at = if roll.modifier == 0 { String::new() } else { format!(" at {:+}", roll.modifier) };
        let cause = format!("{} rated {rating} who is sent {} would roll{at} for ever", character.a_man(), roll.sent);
        let reroll = table.list("result").iter().find(|row| row.get("then").and_then(Node::text) == Some("reroll"));
        let origin = reroll.map_or(last_stated(table, &["tie", "dice"]), |row| row.origin_of("then"));
        Err(Problem::new(cause, "leave him some throw that is not rolled again").at(origin))
    }

    /// The designer's rows that can never apply. It may miss one, but never names a live one.
    pub fn dead_rows(&self, limits: Limits<'_>) -> Vec<DeadRow> {
        let before_the_dice = |roll: OrderRoll<'_>| {
            let (nothing, facts) =
                (Given::default(), [Fact::Rating, Fact::Character, Fact::Sent, Fact::Suits, Fact::InPerson]);
            facts.map(|fact| (fact, roll.before_the_dice(&nothing).get(fact))).to_vec()
        };
        let of_the_man = |man: Brigadier| {
            vec![(Fact::Rating, man.rating.into()), (Fact::Character, man.kind(self).character.into())]
        };
        let rolls: Vec<_> = self.rolls(0).map(before_the_dice).collect();
        let mut dead = self.dead_in(RowList::Adjust, &self.adjustments, rolls.clone(), limits);
        dead.extend(self.dead_in(RowList::Result, &self.results, rolls, limits));
        dead.extend(self.dead_in(RowList::Career, &self.careers, self.men().map(of_the_man).collect(), limits));
        for row in self.careers.iter().filter(|_| self.has_own(RowList::Career)) {
            let Some(passes) = &row.then.passes else { continue };
            let span_of = |fact| self.span_on(&row.then.dice, fact, Scope::CareerRoll, limits);
            let added = f64::from(row.then.modifier(self));
            let span = |fact| match fact {
                Fact::Roll => {
                    span_of(Fact::Natural).map(|it| Span { low: it.low + added, high: it.high + added, ..it })
                }
                _ => span_of(fact),
            };
            let possible = Possible { mixes: self.men().map(of_the_man).collect(), span: &span };
            let never_passes =
                !dead_rules(&[Rule { when: Some(passes.meaning.clone()), then: () }], &possible, |_, _| false)
                    .is_empty();
            let found = DeadRow { list: RowList::Career, label: row.label(), why: Dead::NeverHolds };
            dead.extend((never_passes && !dead.contains(&found)).then_some(found));
        }
        dead
    }

    fn dead_in<T>(
        &self,
        list: RowList,
        rows: &[Row<T>],
        mixes: Vec<Vec<(Fact, f64)>>,
        limits: Limits<'_>,
    ) -> Vec<DeadRow> {
        if !self.has_own(list) {
            return Vec::new();
        }
        let as_rule = |row: &Row<T>| Rule { when: row.when.as_ref().map(|when| when.meaning.clone()), then: list };
        let rules: Vec<_> = rows.iter().map(as_rule).collect();
        let possible = Possible { mixes, span: &|fact| self.span_on(&self.dice, fact, Scope::Result, limits) };
        let dead = dead_rules(&rules, &possible, |list, _| *list == RowList::Result);
        dead.into_iter().map(|(at, why)| DeadRow { list, label: rows[at].label(), why }).collect()
    }

    fn span_on(&self, dice: &Pool, fact: Fact, scope: Scope, limits: Limits<'_>) -> Option<Span> {
        let ends = |of: fn(&crate::dice::Total) -> f64| {
            let values = dice.totals().iter().map(|(total, _)| of(total));
            Some(Span { low: values.clone().reduce(f64::min)?, high: values.reduce(f64::max)?, is_whole: true })
        };
        match fact {
            Fact::Natural => ends(|total| total.natural.into()),
            Fact::Doubles => ends(|total| total.doubles.into()),
            _ => super::span(fact, scope, limits),
        }
    }

    /// The idle switches, the named numbers that nothing uses, and the caps that are above the rules' own.
    pub fn idle_settings(&self, plans_use: impl Fn(&str) -> bool) -> Vec<IdleSetting> {
        let idle = |key: String, why| IdleSetting { key, why };
        let switches = self.idle_switches().into_iter().map(|it| idle(it.key.to_owned(), it.why));
        let names = self.params.iter().map(|(name, _)| name);
        let unused = names.filter(|name| !self.roll_uses(name) && !self.careers_use(name) && !plans_use(name));
        let characters = self.house.get("characters").and_then(toml::Value::as_table).into_iter().flatten();
        let own_cap = |table: &toml::Value| table.get("max_rating")?.as_integer();
        let too_high = characters.filter(|(_, table)| own_cap(table) > Some(self.max_rating.into()));
        switches
            .chain(unused.map(|name| idle(format!("params.{name}"), "no formula here uses it")))
            .chain(
                too_high.map(|(name, _)| idle(format!("characters.{name}.max_rating"), "`rules.max_rating` is lower")),
            )
            .collect()
    }

    /// In the order of the settings.
    pub fn idle_switches(&self) -> Vec<IdleSwitch> {
        let (own_results, own_careers) = (self.has_own(RowList::Result), self.has_own(RowList::Career));
        let is_roll = |fact| fact == Fact::Roll;
        let is_unmodified = |fate: Fate| {
            own_careers && !self.careers.iter().any(|row| row.then.fate == fate && row.then.roll_reads(&is_roll))
        };
        let is_unasked = |unasked: Fact| own_careers && !self.careers_read(&|fact| fact == unasked);
        let own_cap =
            self.house.get("characters").and_then(|all| all.get(Character::COWARDLY.word())?.get("max_rating"));
        let by_results = "the rules have result rows of their own";
        let switches = [
            ("die", self.house.contains_key("dice"), "`dice` takes its place"),
            ("tie", own_results, by_results),
            ("modifier", !self.results_read(&is_roll), "no result row asks for `roll`"),
            ("rise_modifier", is_unmodified(Fate::Rises), "no career row that says `rises` asks for `roll`"),
            ("decline_modifier", is_unmodified(Fate::Falls), "no career row that says `falls` asks for `roll`"),
            ("auto_obey", own_results, by_results),
            ("auto_fail", own_results, by_results),
            ("coward_assault", own_results, by_results),
            ("coward_max_rating", own_cap.is_some(), "the character has a `max_rating` of its own"),
            ("routed", is_unasked(Fact::Routed), "no career row asks for `routed`"),
            ("brash_decline", own_careers, "the rules have career rows of their own"),
            ("routed_enemy", is_unasked(Fact::RoutedEnemy), "no career row asks for `routed_enemy`"),
        ];
        switches.into_iter().filter(|(_, is_idle, _)| *is_idle).map(|(key, _, why)| IdleSwitch { key, why }).collect()
    }
}
