//! Cuts a battle into frames: one for each phase in which something happens, and one for each command die.

use serde_json::{Value, json};

use super::board::{Board, brigade_number, spot, unit_number};
use super::story::{Phase, StoryWriter};
use super::{reckoning, result};
use crate::battle::{Event, Gait};
use crate::report::phrase::titled;
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::study::replay::Replay;

/// When a frame falls, in an order that holds between two battles, so that they can be watched in step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Moment {
    Deployment,
    During(Beat),
    Result,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Beat {
    pub turn: u8,
    pub phase: Phase,
    /// Whether it is the second army to command, or to move.
    is_second: bool,
    /// That army's command dice so far in this turn.
    rolls: u16,
}

impl Beat {
    fn opening(turn: u8) -> Self {
        Self { turn, phase: Phase::Command, is_second: false, rolls: 0 }
    }

    /// The beat that `event` belongs to, coming after this one.
    fn of(self, event: Event, first_to_move: Side) -> Self {
        let of_phase = |phase, is_second| Self { phase, is_second, ..Self::opening(self.turn) };
        let command = |side: Side| self.max(of_phase(Phase::Command, side == Side::Second));
        match event {
            Event::Turn(turn) => Self::opening(turn),
            Event::Reason(reason) => command(reason.side),
            Event::Want { brigade, .. } => command(brigade.side),
            // Those who come on roll for their opening orders before either CinC commands.
            Event::Roll { is_opening: true, .. } if self.turn > 0 => {
                Self { phase: Phase::Arrival, rolls: self.rolls + 1, ..self }
            }
            Event::Due { .. } => of_phase(Phase::Arrival, false),
            Event::Roll { brigade, .. } => Self { rolls: command(brigade.side).rolls + 1, ..command(brigade.side) },
            Event::Move { gait: Gait::Recoil, .. } | Event::Morale { .. } | Event::Rout { .. } => {
                of_phase(Phase::Morale, false)
            }
            Event::Move { unit, .. } | Event::Charge { unit, .. } | Event::Exit { unit, after_melee: false, .. } => {
                self.max(of_phase(Phase::Move, unit.side != first_to_move))
            }
            Event::Fire { .. } => of_phase(Phase::Fire, false),
            Event::Melee(_) => of_phase(Phase::Melee, false),
            Event::Exit { .. } | Event::Take { .. } | Event::ArmyBreaks(_) | Event::ArmyGone(_) | Event::Victory(_) => {
                of_phase(Phase::End, false)
            }
            _ => self,
        }
    }
}

struct FrameWriter<'a> {
    scenario: &'a Scenario,
    board: Board<'a>,
    writer: StoryWriter<'a>,
    /// What the frame in the making shows besides the field.
    marks: Vec<Value>,
    frames: Vec<(Moment, Value)>,
    /// The bytes that are left for more frames.
    room: usize,
}

pub(super) struct Reel {
    pub frames: Vec<(Moment, Value)>,
    /// The first beat for which there was no room. Only the result comes after it.
    pub ends_at: Option<Beat>,
}

fn frame(board: &mut Board<'_>, marks: Vec<Value>, story: Value) -> Value {
    let mut frame = board.picture();
    (frame["marks"], frame["story"]) = (marks.into(), story);
    frame
}

fn passage(caption: &str, lines: &[String]) -> Value {
    json!({ "caption": caption, "lines": lines })
}

/// The field as it starts.
pub(super) fn still(scenario: &Scenario) -> Value {
    frame(&mut Board::new(scenario), Vec::new(), json!([]))
}

/// The frames of the battle, until they have taken up `room` bytes.
pub(super) fn cut(replay: &Replay<'_>, room: usize) -> Reel {
    let scenario = replay.scenario;
    let (board, writer) = (Board::new(scenario), StoryWriter::new(replay, false));
    let mut frames = FrameWriter { scenario, board, writer, marks: Vec::new(), frames: Vec::new(), room };
    let [first, second] = &scenario.armies.0;
    let sides = format!("{} stands at the bottom of the field, and {} at the top.", first.name, second.name);
    frames.add(Moment::Deployment, vec![passage("The armies are drawn up", &[sides])]);

    let (mut beat, mut first_to_move) = (Beat::opening(0), Side::First);
    let (mut events, mut ends_at) = (replay.events.iter().copied(), None);
    for event in events.by_ref() {
        if let Event::Initiative(side) = event {
            first_to_move = side;
        }
        let next = beat.of(event, first_to_move);
        if next != beat {
            frames.close(beat, next.turn != beat.turn);
            beat = next;
        }
        frames.board.follow(event);
        if frames.room == 0 {
            ends_at = Some(beat);
            break;
        }
        frames.writer.hear(event);
        frames.marks.extend(mark(frames.scenario, event));
    }
    match ends_at {
        None => frames.close(beat, true),
        Some(_) => events.for_each(|event| frames.board.follow(event)),
    }
    let ending = [format!("{}.", result(scenario, &replay.outcome)), reckoning(replay)];
    frames.add(Moment::Result, vec![passage("The result", &ending)]);
    Reel { frames: frames.frames, ends_at }
}

impl FrameWriter<'_> {
    fn add(&mut self, moment: Moment, story: Vec<Value>) {
        let frame = frame(&mut self.board, std::mem::take(&mut self.marks), story.into());
        self.room = self.room.saturating_sub(frame.to_string().len());
        self.frames.push((moment, frame));
    }

    /// A beat with nothing to tell gets no frame, unless a whole turn would go missing.
    fn close(&mut self, beat: Beat, ends_turn: bool) {
        let story: Vec<Value> = self.writer.take_passages().iter().map(|it| passage(&it.caption, &it.lines)).collect();
        let opening = Beat::opening(beat.turn);
        let start = Moment::During(Beat { phase: Phase::Arrival, ..opening });
        if !story.is_empty() {
            self.add(Moment::During(beat), story);
        } else if ends_turn && beat.turn > 0 && self.frames.last().is_some_and(|(last, _)| *last < start) {
            self.add(Moment::During(opening), vec![passage("Both armies", &["Nothing stirs.".to_owned()])]);
        }
    }
}

/// What to draw on the field for an event, in its frame alone.
fn mark(scenario: &Scenario, event: Event) -> Option<Value> {
    let blow = |kind: &str, unit, target, hits: u8| {
        let [unit, target] = [unit, target].map(|unit| unit_number(scenario, unit));
        json!({ "kind": kind, "unit": unit, "target": target, "hits": hits })
    };
    Some(match event {
        Event::Ride { toward, from, to, .. } => {
            json!({ "kind": "ride", "side": toward.side as u8, "from": spot(from), "to": spot(to) })
        }
        Event::Roll { brigade, sent, throw, reception, .. } => json!({
            "kind": "roll",
            "brigade": brigade_number(scenario, brigade),
            "total": throw.total.natural,
            "faces": scenario.rules.dice.shown(throw),
            "sent": titled(sent),
            "does": titled(reception.conduct),
            "strays": reception.strays,
            "carriesOn": reception.carries_on(),
        }),
        Event::EliteRoll { unit, throw, .. } => {
            json!({ "kind": "elite", "unit": unit_number(scenario, unit), "faces": scenario.rules.dice.shown(throw) })
        }
        Event::Charge { unit, target } => blow("charge", unit, target, 0),
        Event::Fire { strike, .. } => blow("fire", strike.unit, strike.target, strike.hits),
        Event::Melee(strike) => blow("melee", strike.unit, strike.target, strike.hits),
        _ => return None,
    })
}
