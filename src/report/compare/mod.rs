//! The report of `compare`: a verdict, the differences, and why.

pub mod scenarios;
pub mod tournament;

use super::chart::{Axis, Ink, Panel, Plot, Row, Rows};
use super::metric::{figure, label, name, rounded_apart};
use super::phrase::{Unit, briefly, counted, grouped, points, round_percent, share};
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings};
use crate::source::{Word, listing};
use crate::study::compare::{Candidate, CompareResult, CompareVerdict, Lineup, Varies};
use crate::study::findings::compare::{
    CompareConclusion, CompareFindings, Shift, Standing, is_mirror, range_of, shifts,
};
use crate::study::findings::value_or_zero;
use crate::study::{ArmyMetric, Metric};

const COLUMNS: &str = "candidate,score,low,high,diff,diff_low,diff_high,verdict,n";
const MOST_NAMED: usize = 3;
const MOST_SHIFTS_EACH: usize = 3;
const MIRROR: &str = "The armies are mirror images, and a rule changes for both. So the score stays at 50% however much the \
                      rule matters, and any lead below is luck.";
const WHY: [(Metric, &str); 5] = [
    (Metric::Visits, "Visits"),
    (Metric::Runners, "Runners"),
    (Metric::Delay, "Journey"),
    (Metric::Disobeyed, "Disobeyed"),
    (Metric::OnOrder, "On order"),
];

/// What came of one scenario.
pub struct Comparison<'a> {
    pub lineup: &'a Lineup,
    pub findings: CompareFindings<'a>,
    pub report: Report,
}

