//! Exit statuses.

use crate::cancel::Cancel;

/// How a command that could be started came out. One that could not is an `Err`, and exits with 2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExitStatus {
    Success = 0,
    Failure = 1,
    /// Ctrl-C cut the work short.
    Interrupted = 130,
}

impl ExitStatus {
    pub fn of(is_ok: bool) -> Self {
        if is_ok { Self::Success } else { Self::Failure }
    }

    pub fn unless_cancelled(self, cancel: &Cancel) -> Self {
        if cancel.is_cancelled() { Self::Interrupted } else { self }
    }
}
