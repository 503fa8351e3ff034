//! What the designer wants of his game, and how near a cell comes.

use crate::scenario::Scenario;
use crate::source::{
    Argument, Context, Origin, Problem, Problems, Source, number_or_percent, range_ends, slip_in, words,
};
use crate::stats::Estimate;
use crate::study::ArmyMetric;
use crate::study::bounds::MetricBounds;
use crate::study::findings::significance::picked;

words! {
    /// From the best to the worst.
    pub enum Meets {
        Yes = "yes",
        Unsure = "unsure",
        No = "no",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub army_metric: ArmyMetric,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug)]
pub enum Goal {
    Targets(Vec<Target>),
    Maximize(ArmyMetric),
}

impl Target {
    fn parse(text: &str, scenario: &Scenario) -> Result<Self, Problem> {
        let number = |text| number_or_percent(text).filter(|number| number.is_finite());
        let parts = text.rsplit_once('=').and_then(|(army_metric, range)| Some((army_metric, range_ends(range)?)));
        let Some((army_metric, Some(low), Some(high))) =
            parts.map(|(army_metric, (low, high))| (army_metric, number(low), number(high)))
        else {
            return Err(Problem::new(
                "this is not a target",
                slip_in(text).unwrap_or("write army.A.METRIC=LOW..HIGH, as in army.1.win=45%..55%"),
            ));
        };
        let army_metric = ArmyMetric::parse(army_metric.trim(), None, scenario)?;
        match () {
            () if army_metric.metric.is_share() && low.max(high) > 1.0 => Err(Problem::new(
                format!("`{}` is a share from 0 to 1", army_metric.metric),
                "put a % after each end, as in 45%..55%",
            )),
            () if low > high => Err(Problem::new("this range runs backward", "put the lower end first")),
            () if low == high => {
                Err(Problem::new("this range is empty", "give it some width: no simulated figure is exact"))
            }
            () => Ok(Self { army_metric, low, high }),
        }
    }

    /// Yes if the figure's interval lies within the range, and no if it lies outside or the figure is undefined.
    pub fn is_met(&self, figure: Option<Estimate>) -> Meets {
        match figure {
            Some(it) if self.low <= it.low && it.high <= self.high => Meets::Yes,
            Some(it) if self.low <= it.high && it.low <= self.high => Meets::Unsure,
            _ => Meets::No,
        }
    }

    /// Like `is_met`, for the `scenario` of one of so many `finalists`. Any of them may be lucky, so yes takes more.
    pub fn is_confirmed(&self, figure: Option<Estimate>, scenario: &Scenario, finalists: usize) -> Meets {
        let [least, most] = MetricBounds::of(scenario).range(self.army_metric);
        let wider = figure.map(|figure| picked(figure, finalists as u64).within(least, most));
        self.is_met(figure).max(self.is_met(wider))
    }

    /// How far within the range the figure lies, in widths of the range. Below 0 is outside.
    fn margin(&self, figure: Option<Estimate>) -> f64 {
        figure.map_or(f64::NEG_INFINITY, |it| (it.value - self.low).min(self.high - it.value) / (self.high - self.low))
    }
}

impl Goal {
    /// From some `targets`, each `army.A.METRIC=LOW..HIGH`, or else a metric to `maximize`.
    pub fn parse(
        targets: &[String],
        maximize: Option<&str>,
        scenario: &Scenario,
        context: &Context,
    ) -> Result<Self, Problems> {
        let placed = |argument, text: &str, problem: Problem| {
            problem.at(&Origin::whole(&Source::argument(argument, text, context)))
        };
        if let Some(text) = maximize {
            return Ok(Self::Maximize(
                ArmyMetric::parse(text, None, scenario).map_err(|problem| placed(Argument::Maximize, text, problem))?,
            ));
        }
        let mut problems = Problems::default();
        let parse = |text: &String| {
            problems.note(Target::parse(text, scenario).map_err(|problem| placed(Argument::Target, text, problem)))
        };
        let targets = targets.iter().filter_map(parse).collect();
        problems.finish(Some(Self::Targets(targets)))
    }

    pub fn targets(&self) -> &[Target] {
        if let Self::Targets(targets) = self { targets } else { &[] }
    }

    pub fn army_metrics(&self) -> Vec<ArmyMetric> {
        match self {
            Self::Targets(targets) => targets.iter().map(|target| target.army_metric).collect(),
            Self::Maximize(army_metric) => vec![*army_metric],
        }
    }

    /// How the worst target fares, by the `judge`. `figures` has one for each of the goal's metrics. With no target to
    /// miss, the answer is yes if the figure is defined.
    pub fn is_met(&self, figures: &[Option<Estimate>], judge: impl Fn(&Target, Option<Estimate>) -> Meets) -> Meets {
        self.targets()
            .iter()
            .zip(figures)
            .map(|(target, figure)| judge(target, *figure))
            .max()
            .unwrap_or(if figures[0].is_some() { Meets::Yes } else { Meets::No })
    }

    /// Higher is better: the figure itself, or the margin of the target that fares worst.
    pub fn merit(&self, figures: &[Option<Estimate>]) -> f64 {
        match self {
            Self::Maximize(_) => figures[0].map_or(f64::NEG_INFINITY, |figure| figure.value),
            Self::Targets(targets) => {
                targets.iter().zip(figures).map(|(target, figure)| target.margin(*figure)).fold(f64::INFINITY, f64::min)
            }
        }
    }
}
