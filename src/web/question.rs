//! What the page may ask, and the limits on its numbers. No parser of flags has checked them.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::document::Edit;
use super::play::PlayQuestion;
use crate::campaign::LONGEST;
use crate::scenario::MOST_THINKING;
use crate::source::Problem;
use crate::study::compare::Varies;
use crate::study::request::{Request, Study};
use crate::trials::{HIGHEST_SEED, MOST_TRIALS};

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Question {
    /// The text as the forms need it, after any changes.
    Edit(Edit),
    /// How the text is understood.
    Field,
    /// Each fact that is `given` is `FACT=VALUE`.
    Odds {
        #[serde(default)]
        given: Vec<String>,
    },
    /// A `rough` answer has the figures and no report.
    Run {
        count: u64,
        #[serde(default)]
        rough: bool,
    },
    /// All built-in candidates of the kind that `varies`.
    Compare {
        count: u64,
        army: String,
        varies: Varies,
    },
    /// The scenario fought `length` times, or else a `built_in` campaign under the scenario's rules.
    Campaign {
        count: u64,
        length: usize,
        built_in: Option<String>,
    },
    /// `what_if` is an army and its brigadier.
    Battle {
        number: u64,
        what_if: Option<(String, String)>,
    },
    /// Any study, of the scenario or else of a `built_in` campaign as it stands.
    Study {
        study: Study,
        count: Option<u64>,
        built_in: Option<String>,
    },
    Play(PlayQuestion),
}

pub fn check_range(what: &str, number: u64, range: RangeInclusive<u64>) -> Result<(), Problem> {
    let fix = format!("use a whole number from {} to {}", range.start(), range.end());
    if range.contains(&number) { Ok(()) } else { Err(Problem::new(format!("{what} cannot be {number}"), fix)) }
}

pub fn check_numbers(request: &Request) -> Result<(), Problem> {
    let check = |what, number: Option<u64>, range| number.map_or(Ok(()), |number| check_range(what, number, range));
    let trials = |what, number| check(what, number, 1..=MOST_TRIALS);
    let length = |length: &Option<usize>| check("a campaign's length", length.map(|it| it as u64), 1..=LONGEST as u64);
    check("the seed", request.seed, 0..=HIGHEST_SEED)?;
    check("a CinC's thinking", request.subject.thinking.map(u64::from), 0..=MOST_THINKING.into())?;
    trials("the count", request.amount.map(|amount| amount.forecast_count()))?;
    match &request.study {
        Study::Replay(it) => trials("the battle's number", it.battle).and(trials("the campaign's number", it.campaign)),
        Study::Campaign { length: it } => length(it),
        Study::Chronicle { length: it, number } => length(it).and(trials("the campaign's number", Some(*number))),
        Study::Tune(it) => check("the budget", it.budget, 1000..=1_000_000_000_000),
        Study::Odds(it) => {
            [it.journey, it.turns].into_iter().try_for_each(|it| check("a turn", it.map(u64::from), 1..=30))
        }
        Study::Careers(it) => check_range("a career's length", it.length.into(), 1..=1000),
        Study::Run { .. } | Study::Compare(_) | Study::Blame { .. } | Study::Playtest { .. } => Ok(()),
        Study::Sweep(_) | Study::Sensitivity(_) => Ok(()),
    }
}
