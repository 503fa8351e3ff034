//! Ctrl-C, and the other signals that would end the program in the middle of a write.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::trials::Stop;

/// From here on, the first Ctrl-C only sets the flag that this gives, so that the work can finish or tidy up. The
/// second ends the program at once.
pub fn catch() -> Arc<AtomicBool> {
    static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let interrupted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&interrupted);
        // Without a handler Ctrl-C still ends the program, and the next command removes what it left.
        drop(ctrlc::set_handler(move || {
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

    // Under `nohup` a hangup must stay ignored, and standard error is then never the terminal.
    let hangup = std::io::stderr().is_terminal().then_some(SIGHUP);
    drop(hangup.map(|signal| register(signal, Arc::clone(interrupted))));
    drop(register_conditional_shutdown(SIGTERM, 1, Arc::clone(interrupted)));
    drop(register(SIGTERM, Arc::clone(interrupted)));
}

/// Makes a write past `ulimit -f` fail like any other. By default its signal kills the program.
pub fn outlive_size_limit() {
    #[cfg(unix)]
    drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()));
}
