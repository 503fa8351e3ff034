//! Tells a battle turn by turn, from its events.

use super::cast::Cast;
use super::{command, reason};
use crate::battle::{BrigadeId, Event, Gait, RoutCause, Strike, UnitId};
use crate::report::phrase::{counted, spot, titled};
use crate::rules::{BySide, Order, Side};
use crate::source::listing;
use crate::study::replay::Replay;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Command,
    Move,
    Fire,
    Melee,
    Morale,
    End,
}

/// What one army did in one phase.
pub(super) struct Passage {
    phase: Phase,
    side: Side,
    is_second: bool,
    pub caption: String,
    pub lines: Vec<String>,
}

impl Passage {
    /// The passage's place within the turn, for sorting.
    pub fn key(&self) -> (Phase, bool, Side) {
        (self.phase, self.is_second, self.side)
    }
}

/// One turn. Turn 0 is before the battle.
pub(super) struct TurnStory {
    pub turn: u8,
    pub passages: Vec<Passage>,
}

pub(super) fn heading(turn: u8) -> String {
    if turn == 0 { "Before the battle".to_owned() } else { format!("Turn {turn}") }
}

/// Units of one brigade that do the same thing in a row share a line.
struct Group {
    brigade: BrigadeId,
    /// The verb for one, the verb for several, and the rest of the sentence.
    deed: (&'static str, &'static str, String),
    units: Vec<UnitId>,
}

pub(super) struct StoryWriter<'a> {
    replay: &'a Replay<'a>,
    cast: Cast<'a>,
    brief: bool,
    turn: u8,
    phase: Phase,
    first_to_move: Side,
    wanted: BySide<Vec<Order>>,
    group: Option<Group>,
    passages: Vec<Passage>,
    turn_stories: Vec<TurnStory>,
}

pub(super) fn tell(replay: &Replay<'_>, brief: bool) -> Vec<TurnStory> {
    let mut writer = StoryWriter::new(replay, brief);
    replay.events.iter().for_each(|event| writer.hear(*event));
    writer.close_turn();
    writer.turn_stories
}

impl<'a> StoryWriter<'a> {
    pub fn new(replay: &'a Replay<'a>, brief: bool) -> Self {
        let wanted =
            BySide::new(|side| replay.scenario.armies[side].brigades.iter().map(|brigade| brigade.order).collect());
        Self {
            replay,
            cast: Cast::new(replay.scenario),
            brief,
            turn: 0,
            phase: Phase::Command,
            first_to_move: Side::First,
            wanted,
            group: None,
            passages: Vec::new(),
            turn_stories: Vec::new(),
        }
    }

    pub fn hear(&mut self, event: Event) {
        if !matches!(event, Event::Move { .. } | Event::Charge { .. }) {
            // The line about the move is finished first, since a shot may change how many units that brigade has left.
            self.close_group();
        }
        self.cast.follow(event);
        self.tell(event);
    }

    /// Takes what has been told of this turn since the last call.
    pub fn take_passages(&mut self) -> Vec<Passage> {
        self.close_group();
        std::mem::take(&mut self.passages)
    }

    fn tell(&mut self, event: Event) {
        let scenario = self.replay.scenario;
        match event {
            Event::Turn(turn) => {
                self.close_turn();
                (self.turn, self.phase) = (turn, Phase::Command);
            }
            Event::Reason(it) => self.say(Phase::Command, it.side, reason::sentence(&self.cast, it)),
            Event::Want { brigade, wanted, .. } => self.want(brigade, wanted),
            Event::Initiative(side) => self.first_to_move = side,
            Event::BrigadeBreaks(brigade) => {
                let with =
                    self.cast.brigadier(brigade).map(|man| format!(", and {man} is swept away")).unwrap_or_default();
                self.say(
                    Phase::Morale,
                    brigade.side,
                    format!("{}{with}.", self.cast.brigade_does(brigade, "BREAKS", "BREAK")),
                );
            }
            Event::Take { side, place } => {
                let place = &scenario.field.places[place];
                let worth =
                    if place.points > 0 { format!(" ({})", counted(place.points, "point")) } else { String::new() };
                self.say(Phase::End, side, format!("{} takes {}{worth}.", scenario.armies[side].name, place.name));
            }
            Event::ArmyBreaks(side) => {
                self.say(Phase::End, side, format!("The army of {} BREAKS.", scenario.armies[side].name))
            }
            Event::Rout { unit, cause, .. } if cause != RoutCause::WithBrigade => {
                let why = if cause == RoutCause::OutOfHits { "has no hits left" } else { "has nowhere to go" };
                self.say(Phase::Morale, unit.side, format!("{} {why}, and routs.", self.cast.unit(unit)));
            }
            _ => match command::sentence(self.replay, &self.cast, self.turn, event) {
                Some((brigade, sentence)) => self.say(Phase::Command, brigade.side, sentence),
                None if self.brief => {}
                None => self.tell_detail(event),
            },
        }
    }

    fn want(&mut self, brigade: BrigadeId, wanted: Order) {
        if std::mem::replace(&mut self.wanted[brigade.side][brigade.index], wanted) != wanted {
            let (cinc, name) = (self.cast.cinc(brigade.side), self.cast.brigade(brigade));
            self.say(Phase::Command, brigade.side, format!("{cinc} now wants {} from {name}.", titled(wanted)));
        }
    }

