//! Ctrl-C, and the other signals that would end the program in the middle of a write.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::trials::Stop;

/// From here on, the first Ctrl-C only sets the flag that this gives, so that the work can finish or tidy up. The
/// second ends the program at once. A signal that the program was started to ignore, by `nohup` or a script's `&`, stays
/// ignored.
pub fn catch() -> Arc<AtomicBool> {
    static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let interrupted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&interrupted);
        // This sets no handler if Ctrl-C is ignored. If it fails otherwise, Ctrl-C still ends the program, and the next
        // command removes what it left.
        drop(ctrlc::try_set_handler(move || {
            if flag.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        }));
        #[cfg(unix)]
        catch_termination(&interrupted);
        interrupted
    });
    Arc::clone(&INTERRUPTED)
}

/// Fails if a signal has come.
pub fn stop_if_interrupted() -> Result<(), Stop> {
    if catch().load(Ordering::Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
}

#[cfg(unix)]
fn catch_termination(interrupted: &Arc<AtomicBool>) {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::flag::{register, register_conditional_shutdown};
    use std::io::IsTerminal;

    // Where the system does not tell, `nohup` still shows: under it, standard error is never the terminal.
    if !is_ignored(SIGHUP).unwrap_or_else(|| !std::io::stderr().is_terminal()) {
        drop(register(SIGHUP, Arc::clone(interrupted)));
    }
    if is_ignored(SIGTERM) != Some(true) {
        drop(register_conditional_shutdown(SIGTERM, 1, Arc::clone(interrupted)));
        drop(register(SIGTERM, Arc::clone(interrupted)));
    }
}

/// `None` except on Linux, since to ask any other system takes unsafe code.
#[cfg(unix)]
fn is_ignored(signal: i32) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}

/// Makes a write past `ulimit -f` fail like any other. By default its signal kills the program.
pub fn outlive_size_limit() {
    #[cfg(unix)]
    drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()));
}
