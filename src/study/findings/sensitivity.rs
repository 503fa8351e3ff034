//! Which settings matter. A step is given by its position in the request.

use super::{Sign, sort_by_weight, value_or_zero};
use crate::source::Word;
use crate::stats::Estimate;
use crate::study::Metric;
use crate::study::sensitivity::{RulebookPart, SensitivityResult};

/// Why the metric that was asked for can show nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blind {
    /// It is the score of one of two mirror images, which no step can move.
    Mirror,
    /// With no step taken, there is nothing to count.
    Undefined,
}

impl Blind {
    pub fn of(result: &SensitivityResult<'_>) -> Option<Self> {
        match result.study.army_metric.metric {
            Metric::Score if result.study.scenario.is_mirror() => Some(Self::Mirror),
            metric => result.unchanged(metric).is_none().then_some(Self::Undefined),
        }
    }
}

/// Each of the other metrics that a step of this `part` clearly moves, with the step that moves it most. The shares that
/// move most come first.
pub fn side_effects(result: &SensitivityResult<'_>, part: RulebookPart) -> Vec<(Metric, usize)> {
    let largest = |metric| Some((metric, *SensitivityFindings::of(result, metric).of_part(part).clear.first()?));
    let mut effects = Vec::from_iter(result.study.other_metrics().filter_map(largest));
    sort_by_weight(&mut effects, |&(metric, step)| (metric, value_or_zero(result.difference(step, metric))));
    effects
}

/// The metric to tell of: the one that was asked for, or in a mirror the one that the author's rules move most.
pub fn leading_metric(result: &SensitivityResult<'_>) -> Option<Metric> {
    match Blind::of(result) {
        None => Some(result.study.army_metric.metric),
        Some(Blind::Undefined) => None,
        Some(Blind::Mirror) => RulebookPart::ALL.iter().find_map(|part| Some(side_effects(result, *part).first()?.0)),
    }
}

/// One step, and what it changed.
#[derive(Clone, Copy, Debug)]
struct Measured<'a> {
    part: RulebookPart,
    key: &'a str,
    was_fought: bool,
    /// It changed no battle.
    is_idle: bool,
    difference: Option<Estimate>,
}

#[derive(Clone, Debug)]
pub struct SensitivityFindings<'a> {
    steps: Vec<Measured<'a>>,
    /// All steps, the largest effect first and the untested last.
    pub ranked: Vec<usize>,
}

/// What the steps of one part showed. Each step is in one of the first four fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartFindings<'a> {
    /// The steps with a clear effect, the largest first.
    pub clear: Vec<usize>,
    pub too_close: usize,
    pub changed_nothing: usize,
    pub not_tested: usize,
    /// For each setting with a clear effect, all its tested steps. Both are ranked by the size of the effect.
    pub settings_that_matter: Vec<Vec<usize>>,
    /// The keys of the settings that were tested, and of which no step changed anything.
    pub idle_settings: Vec<&'a str>,
}

impl PartFindings<'_> {
    pub fn step_count(&self) -> usize {
        self.clear.len() + self.too_close + self.changed_nothing + self.not_tested
    }
}

impl<'a> SensitivityFindings<'a> {
    pub fn of(result: &SensitivityResult<'a>, metric: Metric) -> Self {
        let steps = result.study.steps.iter().enumerate().map(|(index, step)| Measured {
            part: step.part,
            key: &step.key,
            was_fought: step.scenario.is_ok(),
            is_idle: result.is_idle(index, metric),
            difference: result.difference(index, metric),
        });
        Self::rank(steps.collect())
    }

    fn rank(steps: Vec<Measured<'a>>) -> Self {
        let size = |step: usize| steps[step].difference.map_or(-1.0, |difference| difference.value.abs());
        let mut ranked: Vec<usize> = (0..steps.len()).collect();
        ranked.sort_by(|a, b| size(*b).total_cmp(&size(*a)));
        Self { steps, ranked }
    }

    pub fn of_part(&self, part: RulebookPart) -> PartFindings<'a> {
        let mut found = PartFindings { idle_settings: self.idle_settings(part), ..PartFindings::default() };
        let mut settings: Vec<Vec<usize>> = Vec::new();
        for &index in self.ranked.iter().filter(|index| self.steps[**index].part == part) {
            let Measured { key, difference, is_idle, .. } = self.steps[index];
            match difference {
                None => {
                    found.not_tested += 1;
                    continue;
                }
                Some(_) if Sign::of(difference).is_clear() => found.clear.push(index),
                Some(_) if is_idle => found.changed_nothing += 1,
                Some(_) => found.too_close += 1,
            }
            match settings.iter_mut().find(|steps| self.steps[steps[0]].key == key) {
                Some(steps) => steps.push(index),
                None => settings.push(vec![index]),
            }
        }
        settings.retain(|steps| steps.iter().any(|step| found.clear.contains(step)));
        PartFindings { settings_that_matter: settings, ..found }
    }

    fn idle_settings(&self, part: RulebookPart) -> Vec<&'a str> {
        let is_idle =
            |steps: &&[Measured<'_>]| steps.iter().any(|step| step.was_fought) && steps.iter().all(|step| step.is_idle);
        let settings = self.steps.chunk_by(|a, b| a.key == b.key).filter(|steps| steps[0].part == part);
        settings.filter(is_idle).map(|steps| steps[0].key).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;

    #[test]
    fn steps_are_ranked_by_size_and_sorted_by_what_they_showed() {
        let step = |part, key, difference: Option<Estimate>| Measured {
            part,
            key,
            was_fought: difference.is_some(),
            is_idle: key == "tie",
            difference,
        };
        let findings = SensitivityFindings::rank(vec![
            step(RulebookPart::Rules, "die", about(0.5, 1.0)),
            step(RulebookPart::Rules, "die", about(2.0, 1.0)),
            step(RulebookPart::Rules, "tie", about(0.0, 1.0)),
            step(RulebookPart::Rules, "tie", None),
            step(RulebookPart::Rules, "routed", None),
            step(RulebookPart::Rules, "modifier", about(-3.0, 1.0)),
            step(RulebookPart::Rules, "runners", about(2.5, 3.0)),
            step(RulebookPart::Model, "morale", about(4.0, 1.0)),
            // Its gains and losses cancel.
            step(RulebookPart::Rules, "elites", about(0.0, 1.0)),
        ]);
        assert_eq!(findings.ranked, [7, 5, 6, 1, 0, 2, 8, 3, 4]);
        let expected = PartFindings {
            clear: vec![5, 1],
            too_close: 3,
            changed_nothing: 1,
            not_tested: 2,
            settings_that_matter: vec![vec![5], vec![1, 0]],
            idle_settings: vec!["tie"],
        };
        assert_eq!(findings.of_part(RulebookPart::Rules), expected);
        assert_eq!(findings.of_part(RulebookPart::Model).clear, [7]);
    }
}
