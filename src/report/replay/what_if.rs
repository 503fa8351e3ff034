//! A battle beside its twin in which one man obeyed, from the turn where they part.

use std::cmp::Ordering;

use super::aftermath::fates;
use super::cast::Cast;
use super::story::{self, TurnStory};
use super::{EventLog, Telling, result, strength_lines, strength_plot, title};
use crate::battle::Event;
use crate::report::chart::Panel;
use crate::report::phrase::titled;
use crate::report::table::{Table, row};
use crate::report::{Block, Report, Rulings};
use crate::rules::Side;
use crate::study::findings::replay::{Aftermath, had_he_obeyed};
use crate::study::replay::WhatIf;

pub fn report(what_if: &WhatIf<'_>, telling: &Telling<'_>) -> Report {
    let WhatIf { real, twin, brigade } = what_if;
    let (scenario, man) = (real.scenario, Cast::new(real.scenario).leader(*brigade));
    let mut report =
        Report::new(format!("{}: what if {man} had obeyed?", title(real)), Some(Rulings::of_battle(scenario)));
    let parting = what_if.parting();
    report.log = Some(EventLog::of(real).beside(twin, man, parting.map(|(turn, _)| turn)));
    if !telling.has_story() {
        return report;
    }
    let headings = ["As it was".to_owned(), format!("Had {man} obeyed")];
    let headline = match had_he_obeyed(what_if) {
        Ordering::Greater => {
            format!("The battle turned on {man}: had he obeyed, his army would have done better")
        }
        Ordering::Less => {
            format!("The battle turned on {man}: had he obeyed, his army would have done worse")
        }
        Ordering::Equal => format!("The result did not hang on the obedience of {man}"),
    };
    telling.add_files(&mut report, &[&headings[0], &headings[1]]);
    match parting {
        Some((turn, Event::Roll { sent, throw, reception, .. })) => {
            let face = throw.total.natural;
            let when = if turn == 0 { "at the opening orders".to_owned() } else { format!("in turn {turn}") };
            let sent = titled(sent);
            let done = match reception.carries_on() {
                true => "ignores it".to_owned(),
                false => format!("chooses {}", titled(reception.conduct)),
            };
            report.say(format!(
                "{headline}. The two part {when}, where he is sent {sent}, rolls {face} and {done}. The story below leaves out what happens in both."
            ));
            telling.note_length(&mut report);
            report
                .blocks
                .push(Block::Table(beside(&headings, [real, twin].map(|it| vec![result(scenario, &it.outcome)]))));
            let [told, retold] = [real, twin].map(|replay| story::tell(replay, telling.is_brief()));
            for turn in turn..=real.outcome.turns.max(twin.outcome.turns) {
                report.heading(story::heading(turn));
                let turn_stories =
                    [&told, &retold].map(|turn_stories| turn_stories.iter().find(|turn_story| turn_story.turn == turn));
                report.blocks.push(Block::Table(turn_beside(&headings, turn_stories)));
            }
        }
        _ => report.say(format!(
            "{man} never did anything but what he was sent, so the two battles are one. {}.",
            result(scenario, &real.outcome)
        )),
    }
    let aftermaths = [real, twin].map(Aftermath::of);
    report.heading("What came of it");
    for side in Side::BOTH {
        let headings = headings.clone().map(|heading| format!("{}: {heading}", scenario.armies[side].name));
        report.blocks.push(Block::Table(beside(
            &headings,
            aftermaths.each_ref().map(|aftermath| fates(scenario, aftermath, side)),
        )));
    }

    let panels = headings
        .into_iter()
        .zip(&aftermaths)
        .map(|(heading, aftermath)| Panel { heading, content: strength_lines(scenario, aftermath) });
    let subtitle = format!("{}. The hits that unrouted units have left.", title(real));
    report.chart("strength", headline, subtitle, strength_plot(panels.collect()));
    report
}

fn beside(headings: &[String; 2], [left, right]: [Vec<String>; 2]) -> Table {
    let mut table = Table::new(headings);
    (0..left.len().max(right.len())).for_each(|line| table.push(row![left.get(line), right.get(line)]));
    table
}

/// One turn of both battles, phase beside phase.
fn turn_beside(headings: &[String; 2], turn_stories: [Option<&TurnStory>; 2]) -> Table {
    let mut keys: Vec<_> = turn_stories
        .iter()
        .flatten()
        .flat_map(|turn_story| &turn_story.passages)
        .map(|passage| passage.key())
        .collect();
    keys.sort();
    keys.dedup();
    let mut table = Table::new(headings);
    for key in keys {
        let passages = turn_stories.map(|turn_story| turn_story?.passages.iter().find(|passage| passage.key() == key));
        let own_lines = |own: usize| {
            let (passage, other) = (passages[own]?, passages[1 - own]);
            let differs = |line: &&String| other.is_none_or(|other| !other.lines.contains(line));
            let lines: Vec<String> = passage.lines.iter().filter(differs).cloned().collect();
            (!lines.is_empty()).then(|| [vec![format!("{}:", passage.caption.to_uppercase())], lines].concat())
        };
        table.rows.extend(beside(headings, [0, 1].map(|own| own_lines(own).unwrap_or_default())).rows);
    }
    let state = turn_stories.map(|turn_story| match turn_story {
        None => Some("The battle is over."),
        Some(_) => table.rows.is_empty().then_some("Nothing to tell apart."),
    });
    table.rows.extend(state.iter().any(Option::is_some).then(|| row![..state]));
    table
}
