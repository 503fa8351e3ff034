//! The one path from a `Request` to its report: load, fight, report. Every front end calls `answer`, and lends it a
//! `Host` for whatever depends on the machine. Nothing here touches the disk.

mod blame;
mod campaign;
mod compare;
mod host;
mod odds;
mod playtest;
mod replay;
mod result;
mod run;
mod shards;
mod vary;

pub use host::{Destination, Host};
pub use result::{Answer, FINGERPRINT, MANIFEST};
pub use shards::{ExaminedFile, merge, prepare_shard, survey};

use crate::study::request::{Request, Study};

#[cfg(test)]
mod tests;

pub fn answer<H: Host>(request: &Request, host: &mut H) -> Result<Answer, H::Error> {
    let mut answer = study(request, host)?;
    // A story is no result to check, and a sweep has told it already.
    if !matches!(request.study, Study::Replay(_) | Study::Chronicle { .. } | Study::Sweep(_)) {
        answer.report.tell_who_commanded(request);
    }
    Ok(answer)
}

fn study<H: Host>(request: &Request, host: &mut H) -> Result<Answer, H::Error> {
    match &request.study {
        Study::Run { each } => run::run(request, *each, host),
        Study::Replay(options) => replay::replay(request, options, host),
        Study::Odds(options) => odds::odds(request, options, host),
        Study::Careers(options) => odds::careers(request, options, host),
        Study::Compare(options) => compare::compare(request, options, host),
        Study::Blame { army } => blame::blame(request, army.as_deref(), host),
        Study::Campaign { length } => campaign::campaigns(request, *length, host),
        Study::Chronicle { length, number } => campaign::chronicle(request, *length, *number, host),
        Study::Playtest { army } => playtest::playtest(request, army.as_deref(), host),
        Study::Sweep(options) => vary::sweep(request, options, host),
        Study::Tune(options) => vary::tune(request, options, host),
        Study::Sensitivity(choice) => vary::sensitivity(request, choice, host),
    }
}
