//! How much of a battle its report holds: what was asked for, as far as there is room.

use std::io::{self, Write};

use super::{events, viewer};
use crate::report::phrase::grouped;
use crate::report::{Report, Wanted};
use crate::study::replay::Replay;

/// With more events than this, a story of every die is too long to read, and a table too large to hold in memory.
const MOST_EVENTS: usize = 40_000;
/// The files of a battle's events, and of its twin's.
const TABLES: [&str; 2] = ["events", "what-if-events"];

/// One battle, or a battle and its twin.
pub struct Telling<'a> {
    battles: Vec<&'a Replay<'a>>,
    /// Whether the story was asked to leave out each unit's moves and dice.
    brief: bool,
    wanted: Wanted,
}

impl<'a> Telling<'a> {
    pub fn new(battles: Vec<&'a Replay<'a>>, brief: bool, wanted: Wanted) -> Self {
        Self { battles, brief, wanted }
    }

    fn is_long(&self) -> bool {
        self.battles.iter().map(|replay| replay.events.len()).sum::<usize>() > MOST_EVENTS
    }

    pub(super) fn is_brief(&self) -> bool {
        self.brief || self.is_long()
    }

    pub(super) fn has_story(&self) -> bool {
        self.wanted.prose || self.wanted.files
    }

    /// Tells the reader if he gets less of the story than he asked for.
    pub(super) fn note_length(&self, report: &mut Report) {
        if self.is_long() && !self.brief {
            report.say(format!(
                "This is too long to tell die by die, with over {} events, so it is told in brief. Every die is in \
                 events.csv, or use --format csv.",
                grouped(MOST_EVENTS as u64)
            ));
        }
    }

    /// Adds what only files show: the viewer, with one of the `headings` over each battle, and the tables.
    pub(super) fn add_files(&self, report: &mut Report, headings: &[&str]) {
        report.text_file = Some("story.txt");
        if !self.wanted.files {
            return;
        }
        let headed: Vec<_> = headings.iter().copied().zip(self.battles.iter().copied()).collect();
        report.viewer = Some(viewer::battles(self.battles[0].scenario, &headed));
        for (name, replay) in TABLES.into_iter().zip(&self.battles) {
            if self.is_long() {
                report.leave_out_of_workbook(name);
            } else {
                report.tables.push((name, events::table(replay)));
            }
        }
    }

    /// The tables that are too long for the report, each with its file's name and a way to write it.
    pub fn long_tables(&self) -> impl Iterator<Item = (String, impl Fn(&mut dyn Write) -> io::Result<()>)> {
        let long = TABLES.into_iter().zip(&self.battles).filter(|_| self.is_long());
        long.map(|(name, replay)| {
            (format!("{name}.csv"), |out: &mut dyn Write| events::write_csv(replay.scenario, &replay.events, out))
        })
    }
}
