//! The tables that `playtest` leaves.

use crate::report::table::{Cell, Table, row};
use crate::rules::{Conduct, Order, Side};
use crate::source::Word;
use crate::stats::{Estimate, Mean};
use crate::study::Metric;
use crate::study::findings::playtest::{PlaytestFindings, metric};
use crate::study::playtest::{Drama, Playtest, Status, Subject, Variant, Verdict};

/// The games of which every detail is kept.
pub(super) const DETAILED: [(Variant, &str); 2] = [(Variant::Scripts, "scripts"), (Variant::BothThink, "both-think")];

pub(super) fn all(playtest: &Playtest<'_>, findings: &PlaytestFindings) -> Vec<(&'static str, Table)> {
    vec![
        ("playtest", measures(playtest)),
        ("findings", found(playtest, findings)),
        ("open", open(playtest, findings)),
        ("sent-and-done", sent_and_done(playtest)),
        ("rule-use", rule_use(playtest)),
        ("decisions", decisions(playtest)),
        ("skill", skill(playtest)),
        ("options", options(playtest)),
        ("men", men(playtest)),
        ("drama", drama(playtest)),
    ]
}

fn army<'a>(playtest: &Playtest<'a>, side: Side) -> &'a String {
    &playtest.scenario.armies[side].name
}

/// The mean of a count of turns.
pub(super) fn in_turns(playtest: &Playtest<'_>, sums: &Mean) -> Option<Estimate> {
    sums.between(0.0, playtest.scenario.turns.into())
}

pub(super) fn decisions_each(playtest: &Playtest<'_>, side: Side) -> Option<Estimate> {
    in_turns(playtest, &playtest.drama.decisions[side])
}

fn measures(playtest: &Playtest<'_>) -> Table {
    let (mut table, drama) = (Table::headed("army,players,measure,value,low,high,n"), &playtest.drama);
    for side in Side::BOTH {
        for (variant, players) in [DETAILED[0], (Variant::Thinks(side), "thinks"), DETAILED[1]] {
            let mut add = |measure: &str, figure, battles: u64| {
                table.push(row![army(playtest, side), players, measure, ..Cell::estimate(figure), battles]);
            };
            let tally = playtest.tally(variant);
            Metric::ALL
                .iter()
                .for_each(|it| add(it.word(), metric(playtest, variant, side, *it), tally.summary.battles));
            if variant != Variant::Thinks(side) {
                add("nobody_disobeys", tally.quiet.share_of(1), tally.summary.battles);
            }
            if variant == Variant::BothThink {
                let counts = [
                    ("decisions", drama.decisions[side]),
                    ("lead_changes", drama.lead_changes),
                    ("decided_in", drama.decided_in),
                ];
                counts.into_iter().for_each(|(name, sums)| add(name, in_turns(playtest, &sums), sums.count()));
            }
        }
    }
    table
}

/// The columns of `findings.csv`.
fn finding(playtest: &Playtest<'_>, Verdict { question, figure, .. }: &Verdict) -> Vec<Cell> {
    let subject = match question.subject {
        Subject::Game => None,
        Subject::Men([man, _]) => Some(man.character.to_string()),
        Subject::Option(option) => Some(option.to_string()),
        Subject::Rule(rule) => {
            let rule = playtest.rules[rule];
            let is_named = |label: &String| !label.starts_with("row ");
            Some(match rule.label(playtest.scenario) {
                Some(label) if is_named(&label) => label,
                Some(label) => format!("{} {label}", rule.key()),
                None => rule.key().to_owned(),
            })
        }
    };
    row![question.flaw.word(), question.side.map(|side| army(playtest, side)), subject, ..Cell::estimate(Some(*figure))]
}

fn found(playtest: &Playtest<'_>, findings: &PlaytestFindings) -> Table {
    let rows = findings.found.iter().map(|it| finding(playtest, it)).collect();
    Table { rows, ..Table::headed("finding,army,subject,value,low,high") }
}

fn open(playtest: &Playtest<'_>, findings: &PlaytestFindings) -> Table {
    let mut table = Table::headed("finding,army,subject,value,low,high,n,needs");
    for verdict in &findings.open {
        let needs = if let Status::Open { needs } = verdict.status { needs } else { None };
        table.push(row![..finding(playtest, verdict), verdict.battles, needs]);
    }
    table
}

