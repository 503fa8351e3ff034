//! What a playtest found, the worst first, and a battle that shows each finding.

use crate::rules::Side;
use crate::stats::{Estimate, Highest};
use crate::study::Metric;
use crate::study::endings::WayToEnd;
use crate::study::playtest::{Flaw, Playtest, Status, Subject, Variant, Verdict};

#[derive(Clone, Debug)]
pub struct PlaytestFindings {
    pub found: Vec<Verdict>,
    /// Those that the battles neither showed nor ruled out.
    pub open: Vec<Verdict>,
    pub cleared: usize,
}

impl PlaytestFindings {
    pub fn of(playtest: &Playtest<'_>) -> Self {
        let mut all = Vec::from_iter(playtest.questions.iter().map(|question| playtest.verdict(question)));
        let excess = |it: &Verdict| it.question.flaw.excess(it.figure.value);
        all.sort_by(|a, b| (a.question.flaw as u8).cmp(&(b.question.flaw as u8)).then(excess(b).total_cmp(&excess(a))));
        let (found, rest): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.status == Status::Found);
        let (cleared, open): (Vec<_>, Vec<_>) = rest.into_iter().partition(|it| it.status == Status::Cleared);
        Self { found, open, cleared: cleared.len() }
    }

    /// The worst open question whose figure lies past its threshold so far.
    pub fn suspect(&self) -> Option<&Verdict> {
        self.open.iter().find(|it| it.question.flaw.excess(it.figure.value) > 0.0)
    }

    /// Whether a `finding` may only follow from a worse one. Where one army nearly always wins, or neither does, no
    /// option and no man has room to count.
    pub fn may_follow_from_another(&self, finding: &Verdict) -> bool {
        matches!(finding.question.flaw, Flaw::WorthlessOption | Flaw::RatingDoesNotCount)
            && self.found.iter().any(|other| matches!(other.question.flaw, Flaw::Lopsided | Flaw::Drawn))
    }
}

/// A metric of one army in a game of the playtest.
pub fn metric(playtest: &Playtest<'_>, variant: Variant, side: Side, metric: Metric) -> Option<Estimate> {
    let game = playtest.game(variant)?;
    game.tally.summary.metric(&game.scenario, side, metric)
}

/// The way in which an army wins most of its wins when both think, if there is one.
pub fn usual_win(playtest: &Playtest<'_>, side: Side) -> Option<WayToEnd> {
    playtest.tally(Variant::BothThink).endings.usual_win(side)
}

/// The army that does better for the thinking, given the `change` in the score of the one that is being tested.
pub fn gains_by_thinking(playtest: &Playtest<'_>, change: f64) -> Side {
    if change > 0.0 { playtest.side } else { playtest.side.enemy() }
}

/// The game and the number of the first battle that shows a `finding`, if one does.
pub fn example(playtest: &Playtest<'_>, finding: &Verdict) -> Option<(Variant, u64)> {
    let (question, both) = (finding.question, playtest.tally(Variant::BothThink));
    let (side, games) = (question.side.unwrap_or(playtest.side), question.games());
    let first = |highest: Highest| Some((Variant::BothThink, highest.get()?.1));
    let scoring = |variant: Variant, half_points: i64| {
        let at = playtest.tally(variant).winners.half_points(side).position(|it| it == half_points)?;
        Some((variant, at as u64 + 1))
    };
    match (question.flaw, question.subject) {
        (_, Subject::Rule(rule)) => first(both.rules[rule].first),
        // He won without the option, or with the worst men.
        (_, Subject::Option(_) | Subject::Men(_)) => scoring(games[1], 2),
        (Flaw::RestsOnScripts, _) => {
            let (gainer, scripts) =
                (gains_by_thinking(playtest, finding.figure.value), playtest.tally(Variant::Scripts));
            let at = both.winners.leads_over(&scripts.winners, gainer).position(|lead| lead > 0)?;
            Some((Variant::BothThink, at as u64 + 1))
        }
        (Flaw::Quiet, _) => first(both.first_quiet),
        (Flaw::Drawn, _) => scoring(Variant::BothThink, 1),
        _ => scoring(Variant::BothThink, 2),
    }
}
