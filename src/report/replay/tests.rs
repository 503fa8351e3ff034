use serde_json::Value;

use super::board::{Board, spot, unit_number};
use super::story::tell;
use super::{deployment, frames, result};
use crate::battle::{Ending, Event, Gait, Outcome};
use crate::rules::{BySide, Side};
use crate::scenario::fixtures::built_in;
use crate::study::replay::Replay;

fn for_many_battles(mut check: impl FnMut(&Replay<'_>)) {
    let variants: [&[&str]; 3] =
        [&[], &["army.1.strategy=runner-resend", "rules.stale_runner=recalled"], &["rules.opening_orders=rolled"]];
    for name in ["meeting", "ridge", "kolin", "river", "rearguard", "flank-march"] {
        for scenario in variants.map(|sets| built_in(name, sets)) {
            (1..=8).for_each(|number| check(&Replay::fight(&scenario, 1, number)));
        }
    }
}

#[test]
fn the_frames_come_in_order_and_tell_the_whole_story() {
    for_many_battles(|replay| {
        let frames = frames::cut(replay, usize::MAX).frames;
        assert!(frames.is_sorted_by(|(earlier, _), (later, _)| earlier < later));
        let passages = frames[1..frames.len() - 1].iter().flat_map(|(_, frame)| frame["story"].as_array().unwrap());
        let lines = passages.flat_map(|passage| passage["lines"].as_array().unwrap());
        let mut shown: Vec<&str> = lines.filter_map(Value::as_str).filter(|line| *line != "Nothing stirs.").collect();
        let passages = tell(replay, false).into_iter().flat_map(|turn_story| turn_story.passages);
        let mut told: Vec<String> = passages.flat_map(|passage| passage.lines).collect();
        shown.sort_unstable();
        told.sort_unstable();
        assert_eq!(shown, told);
    });
}

#[test]
fn a_reel_that_runs_out_of_room_still_ends_with_the_field_as_the_battle_left_it() {
    let last_field = |frames: &[(frames::Moment, Value)]| {
        let units = frames.iter().flat_map(|(_, frame)| frame["units"].as_array().unwrap());
        let units: std::collections::BTreeMap<_, _> = units.map(|unit| (unit["id"].as_u64(), unit.clone())).collect();
        let last = &frames[frames.len() - 1].1;
        (units, ["cincs", "holders", "runners", "story"].map(|key| last[key].clone()))
    };
    for_many_battles(|replay| {
        let [whole, short] = [usize::MAX, 8000].map(|room| frames::cut(replay, room));
        assert!(whole.ends_at.is_none() && short.ends_at.is_some());
        let kept = short.frames.len() - 1;
        assert!(kept < whole.frames.len() - 1 && short.frames[..kept] == whole.frames[..kept]);
        assert_eq!(last_field(&short.frames), last_field(&whole.frames));
    });
}

#[test]
fn whoever_moves_starts_where_the_board_has_him_and_under_a_fitting_order() {
    for_many_battles(|replay| {
        let mut board = Board::new(replay.scenario);
        let mut units = std::collections::BTreeMap::new();
        for &event in &replay.events {
            if matches!(event, Event::Ride { .. } | Event::Move { .. }) {
                let picture = board.picture();
                let changed = picture["units"].as_array().unwrap().iter();
                units.extend(changed.map(|unit| (unit["id"].as_u64().unwrap() as usize, unit.clone())));
                if let Event::Ride { toward, from, .. } = event {
                    assert_eq!(picture["cincs"][toward.side as usize], spot(from));
                }
            }
            if let Event::Move { unit, gait, from, .. } = event {
                let shown = &units[&unit_number(replay.scenario, unit)];
                assert_eq!(shown["spot"], spot(from));
                match gait {
                    Gait::Charge => assert_eq!(shown["order"], "Assault"),
                    Gait::FallBack => assert_eq!(shown["order"], "Oppose"),
                    Gait::Retreat => assert_eq!(shown["order"], "Retreat"),
                    Gait::Advance => assert!(shown["order"] == "Assault" || shown["order"] == "Oppose"),
                    Gait::Withdraw => assert_eq!(shown["order"], "Withdraw"),
                    Gait::Evade | Gait::Recoil => {}
                }
            }
            board.follow(event);
        }
    });
}

#[test]
fn a_deployment_has_every_unit_and_no_steps_and_keeps_names_as_text() {
    let (mut scenario, name) = (built_in("river", &[]), "</script><img src=x> O'Hara & \"Sons\"");
    scenario.armies.0[0].name = name.to_owned();
    let markup = deployment(&scenario).into_string();
    let document = roxmltree::Document::parse(&markup).unwrap();
    let film: Value = serde_json::from_str(document.root_element().attribute("data-film").unwrap()).unwrap();
    assert_eq!(film["armies"][0]["name"], name);
    assert_eq!(film["steps"], Value::Array(Vec::new()));
    let units: usize = scenario.armies.iter().map(|(_, army)| army.unit_count()).sum();
    assert_eq!(film["battles"][0]["frames"][0]["units"].as_array().unwrap().len(), units);
}

#[test]
fn a_battle_that_ends_early_on_points_says_that_both_armies_broke() {
    let told = |winner, points| {
        let outcome = Outcome {
            winner,
            ending: Ending::BothBroke,
            victory: None,
            turns: 8,
            points: BySide(points),
            routed: BySide([6, 6]),
        };
        result(&built_in("ridge", &[]), &outcome)
    };
    assert_eq!(told(Some(Side::Second), [6, 9]), "Graustark wins on points, 9 to 6: both armies break in turn 8");
    assert_eq!(told(None, [6, 6]), "A draw: both armies break in turn 8");
}
