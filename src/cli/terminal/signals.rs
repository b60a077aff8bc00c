//! What Ctrl-C does.

use crate::cancel::Cancel;

/// Lets a file that is being written be finished before Ctrl-C or `kill` ends the program.
#[cfg(unix)]
pub fn end_between_writes() {
    use signal_hook::consts::{SIGINT, SIGTERM};

    // Without a handler the signals still end the program, so a failure here needs no report.
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    // If this thread cannot start, neither can the one that does the work, and that is reported.
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            let _paused = crate::files::disk::pause();
            // To die of the signal, and not to exit, is what stops a shell's loop too.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Makes Ctrl-C ask long work to stop, where it would otherwise lose the game or the figures.
pub fn cancel_on_ctrl_c(cancel: &Cancel) {
    let cancel = cancel.clone();
    // Without a handler Ctrl-C still ends the program, so a failure here needs no report.
    let _ = ctrlc::set_handler(move || cancel.cancel());
}
