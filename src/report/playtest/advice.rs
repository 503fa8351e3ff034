//! A finding in words: what is wrong, the evidence, what to change, and the commands that show it and look further.

use crate::battle::Ending;
use crate::formula::Scope;
use crate::report::Suggestion;
use crate::report::phrase::rule::plainly;
use crate::report::phrase::{counted, percent, points, share, titled};
use crate::report::players::uses;
use crate::rules::{Brigadier, Opening, RowList, Side, Visit};
use crate::scenario::{CincOption, MOST_TURNS, Victory};
use crate::source::listing;
use crate::study::Metric;
use crate::study::compare::Varies;
use crate::study::findings::playtest::{example, gains_by_thinking, metric, usual_win};
use crate::study::playtest::{Flaw, Playtest, RuleInForce, Subject, Variant, Verdict};
use crate::study::request::{CompareOptions, MetricChoice, ReplayOptions, Request, Study, SweepOptions, army_number};
use crate::trials::Amount;

/// Enough for a first look at a change, and little enough to wait for.
const BATTLES_OF_A_SWEEP: u64 = 300;

pub(super) struct Adviser<'a> {
    pub playtest: &'a Playtest<'a>,
    pub request: &'a Request,
}

/// "the result row `below`".
pub(super) fn rule_name(playtest: &Playtest<'_>, rule: RuleInForce) -> String {
    let label = rule.label(playtest.scenario).unwrap_or_default();
    match rule {
        RuleInForce::Result(_) => format!("the result “{label}”"),
        RuleInForce::Adjustment(_) => format!("the adjustment “{label}”"),
        RuleInForce::Career(_) => format!("the career row “{label}”"),
        RuleInForce::Victory(_) => format!("the victory “{label}”"),
        RuleInForce::RunnerLost => "the loss of a runner".to_owned(),
        RuleInForce::EliteRoll => "an elite unit's roll".to_owned(),
    }
}

/// When a row applies, in words.
fn condition(playtest: &Playtest<'_>, rule: RuleInForce) -> Option<String> {
    let rules = &playtest.scenario.rules;
    let (when, scope, list) = match rule {
        RuleInForce::Result(row) => (&rules.results[row].when, Scope::Result, RowList::Result),
        RuleInForce::Adjustment(row) => (&rules.adjustments[row].when, Scope::BeforeTheRoll, RowList::Adjust),
        RuleInForce::Career(row) => (&rules.careers[row].when, Scope::Career, RowList::Career),
        RuleInForce::Victory(row) => {
            let when = &playtest.scenario.victories[row].when;
            return Some(plainly(&when.text, Scope::Victory, &Victory::params(rules), rules));
        }
        RuleInForce::RunnerLost | RuleInForce::EliteRoll => return None,
    };
    Some(plainly(&when.as_ref()?.text, scope, rules.params_of(list), rules))
}

pub(super) fn option_name(option: CincOption) -> String {
    match option {
        CincOption::Ride => "riding to a brigadier".to_owned(),
        CincOption::Runner => "sending a runner".to_owned(),
        order => format!("ordering {}", titled(order)),
    }
}

