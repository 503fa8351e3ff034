//! The progress bar, and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::trials::{Stop, Trials, Watch};

/// Set by the first Ctrl-C, which lets the work tidy up. The second ends the program at once.
pub static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupted);
    // Without the handler Ctrl-C still ends the program, and the next study sweeps up after it.
    drop(ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    }));
    interrupted
});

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
    Trials::new(threads, Arc::clone(&INTERRUPTED), Box::new(bar.with_finish(ProgressFinish::AndClear)))
}
