//! The element that the page's script turns into a field to look at. `html/film.d.ts` describes its data.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::{Value, json};

use super::board::{brigade_number, spot};
use super::cast::Cast;
use super::frames::{self, Moment};
use super::story::{self, Phase};
use crate::battle::{BrigadeId, Event, Staff, UnitId};
use crate::report::phrase::{arrival, going, titled};
use crate::rules::Side;
use crate::scenario::{Brigade, Field, Going, Ground, Place, Scenario, Spot};
use crate::source::Word;
use crate::study::replay::Replay;

/// For the frames of one viewer. Many more would take too much memory here, and too long to open in a browser.
const MOST_BYTES: usize = 6 << 20;

/// The field as it starts, with no controls.
pub fn deployment(scenario: &Scenario) -> Markup {
    let battle = json!({ "heading": "", "frames": [frames::still(scenario)] });
    element("The deployment", scenario, vec![battle], Vec::new())
}

/// Battles on one field, each under its heading, to be watched in step.
pub fn battles(scenario: &Scenario, battles: &[(&str, &Replay<'_>)]) -> Markup {
    let reels: Vec<_> = battles.iter().map(|(_, replay)| frames::cut(replay, MOST_BYTES / battles.len())).collect();
    let ends_at = reels.iter().filter_map(|reel| reel.ends_at).min();
    let reels: Vec<_> = reels.into_iter().map(|reel| reel.frames).collect();
    let is_shown = |moment: &Moment| !matches!((moment, ends_at), (Moment::During(beat), Some(end)) if *beat >= end);
    let moments: BTreeSet<Moment> = reels.iter().flatten().map(|(moment, _)| *moment).filter(is_shown).collect();
    let step = |moment: Moment| {
        let latest = |(reel, (_, replay)): (&Vec<(Moment, Value)>, &(&str, &Replay<'_>))| match moment {
            // The shorter battle shows its result while the other goes on.
            Moment::During(beat) if beat.turn > replay.outcome.turns => reel.len() - 1,
            _ => reel.partition_point(|(at, _)| *at <= moment) - 1,
        };
        let (turn, phase) = caption(moment);
        json!({ "turn": turn, "phase": phase, "frames": reels.iter().zip(battles).map(latest).collect::<Value>() })
    };
    let steps = moments.into_iter().map(step).collect();
    let battles = battles.iter().zip(reels).map(|((heading, _), reel)| {
        json!({ "heading": heading, "frames": reel.into_iter().map(|(_, frame)| frame).collect::<Value>() })
    });
    html! {
        @if let Some(end) = ends_at {
            p { "This is too long to watch whole. The field is shown until turn " (end.turn) ", and then as the battle ended." }
        }
        (element("The battle, step by step", scenario, battles.collect(), steps))
    }
}

/// A game that waits for the orders of a side in a turn, as that side's CinC knows it.
pub fn so_far(scenario: &Scenario, staff: &Staff, events: &[Event], waits_for: (Side, u8)) -> Markup {
    let frames = frames::cut_so_far(scenario, staff, events, waits_for, MOST_BYTES).frames;
    let step = |((moment, _), number): (&(Moment, Value), usize)| {
        let (turn, phase) = caption(*moment);
        json!({ "turn": turn, "phase": phase, "frames": [number] })
    };
    let steps = frames.iter().zip(0..).map(step).collect();
    let battle = json!({ "heading": "", "frames": frames.into_iter().map(|(_, frame)| frame).collect::<Value>() });
    element("The battle so far", scenario, vec![battle], steps)
}

fn caption(moment: Moment) -> (String, &'static str) {
    let beat = match moment {
        Moment::Deployment => return ("The deployment".to_owned(), ""),
        Moment::Result => return ("The end".to_owned(), ""),
        Moment::Pause(turn) => return (story::heading(turn), "your orders"),
        Moment::During(beat) => beat,
    };
    let phase = match beat.phase {
        Phase::Arrival => "arrivals",
        Phase::Command => "command",
        Phase::Move => "move",
        Phase::Fire => "fire",
        Phase::Melee => "melee",
        Phase::Morale => "morale",
        Phase::End => "victory",
    };
    (story::heading(beat.turn), phase)
}

fn element(label: &str, scenario: &Scenario, battles: Vec<Value>, steps: Vec<Value>) -> Markup {
    let mut film = setting(scenario);
    (film["battles"], film["steps"]) = (battles.into(), steps.into());
    html! {
        section.viewer aria-label=(label) data-film=(film.to_string()) {
            p { "The field is drawn here where scripts may run." }
        }
    }
}

/// All that no battle changes.
fn setting(scenario: &Scenario) -> Value {
    let (cast, field) = (Cast::new(scenario), &scenario.field);
    let (mut brigades, mut units) = (Vec::new(), Vec::new());
    for (side, army) in scenario.armies.iter() {
        for index in 0..army.brigades.len() {
            let brigade = BrigadeId { side, index };
            let Brigade { spot: entry, arrives, objective, .. } = army.brigades[index];
            brigades.push(json!({
                "side": side as u8,
                "name": cast.brigade(brigade),
                "leader": cast.leader(brigade),
                "due": arrives.map(|schedule| json!({ "spot": spot(entry), "when": arrival(schedule) })),
                "objective": objective,
            }));
        }
        for (index, unit) in army.brigades.iter().flat_map(|brigade| &brigade.units).enumerate() {
            let id = UnitId { side, index };
            units.push(json!({
                "brigade": brigade_number(scenario, cast.role(id).brigade),
                "name": cast.unit(id),
                "arm": scenario.types[unit.kind].arm.word(),
                "hits": cast.role(id).hits,
                "elite": unit.elite.is_some(),
            }));
        }
    }
    let places = field.places.iter().map(|Place { name, spot: at, cover, points, exit, .. }| {
        json!({ "name": name, "spot": spot(*at), "cover": cover, "points": points, "exit": exit.map(|side| side as u8) })
    });
    json!({
        "sectors": field.sectors,
        "depth": field.depth,
        "hasPips": scenario.rules.dice.faces().iter().all(|face| (1..=6).contains(face)),
        "places": places.collect::<Value>(),
        "ground": ground(field),
        "orders": scenario.rules.orders().iter().map(titled).collect::<Value>(),
        "armies": Side::BOTH.map(|side| json!({ "name": cast.army(side).name, "cinc": cast.cinc(side) })),
        "brigades": brigades,
        "units": units,
    })
}

/// Each piece of ground, with the spots on which no later one lies.
fn ground(field: &Field) -> Value {
    let piece = |ground: &Ground| {
        let is_on_top = |at: &Spot| field.ground_on(*at).is_some_and(|top| std::ptr::eq(top, ground));
        let Going { cost, impassable, cover, room } = ground.going;
        json!({
            "name": ground.name,
            "effect": going(ground.going),
            "spots": field.spots().filter(is_on_top).map(spot).collect::<Value>(),
            "cost": cost,
            "impassable": impassable,
            "cover": cover,
            "room": room,
        })
    };
    field.ground.iter().map(piece).collect()
}