impl Adviser<'_> {
    fn army(&self, side: Side) -> &str {
        &self.playtest.scenario.armies[side].name
    }

    fn side(&self, verdict: &Verdict) -> Side {
        verdict.question.side.unwrap_or(self.playtest.side)
    }

    pub fn subject(&self, verdict: &Verdict) -> String {
        match verdict.question.subject {
            Subject::Game => "the game".to_owned(),
            Subject::Men([man, _]) => format!("the rating of {}", man.character.a_man()),
            Subject::Option(option) => option_name(option),
            Subject::Rule(rule) => rule_name(self.playtest, self.playtest.rules[rule]),
        }
    }

    /// To stand in a sentence.
    pub fn claim(&self, finding: &Verdict) -> String {
        let (army, subject) = (self.army(self.side(finding)), self.subject(finding));
        match finding.question.flaw {
            Flaw::Lopsided => format!("the game is lopsided in favor of {army}"),
            Flaw::RestsOnScripts => "the balance rests on the scripts".to_owned(),
            Flaw::Drawn => "too many battles are drawn".to_owned(),
            Flaw::Quiet => "in too many battles nobody disobeys".to_owned(),
            Flaw::RatingDoesNotCount => format!("{subject} does not count for {army}"),
            Flaw::WorthlessOption => format!("{subject} is worth little to {army}"),
            Flaw::NeverComesUp => format!("{subject} hardly ever comes up"),
        }
    }

    pub fn question(&self, verdict: &Verdict) -> String {
        let (army, subject) = (self.army(self.side(verdict)), self.subject(verdict));
        let mark = format!("{:.0}", 100.0 * verdict.question.flaw.threshold());
        match verdict.question.flaw {
            Flaw::Lopsided => format!("Does {army} score over {mark}%?"),
            Flaw::RestsOnScripts => format!("Does thinking move the score of {army} by over {mark} points?"),
            Flaw::Drawn => format!("Are over {mark}% of the battles drawn?"),
            Flaw::Quiet => format!("Does nobody disobey in over {mark}% of the battles?"),
            Flaw::RatingDoesNotCount | Flaw::WorthlessOption => format!("Is {subject} worth under {mark} points?"),
            Flaw::NeverComesUp => format!("Does {subject} come up in under {mark}% of the battles?"),
        }
    }

    pub fn evidence(&self, finding: &Verdict) -> String {
        let (side, battles) = (self.side(finding), counted(finding.battles, "battle"));
        let (army, change, figure) = (self.army(side), points(Some(finding.figure)), share(finding.figure));
        match (finding.question.flaw, finding.question.subject) {
            (_, Subject::Men([_, Brigadier { rating, character }])) => format!(
                "If all its brigadiers are {}, a rating of {rating} in place of 1 changes its score by {change} points, in \
                 {battles} where both CinCs think.",
                character.titled()
            ),
            (_, Subject::Option(option)) => format!(
                "If its CinC never {}, the cost to its score is {change} points, in {battles} where both think.",
                uses(option)
            ),
            (_, Subject::Rule(rule)) => {
                let applies =
                    condition(self.playtest, self.playtest.rules[rule]).map(|it| format!("It applies if {it}. "));
                format!("{}It comes up in {figure} of {battles} where both CinCs think.", applies.unwrap_or_default())
            }
            (Flaw::RestsOnScripts, _) => {
                let score = metric(self.playtest, Variant::Scripts, side, Metric::Score);
                let scripts = score.map(|score| percent(score.value)).unwrap_or_default();
                format!(
                    "{army} scores {scripts} under the scripts. When both CinCs think, that changes by {change} points."
                )
            }
            (Flaw::Drawn, _) => format!("When both CinCs think, {figure} of {battles} are drawn."),
            (Flaw::Quiet, _) => {
                format!("When both CinCs think, nobody on either side disobeys in {figure} of {battles}.")
            }
            _ => format!("When both CinCs think, {army} scores {figure} in {battles}."),
        }
    }

    pub fn remedy(&self, finding: &Verdict) -> String {
        let (side, rules) = (self.side(finding), &self.playtest.scenario.rules);
        let (army, enemy) = (self.army(side), self.army(side.enemy()));
        match (finding.question.flaw, finding.question.subject) {
            (_, Subject::Men(_)) if rules.visit == Visit::Obeyed => {
                "A visit takes no roll, so the CinC may be riding around it. Try `visit = \"rolls\"`.".to_owned()
            }
            (_, Subject::Men(_)) => {
                "Try result rows that lean harder on `rating`, and in which a failure does harm.".to_owned()
            }
            (_, Subject::Option(CincOption::Ride)) => "Try a harder roll for runners, or a faster CinC.".to_owned(),
            (_, Subject::Option(CincOption::Runner)) => {
                "Try wider sectors, or faster runners (`runner_speed`).".to_owned()
            }
            (_, Subject::Option(_)) => "Try ground, troops or points that reward this order.".to_owned(),
            (_, Subject::Rule(_)) => {
                "Loosen what it asks for, change the scenario so that it can happen, or drop it.".to_owned()
            }
            (Flaw::RestsOnScripts, _) => format!(
                "{} has a better way to play than its plan. Give it a better plan, or trust only figures from --think.",
                self.army(gains_by_thinking(self.playtest, finding.figure.value))
            ),
            (Flaw::Drawn, _) => "Try more turns, or one more place worth points between the armies.".to_owned(),
            (Flaw::Quiet, _) => match &self.more_rolls()[..] {
                [] => {
                    "The men already roll whenever they can. Try a harder roll, or results in which they do more harm."
                        .to_owned()
                }
                switches => {
                    let tries = Vec::from_iter(switches.iter().map(|[key, _, on]| format!("`{key} = \"{on}\"`")));
                    format!("Make the men roll more often. Try {}.", listing(&tries, "or"))
                }
            },
            _ => match usual_win(self.playtest, side).map(|way| (way.victory, way.ending)) {
                Some((Some(row), _)) => {
                    let name = &self.playtest.scenario.victories[usize::from(row)].name;
                    format!("It most often wins by “{name}”, so make that harder to reach.")
                }
                Some((None, Ending::ArmyBroke)) => format!(
                    "It most often wins by breaking {enemy}, so give {enemy} more units or better ground, or take some \
                     from {army}."
                ),
                None => format!(
                    "It wins in several ways, so it is simply the stronger. Give {enemy} more units or better ground, or \
                     take some from {army}."
                ),
                Some(_) => format!(
                    "It most often wins on points, so put more points in reach of {enemy}, or change the turns."
                ),
            },
        }
    }

    /// The switches that would make the men roll more often, each with its value now and its other.
    fn more_rolls(&self) -> Vec<[&'static str; 3]> {
        let rules = &self.playtest.scenario.rules;
        let opening = (rules.opening_orders == Opening::Briefed).then_some(["opening_orders", "briefed", "rolled"]);
        opening.into_iter().chain((rules.visit == Visit::Obeyed).then_some(["visit", "obeyed", "rolls"])).collect()
    }

    /// A battle to replay, and a study that looks further.
    pub fn commands(&self, finding: &Verdict) -> Vec<Suggestion> {
        let (what, (variant, number)) = match example(self.playtest, finding) {
            Some(example) => (self.what_the_battle_shows(finding), example),
            None => ("A battle to replay:".to_owned(), (finding.question.games()[0], 1)),
        };
        let replay = Study::Replay(ReplayOptions { battle: Some(number), brief: true, ..ReplayOptions::default() });
        let (further, request) = self.further(finding);
        vec![Suggestion::new(what, self.of_game(variant, replay)), Suggestion::new(further, request)]
    }

    fn what_the_battle_shows(&self, finding: &Verdict) -> String {
        let army = self.army(self.side(finding));
        match finding.question.flaw {
            Flaw::Lopsided => format!("A battle that {army} wins:"),
            Flaw::RestsOnScripts => "A battle that ends otherwise when both think:".to_owned(),
            Flaw::Drawn => "A drawn battle:".to_owned(),
            Flaw::Quiet => "A battle in which nobody disobeys:".to_owned(),
            Flaw::RatingDoesNotCount => format!("{army} wins with such men rated 1:"),
            Flaw::WorthlessOption => format!("{army} wins without it:"),
            Flaw::NeverComesUp => "A battle in which it does:".to_owned(),
        }
    }

    fn further(&self, finding: &Verdict) -> (&'static str, Request) {
        let (side, turns) = (self.side(finding), self.playtest.scenario.turns);
        let (number, both) = (side as u8 + 1, Variant::BothThink);
        let sweep = |vary: &[String], metric: Metric| {
            let shown = MetricChoice { metric: metric.to_string(), army: army_number(side) };
            let study = Study::Sweep(SweepOptions { vary: vary.to_vec(), shown });
            Request { amount: Some(Amount::Count(BATTLES_OF_A_SWEEP)), ..self.of_game(both, study) }
        };
        let harder = |table: &str, now: i8| format!("{table}.modifier={}..{}:2", now.min(16), now.min(16) + 4);
        // No battle may end before a brigade is due.
        let brigades = self.playtest.scenario.armies.0.iter().flat_map(|army| &army.brigades);
        let fewest = brigades.filter_map(|it| it.arrives).map(|it| it.turn).max().unwrap_or(1);
        let lengths = [-4, -2, 0, 2, 4].into_iter().filter_map(|more| turns.checked_add_signed(more));
        let lengths = lengths.filter(|it| (fewest..=MOST_TURNS).contains(it)).map(|it| it.to_string());
        let lengths = format!("turns={}", Vec::from_iter(lengths).join(","));
        match (finding.question.flaw, finding.question.subject) {
            (_, Subject::Men([_, Brigadier { rating, character }])) => {
                let mut request = sweep(&[format!("army.{number}.brigade.*.rating=1..{rating}")], Metric::Score);
                request.subject.sets.push(format!("army.{number}.brigade.*.character={character}"));
                ("Its score at every rating:", request)
            }
            (_, Subject::Option(option)) => {
                ("What its CinC does instead:", self.of_game(Variant::Forgoes(option), Study::Run { each: false }))
            }
            (_, Subject::Rule(rule)) if matches!(self.playtest.rules[rule], RuleInForce::Career(_)) => (
                "Whether it comes up over a campaign:",
                self.of_game(Variant::Scripts, Study::Campaign { length: None }),
            ),
            (_, Subject::Rule(_)) => ("Who rolls, and for what:", self.of_game(both, Study::Run { each: false })),
            (Flaw::RestsOnScripts, _) => {
                let army = army_number(gains_by_thinking(self.playtest, finding.figure.value));
                let options =
                    CompareOptions { army, candidates: Some((Varies::Plans, Vec::new())), ..Default::default() };
                ("Whether a simple plan does as well:", self.of_game(Variant::Scripts, Study::Compare(options)))
            }
            (Flaw::Drawn, _) => ("The draws with more and fewer turns:", sweep(&[lengths], Metric::Draw)),
            (Flaw::Quiet, _) => {
                let mut vary =
                    Vec::from_iter(self.more_rolls().iter().map(|[key, off, on]| format!("rules.{key}={off},{on}")));
                if vary.is_empty() {
                    vary.push(harder("rules", self.playtest.scenario.rules.modifier));
                }
                ("What that does, counting the quiet battles of one army:", sweep(&vary, Metric::Quiet))
            }
            _ if usual_win(self.playtest, side).is_none_or(|way| way.ending != Ending::LastTurn) => {
                let vary = harder(&format!("army.{number}"), self.playtest.scenario.armies[side].modifier);
                ("Or see whether harder rolls for its brigadiers would even it:", sweep(&[vary], Metric::Score))
            }
            _ => ("Its score with more and fewer turns:", sweep(&[lengths], Metric::Score)),
        }
    }

    /// A `study` of one of the games that findings rest on, with the same dice.
    fn of_game(&self, variant: Variant, study: Study) -> Request {
        let (playtest, number) = (self.playtest, self.playtest.side as u8 + 1);
        let mut request = self
            .request
            .follow_up(study)
            .with_thinking(variant.thinking(playtest.side, playtest.thinking)[Side::First]);
        if variant == Variant::Scripts && !playtest.scenario.has_a_thinker() {
            request.subject.thinking = None;
        }
        match variant {
            Variant::Forgoes(option) => request.subject.sets.push(format!("army.{number}.cinc.forgoes={option}")),
            Variant::Men(Brigadier { rating, character }) => request.subject.sets.extend([
                format!("army.{number}.brigade.*.character={character}"),
                format!("army.{number}.brigade.*.rating={rating}"),
            ]),
            _ => {}
        }
        request
    }
}
