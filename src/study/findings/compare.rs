//! Which candidate is better than the baseline, and who wins a tournament.

use super::significance::{is_above_among_pairs, is_better_than_even};
use super::{FEEL_OF_THE_GAME, sort_by_weight, value_or_zero};
use crate::source::words;
use crate::stats::Estimate;
use crate::study::Metric;
use crate::study::compare::{CompareResult, CompareVerdict, TournamentResult, Varies};

/// How one candidate did against the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing<'a> {
    pub name: &'a str,
    pub score: Option<Estimate>,
    /// Its score less the baseline's.
    pub difference: Option<Estimate>,
    pub verdict: CompareVerdict,
    pub battles: u64,
    /// Every battle ended as the baseline's did.
    pub is_alike: bool,
}

/// A comparison in a line. It claims no order among rivals, since each was tested against the baseline alone.
#[derive(Clone, Debug, PartialEq)]
pub enum CompareConclusion<'a> {
    /// These beat the baseline, the furthest ahead first. Never empty.
    Better(Vec<Standing<'a>>),
    OnlyRivalIsWorse(Standing<'a>),
    AllRivalsAreWorse,
    /// Some rivals are worse, and the others too close to call.
    NoneIsBetter,
    /// Every battle ended alike for all.
    NoDifference,
    TooClose,
}

#[derive(Clone, Debug)]
pub struct CompareFindings<'a> {
    /// The baseline, and then its rivals.
    pub standings: Vec<Standing<'a>>,
    pub controls: Vec<Standing<'a>>,
}

impl<'a> CompareFindings<'a> {
    pub fn of(result: &CompareResult<'a>) -> Self {
        let mut findings = Self { standings: Vec::new(), controls: Vec::new() };
        for (index, candidate) in result.lineup.candidates.iter().enumerate() {
            let list = if candidate.is_control { &mut findings.controls } else { &mut findings.standings };
            list.push(Standing {
                name: &candidate.name,
                score: result.metric(index, Metric::Score),
                difference: result.difference(index),
                verdict: result.verdict(index),
                battles: result.battles(index),
                is_alike: result.is_like_the_baseline(index),
            });
        }
        findings
    }

    /// By each player's mean score against all others. The first player is the baseline.
    pub fn of_tournament(result: &TournamentResult<'a>) -> Self {
        let rivals = result.players.len() as u64 - 1;
        let standing = |player: usize| Standing {
            name: &result.players[player].name,
            score: result.overall(player),
            difference: result.difference(player),
            verdict: if player == 0 { CompareVerdict::Baseline } else { CompareVerdict::of(result.difference(player)) },
            battles: result.battles() * 2 * rivals,
            is_alike: false,
        };
        Self { standings: (0..result.players.len()).map(standing).collect(), controls: Vec::new() }
    }

    pub fn baseline(&self) -> &Standing<'a> {
        &self.standings[0]
    }

    pub fn judged(&self, verdict: CompareVerdict) -> impl Iterator<Item = Standing<'a>> {
        self.standings.iter().copied().filter(move |standing| standing.verdict == verdict)
    }

    /// The rivals that beat the baseline, the furthest ahead first.
    fn better(&self) -> Vec<Standing<'a>> {
        let mut better: Vec<_> = self.judged(CompareVerdict::Better).collect();
        better.sort_by(|a, b| value_or_zero(b.difference).total_cmp(&value_or_zero(a.difference)));
        better
    }

    pub fn conclusion(&self) -> CompareConclusion<'a> {
        let (better, rivals) = (self.better(), self.standings.len() - 1);
        match self.judged(CompareVerdict::Worse).collect::<Vec<_>>()[..] {
            _ if !better.is_empty() => CompareConclusion::Better(better),
            [only] if rivals == 1 => CompareConclusion::OnlyRivalIsWorse(only),
            ref worse if worse.len() == rivals => CompareConclusion::AllRivalsAreWorse,
            [] if self.standings.iter().all(|standing| standing.is_alike) => CompareConclusion::NoDifference,
            [] => CompareConclusion::TooClose,
            _ => CompareConclusion::NoneIsBetter,
        }
    }

    /// Where several rivals beat the baseline, the names of those among them with the highest score.
    pub fn top_scorers(&self) -> Option<Vec<&'a str>> {
        let better = self.better();
        let highest = better.iter().map(|it| value_or_zero(it.score)).fold(0.0, f64::max);
        let top = better.iter().filter(|it| value_or_zero(it.score) == highest);
        (better.len() > 1).then(|| top.map(|it| it.name).collect())
    }

    /// Whether a rival's verdict was settled before the baseline's battles ended.
    pub fn some_stopped_early(&self) -> bool {
        self.standings.iter().any(|standing| standing.battles < self.baseline().battles)
    }
}

words! {
    /// What becomes of a rival's verdict from one scenario to the next.
    pub enum Consistency {
        AlwaysBetter = "always-better",
        AlwaysWorse = "always-worse",
        /// It is clearly better in one, and clearly worse in another.
        Turns = "turns",
        /// It is too close to call in some, and no two clear verdicts disagree.
        Unsettled = "unsettled",
    }
}

impl Consistency {
    pub fn of(verdicts: &[CompareVerdict]) -> Self {
        let is_always = |verdict| verdicts.iter().all(|it| *it == verdict);
        match [CompareVerdict::Better, CompareVerdict::Worse] {
            [better, _] if is_always(better) => Self::AlwaysBetter,
            [_, worse] if is_always(worse) => Self::AlwaysWorse,
            both if both.iter().all(|verdict| verdicts.contains(verdict)) => Self::Turns,
            _ => Self::Unsettled,
        }
    }
}

