//! The report of `replay`: one battle to watch, as a story, and as a table of events.

mod aftermath;
mod board;
mod cast;
mod comings;
pub(super) mod command;
mod events;
mod frames;
mod log;
mod reason;
mod sealed;
mod story;
mod telling;
mod viewer;
pub mod what_if;

#[cfg(test)]
mod signature;
#[cfg(test)]
mod tests;

use super::chart::{Axis, Line, Lines, Mark, Panel, Plot};
use super::check::order_of_battle;
use super::phrase::counted;
use super::{Block, Report, Rulings};
use crate::battle::{Ending, Event, Outcome, Reason};
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::study::findings::replay::Aftermath;
use crate::study::replay::Replay;
use aftermath::fates;
pub(super) use board::brigade_number;
pub(super) use log::EventLog;
pub(super) use reason::idea;
pub use telling::Telling;
pub use viewer::{battles, deployment, so_far};

pub fn report(replay: &Replay<'_>, telling: &Telling<'_>) -> Report {
    let scenario = replay.scenario;
    let mut report = Report::new(title(replay), Some(Rulings::of_battle(scenario)));
    report.log = Some(EventLog::of(replay));
    if !telling.has_story() {
        return report;
    }
    report.say(format!("{}.", result(replay.scenario, &replay.outcome)));
    telling.note_length(&mut report);
    for side in Side::BOTH {
        report.blocks.extend(order_of_battle(scenario, side, Some(&replay.staff)));
    }
    add_story(&mut report, replay, telling.is_brief());
    let aftermath = Aftermath::of(replay);
    report.heading("What came of it");
    report.say(format!("{}. {}", result(replay.scenario, &replay.outcome), reckoning(replay)));
    report.blocks.extend(
        Side::BOTH.map(|side| Block::List(scenario.armies[side].name.clone(), fates(scenario, &aftermath, side))),
    );
    let subtitle = format!("{}. The hits that unrouted units have left.", title(replay));
    let plot = strength_plot(Panel::alone(strength_lines(scenario, &aftermath)));
    report.chart("strength", result(scenario, &replay.outcome), subtitle, plot);
    telling.add_files(&mut report, &[""]);
    report
}

/// A thinking CinC's reason, in words.
pub(super) fn reason(scenario: &Scenario, reason: Reason) -> String {
    reason::sentence(&cast::Cast::new(scenario), reason)
}

/// The story of each turn. A `brief` one leaves out each unit's moves and dice.
pub(super) fn add_story(report: &mut Report, replay: &Replay<'_>, brief: bool) {
    for turn_story in story::tell(replay, brief) {
        report.heading(story::heading(turn_story.turn));
        if turn_story.passages.is_empty() {
            report.say(if brief { "No orders, and no routs." } else { "Nothing stirs." });
        }
        report.blocks.extend(turn_story.passages.into_iter().map(|it| Block::List(it.caption, it.lines)));
    }
}

fn title(replay: &Replay<'_>) -> String {
    let within = replay.campaign.map(|campaign| format!(" of campaign {campaign}")).unwrap_or_default();
    format!("{}: battle {}{within}, seed {}", replay.scenario.name, replay.number, replay.seed)
}

/// How a battle ended, in a sentence.
pub(super) fn result(scenario: &Scenario, outcome: &Outcome) -> String {
    let name = |side: Side| &scenario.armies[side].name;
    let turns = counted(outcome.turns, "turn");
    match (outcome.winner, outcome.ending) {
        (None, Ending::BothBroke) => format!("A draw: both armies break in turn {}", outcome.turns),
        (None, Ending::ArmyGone) => format!("A draw: an army has left the field in turn {}", outcome.turns),
        (None, _) => format!("A draw after {turns}"),
        (Some(side), Ending::ArmyBroke) => {
            format!("{} wins: {} breaks in turn {}", name(side), name(side.enemy()), outcome.turns)
        }
        (Some(side), Ending::BothBroke) => {
            let (own, other) = (outcome.points[side], outcome.points[side.enemy()]);
            format!("{} wins on points, {own} to {other}: both armies break in turn {}", name(side), outcome.turns)
        }
        (Some(side), Ending::Victory) => {
            let row = outcome.victory.map(|row| scenario.victories[usize::from(row)].name.as_str());
            format!("{} wins in turn {}: {}", name(side), outcome.turns, row.unwrap_or_default())
        }
        (Some(side), Ending::ArmyGone) => {
            let (own, other) = (outcome.points[side], outcome.points[side.enemy()]);
            format!(
                "{} wins on points, {own} to {other}: an army has left the field in turn {}",
                name(side),
                outcome.turns
            )
        }
        (Some(side), Ending::LastTurn) => {
            format!(
                "{} wins on points after {turns}, {} to {}",
                name(side),
                outcome.points[side],
                outcome.points[side.enemy()]
            )
        }
    }
}

fn reckoning(replay: &Replay<'_>) -> String {
    let (scenario, outcome) = (replay.scenario, &replay.outcome);
    let account = |side: Side| {
        let (army, routs) = (&scenario.armies[side], scenario.model.points_for_routs(outcome.routed[side.enemy()]));
        let lost =
            format!("{} lost {} of {}", army.name, outcome.routed[side], counted(army.unit_count() as u64, "unit"));
        let exits = replay.events.iter().filter_map(|event| match *event {
            Event::Exit { unit, place, .. } if unit.side == side => Some(scenario.field.places[place].points),
            _ => None,
        });
        let (exited, for_exits) = exits.fold((0_u32, 0), |(units, points), worth| (units + 1, points + worth));
        let (routs_said, for_places) = (counted(routs, "point"), outcome.points[side] - routs - for_exits);
        match (outcome.ending, exited) {
            (Ending::ArmyBroke | Ending::Victory, 0) => format!("{lost}."),
            (Ending::ArmyBroke | Ending::Victory, _) => format!("{lost}, and got {exited} away."),
            (_, 0) => format!("{lost}, and has {routs_said} for routs and {for_places} for places."),
            (_, _) => format!(
                "{lost}, got {exited} away, and has {routs_said} for routs, {for_exits} for exits and {for_places} for places."
            ),
        }
    };
    Side::BOTH.map(account).join(" ")
}

fn strength_lines(scenario: &Scenario, aftermath: &Aftermath) -> Vec<Line> {
    let line = |side: Side| {
        let points =
            aftermath.strength[side].iter().zip(0..).map(|(hits, turn)| (f64::from(turn), Mark::exact((*hits).into())));
        Line::of_army(side, &scenario.armies[side].name, points.collect())
    };
    Side::BOTH.map(line).into()
}

fn strength_plot(panels: Vec<Panel<Vec<Line>>>) -> Plot {
    Plot::Lines(Lines { x: Axis::counts("End of turn", 0, 1), y: Axis::counts("Hits left in the army", 0, 1), panels })
}
