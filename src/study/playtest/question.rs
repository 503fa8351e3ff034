//! The flaws that a playtest looks for, and whether its battles show one, rule it out, or leave it open.

use super::{LOOKS, Playtest, Variant};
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

/// What each battle said about a question: a value out of `full`, or a difference of two such.
#[derive(Clone, Copy)]
struct Evidence {
    sums: Mean,
    full: u32,
    is_difference: bool,
}

impl Evidence {
    /// Widened so that this many `intervals` hold together.
    fn figure(self, intervals: u64) -> Estimate {
        let figure = if self.is_difference { Mean::difference_of } else { Mean::share_among };
        figure(&self.sums, self.full, intervals).expect("every game has a battle by the first look")
    }

    /// A flaw is found only if the whole interval is past the threshold, widened for every question and look. Each is
    /// cleared by itself, so that needs allowance only for the looks.
    fn settles(self, flaw: Flaw, intervals: u64) -> Option<Status> {
        let [[least, _], [_, most]] = [intervals, LOOKS.len() as u64].map(|it| flaw.excesses(self.figure(it)));
        (least > 0.0).then_some(Status::Found).or((most <= 0.0).then_some(Status::Cleared))
    }

    fn status(self, flaw: Flaw, intervals: u64) -> Status {
        self.settles(flaw, intervals).unwrap_or_else(|| {
            let multiples = std::iter::successors(Some(2), |times| Some(times + times / 2));
            let mut within_reach = multiples.take_while(|times| times * self.sums.count() <= MOST_TRIALS);
            let settles =
                |times: &u64| Self { sums: self.sums.repeated(*times), ..self }.settles(flaw, intervals).is_some();
            Status::Open { needs: within_reach.find(settles).map(|times| two_digits(times * self.sums.count())) }
        })
    }
}

/// Rounded up.
fn two_digits(count: u64) -> u64 {
    count.next_multiple_of(10_u64.pow(count.max(10).ilog10() - 1))
}

impl Playtest<'_> {
    fn evidence(&self, question: &Question) -> Evidence {
        let (side, games) = (question.side.unwrap_or(self.side), question.games());
        let tally = self.tally(games[0]);
        let (sums, full) = match (question.flaw, question.subject, games.get(1)) {
            (_, _, Some(other)) => (tally.winners.leads_over(&self.tally(*other).winners, side).collect(), 2),
            (_, Subject::Rule(rule), None) => (tally.rules[rule].comes_up, 1),
            (Flaw::Quiet, ..) => (tally.quiet, 1),
            (Flaw::Drawn, ..) => (tally.winners.half_points(side).map(|it| i64::from(it == 1)).collect(), 1),
            _ => (tally.winners.half_points(side).collect(), 2),
        };
        Evidence { sums, full, is_difference: games.len() > 1 }
    }

    /// The figure of a `question` with its plain interval, and the battles behind it.
    pub fn figure(&self, question: &Question) -> (Estimate, u64) {
        let evidence = self.evidence(question);
        (evidence.figure(1), evidence.sums.count())
    }

    pub fn verdict(&self, question: &Question) -> Verdict {
        let (evidence, intervals) = (self.evidence(question), self.intervals());
        let (figure, status) = (evidence.figure(intervals), evidence.status(question.flaw, intervals));
        Verdict { question: *question, figure, battles: evidence.sums.count(), status }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Luck;
    use crate::source::Word;

    #[test]
    fn a_difference_either_way_rests_on_scripts() {
        let excesses = |low, high| Flaw::RestsOnScripts.excesses(Estimate { value: (low + high) / 2.0, low, high });
        assert!(excesses(-0.4, -0.2)[0] > 0.0 && excesses(0.2, 0.4)[0] > 0.0);
        assert!(excesses(-0.05, 0.05)[1] < 0.0);
        let [least, most] = excesses(-0.3, 0.3);
        assert!(least < 0.0 && most > 0.0);
    }

    fn share(count: i64, battles: i64) -> Evidence {
        Evidence { sums: (0..battles).map(|battle| i64::from(battle < count)).collect(), full: 1, is_difference: false }
    }

    #[test]
    fn a_rule_that_never_came_up_is_a_finding_once_the_battles_are_enough() {
        // With none in n, Wilson's interval ends at 3.84 / (n + 3.84), which is under 2% from 189 battles on.
        let status = |battles| share(0, battles).status(Flaw::NeverComesUp, 1);
        assert_eq!([status(189), status(70)], [Status::Found, Status::Open { needs: Some(210) }]);
        assert_eq!(share(50, 100).status(Flaw::NeverComesUp, 1), Status::Cleared);
        assert_eq!(share(25, 100).status(Flaw::Drawn, 1), Status::Open { needs: None });
    }

    /// The status at each look of a question whose true figure lies on its threshold.
    fn at_the_threshold(flaw: Flaw, luck: Luck) -> [Option<Status>; 3] {
        let is_difference = matches!(flaw, Flaw::RestsOnScripts | Flaw::RatingDoesNotCount | Flaw::WorthlessOption);
        let battle = |number: u64| {
            let happens = |lot: u64, chance: f64| i64::from(luck.nth(number).nth(lot).is_within(chance));
            if is_difference {
                happens(0, 0.4 + flaw.threshold()) - happens(1, 0.4)
            } else {
                happens(0, flaw.threshold())
            }
        };
        [250, 500, 1000]
            .map(|n| Evidence { sums: (0..n).map(battle).collect(), full: 1, is_difference }.settles(flaw, 63))
    }

    #[test]
    fn at_every_threshold_under_one_playtest_in_twenty_finds_a_flaw_and_one_question_in_forty_is_cleared() {
        let (mut with_a_finding, mut cleared) = (0, 0);
        for seed in 0..300 {
            let flaws = Flaw::ALL.iter().cycle().zip(0..21);
            let questions = Vec::from_iter(flaws.map(|(flaw, at)| at_the_threshold(*flaw, Luck::seeded(seed).nth(at))));
            with_a_finding += u32::from(questions.iter().any(|looks| looks.contains(&Some(Status::Found))));
            cleared += questions.iter().filter(|looks| looks.contains(&Some(Status::Cleared))).count();
        }
        assert!(with_a_finding < 300 / 20 && cleared < 300 * 21 / 40, "{with_a_finding} and {cleared}");
    }
}
