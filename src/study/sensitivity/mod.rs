//! `sensitivity`: each ruling flipped and each number stepped, one at a time, on the same dice.

mod dials;

use dials::Dial;

use super::ArmyMetric;
use super::battles::NumberedBattles;
use super::findings::{FEEL_OF_THE_GAME, Sign};
use super::record::Record;
use super::{Metric, Summary};
use crate::dice::Luck;
use crate::scenario::{Draft, Scenario};
use crate::source::{Assignment, words};
use crate::stats::{Estimate, Merge, Paired};
use crate::trials::{Amount, Batch, Stop, Trials};

const WATCHED: usize = 1 + FEEL_OF_THE_GAME.len();

words! {
    /// Whether a setting belongs to the command rules or to our battle model.
    pub enum RulebookPart {
        Rules = "rules",
        Model = "model",
    }
}

words! {
    pub enum Effect {
        Higher = "higher",
        Lower = "lower",
        TooClose = "too-close",
        NotTested = "not-tested",
    }
}

#[derive(Clone, Debug)]
pub struct SettingStep {
    pub part: RulebookPart,
    pub key: String,
    pub from: toml::Value,
    pub to: Option<toml::Value>,
    /// The scenario with this step taken, or why it is not tested.
    pub scenario: Result<Scenario, String>,
}

#[derive(Debug)]
pub struct Sensitivity<'a> {
    pub scenario: &'a Scenario,
    pub army_metric: ArmyMetric,
    pub seed: u64,
    pub steps: Vec<SettingStep>,
}

#[derive(Debug)]
pub struct SensitivityResult<'a> {
    pub study: &'a Sensitivity<'a>,
    summary: Summary,
    /// For each step, one for each metric that is watched.
    pairs: Vec<[Paired; WATCHED]>,
}

impl<'a> Sensitivity<'a> {
    /// `scenario` is what `draft` gives as it stands.
    pub fn new(draft: &Draft, scenario: &'a Scenario, army_metric: ArmyMetric, seed: u64) -> Self {
        let mut steps = Vec::new();
        for Dial { part, key, from, steps: values, idle } in dials::of(scenario) {
            let take = |to: &toml::Value| match (&idle, Assignment::parse("a step", &format!("{key}={to}"))) {
                (Some(why), _) => Err(why.clone()),
                (None, Ok(assignment)) => {
                    draft.varied([&assignment]).map_err(|problems| format!("illegal: {}", problems.first_cause()))
                }
                (None, Err(problem)) => Err(crate::source::Problems::from(problem).first_cause()),
            };
            let step = |to, scenario| SettingStep { part, key: key.clone(), from: from.clone(), to, scenario };
            steps.extend(values.is_empty().then(|| step(None, Err("a list with no next value".to_owned()))));
            steps.extend(values.iter().map(|to| step(Some(to.clone()), take(to))));
        }
        Self { scenario, army_metric, seed, steps }
    }

    pub fn fight(&'a self, amount: Amount, trials: &Trials) -> Result<SensitivityResult<'a>, Stop> {
        let mut result = SensitivityResult { study: self, summary: Summary::default(), pairs: Vec::new() };
        trials.run_until(
            amount,
            &mut result,
            |result| {
                result.summary.metric(self.scenario, self.army_metric.side, Metric::Score).map(|score| score.reach())
            },
            |batch| self.fight_batch(batch),
            |result, (summary, pairs)| {
                result.summary.merge(summary);
                result.pairs.merge(pairs);
                Ok(())
            },
        )?;
        Ok(result)
    }

    /// The metric that was asked for, and then the others.
    fn watched(&self) -> [Metric; WATCHED] {
        std::array::from_fn(|at| if at == 0 { self.army_metric.metric } else { FEEL_OF_THE_GAME[at - 1] })
    }

    /// The metrics that are watched without being asked for.
    pub fn other_metrics(&self) -> impl Iterator<Item = Metric> {
        FEEL_OF_THE_GAME.into_iter().filter(|metric| *metric != self.army_metric.metric)
    }

    fn fight_batch(&self, batch: Batch<'_>) -> (Summary, Vec<[Paired; WATCHED]>) {
        let (luck, side, watched) = (Luck::seeded(self.seed), self.army_metric.side, self.watched());
        let observe = |scenario: &Scenario| {
            let (mut numbered, mut record) =
                (NumberedBattles::new(scenario, luck, batch.interrupt), Record::new(scenario));
            let battle = |number| {
                let outcome = numbered.record(number, &mut record);
                watched.map(|metric| metric.observe(side, &outcome, &record))
            };
            batch.clone().map(battle).collect::<Vec<_>>()
        };
        let unchanged = observe(self.scenario);
        let pair = |step: &SettingStep| {
            let mut pairs: [Paired; WATCHED] = Default::default();
            for (changed, unchanged) in step.scenario.iter().flat_map(observe).zip(&unchanged) {
                pairs.iter_mut().enumerate().for_each(|(at, paired)| paired.add(changed[at], unchanged[at]));
            }
            pairs
        };
        (
            NumberedBattles::new(self.scenario, luck, batch.interrupt).summarize(batch.clone()),
            self.steps.iter().map(pair).collect(),
        )
    }
}

impl SensitivityResult<'_> {
    pub fn battles(&self) -> u64 {
        self.summary.battles
    }

    /// A metric of the army with no step taken.
    pub fn unchanged(&self, metric: Metric) -> Option<Estimate> {
        self.summary.metric(self.study.scenario, self.study.army_metric.side, metric)
    }

    fn paired(&self, step: usize, metric: Metric) -> Option<&Paired> {
        Some(&self.pairs[step][self.study.watched().iter().position(|watched| *watched == metric)?])
    }

    /// The intervals of the metric that was asked for are widened so that they all hold together. So are those of all
    /// the other metrics.
    pub fn difference(&self, step: usize, metric: Metric) -> Option<Estimate> {
        let study = self.study;
        let metrics = if metric == study.army_metric.metric { 1 } else { study.other_metrics().count() };
        let steps = study.steps.iter().filter(|step| step.scenario.is_ok()).count();
        self.paired(step, metric)?.difference((steps * metrics) as u64)
    }

    /// Whether the step left the metric as it was in every battle.
    pub fn is_idle(&self, step: usize, metric: Metric) -> bool {
        self.paired(step, metric).is_some_and(Paired::is_alike)
    }

    pub fn effect(&self, step: usize, metric: Metric) -> Effect {
        match self.difference(step, metric).map(|difference| Sign::of(Some(difference))) {
            None => Effect::NotTested,
            Some(Sign::Positive) => Effect::Higher,
            Some(Sign::Negative) => Effect::Lower,
            Some(Sign::Unclear) => Effect::TooClose,
        }
    }
}
