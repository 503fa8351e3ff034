//! The report of `blame`.

use super::chart::{Axis, Ink, Panel, Plot, Row, Rows};
use super::phrase::{Unit, counted, points, recruit, share};
use super::table::{Cell, Table, row};
use super::{Block, Report, Rulings, Suggestion};
use crate::rules::Side;
use crate::scenario::Appointment;
use crate::source::listing;
use crate::stats::{Estimate, wilson};
use crate::study::Metric;
use crate::study::blame::BlameResult;
use crate::study::findings::blame::{BlameFindings, TurningPoint};
use crate::study::findings::{Sign, value_or_zero};
use crate::study::request::{ReplayOptions, Request, Study, army_number};

const MOST_NAMED: usize = 3;

pub fn report(result: &BlameResult<'_>, request: &Request) -> Report {
    let (blame, tally) = (&result.study, &result.tally);
    let (army, battles) = (&blame.scenario.armies[blame.side].name, counted(tally.battles, "battle"));
    let title = format!("{}: what friction cost {army} in {battles}, seed {}", blame.scenario.name, blame.seed);
    let findings = BlameFindings::of(result);
    let mut report = Report::new(title, Some(Rulings::of_battle(blame.scenario)));
    report.say(format!(
        "{}. {army} scores {}. If {} and every roll passed, it would score {}.",
        headline(result, &findings),
        share(result.score()),
        if has_other_delays(result) { "no order were ever late or lost" } else { "every runner arrived at once" },
        share(result.relieved())
    ));
    report.say(rides(result));
    report.blocks.push(Block::Main(shown(result, &findings)));
    let sampled = if result.is_sampled {
        " With so many men, the shares are sampled, which their intervals allow for."
    } else {
        ""
    };
    report.say(format!(
        "In parentheses: the 95% interval. The two causes add up to the total, and the men to willfulness.{sampled}"
    ));
    if findings.has_negative_cost {
        report.say(
            "A negative cost means that the army did better for it. The order that came late or was ignored was then the worse \
             one, so look at the plan, or at when the strategy sends runners.",
        );
    }
    report.heading("With the CinC's rides");
    let mut beside = Table::new(["Cause", "Points of score lost"]);
    costs_with_rides(result).into_iter().for_each(|(_, label, cost)| beside.push(row![label, points(cost)]));
    report.blocks.push(Block::Table(beside));
    let commands = turning_battles(result, &findings, request);
    if !commands.is_empty() {
        report.heading("Battles that turned on one man");
        report.blocks.push(Block::Commands(commands));
    }
    report.facts.insert("battles_fought".to_owned(), (tally.fights + tally.battles).into());
    report.tables =
        vec![("blame", table(result)), ("turning-points", turning_points(result)), ("rides", rides_table(result))];
    let subtitle = format!(
        "{}: {battles}, each refought on the same dice without each cause. With 95% intervals.",
        blame.scenario.name
    );
    report.chart("blame", headline(result, &findings), subtitle, plot(result, &findings));
    report
}

fn causes(result: &BlameResult<'_>) -> [(&'static str, Option<Estimate>); 3] {
    [("total", result.total()), ("delay", result.delay()), ("willfulness", result.willfulness())]
}

/// Whether house rules hold up an order in other ways than by a runner's journey.
fn has_other_delays(result: &BlameResult<'_>) -> bool {
    [Metric::RunnersLost, Metric::Delayed].iter().any(|metric| metric.arises_under(&result.study.scenario.rules))
}

fn both_causes(result: &BlameResult<'_>) -> &'static str {
    match has_other_delays(result) {
        true => "Late or lost orders and willful brigadiers",
        false => "Late runners and willful brigadiers",
    }
}

/// Each with its word for scripts and its label.
fn costs_with_rides(result: &BlameResult<'_>) -> [(&'static str, &'static str, Option<Estimate>); 3] {
    [
        ("friction", both_causes(result), result.total()),
        ("rides", "The CinC's rides, and orders held back", result.rides()),
        ("both", "Both: what the perfect strategy gains", result.with_rides()),
    ]
}

fn rides(result: &BlameResult<'_>) -> String {
    let cost = points(result.rides());
    let verdict = match Sign::of(result.rides()) {
        Sign::Positive => format!("cost {cost} points"),
        Sign::Negative => format!("have a cost of {cost} points: the army did better for them"),
        Sign::Unclear => format!("make no clear difference, at a cost of {cost} points"),
    };
    format!("That leaves out the CinC himself. His rides, and the orders that he holds back, {verdict}.")
}

fn rides_table(result: &BlameResult<'_>) -> Table {
    let mut table = Table::headed("cause,cost,low,high,n");
    for (cause, _, cost) in costs_with_rides(result) {
        table.push(row![cause, ..Cell::estimate(cost), result.tally.battles]);
    }
    table
}

fn men<'a>(result: &BlameResult<'a>) -> Vec<&'a Appointment> {
    result.study.scenario.armies[result.study.side].brigadiers().map(|(_, man)| man).collect()
}

/// Each brigadier with his position among them, the costliest first.
fn ranked<'a>(result: &BlameResult<'a>, findings: &BlameFindings) -> Vec<(usize, &'a Appointment)> {
    let men = men(result);
    findings.ranked.iter().map(|&index| (index, men[index])).collect()
}

