//! The charts that `run` leaves.

use crate::report::Report;
use crate::report::chart::{Axis, Columns, Ink, Layer, Line, Lines, Mark, Panel, Plot, Row, Rows, TitledPlot};
use crate::report::phrase::{Unit, counted, percent, recruit, round_percent, titled};
use crate::rules::{Character, Disobeyed, Side, Visit};
use crate::stats::{Estimate, wilson};
use crate::study::Metric;
use crate::study::findings::run::{Balance, BrigadierFigures, PassRate, anyone_disobeyed, most_disobedient};
use crate::study::findings::{self, value_or_zero};
use crate::study::run::RunResult;

pub(super) fn add_all(report: &mut Report, result: &RunResult<'_>) {
    let figures = [
        ("outcomes", outcomes(result)),
        ("obedience", obedience(result)),
        ("brigadiers", brigadiers(result)),
        ("orders-sent", orders_sent(result)),
        ("on-order", on_order(result)),
        ("length", length(result)),
    ];
    for (name, (title, drawn, plot)) in figures {
        let battles = counted(result.battles(), "battle");
        let why = if name == "brigadiers" { format!(" {}", why_fools_seem_sound(result)) } else { String::new() };
        report.chart(
            name,
            title,
            format!("{}: {battles}. {drawn}, with 95% intervals.{why}", result.scenario.name),
            plot,
        );
    }
}

fn value(result: &RunResult<'_>, side: Side, metric: Metric) -> f64 {
    value_or_zero(result.metric(side, metric))
}

fn outcomes(result: &RunResult<'_>) -> TitledPlot {
    let name = |side: Side| &result.scenario.armies[side].name;
    let wins = |side| round_percent(value(result, side, Metric::Win));
    let title = match Balance::of(result) {
        Balance::WonEveryBattle(side) | Balance::Stronger(side) => {
            format!("{} wins {} of battles, and {} {}", name(side), wins(side), name(side.enemy()), wins(side.enemy()))
        }
        Balance::TooFewBattles => "One battle cannot show who is the stronger".to_owned(),
        Balance::Stalemate => "A stalemate: every battle is drawn".to_owned(),
        Balance::TooClose => {
            let [first, second] = Side::BOTH;
            format!("Too close to call: {} wins {}, and {} {}", name(first), wins(first), name(second), wins(second))
        }
    };
    let bar = |label, ink, metric| Row::new(label, ink, [result.metric(Side::First, metric)]);
    let rows = vec![
        bar(format!("{} wins", name(Side::First)), Ink::army(Side::First), Metric::Win),
        bar("Drawn".to_owned(), Ink::Neutral, Metric::Draw),
        bar(format!("{} wins", name(Side::Second)), Ink::army(Side::Second), Metric::Loss),
    ];
    let plot = Rows {
        axes: vec![Axis::shares("Share of battles")],
        bars: true,
        groups: Panel::alone(rows),
        ..Rows::default()
    };
    (title, "How they ended", Plot::Rows(plot))
}

fn obedience(result: &RunResult<'_>) -> TitledPlot {
    let (rules, kinds) = (&result.scenario.rules, || result.tally.kinds(&result.scenario.rules));
    let title = match PassRate::of(result) {
        None => "No brigadier had to roll for an order".to_owned(),
        Some(PassRate { simulated, exact }) => format!(
            "Brigadiers passed {} of their rolls, where the exact odds give {}",
            percent(simulated),
            percent(exact)
        ),
    };
    let group = |character: Character| {
        let rows = kinds().filter(|(man, _)| man.character == character).map(|(man, sums)| Row {
            reference: Some(sums.exact()),
            ..Row::new(
                format!("Rated {} ({})", man.rating, counted(sums.passed.whole(), "roll")),
                Ink::Series(0),
                [sums.passed.share()],
            )
        });
        Panel { heading: titled(character), content: rows.collect::<Vec<_>>() }
    };
    let plot = Rows {
        axes: vec![Axis::shares("Share of rolls passed")],
        groups: rules.characters.iter().map(group).filter(|group| !group.content.is_empty()).collect(),
        legend: vec![("Simulated".to_owned(), Ink::Series(0))],
        reference: "Exact chance of those rolls".to_owned(),
        ..Rows::default()
    };
    (title, "The rolls of both armies by character and rating", Plot::Rows(plot))
}