    /// Each unit's moves and dice.
    fn tell_detail(&mut self, event: Event) {
        let (field, model) = (&self.replay.scenario.field, &self.replay.scenario.model);
        match event {
            Event::Move { unit, gait, from, to, crossing } => {
                let goal = format!("to {}", spot(field, to));
                let deed = match gait {
                    Gait::Recoil => return self.append(unit.side, &format!(" It gives way {goal}.")),
                    Gait::Advance if crossing && from == to => {
                        ("wheels", "wheel", format!("from {} toward the next sector", spot(field, from)))
                    }
                    Gait::Advance => ("advances", "advance", goal),
                    Gait::Charge => ("rushes", "rush", goal),
                    Gait::FallBack => ("falls back", "fall back", goal),
                    Gait::Evade => ("evades", "evade", goal),
                    Gait::Retreat => ("retreats", "retreat", goal),
                };
                self.join_group(unit, deed);
            }
            Event::Charge { unit, target } => {
                let rush =
                    self.group.take_if(|group| group.deed.0 == "rushes").map(|group| format!(", {}", group.deed.2));
                let line =
                    format!("{} charges {}{}.", self.cast.unit(unit), self.cast.unit(target), rush.unwrap_or_default());
                self.say(Phase::Move, unit.side, line);
            }
            Event::Fire { strike, close } => {
                self.strike(Phase::Fire, strike, "at", if close { ", close" } else { ", long" })
            }
            Event::Melee(strike) => self.strike(Phase::Melee, strike, "against", ""),
            Event::Waver(unit) => self.say(
                self.phase,
                unit.side.enemy(),
                format!("{} of {} now wavers.", self.cast.unit(unit), self.cast.army(unit.side).name),
            ),
            Event::Morale { unit, face, stands } => {
                let result = if stands { "it stands" } else { "it fails" };
                self.say(
                    Phase::Morale,
                    unit.side,
                    format!("{} needs {}+, and rolls {face}: {result}.", self.cast.unit(unit), model.morale),
                );
            }
            _ => {}
        }
    }

    fn strike(&mut self, phase: Phase, Strike { unit, target, dice, need, hits }: Strike, joint: &str, range: &str) {
        let result = match hits {
            0 => "no hit".to_owned(),
            _ => format!("{}, {} left", counted(hits, "hit"), self.cast.role(target).hits),
        };
        let (name, foe, dice) = (self.cast.unit(unit), self.cast.unit(target), counted(dice, "die"));
        self.say(phase, unit.side, format!("{name} {joint} {foe}{range}: {dice} at {need}+, {result}."));
    }

    fn join_group(&mut self, unit: UnitId, deed: (&'static str, &'static str, String)) {
        let brigade = self.cast.role(unit).brigade;
        match &mut self.group {
            Some(group) if group.brigade == brigade && group.deed == deed => group.units.push(unit),
            _ => {
                self.close_group();
                self.group = Some(Group { brigade, deed, units: vec![unit] });
            }
        }
    }

    fn close_group(&mut self) {
        let Some(Group { brigade, deed: (one, several, rest), units }) = self.group.take() else { return };
        let name = self.cast.brigade(brigade);
        let names: Vec<&str> = units.iter().map(|unit| self.cast.role(*unit).name.as_str()).collect();
        let line = match units.len() {
            all if all == self.cast.remaining(brigade) => {
                format!("{} {rest}.", self.cast.brigade_does(brigade, one, several))
            }
            1 => format!("{name} {} {one} {rest}.", names[0]),
            _ => format!("{name} {} {several} {rest}.", listing(&names, "and")),
        };
        self.say(Phase::Move, brigade.side, line);
    }

    fn say(&mut self, phase: Phase, side: Side, line: String) {
        self.close_group();
        self.phase = phase;
        match self.passages.iter_mut().find(|passage| (passage.phase, passage.side) == (phase, side)) {
            Some(passage) => passage.lines.push(line),
            None => {
                let is_second = phase == Phase::Move && side != self.first_to_move;
                let what = match phase {
                    Phase::Command => "command",
                    Phase::Move if is_second => "moving",
                    Phase::Move => "moving first",
                    Phase::Fire => "fire",
                    Phase::Melee => "melee",
                    Phase::Morale => "morale",
                    Phase::End => "end of the turn",
                };
                let caption = format!("{}, {what}", self.cast.army(side).name);
                self.passages.push(Passage { phase, side, is_second, caption, lines: vec![line] });
            }
        }
    }

    /// Adds to the last line of this phase about `side`.
    fn append(&mut self, side: Side, words: &str) {
        let passage = self.passages.iter_mut().find(|passage| (passage.phase, passage.side) == (self.phase, side));
        if let Some(line) = passage.and_then(|passage| passage.lines.last_mut()) {
            line.push_str(words);
        }
    }

    fn close_turn(&mut self) {
        self.close_group();
        if self.turn > 0 || !self.passages.is_empty() {
            self.turn_stories.push(TurnStory { turn: self.turn, passages: std::mem::take(&mut self.passages) });
        }
    }
}
