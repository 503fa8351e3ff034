//! The charts of `odds`.

use super::{group_name, is_readable, occasion, responses, worst_case};
use crate::odds::decimal;
use crate::report::Report;
use crate::report::chart::{Axis, Columns, Heat, HeatCell, Ink, Layer, Line, Lines, Mark, Panel, Plot};
use crate::report::phrase::rule::responds;
use crate::report::phrase::{capitalized, counted, round_percent, titled};
use crate::rules::{Character, Order, Response};
use crate::study::findings::odds::{Alike, alike, turns_to_an_even_chance};
use crate::study::odds::{Case, OddsResult};

const MOST_PANELS: usize = 24;

pub(super) fn add(report: &mut Report, result: &OddsResult<'_>) {
    heat_map(report, result);
    dice_chart(report, result);
    if !result.in_person {
        resending_chart(report, result);
    }
}

/// Where the dice fall against the results.
fn dice_chart(report: &mut Report, result: &OddsResult<'_>) {
    let (dice, responses) = (&result.rules.dice, responses(result.rules));
    let groups = alike(&result.cases, |case| (case.man, case.sent), |a, b| a.throws.is_like(&b.throws));
    let ink = |response: Response| match response {
        Response::Obeys => Ink::Series(0),
        Response::Willful => Ink::Series(1),
        Response::Ignores => Ink::Series(4),
        Response::Reroll => Ink::Neutral,
        Response::Delays(_) => {
            let mut delays = responses.iter().filter(|it| matches!(it, Response::Delays(_)));
            Ink::Series([5, 2, 12, 9, 16][delays.position(|it| *it == response).unwrap_or(0) % 5])
        }
        Response::Does(conduct) => Ink::Series([3, 6, 10, 8, 7][conduct as usize]),
    };
    let panel = |group: &Alike<'_, Case>| {
        let layer = |response: &Response| {
            let totals = group.roll.throws.iter().filter(|it| it.response == *response);
            let mut points: Vec<(f64, Mark)> = Vec::new();
            for it in totals {
                // Doubles and other throws of one total make one column.
                let earlier = points.pop_if(|(natural, _)| *natural == f64::from(it.total.natural));
                let share = earlier.map_or(0.0, |(_, mark)| mark.value) + it.ways as f64 / dice.ways() as f64;
                points.push((it.total.natural.into(), Mark::exact(share)));
            }
            Layer { name: capitalized(&responds(*response)), ink: ink(*response), points }
        };
        let occurs = |response: &&Response| {
            groups.iter().any(|group| group.roll.throws.iter().any(|it| it.response == **response))
        };
        Panel { heading: group_name(group), content: responses.iter().filter(occurs).map(layer).collect() }
    };
    let passes = || result.cases.iter().map(|case| round_percent(decimal(&case.passed)));
    let by_chance = |a: &&Case, b: &&Case| a.passed.cmp(&b.passed);
    let ends = [result.cases.iter().min_by(by_chance), result.cases.iter().max_by(by_chance)];
    let whose = match distinct(result, |case| case.man.character)[..] {
        [only] => format!("{}'s", only.a_man()),
        _ => "the".to_owned(),
    };
    let title = match ends.map(|case| case.map(|case| round_percent(decimal(&case.passed)))) {
        [Some(least), Some(most)] if least != most => {
            format!("On {dice}, {whose} chance of passing runs from {least} to {most}")
        }
        _ => format!("On {dice}, {whose} chance of passing is {}", passes().next().unwrap_or_default()),
    };
    let cut = match groups.len() {
        ..=MOST_PANELS => String::new(),
        all => {
            format!(" These are the first {MOST_PANELS} of {all} kinds of roll: choose with --rating or --character.")
        }
    };
    let plot = Columns {
        x: Axis { label: "The natural roll".to_owned(), whole: true, ..Axis::default() },
        y: Axis { label: "Chance".to_owned(), percent: true, include: vec![0.0], ..Axis::default() },
        panels: groups.iter().take(MOST_PANELS).map(panel).collect(),
    };
    let subtitle =
        format!("The exact chance of each total, and what a brigadier does on it {}.{cut}", occasion(result));
    report.chart("dice", title, subtitle, Plot::Columns(plot));
}

fn distinct<T: Ord>(result: &OddsResult<'_>, of: impl Fn(&Case) -> T) -> Vec<T> {
    result.cases.iter().map(of).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn heat_map(report: &mut Report, result: &OddsResult<'_>) {
    let (ratings, characters) = (distinct(result, |case| case.man.rating), distinct(result, |case| case.man.character));
    let cell = |sent: Order, character: Character, rating: u8| {
        let is_it = |case: &&Case| (case.sent, case.man.character, case.man.rating) == (sent, character, rating);
        let chance = &result.cases.iter().find(is_it)?.disobeyed;
        let detail = if chance.is_integer() || !is_readable(chance) { String::new() } else { chance.to_string() };
        Some(HeatCell { value: decimal(chance), text: round_percent(decimal(chance)), detail })
    };
    let panel = |sent: Order| {
        let row = |character: &Character| ratings.iter().map(|rating| cell(sent, *character, *rating)).collect();
        Panel { heading: format!("Sent {}", titled(sent)), content: characters.iter().map(row).collect() }
    };
    let plot = Heat {
        x: Axis::named("Rating", ratings.iter().map(ToString::to_string)),
        y: Axis::named("Character", characters.iter().copied().map(titled)),
        scale: Axis::shares("Chance that he disobeys"),
        panels: distinct(result, |case| case.sent).into_iter().map(panel).collect(),
    };
    let subtitle = format!("The exact chance that a brigadier disobeys {}.", occasion(result));
    report.chart("odds", worst_case(result), subtitle, Plot::Heat(plot));
}

fn resending_chart(report: &mut Report, result: &OddsResult<'_>) {
    let turns = result.cases.first().map_or(0, |case| case.in_force.len());
    let title = match turns_to_an_even_chance(&result.cases) {
        Some(needed) => {
            format!(
                "Even at worst, {} of resending give an even chance that the order is in force",
                counted(needed as u64, "turn")
            )
        }
        None => format!(
            "At worst, the order is still not in force after {} of resending, more often than not",
            counted(turns as u64, "turn")
        ),
    };
    let line = |case: &Case| Line {
        name: format!("Rated {}", case.man.rating),
        ink: Ink::Step(usize::from(case.man.rating) - 1, result.rules.max_rating.into()),
        dashed: false,
        points: case
            .in_force
            .iter()
            .zip(1..)
            .map(|(chance, turn)| (f64::from(turn), Mark::exact(decimal(chance))))
            .collect(),
    };
    let panel = |(sent, character): (Order, Character)| Panel {
        heading: format!("{}, sent {}", titled(character), titled(sent)),
        content: result
            .cases
            .iter()
            .filter(|case| (case.man.character, case.sent) == (character, sent))
            .map(line)
            .collect(),
    };
    let plot = Lines {
        x: Axis::counts("Turns of resending", 1, turns as f64),
        y: Axis::shares("Chance that the order is in force"),
        panels: distinct(result, |case| (case.sent, case.man.character)).into_iter().map(panel).collect(),
    };
    let subtitle =
        format!("Exact. He starts under another order, and each runner takes {}.", counted(result.journey, "turn"));
    report.chart("resending", title, subtitle, Plot::Lines(plot));
}
