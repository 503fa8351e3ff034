//! The report of `playtest`: what to change first, and then how the game plays.

mod advice;
mod charts;
mod tables;

use super::metric::{figure, label};
use super::phrase::{amount, counted, grouped, points, share};
use super::table::{Table, row};
use super::{Block, Report, Rulings};
use crate::rules::Side;
use crate::source::listing;
use crate::study::Metric;
use crate::study::findings::playtest::{PlaytestFindings, metric};
use crate::study::playtest::{Flaw, Playtest, Status, Variant, Verdict};
use crate::study::request::Request;
use advice::Adviser;

/// Of one kind, only so many findings are told in full.
const MOST_TOLD: usize = 2;

pub fn report(playtest: &Playtest<'_>, request: &Request) -> Report {
    let (scenario, findings) = (playtest.scenario, PlaytestFindings::of(playtest));
    let mut rulings = Rulings::of_battle(scenario);
    rulings.players = None;
    rulings.remark(format!("A CinC who thinks imagines up to {} a turn.", counted(playtest.thinking, "battle")));
    let mut report = Report::new(format!("{}: a playtest, seed {}", scenario.name, playtest.seed), Some(rulings));
    let adviser = Adviser { playtest, request };
    report.say(headline(&adviser, &findings));
    tell_findings(&mut report, &adviser, &findings);
    report.heading("Who wins");
    report.blocks.push(Block::Main(who_wins(playtest)));
    report.say("Here and below, the 95% interval is in parentheses.");
    tell_open_questions(&mut report, &adviser, &findings);
    report.tables = tables::all(playtest, &findings);
    for name in ["findings", "open"] {
        let rows = report.tables.iter().filter(|(own, _)| *own == name).flat_map(|(_, table)| table.json_rows());
        report.facts.insert(name.to_owned(), rows.collect());
    }
    charts::add_all(&mut report, playtest);
    report
}

fn headline(adviser: &Adviser<'_>, findings: &PlaytestFindings) -> String {
    let Some(worst) = findings.found.first() else {
        let open = match findings.open.len() {
            0 => String::new(),
            1 => ", and one is still open".to_owned(),
            open => format!(", and {open} are still open"),
        };
        let suspicion = findings
            .suspect()
            .map(|it| format!(" for certain. It suspects that {}, at {} so far", adviser.claim(it), shown(it)));
        let (suspicion, questions) = (suspicion.unwrap_or_default(), adviser.playtest.questions.len());
        return format!(
            "The playtest found nothing wrong{suspicion}. Of {questions} possible flaws, it ruled out {}{open}.",
            findings.cleared
        );
    };
    let flaws = counted(findings.found.len() as u64, "flaw");
    format!("The playtest found {flaws}. Change this first: {}. {}", adviser.claim(worst), adviser.remedy(worst))
}

fn tell_findings(report: &mut Report, adviser: &Adviser<'_>, findings: &PlaytestFindings) {
    let (doubtful, firm): (Vec<&Verdict>, Vec<_>) =
        findings.found.iter().partition(|it| findings.may_follow_from_another(it));
    let mut number = 0;
    for of_a_kind in firm.chunk_by(|a, b| a.question.flaw == b.question.flaw) {
        let (told, others) = of_a_kind.split_at(MOST_TOLD.min(of_a_kind.len()));
        for finding in told {
            number += 1;
            report.heading(format!("{number}. {}", super::capitalized(&adviser.claim(finding))));
            // The headline has given the first remedy.
            let remedy = if number == 1 { String::new() } else { format!(" {}", adviser.remedy(finding)) };
            report.say(adviser.evidence(finding) + &remedy);
            report.blocks.push(Block::Commands(adviser.commands(finding)));
        }
        if !others.is_empty() {
            number += others.len();
            let subjects = Vec::from_iter(others.iter().map(|it| format!("{}, at {}", adviser.subject(it), shown(it))));
            report.say(format!("The same is true of {}.", listing(&subjects, "and")));
        }
    }
    if !doubtful.is_empty() {
        report.heading("What may only follow from that");
        report.say("While the result is so seldom in doubt, no option and no man has room to count. Test these again afterward.");
        let mut table = Table::new(["Finding", "Points of score at stake"]);
        doubtful.iter().for_each(|it| table.push(row![super::capitalized(&adviser.claim(it)), shown(it)]));
        report.blocks.push(Block::Table(table));
    }
    if !findings.found.is_empty() {
        report.say("The intervals of findings allow for everything that was tested, so that all hold together 95 times in 100.");
    }
}

/// The figure of a finding or an open question, with its interval.
fn shown(verdict: &Verdict) -> String {
    match verdict.question.flaw {
        Flaw::Lopsided | Flaw::Drawn | Flaw::Quiet | Flaw::NeverComesUp => share(verdict.figure),
        Flaw::RestsOnScripts | Flaw::RatingDoesNotCount | Flaw::WorthlessOption => points(Some(verdict.figure)),
    }
}

fn tell_open_questions(report: &mut Report, adviser: &Adviser<'_>, findings: &PlaytestFindings) {
    if findings.open.is_empty() {
        return;
    }
    report.heading("Still open");
    report.say(
        "The battles neither showed these nor ruled them out. These intervals allow for all the questions, so they are wider \
         than those further down. The last column is a guess at the number of battles (-n) that would settle each.",
);
    let mut table = Table::new(["Question", "So far", "Battles", "-n"]);
    for verdict in &findings.open {
        let needs =
            if let Status::Open { needs: Some(needs) } = verdict.status { grouped(needs) } else { "none".to_owned() };
        table.push(row![adviser.question(verdict), shown(verdict), grouped(verdict.battles), needs]);
    }
    report.blocks.push(Block::Table(table));
}

fn who_wins(playtest: &Playtest<'_>) -> Table {
    let (side, games) = (playtest.side, [Variant::Scripts, Variant::BothThink]);
    let name = |side: Side| &playtest.scenario.armies[side].name;
    let mut table = Table::new([name(side).as_str(), "Under scripts", "When both think"]);
    for it in [Metric::Score, Metric::Draw, Metric::Turns, Metric::Visits, Metric::Runners, Metric::OrdersDisobeyed] {
        table.push(row![label(it), ..games.map(|game| figure(it, metric(playtest, game, side, it)))]);
    }
    let quiet = games.map(|game| share(playtest.tally(game).quiet.share_of(1)));
    table.push(row!["Battles in which nobody on either side disobeys", ..quiet]);
    let decisions = tables::decisions_each(playtest, side);
    table.push(row!["Turns in which its CinC's choice clearly counts", "–", amount(decisions)]);
    table
}
