//! A battle as CSV or JSON on standard output. Each row is made as it is written, since there may be a million.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value};

use super::events;
use crate::battle::{Event, Outcome};
use crate::report::table::Cell;
use crate::scenario::Scenario;
use crate::source::Word;
use crate::study::replay::Replay;

#[derive(Debug)]
pub struct EventLog {
    scenario: Scenario,
    number: u64,
    outcome: Outcome,
    events: Vec<Event>,
    twin: Option<Box<Twin>>,
}

/// The battle in which one man obeyed.
#[derive(Debug)]
struct Twin {
    log: EventLog,
    brigadier: String,
    parts_in_turn: Option<u8>,
}

impl EventLog {
    pub(super) fn of(replay: &Replay<'_>) -> Self {
        let (scenario, events) = (replay.scenario.clone(), replay.events.clone());
        Self { scenario, number: replay.number, outcome: replay.outcome, events, twin: None }
    }

    pub(super) fn beside(self, twin: &Replay<'_>, brigadier: &str, parts_in_turn: Option<u8>) -> Self {
        let twin = Twin { log: Self::of(twin), brigadier: brigadier.to_owned(), parts_in_turn };
        Self { twin: Some(Box::new(twin)), ..self }
    }

    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        events::write_csv(&self.scenario, &self.events, out)
    }

    pub fn write_json(&self, rulings: Option<Value>, mut out: impl Write) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::pretty(&mut out);
        let mut object = serializer.serialize_map(None)?;
        self.add_facts(&mut object)?;
        object.serialize_entry("rows", &JsonRows { log: self, has_blanks: true })?;
        rulings.iter().try_for_each(|rulings| object.serialize_entry("rulings", rulings))?;
        object.end()?;
        writeln!(out)
    }

    fn add_facts<Object: SerializeMap>(&self, object: &mut Object) -> Result<(), Object::Error> {
        let outcome = &self.outcome;
        object.serialize_entry("battle", &self.number)?;
        object.serialize_entry("winner", &outcome.winner.map(|side| &self.scenario.armies[side].name))?;
        object.serialize_entry("turns", &outcome.turns)?;
        object.serialize_entry("ending", outcome.ending.word())?;
        if let Some(row) = outcome.victory {
            object.serialize_entry("victory", &self.scenario.victories[usize::from(row)].name)?;
        }
        object.serialize_entry("points", &outcome.points.0)?;
        object.serialize_entry("events", &JsonRows { log: self, has_blanks: false })?;
        self.twin.iter().try_for_each(|twin| object.serialize_entry("what_if", twin))
    }
}

impl Serialize for Twin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.log.add_facts(&mut object)?;
        object.serialize_entry("brigadier", &self.brigadier)?;
        object.serialize_entry("parts_in_turn", &self.parts_in_turn)?;
        object.end()
    }
}

struct JsonRows<'a> {
    log: &'a EventLog,
    /// Whether an empty cell is given as `null`, or left out.
    has_blanks: bool,
}

impl Serialize for JsonRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = |row: Vec<Cell>| -> Map<String, Value> {
            let cells = events::columns().zip(row).filter(|(_, cell)| self.has_blanks || *cell != Cell::Empty);
            cells.map(|(column, cell)| (column.to_owned(), cell.json())).collect()
        };
        serializer.collect_seq(events::rows(&self.log.scenario, &self.log.events).map(object))
    }
}
