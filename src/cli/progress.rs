//! The progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::signals;
use crate::trials::{Stop, Trials, Watch};

impl Watch for ProgressBar {
    fn expect(&self, total: u64) {
        self.set_length(total);
    }

    fn advance(&self, done: u64) {
        self.inc(done);
    }
}

/// Trials with a bar that counts `things`. It shows on a terminal only, and goes when they are dropped.
pub fn trials(threads: Option<usize>, things: &'static str) -> Result<Trials, Stop> {
    let style = ProgressStyle::with_template("{bar:32} {human_pos} of {human_len} {msg}, {eta} to go");
    let bar = ProgressBar::new(0).with_style(style.unwrap_or(ProgressStyle::default_bar())).with_message(things);
    Trials::new(threads, signals::catch(), Box::new(bar.with_finish(ProgressFinish::AndClear)))
}