fn headline(result: &BlameResult<'_>, findings: &BlameFindings) -> String {
    let army = &result.study.scenario.armies[result.study.side].name;
    if !findings.had_friction {
        return format!("No runner of {army} was late or disobeyed, so no brigadier is to blame");
    }
    let size = Unit::Share.gap(value_or_zero(result.total()));
    let causes = both_causes(result);
    let total = match findings.total {
        Sign::Positive => format!("{causes} cost {army} {size}"),
        Sign::Negative => format!("{causes} gained {army} {size}"),
        Sign::Unclear => format!("{causes} made no clear difference to {army} on balance"),
    };
    let men = men(result);
    let culprits: Vec<&str> = findings.culprits.iter().map(|&index| men[index].name.as_str()).collect();
    match culprits.len() {
        0 => format!("{total}, and no one man is clearly to blame"),
        1 => format!("{total}; of its brigadiers, {} is most to blame", culprits[0]),
        2..=MOST_NAMED => format!("{total}; of its brigadiers, {} is most to blame", listing(&culprits, "or")),
        count => format!("{total}; any of {count} of its brigadiers may be most to blame"),
    }
}

fn shown(result: &BlameResult<'_>, findings: &BlameFindings) -> Table {
    let mut table = Table::new(["Cause", "Points of score lost", "Battles that he alone spoiled", "and saved"]);
    causes(result).into_iter().for_each(|(cause, cost)| table.push(row![cause, points(cost), "", ""]));
    table.totals = table.rows.len();
    for (index, man) in ranked(result, findings) {
        let fault = &result.tally.men[index];
        let turned = [fault.spoiled, fault.saved].map(|count| share(wilson(count, result.tally.battles)));
        table.push(row![format!("· {} ({})", man.name, recruit(man.recruit)), points(result.cost_of(index)), ..turned]);
    }
    table
}

fn table(result: &BlameResult<'_>) -> Table {
    let (mut table, battles) = (Table::headed("cause,brigadier,cost,low,high,n"), result.tally.battles);
    causes(result)
        .into_iter()
        .for_each(|(cause, cost)| table.push(row![cause, Cell::Empty, ..Cell::estimate(cost), battles]));
    table.totals = table.rows.len();
    men(result).into_iter().enumerate().for_each(|(index, man)| {
        table.push(row!["willfulness", &man.name, ..Cell::estimate(result.cost_of(index)), battles])
    });
    table
}

fn turning_points(result: &BlameResult<'_>) -> Table {
    let mut table = Table::headed(
        "brigadier,spoiled,spoiled_low,spoiled_high,saved,saved_low,saved_high,spoiled_battle,saved_battle,n",
    );
    for (index, man) in men(result).into_iter().enumerate() {
        let (fault, battles) = (&result.tally.men[index], result.tally.battles);
        let shares = [fault.spoiled, fault.saved].into_iter().flat_map(|count| Cell::estimate(wilson(count, battles)));
        table.push(row![
            &man.name,
            ..shares,
            ..[fault.worst, fault.best].map(|swing| TurningPoint::of(index, swing).map(|point| point.battle)),
            battles
        ]);
    }
    table
}

/// A battle that each of the costliest men spoiled, and one that the least costly saved.
fn turning_battles(result: &BlameResult<'_>, findings: &BlameFindings, request: &Request) -> Vec<Suggestion> {
    let (men, side) = (men(result), result.study.side);
    let told = |point: &TurningPoint, [by_a_draw, by_a_reversal]: [&str; 2]| {
        let name = &men[point.man].name;
        let replay = ReplayOptions {
            battle: Some(point.battle),
            campaign: None,
            what_if: Some(name.clone()),
            army: army_number(side).filter(|_| side == Side::Second),
            brief: true,
        };
        let what = format!("{name} {}:", if point.is_reversal { by_a_reversal } else { by_a_draw });
        Suggestion::new(what, request.follow_up(Study::Replay(replay)))
    };
    let spoiled = findings.spoiled.iter().map(|point| told(point, ["spoiled this one", "turned a win into a loss"]));
    let saved = findings.saved.map(|point| told(&point, ["did better by disobeying", "won this one by disobeying"]));
    spoiled.take(MOST_NAMED).chain(saved).collect()
}

fn plot(result: &BlameResult<'_>, findings: &BlameFindings) -> Plot {
    let signed = |label: &str, cost: Option<Estimate>, sign| {
        let ink = match sign {
            Sign::Positive => Ink::Series(1),
            Sign::Negative => Ink::Series(0),
            Sign::Unclear => Ink::Neutral,
        };
        Row::new(label, ink, [cost])
    };
    let bar = |label, cost| signed(label, cost, Sign::of(cost));
    let labels = ["Both causes", if has_other_delays(result) { "Delay" } else { "Runners' delay" }, "Willfulness"];
    let causes = labels.into_iter().zip(causes(result)).map(|(label, (_, cost))| bar(label, cost));
    let men = ranked(result, findings).into_iter().map(|(index, man)| Row {
        detail: recruit(man.recruit),
        ..signed(&man.name, result.cost_of(index), findings.signs[index])
    });
    let with_rides = costs_with_rides(result).into_iter().map(|(_, label, cost)| bar(label, cost));
    let groups = vec![
        Panel { heading: "By cause".to_owned(), content: causes.collect() },
        Panel { heading: "Willfulness, man by man".to_owned(), content: men.collect() },
        Panel { heading: "With the CinC's rides".to_owned(), content: with_rides.collect() },
    ];
    let axes = vec![Axis::points("Points of score lost; below 0, the army did better for it")];
    Plot::Rows(Rows { axes, bars: true, groups, ..Rows::default() })
}