fn sent_and_done(playtest: &Playtest<'_>) -> Table {
    let mut table = Table::headed("army,players,sent,done,share,low,high,rolls,n");
    for (side, (variant, players)) in Side::BOTH.into_iter().flat_map(|side| DETAILED.map(|game| (side, game))) {
        let tally = playtest.tally(variant);
        for (sent, shares) in Order::ALL.iter().zip(&tally.done[side]) {
            for (done, share) in Conduct::ALL.iter().zip(shares).filter(|(_, share)| share.whole() > 0) {
                let (figure, battles) = (Cell::estimate(share.share()), tally.summary.battles);
                table.push(row![
                    army(playtest, side),
                    players,
                    sent.word(),
                    done.word(),
                    ..figure,
                    share.whole(),
                    battles
                ]);
            }
        }
    }
    table
}

fn rule_use(playtest: &Playtest<'_>) -> Table {
    let mut table = Table::headed("players,rule,row,comes_up,low,high,times,times_low,times_high,n");
    for (variant, players) in DETAILED {
        for (rule, sums) in playtest.rules.iter().zip(&playtest.tally(variant).rules) {
            let figures = [sums.comes_up.share_of(1), sums.times.between(0.0, f64::INFINITY)];
            let (label, figures) = (rule.label(playtest.scenario), figures.into_iter().flat_map(Cell::estimate));
            table.push(row![players, rule.key(), label, ..figures, sums.times.count()]);
        }
    }
    table
}

/// A row for each army and turn.
fn by_turn<'a>(playtest: &Playtest<'_>, header: &str, full: u32, sums: impl Fn(Side) -> &'a [Mean]) -> Table {
    let mut table = Table::headed(header);
    for side in Side::BOTH {
        for (sums, turn) in sums(side).iter().zip(1_u32..) {
            table.push(row![army(playtest, side), turn, ..Cell::estimate(sums.share_of(full)), sums.count()]);
        }
    }
    table
}

fn decisions(playtest: &Playtest<'_>) -> Table {
    by_turn(playtest, "army,turn,share,low,high,n", 1, |side| &playtest.drama.is_decision[side])
}

fn drama(playtest: &Playtest<'_>) -> Table {
    by_turn(playtest, "winner,turn,chance,low,high,n", Drama::FULL, |side| &playtest.drama.chance_of_winner[side])
}

/// The tested army's score in a game, and the battles behind it.
fn score(playtest: &Playtest<'_>, variant: Variant) -> Vec<Cell> {
    row![
        ..Cell::estimate(metric(playtest, variant, playtest.side, Metric::Score)),
        playtest.tally(variant).summary.battles
    ]
}

fn skill(playtest: &Playtest<'_>) -> Table {
    let mut table = Table::headed("army,thinking,enemy_thinking,score,low,high,n,gain,gain_low,gain_high");
    for level in playtest.levels_of_skill() {
        let (score, gain) = (score(playtest, level.with_edge), Cell::estimate(playtest.gain_of_skill(level)));
        table.push(row![army(playtest, playtest.side), level.thinking, level.enemy, ..score, ..gain]);
    }
    table
}

fn options(playtest: &Playtest<'_>) -> Table {
    let mut table = Table::headed("army,option,cost,low,high,n");
    for question in &playtest.questions {
        if let Subject::Option(option) = question.subject {
            let (cost, battles) = playtest.figure(question);
            table.push(row![army(playtest, playtest.side), option.word(), ..Cell::estimate(Some(cost)), battles]);
        }
    }
    table
}

fn men(playtest: &Playtest<'_>) -> Table {
    let mut table = Table::headed("army,players,character,rating,score,low,high,n");
    for variant in playtest.games.iter().map(|game| game.variant) {
        let (players, man) = match variant {
            Variant::ScriptedMen(man) => (DETAILED[0].1, man),
            Variant::Men(man) => (DETAILED[1].1, man),
            _ => continue,
        };
        table.push(row![
            army(playtest, playtest.side),
            players,
            man.character.word(),
            man.rating,
            ..score(playtest, variant)
        ]);
    }
    table
}
