//! What is said of a sweep, or a shard of one, that can be stopped and resumed.

use super::console::note;
use super::failure::Failure;
use crate::disk::remedy;
use crate::report::counted;
use crate::source::{Problem, printable};
use crate::store::OtherSweep;
use crate::study::sweep::Sweep;
use crate::trials::{Amount, Shard, Stop};

/// Says how much is left after the first `done` cells.
pub fn announce(sweep: &Sweep<'_>, shard: Shard, done: u64, was_told_to_resume: bool) {
    let resumed = if was_told_to_resume || done > 0 {
        format!("{} already saved. ", counted(done, "cell"))
    } else {
        String::new()
    };
    let about = if matches!(sweep.amount, Amount::Count(_)) { "" } else { "up to about " };
    let (cells, battles) = cells_and_battles(sweep, shard, done);
    note(&format!("{resumed}Ahead: {} and {about}{}.", counted(cells, "cell"), counted(battles, "battle")));
}

/// Those of a shard, after its first `done` cells.
pub fn cells_and_battles(sweep: &Sweep<'_>, shard: Shard, done: u64) -> (u64, u64) {
    let ahead = || sweep.pieces(shard).skip(done as usize);
    (ahead().count() as u64, ahead().map(|(_, numbers)| numbers.end - numbers.start).sum())
}

pub fn refusal(other: OtherSweep) -> Problem {
    match other {
        OtherSweep::Inputs => Problem::new(
            "the sweep in that folder had other inputs, or was begun by another version",
            "give it the same inputs in the same version, or leave out --resume to start this one",
        ),
        OtherSweep::Version(version) => Problem::new(
            format!("the sweep in that folder was made by version {}, whose battles may differ", printable(&version)),
            "leave out --resume to fight it again",
        ),
    }
}

/// A sweep that was interrupted, or ran out of room, has not lost its work.
pub fn stopped(stop: Stop, saved: u64, cells: u64) -> Failure {
    let first = match &stop {
        Stop::Cancelled => String::new(),
        Stop::Sink(cause) => format!("{}; then ", remedy(cause)),
        Stop::Threads(..) => return stop.into(),
    };
    Failure::Other(Problem::new(
        format!("{stop}, with {saved} of {} saved", counted(cells, "cell")),
        format!("{first}give the same command with --resume to go on"),
    ))
}