/// Whether rule sets are compared between mirror images, so that every candidate's true score is 50%.
pub fn is_mirror(result: &CompareResult<'_>) -> bool {
    let lineup = result.lineup;
    lineup.varies == Varies::RuleSets && lineup.candidates.iter().all(|candidate| candidate.scenario.is_mirror())
}

/// A figure other than the score, which a rule set clearly moves.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub candidate: usize,
    pub metric: Metric,
    /// Under the baseline, and under the candidate.
    pub from: Estimate,
    pub to: Estimate,
}

/// All that the rule sets shift, the shares that move most first. Plans and strategies are judged by their score alone.
pub fn shifts(result: &CompareResult<'_>) -> Vec<Shift> {
    let rivals = (1..result.lineup.candidates.len()).filter(|_| result.lineup.varies == Varies::RuleSets);
    let pairs = (rivals.clone().count() * FEEL_OF_THE_GAME.len()) as u64 * result.looks;
    let shift = |candidate, metric| {
        let (from, to) = (result.metric(0, metric)?, result.metric(candidate, metric)?);
        let is_clear = is_above_among_pairs(from, to, pairs) || is_above_among_pairs(to, from, pairs);
        is_clear.then_some(Shift { candidate, metric, from, to })
    };
    let mut shifts =
        Vec::from_iter(rivals.flat_map(|rival| FEEL_OF_THE_GAME.map(|metric| shift(rival, metric))).flatten());
    sort_by_weight(&mut shifts, |shift| (shift.metric, shift.to.value - shift.from.value));
    shifts
}

/// The lowest and the highest value of a metric among the candidates, leaving out the controls.
pub fn range_of(result: &CompareResult<'_>, metric: Metric) -> [f64; 2] {
    let candidates = result.lineup.candidates.iter().enumerate().filter(|(_, candidate)| !candidate.is_control);
    let values = candidates.filter_map(|(index, _)| Some(result.metric(index, metric)?.value));
    [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or(0.0))
}

/// The player who clearly beats each of the others. `score` gives one player's score against another.
///
/// A champion must pass every one of his tests, so their intervals need no widening for their number.
pub fn champion(players: usize, score: impl Fn(usize, usize) -> Option<Estimate>) -> Option<usize> {
    (0..players).find(|&player| (0..players).all(|other| other == player || is_better_than_even(score(player, other))))
}

#[cfg(test)]
mod tests {
    use super::super::about;
    use super::*;

    /// A baseline that scores 50 points, and rivals with these leads over it, each good to within 2.
    fn with_leads(leads: &[f64]) -> CompareFindings<'static> {
        let standing = |(lead, name): (&f64, &'static str)| {
            let (score, difference) = (about(50.0 + lead, 2.0), about(*lead, 2.0));
            let verdict = if name == "baseline" { CompareVerdict::Baseline } else { CompareVerdict::of(difference) };
            Standing { name, score, difference, verdict, battles: 100, is_alike: *lead == 0.0 }
        };
        let standings = [0.0].iter().chain(leads).zip(["baseline", "a", "b", "c", "d"]).map(standing).collect();
        CompareFindings { standings, controls: Vec::new() }
    }

    #[test]
    fn those_who_beat_the_baseline_are_named_the_furthest_ahead_first() {
        let findings = with_leads(&[3.0, -9.0, 5.0, 1.0]);
        assert_eq!(
            findings.conclusion(),
            CompareConclusion::Better(vec![findings.standings[3], findings.standings[1]])
        );
        assert_eq!(findings.top_scorers(), Some(vec!["c"]));
        assert_eq!(with_leads(&[5.0, 3.0, 5.0]).top_scorers(), Some(vec!["a", "c"]));
        assert_eq!(with_leads(&[5.0, 1.0]).top_scorers(), None);
    }

    #[test]
    fn the_baseline_is_best_only_if_every_rival_is_clearly_worse() {
        let pair = with_leads(&[-3.0]);
        assert_eq!(pair.conclusion(), CompareConclusion::OnlyRivalIsWorse(pair.standings[1]));
        assert_eq!(with_leads(&[-3.0, -4.0]).conclusion(), CompareConclusion::AllRivalsAreWorse);
        assert_eq!(with_leads(&[-3.0, -1.0]).conclusion(), CompareConclusion::NoneIsBetter);
        assert_eq!(with_leads(&[0.0, -1.0]).conclusion(), CompareConclusion::TooClose);
        assert_eq!(with_leads(&[0.0, 0.0]).conclusion(), CompareConclusion::NoDifference);
    }

    #[test]
    fn a_verdict_turns_only_between_two_clear_ones() {
        use CompareVerdict::{Better, TooClose, Worse};
        let all = [[Better, Better], [Worse, Worse], [Worse, Better], [Better, TooClose], [TooClose, TooClose]];
        let words = all.map(|verdicts| Consistency::of(&verdicts).to_string());
        assert_eq!(words, ["always-better", "always-worse", "turns", "unsettled", "unsettled"]);
    }

    #[test]
    fn a_champion_clearly_beats_every_other_player() {
        let scores = [[0.5, 0.3, 0.9], [0.7, 0.5, 0.55], [0.1, 0.45, 0.5]];
        let within = |reach| champion(3, |player, other| about(scores[player][other], reach));
        assert_eq!([within(0.01), within(0.1)], [Some(1), None]);
    }
}
