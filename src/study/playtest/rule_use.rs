//! How often each rule in force comes up in a battle.

use serde::{Deserialize, Serialize};

use crate::battle::{BrigadeId, Dismissal, Event, Observer, Outcome, Staff};
use crate::campaign::{Exploits, ExploitsObserver};
use crate::formula::Fact;
use crate::rules::{Response, Verdict};
use crate::scenario::Scenario;
use crate::stats::{Highest, Mean, merge_fields};

/// A row goes by its position in its list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleInForce {
    Result(usize),
    Adjustment(usize),
    RunnerLost,
    EliteRoll,
    Career(usize),
    Victory(usize),
}

impl RuleInForce {
    /// It leaves out a row that rolls again, since only the last throw is drawn, and a career row that asks how long a
    /// man has served, since a single battle cannot show that.
    pub(super) fn all(scenario: &Scenario) -> Vec<Self> {
        let rules = &scenario.rules;
        let mut units = scenario.armies.0.iter().flat_map(|army| &army.brigades).flat_map(|brigade| &brigade.units);
        let results = (0..rules.results.len()).filter(|row| rules.results[*row].then != Response::Reroll);
        let careers = (0..rules.careers.len()).filter(|row| !rules.careers[*row].reads(&|fact| fact == Fact::Served));
        (results.map(Self::Result))
            .chain((0..rules.adjustments.len()).map(Self::Adjustment))
            .chain(rules.runner_lost.is_some().then_some(Self::RunnerLost))
            .chain((rules.elites && units.any(|unit| unit.elite.is_some())).then_some(Self::EliteRoll))
            .chain(careers.map(Self::Career))
            .chain((0..scenario.victories.len()).map(Self::Victory))
            .collect()
    }

    /// The key that holds it in a file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Result(_) => "result",
            Self::Adjustment(_) => "adjust",
            Self::RunnerLost => "runner_lost",
            Self::EliteRoll => "elites",
            Self::Career(_) => "career",
            Self::Victory(_) => "victory",
        }
    }

    /// The row's name or number, if it is a row.
    pub fn label(self, scenario: &Scenario) -> Option<String> {
        let rules = &scenario.rules;
        match self {
            Self::Victory(row) => Some(scenario.victories[row].name.clone()),
            Self::Result(row) => Some(rules.results[row].label()),
            Self::Adjustment(row) => Some(rules.adjustments[row].label()),
            Self::Career(row) => Some(rules.careers[row].label()),
            Self::RunnerLost | Self::EliteRoll => None,
        }
    }

    fn is_shown_by(self, event: &Event) -> bool {
        match (self, *event) {
            (Self::Result(row), Event::Roll { verdict, .. }) => verdict == Verdict::Row(row as u8),
            (Self::Adjustment(own), Event::Adjust { row, .. }) => row == own,
            (Self::RunnerLost, Event::Dismiss { why, .. }) => why == Dismissal::Lost,
            (Self::Victory(own), Event::Victory(row)) => row == own,
            (Self::EliteRoll, Event::EliteRoll { .. }) => true,
            _ => false,
        }
    }
}

/// One rule over many battles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RuleUse {
    /// 1 for each battle in which it came up, and the first of them.
    pub comes_up: Mean,
    pub first: Highest,
    pub times: Mean,
}
merge_fields!(RuleUse: comes_up, first, times);

impl RuleUse {
    /// In battle `number` it came up so many `times`.
    pub(super) fn of(number: u64, times: usize) -> Self {
        let mut one = Self::default();
        one.comes_up.add(times > 0);
        one.times.add(times as i64);
        if times > 0 {
            one.first.offer(0, number);
        }
        one
    }
}

/// How often each of the `rules` came up in one battle. A career row comes up for each man who earns it.
pub(super) fn uses_in(
    rules: &[RuleInForce],
    scenario: &Scenario,
    staff: &Staff,
    outcome: &Outcome,
    events: &[Event],
) -> impl Iterator<Item = usize> {
    let (mut exploits, mut men) = (ExploitsObserver::new(scenario), Vec::new());
    events.iter().for_each(|event| exploits.see(*event));
    for (side, posts) in staff.0.iter() {
        let [won, lost] = [side, side.enemy()].map(|winner| outcome.winner == Some(winner));
        let deeds =
            |index| Exploits { won, lost, served: 1, ..exploits.of(BrigadeId { side, index }) }.deeds(&scenario.rules);
        men.extend(posts.iter().enumerate().filter_map(|(index, man)| Some(((*man)?, deeds(index)))));
    }
    rules.iter().map(move |rule| match rule {
        RuleInForce::Career(row) => men
            .iter()
            .filter(|(man, deeds)| scenario.rules.careers[*row].is_earned(*man, *deeds, &scenario.rules))
            .count(),
        _ => events.iter().filter(|event| rule.is_shown_by(event)).count(),
    })
}
