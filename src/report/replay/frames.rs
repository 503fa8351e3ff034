//! Cuts a battle into frames: one for each phase in which something happens, and one for each command die.

use serde_json::{Value, json};

use super::board::{Board, brigade_number, spot, spots_between, unit_number};
use super::sealed::Sealed;
use super::story::{Phase, StoryWriter};
use super::{reckoning, result};
use crate::battle::{Event, Gait, Staff};
use crate::report::phrase::titled;
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::study::replay::Replay;

/// When a frame falls, in an order that holds between two battles, so that they can be watched in step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Moment {
    Deployment,
    During(Beat),
    /// A player is to give his orders for this turn.
    Pause(u8),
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
    sealed: Option<Sealed<'a>>,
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
    let mut frames = FrameWriter::new(replay.scenario, &replay.staff, None, room);
    let ends_at = frames.follow(&replay.events, true);
    let ending = [format!("{}.", result(replay.scenario, &replay.outcome)), reckoning(replay)];
    frames.add(Moment::Result, vec![passage("The result", &ending)]);
    Reel { frames: frames.frames, ends_at }
}

/// The same for a game that waits for the orders of `side` in `turn`. The enemy's orders are left out.
pub(super) fn cut_so_far(
    scenario: &Scenario,
    staff: &Staff,
    events: &[Event],
    (side, turn): (Side, u8),
    room: usize,
) -> Reel {
    let mut frames = FrameWriter::new(scenario, staff, Some(side.enemy()), room);
    let ends_at = frames.follow(events, false);
    frames.board.follow(Event::Turn(turn));
    frames.add(Moment::Pause(turn), Vec::new());
    Reel { frames: frames.frames, ends_at }
}

impl<'a> FrameWriter<'a> {
    fn new(scenario: &'a Scenario, staff: &'a Staff, sealed: Option<Side>, room: usize) -> Self {
        let (mut board, writer) = (Board::new(scenario), StoryWriter::new(scenario, staff, false));
        board.sealed = sealed;
        let sealed = sealed.map(|side| Sealed::new(scenario, side));
        let mut frames = Self { scenario, board, writer, sealed, marks: Vec::new(), frames: Vec::new(), room };
        let [first, second] = &scenario.armies.0;
        let sides = format!("{} stands at the bottom of the field, and {} at the top.", first.name, second.name);
        frames.add(Moment::Deployment, vec![passage("The armies are drawn up", &[sides])]);
        frames
    }

    /// Gives the first beat for which there was no room.
    fn follow(&mut self, events: &[Event], is_over: bool) -> Option<Beat> {
        let (mut beat, mut first_to_move, mut events) = (Beat::opening(0), Side::First, events.iter().copied());
        while let Some(event) = events.next() {
            if let Event::Initiative(side) = event {
                first_to_move = side;
            }
            let is_secret = self.sealed.as_ref().is_some_and(|sealed| sealed.is_secret(event));
            let is_secret_roll = is_secret && matches!(event, Event::Roll { .. } | Event::EliteRoll { .. });
            let next = if is_secret_roll { beat } else { beat.of(event, first_to_move) };
            if next != beat {
                self.close(beat, next.turn != beat.turn);
                beat = next;
            }
            self.board.follow(event);
            if self.room == 0 {
                events.for_each(|event| self.board.follow(event));
                return Some(beat);
            }
            match &mut self.sealed {
                Some(sealed) if is_secret => sealed.watch(event),
                // A player knows what he wants, and is told only of what he sends.
                Some(_) if matches!(event, Event::Want { .. }) => {}
                _ => self.writer.hear(event),
            }
            self.marks.extend(mark(self.scenario, event).filter(|_| !is_secret_roll));
        }
        self.close(beat, is_over);
        None
    }

    fn add(&mut self, moment: Moment, story: Vec<Value>) {
        let frame = frame(&mut self.board, std::mem::take(&mut self.marks), story.into());
        self.room = self.room.saturating_sub(frame.to_string().len());
        self.frames.push((moment, frame));
    }

    /// A beat with nothing to tell gets no frame, unless a whole turn would go missing.
    fn close(&mut self, beat: Beat, ends_turn: bool) {
        let mut story = Vec::from_iter(self.writer.take_passages().iter().map(|it| passage(&it.caption, &it.lines)));
        let seen = self.sealed.as_mut().and_then(Sealed::take_passage);
        story.extend(seen.map(|(caption, lines)| passage(&caption, &lines)));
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
            let via = spots_between(scenario, toward.side, from, to);
            json!({ "kind": "ride", "side": toward.side as u8, "from": spot(from), "via": via, "to": spot(to) })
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