fn brigadiers(result: &RunResult<'_>) -> TitledPlot {
    let level = if anyone_disobeyed(result) {
        "No one brigadier clearly disobeys the most"
    } else {
        "No brigadier disobeyed an order"
    };
    let title = most_disobedient(result, Side::BOTH).map_or(level.to_owned(), |man| {
        let each = Unit::Amount.size(value_or_zero(man.orders_disobeyed));
        format!("{} of {} disobeys most often: {each} orders a battle", man.appointment.name, man.army)
    });
    let each = |label: &str| Axis { label: label.to_owned(), include: vec![0.0, 1.0], ..Axis::default() };
    let axes = vec![
        each("Rolls a battle"),
        Axis::shares("Share of them that he fails"),
        Axis::shares("Share on which he disobeys"),
        each("Orders disobeyed a battle"),
    ];
    let marks =
        |man: &BrigadierFigures<'_>| [man.rolls, man.failed(), man.sums.disobeyed.share(), man.orders_disobeyed];
    (title, "Each brigadier's rolls", by_brigadier(result, axes, marks))
}

fn why_fools_seem_sound(result: &RunResult<'_>) -> &'static str {
    match result.scenario.rules.disobeyed {
        Disobeyed::DifferentOrder => {
            "A fool can seem sound: his CinC may spare him the roll, or send him only what he would do anyway, so that a \
             failed roll is no disobedience."
        }
        Disobeyed::FailedRoll => "A fool can seem sound, because his CinC may spare him the roll.",
    }
}

fn orders_sent(result: &RunResult<'_>) -> TitledPlot {
    let orders = result.scenario.rules.orders();
    let axes = orders.iter().map(|order| Axis::shares(&format!("Sent {}", titled(*order)))).collect();
    let drawn = match result.scenario.rules.visit {
        Visit::Obeyed => "Each order's share of his rolls, which leaves out the orders given in person",
        Visit::Rolls => "Each order's share of his rolls, for runners and visits alike",
    };
    let marks = |man: &BrigadierFigures<'_>| Vec::from_iter(orders.iter().map(|order| man.sent(*order)));
    ("What each brigadier is asked to do".to_owned(), drawn, by_brigadier(result, axes, marks))
}

/// A row for each brigadier, with one of his `marks` on each of the `axes`.
fn by_brigadier<Marks: IntoIterator<Item = Option<Estimate>>>(
    result: &RunResult<'_>,
    axes: Vec<Axis>,
    marks: impl Fn(&BrigadierFigures<'_>) -> Marks,
) -> Plot {
    let group = |side: Side| {
        let rows = findings::run::brigadiers(result, side).map(|man| {
            let asked =
                man.usual_order().map(|order| format!("; mostly\u{a0}sent\u{a0}{}", titled(order))).unwrap_or_default();
            Row {
                detail: format!("{}; {}{asked}", man.brigade, recruit(man.appointment.recruit)),
                missing: "no rolls".to_owned(),
                ..Row::new(&man.appointment.name, Ink::army(side), marks(&man))
            }
        });
        Panel { heading: result.scenario.armies[side].name.clone(), content: rows.collect() }
    };
    Plot::Rows(Rows { axes, bars: true, groups: Side::BOTH.map(group).into(), ..Rows::default() })
}

fn on_order(result: &RunResult<'_>) -> TitledPlot {
    let name = |side: Side| &result.scenario.armies[side].name;
    let [first, second] = Side::BOTH.map(|side| round_percent(value(result, side, Metric::OnOrder)));
    let title = format!(
        "The brigades of {} are under the wanted order {first} of the time, those of {} {second}",
        name(Side::First),
        name(Side::Second)
    );
    let line = |side: Side| {
        let turns = result.tally.on_order[side].iter().zip(1..);
        let points = turns.filter_map(|(brigades, turn)| Some((f64::from(turn), brigades.share()?.into())));
        Line::of_army(side, name(side), points.collect())
    };
    let (x, y) =
        (Axis::counts("Turn", 1, result.scenario.turns), Axis::shares("Unbroken brigades under the wanted order"));
    (
        title,
        "Turn by turn, in the battles that lasted so long",
        Plot::Lines(Lines { x, y, panels: Panel::alone(Side::BOTH.map(line).into()) }),
    )
}

fn length(result: &RunResult<'_>) -> TitledPlot {
    let (last, battles) = (result.scenario.turns, result.battles());
    let shares = result
        .tally
        .last_turns
        .iter()
        .zip(1..)
        .filter_map(|(count, turn)| Some((f64::from(turn), wilson(*count, battles)?.into())));
    let points: Vec<(f64, Mark)> = shares.collect();
    let title = format!(
        "A battle lasts {:.1} turns on average, and {} of battles reach turn {last}",
        value(result, Side::First, Metric::Turns),
        round_percent(points.last().map_or(0.0, |(_, share)| share.value))
    );
    let title = if battles == 1 {
        format!("The battle lasted {}", counted(value(result, Side::First, Metric::Turns) as u64, "turn"))
    } else {
        title
    };
    let y = Axis { include: vec![0.0], ..Axis::shares("Share of battles") };
    let panels = Panel::alone(vec![Layer { name: String::new(), ink: Ink::Series(0), points }]);
    (
        title,
        "The turn in which they ended",
        Plot::Columns(Columns { x: Axis::counts("Turns fought", 1, last), y, panels }),
    )
}
