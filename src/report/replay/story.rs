//! Tells a battle turn by turn, from its events.

use super::cast::Cast;
use super::{comings, command, reason};
use crate::battle::{BrigadeId, Event, Gait, RoutCause, Staff, Strike, UnitId};
use crate::report::phrase::{counted, spot, titled};
use crate::rules::{BySide, Order, Side};
use crate::scenario::{Scenario, Victory};
use crate::source::listing;
use crate::study::replay::Replay;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Arrival,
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
    phase: Phase,
    brigade: BrigadeId,
    /// The verb for one, the verb for several, and the rest of the sentence.
    deed: (&'static str, &'static str, String),
    units: Vec<UnitId>,
    /// How many units the brigade had as the first of these acted.
    strength: usize,
}

pub(super) struct StoryWriter<'a> {
    staff: &'a Staff,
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
    let mut writer = StoryWriter::new(replay.scenario, &replay.staff, brief);
    replay.events.iter().for_each(|event| writer.hear(*event));
    writer.close_turn();
    writer.turn_stories
}

impl<'a> StoryWriter<'a> {
    pub fn new(scenario: &'a Scenario, staff: &'a Staff, brief: bool) -> Self {
        let wanted = BySide::new(|side| scenario.armies[side].brigades.iter().map(|brigade| brigade.order).collect());
        Self {
            staff,
            cast: Cast::new(scenario),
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
        match event {
            Event::Move { .. } | Event::Charge { .. } | Event::Arrive { .. } => {}
            // It is told while the unit still counts among its brigade.
            Event::Exit { unit, place, after_melee } => {
                let phase = if after_melee { Phase::End } else { Phase::Move };
                let exit = &self.cast.scenario.field.places[place];
                self.join_group(phase, unit, ("leaves", "leave", comings::by_exit(exit)));
            }
            _ => self.close_group(),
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
        let scenario = self.cast.scenario;
        match event {
            Event::Turn(turn) => {
                self.close_turn();
                (self.turn, self.phase) = (turn, Phase::Command);
            }
            Event::Reason(it) => self.say(Phase::Command, it.side, reason::sentence(&self.cast, it)),
            Event::Want { brigade, wanted, .. } => self.want(brigade, wanted),
            Event::Due { brigade, face, comes } => {
                let line = comings::due(&self.cast, brigade, face, comes);
                line.into_iter().for_each(|line| self.say(Phase::Arrival, brigade.side, line));
            }
            Event::Arrive { unit, spot: at } => {
                let deed = ("comes on", "come on", format!("at {}", spot(&scenario.field, at)));
                self.join_group(Phase::Arrival, unit, deed);
            }
            Event::ArmyGone(side) => {
                self.say(Phase::End, side, format!("{} has no unit left on the field.", scenario.armies[side].name));
            }
            Event::Victory(row) => {
                let Victory { name, winner, .. } = &scenario.victories[row];
                self.say(Phase::End, *winner, format!("{} WINS: {name}.", scenario.armies[*winner].name));
            }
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
            _ => match command::sentence(self.staff, &self.cast, self.turn, event) {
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
        let (field, model) = (&self.cast.scenario.field, &self.cast.scenario.model);
        match event {
            Event::Move { unit, gait, from, to, crossing } => {
                let goal = format!("to {}", spot(field, to));
                let deed = match gait {
                    Gait::Recoil if from == to => return self.append(unit.side, " It starts to give way."),
                    Gait::Recoil => return self.append(unit.side, &format!(" It gives way {goal}.")),
                    Gait::Advance | Gait::Withdraw if crossing && from == to && field.terrain.is_none() => {
                        ("wheels", "wheel", format!("from {} toward the next sector", spot(field, from)))
                    }
                    // The event does not say whether it is the next sector or costly ground that holds the unit up.
                    Gait::Advance if from == to => {
                        ("starts", "start", format!("to move on from {}", spot(field, from)))
                    }
                    Gait::Withdraw | Gait::FallBack | Gait::Evade | Gait::Retreat if from == to => {
                        ("starts", "start", format!("to pull back from {}", spot(field, from)))
                    }
                    Gait::Advance => ("advances", "advance", goal),
                    Gait::Charge => ("rushes", "rush", goal),
                    Gait::FallBack => ("falls back", "fall back", goal),
                    Gait::Evade => ("evades", "evade", goal),
                    Gait::Retreat => ("retreats", "retreat", goal),
                    Gait::Withdraw => ("withdraws", "withdraw", goal),
                };
                self.join_group(Phase::Move, unit, deed);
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

    fn join_group(&mut self, phase: Phase, unit: UnitId, deed: (&'static str, &'static str, String)) {
        let brigade = self.cast.role(unit).brigade;
        match &mut self.group {
            Some(group) if (group.phase, group.brigade, &group.deed) == (phase, brigade, &deed) => {
                group.units.push(unit)
            }
            _ => {
                self.close_group();
                self.group =
                    Some(Group { phase, brigade, deed, units: vec![unit], strength: self.cast.remaining(brigade) });
            }
        }
    }

    fn close_group(&mut self) {
        let Some(Group { phase, brigade, deed: (one, several, rest), units, strength }) = self.group.take() else {
            return;
        };
        let name = self.cast.brigade(brigade);
        let names: Vec<&str> = units.iter().map(|unit| self.cast.role(*unit).name.as_str()).collect();
        let line = match units.len() {
            all if all == strength => {
                format!("{} {rest}.", self.cast.brigade_does(brigade, one, several))
            }
            1 => format!("{name} {} {one} {rest}.", names[0]),
            _ => format!("{name} {} {several} {rest}.", listing(&names, "and")),
        };
        self.say(phase, brigade.side, line);
    }

    fn say(&mut self, phase: Phase, side: Side, line: String) {
        self.close_group();
        self.phase = phase;
        match self.passages.iter_mut().find(|passage| (passage.phase, passage.side) == (phase, side)) {
            Some(passage) => passage.lines.push(line),
            None => {
                let is_second = phase == Phase::Move && side != self.first_to_move;
                let what = match phase {
                    Phase::Arrival => "arrivals",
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
