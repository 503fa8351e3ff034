//! The flaws that a playtest looks for, and whether its battles show one, rule it out, or leave it open.

use super::{Playtest, Variant};
use crate::rules::{Brigadier, Side};
use crate::scenario::CincOption;
use crate::source::words;
use crate::stats::{Estimate, Mean};
use crate::trials::MOST_TRIALS;

words! {
    /// The worst first. Each can hide or cause those after it.
    pub enum Flaw {
        Lopsided = "lopsided",
        RestsOnScripts = "rests-on-scripts",
        Drawn = "drawn",
        Quiet = "quiet",
        RatingDoesNotCount = "rating-does-not-count",
        WorthlessOption = "worthless-option",
        NeverComesUp = "never-comes-up",
    }
}

impl Flaw {
    pub fn threshold(self) -> f64 {
        match self {
            Self::Lopsided => 0.75,
            Self::RestsOnScripts => 0.1,
            Self::Drawn => 0.25,
            Self::Quiet => 1.0 / 3.0,
            Self::RatingDoesNotCount | Self::NeverComesUp => 0.02,
            Self::WorthlessOption => 0.05,
        }
    }

    /// How far a `value` lies past the threshold. It is negative on the sound side.
    pub fn excess(self, value: f64) -> f64 {
        match self {
            Self::Lopsided | Self::Drawn | Self::Quiet => value - self.threshold(),
            Self::RestsOnScripts => value.abs() - self.threshold(),
            Self::RatingDoesNotCount | Self::WorthlessOption | Self::NeverComesUp => self.threshold() - value,
        }
    }

    /// The least and the most excess of any value in the interval of a `figure`.
    fn excesses(self, figure: Estimate) -> [f64; 2] {
        let all = [figure.low, figure.high, 0.0_f64.clamp(figure.low, figure.high)].map(|value| self.excess(value));
        [f64::min, f64::max].map(|pick| all.into_iter().fold(all[0], pick))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// The game as a whole.
    Game,
    /// The lowest and the highest rated man of one character.
    Men([Brigadier; 2]),
    Option(CincOption),
    /// Its position in `Playtest::rules`.
    Rule(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    pub flaw: Flaw,
    /// `None` if it is about both armies.
    pub side: Option<Side>,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Found,
    Cleared,
    /// With the battles that would settle it if its figure stayed as it is. `None` if that lies on the threshold.
    Open {
        needs: Option<u64>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub question: Question,
    /// Its interval allows for every question and every look.
    pub figure: Estimate,
    pub battles: u64,
    pub status: Status,
}

impl Question {
    pub(super) fn all(playtest: &Playtest<'_>) -> Vec<Self> {
        let (ask, own) = (|flaw, side, subject| Self { flaw, side, subject }, Some(playtest.side));
        let mut all = Vec::from(Side::BOTH.map(|side| ask(Flaw::Lopsided, Some(side), Subject::Game)));
        all.push(ask(Flaw::RestsOnScripts, own, Subject::Game));
        all.extend([Flaw::Drawn, Flaw::Quiet].map(|flaw| ask(flaw, None, Subject::Game)));
        all.extend(playtest.extremes().into_iter().map(|men| ask(Flaw::RatingDoesNotCount, own, Subject::Men(men))));
        all.extend(playtest.options().into_iter().map(|it| ask(Flaw::WorthlessOption, own, Subject::Option(it))));
        all.extend((0..playtest.rules.len()).map(|rule| ask(Flaw::NeverComesUp, None, Subject::Rule(rule))));
        all
    }

    /// Those that it rests on. If there are two, its figure is the first's score less the second's.
    pub fn games(&self) -> Vec<Variant> {
        match (self.flaw, self.subject) {
            (Flaw::RestsOnScripts, _) => vec![Variant::BothThink, Variant::Scripts],
            (_, Subject::Men([lowest, highest])) => vec![Variant::Men(highest), Variant::Men(lowest)],
            (_, Subject::Option(option)) => vec![Variant::BothThink, Variant::Forgoes(option)],
            (_, Subject::Game | Subject::Rule(_)) => vec![Variant::BothThink],
        }
    }
}

impl Playtest<'_> {
    /// The figure of a `question`, widened so that this many `intervals` hold together, and the battles behind it.
    pub fn figure(&self, question: &Question, intervals: u64) -> (Estimate, u64) {
        let (side, games) = (question.side.unwrap_or(self.side), question.games());
        let tally = self.tally(games[0]);
        let share = |sums: Mean, full| (sums.share_among(full, intervals), sums.count());
        let (figure, battles) = match (question.flaw, question.subject) {
            _ if let Some(other) = games.get(1) => {
                let leads: Mean = tally.winners.leads_over(&self.tally(*other).winners, side).collect();
                (leads.difference_of(2, intervals), leads.count())
            }
            (_, Subject::Rule(rule)) => share(tally.rules[rule].comes_up, 1),
            (Flaw::Quiet, _) => share(tally.quiet, 1),
            (Flaw::Drawn, _) => share(tally.winners.half_points(side).map(|it| i64::from(it == 1)).collect(), 1),
            _ => share(tally.winners.half_points(side).collect(), 2),
        };
        (figure.expect("every game has a battle by the first look"), battles)
    }

    /// A flaw is found only if the whole widened interval is past the threshold. To clear it claims less, so for that the
    /// plain interval is enough.
    pub fn verdict(&self, question: &Question) -> Verdict {
        let ((figure, battles), (plain, _)) = (self.figure(question, self.intervals()), self.figure(question, 1));
        let (flaw, excess) = (question.flaw, question.flaw.excess(figure.value));
        let ([least, _], [_, most]) = (flaw.excesses(figure), flaw.excesses(plain));
        let status = if least > 0.0 {
            Status::Found
        } else if most <= 0.0 {
            Status::Cleared
        } else {
            let reach = if excess > 0.0 { excess - least } else { most - excess };
            Status::Open { needs: battles_to_settle(battles, reach, excess.abs()) }
        };
        Verdict { question: *question, figure, battles, status }
    }
}

/// An interval's `reach` falls with the square root of the `battles`, and must come down to `distance`. The count is
/// rounded up to two digits, with a quarter to spare.
fn battles_to_settle(battles: u64, reach: f64, distance: f64) -> Option<u64> {
    let needed = 1.25 * battles as f64 * (reach / distance).powi(2);
    let needed = (needed <= MOST_TRIALS as f64).then(|| needed.ceil() as u64)?;
    Some(needed.next_multiple_of(10_u64.pow(needed.max(10).ilog10() - 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_either_way_rests_on_scripts() {
        let excesses = |low, high| Flaw::RestsOnScripts.excesses(Estimate { value: (low + high) / 2.0, low, high });
        assert!(excesses(-0.4, -0.2)[0] > 0.0 && excesses(0.2, 0.4)[0] > 0.0);
        assert!(excesses(-0.05, 0.05)[1] < 0.0);
        let [least, most] = excesses(-0.3, 0.3);
        assert!(least < 0.0 && most > 0.0);
    }

    #[test]
    fn half_the_reach_takes_four_times_the_battles() {
        assert_eq!(battles_to_settle(1000, 0.5, 0.25), Some(5000));
        assert_eq!(battles_to_settle(1001, 0.5, 0.25), Some(5100));
        assert_eq!(battles_to_settle(1000, 0.5, 0.0), None);
    }
}