fn table(standings: &[Standing<'_>]) -> Table {
    let mut table = Table::headed(COLUMNS);
    for it in standings {
        table.push(row![
            it.name,
            ..Cell::estimate(it.score),
            ..Cell::estimate(it.difference),
            it.verdict.word(),
            it.battles
        ]);
    }
    table
}

fn shown(standings: &[Standing<'_>]) -> Table {
    let mut table = Table::new(["Candidate", "Score", "Points above the baseline", "Verdict", "Battles"]);
    for it in standings {
        let difference = if it.verdict == CompareVerdict::Baseline { String::new() } else { points(it.difference) };
        table.push(row![it.name, share(it.score), difference, it.verdict.word(), grouped(it.battles)]);
    }
    table
}

fn headline(findings: &CompareFindings<'_>) -> String {
    let baseline = findings.baseline().name;
    let gap = |rival: &Standing<'_>| Unit::Share.gap(value_or_zero(rival.difference));
    match findings.conclusion() {
        CompareConclusion::Better(better) => match &better[..] {
            [one] => format!("{} is better than {baseline}, by {}", one.name, gap(one)),
            few if few.len() <= MOST_NAMED => {
                let names: Vec<&str> = few.iter().map(|rival| rival.name).collect();
                format!("{} are better than {baseline}", listing(&names, "and"))
            }
            many => format!("{} candidates are better than {baseline}", many.len()),
        },
        CompareConclusion::OnlyRivalIsWorse(rival) => {
            format!("{} is worse than {baseline}, by {}", rival.name, gap(&rival))
        }
        CompareConclusion::AllRivalsAreWorse => format!("{baseline} is better than every other candidate"),
        CompareConclusion::NoneIsBetter => format!("No candidate is clearly better than {baseline}"),
        CompareConclusion::NoDifference => {
            format!("No difference: every candidate's battles ended as those of {baseline} did")
        }
        CompareConclusion::TooClose => format!("Too close to call: no candidate clearly differs from {baseline}"),
    }
}

fn difference_row(standing: &Standing<'_>, is_control: bool) -> Row {
    let ink = match standing.verdict {
        CompareVerdict::Better if !is_control => Ink::Series(0),
        CompareVerdict::Worse if !is_control => Ink::Series(1),
        _ => Ink::Neutral,
    };
    let verdict = if is_control { String::new() } else { format!("{}; ", standing.verdict.word().replace('-', " ")) };
    Row {
        detail: format!("{verdict}scores {}", share(standing.score)),
        ..Row::new(standing.name, ink, [standing.difference])
    }
}

fn differences_from(baseline: &str, groups: Vec<Panel<Vec<Row>>>) -> Plot {
    Plot::Rows(Rows {
        axes: vec![Axis::points(&format!("Points of score above {baseline}"))],
        groups,
        ..Rows::default()
    })
}

fn differences_plot(findings: &CompareFindings<'_>) -> Plot {
    let rows = |all: &[Standing<'_>], is_control| all.iter().map(|it| difference_row(it, is_control)).collect();
    let groups = vec![
        Panel { heading: String::new(), content: rows(&findings.standings, false) },
        Panel { heading: "The control, outside the rules".to_owned(), content: rows(&findings.controls, true) },
    ];
    differences_from(findings.baseline().name, groups)
}

fn subject(lineup: &Lineup) -> String {
    let (scenario, army) = (&lineup.scenario, &lineup.scenario.armies[lineup.side].name);
    format!("{}: {} for {army}", scenario.name, lineup.varies.word().replace('-', " "))
}

pub fn report(result: &CompareResult<'_>) -> Report {
    let lineup = result.lineup;
    let findings = CompareFindings::of(result);
    let CompareFindings { standings, controls } = &findings;
    let mut rulings = Rulings::of_battle(&lineup.candidates[0].scenario);
    if lineup.varies == Varies::RuleSets {
        lineup.candidates[1..]
            .iter()
            .for_each(|other| rulings.add_other(&other.name, &other.scenario, &lineup.candidates[0].scenario));
    }
    let mut report = Report::new(format!("{}, seed {}", subject(lineup), result.seed), Some(rulings));
    let shifts = shifts(result);
    let (headline, remarks) = if is_mirror(result) {
        (mirror_headline(result, shifts.first()), vec![MIRROR.to_owned()])
    } else {
        (headline(&findings), remarks(&findings))
    };
    report.say([vec![format!("{headline}.")], remarks].concat().join(" "));
    report.blocks.push(Block::Main(shown(standings)));
    for control in controls {
        let (score, difference) = (share(control.score), points(control.difference));
        report.say(format!(
            "The control: with every order obeyed at once, the army scores {score}, which is {difference} points."
        ));
    }
    let looks = if result.looks > 1 { " and for each time that the battles could have stopped" } else { "" };
    report.say(format!(
        "All fought on the same dice. In parentheses: the 95% interval. Those of the differences allow for the number of \
         candidates{looks}, so that all hold together."
    ));
    if findings.some_stopped_early() {
        report.say("A candidate that stopped early is held against the same first battles of the baseline, and not against its whole score.");
    }
    if !shifts.is_empty() {
        report.heading("What the rules change besides the score");
        report.say("A rule changes for both armies, so it may matter to the game and still not favor either. These are the largest clear changes.");
        report.blocks.push(Block::Table(shown_shifts(result, &shifts)));
    }
    report.heading("Why");
    report.blocks.push(Block::Table(shown_why(result)));
    report.say("Visits and runners are per battle, the journey is in turns, and disobeyed is a share of rolls.");

    report.tables = vec![("comparison", table(standings)), ("why", why(result))];
    if !controls.is_empty() {
        report.facts.insert("control".to_owned(), table(controls).json_rows().next().into());
        report.tables.push(("control", table(controls)));
    }
    let subtitle =
        format!("{}, up to {} each on the same dice.", subject(lineup), counted(result.battles(0), "battle"));
    let intervals = "The intervals hold together 95 times in 100.";
    let title =
        if is_mirror(result) { "Between mirror images, any rules leave the score at 50%".to_owned() } else { headline };
    report.chart("comparison", title, format!("{subtitle} {intervals}"), differences_plot(&findings));
    why_chart(&mut report, result, &subtitle);
    report
}

fn mirror_headline(result: &CompareResult<'_>, largest: Option<&Shift>) -> String {
    let Lineup { scenario, side, candidates, .. } = result.lineup;
    let Some(&Shift { candidate, metric, from, to }) = largest else {
        return format!("No rule set clearly changes the game from that of {}", candidates[0].name);
    };
    let [from, to] = rounded_apart(metric, [from.value, to.value]);
    let subject = name(scenario, ArmyMetric { side: *side, metric });
    format!("{} moves {subject} from {from} to {to}", candidates[candidate].name)
}

/// What the headline leaves open. Rivals of which the same is true share a sentence.
fn remarks(findings: &CompareFindings<'_>) -> Vec<String> {
    let (alike, close): (Vec<_>, Vec<_>) = findings.judged(CompareVerdict::TooClose).partition(|rival| rival.is_alike);
    let names = |rivals: &[Standing<'_>]| listing(&Vec::from_iter(rivals.iter().map(|rival| rival.name)), "and");
    let top = findings.top_scorers().map(|names| {
        format!(
            "Of these, {} scored highest, but they were not tested against each other: for that, list one of them first.",
            listing(&names, "and")
        )
    });
    let doubt = (!close.is_empty()).then(|| {
        let differences = || close.iter().filter_map(|rival| rival.difference);
        let better = Unit::Share.gap(differences().map(|it| it.high).fold(0.0, f64::max));
        let worse = Unit::Share.size(differences().map(|it| it.low).fold(0.0, f64::min));
        let (verb, who) = if close.len() == 1 { ("is", "it") } else { ("are", "one") };
        format!("{} {verb} too close to call: {who} could be up to {better} better, or {worse} worse.", names(&close))
    });
    let sameness = (!alike.is_empty()).then(|| {
        format!(
            "With {}, every battle ended as it did with {}: what sets them apart may never come into play, or --rules or a --set may have made them alike.",
            names(&alike),
            findings.baseline().name
        )
    });
    [top, doubt, sameness].into_iter().flatten().collect()
}

fn shown_shifts(result: &CompareResult<'_>, shifts: &[Shift]) -> Table {
    let candidates = &result.lineup.candidates;
    let mut table = Table::new(["Candidate", "Figure", "With the baseline", "With the candidate"]);
    for (index, candidate) in candidates.iter().enumerate() {
        for Shift { metric, from, to, .. } in shifts.iter().filter(|it| it.candidate == index).take(MOST_SHIFTS_EACH) {
            table.push(row![&candidate.name, label(*metric), ..[from, to].map(|it| figure(*metric, Some(*it)))]);
        }
    }
    table
}

fn shown_why(result: &CompareResult<'_>) -> Table {
    let mut table = Table::new([""].into_iter().chain(WHY.map(|(_, heading)| heading)));
    for (index, candidate) in result.lineup.candidates.iter().enumerate() {
        table.push(row![
            &candidate.name,
            ..WHY.map(|(metric, _)| briefly(figure(metric, result.metric(index, metric))))
        ]);
    }
    table
}

fn why(result: &CompareResult<'_>) -> Table {
    let mut table = Table::headed("candidate,metric,value,low,high,n");
    for (index, candidate) in result.lineup.candidates.iter().enumerate() {
        for &metric in Metric::ALL {
            table.push(row![
                &candidate.name,
                metric.word(),
                ..Cell::estimate(result.metric(index, metric)),
                result.battles(index)
            ]);
        }
    }
    table
}

fn why_chart(report: &mut Report, result: &CompareResult<'_>, subtitle: &str) {
    let candidates = &result.lineup.candidates;
    let [least, most] = range_of(result, Metric::OnOrder).map(round_percent);
    let range = if least == most { least } else { format!("from {least} to {most}") };
    let row = |(index, candidate): (usize, &Candidate)| {
        let ink = if candidate.is_control { Ink::Neutral } else { Ink::Series(0) };
        Row {
            missing: "–".to_owned(),
            ..Row::new(&candidate.name, ink, WHY.map(|(metric, _)| result.metric(index, metric)))
        }
    };
    let axes =
        WHY.map(|(metric, _)| Axis { label: label(metric).to_owned(), percent: metric.is_share(), ..Axis::default() });
    let groups = Panel::alone(candidates.iter().enumerate().map(row).collect());
    let title = format!("The brigades are under the wanted order {range} of the time");
    let plot = Plot::Rows(Rows { axes: axes.into(), bars: true, groups, ..Rows::default() });
    report.chart("why", title, format!("{subtitle} Whiskers are 95% intervals."), plot);
}
