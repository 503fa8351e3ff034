//! What became of each brigade, and of each act of disobedience, in words.

use crate::report::phrase::counted;
use crate::rules::Side;
use crate::scenario::{Brigade, Scenario};
use crate::source::listing;
use crate::study::findings::replay::{Aftermath, BrigadeAftermath};

/// A line for each brigade of `side`.
pub(super) fn fates(scenario: &Scenario, aftermath: &Aftermath, side: Side) -> Vec<String> {
    let line = |(brigade, fate): (&Brigade, &BrigadeAftermath)| {
        let (name, units) = (&brigade.name, counted(brigade.units.len() as u64, "unit"));
        let came = match (brigade.arrives, fate.arrived_in) {
            (Some(_), None) => return format!("{name} never arrived."),
            (_, Some(turn)) => format!("{name} arrived in turn {turn}, and"),
            (None, None) => name.clone(),
        };
        let exited = match (fate.units_exited, fate.broke_in) {
            (0, _) => String::new(),
            (count, None) => format!(" Of those, {count} got away by the exit."),
            (count, Some(_)) => format!(" {} had got away by the exit.", counted(count as u64, "unit")),
        };
        let end = match fate.broke_in {
            Some(turn) => format!("{came} broke in turn {turn}.{exited}"),
            None => format!("{came} ended with {} of {units}.{exited}", fate.units_left),
        };
        match &brigade.brigadier {
            Some(man) => format!("{} {}. {end}", man.name, conduct(fate)),
            None => end,
        }
    };
    scenario.armies[side].brigades.iter().zip(&aftermath.brigades[side]).map(line).collect()
}

fn conduct(fate: &BrigadeAftermath) -> String {
    let turns: Vec<String> = fate.disobeyed_in.iter().map(ToString::to_string).collect();
    let when = match &fate.disobeyed_in[..] {
        [] => return "never disobeyed".to_owned(),
        [0] => "disobeyed his opening order".to_owned(),
        [_] => format!("disobeyed in turn {}", turns[0]),
        [0, _] => format!("disobeyed his opening order, and again in turn {}", turns[1]),
        [0, ..] => format!("disobeyed his opening order, and again in turns {}", listing(&turns[1..], "and")),
        _ => format!("disobeyed in turns {}", listing(&turns, "and")),
    };
    match fate.wayward_turns {
        0 => format!("{when}, but was under the wanted order again before he could move"),
        turns => format!(
            "{when}. In {} of going his own way, his brigade dealt {} and took {}",
            counted(turns, "turn"),
            counted(fate.wayward_hits_dealt, "hit"),
            fate.wayward_hits_taken
        ),
    }
}
